#include "flat.h"

// A limb that points at the camera keeps this much of its length, so that it can be inverted.
static const double least_scale = 0.05;

static fl_vec2 project(const turn_sheet *sheet, fl_vec3 at) {
    return (fl_vec2){at.x, at.y - sheet->tilt * at.z};
}

double turn_bone_length(const turn_sheet *sheet, int joint) {
    const turn_joint *own = &sheet->joints[joint];
    return own->aim < 0
               ? 0
               : fl_distance(project(sheet, own->at), project(sheet, sheet->joints[own->aim].at));
}

static bool is_upper(const turn_sheet *sheet, int joint) {
    for (int i = 0; i < sheet->leg_count; i++)
        if (sheet->legs[i].upper == joint)
            return true;
    return false;
}

bool turn_inherits_scale(const turn_sheet *sheet, int joint) {
    for (int i = 0; i < sheet->leg_count; i++)
        if (sheet->legs[i].upper == joint || sheet->legs[i].lower == joint)
            return true;
    return joint == 0;
}

static fl_affine world_of(const turn_sheet *sheet, const turn_pose *pose, int joint) {
    const turn_place *place = &pose->joints[joint];
    const fl_vec2 at = project(sheet, place->at);
    const int aim = sheet->joints[joint].aim;
    if (aim < 0) {
        const fl_vec2 up = fl_xy(turn_direction(place, (fl_vec3){0, 1, 0}));
        const double size = fmax(1 + place->swell, least_scale);
        return (fl_affine){
            fl_multiply(fl_rotation(fl_angle(up) - FL_PI / 2), fl_diagonal(size, size)), at};
    }
    const fl_vec2 span = fl_sub(project(sheet, pose->joints[aim].at), at);
    const double along = fmax(fl_length(span) / turn_bone_length(sheet, joint), least_scale);
    // An uneven scale on a thigh would shear its shin.
    const double across = is_upper(sheet, joint) ? along : 1;
    return (fl_affine){fl_multiply(fl_rotation(fl_angle(span)), fl_diagonal(along, across)), at};
}

static void place_bone(const turn_sheet *sheet, int joint, turn_flat *flat) {
    const int parent = sheet->joints[joint].parent;
    const fl_affine from =
        parent < 0 ? (fl_affine){.m = fl_diagonal(1, 1)} : flat->bones[parent].world;
    const fl_affine world = world_of(sheet, &flat->pose, joint);
    const fl_mat2 local = fl_multiply(fl_invert(from.m, 0), world.m);
    const fl_mat2 sized = turn_inherits_scale(sheet, joint) ? local : world.m;
    flat->bones[joint] = (turn_bone){world,
                                     fl_to_local(&from, world.p),
                                     {fl_length(sized.x), fl_length(sized.y)},
                                     fl_angle(local.x) * 180 / FL_PI};
}

static bool holds(const turn_drawing *drawing, const turn_values *values, const turn_pose *pose) {
    if (drawing->when_raised >= 0)
        return pose->raised[drawing->when_raised] >= drawing->least;
    return drawing->when < 0 || values->of[drawing->when] >= drawing->least;
}

// The drawing of the nearest view; among those, the first whose condition holds.
static int drawing_for(const turn_slot *slot, const turn_values *values, const turn_pose *pose) {
    const double yaw = pose->joints[slot->joint].yaw;
    int best = -1;
    double nearest = INFINITY;
    for (int i = 0; i < slot->drawing_count; i++) {
        const turn_drawing *drawing = &slot->drawings[i];
        const double off = fabs(remainder(yaw - drawing->view, 360));
        if (off < nearest && holds(drawing, values, pose)) {
            nearest = off;
            best = i;
        }
    }
    return best >= 0 && slot->drawings[best].name ? best : -1;
}

static void arrange_slots(const turn_sheet *sheet, const turn_values *values, turn_flat *flat) {
    double depths[TURN_MAX_SLOTS];
    const turn_place *places = flat->pose.joints;
    for (int s = 0; s < sheet->slot_count; s++) {
        const turn_slot *slot = &sheet->slots[s];
        const double depth = places[slot->depth_of].at.z - places[slot->depth_from].at.z;
        const double side = sheet->joints[slot->depth_of].at.z;
        const double away = -fl_sign(side) * cos(places[slot->depth_from].yaw * FL_PI / 180);
        flat->shown[s] = drawing_for(slot, values, &flat->pose);
        flat->farness[s] = slot->shaded && side != 0 ? fl_smooth(away, -0.2, 0.8) : 0;
        depths[s] = depth + slot->bias;
        int at = s;
        for (; at > 0 && depths[flat->order[at - 1]] > depths[s] + 1e-9; at--)
            flat->order[at] = flat->order[at - 1];
        flat->order[at] = s;
    }
}

void turn_project(const turn_sheet *sheet, const turn_values *values, turn_flat *flat) {
    for (int j = 0; j < sheet->joint_count; j++)
        place_bone(sheet, j, flat);
    arrange_slots(sheet, values, flat);
}

void turn_flatten(const turn_sheet *sheet, const turn_values *values, turn_flat *flat) {
    turn_pose_solve(sheet, values, &flat->pose);
    turn_project(sheet, values, flat);
}

turn_values turn_facing(const turn_sheet *sheet, turn_values values, double view) {
    for (int j = 0; j < sheet->joint_count; j++)
        if (sheet->joints[j].view >= 0)
            values.of[sheet->joints[j].view] = view;
    return values;
}

turn_footing turn_footing_of(const turn_sheet *sheet, const turn_flat *flat, int leg) {
    const turn_leg *own = &sheet->legs[leg];
    const turn_place *foot = &flat->pose.joints[own->foot];
    return (turn_footing){
        .target = fl_to_local(&flat->bones[0].world, flat->bones[own->end].world.p),
        .mix = fl_clamp(1 - foot->release, 0, 1),
        .depth = -sheet->tilt * foot->at.z,
        .bend_positive = flat->bones[own->lower].rotation >= 0,
    };
}

fl_color turn_tint(const turn_slot *slot, double farness) {
    return (fl_color){fl_lerp(1, slot->far.r, farness), fl_lerp(1, slot->far.g, farness),
                      fl_lerp(1, slot->far.b, farness), 1};
}
