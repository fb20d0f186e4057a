// Binary search among items that each begin with a double, such as a time, in rising order.
#ifndef FL_CORE_SEARCH_H
#define FL_CORE_SEARCH_H

#include <stddef.h>

// The last item whose number is at most `value`, or -1.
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

#endif
