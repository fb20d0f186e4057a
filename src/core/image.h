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

// 8-bit 4:2:0 planes Y, Cb and Cr: BT.709, limited range, chroma centred among its four pixels.
// An odd width or height is filled out to even by repeating the last column or row.
typedef struct fl_yuv {
    int width, height;
    uint8_t *planes[3];
    int strides[3];
} fl_yuv;

#endif
