// What effects and ambiences are made from.
#ifndef FL_SOUND_FILTER_H
#define FL_SOUND_FILTER_H

#include "core/random.h"
#include "core/samples.h"
#include "core/vec.h"

// A state-variable filter by trapezoidal integration, which stays stable while it is retuned.
// Starts zeroed, and must be tuned before use.
typedef struct fl_resonator {
    double g, damping, scale;
    double first, second; // the integrators
} fl_resonator;

typedef struct fl_filtered {
    double low, band; // the band has a gain of 1 at its centre
} fl_filtered;

static inline void fl_resonator_tune(fl_resonator *filter, double hertz, double q) {
    filter->g = tan(FL_PI * fmin(hertz / FL_SAMPLE_RATE, 0.45));
    filter->damping = 1 / q;
    filter->scale = 1 / (1 + filter->g * (filter->g + filter->damping));
}

static inline fl_filtered fl_resonator_step(fl_resonator *filter, double input) {
    const double band = filter->scale * (filter->first + filter->g * (input - filter->second));
    const double low = filter->second + filter->g * band;
    filter->first = 2 * band - filter->first;
    filter->second = 2 * low - filter->second;
    return (fl_filtered){low, band * filter->damping};
}

// White, with an RMS of 1.
static inline double fl_noise(fl_random *random) {
    return fl_random_range(random, -1.732, 1.732);
}

// What brings noise back to an RMS of about 1 after the band of a resonator tuned so.
static inline double fl_band_makeup(double hertz, double q) {
    return sqrt(q * FL_SAMPLE_RATE / (FL_PI * hertz));
}

#endif
