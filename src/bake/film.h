// Bakes pictures to a film, painting and encoding at once. Memory does not grow with its length.
#ifndef FL_BAKE_FILM_H
#define FL_BAKE_FILM_H

#include "bake/source.h"
#include "core/rate.h"
#include "media/subtitle.h"
#include "sound/mix.h"

#include <signal.h>

typedef struct fl_film_def {
    const char *path;  // its extension picks the format; "-" is Y4M to stdout
    int width, height; // pixels, 1 to FL_MAX_FRAME_SIDE
    fl_rate rate;
    int first, last; // frame numbers, inclusive
    // The background is not opaque: keep alpha if the format can, else say so in a note. Without
    // alpha, a background that is not opaque is laid over black.
    bool transparent;
    const char *preset;  // one of x264's names; it sets VP9's effort too
    double crf;          // 0 to 51; lower is better and larger
    int threads;         // for painting, and for the encoder; 0 suits the machine
    fl_soundtrack sound; // of the whole film; with no sounds there is no audio track
    const fl_subtitle *subtitles;
    int subtitle_count;
    fl_picture_source source;
    void *context; // for `source` and `progress`
    // Optional. Called on the caller's thread as each frame goes to the encoder.
    void (*progress)(void *context, int done, int total);
    // Optional. Once it is not 0 the bake fails as FL_MACHINE_FAILED, with "cancelled".
    const volatile sig_atomic_t *cancel;
    fl_log *log; // optional
} fl_film_def;

// 1920x1080 at 30 fps, preset veryfast, CRF 20.
fl_film_def fl_film_default_def(void);

// Finds what it can without writing or remarking: a bad extension, preset, CRF, size or range, a
// missing encoder, a folder that is absent or read-only. It needs no source.
bool fl_film_check(const fl_film_def *def, fl_error *err);

// Checks, then bakes. On failure an earlier film is intact and nothing new is left.
bool fl_film_bake(const fl_film_def *def, fl_error *err);

#endif
