// Paints part of a picture alone, and measures the alpha that it leaves.
#ifndef FL_PROOF_SILHOUETTE_H
#define FL_PROOF_SILHOUETTE_H

#include "frame/invariant.h"
#include "paint/painter.h"

// The draws of a cutout, on nothing. A whole actor leaves out its shadow, and the slots that only
// add light. On failure `err` is set and the picture is incomplete.
fl_picture fl_cut_out(const fl_picture *picture, fl_cutout cutout, fl_arena *arena, fl_error *err);
// The world box around a cut-out picture's vertices.
fl_box fl_cutout_bounds(const fl_picture *picture);

// Starts zeroed but for the first three fields.
typedef struct fl_easel {
    int width, height;
    fl_textures *textures;
    fl_painter *painter;
} fl_easel;

void fl_easel_free(fl_easel *easel);

// Pixels, from the top left of the easel, weighted by alpha. With no area, the rest is 0.
typedef struct fl_silhouette {
    double area;
    fl_vec2 centre;
    // The mean place of the outermost twentieth of the area on each side. Unlike the outermost
    // pixel, it moves smoothly, and by less than a pixel.
    fl_box edges;
} fl_silhouette;

bool fl_measure_silhouette(fl_easel *easel, const fl_picture *cutout, fl_silhouette *out,
                           fl_arena *scratch, fl_error *err);
// The furthest that the centre or an edge has moved. Infinite if it has appeared or vanished.
double fl_silhouette_travel(const fl_silhouette *from, const fl_silhouette *to);
// Counts the pixels where both have any alpha. The easels are of one size.
bool fl_measure_overlap(fl_easel easels[2], const fl_picture cutouts[2], int *out, fl_error *err);

#endif
