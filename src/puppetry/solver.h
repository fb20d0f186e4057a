// Inverse kinematics for the avatar: FABRIK (Aristidou and Lasenby, 2011) with several end
// effectors and joint limits. Unlike the viewer's its solution owes nothing to the last one, so a
// goal that holds still is met by a pose that holds still.
#ifndef FL_PUPPETRY_SOLVER_H
#define FL_PUPPETRY_SOLVER_H

#include "puppetry/avatar.h"

// Metres within which a goal is met: half of 0.001 of the arm span.
#define FL_AVATAR_MET (0.001 * FL_AVATAR_UNIT)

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

// The last job of a series, and its pose. Starts zeroed.
typedef struct fl_avatar_trail {
    fl_avatar_job job;
    fl_avatar_pose pose;
    bool begun;
} fl_avatar_trail;

// Solves the job that comes `dt` seconds later. Where its solution is a leap from the last pose,
// the trail's pose only sets out toward it.
void fl_avatar_follow(fl_avatar_trail *trail, const fl_avatar_job *job, double dt);

// Brings a joint and all that hangs from it up to date with `local`.
void fl_avatar_build(const fl_avatar_job *job, fl_avatar_pose *pose, int joint);
// Poses an arm in closed form, if it has a goal beyond its elbow. Returns whether it did.
bool fl_avatar_place_arm(const fl_avatar_job *job, fl_avatar_pose *pose, int shoulder);
// A bit for each joint that is not locked, and has a goal at or beyond it.
unsigned fl_avatar_movable(const fl_avatar_job *job);
// Meets every goal and heading: from `pose`, and failing that from other starts. If it cannot, it
// returns false and leaves `pose` alone.
bool fl_avatar_polish(const fl_avatar_job *job, int restarts, fl_avatar_pose *pose);

#endif
