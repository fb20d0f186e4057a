// A drawing that lies between two others, such as a view of a head between two drawn ones.
#ifndef FL_TOOLS_PAINT_TWEEN_H
#define FL_TOOLS_PAINT_TWEEN_H

#include "drawing.h"

// Gives `out` the items and pivot that are `share` of the way from one part's to the other's. The
// two must hold the same kinds of item in the same order. Strokes are those of `from`.
bool art_tween(fl_arena *arena, const art_part *from, const art_part *to, double share,
               art_part *out, fl_error *err);

#endif
