// One picture to one PNG.
#ifndef FL_BAKE_STILL_H
#define FL_BAKE_STILL_H

#include "core/file.h"
#include "frame/picture.h"

// The file has alpha unless every pixel is opaque, and appears whole or not at all.
bool fl_still_bake(const fl_picture *picture, int width, int height, const char *path,
                   fl_error *err);
// The same PNG, in `arena`.
bool fl_still_encode(const fl_picture *picture, int width, int height, fl_bytes *out,
                     fl_arena *arena, fl_error *err);

#endif
