// Where an actor's root is over time.
#ifndef FL_GAIT_PATH_H
#define FL_GAIT_PATH_H

#include "core/ease.h"
#include "core/vec.h"

typedef struct fl_path_key {
    fl_moment when;
    fl_vec3 at; // y is the lift above the ground
} fl_path_key;

// At least one key, in time order.
typedef struct fl_path {
    fl_path_key *keys;
    int count;
} fl_path;

static inline fl_vec3 fl_path_at(const fl_path *path, double t) {
    const fl_between at = FL_BETWEEN(path->keys, path->count, t);
    return fl_mix3(path->keys[at.from].at, path->keys[at.to].at, at.share);
}

#endif
