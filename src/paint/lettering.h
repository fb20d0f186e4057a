// Text, shaped by Pango and drawn by cairo into sprites that are kept while they stay in use.
#ifndef FL_PAINT_LETTERING_H
#define FL_PAINT_LETTERING_H

#include "core/error.h"
#include "frame/picture.h"
#include "paint/band.h"
#include "paint/fonts.h"

#include <cairo.h>

// Starts zeroed. For one thread at a time.
typedef struct fl_lettering {
    fl_fonts fonts;
    struct fl_label *used, *idle; // in this frame; in the last one only, so far
} fl_lettering;

typedef struct fl_stamp {
    cairo_surface_t *surface; // the lettering's until the next sweep; NULL if nothing shows
    fl_rect bounds;           // within the frame
    double alpha;
    uint64_t hash;
} fl_stamp;

// `at` is the anchor in pixels, in a frame of the given size.
bool fl_lettering_set(fl_lettering *lettering, const fl_text *text, fl_vec2 at, int width,
                      int height, fl_stamp *out, fl_error *err);
// Starts a frame, forgetting text that the last one did not show.
void fl_lettering_sweep(fl_lettering *lettering);
void fl_lettering_free(fl_lettering *lettering);

#endif
