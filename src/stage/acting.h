// A rigged actor's motor skills: tells the motor what is around it, and puts its targets on the
// rig.
#ifndef FL_STAGE_ACTING_H
#define FL_STAGE_ACTING_H

#include "motor/enact.h"
#include "stage/performer.h"

// Leaves performer->acting NULL if the actor does not act.
bool fl_acting_init(fl_performer *performer, fl_arena *arena, fl_error *err);
// Runs the motor up to `t`, from the start if that is past. The result, which still lacks its
// steering, is good until the next call.
fl_enactment *fl_acting_at(fl_acting *acting, double t);
// Says in `out` which hands are on their cues in this frame, and where they should be.
void fl_acting_cues(fl_acting *acting, fl_interval span, fl_actor_frame *out);

#endif
