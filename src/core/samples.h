// Sound in memory.
#ifndef FL_CORE_SAMPLES_H
#define FL_CORE_SAMPLES_H

#include <math.h>
#include <stdint.h>

// Samples a second, everywhere between the decoders and the encoder.
enum { FL_SAMPLE_RATE = 48000 };

// Full scale is -1 to 1.
typedef struct fl_sample {
    float left, right;
} fl_sample;

static inline int64_t fl_sample_at(double seconds) {
    return llround(seconds * FL_SAMPLE_RATE);
}

static inline double fl_sample_time(int64_t sample) {
    return (double)sample / FL_SAMPLE_RATE;
}

// The mean of the two channels' squares.
static inline double fl_sample_power(fl_sample sample) {
    return ((double)sample.left * sample.left + (double)sample.right * sample.right) / 2;
}

// The larger of the two channels' magnitudes.
static inline double fl_sample_peak(fl_sample sample) {
    const float left = fabsf(sample.left), right = fabsf(sample.right);
    return left > right ? left : right;
}

static inline double fl_amplitude(double decibels) {
    return pow(10, decibels / 20);
}

// Silence is -120.
static inline double fl_decibels(double power) {
    return 10 * log10(fmax(power, 1e-12));
}

#endif
