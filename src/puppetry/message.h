// A plug-in's messages, old and new, sorted into a track for each thing that they pose.
#ifndef FL_PUPPETRY_MESSAGE_H
#define FL_PUPPETRY_MESSAGE_H

#include "core/file.h"
#include "puppetry/avatar.h"
#include "puppetry/jitter.h"
#include "puppetry/llsd.h"

typedef enum fl_posed {
    FL_POSED_GOAL,     // where the bone's end should be, in metres in the root frame
    FL_POSED_HEADING,  // its rotation in the root frame
    FL_POSED_ROTATION, // in its parent's frame
    FL_POSED_OFFSET,   // from its parent, in metres
    FL_POSED_SLACK,    // x is 1 while its limit is lifted, else 0
    FL_POSED_COUNT,
} fl_posed;

// Starts zeroed.
typedef struct fl_capture {
    fl_arrivals tracks[FL_AVATAR_IDS][FL_POSED_COUNT];
    fl_arrivals any; // the times at which anything was posed
    json_t *unknown; // the names that are no joint's, as keys; the owner releases it
    int unknown_uses;
    double period; // of its loop, or 0
    double end;    // after this it poses nothing; or, if it loops, it repeats the period before
} fl_capture;

// A field by its verbose key or its terse one.
const json_t *fl_message_field(const json_t *map, const char *verbose, const char *terse);
// What a `get` or a `set` carries; NULL if `data` is another command.
const json_t *fl_message_payload(const json_t *data, const char *verb, const char *terse);

// Adds what the `data` of a message to the puppetry pump poses. Times must not fall.
bool fl_capture_add(fl_capture *capture, double t, const json_t *data, fl_arena *arena,
                    fl_error *err);
// Puts every track through the jitter buffer.
bool fl_capture_finish(fl_capture *capture, bool loop, fl_arena *arena, fl_error *err);

// What a track says at `t`, with its weight from 0 to 1.
fl_reading fl_capture_read(const fl_capture *capture, int id, fl_posed what, double t);

#endif
