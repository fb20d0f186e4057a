// The order of a solve.
#include "rig/constraints.h"

#include <string.h>

bool fl_pose_init(fl_pose *pose, const fl_outfit *outfit, fl_arena *arena, fl_error *err) {
    const fl_rig *rig = outfit->rig;
    *pose = (fl_pose){
        .rig = rig,
        .outfit = outfit,
        .world = FL_NEW(arena, fl_affine, rig->bone_count, err),
        .stale = FL_NEW(arena, bool, rig->bone_count, err),
        .angles = FL_NEW(arena, fl_known_angle, rig->bone_count, err),
        .late_shear = FL_NEW(arena, double, rig->bone_count, err),
        .path_points = FL_NEW(arena, fl_vec2, rig->most_vertices, err),
        .path_lengths = FL_NEW(arena, double, rig->most_vertices / 3, err),
    };
    for (int b = 0; pose->angles && b < rig->bone_count; b++)
        pose->angles[b].degrees = NAN;
    return pose->world && pose->stale && pose->angles && pose->late_shear && pose->path_points &&
           pose->path_lengths && fl_state_init(&pose->state, rig, arena, err);
}

static void slide(fl_pose *pose, const fl_constraint *constraint, const double *values,
                  const fl_solve_hooks *hooks) {
    const fl_slider *slider = &constraint->slider;
    if (values[FL_MIX] == 0 || !hooks->slide)
        return;
    double time = values[FL_SLIDER_TIME];
    if (constraint->target >= 0) {
        const double no_offsets[FL_PROPERTY_COUNT] = {0};
        const double reading =
            fl_mapping_read(pose, constraint->target, slider->property, slider->local, no_offsets);
        time = slider->to + (reading - slider->from) * slider->scale;
    }
    hooks->slide(hooks->clips, pose, slider, time, values[FL_MIX]);
    for (int i = 0; i < constraint->bones.count; i++)
        pose->stale[constraint->bones.at[i]] = true;
}

static void constrain(fl_pose *pose, int index, const fl_solve_hooks *hooks) {
    const fl_rig *rig = pose->rig;
    const fl_constraint *constraint = &rig->constraints[index];
    const int row = fl_constraint_row(rig, index);
    const double *values = fl_values(&pose->state, row);
    for (int i = 0; i < constraint->bones.count; i++) {
        const int bone = constraint->bones.at[i], parent = rig->bones[bone].parent;
        if (parent >= 0)
            fl_pose_world(pose, parent);
        fl_pose_world(pose, bone);
    }
    if (constraint->kind == FL_IK)
        fl_ik_apply(pose, constraint, values, fl_held(&pose->state, row));
    else if (constraint->kind == FL_TRANSFORM && rig->dialect >= FL_SPINE_43)
        fl_mapping_apply(pose, constraint, values);
    else if (constraint->kind == FL_TRANSFORM)
        fl_transform_apply(pose, constraint, values);
    else if (constraint->kind == FL_PATH)
        fl_path_apply(pose, constraint, values);
    else if (constraint->kind == FL_SLIDER)
        slide(pose, constraint, values, hooks);
    else if (hooks->dynamics)
        fl_physics_apply(pose, index, hooks->dynamics);

    for (int i = 0; i < constraint->below.count; i++) {
        const int bone = constraint->below.at[i];
        pose->stale[bone] = true;
        // Before 4.0, a constraint erases what earlier ones did beneath it.
        if (rig->dialect == FL_SPINE_38 &&
            !(constraint->kind == FL_IK && constraint->ik.keep_world_rotation))
            fl_pose_revert(pose, bone);
    }
}

void fl_pose_solve(fl_pose *pose, const fl_state *animated, fl_placement placement,
                   const fl_solve_hooks *hooks) {
    const fl_rig *rig = pose->rig;
    pose->animated = animated;
    pose->placement = placement;
    fl_state_copy(&pose->state, animated, rig);
    memset(pose->stale, true, (size_t)rig->bone_count);
    memset(pose->late_shear, 0, (size_t)rig->bone_count * sizeof *pose->late_shear);
    for (int b = 0; rig->dialect == FL_SPINE_38 && b < rig->bone_count; b++)
        fl_pose_revert(pose, b);
    for (int c = -1; c < rig->constraint_count; c++) {
        if (c >= 0 && pose->outfit->constraint_active[c])
            constrain(pose, c, hooks);
        if (hooks->after)
            hooks->after(hooks->context, pose, c);
    }
    for (int b = 0; b < rig->bone_count; b++)
        if (pose->stale[b])
            fl_pose_rebuild(pose, b);
}
