// Frame rates, and the fixed clock that performances run on.
#ifndef FL_CORE_RATE_H
#define FL_CORE_RATE_H

// Ticks a second. Every decision is taken on this clock, so all frame rates show one performance.
enum { FL_TICK_RATE = 240 };

// A stepped key or event this many seconds after a frame belongs to that frame: exports round
// times to four decimals. The excess covers the rounding of key times to 32 bits.
#define FL_KEY_TOLERANCE 5.1e-5

// Frames a second, as a fraction.
typedef struct fl_rate {
    int num, den;
} fl_rate;

static inline double fl_rate_fps(fl_rate rate) {
    return (double)rate.num / rate.den;
}

static inline double fl_frame_time(fl_rate rate, int frame) {
    return (double)frame * rate.den / rate.num;
}

static inline double fl_tick_time(int tick) {
    return (double)tick / FL_TICK_RATE;
}

#endif
