// The trunk: posture, breath, shifts of weight, and what landings and jumps do to it.
#ifndef FL_MOTOR_STANCE_H
#define FL_MOTOR_STANCE_H

#include "motor/bearing.h"

typedef struct fl_posture {
    fl_spring shift, back, crouch, lean, slump, shoulders, stoop_crouch, stoop_lean;
    fl_spring bob, squash, speed;
    fl_clock shifts;
    double weight;       // -1 to 1: which foot it is on
    double breath, sway; // phases
    fl_vec3 root;
    double crouches, leaves, lands; // the latest jump
} fl_posture;

void fl_posture_init(fl_posture *posture, fl_random random, fl_vec3 root);
// Adds a jump's part to `urges`.
void fl_posture_tick(fl_posture *posture, const fl_build *build, const fl_senses *senses,
                     fl_urges *urges, fl_targets *out);

#endif
