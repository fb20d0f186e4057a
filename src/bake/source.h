// Where films and sheets get their pictures.
#ifndef FL_BAKE_SOURCE_H
#define FL_BAKE_SOURCE_H

#include "core/arena.h"
#include "frame/picture.h"

// Called on the caller's thread, once for each wanted frame, in rising order. Several pictures may
// be in use at once, so all that `out` points to must live in `arena` or last the whole job.
typedef bool (*fl_picture_source)(void *context, int frame, fl_arena *arena, fl_picture *out,
                                  fl_error *err);

#endif
