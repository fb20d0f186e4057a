// Rotations in space, as unit quaternions.
#ifndef FL_PUPPETRY_QUAT_H
#define FL_PUPPETRY_QUAT_H

#include "core/space.h"

typedef struct fl_quat {
    fl_vec3 v;
    double w;
} fl_quat;

#define FL_NO_TURN ((fl_quat){{0, 0, 0}, 1})

// Zero stays zero.
static inline fl_vec3 fl_direction_of(fl_vec3 v) {
    const double length = fl_length3(v);
    return fl_scale3(v, length > 1e-12 ? 1 / length : 0);
}

// What is left of `v` at right angles to a unit axis.
static inline fl_vec3 fl_across(fl_vec3 v, fl_vec3 axis) {
    return fl_sub3(v, fl_scale3(axis, fl_dot3(v, axis)));
}

// The turn about a unit axis that brings `from` nearest to `to`.
static inline double fl_angle_about(fl_vec3 axis, fl_vec3 from, fl_vec3 to) {
    return atan2(fl_dot3(axis, fl_cross3(from, to)), fl_dot3(fl_across(from, axis), to) + 1e-12);
}

static inline double fl_quat_dot(fl_quat a, fl_quat b) {
    return fl_dot3(a.v, b.v) + a.w * b.w;
}

static inline fl_quat fl_quat_scale(fl_quat q, double k) {
    return (fl_quat){fl_scale3(q.v, k), q.w * k};
}

static inline fl_quat fl_quat_unit(fl_quat q) {
    const double length = sqrt(fl_quat_dot(q, q));
    return length > 1e-12 ? fl_quat_scale(q, 1 / length) : FL_NO_TURN;
}

static inline fl_quat fl_quat_about(fl_vec3 axis, double angle) {
    return (fl_quat){fl_scale3(axis, sin(angle / 2)), cos(angle / 2)};
}

static inline fl_quat fl_quat_inverse(fl_quat q) {
    return (fl_quat){fl_scale3(q.v, -1), q.w};
}

// `b`, and then `a`.
static inline fl_quat fl_quat_times(fl_quat a, fl_quat b) {
    return (fl_quat){
        fl_add3(fl_add3(fl_scale3(b.v, a.w), fl_scale3(a.v, b.w)), fl_cross3(a.v, b.v)),
        a.w * b.w - fl_dot3(a.v, b.v)};
}

static inline fl_vec3 fl_quat_apply(fl_quat q, fl_vec3 p) {
    const fl_vec3 twice = fl_scale3(fl_cross3(q.v, p), 2);
    return fl_add3(fl_add3(p, fl_scale3(twice, q.w)), fl_cross3(q.v, twice));
}

// The least turn from one direction to another; none if they are opposite, or either is zero.
static inline fl_quat fl_quat_arc(fl_vec3 from, fl_vec3 to) {
    return fl_quat_unit(
        (fl_quat){fl_cross3(from, to), fl_length3(from) * fl_length3(to) + fl_dot3(from, to)});
}

// The short way.
static inline fl_quat fl_quat_mix(fl_quat a, fl_quat b, double t) {
    b = fl_quat_scale(b, fl_sign(fl_quat_dot(a, b)));
    return fl_quat_unit((fl_quat){fl_mix3(a.v, b.v, t), fl_lerp(a.w, b.w, t)});
}

// How far it turns about a unit axis, from -pi to pi, once its swing of that axis is taken away.
static inline double fl_quat_twist(fl_quat q, fl_vec3 axis) {
    return 2 * atan2(fl_sign(q.w) * fl_dot3(q.v, axis), fabs(q.w));
}

// From the three numbers that a message carries.
static inline fl_quat fl_quat_unpack(fl_vec3 v) {
    return fl_quat_unit((fl_quat){v, sqrt(fmax(1 - fl_dot3(v, v), 0))});
}

#endif
