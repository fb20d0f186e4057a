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

// As Rhubarb Lip Sync names them: A to H, then X for rest.
typedef enum fl_mouth {
    FL_MOUTH_A, // closed, for m, b and p
    FL_MOUTH_B, // teeth together
    FL_MOUTH_C, // open
    FL_MOUTH_D, // wide
    FL_MOUTH_E, // rounded
    FL_MOUTH_F, // puckered
    FL_MOUTH_G, // teeth on lip
    FL_MOUTH_H, // tongue up
    FL_MOUTH_X,
    FL_MOUTH_COUNT,
} fl_mouth;

typedef enum fl_hand {
    FL_HAND_REST,
    FL_HAND_OPEN,
    FL_HAND_POINT,
    FL_HAND_FIST,
    FL_HAND_CURL, // half closed
    FL_HAND_COUNT
} fl_hand;

extern const char *const fl_mouth_names[FL_MOUTH_COUNT];
extern const char *const fl_hand_names[FL_HAND_COUNT];

// A slot with a drawing for each mouth, or each shape of a hand.
typedef struct fl_shapes {
    int slot;
    int attachments[FL_MOUTH_COUNT]; // -1 for a shape that it lacks
} fl_shapes;

// A rig's first two arms take direction.
enum { FL_ARMS = 2 };

typedef struct fl_arm {
    int upper, lower, hand;
    fl_side side;
    int shoulder;            // a collar bone, or -1
    const fl_shapes *shapes; // or NULL
} fl_arm;

// Any list may be empty. Distances are in skeleton units.
typedef struct fl_face {
    fl_indices features; // carries the rest, and slides over the head as that turns
    fl_indices eyes, lids, brows, corners, jaw;
    fl_vec2 eye_range;
    double lid_travel;      // from open to shut
    const fl_shapes *mouth; // or NULL
} fl_face;

typedef struct fl_roles {
    int hips, head;
    fl_indices spine, neck;
    fl_leg *legs;
    fl_arm *arms;
    int leg_count, arm_count;
    fl_face face;
    const char *turn; // the clip that turns it round through its front view, or NULL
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
