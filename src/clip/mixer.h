// The track mixer: a timeline of clips as a pure function of time.
#ifndef FL_CLIP_MIXER_H
#define FL_CLIP_MIXER_H

#include "clip/clip.h"

typedef struct fl_entry {
    double t;
    int track;
    const fl_clip *clip; // NULL fades the track out
    bool loop;
    double mix, speed, alpha;
    // When not 0, the clip keeps time with the mixer's odometer instead of the clock: it advances
    // one second for each `pace` of distance.
    double pace;
    // When not 0, a loop starts again after this many seconds of the clip, instead of its duration.
    double period;
} fl_entry;

typedef struct fl_odometer {
    double (*read)(const void *context, double t);
    const void *context;
} fl_odometer;

typedef struct fl_mixer fl_mixer;

typedef struct fl_window {
    double from, to;
} fl_window;

// `entries` must be sorted by track and then by time, and outlive the mixer. Outside `window`, a
// fade may turn a bone the long way round.
fl_mixer *fl_mixer_new(const fl_outfit *outfit, const fl_entry *entries, int count,
                       fl_window window, fl_odometer odometer, fl_arena *arena, fl_error *err);
// The result is good until the next call.
const fl_state *fl_mixer_pose(fl_mixer *mixer, double t);

// Seconds into an entry's clip at `t`, wrapped if it loops and otherwise held at the end.
double fl_mixer_clip_time(const fl_mixer *mixer, const fl_entry *entry, double t);

// Returns an entry's value at `t`, or NAN if it has none.
typedef double (*fl_entry_value)(const void *context, const fl_entry *entry, double t);
// Mixes one value of each entry, from `base`, as if it were a channel of the entry's clip. Fades
// last at least `least_mix`.
double fl_mixer_average(const fl_mixer *mixer, double t, double least_mix, double base,
                        fl_entry_value value, const void *context);

typedef void (*fl_cue_fn)(void *context, const fl_cue *cue, double t);
// Visits the cues after `from` and up to `to`, by track and then by time, each with its time in
// the film. An entry fires cues until the next on its track starts. `from` may be -INFINITY.
void fl_mixer_cues(const fl_mixer *mixer, double from, double to, fl_cue_fn visit, void *context);

#endif
