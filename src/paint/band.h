// How a frame is divided for painting: into bands of rows, and each band into cells.
#ifndef FL_PAINT_BAND_H
#define FL_PAINT_BAND_H

#include "core/limits.h"

#include <stdint.h>

enum {
    FL_BAND_ROWS = 32,
    FL_CELL_WIDTH = 64,
    FL_MAX_COLUMNS = FL_MAX_FRAME_SIDE / FL_CELL_WIDTH, // of cells
};

// The premultiplied pixels of the frame's rows from `top` up to `bottom`. A row has room for whole
// cells and at least eight pixels more, which vector code may read and write back unchanged.
typedef struct fl_band {
    uint32_t *pixels;
    int stride; // in pixels
    int top, bottom;
} fl_band;

// Pixels from (left, top) up to but not including (right, bottom).
typedef struct fl_rect {
    int left, top, right, bottom;
} fl_rect;

#endif
