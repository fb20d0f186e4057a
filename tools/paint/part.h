// Painting a whole part.
#ifndef FL_TOOLS_PAINT_PART_H
#define FL_TOOLS_PAINT_PART_H

#include "core/image.h"
#include "plane.h"

typedef struct art_painted {
    const art_part *part;
    art_window window; // where the image lies, in pixels from the pivot
    fl_image image;
} art_painted;

// The image lives as long as `arena`. The same part always gives the same pixels.
bool art_part_paint(fl_arena *arena, const art_part *part, art_painted *out, fl_error *err);
// Where the image lies in the drawing's units.
fl_box art_painted_box(const art_painted *painted);
// The pixels from the pivot to each side of the part's frame, or 0 if it has none.
int art_frame_reach(const art_part *part);

#endif
