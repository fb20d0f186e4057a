// Degrees, as rigs count them.
#ifndef FL_RIG_ANGLES_H
#define FL_RIG_ANGLES_H

#include "rig/rig.h"

static inline double fl_degrees_of(fl_vec2 v) {
    return fl_angle(v) / FL_DEGREE;
}

static inline fl_vec2 fl_direction(double degrees) {
    return fl_polar(1, degrees * FL_DEGREE);
}

static inline fl_mat2 fl_turned(fl_mat2 m, double degrees) {
    return fl_multiply(fl_rotation(degrees * FL_DEGREE), m);
}

// Toward -180..180, by one turn at most.
static inline double fl_wrap(double degrees) {
    if (degrees > 180)
        return degrees - 360;
    return degrees < -180 ? degrees + 360 : degrees;
}

// Into -180..180 by any number of turns. Exactly half a turn is -180.
static inline double fl_fold(double degrees) {
    return degrees - 360 * floor(degrees / 360 + 0.5);
}

#endif
