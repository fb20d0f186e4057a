// Bakes small films from pictures that a test makes.
#ifndef FL_TESTS_FILMS_H
#define FL_TESTS_FILMS_H

#include "bake/film.h"
#include "support/pictures.h"
#include "support/video.h"

// A picture whose camera pans, so that what it shows moves right by `speed` units a frame.
typedef struct reel {
    fl_picture picture;
    double speed;
    int fail_at, cancel_at; // frames, if above 0
    int next;               // the least frame that may be asked for
    int done;               // as last reported
    volatile sig_atomic_t cancelled;
    fl_log log;
    const char *remark; // the last one, or ""
} reel;

// An fl_picture_source whose context is a reel.
bool reel_picture(void *context, int frame, fl_arena *arena, fl_picture *out, fl_error *err);
// For `frames` frames to the scratch file `name`, the size being that of blank_picture.
fl_film_def reel_film(reel *source, const char *name, int frames);
decoded_film bake_and_decode(const fl_film_def *def);

#endif
