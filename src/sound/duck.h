// When the voice bus is in use, for the sounds that make way for it.
#ifndef FL_SOUND_DUCK_H
#define FL_SOUND_DUCK_H

#include "core/arena.h"
#include "sound/mix.h"

// Starts zeroed.
typedef struct fl_ducking {
    struct fl_talk *talks; // in order, and too far apart for their ramps to meet
    int count;
} fl_ducking;

bool fl_ducking_plan(fl_ducking *ducking, const fl_soundtrack *track, fl_arena *arena,
                     fl_error *err);
// From 0 to 1, which it has reached by the time that a voice begins. It depends on nothing but `t`.
double fl_ducking_at(const fl_ducking *ducking, double t);

#endif
