// What a rig's bones are for. Everything above the rig addresses these, never bone names.
#ifndef FL_RIG_ROLES_H
#define FL_RIG_ROLES_H

#include "core/limits.h"
#include "rig/pose.h"

typedef enum fl_side { FL_SIDE_UNSAID, FL_SIDE_LEFT, FL_SIDE_RIGHT } fl_side;

extern const char *const fl_side_names[FL_SIDE_RIGHT + 1];

typedef struct fl_sole_point {
    int bone;
    fl_vec2 at; // in the bone
} fl_sole_point;

typedef struct fl_leg {
    int upper, lower, foot;
    fl_indices toes;
    fl_side side;
    int girdle, group; // legs that share one have the same number; -1 unless given
    int bend;          // 1 if the knee folds counter-clockwise, -1 clockwise, 0 unless given
    double depth;      // of its ground above the ground line, in skeleton units
    bool says_sole;
    fl_sole_point sole[FL_MAX_SOLE_POINTS]; // the first is the heel
    int sole_count;
} fl_leg;

typedef struct fl_arm {
    int upper, lower, hand;
    fl_side side;
} fl_arm;

typedef struct fl_roles {
    int hips, head;
    fl_indices spine;
    fl_leg *legs;
    fl_arm *arms;
    int leg_count, arm_count;
    bool guessed;
    const char *doubt; // why no legs were guessed, or NULL
} fl_roles;

static inline fl_vec2 fl_sole_at(const fl_affine *world, const fl_sole_point *point) {
    return fl_to_world(&world[point->bone], point->at);
}

// Gives a leg that names no sole the points at y = depth under the ends of its foot and toe bones.
// `setup` is the setup pose at the origin, unscaled.
void fl_leg_find_sole(fl_leg *leg, const fl_pose *setup);
// Sorts the sole from heel to toe, the foot bone's points first. `facing` is 1 toward +x, else -1.
void fl_leg_order_sole(fl_leg *leg, const fl_pose *setup, double facing);
// Marks each bone that has a role, and the bones between the joints of each limb.
void fl_roles_mark(const fl_roles *roles, const fl_rig *rig, bool *marked);

#endif
