#include "motor/enact.h"

// How much of a stoop the pelvis takes, and the most that a head turns on its trunk.
static const double pelvis_share = 0.45, neck_range = 0.8;

// Radians forward, which in a front view is nothing.
static void bow(const fl_enactment *it, int bone, double angle) {
    const double seen = fl_is_frontal(it->build) ? 0.25 : it->profile;
    fl_steer_turn(&it->steering, bone, -it->forward * seen * angle);
}

static void bend_back(const fl_enactment *it) {
    const fl_roles *roles = it->roles;
    const fl_targets *to = &it->bearing.targets;
    const fl_indices spine = roles->spine;
    double tilt = 0;
    if (it->build->can_crouch && it->planted > 0) {
        const double length = it->planted * it->build->leg_length;
        fl_steer_move(
            &it->steering, roles->hips,
            (fl_vec2){it->forward * it->profile * to->hips.x * length, to->hips.y * length});
        if (spine.count && fl_bone_descends(it->setup->rig, spine.at[0], roles->hips))
            tilt = it->planted * pelvis_share * to->stoop;
        bow(it, roles->hips, tilt);
    }
    for (int i = 0; i < spine.count; i++) {
        // A slump is mostly in the upper back.
        const double slump = to->slump * 2 * (i + 1) / (spine.count * (spine.count + 1));
        bow(it, spine.at[i], slump + (i == 0 ? to->stoop - tilt + to->lean : 0));
    }
}

static void carry_head(const fl_enactment *it) {
    const fl_roles *roles = it->roles;
    const fl_targets *to = &it->bearing.targets;
    if (roles->head < 0)
        return;
    const double trunk = roles->spine.count ? to->stoop + to->lean + to->slump : 0;
    // Where the features slide, they show a part of the pitch.
    const double shown = roles->face.features.count ? 0.75 : 1;
    double turn = fl_clamp(-shown * to->head_pitch - trunk, -neck_range, neck_range);
    const double neck = 0.35 * turn + 0.25 * to->slump;
    for (int i = 0; i < roles->neck.count; i++) {
        bow(it, roles->neck.at[i], neck / roles->neck.count);
        turn -= neck / roles->neck.count;
    }
    // With no features to slide, a shake of the head is a tilt.
    if (roles->face.features.count == 0)
        turn -= 0.12 * it->forward * to->features.x;
    bow(it, roles->head, turn);
}

static void hang_arm(const fl_enactment *it, int index) {
    const fl_arm *arm = &it->roles->arms[index];
    const fl_arm_targets *to = &it->bearing.targets.arms[index];
    fl_pose *pose = it->steering.pose;
    fl_steer_seize(&it->steering, arm->upper);
    fl_steer_seize(&it->steering, arm->lower);
    // A collar bone lifts the shoulder, in a shrug or under a raised hand, and the arm hangs as
    // before.
    const double raised = 1.3 * to->weight * it->profile * fl_smooth(to->mark.at.y, -0.4, 0.4);
    const double lift = 0.012 * it->build->height * (it->bearing.targets.shoulders + raised);
    if (arm->shoulder >= 0) {
        const fl_vec2 collar =
            fl_sub(fl_pose_world(pose, arm->upper)->p, fl_pose_world(pose, arm->shoulder)->p);
        const double turn =
            fl_clamp(lift * collar.x / (fl_dot(collar, collar) + lift * lift + 1e-12), -0.45, 0.45);
        fl_steer_turn(&it->steering, arm->shoulder, turn);
        fl_steer_turn(&it->steering, arm->upper, -turn);
    }
    const double sense = it->forward * it->profile *
                         (fl_is_frontal(it->build) ? -0.8 * it->build->outward[index] : 1);
    // An elbow that the clips have bent already takes only the rest.
    const fl_vec2 elbow = fl_pose_world(pose, arm->lower)->p;
    const double folded = fabs(fl_angle_between(fl_sub(elbow, fl_pose_world(pose, arm->upper)->p),
                                                fl_sub(fl_pose_world(pose, arm->hand)->p, elbow)));
    const int other = it->roles->arms[(index + 1) % it->build->arm_count].upper;
    const double apart = fl_pose_world(pose, arm->upper)->p.x - fl_pose_world(pose, other)->p.x;
    const double outward = fl_clamp(apart / (0.1 * it->build->height), -1, 1);
    fl_steer_turn(&it->steering, arm->upper,
                  sense * to->swing + outward * (1 - it->profile * it->profile) * to->aside);
    fl_steer_turn(&it->steering, arm->lower, sense * to->fold * (1 - fl_ramp(folded, 0.2, 2.4)));
    const fl_hand shape = it->bearing.hands[index];
    if (shape != FL_HAND_REST && !fl_steer_show(&it->steering, arm->shapes, (int)shape) &&
        shape == FL_HAND_POINT)
        fl_steer_show(&it->steering, arm->shapes, FL_HAND_OPEN);
}

void fl_enact_body(const fl_enactment *it) {
    bend_back(it);
    carry_head(it);
    for (int i = 0; i < it->build->arm_count; i++)
        hang_arm(it, i);
    fl_enact_stretch(it);
}

void fl_enact_girth(const fl_enactment *it, fl_pose *pose) {
    const fl_indices spine = it->roles->spine;
    const fl_targets *to = &it->bearing.targets;
    for (int i = 0; i < spine.count; i++) {
        fl_vec2 *across = &pose->world[spine.at[i]].m.y;
        *across = fl_scale(*across, 1 + to->girth + (i == spine.count - 1 ? to->breath : 0));
    }
}
