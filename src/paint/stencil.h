// A mask as the runs of pixels that it lets through, judged at their centres like a triangle's.
#ifndef FL_PAINT_STENCIL_H
#define FL_PAINT_STENCIL_H

#include "paint/outline.h"
#include "paint/triangle.h"

typedef struct fl_stencil {
    const fl_pixel_run *runs; // row by row, left to right
    const int *starts;        // row y has the runs from starts[y] up to starts[y + 1]
    uint64_t hash;
} fl_stencil;

// For a frame of the given size, from a guarded polygon. It lives in `arena`.
const fl_stencil *fl_stencil_make(fl_arena *arena, const fl_outline *polygon, bool inverse,
                                  int width, int height, fl_error *err);

#endif
