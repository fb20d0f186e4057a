// The finish of one shape: markings, bands of shade, strokes, wash, grain and outline.
#ifndef FL_TOOLS_PAINT_SHAPE_H
#define FL_TOOLS_PAINT_SHAPE_H

#include "canvas.h"
#include "trace.h"

// How much of each pixel of `window` the trace's closed path covers, with its edge softened.
bool art_cover_make(const art_canvas *canvas, const art_trace *trace, art_window window,
                    art_plane *out);
// 0 at the first of a trace's two points and 1 at the second, level at both.
double art_span_share(const art_trace *trace, fl_vec2 at);

// Paints `items[0]`, a shape, with the `count - 1` items that lie within it.
bool art_shape_paint(const art_canvas *canvas, const art_item *items, int count);

#endif
