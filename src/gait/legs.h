// Between a rig and the planner: reads legs off a pose, and bends a pose to meet the feet's goals.
#ifndef FL_GAIT_LEGS_H
#define FL_GAIT_LEGS_H

#include "gait/body.h"
#include "rig/roles.h"

// How one leg is built.
typedef struct fl_limb {
    const fl_leg *role;
    int ik;    // the constraint that drives it, or -1
    int end;   // the bone whose origin the two bones carry, or -1 if the foot hangs elsewhere
    int bend;  // when there is no such constraint: 1 or -1, as in fl_leg
    int after; // the last constraint that can move the two bones
    fl_indices targets; // of IK constraints on the foot, and the leg's own; parents first
    fl_indices held;    // the bones from the hock down that keep their world angle; parents first
    fl_indices toes;
} fl_limb;

typedef struct fl_limbs {
    fl_limb limbs[FL_MAX_LEGS];
    int count;
    int hips; // the bone that carries them all
    // One solve's worth.
    const fl_pose *posed;
    const fl_foot_goal *goals;
    const bool *holds;
    double rise, pitch; // of the hips; the second about `pivot`
    fl_vec2 pivot;
} fl_limbs;

// `setup` is the setup pose, unscaled. `facing` is 1 for art that faces +x, else -1. An IK
// constraint counts only if `ik_is_used` says so.
bool fl_limbs_init(fl_limbs *limbs, const fl_roles *roles, const fl_pose *setup, double facing,
                   const bool *ik_is_used, fl_arena *arena, fl_error *err);
// Seats the legs in their girdles. Those that name none are paired off from the rear.
void fl_limbs_place(const fl_limbs *limbs, const fl_pose *setup, double facing,
                    fl_leg_place *places);
// Fills in the geometry, brought down by `lift`: all but `carried` and the shares from 0 to 1.
void fl_limb_read(const fl_limb *limb, const fl_pose *pose, double lift, fl_leg_pose *out);
// The mix of the leg's IK constraint, or 1.
double fl_limb_mix(const fl_limb *limb, const fl_pose *pose);
// The sine of the knee's bend, signed as fl_leg's `bend`.
double fl_limb_fold(const fl_limb *limb, const fl_pose *pose);

// An `after` hook for fl_pose_solve, with an fl_limbs as its context. `posed` is the same state
// solved without it; each leg for which `holds` is true is taken from there to its goal.
void fl_limbs_hook(void *context, fl_pose *pose, int constraint);

#endif
