// The painted finish of a solid: markings, bands of shade, strokes and grain, all fixed to it.
#ifndef FL_PAINT_FINISH_H
#define FL_PAINT_FINISH_H

#include "frame/form.h"
#include "paint/lanes.h"

// Eight places on one loft's surface.
typedef union fl_spots {
    struct {
        fl_points drawn;        // where each is in the drawn pose
        fl_points normal;       // in the world, of about unit length
        fl_floats along, round; // the loft
    };
    fl_floats rows[FL_LANES];
} fl_spots;

// Opaque pixels. `pixel` is the world length of one.
void FL_TWIN(fl_finish_colors)(const fl_solid *solid, int loft, double pixel, const fl_spots *spots,
                               uint32_t out[FL_LANES]);
uint32_t FL_TWIN(fl_finish_ink)(const fl_form *form, int loft);
// The outline swells, thins and breaks: its width at each spot, as a share of the loft's. It is at
// most FL_WIDEST_LINE.
void FL_TWIN(fl_finish_line)(const fl_form *form, const fl_points *drawn, fl_floats *out);

#define FL_WIDEST_LINE 1.4

#endif
