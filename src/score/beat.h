// Beats: what the cast is told to do.
#ifndef FL_SCORE_BEAT_H
#define FL_SCORE_BEAT_H

#include "clip/mixer.h"
#include "score/direction.h"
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

typedef enum fl_verb {
    FL_VERB_SAY,
    FL_VERB_PLAY,
    FL_VERB_SHOW,
    FL_VERB_HIDE,
    FL_VERB_WALK_TO,
    FL_VERB_JUMP,
    FL_VERB_FACE,
    FL_VERB_LOOK_AT,
    FL_VERB_REACH,
    FL_VERB_GESTURE,
    FL_VERB_EMOTE,
    FL_VERB_REACT,
    FL_VERB_REST,
    FL_VERB_PICK_UP,
    FL_VERB_GIVE,
    FL_VERB_PUT_DOWN,
    FL_VERB_COUNT,
    FL_VERB_CUT = FL_VERB_COUNT, // no score spells this one
} fl_verb;

// The fields of the other verbs. A number that is not given is NAN.
typedef struct fl_act {
    fl_target target;
    int arm; // or -1 for whichever suits
    int variety, bend, prop;
    bool hangs; // the target of a put-down is where the grip goes
    double speed, height, hold, over;
    double meets; // once scheduled: when the hands are on a prop
    fl_mood mood;
} fl_act;

// Where a cut puts an actor.
typedef struct fl_placing {
    int actor;
    fl_vec3 at; // y is the lift above the ground
    double way; // to face along x, or 0 to stay as it is
} fl_placing;

typedef struct fl_cut {
    double t, fade;
    int set;
    fl_placing *placings;
    int placing_count;
} fl_cut;

typedef struct fl_beat {
    const char *id;        // empty if it has none
    const char *verb_name; // as a score spells it
    const char *where;     // its file and path, for errors
    fl_verb verb;
    int actor; // -1 for a cut
    fl_when when;
    bool cued; // it has an `arrive`, and `when` is its earliest start
    fl_when arrive;
    double length;     // of a line, a play or a fade, in seconds
    double start, end; // once scheduled
    union {
        fl_say say;
        fl_play play;
        fl_act act;
        fl_cut cut;
    };
} fl_beat;

// Seconds, among scheduled beats.
static inline double fl_when_time(fl_when when, const fl_beat *beats) {
    if (when.beat < 0)
        return when.offset;
    const double t = (when.end ? beats[when.beat].end : beats[when.beat].start) + when.offset;
    return round(t * 1e9) / 1e9; // so that 0.1 + 0.2 - 0.3 is not before the film
}

#endif
