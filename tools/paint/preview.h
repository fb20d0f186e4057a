// One picture of the parts where they were drawn, for judging them.
#ifndef FL_TOOLS_PAINT_PREVIEW_H
#define FL_TOOLS_PAINT_PREVIEW_H

#include "part.h"

// Stacks all of `painted` in order, over a plain ground; for a silhouette, in black on white.
bool art_preview_write(fl_arena *arena, const char *path, const art_painted *painted, int count,
                       bool silhouette, fl_error *err);

#endif
