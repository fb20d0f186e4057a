// Changes an animated state in the world's terms, for the layers between the clips and the feet.
#ifndef FL_RIG_STEER_H
#define FL_RIG_STEER_H

#include "rig/roles.h"

// `pose` is `state` solved. Each change goes to both, and fl_pose_world reads the result.
typedef struct fl_steering {
    fl_pose *pose;
    fl_state *state;
} fl_steering;

// Takes a bone from the IK and transform constraints that hold it, leaving it as they posed it.
void fl_steer_seize(const fl_steering *steering, int bone);
// Radians, counter-clockwise in the world. Descendants follow.
void fl_steer_turn(const fl_steering *steering, int bone, double angle);
void fl_steer_move(const fl_steering *steering, int bone, fl_vec2 by);
// Shows one of a slot's shapes, and says whether it has that one.
bool fl_steer_show(const fl_steering *steering, const fl_shapes *shapes, int shape);

// The child of `lower` that leads to the hand, which may be the hand; or -1 if that hangs
// elsewhere.
int fl_arm_wrist(const fl_rig *rig, const fl_arm *arm);

#endif
