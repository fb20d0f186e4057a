// Lists of points in pixels, y down: getting them there, and keeping them within fixed point's
// reach.
#ifndef FL_PAINT_OUTLINE_H
#define FL_PAINT_OUTLINE_H

#include "core/arena.h"
#include "core/vec.h"
#include "paint/band.h"

// The guard square reaches this many pixels each way from the frame's top left corner.
#define FL_GUARD 20000.0

// Maps a draw's points to pixels: (point - origin) * scale + shift.
typedef struct fl_view {
    fl_vec2 origin, scale, shift;
} fl_view;

typedef struct fl_outline {
    const fl_vec2 *points;
    int count;
    bool closed;
} fl_outline;

static inline fl_vec2 fl_view_point(const fl_view *view, fl_vec2 point) {
    return (fl_vec2){(point.x - view->origin.x) * view->scale.x + view->shift.x,
                     (point.y - view->origin.y) * view->scale.y + view->shift.y};
}

// False for what is not finite, or so far off that a double cannot place it within a pixel.
static inline bool fl_point_is_sound(fl_vec2 point) {
    return fabs(point.x) < 1e15 && fabs(point.y) < 1e15;
}

static inline bool fl_point_is_guarded(fl_vec2 point) {
    return fabs(point.x) <= FL_GUARD && fabs(point.y) <= FL_GUARD;
}

// Cuts the outline to the guard square, following its sides where the outline strays beyond. An
// edge is cut at the same point whichever way it runs. One unsound point leaves no outline at all.
bool fl_outline_guard(fl_arena *arena, fl_outline *outline, fl_error *err);

// The pixels of the frame within `margin` of the box round a guarded outline. It may be empty.
fl_rect fl_outline_bounds(const fl_outline *outline, double margin, int width, int height);

#endif
