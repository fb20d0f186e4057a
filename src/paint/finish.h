// The painted finish of a solid: markings, bands of shade, strokes and grain, all fixed to it.
#ifndef FL_PAINT_FINISH_H
#define FL_PAINT_FINISH_H

#include "frame/form.h"

// A place on a solid's surface.
typedef struct fl_spot {
    int loft;
    fl_vec3 drawn;  // where it is in the drawn pose
    fl_vec3 normal; // in the world, of about unit length
    fl_vec2 sheet;  // along the loft and round it
    double pixel;   // the world length of one
} fl_spot;

// Opaque.
fl_color fl_finish_color(const fl_solid *solid, const fl_spot *spot);
fl_color fl_finish_ink(const fl_solid *solid, int loft);
// The outline swells, thins and breaks: its width at one of a form's points, as a share of the
// loft's.
double fl_finish_line(const fl_form *form, int point);

#endif
