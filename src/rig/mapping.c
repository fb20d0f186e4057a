// Transform constraints from Spine 4.3: any property of the source may drive any of the bones'.
#include "rig/angles.h"
#include "rig/constraints.h"

static fl_affine unplaced(const fl_pose *pose, fl_affine world) {
    const fl_vec2 k = pose->placement.scale;
    return (fl_affine){fl_pose_unplaced(pose, world.m), {world.p.x / k.x, world.p.y / k.y}};
}

static fl_affine placed(const fl_pose *pose, fl_affine plain) {
    const fl_mat2 k = fl_diagonal(pose->placement.scale.x, pose->placement.scale.y);
    return (fl_affine){fl_multiply(k, plain.m), fl_apply(k, plain.p)};
}

double fl_mapping_read(fl_pose *pose, int bone, int property, bool local, const double *offsets) {
    if (local)
        return fl_values(&pose->state, bone)[property] + offsets[property];
    const fl_affine source = unplaced(pose, *fl_pose_world(pose, bone));
    switch (property) {
    case FL_ROTATION: {
        const double sense = fl_det(source.m) > 0 ? 1 : -1;
        const double angle = fl_degrees_of(source.m.x) + sense * offsets[FL_ROTATION];
        return angle < 0 ? angle + 360 : angle;
    }
    case FL_X:
        return fl_to_world(&source, (fl_vec2){offsets[FL_X], offsets[FL_Y]}).x;
    case FL_Y:
        return fl_to_world(&source, (fl_vec2){offsets[FL_X], offsets[FL_Y]}).y;
    case FL_SCALE_X:
        return fl_length(source.m.x) + offsets[FL_SCALE_X];
    case FL_SCALE_Y:
        return fl_length(source.m.y) + offsets[FL_SCALE_Y];
    default:
        return fl_axes_span(source.m) - 90 + offsets[FL_SHEAR_Y];
    }
}

static void write_world(fl_affine *w, int property, double goal, double mix, bool additive) {
    switch (property) {
    case FL_ROTATION:
        w->m = fl_turned(w->m, mix * fl_wrap(goal - (additive ? 0 : fl_degrees_of(w->m.x))));
        break;
    case FL_X:
        w->p.x += mix * (goal - (additive ? 0 : w->p.x));
        break;
    case FL_Y:
        w->p.y += mix * (goal - (additive ? 0 : w->p.y));
        break;
    case FL_SCALE_X:
        w->m.x = fl_axis_scaled(w->m.x, goal, mix, additive);
        break;
    case FL_SCALE_Y:
        w->m.y = fl_axis_scaled(w->m.y, goal, mix, additive);
        break;
    default:
        w->m.y = fl_rotate(
            w->m.y, mix * (additive ? goal : fl_wrap(goal + 90 - fl_axes_span(w->m))) * FL_DEGREE);
    }
}

static void write_local(double *v, int property, double goal, double mix, bool additive) {
    if (!additive)
        v[property] = fl_lerp(v[property], goal, mix);
    else if (property == FL_SCALE_X || property == FL_SCALE_Y)
        v[property] *= fl_lerp(1, goal, mix);
    else
        v[property] += mix * goal;
}

static void map_bone(fl_pose *pose, const fl_constraint *constraint, const double *mixes,
                     int bone) {
    const fl_transform *transform = &constraint->transform;
    fl_affine plain = unplaced(pose, pose->world[bone]);
    for (int i = 0; i < transform->mapping_count; i++) {
        const fl_mapping *map = &transform->mappings[i];
        if (mixes[map->to] == 0)
            continue;
        const double reading = fl_mapping_read(pose, constraint->target, map->from,
                                               transform->local_source, transform->offsets);
        double goal = map->to_offset + (reading - map->from_offset) * map->scale;
        if (transform->clamp)
            goal = fl_clamp(goal, fmin(map->to_offset, map->max), fmax(map->to_offset, map->max));
        if (transform->local_target)
            write_local(fl_values(&pose->state, bone), map->to, goal, mixes[map->to],
                        transform->additive);
        else
            write_world(&plain, map->to, goal, mixes[map->to], transform->additive);
    }
    if (transform->local_target) {
        fl_pose_rebuild(pose, bone);
    } else {
        pose->world[bone] = placed(pose, plain);
        fl_pose_recover(pose, bone);
    }
}

void fl_mapping_apply(fl_pose *pose, const fl_constraint *transform, const double *mixes) {
    bool acts = false;
    for (int p = 0; p < FL_PROPERTY_COUNT; p++)
        acts = acts || mixes[p] != 0;
    for (int i = 0; acts && i < transform->bones.count; i++)
        map_bone(pose, transform, mixes, transform->bones.at[i]);
}
