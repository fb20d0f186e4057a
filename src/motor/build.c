#include "motor/build.h"

// The share of an arm's length that a plan would like to use, and the most that it may count on,
// since breath and sway take the rest.
static const double easy_reach = 0.9, full_reach = 0.95;
// A full stoop, in leg lengths and radians; and how much more than that a hand on the floor may
// ask.
static const double full_crouch = 0.58, full_lean = 1.05, standing_lean = 0.3;
static const double utmost = 1.45, deepest_crouch = 0.68;

int fl_limb_depth(const fl_pose *pose, int upper) {
    int depth = 0;
    while (depth < pose->rig->slot_count &&
           !fl_bone_descends(pose->rig, pose->rig->slots[pose->state.order[depth]].bone, upper))
        depth++;
    return depth;
}

static fl_aspect aspect_of(const fl_build *build, const fl_roles *roles, const fl_pose *pose) {
    fl_aspect aspect = {.near =
                            build->arm_count > 1 && fl_limb_depth(pose, roles->arms[1].upper) >
                                                        fl_limb_depth(pose, roles->arms[0].upper)};
    for (int i = 0; i < build->arm_count; i++)
        aspect.shoulders[i] = pose->world[roles->arms[i].upper].p;
    return aspect;
}

static void measure_arms(fl_build *build, const fl_roles *roles, const fl_pose *pose) {
    fl_vec2 hands[FL_ARMS] = {{0}};
    build->arm_count = fl_mini(roles->arm_count, FL_ARMS);
    for (int i = 0; i < build->arm_count; i++) {
        const fl_arm *arm = &roles->arms[i];
        const fl_vec2 elbow = pose->world[arm->lower].p;
        hands[i] = pose->world[arm->hand].p;
        build->arm_lengths[i] =
            fl_distance(pose->world[arm->upper].p, elbow) + fl_distance(elbow, hands[i]);
        build->outward[i] = 1;
    }
    build->aspects[0] = build->aspects[1] = aspect_of(build, roles, pose);
    // A figure drawn from the front has its hands well apart, and one the mirror of the other.
    const fl_vec2 *shoulders = build->aspects[0].shoulders;
    const double slack = 0.004 * build->height;
    if (build->arm_count == FL_ARMS && !build->turn &&
        fabs(shoulders[0].x - shoulders[1].x) > 0.1 * build->height &&
        fabs(hands[0].x + hands[1].x - shoulders[0].x - shoulders[1].x) < slack &&
        fabs(hands[0].y - hands[1].y) < slack)
        build->outward[shoulders[1].x < shoulders[0].x] = -1;
}

static int rear_leg_of(const fl_roles *roles, const fl_pose *pose) {
    return roles->leg_count == 2
               ? pose->world[roles->legs[1].upper].p.x < pose->world[roles->legs[0].upper].p.x
               : -1;
}

bool fl_measure_build(fl_build *build, const fl_roles *roles, const fl_library *library,
                      fl_pose *pose, fl_vec2 facing_scale, fl_arena *scratch, fl_error *err) {
    const fl_outfit *outfit = pose->outfit;
    const fl_solve_hooks hooks = fl_library_hooks(library);
    const fl_placement placement = {.scale = facing_scale};
    const int turn = roles->turn ? fl_names_find(fl_clip_names(library), roles->turn) : -1;
    fl_pose_solve(pose, &outfit->setup, placement, &hooks);
    build->turn = turn < 0 ? NULL : &library->clips[turn];
    build->can_lean = roles->spine.count > 0;
    build->can_crouch = roles->hips >= 0 && roles->leg_count == 2;
    build->waist = build->can_lean ? pose->world[roles->spine.at[0]].p : (fl_vec2){0};
    build->head = (fl_vec2){0, 0.85 * build->height};
    if (roles->face.eyes.count)
        build->head = pose->world[roles->face.eyes.at[0]].p;
    else if (roles->head >= 0)
        build->head = fl_mix(pose->world[roles->head].p, fl_pose_tip(pose, roles->head), 0.5);
    measure_arms(build, roles, pose);
    build->rear_leg = rear_leg_of(roles, pose);
    if (!build->turn)
        return true;
    fl_state turned;
    if (!fl_state_init(&turned, outfit->rig, scratch, err))
        return false;
    fl_state_copy(&turned, &outfit->setup, outfit->rig);
    fl_clip_apply(build->turn, build->turn->duration, FL_CLIP_WHOLLY, outfit, &turned);
    fl_pose_solve(pose, &turned, placement, &hooks);
    build->aspects[1] = aspect_of(build, roles, pose);
    return true;
}

double fl_stoop_setback(const fl_build *build, double crouch, double lean) {
    return build->can_crouch ? build->leg_length * (0.2 * crouch + 0.13 * sin(lean)) : 0;
}

fl_vec2 fl_carried(const fl_build *build, fl_vec2 point, fl_vec2 hips, double lean) {
    const fl_vec2 waist =
        fl_add(build->waist, fl_scale(hips, build->can_crouch * build->leg_length));
    return fl_add(waist, fl_rotate(fl_sub(point, build->waist), -lean * build->can_lean));
}

static double shortfall(const fl_build *build, fl_vec2 shoulder, int arm, fl_stoop stoop,
                        fl_vec2 target) {
    const fl_vec2 hips = {-fl_stoop_setback(build, stoop.crouch, stoop.lean) / build->leg_length,
                          -stoop.crouch};
    return fl_distance(fl_carried(build, shoulder, hips, stoop.lean), target) -
           easy_reach * build->arm_lengths[arm];
}

fl_stoop fl_stoop_for(const fl_build *build, bool mirrored, int arm, fl_vec2 target) {
    enum { TRIES = 56 };
    const fl_vec2 shoulder = build->aspects[mirrored].shoulders[arm];
    // The lower the target, the more of a full stoop it may have.
    const double low = fl_ramp(shoulder.y - target.y, 0.5 * build->arm_lengths[arm],
                               1.6 * build->arm_lengths[arm]);
    fl_stoop best = {0};
    double least = INFINITY;
    for (int i = 0; i <= TRIES && least > 0; i++) {
        const double share = fl_lerp(1, utmost, low) * i / TRIES;
        const fl_stoop stoop = {
            .crouch = build->can_crouch * fmin(full_crouch * low * share * share, deepest_crouch),
            .lean = build->can_lean * fl_lerp(standing_lean, full_lean, low) * share};
        const double lack = shortfall(build, shoulder, arm, stoop, target);
        best = lack < least ? stoop : best;
        least = fmin(least, lack);
    }
    best.reaches = least <= (full_reach - easy_reach) * build->arm_lengths[arm];
    return best;
}
