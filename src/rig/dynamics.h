// What a rig's physics constraints carry from frame to frame. They step by frame, as in Spine, so
// each frame must be solved with them exactly once, in order.
#ifndef FL_RIG_DYNAMICS_H
#define FL_RIG_DYNAMICS_H

#include "rig/pose.h"

// All at rest. Lives as long as `arena`.
fl_dynamics *fl_dynamics_new(const fl_rig *rig, fl_arena *arena, fl_error *err);
// Call between frames.
void fl_dynamics_advance(fl_dynamics *dynamics, double seconds);
// Brings one constraint to rest, or with -1 all of them.
void fl_dynamics_reset(fl_dynamics *dynamics, int constraint);

#endif
