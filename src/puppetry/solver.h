// Inverse kinematics for the avatar: FABRIK (Aristidou and Lasenby, 2011) with several end
// effectors and joint limits. Unlike the viewer's it has no memory, so a goal that holds still is
// met by a pose that holds still.
#ifndef FL_PUPPETRY_SOLVER_H
#define FL_PUPPETRY_SOLVER_H

#include "puppetry/avatar.h"

typedef struct fl_joint_job {
    fl_vec3 offset;   // of its tip from its parent's
    fl_quat rotation; // in its parent's frame: where it starts, and if it is locked, stays
    fl_vec3 goal;     // for its end, in the root frame
    fl_quat heading;  // in the root frame; heeded only with a goal, and as far as limits allow
    double slack;     // see fl_joint_confine
    bool locked, has_goal, has_heading;
} fl_joint_job;

typedef struct fl_avatar_job {
    fl_joint_job joints[FL_JOINT_COUNT];
} fl_avatar_job;

typedef struct fl_avatar_pose {
    fl_quat local[FL_JOINT_COUNT], world[FL_JOINT_COUNT];
    fl_vec3 tip[FL_JOINT_COUNT], end[FL_JOINT_COUNT];
} fl_avatar_pose;

// Standing with the arms hanging, and nothing asked.
fl_avatar_job fl_avatar_standing(void);
// The pelvis stays as the job has it. Returns the distance of the worst end from its goal.
double fl_avatar_solve(const fl_avatar_job *job, fl_avatar_pose *pose);

// Brings a joint and all that hangs from it up to date with `local`.
void fl_avatar_build(const fl_avatar_job *job, fl_avatar_pose *pose, int joint);
// Poses an arm in closed form, if it has a goal beyond its elbow. Returns whether it did.
bool fl_avatar_place_arm(const fl_avatar_job *job, fl_avatar_pose *pose, int shoulder);
// Turns the joints whose bits are in `movable` until every goal and heading is met `within` so many
// metres: from `pose`, and failing that from other starts. Leaves `pose` alone if it cannot.
bool fl_avatar_polish(const fl_avatar_job *job, unsigned movable, int restarts, double within,
                      fl_avatar_pose *pose);

#endif
