// Sorting, and binary search among, items that each begin with a number such as a time.
#ifndef FL_CORE_SEARCH_H
#define FL_CORE_SEARCH_H

#include <stdbool.h>
#include <stddef.h>

// The last item whose double is at most `value`, or -1. The items are in rising order.
#define FL_LAST_UP_TO(items, count, value)                                                         \
    fl_last_up_to(items, count, sizeof *(items), false, value)
// The same for items that begin with an int.
#define FL_LAST_BY_TICK(items, count, tick) fl_last_up_to(items, count, sizeof *(items), true, tick)

static inline int fl_last_up_to(const void *items, int count, size_t size, bool ints,
                                double value) {
    int low = -1, high = count;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        const void *item = (const char *)items + (size_t)middle * size;
        if ((ints ? *(const int *)item : *(const double *)item) <= value)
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

typedef struct fl_rank {
    double number;
    int index;
} fl_rank;

// The same for items that begin with a rank. Ties keep the order of their indices.
static inline int fl_by_rank(const void *a, const void *b) {
    const fl_rank *p = a, *q = b;
    return p->number != q->number ? fl_by_number(a, b) : p->index - q->index;
}

#endif
