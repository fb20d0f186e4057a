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

// A texture position, in texels from the first texel's centre, as 16.16 fixed point. At pixel (x,
// y) it is base + dx * x + dy * y, which wraps, and is then read as signed and clamped to the
// texture.
typedef struct fl_plane {
    uint32_t base, dx, dy;
} fl_plane;

// Or two triangles that make a parallelogram, as the two of a plain image do. Each side, left or
// right, runs from the top corner to the bottom one along two edges.
typedef struct fl_triangle {
    fl_rect bounds; // within the frame
    int middles[2]; // the first row of each side's second edge
    fl_edge sides[2][2];
    fl_plane u, v;
} fl_triangle;

// Sets the bounds and edges from guarded corners, in pixels. False if nothing can be covered.
bool fl_triangle_place(fl_triangle *triangle, const fl_vec2 corners[3], int width, int height);
// The same for four corners in order round a parallelogram. False too if snapping has spoilt it.
bool fl_parallelogram_place(fl_triangle *triangle, const fl_vec2 corners[4], int width, int height);
// Sets the planes of a placed triangle from sound corners: its own, or those of one that it was cut
// from. False if they are flat or the texture coordinates unsound.
bool fl_triangle_map(fl_triangle *triangle, const fl_vec2 corners[3], const fl_vec2 uvs[3],
                     const fl_texture *texture);

// What is certain of the texels that the given pixels would sample, were they covered.
fl_coverage fl_triangle_coverage(const fl_triangle *triangle, const fl_texture *texture,
                                 fl_rect pixels);

// Pixels of a row, from `left` up to but not including `right`.
typedef struct fl_pixel_run {
    int left, right;
} fl_pixel_run;

static inline int fl_side_at(const fl_triangle *triangle, int side, int y) {
    const fl_edge *edge = &triangle->sides[side][y >= triangle->middles[side]];
    return (int32_t)((edge->base + edge->step * (uint64_t)y) >> 32);
}

// `y` is within the bounds. The run is not cut to the frame.
static inline fl_pixel_run fl_triangle_row(const fl_triangle *triangle, int y) {
    const int a = fl_side_at(triangle, 0, y), b = fl_side_at(triangle, 1, y);
    return (fl_pixel_run){fl_mini(a, b), fl_maxi(a, b)};
}

// Whether a triangle has upright sides, and so all the pixels in its bounds.
static inline bool fl_triangle_is_box(const fl_triangle *triangle) {
    const fl_edge(*sides)[2] = triangle->sides;
    const fl_rect *bounds = &triangle->bounds;
    if (sides[0][0].step | sides[0][1].step | sides[1][0].step | sides[1][1].step)
        return false;
    const fl_pixel_run top = fl_triangle_row(triangle, bounds->top);
    const fl_pixel_run bottom = fl_triangle_row(triangle, bounds->bottom - 1);
    return top.left <= bounds->left && top.right >= bounds->right && top.left == bottom.left &&
           top.right == bottom.right;
}

static inline uint32_t fl_plane_at(const fl_plane *plane, int x, int y) {
    return plane->base + plane->dx * (uint32_t)x + plane->dy * (uint32_t)y;
}

#endif
