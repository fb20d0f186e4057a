// Scalars, vectors and affine maps. Angles here are radians, counter-clockwise; y is up.
#ifndef FL_CORE_VEC_H
#define FL_CORE_VEC_H

#include <math.h>
#include <stdbool.h>

#define FL_PI 3.14159265358979323846

typedef struct fl_vec2 {
    double x, y;
} fl_vec2;

typedef struct fl_vec3 {
    double x, y, z;
} fl_vec3;

// A 2x2 matrix by its columns: the images of the x and y axes.
typedef struct fl_mat2 {
    fl_vec2 x, y;
} fl_mat2;

// Maps v to m v + p.
typedef struct fl_affine {
    fl_mat2 m;
    fl_vec2 p;
} fl_affine;

// Empty while min.x > max.x.
typedef struct fl_box {
    fl_vec2 min, max;
} fl_box;

static inline int fl_mini(int a, int b) {
    return a < b ? a : b;
}

static inline int fl_maxi(int a, int b) {
    return a > b ? a : b;
}

static inline double fl_clamp(double v, double low, double high) {
    if (v < low)
        return low;
    return v > high ? high : v;
}

static inline double fl_lerp(double a, double b, double t) {
    return a + (b - a) * t;
}

// 1 for zero and above, else -1.
static inline double fl_sign(double v) {
    return v < 0 ? -1 : 1;
}

// 0 up to `from`, 1 from `to`, and linear between. A step when they are equal.
static inline double fl_ramp(double v, double from, double to) {
    if (v >= to)
        return 1;
    return v <= from ? 0 : (v - from) / (to - from);
}

// As fl_ramp, but level at both ends.
static inline double fl_smooth(double v, double from, double to) {
    const double t = fl_ramp(v, from, to);
    return t * t * (3 - 2 * t);
}

static inline fl_vec2 fl_add(fl_vec2 a, fl_vec2 b) {
    return (fl_vec2){a.x + b.x, a.y + b.y};
}

static inline fl_vec2 fl_sub(fl_vec2 a, fl_vec2 b) {
    return (fl_vec2){a.x - b.x, a.y - b.y};
}

static inline fl_vec2 fl_scale(fl_vec2 v, double k) {
    return (fl_vec2){v.x * k, v.y * k};
}

static inline fl_vec2 fl_mix(fl_vec2 a, fl_vec2 b, double t) {
    return (fl_vec2){fl_lerp(a.x, b.x, t), fl_lerp(a.y, b.y, t)};
}

static inline double fl_dot(fl_vec2 a, fl_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double fl_cross(fl_vec2 a, fl_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double fl_length(fl_vec2 v) {
    return sqrt(fl_dot(v, v));
}

static inline double fl_distance(fl_vec2 a, fl_vec2 b) {
    return fl_length(fl_sub(a, b));
}

static inline double fl_angle(fl_vec2 v) {
    return atan2(v.y, v.x);
}

// The turn from a's direction to b's, in -pi..pi.
static inline double fl_angle_between(fl_vec2 a, fl_vec2 b) {
    return atan2(fl_cross(a, b), fl_dot(a, b));
}

static inline fl_vec2 fl_polar(double length, double angle) {
    return (fl_vec2){length * cos(angle), length * sin(angle)};
}

// A quarter turn counter-clockwise.
static inline fl_vec2 fl_perp(fl_vec2 v) {
    return (fl_vec2){-v.y, v.x};
}

// A point of a cubic Bezier, by de Casteljau's construction, and a third of its derivative.
static inline fl_vec2 fl_cubic_at(const fl_vec2 control[4], double t, fl_vec2 *tangent) {
    const fl_vec2 middle = fl_mix(control[1], control[2], t);
    const fl_vec2 a = fl_mix(fl_mix(control[0], control[1], t), middle, t);
    const fl_vec2 b = fl_mix(middle, fl_mix(control[2], control[3], t), t);
    *tangent = fl_sub(b, a);
    return fl_mix(a, b, t);
}

static inline fl_vec2 fl_apply(fl_mat2 m, fl_vec2 v) {
    return (fl_vec2){m.x.x * v.x + m.y.x * v.y, m.x.y * v.x + m.y.y * v.y};
}

static inline fl_mat2 fl_multiply(fl_mat2 a, fl_mat2 b) {
    return (fl_mat2){fl_apply(a, b.x), fl_apply(a, b.y)};
}

static inline fl_mat2 fl_diagonal(double x, double y) {
    return (fl_mat2){{x, 0}, {0, y}};
}

static inline fl_mat2 fl_rotation(double angle) {
    const fl_vec2 x = fl_polar(1, angle);
    return (fl_mat2){x, fl_perp(x)};
}

static inline fl_vec2 fl_rotate(fl_vec2 v, double angle) {
    return fl_apply(fl_rotation(angle), v);
}

static inline double fl_det(fl_mat2 m) {
    return fl_cross(m.x, m.y);
}

// The zero matrix when |det| is at most `least`.
static inline fl_mat2 fl_invert(fl_mat2 m, double least) {
    const double det = fl_det(m);
    const double k = fabs(det) > least ? 1 / det : 0;
    return (fl_mat2){{m.y.y * k, -m.x.y * k}, {-m.y.x * k, m.x.x * k}};
}

static inline fl_vec2 fl_to_world(const fl_affine *frame, fl_vec2 local) {
    return fl_add(fl_apply(frame->m, local), frame->p);
}

// As a, b, c, d, x, y, where (u, v) maps to (a u + b v + x, c u + d v + y).
static inline void fl_affine_numbers(const fl_affine *frame, double out[6]) {
    const double numbers[] = {frame->m.x.x, frame->m.y.x, frame->m.x.y,
                              frame->m.y.y, frame->p.x,   frame->p.y};
    for (int i = 0; i < 6; i++)
        out[i] = numbers[i];
}

// The origin, when the frame is flat.
static inline fl_vec2 fl_to_local(const fl_affine *frame, fl_vec2 world) {
    return fl_apply(fl_invert(frame->m, 0), fl_sub(world, frame->p));
}

static inline fl_vec3 fl_add3(fl_vec3 a, fl_vec3 b) {
    return (fl_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline fl_vec3 fl_sub3(fl_vec3 a, fl_vec3 b) {
    return (fl_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline fl_vec3 fl_scale3(fl_vec3 v, double k) {
    return (fl_vec3){v.x * k, v.y * k, v.z * k};
}

static inline fl_vec3 fl_mix3(fl_vec3 a, fl_vec3 b, double t) {
    return (fl_vec3){fl_lerp(a.x, b.x, t), fl_lerp(a.y, b.y, t), fl_lerp(a.z, b.z, t)};
}

static inline double fl_dot3(fl_vec3 a, fl_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double fl_length3(fl_vec3 v) {
    return sqrt(fl_dot3(v, v));
}

// The distance over the ground plane, x and z.
static inline double fl_level_distance(fl_vec3 a, fl_vec3 b) {
    return fl_length((fl_vec2){a.x - b.x, a.z - b.z});
}

static inline fl_vec2 fl_xy(fl_vec3 v) {
    return (fl_vec2){v.x, v.y};
}

static inline fl_vec3 fl_with_z(fl_vec2 v, double z) {
    return (fl_vec3){v.x, v.y, z};
}

static inline fl_box fl_box_empty(void) {
    return (fl_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

static inline bool fl_box_is_empty(fl_box box) {
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y);
}

static inline fl_box fl_box_union(fl_box a, fl_box b) {
    return (fl_box){{fmin(a.min.x, b.min.x), fmin(a.min.y, b.min.y)},
                    {fmax(a.max.x, b.max.x), fmax(a.max.y, b.max.y)}};
}

static inline fl_box fl_box_add(fl_box box, fl_vec2 point) {
    return fl_box_union(box, (fl_box){point, point});
}

#endif
