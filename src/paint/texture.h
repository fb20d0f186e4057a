// An image laid out for bilinear sampling, with a map of where it is clear and where opaque.
#ifndef FL_PAINT_TEXTURE_H
#define FL_PAINT_TEXTURE_H

#include "paint/band.h"
#include "paint/painter.h"

enum {
    FL_PAIR_BYTES = 8,
    FL_CLEAR_PAIRS = 2,  // that come first, for the unused lanes of a vector to sample
    FL_TEXEL_BIAS = 128, // bytes are stored less this, since x86 multiplies unsigned by signed
};

// A pair is a texel's blue, green, red and alpha, each followed by that of the texel below, so that
// two neighbouring pairs are all four taps. The last row and column are repeated.
typedef struct fl_texture {
    int width, height;
    int stride;     // in pairs
    int8_t *pairs;  // texel (x, y) is pair FL_CLEAR_PAIRS + y * stride + x
    fl_vec2 extent; // where texture coordinate (1, 1) lies, in texels
    bool nearest;
    struct fl_tally *tallies;
} fl_texture;

// Mip level `level` of `image`, or the smallest that it has; level 0 is the image itself. The
// result lasts as long as `textures`.
const fl_texture *fl_textures_get(fl_textures *textures, const fl_image *image, int level,
                                  fl_error *err);
// White, fading from the centre to nothing at the inscribed circle. Blots are drawn with it.
const fl_image *fl_textures_blot(const fl_textures *textures);

typedef enum fl_coverage { FL_MIXED, FL_CLEAR, FL_OPAQUE } fl_coverage;

// What is certain of all the given texels, of which there is at least one.
fl_coverage fl_texture_coverage(const fl_texture *texture, fl_rect texels);

#endif
