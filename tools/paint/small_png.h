// PNGs that are written once and kept, so their size counts for more than the time they take.
#ifndef FL_TOOLS_PAINT_SMALL_PNG_H
#define FL_TOOLS_PAINT_SMALL_PNG_H

#include "core/error.h"
#include "core/image.h"

// Writes straight alpha. The file appears whole or not at all.
bool art_small_png_write(const fl_image *premultiplied, const char *path, fl_error *err);

#endif
