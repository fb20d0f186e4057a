// Paints a plan's pieces into a band: triangles through the kernels, the rest through cairo.
#ifndef FL_PAINT_BRUSH_H
#define FL_PAINT_BRUSH_H

#include "paint/plan.h"

typedef struct fl_brush {
    const fl_kernels *kernels;
    fl_band band;
    cairo_t *cairo;          // draws on the band's pixels
    const fl_shader *shader; // of the patches that are waiting
    fl_depth_block *blocks;  // for solids
    int patch_count;
    fl_patch patches[FL_MOST_PATCHES];
} fl_brush;

// For a frame of `columns` cells and `width` pixels. On failure it must still be freed.
bool fl_brush_init(fl_brush *brush, int columns, int width, fl_error *err);
void fl_brush_free(fl_brush *brush);

// Paints each piece in the columns whose `needs` is no later than its item, and perhaps in others.
void fl_brush_paint(fl_brush *brush, const fl_plan *plan, const fl_piece *pieces, int count,
                    const int *needs);
// Whether all painting so far has worked.
bool fl_brush_check(const fl_brush *brush, fl_error *err);

#endif
