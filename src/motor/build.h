// An actor's proportions, read off its rig, which is all that directing it needs to know.
#ifndef FL_MOTOR_BUILD_H
#define FL_MOTOR_BUILD_H

#include "clip/clip.h"
#include "rig/roles.h"

// The arms as they are when the rig is as drawn, or mirrored: its turn may swap their places.
typedef struct fl_aspect {
    fl_vec2 shoulders[FL_ARMS];
    int near; // the arm that is drawn in front
} fl_aspect;

// World units from the root, with x forward.
typedef struct fl_build {
    double height, leg_length;
    fl_vec2 waist, head;
    int arm_count;
    double arm_lengths[FL_ARMS];
    double outward[FL_ARMS]; // -1 for the arm of a front view that gestures toward -x, else 1
    fl_aspect aspects[2];
    int rear_leg; // of a biped, whose feet turn one at a time; else -1
    bool can_crouch, can_lean;
    const fl_clip *turn; // or NULL for a card flip
} fl_build;

// `pose` is scratch. `facing` is 1 for art that faces +x. The height and legs are the caller's.
bool fl_measure_build(fl_build *build, const fl_roles *roles, const fl_library *library,
                      fl_pose *pose, fl_vec2 facing_scale, fl_arena *scratch, fl_error *err);

static inline bool fl_is_frontal(const fl_build *build) {
    return build->outward[0] * build->outward[1] < 0;
}

// The place in a pose's draw order of the first slot that a bone carries.
int fl_limb_depth(const fl_pose *pose, int upper);
// Where a point above the waist goes when the hips move, by leg lengths, and the back leans.
fl_vec2 fl_carried(const fl_build *build, fl_vec2 point, fl_vec2 hips, double lean);

// How the body helps a hand to its target.
typedef struct fl_stoop {
    double crouch; // in leg lengths
    double lean;   // radians forward
    bool reaches;
} fl_stoop;

// The least stoop that brings `target`, in the build's own space, within easy reach of an arm; or
// the one that comes nearest.
fl_stoop fl_stoop_for(const fl_build *build, bool mirrored, int arm, fl_vec2 target);
// How far back the hips go to keep the weight over the feet.
double fl_stoop_setback(const fl_build *build, double crouch, double lean);

#endif
