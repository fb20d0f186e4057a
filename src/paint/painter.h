// Pictures to pixels. The result depends only on the picture; a painter keeps its last frame so
// that it can leave alone what has not changed. docs/painting.md explains how.
#ifndef FL_PAINT_PAINTER_H
#define FL_PAINT_PAINTER_H

#include "core/error.h"
#include "frame/picture.h"

// Mip levels and maps of images, each made when first drawn. They are known by address, so every
// image must outlive this and stay unchanged. Painters on any number of threads may share one.
typedef struct fl_textures fl_textures;

fl_textures *fl_textures_new(fl_error *err);
void fl_textures_free(fl_textures *textures); // NULL is allowed

// For one thread at a time.
typedef struct fl_painter fl_painter;

// The size is in pixels, 1 to FL_MAX_FRAME_SIDE. `textures` must outlive the painter; with NULL it
// has its own. It uses AVX2 where there is any, unless the environment has FOOTLIGHT_SCALAR=1.
fl_painter *fl_painter_new(int width, int height, fl_textures *textures, fl_error *err);
void fl_painter_free(fl_painter *painter); // NULL is allowed

// What `out` points to is the painter's: read-only, and good until it next paints.
bool fl_painter_paint(fl_painter *painter, const fl_picture *picture, fl_image *out, fl_error *err);
// Whatever is not opaque is seen over black.
bool fl_painter_paint_yuv(fl_painter *painter, const fl_picture *picture, fl_yuv *out,
                          fl_error *err);

#endif
