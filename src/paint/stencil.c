#include "paint/stencil.h"

#include "paint/hash.h"

#include <stdlib.h>

static int first_pixel(double position, int limit) {
    return (int)fl_clamp(ceil(position - 0.5), 0, limit);
}

static int by_value(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

// Where the polygon's edges cross a row, in rising order. There is an even number of them.
static int cross_row(const fl_outline *polygon, int row, int width, int *out) {
    const double y = row + 0.5;
    int count = 0;
    for (int i = 0, previous = polygon->count - 1; i < polygon->count; previous = i++) {
        const fl_vec2 a = polygon->points[previous], b = polygon->points[i];
        if ((a.y <= y) != (b.y <= y))
            out[count++] = first_pixel(fl_lerp(a.x, b.x, (y - a.y) / (b.y - a.y)), width);
    }
    qsort(out, (size_t)count, sizeof *out, by_value);
    return count;
}

const fl_stencil *fl_stencil_make(fl_arena *arena, const fl_outline *polygon, bool inverse,
                                  int width, int height, fl_error *err) {
    fl_stencil *stencil = FL_NEW(arena, fl_stencil, 1, err);
    int *starts = FL_NEW(arena, int, height + 1, err);
    int *ends = FL_NEW(arena, int, polygon->count + 2, err);
    if (!stencil || !starts || !ends)
        return NULL;
    const fl_rect bounds = fl_outline_bounds(polygon, 0, width, height);
    fl_pixel_run *runs = NULL;
    int total = 0;
    for (int y = 0; y < height; y++) {
        const bool crossed = y >= bounds.top && y < bounds.bottom;
        const int count = crossed ? cross_row(polygon, y, width, ends + 1) : 0;
        // With the frame's sides at either end, the runs outside and inside alternate.
        ends[count + 1] = width;
        for (int i = inverse ? 0 : 1; i <= count; i += 2) {
            if (ends[i] == ends[i + 1])
                continue;
            fl_pixel_run *run = FL_APPEND(arena, runs, total, err);
            if (!run)
                return NULL;
            *run = (fl_pixel_run){ends[i], ends[i + 1]};
        }
        starts[y + 1] = total;
    }
    const size_t size = (size_t)polygon->count * sizeof *polygon->points;
    *stencil = (fl_stencil){runs, starts, fl_hash_bytes(inverse, polygon->points, size)};
    return stencil;
}
