// A rig's bones in the world: a state placed, built and put through the rig's constraints.
#ifndef FL_RIG_POSE_H
#define FL_RIG_POSE_H

#include "rig/state.h"

// Where the whole skeleton stands. A flip is a negative scale.
typedef struct fl_placement {
    fl_vec2 at, scale;
} fl_placement;

// A direction, and the angle that it was worked out from.
typedef struct fl_known_angle {
    double degrees;
    fl_vec2 way;
} fl_known_angle;

typedef struct fl_pose {
    const fl_rig *rig;
    const fl_outfit *outfit;
    fl_placement placement;
    const fl_state *animated; // what is being solved
    fl_state state;           // a copy of it, as constraints leave it
    fl_affine *world;         // zero for inactive bones
    bool *stale;              // bones that must be rebuilt before they are read
    fl_known_angle *angles;   // each bone's last, since most do not change from solve to solve
    double *late_shear;       // what Spine 3.8's local constraints add to the animated shear
    fl_vec2 *path_points;     // scratch for path constraints
    double *path_lengths;
} fl_pose;

typedef struct fl_dynamics fl_dynamics;

// Ways into a solve for the layers above. Any may be NULL.
typedef struct fl_solve_hooks {
    // Applies a slider's clip to pose->state.
    void (*slide)(const void *clips, fl_pose *pose, const fl_slider *slider, double time,
                  double mix);
    const void *clips;
    // Called with -1 before any constraint, then after each, active or not.
    void (*after)(void *context, fl_pose *pose, int constraint);
    void *context;
    fl_dynamics *dynamics; // without it, physics constraints do nothing
} fl_solve_hooks;

bool fl_pose_init(fl_pose *pose, const fl_outfit *outfit, fl_arena *arena, fl_error *err);
// Makes no allocation. Afterwards `world` may be read directly.
void fl_pose_solve(fl_pose *pose, const fl_state *animated, fl_placement placement,
                   const fl_solve_hooks *hooks);

// During a solve bones are built lazily, so they are read through these. A root's parent is the
// placement.
fl_affine *fl_pose_world(fl_pose *pose, int bone);
fl_affine fl_pose_parent(fl_pose *pose, int bone);
// Builds a bone from its working values and its parent, which must be built. Its descendants are
// left as they are.
void fl_pose_rebuild(fl_pose *pose, int bone);
// Derives a bone's working values from its world transform.
void fl_pose_recover(fl_pose *pose, int bone);

// These change one bone's working values, and its descendants follow.
void fl_pose_move_to(fl_pose *pose, int bone, fl_vec2 origin);
// Gives a bone these axes in the world, or at least the direction of the first if it does not
// inherit normally.
void fl_pose_orient(fl_pose *pose, int bone, fl_mat2 axes);
// Turns a bone so that a world direction fixed in it points along `to`.
void fl_pose_turn(fl_pose *pose, int bone, fl_vec2 from, fl_vec2 to);

static inline fl_vec2 fl_pose_tip(const fl_pose *pose, int bone) {
    return fl_to_world(&pose->world[bone], (fl_vec2){pose->rig->bones[bone].length, 0});
}

static inline double fl_pose_length(const fl_pose *pose, int bone) {
    return fabs(pose->rig->bones[bone].length) * fl_length(pose->world[bone].m.x);
}

#endif
