// Keyed motion, as paths and cameras have it.
#ifndef FL_CORE_EASE_H
#define FL_CORE_EASE_H

#include <stddef.h>

typedef enum fl_ease {
    FL_EASE_LINEAR,
    FL_EASE_SMOOTH,
    FL_EASE_IN,
    FL_EASE_OUT,
    FL_EASE_STEP,
    FL_EASE_COUNT,
} fl_ease;

extern const char *const fl_ease_names[FL_EASE_COUNT];

// When a key falls, and how it is approached. The first member of every kind of key.
typedef struct fl_moment {
    double t;
    fl_ease ease;
} fl_moment;

typedef struct fl_between {
    int from, to;
    double share; // eased, 0 to 1
} fl_between;

// Where `t` lies among at least one key, in time order. The first and last keys hold.
#define FL_BETWEEN(keys, count, t) fl_find_between(keys, count, sizeof *(keys), t)
fl_between fl_find_between(const void *keys, int count, size_t size, double t);

#endif
