// The one two-bone solver, shared by rigs' IK constraints and by planned limbs.
#ifndef FL_RIG_TWO_BONE_H
#define FL_RIG_TWO_BONE_H

#include "core/vec.h"

// The turn at the joint, in radians from 0 (straight) to pi, that puts the far end `distance` from
// the near one, or as close to that as it can come.
double fl_two_bone_bend(double upper, double lower, double distance);

typedef struct fl_limb_job {
    fl_vec3 root, target;
    fl_vec3 hint; // a direction: the joint goes to this side of the line from root to target
    double upper, lower;
} fl_limb_job;

// Returns the joint, in the plane of root, target and hint. Out of reach, the limb points at the
// target.
fl_vec3 fl_two_bone_joint(const fl_limb_job *job);

#endif
