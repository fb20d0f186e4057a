// An image or one of its mip levels, with a map of where it is clear and where opaque.
#ifndef FL_PAINT_TEXTURE_H
#define FL_PAINT_TEXTURE_H

#include "paint/band.h"
#include "paint/painter.h"

typedef struct fl_texture {
    int width, height;      // at least 2: a lone row or column is repeated
    const uint32_t *texels; // the image's own pixels, wherever those will do
    fl_vec2 extent;         // where texture coordinate (1, 1) lies, in texels
    bool nearest;
    struct fl_block_count *tallies;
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
