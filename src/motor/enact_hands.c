// Takes hands to their marks, by the one two-bone solver.
#include "motor/enact.h"
#include "rig/two_bone.h"

#include <string.h>

// The share of its length at which an arm asks the back for help, and the most that the back gives.
static const double strained = 0.975, most_help = 0.4;

struct joints {
    fl_vec2 shoulder, elbow, hand;
    double upper, lower;
};

static struct joints joints_of(const fl_enactment *it, int index) {
    const fl_arm *arm = &it->roles->arms[index];
    fl_pose *pose = it->steering.pose;
    struct joints at = {.shoulder = fl_pose_world(pose, arm->upper)->p,
                        .elbow = fl_pose_world(pose, arm->lower)->p,
                        .hand = fl_pose_world(pose, arm->hand)->p};
    at.upper = fl_distance(at.shoulder, at.elbow);
    at.lower = fl_distance(at.elbow, at.hand);
    return at;
}

// Waist and shoulder are a two-bone chain too.
static void lean_to_reach(const fl_enactment *it, int index) {
    const fl_arm_targets *to = &it->bearing.targets.arms[index];
    const fl_indices spine = it->roles->spine;
    const struct joints at = joints_of(it, index);
    const double length = strained * (at.upper + at.lower);
    if (to->pin <= 0 || spine.count == 0 || fl_distance(at.shoulder, to->pinned) <= length ||
        !fl_bone_descends(it->setup->rig, it->roles->arms[index].upper, spine.at[0]))
        return;
    const fl_vec2 waist = fl_pose_world(it->steering.pose, spine.at[0])->p,
                  back = fl_sub(at.shoulder, waist);
    const fl_limb_job job = {fl_with_z(waist, 0), fl_with_z(to->pinned, 0), fl_with_z(back, 0),
                             fl_length(back), length};
    const double angle = fl_angle_between(back, fl_sub(fl_xy(fl_two_bone_joint(&job)), waist));
    fl_steer_turn(&it->steering, spine.at[0], to->pin * fl_clamp(angle, -most_help, most_help));
}

// Clips may hold the body lower than the setup pose that a reach was planned from. The foot planner
// takes back what the legs cannot give.
void fl_enact_stretch(const fl_enactment *it) {
    double rise = 0;
    for (int i = 0; it->build->can_crouch && i < it->build->arm_count; i++) {
        const fl_arm_targets *to = &it->bearing.targets.arms[i];
        if (to->pin <= 0)
            continue;
        const struct joints at = joints_of(it, i);
        const double lack = to->pinned.y - at.shoulder.y - 0.9 * (at.upper + at.lower);
        rise = fmax(rise, to->pin * fl_clamp(lack, 0, 0.06 * it->build->height));
    }
    if (rise * it->planted > 0)
        fl_steer_move(&it->steering, it->roles->hips, (fl_vec2){0, it->planted * rise});
}

static fl_vec2 place_of(const fl_enactment *it, int index, fl_hand_mark mark) {
    const struct joints at = joints_of(it, index);
    const double length = at.upper + at.lower, way = it->forward * it->build->outward[index];
    const fl_vec2 across =
        fl_sub(joints_of(it, (index + 1) % it->build->arm_count).shoulder, at.shoulder);
    return fl_add(fl_add(at.shoulder, (fl_vec2){way * mark.at.x * length, mark.at.y * length}),
                  fl_scale(across, mark.inward));
}

// Turns each joint a share of its way. A `bend` between -1 and 1 opens the elbow, and the hand goes
// past its goal until that has closed.
static void bend_arm(const fl_enactment *it, int index, fl_vec2 goal, double bend, double share) {
    const fl_arm *arm = &it->roles->arms[index];
    const struct joints at = joints_of(it, index);
    const double fold = bend * fl_two_bone_bend(at.upper, at.lower, fl_distance(at.shoulder, goal));
    const double lag = fl_angle(fl_add((fl_vec2){at.upper, 0}, fl_polar(at.lower, fold)));
    const fl_vec2 upper = fl_sub(at.elbow, at.shoulder), lower = fl_sub(at.hand, at.elbow);
    const double swing =
        share * fl_angle_between(upper, fl_rotate(fl_sub(goal, at.shoulder), -lag));
    const double flex = share * (fold - fl_angle_between(upper, lower));
    fl_steer_turn(&it->steering, arm->upper, swing);
    fl_steer_turn(&it->steering, arm->lower, remainder(flex, 2 * FL_PI));
    const fl_vec2 hand =
        fl_add(fl_add(at.shoulder, fl_rotate(upper, swing)), fl_rotate(lower, swing + flex));
    if (fl_arm_wrist(it->setup->rig, arm) < 0)
        fl_steer_move(&it->steering, arm->hand,
                      fl_sub(hand, fl_pose_world(it->steering.pose, arm->hand)->p));
}

// Moves a forearm's slots to just behind the other arm's, if they are further back than that.
static void bring_forward(const fl_enactment *it, int index) {
    const fl_rig *rig = it->setup->rig;
    const fl_arm *arm = &it->roles->arms[index], *other = &it->roles->arms[1 - index];
    int *order = it->steering.state->order, before = 0;
    while (before < rig->slot_count &&
           !fl_bone_descends(rig, rig->slots[order[before]].bone, other->upper))
        before++;
    for (int i = before - 1; i >= 0 && before < rig->slot_count; i--) {
        const int slot = order[i];
        if (!fl_bone_descends(rig, rig->slots[slot].bone, arm->lower))
            continue;
        before--;
        memmove(&order[i], &order[i + 1], (size_t)(before - i) * sizeof *order);
        order[before] = slot;
    }
}

static void enact_hand(const fl_enactment *it, int index) {
    const fl_arm_targets *to = &it->bearing.targets.arms[index];
    const double way = it->forward * it->build->outward[index];
    const double taken = fmax(to->weight * it->profile, to->pin);
    const struct joints hanging = joints_of(it, index);
    fl_vec2 goal =
        fl_mix(fl_mix(hanging.hand, place_of(it, index, to->mark), to->weight * it->profile),
               to->pinned, to->pin);
    // Unless it is sent there, a hand keeps clear of the ground.
    const double sunk =
        fl_ground_at(it->ground, goal.x) + (1 - to->pin) * 0.04 * it->build->height - goal.y;
    const bool lifts = it->planted > 0 && sunk > 0 && it->bearing.targets.hips.y < -0.1;
    if ((taken < 1e-6 && !lifts) || !(hanging.upper > 0 && hanging.lower > 0))
        return;
    goal.y += lifts ? sunk : 0;
    const double own = fl_sign(
        fl_cross(fl_sub(hanging.elbow, hanging.shoulder), fl_sub(hanging.hand, hanging.elbow)));
    const int wrist = fl_arm_wrist(it->setup->rig, &it->roles->arms[index]);
    if (wrist >= 0)
        fl_steer_turn(&it->steering, wrist, way * taken * to->mark.wrist);
    const double bend = fl_lerp(to->mark.bend, fl_sign(to->mark.bend), to->pin);
    // Under uneven scale a turn changes world lengths, hence the repeats.
    for (int i = 0; i < (wrist < 0 ? 1 : 4); i++)
        bend_arm(it, index, goal, fl_lerp(own, way * bend, fl_smooth(taken, 0, 0.6)), 1);
}

static void cross_arm(const fl_enactment *it, int index) {
    const fl_arm_targets *to = &it->bearing.targets.arms[index];
    const double way = it->forward * it->build->outward[index];
    const double share = to->crossed * it->profile * (1 - to->pin);
    const struct joints at = joints_of(it, index);
    if (share < 1e-6 || !(at.upper > 0 && at.lower > 0))
        return;
    const int wrist = fl_arm_wrist(it->setup->rig, &it->roles->arms[index]);
    if (wrist >= 0)
        fl_steer_turn(&it->steering, wrist, way * share * to->across.wrist);
    bend_arm(it, index, place_of(it, index, to->across), way * fl_sign(to->across.bend), share);
}

void fl_enact_hands(const fl_enactment *it) {
    for (int i = 0; i < it->build->arm_count; i++)
        lean_to_reach(it, i);
    for (int i = 0; i < it->build->arm_count; i++) {
        enact_hand(it, i);
        cross_arm(it, i);
        if (it->bearing.in_front[i] && it->build->arm_count == FL_ARMS)
            bring_forward(it, i);
    }
}
