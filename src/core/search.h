// Binary search among items that each begin with a number, such as a time, in rising order.
#ifndef FL_CORE_SEARCH_H
#define FL_CORE_SEARCH_H

#include <stddef.h>

// The last item whose double is at most `value`, or -1.
#define FL_LAST_UP_TO(items, count, value) fl_last_up_to(items, count, sizeof *(items), value)

static inline int fl_last_up_to(const void *items, int count, size_t size, double value) {
    int low = -1, high = count;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (*(const double *)((const char *)items + (size_t)middle * size) <= value)
            low = middle;
        else
            high = middle;
    }
    return low;
}

// The same for items that begin with an int.
#define FL_LAST_BY_TICK(items, count, tick) fl_last_by_tick(items, count, sizeof *(items), tick)

static inline int fl_last_by_tick(const void *items, int count, size_t size, double tick) {
    int low = -1, high = count;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (*(const int *)((const char *)items + (size_t)middle * size) <= tick)
            low = middle;
        else
            high = middle;
    }
    return low;
}

// For qsort, to put items that begin with a double in that order.
static inline int fl_by_number(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

#endif
