// IK constraints of one and two bones.
#include "rig/angles.h"
#include "rig/constraints.h"
#include "rig/two_bone.h"

struct ik_job {
    fl_pose *pose;
    fl_vec2 target;
    double mix, softness, tiny;
    bool bend_positive, compress, stretch;
    fl_girth girth;
};

// Where two bones put their tip, in a frame whose x axis runs from the first origin to the second.
struct elbow {
    double bend; // radians
    fl_vec2 tip;
};

static void lengthen(double *v, double factor, fl_girth girth) {
    v[FL_SCALE_X] *= factor;
    if (girth == FL_GIRTH_UNIFORM)
        v[FL_SCALE_Y] *= factor;
    else if (girth == FL_GIRTH_VOLUME)
        v[FL_SCALE_Y] /= factor < 0.7 ? 0.25 + 0.642857 * factor : factor;
}

// The target as seen from a bone's origin, in the frame that the bone's rotation is measured in.
static fl_vec2 sight(const struct ik_job *job, int bone, double *extra_angle) {
    fl_pose *pose = job->pose;
    const double *v = fl_values(&pose->state, bone);
    const fl_inherit mode = fl_pose_inherit(pose, bone);
    if (mode == FL_INHERIT_ONLY_TRANSLATION) {
        const fl_vec2 d = fl_sub(job->target, pose->world[bone].p), k = pose->placement.scale;
        return pose->rig->dialect <= FL_SPINE_40
                   ? d
                   : (fl_vec2){d.x * fl_sign(k.x), d.y * fl_sign(k.y)};
    }
    fl_affine parent = fl_pose_parent(pose, bone);
    if (mode == FL_INHERIT_NO_ROTATION) {
        const double area =
            fabs(fl_det(parent.m)) / fmax(fl_dot(parent.m.x, parent.m.x), job->tiny);
        *extra_angle = fl_degrees_of(fl_pose_unplaced(pose, parent.m).x);
        parent.m = fl_pose_squared(pose, parent.m, area);
    }
    if (fabs(fl_det(parent.m)) <= job->tiny)
        return (fl_vec2){0, 0};
    return fl_sub(fl_to_local(&parent, job->target), (fl_vec2){v[FL_X], v[FL_Y]});
}

static void aim_one(const struct ik_job *job, int bone) {
    fl_pose *pose = job->pose;
    double *v = fl_values(&pose->state, bone), extra = 0;
    const fl_vec2 d = sight(job, bone, &extra);
    v[FL_ROTATION] += job->mix * fl_wrap(fl_degrees_of(d) + extra - v[FL_SHEAR_X] - v[FL_ROTATION] +
                                         (v[FL_SCALE_X] < 0 ? 180 : 0));
    const double length = pose->rig->bones[bone].length * v[FL_SCALE_X];
    const double distance = fl_pose_inherit(pose, bone) >= FL_INHERIT_NO_SCALE
                                ? fl_distance(job->target, pose->world[bone].p)
                                : fl_length(d);
    if (length > job->tiny &&
        ((job->compress && distance < length) || (job->stretch && distance > length)))
        lengthen(v, fl_lerp(1, distance / length, job->mix), job->girth);
    fl_pose_rebuild(pose, bone);
}

static struct elbow elbow_at(double upper, fl_vec2 lower, double bend) {
    return (struct elbow){bend, {upper + lower.x * cos(bend), lower.y * sin(bend)}};
}

// Under uneven scale the tip moves on an ellipse, with semi-axes `lower`.
static struct elbow bend_on_ellipse(double upper, fl_vec2 lower, fl_vec2 scale, double distance) {
    const double a2 = lower.x * lower.x, b2 = lower.y * lower.y, d2 = distance * distance;
    const double square = b2 - a2, linear = -2 * b2 * upper;
    const double constant = b2 * upper * upper + a2 * d2 - a2 * b2;
    const double discriminant = linear * linear - 4 * square * constant;
    if (discriminant >= 0) {
        const double x = 2 * constant / (sqrt(discriminant) - linear); // the smaller root
        if (x * x <= d2) {
            const double y = sqrt(d2 - x * x);
            return (struct elbow){atan2(y / scale.y, (x - upper) / scale.x), {x, y}};
        }
    }
    struct elbow nearest = {FL_RIG_PI, {upper - lower.x, 0}}, farthest = {0, {upper + lower.x, 0}};
    const double turning = lower.x * upper / square;
    if (fabs(turning) <= 1) {
        const struct elbow extreme = elbow_at(upper, lower, acos(turning));
        if (fl_length(extreme.tip) < fl_length(nearest.tip))
            nearest = extreme;
        if (fl_length(extreme.tip) > fl_length(farthest.tip))
            farthest = extreme;
    }
    const double middle =
        (fl_dot(nearest.tip, nearest.tip) + fl_dot(farthest.tip, farthest.tip)) / 2;
    return d2 <= middle ? nearest : farthest;
}

static double softened(double distance, double reach, double softness) {
    const double excess = distance - reach + softness;
    if (softness == 0 || excess <= 0)
        return distance;
    const double left = 1 - fmin(1, excess / (2 * softness));
    return reach - softness * left * left;
}

static void aim_two(const struct ik_job *job, int first, int second) {
    fl_pose *pose = job->pose;
    const fl_dialect dialect = pose->rig->dialect;
    double *v1 = fl_values(&pose->state, first), *v2 = fl_values(&pose->state, second);
    const fl_vec2 scale = {fabs(v1[FL_SCALE_X]), fabs(v1[FL_SCALE_Y])};
    const bool even = fabs(scale.x - scale.y) <= job->tiny;
    if (!even || (job->stretch && dialect > FL_SPINE_38))
        v2[FL_Y] = 0;
    const fl_affine parent = fl_pose_parent(pose, first);
    const fl_mat2 back = fl_invert(parent.m, job->tiny);
    const fl_vec2 origin = {v1[FL_X], v1[FL_Y]}, joint = {v2[FL_X], v2[FL_Y]};
    const fl_vec2 knee = fl_apply(back, fl_sub(fl_to_world(&pose->world[first], joint), parent.p));
    const double upper = fl_distance(knee, origin);
    if (upper < job->tiny) {
        struct ik_job alone = *job;
        alone.compress = false;
        alone.girth = FL_GIRTH_NONE;
        aim_one(&alone, first);
        v2[FL_ROTATION] = 0;
        return;
    }
    const fl_vec2 lower = fl_scale(scale, pose->rig->bones[second].length * fabs(v2[FL_SCALE_X]));
    const fl_vec2 d = fl_sub(fl_apply(back, fl_sub(job->target, parent.p)), origin);
    const double reach = upper + lower.x;
    const double distance =
        softened(fl_length(d), reach, job->softness * scale.x * (fabs(v2[FL_SCALE_X]) + 1) / 2);
    const struct elbow solved = even ? elbow_at(upper, (fl_vec2){lower.x, lower.x},
                                                fl_two_bone_bend(upper, lower.x, distance))
                                     : bend_on_ellipse(upper, lower, scale, distance);

    const double side = job->bend_positive ? 1 : -1;
    const double mirror = (v1[FL_SCALE_X] < 0) != (v1[FL_SCALE_Y] < 0) ? -1 : 1;
    const double offset = mirror * fl_degrees_of(joint);
    double aim = fl_degrees_of(d) - side * fl_degrees_of(solved.tip);
    if (even)
        aim = fl_wrap(aim);
    v1[FL_ROTATION] +=
        job->mix * fl_wrap(aim - offset + (v1[FL_SCALE_X] < 0 ? 180 : 0) - v1[FL_ROTATION]);
    v2[FL_ROTATION] +=
        job->mix * fl_wrap(mirror * (side * solved.bend / FL_DEGREE + offset - v2[FL_SHEAR_X]) +
                           (v2[FL_SCALE_X] < 0 ? 180 : 0) - v2[FL_ROTATION]);
    if (even && job->stretch && distance > reach)
        lengthen(v1, fl_lerp(1, distance / reach, job->mix),
                 dialect > FL_SPINE_38 ? job->girth : FL_GIRTH_NONE);
    if (dialect < FL_SPINE_43)
        v1[FL_SHEAR_X] = v1[FL_SHEAR_Y] = 0;
}

// Before 4.0 a constraint at mix 0 still rebuilds its bones, the second from its animated values.
static void rest_before_40(fl_pose *pose, fl_indices bones) {
    if (bones.count == 2)
        fl_pose_revert(pose, bones.at[1]);
    for (int i = 0; i < bones.count; i++)
        fl_pose_rebuild(pose, bones.at[i]);
}

static void solve(const struct ik_job *job, fl_indices bones) {
    fl_pose *pose = job->pose;
    if (bones.count == 1) {
        aim_one(job, bones.at[0]);
    } else if (pose->rig->dialect < FL_SPINE_42 ||
               (fl_pose_inherit(pose, bones.at[0]) == FL_INHERIT_NORMAL &&
                fl_pose_inherit(pose, bones.at[1]) == FL_INHERIT_NORMAL)) {
        aim_two(job, bones.at[0], bones.at[1]);
        fl_pose_rebuild(pose, bones.at[0]);
        fl_pose_rebuild(pose, bones.at[1]);
    }
}

// Solves, then turns each child of the chain's end back to the world angle that it had.
static void solve_keeping_children(const struct ik_job *job, const fl_constraint *ik) {
    fl_pose *pose = job->pose;
    const int end = ik->bones.at[ik->bones.count - 1];
    const fl_affine before = pose->world[end];
    solve(job, ik->bones);
    const fl_affine after = pose->world[end];
    for (int i = 0; i < ik->below.count; i++) {
        const int child = ik->below.at[i];
        if (pose->rig->bones[child].parent != end)
            continue;
        pose->world[end] = before;
        fl_pose_rebuild(pose, child);
        const fl_vec2 posed = pose->world[child].m.x;
        pose->world[end] = after;
        fl_pose_rebuild(pose, child);
        fl_pose_turn(pose, child, pose->world[child].m.x, posed);
    }
}

void fl_ik_apply(fl_pose *pose, const fl_constraint *ik, const double *values, const int *held) {
    const struct ik_job job = {
        .pose = pose,
        .target = fl_pose_world(pose, ik->target)->p,
        .mix = values[FL_MIX],
        .softness = values[FL_SOFTNESS],
        .tiny = pose->rig->dialect >= FL_SPINE_43 ? 0.00001 : 0.0001,
        .bend_positive = held[FL_BEND_POSITIVE],
        .compress = held[FL_COMPRESS],
        .stretch = held[FL_STRETCH],
        .girth = ik->ik.girth,
    };
    if (job.mix == 0) {
        if (pose->rig->dialect == FL_SPINE_38)
            rest_before_40(pose, ik->bones);
    } else if (ik->ik.keep_world_rotation) {
        solve_keeping_children(&job, ik);
    } else {
        solve(&job, ik->bones);
    }
}
