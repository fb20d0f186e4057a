// Puts the motor's targets onto a rig, through its roles and on top of its clips.
#ifndef FL_MOTOR_ENACT_H
#define FL_MOTOR_ENACT_H

#include "core/ground.h"
#include "motor/bearing.h"
#include "rig/steer.h"

typedef struct fl_enactment {
    const fl_roles *roles;
    const fl_build *build;
    const fl_pose *setup; // unscaled
    double facing;        // 1 if the art faces +x, else -1
    // One frame's worth.
    fl_steering steering;
    fl_bearing bearing;
    double forward, profile; // as in fl_senses
    const fl_ground *ground;
    double planted; // 0 to 1: how far the planner holds the feet, so that the hips may move
} fl_enactment;

// The trunk and head, and the arms as they hang.
void fl_enact_body(const fl_enactment *it);
void fl_enact_face(const fl_enactment *it);
// Once the feet have settled the hips' height: takes each hand to its mark.
void fl_enact_hands(const fl_enactment *it);
// Widens the trunk's drawings in a finished pose. No joint moves.
void fl_enact_girth(const fl_enactment *it, fl_pose *pose);
// Marks the bones that slide over their parents, and so are no links.
void fl_mark_sliding(const fl_roles *roles, const fl_rig *rig, bool *marked);
// The part of fl_enact_body that raises the hips for a high reach.
void fl_enact_stretch(const fl_enactment *it);

#endif
