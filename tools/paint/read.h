// The statements of a parts file.
#ifndef FL_TOOLS_PAINT_READ_H
#define FL_TOOLS_PAINT_READ_H

#include "drawing.h"

#include <stdio.h>

// The drawing lives as long as `arena`. Errors give the file and line.
bool art_drawing_read(fl_arena *arena, const char *file, art_drawing *out, fl_error *err);
void art_statements_help(FILE *out);

#endif
