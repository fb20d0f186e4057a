// The system's clocks, in seconds.
#ifndef FL_CORE_CLOCK_H
#define FL_CORE_CLOCK_H

#include <time.h>

static inline double fl_clock(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static inline double fl_now(void) {
    return fl_clock(CLOCK_MONOTONIC);
}

#endif
