// How high the hips ride: as posed where the legs allow, lower where a foot needs the reach.
#ifndef FL_GAIT_CARRIAGE_H
#define FL_GAIT_CARRIAGE_H

#include "gait/body.h"

// Gives each leg's goal at a time. Must be a pure function of it.
typedef void (*fl_goals_fn)(const void *context, double t, const fl_body *body,
                            fl_foot_goal *goals);

typedef struct fl_carriage {
    const fl_walker *walker;
    float *drops; // at each tick, smoothed ahead and behind
    int last;
} fl_carriage;

bool fl_plan_carriage(fl_carriage *carriage, const fl_survey *survey, fl_goals_fn goals,
                      const void *context, fl_arena *arena, fl_arena *scratch, fl_error *err);
// How far to raise the hips from where they are posed. It is seldom above 0. As `tall` goes to 1
// they rise until a leg is straight.
double fl_carriage_rise(const fl_carriage *carriage, double t, const fl_body *body,
                        const fl_foot_goal *goals, double tall);
// The rise at which a leg would be straight.
double fl_most_rise(const fl_leg_pose *leg, const fl_foot_goal *goal);

#endif
