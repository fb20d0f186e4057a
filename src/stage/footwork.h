// A rigged actor's feet: shows the planner the body, and applies what it plans.
#ifndef FL_STAGE_FOOTWORK_H
#define FL_STAGE_FOOTWORK_H

#include "stage/performer.h"

// Plans the whole film. Leaves performer->footwork NULL if nothing asks for it.
bool fl_footwork_plan(fl_performer *performer, fl_arena *arena, fl_error *err);
// Given performer->posed at `t`, sets `hooks` to bend the legs and says in `out` what was asked.
void fl_footwork_apply(fl_footwork *footwork, double t, double lift, fl_solve_hooks *hooks,
                       fl_actor_frame *out);
// Adds an event for each foot that comes down within the span.
bool fl_footwork_events(fl_footwork *footwork, fl_interval span, fl_actor_frame *out,
                        fl_arena *arena, fl_error *err);
// Marks the bones that footwork moves away from their parents.
void fl_footwork_mark_moved(const fl_footwork *footwork, bool *moved);
// Whether any entry that plays at `t` is `airborne`.
bool fl_plays_airborne(const fl_performer *performer, double t);

#endif
