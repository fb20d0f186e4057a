// An arm's first guess. FABRIK settles near wherever it starts, so this chooses the elbow: low and
// behind, or as near to that as the limits allow.
#include "puppetry/solver.h"

#include "rig/two_bone.h"

static const fl_vec3 forward = {1, 0, 0}, up = {0, 0, 1};

struct arm {
    const fl_avatar_job *job;
    int shoulder;
    fl_quat collar;
    fl_vec3 axis;      // of its bones at rest
    fl_vec3 aim, hint; // unit, and at right angles
    fl_vec3 hand;      // the way that it must point, or zero
    double lift, bend; // of the upper arm from the aim; at the elbow
};

static fl_quat shoulder_at(const struct arm *arm, double swivel) {
    const fl_vec3 out = fl_quat_apply(fl_quat_about(arm->aim, swivel), arm->hint);
    const fl_vec3 upper =
        fl_add3(fl_scale3(arm->aim, cos(arm->lift)), fl_scale3(out, sin(arm->lift)));
    const fl_vec3 fold =
        fl_sub3(fl_scale3(arm->aim, sin(arm->lift)), fl_scale3(out, cos(arm->lift)));
    const fl_quat swing = fl_quat_arc(arm->axis, upper);
    const fl_quat roll =
        fl_quat_about(upper, fl_angle_about(upper, fl_quat_apply(swing, forward), fold));
    return fl_quat_times(fl_quat_inverse(arm->collar), fl_quat_times(roll, swing));
}

static fl_quat elbow_of(const struct arm *arm) {
    return fl_quat_about(up, -arm->axis.y * arm->bend);
}

// About the angle by which a limit is broken.
static double excess(const struct arm *arm, int joint, fl_quat turn) {
    const double dot =
        fl_quat_dot(turn, fl_joint_confine(joint, turn, arm->job->joints[joint].slack));
    return 2 * sqrt(fmax(1 - dot * dot, 0));
}

static double strain(const struct arm *arm, double swivel) {
    const fl_quat shoulder = shoulder_at(arm, swivel);
    double cost = 50 * excess(arm, arm->shoulder, shoulder) + 1 - cos(swivel);
    if (fl_length3(arm->hand) > 0) {
        const fl_quat forearm = fl_quat_times(fl_quat_times(arm->collar, shoulder), elbow_of(arm));
        const fl_vec3 hand = fl_quat_apply(fl_quat_inverse(forearm), arm->hand);
        cost += 10 * excess(arm, arm->shoulder + 2, fl_quat_arc(arm->axis, hand));
    }
    return cost;
}

static double easiest_swivel(const struct arm *arm) {
    double best = 0, least = strain(arm, 0);
    // All the way round, then ever closer about the best.
    for (int pass = 0; pass < 12 && least > 1e-5; pass++) {
        const double centre = best, step = ldexp(FL_PI / 8, -pass);
        for (int k = pass ? -1 : -7; k <= (pass ? 1 : 8); k++) {
            const double cost = k ? strain(arm, centre + k * step) : least;
            if (cost < least) {
                least = cost;
                best = centre + k * step;
            }
        }
    }
    return best;
}

bool fl_avatar_place_arm(const fl_avatar_job *job, fl_avatar_pose *pose, int shoulder) {
    const fl_joint_job *upper = &job->joints[shoulder], *lower = upper + 1, *hand = upper + 2;
    if (upper->locked || lower->locked || !(lower->has_goal || hand->has_goal))
        return false;
    const fl_vec3 palm = fl_joints[shoulder + 2].end;
    fl_vec3 target = lower->has_goal ? lower->goal : hand->goal;
    double forearm = fl_length3(hand->offset);
    if (!lower->has_goal && hand->has_heading)
        target = fl_sub3(target, fl_quat_apply(hand->heading, palm));
    else if (!lower->has_goal)
        forearm = fl_length3(fl_add3(hand->offset, fl_quat_apply(pose->local[shoulder + 2], palm)));

    const fl_vec3 reach = fl_sub3(target, pose->tip[shoulder]);
    struct arm arm = {.job = job,
                      .shoulder = shoulder,
                      .collar = pose->world[shoulder - 1],
                      .axis = fl_direction_of(palm),
                      .aim = fl_direction_of(reach)};
    const fl_vec3 hint = upper->has_goal ? fl_sub3(upper->goal, pose->tip[shoulder])
                                         : fl_quat_apply(pose->world[FL_CHEST],
                                                         (fl_vec3){-0.4, 0.5 * arm.axis.y, -1});
    arm.hint = fl_direction_of(fl_across(hint, arm.aim));
    if (fl_length3(arm.aim) == 0 || fl_length3(arm.hint) == 0)
        return false;
    if (hand->has_goal && (hand->has_heading || lower->has_goal))
        arm.hand = fl_sub3(hand->goal, target);
    arm.bend = fl_two_bone_bend(fl_length3(lower->offset), forearm, fl_length3(reach));
    arm.lift = atan2(forearm * sin(arm.bend), fl_length3(lower->offset) + forearm * cos(arm.bend));
    const fl_quat turn = shoulder_at(&arm, upper->has_goal ? 0 : easiest_swivel(&arm));
    pose->local[shoulder] = fl_joint_confine(shoulder, turn, upper->slack);
    pose->local[shoulder + 1] = fl_joint_confine(shoulder + 1, elbow_of(&arm), lower->slack);
    fl_avatar_build(job, pose, shoulder);
    return true;
}
