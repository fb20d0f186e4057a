// Second Life's standard avatar. X is forward, Y left and Z up; lengths are in metres, from the
// pelvis at rest. A bone pivots at its tip and reaches to its end. Rest is a T-pose.
#ifndef FL_PUPPETRY_AVATAR_H
#define FL_PUPPETRY_AVATAR_H

#include "puppetry/quat.h"

// Half the arm span: one unit of a message's normalised positions.
#define FL_AVATAR_UNIT 0.677
// From shoulder to wrist.
#define FL_AVATAR_ARM 0.453

// Every joint that a message may name, by id.
enum { FL_AVATAR_IDS = 133 };
extern const char *const fl_avatar_names[FL_AVATAR_IDS];

// Those that the solver moves, parents first. A limb's are for the left side.
enum {
    FL_PELVIS,
    FL_TORSO,
    FL_CHEST,
    FL_NECK,
    FL_SKULL,
    FL_COLLAR,
    FL_SHOULDER,
    FL_ELBOW,
    FL_WRIST,
    FL_HIP,
    FL_KNEE,
    FL_ANKLE,
    FL_INSTEP,
    FL_RIGHT = FL_INSTEP + 1 - FL_COLLAR, // add it for the right side
    FL_JOINT_COUNT = FL_COLLAR + 2 * FL_RIGHT,
};

// Degrees, in the parent's frame, for the left side. A joint without one is free.
typedef struct fl_joint_limit {
    fl_vec3 axis;  // of the cone and the twist
    double cone;   // its half angle; 0 for a hinge
    fl_vec3 hinge; // zero for a cone
    double bend[2], twist[2];
} fl_joint_limit;

typedef struct fl_joint {
    int id, parent;
    fl_vec3 tip, end; // from the parent's tip, and from its own
    const fl_joint_limit *limit;
} fl_joint;

extern const fl_joint fl_joints[FL_JOINT_COUNT];

// The id that a name, or an id in decimal, stands for; or -1.
int fl_avatar_id(const char *key);

// The nearest turn that a joint's limit allows. `slack` widens it, from 0 to no limit at 1.
fl_quat fl_joint_confine(int joint, fl_quat turn, double slack);

// The same turn on the other side of the body.
static inline fl_quat fl_quat_mirror(fl_quat q) {
    return (fl_quat){{-q.v.x, q.v.y, -q.v.z}, q.w};
}

static inline bool fl_joint_is_right(int joint) {
    return joint >= FL_COLLAR + FL_RIGHT;
}

#endif
