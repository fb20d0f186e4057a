// The loops that touch every pixel, in twins that give the same bytes: scalar and AVX2.
#ifndef FL_PAINT_KERNELS_H
#define FL_PAINT_KERNELS_H

#include "paint/solid.h"
#include "paint/triangle.h"

enum { FL_MOST_PATCHES = 64 };

// The pixels of a triangle within `area`, which is not empty and lies in its bounds and in one
// band.
typedef struct fl_patch {
    const fl_triangle *triangle;
    fl_rect area;
} fl_patch;

// Tints are blue, green, red and alpha from 0 to 256, with the light's alpha multiplied in. The
// dark tint's alpha is 0.
typedef struct fl_shader {
    const fl_texture *texture;
    int16_t light[4], dark[4];
    fl_blend blend;
} fl_shader;

// Two rows of pixels, and where their luma and shared chroma go.
typedef struct fl_row_pair {
    const uint32_t *pixels[2];
    uint8_t *y[2], *cb, *cr;
} fl_row_pair;

typedef struct fl_kernels {
    // Samples, tints and blends up to FL_MOST_PATCHES, in order, into a band.
    void (*shade)(const fl_shader *shader, const fl_patch *patches, int count, const fl_band *band);
    // `width` is a multiple of 32.
    void (*convert)(const fl_row_pair *rows, int width);
    fl_relief_maker *make_relief;
    fl_relief_painter *paint_relief;
} fl_kernels;

const fl_kernels *fl_kernels_scalar(void);
const fl_kernels *fl_kernels_avx2(void); // NULL if this processor has none
// The fastest, or the scalar ones if the environment has FOOTLIGHT_SCALAR=1.
const fl_kernels *fl_kernels_best(void);

// BT.709 in limited range, times 2^15. Each chroma row sums to 0, so grey stays exactly grey.
enum {
    FL_Y_RED = 5983,
    FL_Y_GREEN = 20127,
    FL_Y_BLUE = 2032,
    FL_CB_RED = -3298,
    FL_CB_GREEN = -11094,
    FL_CB_BLUE = 14392,
    FL_CR_RED = 14392,
    FL_CR_GREEN = -13073,
    FL_CR_BLUE = -1319,
    FL_Y_OFFSET = (16 << 15) + (1 << 14),
    FL_CHROMA_OFFSET = (128 << 17) + (1 << 16), // for the sum of four pixels
};

// Where a position falls along one side of a texture: between `texel` and the next, `share` 128ths
// of the way. Both are within the texture.
typedef struct fl_tap {
    int texel, share;
} fl_tap;

static inline fl_tap fl_tap_at(const fl_texture *texture, uint32_t position, int side) {
    const int kept = fl_mini(fl_maxi((int32_t)position, 0), (side - 1) << 16);
    const int texel = fl_mini(kept >> 16, side - 2);
    return (fl_tap){texel, (kept >> 9 & (texture->nearest ? ~127 : ~0)) - 128 * texel};
}

static inline bool fl_shader_has_dark(const fl_shader *shader) {
    return (shader->dark[0] | shader->dark[1] | shader->dark[2]) != 0;
}

#endif
