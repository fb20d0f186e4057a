// From a bone's local values to its world transform, and back.
#include "rig/angles.h"
#include "rig/constraints.h"

#include <string.h>

static fl_mat2 placement_matrix(const fl_pose *pose) {
    return fl_diagonal(pose->placement.scale.x, pose->placement.scale.y);
}

fl_mat2 fl_pose_unplaced(const fl_pose *pose, fl_mat2 m) {
    const fl_vec2 k = pose->placement.scale;
    return fl_multiply(fl_diagonal(1 / k.x, 1 / k.y), m);
}

fl_inherit fl_pose_inherit(const fl_pose *pose, int bone) {
    if (pose->rig->bones[bone].parent < 0)
        return FL_INHERIT_NORMAL;
    return (fl_inherit)fl_held(&pose->state, bone)[FL_INHERIT];
}

void fl_pose_revert(fl_pose *pose, int bone) {
    double *v = fl_values(&pose->state, bone);
    memcpy(v, fl_values(pose->animated, bone), FL_ROW * sizeof *v);
    v[FL_SHEAR_Y] += pose->late_shear[bone];
    // Keys never wind a bone more than half a turn from its setup angle, which partial mixes see.
    const double setup = pose->rig->bones[bone].setup[FL_ROTATION];
    v[FL_ROTATION] = setup + fl_fold(v[FL_ROTATION] - setup);
}

fl_affine *fl_pose_world(fl_pose *pose, int bone) {
    while (pose->stale[bone]) {
        int top = bone;
        for (int up = pose->rig->bones[top].parent; up >= 0 && pose->stale[up];
             up = pose->rig->bones[up].parent)
            top = up;
        fl_pose_rebuild(pose, top);
    }
    return &pose->world[bone];
}

// For a bone whose parent is known to be built.
static inline fl_affine built_parent(const fl_pose *pose, int bone) {
    const int parent = pose->rig->bones[bone].parent;
    return parent < 0 ? (fl_affine){placement_matrix(pose), pose->placement.at}
                      : pose->world[parent];
}

fl_affine fl_pose_parent(fl_pose *pose, int bone) {
    if (pose->rig->bones[bone].parent >= 0)
        fl_pose_world(pose, pose->rig->bones[bone].parent);
    return built_parent(pose, bone);
}

// The parent's scale, along the parent's own axes, without its turn.
static fl_mat2 without_rotation(const fl_pose *pose, fl_mat2 parent) {
    const fl_dialect dialect = pose->rig->dialect;
    const fl_mat2 q = fl_pose_unplaced(pose, parent);
    const double first = fl_length(q.x);
    if (first <= (dialect >= FL_SPINE_43 ? 0.00001 : 0.01)) {
        const fl_mat2 flat = {{0, 0}, {-parent.y.x, parent.y.y}};
        return fl_multiply(flat, fl_rotation((fl_degrees_of(parent.y) - 90) * FL_DEGREE));
    }
    const double second = dialect >= FL_SPINE_42
                              ? fabs(fl_det(q)) / first
                              : first * fabs(fl_det(parent)) / fl_dot(parent.x, parent.x);
    const fl_vec2 x = fl_scale(q.x, 1 / first);
    const fl_mat2 scaled = {q.x, fl_scale(fl_perp(x), second)};
    return fl_multiply(scaled, (fl_mat2){{x.x, -x.y}, {x.y, x.x}});
}

// Unit axes along where the parent sends the direction `rotation`.
static fl_mat2 unit_axes(const fl_pose *pose, fl_mat2 parent, fl_inherit mode, double rotation) {
    const fl_mat2 q = fl_pose_unplaced(pose, parent);
    fl_vec2 z = fl_apply(q, fl_direction(rotation));
    if (fl_length(z) > 0.00001)
        z = fl_scale(z, 1 / fl_length(z));
    const bool mirrored = mode == FL_INHERIT_NO_SCALE && fl_det(q) < 0;
    return (fl_mat2){z, fl_scale(fl_perp(z), mirrored ? -1 : 1)};
}

static fl_mat2 inherited(const fl_pose *pose, fl_mat2 parent, fl_inherit mode, double rotation) {
    switch (mode) {
    case FL_INHERIT_NORMAL:
        return parent;
    case FL_INHERIT_ONLY_TRANSLATION:
        return placement_matrix(pose);
    case FL_INHERIT_NO_ROTATION:
        return fl_multiply(placement_matrix(pose), without_rotation(pose, parent));
    default:
        return fl_multiply(placement_matrix(pose),
                           fl_multiply(unit_axes(pose, parent, mode, rotation),
                                       fl_rotation(-rotation * FL_DEGREE)));
    }
}

void fl_pose_rebuild(fl_pose *pose, int bone) {
    pose->stale[bone] = false;
    if (!pose->outfit->bone_active[bone])
        return;
    const double *v = fl_values(&pose->state, bone);
    const fl_affine parent = built_parent(pose, bone);
    fl_known_angle *known = &pose->angles[bone];
    const double degrees = v[FL_ROTATION] + v[FL_SHEAR_X];
    if (degrees != known->degrees)
        *known = (fl_known_angle){degrees, fl_direction(degrees + 0.0)}; // -0 is taken for 0
    const fl_vec2 x = known->way;
    // An axis scaled to 0 takes its direction from rounding, so that case keeps the long way.
    const fl_vec2 y = v[FL_SHEAR_X] == v[FL_SHEAR_Y] && v[FL_SCALE_X] * v[FL_SCALE_Y] != 0
                          ? fl_perp(x)
                          : fl_direction(v[FL_ROTATION] + 90 + v[FL_SHEAR_Y]);
    const fl_mat2 local = {fl_scale(x, v[FL_SCALE_X]), fl_scale(y, v[FL_SCALE_Y])};
    const fl_inherit mode = fl_pose_inherit(pose, bone);
    const fl_mat2 frame =
        mode == FL_INHERIT_NORMAL ? parent.m : inherited(pose, parent.m, mode, v[FL_ROTATION]);
    pose->world[bone] =
        (fl_affine){fl_multiply(frame, local), fl_to_world(&parent, (fl_vec2){v[FL_X], v[FL_Y]})};
}

fl_mat2 fl_pose_squared(const fl_pose *pose, fl_mat2 parent, double area) {
    const fl_vec2 side =
        fl_apply(placement_matrix(pose), fl_perp(fl_pose_unplaced(pose, parent).x));
    return (fl_mat2){parent.x, fl_scale(side, area)};
}

// The frame that Spine 4.2 recovers local values in. It is not quite the one that it builds in.
static fl_mat2 recovery_frame(const fl_pose *pose, int bone, fl_mat2 parent) {
    const fl_inherit mode = fl_pose_inherit(pose, bone);
    if (pose->rig->dialect < FL_SPINE_42 || mode == FL_INHERIT_NORMAL)
        return parent;
    if (mode == FL_INHERIT_ONLY_TRANSLATION)
        return fl_diagonal(1, 1);
    if (mode != FL_INHERIT_NO_ROTATION)
        return unit_axes(pose, parent, mode, fl_values(pose->animated, bone)[FL_ROTATION]);
    const double unit = fl_det(fl_pose_squared(pose, parent, 1));
    return fl_pose_squared(pose, parent, unit != 0 ? fl_det(parent) / unit : 0);
}

static void recover_before_43(fl_pose *pose, int bone, fl_mat2 parent, double *v) {
    const fl_mat2 n =
        fl_multiply(fl_invert(recovery_frame(pose, bone, parent), 0), pose->world[bone].m);
    v[FL_SCALE_X] = fl_length(n.x);
    if (v[FL_SCALE_X] <= 0.0001) {
        v[FL_SCALE_X] = v[FL_SHEAR_Y] = 0;
        v[FL_SCALE_Y] = fl_length(n.y);
        v[FL_ROTATION] = 90 - fl_degrees_of(n.y);
        return;
    }
    const double shear = atan2(fl_dot(n.x, n.y), fl_det(n)) / FL_DEGREE;
    v[FL_ROTATION] = fl_degrees_of(n.x);
    v[FL_SCALE_Y] = fl_det(n) / v[FL_SCALE_X];
    v[FL_SHEAR_Y] = pose->rig->dialect == FL_SPINE_42 ? -shear : shear;
}

static void recover_exactly(fl_pose *pose, int bone, fl_mat2 parent, double *v) {
    const fl_mat2 m = pose->world[bone].m;
    const double aim = fl_degrees_of(fl_apply(fl_invert(parent, 0), m.x));
    const fl_mat2 frame = inherited(pose, parent, fl_pose_inherit(pose, bone), aim);
    const fl_mat2 n = fl_multiply(fl_invert(frame, 0), m);
    const double mirror = fl_sign(fl_det(n));
    v[FL_SCALE_X] = fl_length(n.x);
    v[FL_SCALE_Y] = mirror * fl_length(n.y);
    v[FL_ROTATION] = v[FL_SCALE_X] > 0.00001 ? fl_degrees_of(n.x) : fl_degrees_of(n.y) - 90;
    v[FL_SHEAR_Y] = fl_wrap(fl_degrees_of(n.y) - v[FL_ROTATION] - 90 * mirror);
}

static void recover_origin(fl_pose *pose, int bone, fl_vec2 origin) {
    const fl_affine parent = fl_pose_parent(pose, bone);
    const fl_vec2 local = fl_to_local(&parent, origin);
    fl_values(&pose->state, bone)[FL_X] = local.x;
    fl_values(&pose->state, bone)[FL_Y] = local.y;
}

void fl_pose_recover(fl_pose *pose, int bone) {
    double *v = fl_values(&pose->state, bone);
    recover_origin(pose, bone, pose->world[bone].p);
    v[FL_SHEAR_X] = 0;
    if (pose->rig->dialect >= FL_SPINE_43)
        recover_exactly(pose, bone, built_parent(pose, bone).m, v);
    else
        recover_before_43(pose, bone, built_parent(pose, bone).m, v);
}

static void carry_descendants(fl_pose *pose, int bone) {
    pose->stale[bone] = true;
    for (int b = bone + 1; b < pose->rig->bone_count; b++)
        if (!pose->stale[b] && fl_bone_descends(pose->rig, b, bone))
            pose->stale[b] = true;
}

void fl_pose_move_to(fl_pose *pose, int bone, fl_vec2 origin) {
    recover_origin(pose, bone, origin);
    carry_descendants(pose, bone);
}

void fl_pose_turn(fl_pose *pose, int bone, fl_vec2 from, fl_vec2 to) {
    double *v = fl_values(&pose->state, bone);
    const fl_inherit mode = fl_pose_inherit(pose, bone);
    const fl_mat2 parent = fl_pose_parent(pose, bone).m;
    // Bones that do not inherit scale still take their direction through the parent's whole matrix.
    const fl_mat2 back =
        fl_invert(mode >= FL_INHERIT_NO_SCALE ? parent : inherited(pose, parent, mode, 0), 0);
    v[FL_ROTATION] += fl_angle_between(fl_apply(back, from), fl_apply(back, to)) / FL_DEGREE;
    carry_descendants(pose, bone);
}

void fl_pose_orient(fl_pose *pose, int bone, fl_mat2 axes) {
    fl_affine *world = fl_pose_world(pose, bone);
    const fl_mat2 parent = fl_pose_parent(pose, bone).m;
    if (fl_pose_inherit(pose, bone) != FL_INHERIT_NORMAL || fl_det(parent) == 0) {
        fl_pose_turn(pose, bone, world->m.x, axes.x);
        return;
    }
    world->m = axes;
    fl_values(&pose->state, bone)[FL_SHEAR_X] = 0;
    recover_exactly(pose, bone, parent, fl_values(&pose->state, bone));
    carry_descendants(pose, bone);
}
