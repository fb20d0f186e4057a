// Beats: what the cast is told to do, and the scheduling that fixes when.
#ifndef FL_SCORE_BEAT_H
#define FL_SCORE_BEAT_H

#include "clip/mixer.h"
#include "score/say.h"

typedef enum fl_feet { FL_FEET_STEP, FL_FEET_LOCK, FL_FEET_CLIP, FL_FEET_UNSAID } fl_feet;

extern const char *const fl_feet_names[FL_FEET_UNSAID];

// An entry of a timeline, with what it asks of the feet while it plays.
typedef struct fl_play {
    fl_entry entry;
    fl_feet feet;
    bool airborne;
} fl_play;

// So many seconds after a beat's start or end; or, when `beat` is -1, after the film's start.
typedef struct fl_when {
    int beat;
    bool end;
    double offset;
} fl_when;

typedef enum fl_verb { FL_VERB_SAY, FL_VERB_PLAY, FL_VERB_COUNT } fl_verb;

typedef struct fl_beat {
    const char *id;        // empty if it has none
    const char *verb_name; // as a score spells it
    const char *where;     // its file and path, for errors
    fl_verb verb;
    int actor;
    fl_when when;
    double length;     // seconds
    double start, end; // once scheduled
    union {
        fl_say say;
        fl_play play;
    };
} fl_beat;

// Gives every beat its start and end. Fails on a circle, or a time outside any film.
bool fl_schedule(fl_beat *beats, int count, fl_arena *scratch, fl_error *err);
// Seconds, among scheduled beats.
double fl_when_time(fl_when when, const fl_beat *beats);

#endif
