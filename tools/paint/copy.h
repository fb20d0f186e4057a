// Drawing one part into another: once, or many times at random.
#ifndef FL_TOOLS_PAINT_COPY_H
#define FL_TOOLS_PAINT_COPY_H

#include "drawing.h"

typedef struct art_copy {
    fl_vec2 at;
    double scale, turn;
    bool flip;
    fl_color tint;
    double share;             // only for a tween
    double count, vary, spin; // only for scattering
} art_copy;

// The copy keeps the original's brush strokes, so that variants of one drawing match.
bool art_copy_once(fl_arena *arena, const art_part *from, const art_copy *copy, art_part *to,
                   fl_error *err);
// Puts the copies' pivots along `path`, or anywhere inside it.
bool art_copy_many(fl_arena *arena, const art_part *from, const art_copy *copy, art_path path,
                   bool inside, fl_random random, art_part *to, fl_error *err);

#endif
