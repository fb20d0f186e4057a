// The one spring: a value y that chases a target x by y + k1 y' + k2 y'' = x + k3 x', tuned as in
// t3ssel8r's "Giving Personality to Procedural Animations Using Math".
#ifndef FL_CORE_SPRING_H
#define FL_CORE_SPRING_H

#include "core/vec.h"

typedef struct fl_temper {
    double f; // natural frequency in Hz, above 0
    double z; // damping ratio: below 1 it rings
    double r; // initial response: 0 eases off the mark, 1 leaves at once, below 0 winds up first
} fl_temper;

typedef struct fl_spring {
    double value, velocity;
    double target; // the latest
} fl_spring;

typedef struct fl_spring3 {
    fl_spring x, y, z;
} fl_spring3;

static inline fl_spring fl_spring_at(double value) {
    return (fl_spring){value, 0, value};
}

// Stable for any `dt` above 0. Returns the new value.
double fl_spring_step(fl_spring *spring, fl_temper temper, double target, double dt);
// In radians, and the short way round. The value is not wrapped, so it stays continuous.
double fl_spring_step_angle(fl_spring *spring, fl_temper temper, double target, double dt);

// An impulse: a shove in place of a request.
static inline void fl_spring_kick(fl_spring *spring, double velocity) {
    spring->velocity += velocity;
}

static inline fl_spring3 fl_spring3_at(fl_vec3 value) {
    return (fl_spring3){fl_spring_at(value.x), fl_spring_at(value.y), fl_spring_at(value.z)};
}

static inline fl_vec3 fl_spring3_value(const fl_spring3 *spring) {
    return (fl_vec3){spring->x.value, spring->y.value, spring->z.value};
}

fl_vec3 fl_spring3_step(fl_spring3 *spring, fl_temper temper, fl_vec3 target, double dt);

#endif
