// What is remembered of one actor from frame to frame.
#ifndef FL_PROOF_WATCH_H
#define FL_PROOF_WATCH_H

#include "proof/soles.h"

typedef struct fl_watch {
    fl_sole_reading soles[FL_MAX_LEGS];
    bool *has_role;
    fl_vec3 *joints, *joints_before; // relative to the hips
    fl_vec3 root, body;              // the root and the hips over the ground, with no height
    fl_vec3 moved;                   // by the hips since the frame before
    bool seen, continues; // it shows; and it did in the frame before, with no cut between
    bool carried;         // the root has moved since then
} fl_watch;

bool fl_watch_open(fl_watch *watch, const fl_figure *figure, fl_arena *arena, fl_error *err);
// Takes in the next frame.
void fl_watch_step(fl_watch *watch, const fl_frame *frame, const fl_actor_frame *actor,
                   const fl_treadmill *treadmill);

#endif
