// Bakes pictures to a film, painting and encoding at once. Memory does not grow with its length.
#ifndef FL_BAKE_FILM_H
#define FL_BAKE_FILM_H

#include "bake/source.h"
#include "bake/stats.h"
#include "core/rate.h"
#include "media/subtitle.h"
#include "sound/mix.h"

#include <signal.h>
#include <stdio.h>

// Hears every bus from the whole film's first sample to its last, whichever frames are baked.
typedef struct fl_listener {
    void (*hear)(void *context, fl_sample *const buses[FL_BUS_COUNT + 1], int64_t first, int count);
    void *context;
} fl_listener;

typedef struct fl_film_def {
    const char *path;  // its extension picks the format; "-" is Y4M to stdout
    int width, height; // pixels, 1 to FL_MAX_FRAME_SIDE
    fl_rate rate;
    int first, last; // frame numbers, inclusive
    // The background is not opaque: keep alpha if the format can, else say so in a note. Without
    // alpha, a background that is not opaque is laid over black.
    bool transparent;
    const char *preset;   // one of x264's names; it sets VP9's effort too
    double crf;           // 0 to 51; lower is better and larger
    int threads;          // for painting, and for the encoder; 0 suits the machine
    fl_soundtrack sound;  // of the whole film; with no sounds there is no audio track
    fl_listener listener; // optional
    // Optional, for a format with tracks. The frames' sound is written to it as fl_samples, and
    // `conclude` may add more. It is then copied to the film's end, where players ignore it.
    FILE *parcel;
    const fl_subtitle *subtitles;
    int subtitle_count;
    fl_picture_source source;
    void *context; // for `source`, `progress` and `conclude`
    // Optional. Called on the caller's thread as each frame goes to the encoder.
    void (*progress)(void *context, int done, int total);
    // Optional. Called when all has been painted and heard, before the film takes its name.
    bool (*conclude)(void *context, fl_error *err);
    // Optional. Once it is not 0 the bake fails as FL_MACHINE_FAILED, with "cancelled".
    const volatile sig_atomic_t *cancel;
    fl_log *log;          // optional
    fl_film_stats *stats; // optional
} fl_film_def;

static inline bool fl_film_is_wanted(const fl_film_def *def, fl_error *err) {
    return !def->cancel || !*def->cancel || fl_fail_machine(err, "cancelled");
}

// 1920x1080 at 30 fps, preset veryfast, CRF 20.
fl_film_def fl_film_default_def(void);

// Finds what it can without writing or remarking: a bad extension, preset, CRF, size or range, a
// missing encoder, a folder that is absent or read-only. It needs no source.
bool fl_film_check(const fl_film_def *def, fl_error *err);

// Checks, then bakes. On failure an earlier film is intact and nothing new is left.
bool fl_film_bake(const fl_film_def *def, fl_error *err);

#endif
