// An actor's motor skills together, stepped on the fixed clock.
#ifndef FL_MOTOR_MOTOR_H
#define FL_MOTOR_MOTOR_H

#include "motor/gaze.h"
#include "motor/hands.h"
#include "motor/stance.h"

// Plain data, so that a copy of it is a moment to come back to.
typedef struct fl_motor {
    const fl_build *build;
    const fl_order *orders; // in time order
    int order_count, obeyed;
    fl_posture posture;
    fl_gaze gaze;
    fl_limb_motor arms[FL_ARMS];
    const fl_order *reaction, *line; // the latest of each, or NULL
    fl_spring jaw;
    fl_bearing bearing; // after the latest tick
} fl_motor;

// `random` is the actor's own stream. It comes to rest as `senses` has things, so that it starts in
// its mood and not on its way there.
void fl_motor_init(fl_motor *motor, const fl_build *build, const fl_order *orders, int count,
                   fl_random random, const fl_senses *senses);
void fl_motor_tick(fl_motor *motor, const fl_senses *senses);
fl_bearing fl_bearing_between(const fl_bearing *from, const fl_bearing *to, double share);

#endif
