// The one foot planner. It fixes every footfall before frame 0; a foot's place at any time then
// follows from its steps alone.
#ifndef FL_GAIT_STEPS_H
#define FL_GAIT_STEPS_H

#include "gait/gait.h"

// One swing, and where it ends. A foot that is simply put down has lift == land.
typedef struct fl_step {
    int lift, land; // ticks
    fl_footprint print;
    double pace;   // the body's speed, in leg lengths a second
    double arc;    // the swing's height
    double rush;   // 0 to 1: how far it climbs before it travels, or descends after
    double facing; // 1 if the toe is toward +x, else -1
    bool running;
} fl_step;

// In time order. The first is where the foot starts.
typedef struct fl_steps {
    fl_step *steps;
    int count;
} fl_steps;

typedef struct fl_step_plan {
    const fl_walker *walker;
    fl_gait_def def;
    fl_steps legs[FL_MAX_LEGS];
} fl_step_plan;

// The steps live in `arena`, and `scratch` may be freed afterwards.
bool fl_plan_steps(fl_step_plan *plan, const fl_survey *survey, fl_gait_def def, fl_arena *arena,
                   fl_arena *scratch, fl_error *err);

// The last step to have lifted by `tick`.
int fl_step_index(const fl_steps *list, double tick);
fl_foot_goal fl_step_goal(const fl_step_plan *plan, int leg, double t, const fl_leg_pose *pose);
// Sets the arc of a leg's `index`th step, high enough to clear the ground all the way.
void fl_shape_swing(fl_step_plan *plan, int leg, int index, const fl_leg_pose *pose);

#endif
