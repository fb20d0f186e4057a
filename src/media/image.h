// Image files in and out.
#ifndef FL_MEDIA_IMAGE_H
#define FL_MEDIA_IMAGE_H

#include "core/arena.h"
#include "core/image.h"

#include <stdio.h>

// Reads a PNG, JPEG or WebP, known by its content, into `arena`. The pixels are as stored: not
// premultiplied here, and with no gamma or profile applied. The filter is linear.
bool fl_image_read(fl_arena *arena, const char *path, fl_image *out, fl_error *err);
// Reads only as much as gives the size, so success does not promise that the pixels are sound.
bool fl_image_size(const char *path, int *width, int *height, fl_error *err);

void fl_image_premultiply(fl_image *image);
// Whether pixels as stored seem to be premultiplied already. False when they do not tell.
bool fl_image_looks_premultiplied(const fl_image *image);

// The straight-alpha form of a premultiplied pixel. Where colour exceeds alpha, alpha is raised to
// carry it, so that the pixel looks the same over black.
uint32_t fl_pixel_straighten(uint32_t pixel);

// Writes straight alpha, or RGB when every pixel is opaque. The file appears whole or not at all.
bool fl_image_write_png(const fl_image *premultiplied, const char *path, fl_error *err);
// The same to an open file, which errors call `name`.
bool fl_image_put_png(const fl_image *premultiplied, FILE *file, const char *name, fl_error *err);
// As fl_image_write_png, but always with alpha, slower, and a third smaller for flat paint.
bool fl_image_write_art(const fl_image *premultiplied, const char *path, fl_error *err);

#endif
