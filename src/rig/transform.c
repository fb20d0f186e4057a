// Transform constraints as they were up to Spine 4.2.
#include "rig/angles.h"
#include "rig/constraints.h"

fl_vec2 fl_axis_scaled(fl_vec2 axis, double goal, double mix, bool multiply) {
    const double length = multiply ? 1 : fl_length(axis);
    return length == 0 ? axis : fl_scale(axis, fl_lerp(length, goal, mix) / length);
}

double fl_axes_span(fl_mat2 m) {
    return fl_degrees_of(m.y) - fl_degrees_of(m.x);
}

static void follow_in_world(fl_pose *pose, const fl_constraint *constraint, const double *mix,
                            int bone) {
    const double *offset = constraint->transform.offsets;
    const bool relative = constraint->transform.additive, old = pose->rig->dialect == FL_SPINE_38;
    const fl_affine source = pose->world[constraint->target];
    const double sense = fl_det(source.m) > 0 ? 1 : -1;
    fl_affine *w = &pose->world[bone];
    if (mix[FL_ROTATION] != 0) {
        const double goal = fl_degrees_of(source.m.x) + sense * offset[FL_ROTATION];
        const double turn = fl_wrap(goal - (relative ? 0 : fl_degrees_of(w->m.x)));
        w->m = fl_turned(w->m, mix[FL_ROTATION] * turn);
    }
    const fl_vec2 goal = fl_to_world(&source, (fl_vec2){offset[FL_X], offset[FL_Y]});
    w->p.x += mix[FL_X] * (goal.x - (relative ? 0 : w->p.x));
    w->p.y += mix[FL_Y] * (goal.y - (relative ? 0 : w->p.y));
    if (old ? mix[FL_SCALE_X] > 0 : mix[FL_SCALE_X] != 0)
        w->m.x = fl_axis_scaled(w->m.x, fl_length(source.m.x) + offset[FL_SCALE_X], mix[FL_SCALE_X],
                                relative);
    if (old ? mix[FL_SCALE_Y] > 0 : mix[FL_SCALE_Y] != 0)
        w->m.y = fl_axis_scaled(w->m.y, fl_length(source.m.y) + offset[FL_SCALE_Y], mix[FL_SCALE_Y],
                                relative);
    if (mix[FL_SHEAR_Y] > 0) {
        const double span = fl_axes_span(source.m);
        const double gap = relative ? fl_wrap(span) - 90 : fl_wrap(span - fl_axes_span(w->m));
        w->m.y =
            fl_rotate(w->m.y, mix[FL_SHEAR_Y] * (gap + sense * offset[FL_SHEAR_Y]) * FL_DEGREE);
    }
    fl_pose_recover(pose, bone);
}

static double local_value(fl_dialect dialect, bool relative, int property, double value,
                          double goal, double mix) {
    if (property == FL_SCALE_X || property == FL_SCALE_Y) {
        if (dialect == FL_SPINE_38 && value <= 0.00001)
            return value;
        if (relative)
            return value * fl_lerp(1, goal, mix);
        return value == 0 ? 0 : fl_lerp(value, goal, mix) / value;
    }
    if (relative)
        return value + mix * goal;
    const bool short_way = dialect < FL_SPINE_42 && property != FL_X && property != FL_Y;
    return value + mix * (short_way ? fl_fold(goal - value) : goal - value);
}

static void follow_locally(fl_pose *pose, const fl_constraint *constraint, const double *mix,
                           int bone) {
    const double *source = fl_values(&pose->state, constraint->target);
    double *v = fl_values(&pose->state, bone);
    const double shear = v[FL_SHEAR_Y];
    for (int p = 0; p < FL_PROPERTY_COUNT; p++)
        if (mix[p] != 0)
            v[p] = local_value(pose->rig->dialect, constraint->transform.additive, p, v[p],
                               source[p] + constraint->transform.offsets[p], mix[p]);
    // In 3.8 this shear shows only if a later constraint rebuilds the bone.
    if (pose->rig->dialect == FL_SPINE_38 && !constraint->transform.additive) {
        pose->late_shear[bone] += v[FL_SHEAR_Y] - shear;
        v[FL_SHEAR_Y] = shear;
    }
    fl_pose_rebuild(pose, bone);
}

void fl_transform_apply(fl_pose *pose, const fl_constraint *transform, const double *mixes) {
    const bool local = transform->transform.local_target;
    bool acts = local && pose->rig->dialect == FL_SPINE_38;
    for (int p = 0; p < FL_PROPERTY_COUNT; p++)
        acts = acts || mixes[p] != 0;
    if (!acts)
        return;
    fl_pose_world(pose, transform->target);
    for (int i = 0; i < transform->bones.count; i++)
        (local ? follow_locally : follow_in_world)(pose, transform, mixes, transform->bones.at[i]);
}
