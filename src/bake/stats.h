// Where a render's time goes.
#ifndef FL_BAKE_STATS_H
#define FL_BAKE_STATS_H

#include <time.h>

// Seconds of CPU, which each bake adds to. Encoding is whatever else a bake spends.
typedef struct fl_film_stats {
    double pose, paint, mix, encode;
} fl_film_stats;

static inline double fl_clock(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static inline double fl_thread_seconds(void) {
    return fl_clock(CLOCK_THREAD_CPUTIME_ID);
}

static inline double fl_process_seconds(void) {
    return fl_clock(CLOCK_PROCESS_CPUTIME_ID);
}

#endif
