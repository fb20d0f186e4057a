// Pixels in memory.
#ifndef FL_CORE_IMAGE_H
#define FL_CORE_IMAGE_H

#include <stdint.h>

typedef enum fl_filter {
    FL_FILTER_LINEAR,
    FL_FILTER_NEAREST,
    FL_FILTER_MIPMAP, // linear, from the mip level that suits the size on screen
} fl_filter;

// Rows run top to bottom with no padding. A pixel is 0xAARRGGBB, as in cairo's ARGB32, and is
// premultiplied unless said otherwise. In a page exported premultiplied, colour may exceed alpha.
typedef struct fl_image {
    int width, height;
    uint32_t *pixels;
    fl_filter filter; // how to sample it as a texture
} fl_image;

#endif
