#include "core/ease.h"

#include "core/rate.h"
#include "core/search.h"
#include "core/vec.h"

const char *const fl_ease_names[] = {"linear", "smooth", "in", "out", "step"};

static const fl_moment *moment(const void *keys, size_t size, int index) {
    return (const fl_moment *)((const char *)keys + (size_t)index * size);
}

static double eased(const fl_moment *from, const fl_moment *to, double t) {
    const double u = fl_ramp(t, from->t, to->t);
    switch (to->ease) {
    case FL_EASE_SMOOTH:
        return fl_smooth(u, 0, 1);
    case FL_EASE_IN:
        return u * u;
    case FL_EASE_OUT:
        return u * (2 - u);
    case FL_EASE_STEP:
        return t + FL_KEY_TOLERANCE >= to->t;
    default:
        return u;
    }
}

fl_between fl_find_between(const void *keys, int count, size_t size, double t) {
    const int low = fl_last_up_to(keys, count, size, false, t), high = low + 1;
    if (low < 0 || high == count)
        return (fl_between){fl_maxi(low, 0), fl_maxi(low, 0), 0};
    return (fl_between){low, high, eased(moment(keys, size, low), moment(keys, size, high), t)};
}
