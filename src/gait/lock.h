// Locking: a cycle keeps its own steps, and each is pinned to the ground while it is down.
#ifndef FL_GAIT_LOCK_H
#define FL_GAIT_LOCK_H

#include "gait/body.h"

// From `tick` on, one sole point stays at `x`. The pin passes from heel to toe as the foot rolls.
typedef struct fl_pin {
    int tick, point;
    double x;
    fl_vec2 handed; // the way to this point from the last pin's, as posed at `tick`
} fl_pin;

// The correction at one end of a stance, which the swing beside it eases away.
typedef struct fl_stance_end {
    int tick;
    double shift; // along x
    double gap;   // how high the clip has the sole
} fl_stance_end;

typedef struct fl_stance {
    fl_stance_end first, last;
    double tilt;
    fl_pin *pins;
    int pin_count;
} fl_stance;

typedef struct fl_stances {
    fl_stance *stances;
    int count;
} fl_stances;

typedef struct fl_lock_plan {
    const fl_walker *walker;
    fl_stances legs[FL_MAX_LEGS];
} fl_lock_plan;

bool fl_plan_locks(fl_lock_plan *plan, const fl_survey *survey, fl_arena *arena, fl_arena *scratch,
                   fl_error *err);
fl_foot_goal fl_lock_goal(const fl_lock_plan *plan, int leg, double t, const fl_body *body);
// The tick at which a stance's foot meets the ground.
int fl_stance_touches(const fl_stance *stance);

#endif
