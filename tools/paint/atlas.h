// The painter's output files.
#ifndef FL_TOOLS_PAINT_ATLAS_H
#define FL_TOOLS_PAINT_ATLAS_H

#include "part.h"

// `path` is NAME.atlas. Writes it and its pages (NAME.png, NAME-2.png...) if there are parts, a PNG
// beside it for each picture, and NAME.atlas.json, which describes them all.
bool art_atlas_write(fl_arena *arena, const char *path, const art_painted *painted, int count,
                     fl_error *err);

#endif
