// The two loops that touch every pixel, in twins that give the same bytes: scalar and AVX2.
#ifndef FL_PAINT_KERNELS_H
#define FL_PAINT_KERNELS_H

#include "paint/texture.h"

// A run of pixels in one row. Texture positions are in texels from the first texel's centre, as
// 16.16 fixed point. They wrap as they step, and are then read as signed and clamped to the
// texture.
typedef struct fl_span {
    int at, count; // the first pixel's index in the band; 1 to FL_MAX_FRAME_SIDE
    uint32_t u, v, du, dv;
} fl_span;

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
    // Samples, tints and blends the spans, in order, into a band's pixels.
    void (*shade)(const fl_shader *shader, const fl_span *spans, int count, uint32_t *pixels);
    // `width` is a multiple of 32.
    void (*convert)(const fl_row_pair *rows, int width);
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

// Of a 16.16 position, the bits that sampling keeps: whole texels, and for bilinear 128ths too.
static inline uint32_t fl_sample_bits(const fl_texture *texture) {
    return texture->nearest ? 0xffff0000u : 0xfffffe00u;
}

static inline bool fl_shader_has_dark(const fl_shader *shader) {
    return (shader->dark[0] | shader->dark[1] | shader->dark[2]) != 0;
}

#endif
