// What scheduling makes of one actor's beats: times and targets, and no poses. Every list is in
// time order.
#ifndef FL_SCORE_DIRECTION_H
#define FL_SCORE_DIRECTION_H

#include "affect/affect.h"
#include "creature/course.h"
#include "motor/order.h"

// Gravity, in H a second squared. It is more than a person's 5.6, since a drawn jump floats at
// that.
#define FL_GRAVITY_IN_H 9.0

typedef enum fl_move_kind { FL_MOVE_WALK, FL_MOVE_LEAP, FL_MOVE_PLACE } fl_move_kind;

// One straight stretch at one speed, before that speed is sprung. The next may cut it short.
typedef struct fl_move {
    double start, end;
    double rest; // by when the sprung body has caught up exactly
    fl_vec3 from, to;
    fl_move_kind kind;
    bool cued; // by `arrive`
} fl_move;

typedef struct fl_jump {
    double start; // of the crouch before it
    double leaves, lands;
} fl_jump;

typedef struct fl_turn {
    double start, end;
    bool mirrors; // afterwards the art is mirrored
} fl_turn;

// From `t` on, a prop is in a hand, or stands somewhere.
typedef struct fl_hold {
    double t;
    int holder, arm; // the holder is -1 if it stands
    fl_vec3 grip;    // where that is at `t`
} fl_hold;

// From `t` on, an actor fades in or out.
typedef struct fl_showing {
    double t, fade;
    double from; // how far it showed then
    bool shown;
} fl_showing;

// How a creature comes into a shot.
typedef struct fl_opening {
    double heading;   // NAN for the way it first goes
    int facings_done; // those that are behind it
} fl_opening;

typedef struct fl_directions {
    fl_move *moves;
    fl_jump *jumps;
    fl_turn *turns; // none for a creature, which turns through every heading
    fl_order *orders;
    fl_emote *emotes;
    fl_hold *holds;
    fl_showing *showings;
    int move_count, jump_count, turn_count, order_count, emote_count, hold_count, showing_count;
    fl_mood_track moods;
    // Only a creature has these.
    fl_about_turn *facings;
    double *cues;         // when it must be exactly on its mark
    fl_opening *openings; // one for each shot, from the one that is staged
    int facing_count, cue_count;
} fl_directions;

#endif
