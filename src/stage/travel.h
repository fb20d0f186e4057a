// What the playing clips imply about travel: the speed of a cycle, and the cycle's pace on a path.
#ifndef FL_STAGE_TRAVEL_H
#define FL_STAGE_TRAVEL_H

#include "stage/performer.h"

// Planning runs this many seconds past the film's end, so that its last steps lead somewhere.
#define FL_FORESIGHT 2.0

// Studies the clips that are locked or that carry the actor, and gives each cycle that must keep
// up with a path its pace. Call before the mixer is made.
bool fl_study_entries(fl_performer *performer, fl_error *err);
// Replaces the path with the one that the clips' speeds add up to.
bool fl_travel_by_clips(fl_performer *performer, fl_arena *arena, fl_error *err);
// How far the playing clips have carried the hips from the root, when the root does that for them.
double fl_travel_in_clips(const fl_performer *performer, double t);
// How far the playing clips have a foot down, 0 to 1.
double fl_stance_in_clips(const fl_performer *performer, int leg, double t);

#endif
