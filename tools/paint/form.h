// The relief that a flat silhouette suggests, and brush strokes that follow it.
#ifndef FL_TOOLS_PAINT_FORM_H
#define FL_TOOLS_PAINT_FORM_H

#include "trace.h"

// Both planes run from -1 to 1.
typedef struct art_form {
    art_plane lit;   // how far the surface leans toward the light
    art_plane brush; // lighter and darker strokes
} art_form;

// `cover` is the filled silhouette of `trace`.
bool art_form_make(fl_arena *arena, const art_trace *trace, art_plane cover, art_form *out,
                   fl_error *err);

#endif
