// Frames in three dimensions. y is up, and z leads away from the camera.
#ifndef FL_CORE_SPACE_H
#define FL_CORE_SPACE_H

#include "core/vec.h"

// A 3x3 matrix by its columns.
typedef struct fl_mat3 {
    fl_vec3 x, y, z;
} fl_mat3;

// Maps v to m v + p.
typedef struct fl_affine3 {
    fl_mat3 m;
    fl_vec3 p;
} fl_affine3;

#define FL_IDENTITY3 ((fl_mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

static inline fl_vec3 fl_cross3(fl_vec3 a, fl_vec3 b) {
    return (fl_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double fl_distance3(fl_vec3 a, fl_vec3 b) {
    return fl_length3(fl_sub3(a, b));
}

// `from` and `k` times `way`.
static inline fl_vec3 fl_along3(fl_vec3 from, fl_vec3 way, double k) {
    return fl_add3(from, fl_scale3(way, k));
}

static inline fl_vec3 fl_unit_or(fl_vec3 v, fl_vec3 fallback) {
    const double length = fl_length3(v);
    return length > 1e-12 ? fl_scale3(v, 1 / length) : fallback;
}

// The direction at right angles to the unit vector `axis` that is nearest to `hint`.
static inline fl_vec3 fl_square_to(fl_vec3 axis, fl_vec3 hint) {
    return fl_unit_or(fl_along3(hint, axis, -fl_dot3(hint, axis)),
                      fl_unit_or((fl_vec3){-axis.y, axis.x, 0}, (fl_vec3){1, 0, 0}));
}

static inline fl_vec3 fl_apply3(fl_mat3 m, fl_vec3 v) {
    return fl_along3(fl_along3(fl_scale3(m.x, v.x), m.y, v.y), m.z, v.z);
}

// Undoes a rotation.
static inline fl_vec3 fl_unapply3(fl_mat3 m, fl_vec3 v) {
    return (fl_vec3){fl_dot3(m.x, v), fl_dot3(m.y, v), fl_dot3(m.z, v)};
}

static inline fl_mat3 fl_multiply3(fl_mat3 a, fl_mat3 b) {
    return (fl_mat3){fl_apply3(a, b.x), fl_apply3(a, b.y), fl_apply3(a, b.z)};
}

static inline fl_vec3 fl_to_world3(const fl_affine3 *frame, fl_vec3 local) {
    return fl_add3(fl_apply3(frame->m, local), frame->p);
}

// The frame must be rigid.
static inline fl_vec3 fl_to_local3(const fl_affine3 *frame, fl_vec3 world) {
    return fl_unapply3(frame->m, fl_sub3(world, frame->p));
}

// Turns +x toward +z.
static inline fl_mat3 fl_yaw(double angle) {
    const double c = cos(angle), s = sin(angle);
    return (fl_mat3){{c, 0, s}, {0, 1, 0}, {-s, 0, c}};
}

// Turns +x toward +y.
static inline fl_mat3 fl_pitch(double angle) {
    const double c = cos(angle), s = sin(angle);
    return (fl_mat3){{c, s, 0}, {-s, c, 0}, {0, 0, 1}};
}

// The rotation whose x runs along `way`, and whose z is nearest to `across`.
static inline fl_mat3 fl_aim3(fl_vec3 way, fl_vec3 across) {
    const fl_vec3 x = fl_unit_or(way, (fl_vec3){1, 0, 0}), z = fl_square_to(x, across);
    return (fl_mat3){x, fl_cross3(z, x), z};
}

// Turns `v` as the least rotation from one unit vector to another would. They must not be opposed.
static inline fl_vec3 fl_swing3(fl_vec3 v, fl_vec3 from, fl_vec3 to) {
    const fl_vec3 axis = fl_cross3(from, to), once = fl_cross3(axis, v);
    return fl_along3(fl_add3(v, once), fl_cross3(axis, once),
                     1 / fmax(1 + fl_dot3(from, to), 1e-9));
}

// Where a point shows through a camera raised by an angle whose sine is `rake`. Heights keep their
// size, so that flat art at z = 0 is the same at any pitch.
static inline fl_vec2 fl_project(fl_vec3 point, double rake) {
    return (fl_vec2){point.x, point.y + rake * point.z};
}

#endif
