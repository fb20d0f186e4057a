// One arm: its swing, its gestures and reaches, and what it carries.
#ifndef FL_MOTOR_HANDS_H
#define FL_MOTOR_HANDS_H

#include "motor/bearing.h"

typedef struct fl_limb_motor {
    int index;
    bool busy, carries;
    fl_order order; // while it is busy
    fl_vec2 from;   // where the hand was when that came
    double let_go;  // how firmly it was pinned then
    double uncross; // and how far it lay on the body
    fl_spring swing, fold, aside, x, y, wrist, bend, weight, dangle, travel;
    fl_spring across[4], crossed;
    fl_spring closed; // 1 in a fist or a point
    fl_hand grip;     // the last of those
    fl_arm_targets latest;
} fl_limb_motor;

// Takes the orders that concern it. An order for no arm in particular is for the far one.
void fl_hand_obey(fl_limb_motor *arm, const fl_order *order, const fl_build *build,
                  const fl_senses *senses);
// Adds what its gesture or reach asks of the rest of the body.
void fl_hand_urge(const fl_limb_motor *arm, const fl_build *build, const fl_senses *senses,
                  fl_urges *urges);
// `out` has the trunk's targets already.
void fl_hand_tick(fl_limb_motor *arm, const fl_build *build, const fl_senses *senses,
                  const fl_urges *urges, fl_bearing *out);

#endif
