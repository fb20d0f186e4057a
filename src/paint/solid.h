// Paints a solid a band at a time, in depth order at each of four samples a pixel. Its outline is
// its own far side, swollen and inked, so lines end by themselves where one shape enters another.
#ifndef FL_PAINT_SOLID_H
#define FL_PAINT_SOLID_H

#include "frame/form.h"
#include "paint/outline.h"

// A solid in samples, with its triangles sorted into bands.
typedef struct fl_relief {
    const fl_solid *solid;
    const fl_vec3 *points; // each of the solid's, and then each swollen
    const int *starts;     // for each band and one more, into `faces`
    const int *faces;
    fl_rect bounds;
    double pixel; // the world length of one
    uint64_t hash;
} fl_relief;

typedef struct fl_sample {
    float depth;
    int face;
} fl_sample;

// The samples that painting needs for each pixel of a frame's width.
enum { FL_SAMPLES_A_COLUMN = 4 * FL_BAND_ROWS };

// It lasts as long as `arena` and `solid`.
bool fl_relief_make(fl_relief *relief, const fl_solid *solid, const fl_view *view, int width,
                    int height, fl_arena *arena, fl_error *err);
void fl_relief_paint(const fl_relief *relief, const fl_band *band, fl_sample *samples);

#endif
