// Paints a solid a band at a time, in depth order at each of four samples a pixel. Its outline is
// its own far side, swollen and inked, so lines end by themselves where one shape enters another.
#ifndef FL_PAINT_SOLID_H
#define FL_PAINT_SOLID_H

#include "frame/form.h"
#include "paint/outline.h"

// A ring's first point comes again at its end, so a quad's corners are at fixed steps from its
// first.
enum { FL_RING_STRIDE = FL_RING_POINTS + 1 };

// A surface numbers a triangle: by its quad's first point, and then which half it is.
enum { FL_POINT_SURFACES = 2 };

// Its first half has corners 0, 1 and 2, and its second 1, 3 and 2.
static inline void fl_quad_corners(int surface, int out[4]) {
    out[0] = (int)((unsigned)surface / FL_POINT_SURFACES);
    out[1] = out[0] + 1;
    out[2] = out[0] + FL_RING_STRIDE;
    out[3] = out[2] + 1;
}

// A quad, of which a half or both may show.
typedef struct fl_facet {
    int quad;       // its first half, as a surface
    int surface;    // `quad` again; or for ink, FL_FIRST_INK less its loft
    int32_t box[2]; // left and top, then right and bottom, in 16 bits each
} fl_facet;

// In samples, of which a pixel has two each way.
static inline fl_rect fl_face_box(const fl_facet *face) {
    return (fl_rect){face->box[0] & 0x7fff, face->box[0] >> 16 & 0x7fff, face->box[1] & 0x7fff,
                     face->box[1] >> 16 & 0x7fff};
}

// A half of less area than this, in samples, is left out.
#define FL_LEAST_AREA 1e-6f

enum { FL_NO_SURFACE = -1, FL_FIRST_INK = -2 };

typedef struct fl_relief_band {
    int first, count; // of its faces
} fl_relief_band;

// A solid in samples, with its faces sorted into bands.
typedef struct fl_relief {
    const fl_solid *solid;
    const float *x, *y, *z; // each of the solid's points, and then each swollen
    const float *spots;     // for each of the first, a column of fl_spots
    const uint32_t *inks;   // for each loft
    const int *lofts;       // for each point
    const fl_facet *faces;
    const fl_relief_band *bands;
    fl_rect bounds;
    double pixel; // the world length of one
    uint64_t hash;
} fl_relief;

// The samples of two pixels side by side: the first's four, then the second's.
typedef struct fl_depth_block {
    float depths[8];
    int32_t surfaces[8];
} fl_depth_block;

// These are reached through fl_kernels. A relief lasts as long as `arena` and `solid`.
typedef bool fl_relief_maker(fl_relief *relief, const fl_solid *solid, const fl_view *view,
                             int width, int height, fl_arena *arena, fl_error *err);
// `blocks` has room for a whole band.
typedef void fl_relief_painter(const fl_relief *relief, const fl_band *band,
                               fl_depth_block *blocks);

fl_relief_maker fl_relief_make, fl_relief_make_avx2;
fl_relief_painter fl_relief_paint, fl_relief_paint_avx2;

#endif
