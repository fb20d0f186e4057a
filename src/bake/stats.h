// Where a render's time goes.
#ifndef FL_BAKE_STATS_H
#define FL_BAKE_STATS_H

#include "core/clock.h"

// Seconds of CPU, which each bake adds to. Encoding is whatever else a bake spends.
typedef struct fl_film_stats {
    double pose, paint, mix, encode;
} fl_film_stats;

static inline double fl_thread_seconds(void) {
    return fl_clock(CLOCK_THREAD_CPUTIME_ID);
}

static inline double fl_process_seconds(void) {
    return fl_clock(CLOCK_PROCESS_CPUTIME_ID);
}

#endif
