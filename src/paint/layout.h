// Takes a picture's draws through the camera and into a plan.
#ifndef FL_PAINT_LAYOUT_H
#define FL_PAINT_LAYOUT_H

#include "paint/plan.h"

// The plan points into `arena`, `textures` and `lettering`, and to the picture's solids.
bool fl_layout_picture(const fl_picture *picture, fl_textures *textures, fl_lettering *lettering,
                       fl_arena *arena, fl_plan *plan, fl_error *err);

#endif
