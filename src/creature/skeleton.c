// What follows from a body plan: its legs' measures and places, and its bones.
#include "creature/plan.h"

#include <stdio.h>

static fl_vec3 line_of(const fl_creature_leg *leg) {
    return fl_unit_or(fl_sub3(leg->hip, leg->foot), (fl_vec3){0, 1, 0});
}

// The pastern keeps its angle to the line from hip to foot, so the reach has a closed form.
void fl_measure_leg(fl_creature_leg *leg) {
    const fl_vec3 line = line_of(leg), pastern = fl_sub3(leg->ankle, leg->foot);
    leg->bend = fl_square_to(line, leg->bend);
    leg->upper = fl_distance3(leg->hip, leg->knee);
    leg->lower = fl_distance3(leg->knee, leg->ankle);
    const double along = fl_dot3(pastern, line), length = fl_length3(pastern);
    const double out = sqrt(fmax(length * length - along * along, 0));
    const double both = leg->upper + leg->lower;
    leg->pastern = (fl_vec2){along, copysign(out, fl_dot3(pastern, leg->bend))};
    leg->reach = along + sqrt(fmax(both * both - out * out, 0));
}

void fl_leg_frames(const fl_creature_leg *leg, const fl_vec3 joints[5], fl_vec3 across,
                   fl_mat3 sole, fl_affine3 *out) {
    for (int i = 0; i < (fl_has_ankle(leg) ? 3 : 2); i++)
        *out++ = (fl_affine3){fl_aim3(fl_sub3(joints[i + 1], joints[i]), across), joints[i]};
    const fl_mat3 foot =
        fl_multiply3(sole, fl_aim3(fl_sub3(leg->toe, leg->foot), (fl_vec3){0, 0, 1}));
    out[0] = (fl_affine3){foot, joints[3]};
    out[1] = (fl_affine3){foot, joints[4]};
}

double fl_stride_scale(const fl_creature *creature) {
    double scale = INFINITY;
    for (int i = 0; i < creature->leg_count; i++) {
        const fl_creature_leg *leg = &creature->legs[i];
        const double crouched = 0.8 * leg->hip.y;
        const double spare = sqrt(fmax(leg->reach * leg->reach - crouched * crouched, 0)) -
                             fl_level_distance(leg->hip, leg->foot);
        scale = fmin(scale, fl_clamp(spare / 0.62, 0.1 * leg->reach, leg->reach));
    }
    return scale;
}

void fl_place_legs(const fl_creature *creature, fl_leg_place *places) {
    const fl_creature_leg *legs = creature->legs;
    int middle = 0; // those on the midline go to each side in turn
    for (int i = 0; i < creature->leg_count; i++)
        places[i] = (fl_leg_place){.seat = legs[i].foot.z == 0 ? middle++ % 2 : legs[i].foot.z < 0,
                                   .group = legs[i].group};
    for (int i = 0; i < creature->leg_count; i++)
        for (int k = 0; k < creature->leg_count; k++)
            places[i].girdle +=
                places[k].seat == places[i].seat &&
                (legs[k].foot.x < legs[i].foot.x || (legs[k].foot.x == legs[i].foot.x && k < i));
}

struct builder {
    fl_creature *creature;
    fl_arena *arena;
    fl_error *err;
};

static void add_bone(const struct builder *b, const char *name, int parent, fl_affine3 frame,
                     fl_vec3 tip) {
    fl_creature *creature = b->creature;
    const int index = creature->rig.bone_count++;
    const double length = fl_distance3(frame.p, tip);
    creature->rig.bones[index] = (fl_bone){.name = name,
                                           .parent = parent,
                                           .length = length,
                                           .setup = {[FL_SCALE_X] = 1, [FL_SCALE_Y] = 1}};
    creature->drawn[index] = frame;
    creature->lengths[index] =
        (fl_asked){length, parent < 0 ? NAN : fl_distance3(frame.p, creature->drawn[parent].p)};
}

static const char *joint_name(const struct builder *b, const fl_chain *chain, const char *joint) {
    const char *sides[] = {"-right", "", "-left"};
    return fl_arena_printf(b->arena, b->err, "%s%s-%s", chain->name, sides[chain->side + 1], joint);
}

static fl_leg add_leg(const struct builder *b, fl_creature_leg *leg) {
    const char *names[] = {"hip", "knee", "ankle", "foot", "toe"};
    const fl_vec3 joints[] = {leg->hip, leg->knee, leg->ankle, leg->foot, leg->toe};
    fl_affine3 frames[5];
    fl_leg_frames(leg, joints, fl_cross3(line_of(leg), leg->bend), FL_IDENTITY3, frames);
    leg->chain.first = b->creature->rig.bone_count;
    for (int i = 0; i < 5; i++) {
        if (i == 2 && !fl_has_ankle(leg))
            continue;
        const int k = leg->chain.count++;
        add_bone(b, joint_name(b, &leg->chain, names[i]),
                 k ? leg->chain.first + k - 1 : FL_BONE_BODY, frames[k], joints[fl_mini(i + 1, 4)]);
    }
    const int foot = fl_foot_bone(leg);
    const double length = b->creature->rig.bones[foot].length;
    const fl_side side = leg->foot.z < 0 ? FL_SIDE_RIGHT : FL_SIDE_LEFT;
    return (fl_leg){.upper = leg->chain.first,
                    .lower = leg->chain.first + 1,
                    .foot = foot,
                    .side = leg->foot.z == 0 ? FL_SIDE_UNSAID : side,
                    .girdle = -1,
                    .group = leg->group,
                    .sole = {{foot, {0, 0}}, {foot, {length, 0}}},
                    .sole_count = length > 0 ? 2 : 1};
}

static void add_dangly(const struct builder *b, fl_creature_dangly *dangly) {
    const int count = dangly->chain.count = dangly->def.count;
    const fl_vec3 *points = dangly->points;
    dangly->chain.first = b->creature->rig.bone_count;
    for (int i = 0; i < count; i++) {
        const int link = fl_mini(i, count - 2);
        const fl_mat3 axes = fl_aim3(fl_sub3(points[link + 1], points[link]), (fl_vec3){0, 0, 1});
        char number[12];
        snprintf(number, sizeof number, "%d", i);
        add_bone(b, joint_name(b, &dangly->chain, number),
                 i ? dangly->chain.first + i - 1 : dangly->parent, (fl_affine3){axes, points[i]},
                 points[link + 1]);
    }
}

bool fl_build_skeleton(fl_creature *creature, fl_roles *roles, fl_arena *arena, fl_error *err) {
    const struct builder b = {creature, arena, err};
    const int most = 3 + 5 * creature->leg_count + FL_MAX_DANGLE_POINTS * creature->dangly_count;
    bool *squashes = FL_NEW(arena, bool, most, err);
    creature->rig.bones = FL_NEW(arena, fl_bone, most, err);
    creature->form.drawn = creature->drawn = FL_NEW(arena, fl_affine3, most, err);
    creature->form.squashes = squashes;
    creature->lengths = FL_NEW(arena, fl_asked, most, err);
    *roles = (fl_roles){.hips = FL_BONE_BODY,
                        .head = creature->has_head ? FL_BONE_HEAD : -1,
                        .legs = FL_NEW(arena, fl_leg, creature->leg_count, err),
                        .leg_count = creature->leg_count};
    const fl_event events[] = {{.name = "take-off", .volume = 1}, {.name = "landing", .volume = 1}};
    creature->rig.events = fl_arena_copy(arena, events, FL_CREATURE_EVENTS, sizeof *events, err);
    creature->rig.event_count = FL_CREATURE_EVENTS;
    if (err->status != FL_OK)
        return false;
    add_bone(&b, "body", -1, (fl_affine3){FL_IDENTITY3, creature->centre}, creature->centre);
    if (creature->has_head) {
        add_bone(&b, "neck", FL_BONE_BODY, (fl_affine3){FL_IDENTITY3, creature->neck},
                 creature->neck);
        add_bone(&b, "head", FL_BONE_NECK, (fl_affine3){FL_IDENTITY3, creature->head},
                 creature->head);
    }
    for (int i = 0; i < creature->dangly_count; i++)
        add_dangly(&b, &creature->danglies[i]);
    for (int i = 0; i < creature->rig.bone_count; i++)
        squashes[i] = true;
    fl_box feet = fl_box_empty();
    for (int i = 0; i < creature->leg_count; i++) {
        roles->legs[i] = add_leg(&b, &creature->legs[i]);
        feet = fl_box_add(feet, (fl_vec2){creature->legs[i].foot.x, creature->legs[i].foot.z});
    }
    creature->form.lengthwise = feet.max.x - feet.min.x > 1.5 * (feet.max.y - feet.min.y);
    return err->status == FL_OK;
}
