#include "paint/triangle.h"

#include "paint/outline.h"

enum { SUBPIXELS = 256, HALF = SUBPIXELS / 2 };

// In subpixels.
typedef struct corner {
    int x, y;
} corner;

// Rounds to the nearest whole number without a call, for magnitudes under 2^51: the sum has no room
// for a fraction.
static double nearest(double value) {
    const double shifted = value + 0x1.8p52;
    return shifted - 0x1.8p52;
}

static fl_vec2 snap(fl_vec2 point) {
    return (fl_vec2){nearest(point.x * SUBPIXELS), nearest(point.y * SUBPIXELS)};
}

// The first pixel whose centre is at or after a position.
static int first_pixel(int subpixels, int limit) {
    return fl_mini(fl_maxi((subpixels + HALF - 1) >> 8, 0), limit);
}

// Everything rounds down, so a centre exactly on the edge always counts as right of it.
static inline fl_edge make_edge(corner from, corner to, int first_row, int end_row) {
    if (first_row >= end_row)
        return (fl_edge){0};
    const int64_t one = INT64_C(1) << 32, run = (to.x - from.x) * one, rise = to.y - from.y;
    const int64_t step = run / rise - (run % rise < 0);
    const int64_t x = (from.x - HALF) * (one / SUBPIXELS) +
                      (step * (first_row * SUBPIXELS + HALF - from.y) >> 8) + one - 1;
    return (fl_edge){(uint64_t)x - (uint64_t)step * (uint64_t)first_row, (uint64_t)step};
}

static void order(corner *upper, corner *lower) {
    const corner a = *upper, b = *lower;
    *upper = a.y <= b.y ? a : b;
    *lower = a.y <= b.y ? b : a;
}

static corner corner_at(fl_vec2 point) {
    const fl_vec2 snapped = snap(point);
    return (corner){(int)snapped.x, (int)snapped.y};
}

// The sides run from `top` to `bottom`, each through one of the `middles`.
static inline bool place(fl_triangle *triangle, corner top, const corner middles[2], corner bottom,
                         int width, int height) {
    const int left = fl_mini(fl_mini(top.x, bottom.x), fl_mini(middles[0].x, middles[1].x));
    const int right = fl_maxi(fl_maxi(top.x, bottom.x), fl_maxi(middles[0].x, middles[1].x));
    const fl_rect bounds = {first_pixel(left, width), first_pixel(top.y, height),
                            first_pixel(right, width), first_pixel(bottom.y, height)};
    if (bounds.left == bounds.right || bounds.top == bounds.bottom)
        return false;
    triangle->bounds = bounds;
#pragma GCC unroll 2
    for (int side = 0; side < 2; side++) {
        const int middle = triangle->middles[side] = first_pixel(middles[side].y, height);
        triangle->sides[side][0] = make_edge(top, middles[side], bounds.top, middle);
        triangle->sides[side][1] = make_edge(middles[side], bottom, middle, bounds.bottom);
    }
    return true;
}

bool fl_triangle_place(fl_triangle *triangle, const fl_vec2 corners[3], int width, int height) {
    corner a = corner_at(corners[0]), b = corner_at(corners[1]), c = corner_at(corners[2]);
    order(&a, &b);
    order(&b, &c);
    order(&a, &b);
    return place(triangle, a, (corner[]){b, c}, c, width, height);
}

bool fl_parallelogram_place(fl_triangle *triangle, const fl_vec2 corners[4], int width,
                            int height) {
    corner c[4];
    int top = 0;
    for (int i = 0; i < 4; i++) {
        c[i] = corner_at(corners[i]);
        top = c[i].y < c[top].y ? i : top;
    }
    const corner middles[] = {c[(top + 1) % 4], c[(top + 3) % 4]}, bottom = c[(top + 2) % 4];
    return bottom.y >= fl_maxi(middles[0].y, middles[1].y) &&
           place(triangle, c[top], middles, bottom, width, height);
}

// Only the low 32 bits matter: a sliver's steps may be huge and still land on the right texel.
static uint32_t fixed_texels(double texels) {
    return (uint32_t)(int64_t)nearest(fl_clamp(texels * 65536, -0x1p50, 0x1p50));
}

// Exact at pixel (x, y), so that the rounding of the steps adds up over the least distance.
static inline fl_plane make_plane(double texels, double dx, double dy, int x, int y) {
    fl_plane plane = {0, fixed_texels(dx), fixed_texels(dy)};
    plane.base = fixed_texels(texels) - fl_plane_at(&plane, x, y);
    return plane;
}

bool fl_triangle_map(fl_triangle *triangle, const fl_vec2 corners[3], const fl_vec2 uvs[3],
                     const fl_texture *texture) {
    const fl_vec2 origin = snap(corners[0]);
    const fl_mat2 edges = {fl_sub(snap(corners[1]), origin), fl_sub(snap(corners[2]), origin)};
    if (fl_det(edges) == 0)
        return false;
    const fl_mat2 spread = {fl_sub(uvs[1], uvs[0]), fl_sub(uvs[2], uvs[0])};
    const fl_mat2 slope = fl_multiply(spread, fl_invert(edges, 0));
    const int x = (triangle->bounds.left + triangle->bounds.right) / 2;
    const int y = (triangle->bounds.top + triangle->bounds.bottom) / 2;
    const fl_vec2 centre = {x * SUBPIXELS + HALF, y * SUBPIXELS + HALF};
    const fl_vec2 uv = fl_add(uvs[0], fl_apply(slope, fl_sub(centre, origin)));
    if (!fl_point_is_sound(uv))
        return false;
    // Sampling drops low bits. Half a step, less the half texel to the first centre, makes it
    // round.
    const double bias = texture->nearest ? 0 : 0.5 / 128 - 0.5;
    const fl_vec2 size = texture->extent, step = fl_scale(size, SUBPIXELS);
    triangle->u = make_plane(uv.x * size.x + bias, slope.x.x * step.x, slope.y.x * step.x, x, y);
    triangle->v = make_plane(uv.y * size.y + bias, slope.x.y * step.y, slope.y.y * step.y, x, y);
    return true;
}

// The texels along one axis that the pixels could touch.
static fl_pixel_run sampled(const fl_plane *plane, fl_rect pixels, int side) {
    const int64_t start = (int32_t)fl_plane_at(plane, pixels.left, pixels.top);
    const int64_t across = (int64_t)(int32_t)plane->dx * (pixels.right - 1 - pixels.left);
    const int64_t down = (int64_t)(int32_t)plane->dy * (pixels.bottom - 1 - pixels.top);
    const int64_t least = start + (across < 0 ? across : 0) + (down < 0 ? down : 0);
    const int64_t most = start + (across > 0 ? across : 0) + (down > 0 ? down : 0);
    if (least < INT32_MIN || most > INT32_MAX)
        return (fl_pixel_run){0, side};
    return (fl_pixel_run){fl_mini(fl_maxi((int)(least >> 16), 0), side - 1),
                          fl_mini(fl_maxi((int)(most >> 16), 0) + 2, side)};
}

fl_coverage fl_triangle_coverage(const fl_triangle *triangle, const fl_texture *texture,
                                 fl_rect pixels) {
    const fl_pixel_run u = sampled(&triangle->u, pixels, texture->width);
    const fl_pixel_run v = sampled(&triangle->v, pixels, texture->height);
    return fl_texture_coverage(texture, (fl_rect){u.left, v.left, u.right, v.right});
}
