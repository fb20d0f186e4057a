// The ways to write a curve: a spline through points, SVG path data, an oval or a box.
#ifndef FL_TOOLS_PAINT_PATH_H
#define FL_TOOLS_PAINT_PATH_H

#include "drawing.h"

// Reads a number after any blanks and commas, and moves `*text` past it.
bool art_number_read(const char **text, double *out, fl_error *err);
// Reads `count` numbers, which must be the whole of `text`.
bool art_numbers_read(const char *text, double *out, int count, fl_error *err);

bool art_path_read(fl_arena *arena, const char *text, bool closed, art_path *out, fl_error *err);
// Reads exactly two points, which must differ.
bool art_span_read(fl_arena *arena, const char *text, art_path *out, fl_error *err);

double art_path_length(art_path path);
// The point that is `share` of the way along it.
fl_vec2 art_path_at(art_path path, double share);
fl_box art_path_box(art_path path, const fl_affine *place);

#endif
