// Which pixels a triangle covers, and where each lies in its texture.
//
// A pixel is covered when its centre is inside, or on a top or left edge. Corners are snapped to
// 1/256 pixel and an edge depends only on its two ends, so triangles that share one leave no gap
// and cover nothing twice. All is in integers, so it does not matter where painting starts.
#ifndef FL_PAINT_TRIANGLE_H
#define FL_PAINT_TRIANGLE_H

#include "paint/texture.h"

// At row y the first pixel on or right of the edge is (base + step * y) >> 32, read as signed.
typedef struct fl_edge {
    uint64_t base, step;
} fl_edge;

// A texture coordinate as fl_span has it: at pixel (x, y) it is base + dx * x + dy * y.
typedef struct fl_plane {
    uint32_t base, dx, dy;
} fl_plane;

typedef struct fl_triangle {
    fl_rect bounds; // within the frame
    int middle;     // the first row of the second short edge
    fl_edge tall, shorts[2];
    fl_plane u, v;
} fl_triangle;

// Sets the bounds and edges from guarded corners, in pixels. False if nothing can be covered.
bool fl_triangle_place(fl_triangle *triangle, const fl_vec2 corners[3], int width, int height);
// Sets the planes of a placed triangle from sound corners: its own, or those of one that it was cut
// from. False if they are flat or the texture coordinates unsound.
bool fl_triangle_map(fl_triangle *triangle, const fl_vec2 corners[3], const fl_vec2 uvs[3],
                     const fl_texture *texture);

// What is certain of the texels that the given pixels would sample, were they covered.
fl_coverage fl_triangle_coverage(const fl_triangle *triangle, const fl_texture *texture,
                                 fl_rect pixels);

// Pixels of a row, from `left` up to but not including `right`.
typedef struct fl_run {
    int left, right;
} fl_run;

// `y` is within the bounds. The run is not cut to the frame.
static inline fl_run fl_triangle_row(const fl_triangle *triangle, int y) {
    const fl_edge *side = &triangle->shorts[y >= triangle->middle];
    const int a = (int32_t)((triangle->tall.base + triangle->tall.step * (uint64_t)y) >> 32);
    const int b = (int32_t)((side->base + side->step * (uint64_t)y) >> 32);
    return (fl_run){fl_mini(a, b), fl_maxi(a, b)};
}

static inline uint32_t fl_plane_at(const fl_plane *plane, int x, int y) {
    return plane->base + plane->dx * (uint32_t)x + plane->dy * (uint32_t)y;
}

#endif
