// The ground: a height for each x.
#ifndef FL_CORE_GROUND_H
#define FL_CORE_GROUND_H

#include "core/arena.h"
#include "core/vec.h"

// A foot is in contact while a point of its sole is less than this share of H above its ground.
#define FL_CONTACT_HEIGHT 0.005

typedef struct fl_step_face {
    double x, rise; // toward +x
} fl_step_face;

// Points by rising x; a repeated x is a step. Level beyond its ends, and at y = 0 with no points.
typedef struct fl_ground {
    const fl_vec2 *points;
    int count;
    const double *areas; // under it, from the first point to each
    const fl_step_face *steps;
    int step_count;
} fl_ground;

// Works out the rest from the points, so that no query has to walk along them.
bool fl_ground_index(fl_ground *ground, fl_arena *arena, fl_error *err);

double fl_ground_at(const fl_ground *ground, double x);
// The mean height within `radius` of x. It has no steps, and on an even slope is the ground itself.
double fl_ground_mean(const fl_ground *ground, double x, double radius);
// The same as fl_ground_at, but with a ramp `run` long up to each step.
double fl_ground_ramped(const fl_ground *ground, double x, double run);
// The least sideways move that takes the span from `low` to `high` off a step.
double fl_ground_sidestep(const fl_ground *ground, double low, double high);
// The ground's line from `left` to `right`, with room for `spare` more points; or NULL.
fl_vec2 *fl_ground_outline(const fl_ground *ground, double left, double right, int spare,
                           int *count, fl_arena *arena, fl_error *err);

#endif
