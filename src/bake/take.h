// A stage as a source of pictures.
#ifndef FL_BAKE_TAKE_H
#define FL_BAKE_TAKE_H

#include "bake/film.h"
#include "proof/record.h"
#include "stage/stage.h"

// Starts zeroed but for `stage`.
typedef struct fl_take {
    fl_stage *stage;
    const fl_trial *overlay; // what to draw over the picture, or NULL
    // When cropped, the camera keeps `crop`, a box about one actor's root, in view.
    bool cropped;
    int actor;
    fl_box crop;
    double aspect;
} fl_take;

// Measures the whole scene, in `arena`, for the overlay.
bool fl_take_overlay(fl_take *take, fl_arena *arena, fl_error *err);
// Crops to all that shows of an actor in these frames, and sets `aspect` to suit unless it is set.
bool fl_take_crop(fl_take *take, int actor, const int *frames, int count, fl_error *err);
// An fl_picture_source, with an fl_take as its context.
bool fl_take_picture(void *context, int frame, fl_arena *arena, fl_picture *out, fl_error *err);

// The whole of a scene as a silent film at the default quality, with `take` as its context.
fl_film_def fl_take_film(const fl_scene *scene, fl_take *take, const char *path);

#endif
