// The one foot planner. It fixes every footfall before frame 0; a foot's place at any time then
// follows from its steps alone.
#ifndef FL_GAIT_STEPS_H
#define FL_GAIT_STEPS_H

#include "gait/gait.h"

// One swing, and where it ends. A foot that is simply put down has lift == land.
typedef struct fl_step {
    int lift, land; // ticks
    fl_footprint print;
    double pace;    // the body's speed, in leg lengths a second
    double arc;     // the swing's height
    double rush;    // 0 to 1: how far it climbs before it travels, or descends after
    double facing;  // 1 if the toe is toward +x, else -1
    double heading; // of the body as it stands on the print, in radians from +x toward +z
    bool running;
    bool leaps; // with the whole body, which may catch the step before it in mid-swing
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

// The same for a flat foot that may point any way.
typedef struct fl_foothold {
    const fl_step *step;
    fl_footprint
        print; // that it stands on, or hovers over; in a leap, the one that it will land on
    double heading;
    double swing; // the share of the step that is done
    double clear; // the least height that it should have above the ground
    bool planted;
} fl_foothold;

fl_foothold fl_step_foothold(const fl_step_plan *plan, int leg, double t);
// Sets the arc of a leg's `index`th step, high enough to clear the ground all the way.
void fl_shape_swing(fl_step_plan *plan, int leg, int index, const fl_leg_pose *pose);

#endif
