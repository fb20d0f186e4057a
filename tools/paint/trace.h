// An item brought into pixels, and the lines drawn along it.
#ifndef FL_TOOLS_PAINT_TRACE_H
#define FL_TOOLS_PAINT_TRACE_H

#include "plane.h"

typedef struct art_trace {
    art_path path;   // evenly spaced, about a pixel apart; or an item's two points
    art_style style; // with lengths in pixels, and angles in radians with y down
    fl_box box;      // all that it can paint
    uint64_t seed;
} art_trace;

// Where an item of `part` can leave paint, in pixels.
fl_box art_item_box(const art_item *item, const art_part *part);
bool art_trace_make(fl_arena *arena, const art_item *item, const art_part *part, art_trace *out,
                    fl_error *err);

// A shape's broken line: heavier away from the light, and dying away into each join.
void art_trace_outline(const art_trace *trace, art_plane ink);
// One stroke, tapered to both ends.
void art_trace_stroke(const art_trace *trace, art_plane ink);

#endif
