// A rigged actor's feet: shows the planner the body, and applies what it plans.
#ifndef FL_STAGE_FOOTWORK_H
#define FL_STAGE_FOOTWORK_H

#include "stage/performer.h"

// Plans the whole film. Leaves performer->footwork NULL if nothing asks for it.
bool fl_footwork_plan(fl_performer *performer, fl_arena *arena, fl_error *err);
// Given performer->posed at `t`: from 0 to 1, how far the legs are the planner's, flights aside.
double fl_footwork_hold(const fl_footwork *footwork, double t);
// Gives how far each foot is ahead of their middle, in leg lengths along x. Returns the pace of a
// foot that lands on this tick, or 0.
double fl_footwork_feel(const fl_footwork *footwork, int tick, double *ahead);

typedef struct fl_footwork_job {
    double lift;
    // If the layers above the clips have changed the pose:
    fl_pose *acted;    // as they left it
    double hold, tuck; // how far they took the legs to be held, and would have the feet drawn up
} fl_footwork_job;

// Given performer->posed at `t`, sets `hooks` to bend the legs and says in `out` what was asked.
void fl_footwork_apply(fl_footwork *footwork, double t, fl_footwork_job job, fl_solve_hooks *hooks,
                       fl_actor_frame *out);
// Adds an event for each foot that comes down within the span.
bool fl_footwork_events(fl_footwork *footwork, fl_interval span, fl_actor_frame *out,
                        fl_arena *arena, fl_error *err);
// Marks the bones that footwork moves away from their parents.
void fl_footwork_mark_moved(const fl_footwork *footwork, bool *moved);
// Whether any entry that plays at `t`, or is just about to, is `airborne`.
bool fl_plays_airborne(const fl_performer *performer, double t);

#endif
