// The built-in effects that have no end. They never repeat.
#ifndef FL_SOUND_AMBIENCE_H
#define FL_SOUND_AMBIENCE_H

#include "frame/sound.h"
#include "sound/filter.h"

enum { FL_CRICKETS = 6 };

typedef struct fl_cricket {
    double hertz, left, right; // its note, and its amplitude on each side
    int period, pulse, pulses; // samples between chirps and between pulses; pulses to a chirp
    int at;                    // samples into the chirp, or negative before it
} fl_cricket;

// A value that wanders smoothly between -1 and 1.
typedef struct fl_wander {
    double from, to;
    int at, length; // samples
} fl_wander;

typedef struct fl_ambience {
    fl_effect effect;
    double pitch, gain;
    fl_random random;
    int64_t position;
    bool steady; // no gusts, while its level is being found
    fl_wander gust, flutter;
    double swell;
    fl_resonator filters[2][3]; // by side
    fl_cricket crickets[FL_CRICKETS];
} fl_ambience;

// Over a few seconds or more, its RMS is FL_USUAL_LEVEL.
void fl_ambience_start(fl_ambience *ambience, fl_effect effect, double pitch, uint64_t seed);
fl_sample fl_ambience_next(fl_ambience *ambience);

#endif
