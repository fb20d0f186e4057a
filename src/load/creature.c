// A creature's body plan and temperament.
#include "load/creature.h"

#include "rig/two_bone.h"

#include <string.h>

enum { MOST_DANGLIES = 64 };

static const double degree = FL_PI / 180;

struct reading {
    fl_creature *creature;
    double scale;
    fl_listing names, groups;
};

fl_vec3 fl_as_triple(fl_json at, double scale, fl_vec3 fallback) {
    if (!fl_given(at))
        return fallback;
    const size_t count = json_array_size(at.value);
    if (count < 2 || count > 3) {
        fl_json_error(at, "expected [x, y] or [x, y, z]");
        return fallback;
    }
    return fl_scale3((fl_vec3){fl_as_number(fl_item(&at, 0), 0), fl_as_number(fl_item(&at, 1), 0),
                               fl_as_number(fl_item(&at, 2), 0)},
                     scale);
}

fl_temper fl_read_temper(const fl_json *object, fl_temper fallback) {
    return (fl_temper){fl_as_within(fl_get(object, "f"), fallback.f, 0.1, 60),
                       fl_as_within(fl_get(object, "z"), fallback.z, 0.05, 10),
                       fl_as_within(fl_get(object, "r"), fallback.r, -10, 10)};
}

static fl_temperament read_temperament(const fl_json *at) {
    const bool tuned = json_is_object(at->value);
    fl_temperament own = fl_temperaments[fl_as_name(tuned ? fl_get(at, "preset") : *at,
                                                    FL_TABLE(fl_temperaments), "temperament", 0)];
    if (!tuned)
        return own;
    const char *keys[FL_CHANNEL_COUNT + 1] = {[FL_CHANNEL_COUNT] = "preset"};
    memcpy((void *)keys, (const void *)fl_channel_names, sizeof fl_channel_names);
    fl_json_allow(at, FL_TABLE(keys));
    for (int c = 0; c < FL_CHANNEL_COUNT; c++) {
        const char *fields[] = {"f", "z", "r", "amount"};
        const fl_json channel = fl_get(at, fl_channel_names[c]);
        fl_json_allow(&channel, FL_NAMES(fields, c < FL_CHANNEL_LEAN ? 3 : 4));
        own.tempers[c] = fl_read_temper(&channel, own.tempers[c]);
        own.amounts[c] = fl_as_within(fl_get(&channel, "amount"), own.amounts[c], 0, 4);
    }
    return own;
}

// Legs and danglies share their names with the trunk's parts, since a shape may be `on` any.
static const char *read_name(struct reading *r, const fl_json *item, const char *kind) {
    fl_loader *loader = item->loader;
    const char *name =
        fl_as_text(fl_get(item, "name"),
                   fl_arena_printf(loader->arena, loader->err, "%s%d", kind, item->index + 1));
    if (name && fl_names_find(FL_NAMES(r->names.names, r->names.count), name) >= 0)
        fl_json_error(*item, "another part is called \"%s\" too", name);
    if (name)
        fl_listing_add(&loader->scratch, &r->names, name, loader->err);
    return name;
}

static int read_group(struct reading *r, fl_json at) {
    fl_loader *loader = at.loader;
    if (!fl_given(at))
        return -1;
    const char *name = json_is_number(at.value) ? fl_arena_printf(&loader->scratch, loader->err,
                                                                  "%g", json_number_value(at.value))
                                                : fl_as_string(at, NULL);
    const int known = name ? fl_names_find(FL_NAMES(r->groups.names, r->groups.count), name) : 0;
    if (known >= 0)
        return known;
    fl_listing_add(&loader->scratch, &r->groups, name, loader->err);
    return r->groups.count - 1;
}

// The knee is drawn, or follows from two lengths and the way that it bends.
static void read_knee(const struct reading *r, const fl_json *item, fl_creature_leg *leg) {
    const fl_json knee = fl_get(item, "knee"), lengths = fl_get(item, "lengths");
    const fl_vec3 line = fl_unit_or(fl_sub3(leg->ankle, leg->hip), (fl_vec3){0, -1, 0});
    if (fl_given(knee) == fl_given(lengths))
        fl_json_error(*item, "expected either a \"knee\", or two \"lengths\" and a \"bend\"");
    leg->knee = fl_as_triple(knee, r->scale, leg->hip);
    fl_vec3 out = fl_sub3(leg->knee, leg->hip);
    out = fl_along3(out, line, -fl_dot3(out, line));
    if (fl_length3(out) < 1e-6 * fl_distance3(leg->hip, leg->ankle))
        out = fabs(line.z) > 0.5 ? (fl_vec3){0, 1, 0} : (fl_vec3){1, 0, 0};
    leg->bend = fl_as_triple(fl_get(item, "bend"), 1, out);
    if (!fl_given(lengths))
        return;
    fl_as_pair(lengths, (fl_vec2){0});
    const double upper = r->scale * fl_as_positive(fl_item(&lengths, 0), 1),
                 lower = r->scale * fl_as_positive(fl_item(&lengths, 1), 1);
    leg->knee = fl_two_bone_joint(&(fl_limb_job){leg->hip, leg->ankle, leg->bend, upper, lower});
    // If they fall short, the foot hangs where they end.
    const fl_vec3 end =
        fl_along3(leg->knee, fl_unit_or(fl_sub3(leg->ankle, leg->knee), line), lower);
    const fl_vec3 short_by = fl_sub3(end, leg->ankle);
    if (fl_length3(short_by) < 1e-9 * upper)
        return;
    leg->foot = fl_add3(leg->foot, short_by);
    leg->toe = fl_add3(leg->toe, short_by);
    leg->ankle = fl_add3(leg->ankle, short_by);
}

static void check_leg(const struct reading *r, const fl_json *item, const fl_creature_leg *leg,
                      fl_vec3 home) {
    const double needed = fl_distance3(leg->hip, home);
    if (!(fmin(leg->upper, leg->lower) > 1e-6 * needed) || !(leg->hip.y > 0))
        fl_json_error(*item,
                      "leg \"%s\" needs a hip above the ground, and a knee apart from both "
                      "hip and foot",
                      leg->chain.name);
    else if (leg->reach < needed * (1 - 1e-9))
        fl_json_error(*item,
                      "leg \"%s\" cannot reach the ground: it reaches %.4g, and its foot's place "
                      "there is %.4g from the hip. Lengthen it, or lower the hip",
                      leg->chain.name, leg->reach / r->scale, needed / r->scale);
    else if (fabs(leg->upper - leg->lower) > 0.75 * fl_distance3(leg->hip, leg->ankle))
        fl_json_error(*item,
                      "leg \"%s\" cannot fold far enough to step; make its two lengths "
                      "more alike",
                      leg->chain.name);
}

static void add_leg(struct reading *r, const fl_json *item, fl_creature_leg leg, int side,
                    fl_json group) {
    fl_creature *creature = r->creature;
    fl_vec3 *points[] = {&leg.hip, &leg.knee, &leg.ankle, &leg.foot, &leg.toe, &leg.bend};
    for (int i = 0; i < FL_COUNT(points); i++)
        *points[i] = fl_on_side(*points[i], side);
    leg.chain.side = side;
    leg.group = read_group(r, group);
    if (creature->leg_count == FL_MAX_LEGS)
        fl_json_error(*item, "a creature may have %d legs", FL_MAX_LEGS);
    else if (creature->leg_count && (leg.group < 0) != (creature->legs[0].group < 0))
        fl_json_error(*item, "give every leg a \"group\", or none");
    else if (FL_ADD(item->loader, creature->legs, creature->leg_count))
        creature->legs[creature->leg_count - 1] = leg;
}

static void read_leg(struct reading *r, const fl_json *item) {
    FL_ALLOW(item, "name", "hip", "knee", "lengths", "bend", "ankle", "foot", "toe", "group",
             "mirror");
    fl_creature_leg leg = {.chain.name = read_name(r, item, "leg"),
                           .hip = fl_as_triple(fl_need(item, "hip"), r->scale, (fl_vec3){0})};
    leg.foot = fl_as_triple(fl_get(item, "foot"), r->scale, (fl_vec3){leg.hip.x, 0, leg.hip.z});
    leg.ankle = fl_as_triple(fl_get(item, "ankle"), r->scale, leg.foot);
    leg.toe = fl_as_triple(fl_get(item, "toe"), r->scale, leg.foot);
    if (leg.toe.y != leg.foot.y)
        fl_json_error(fl_get(item, "toe"), "expected the same height as the foot");
    const fl_vec3 home = fl_leg_home(&leg);
    read_knee(r, item, &leg);
    fl_measure_leg(&leg);
    check_leg(r, item, &leg, home);
    const fl_json group = fl_get(item, "group");
    const bool mirrored = fl_flag(item, "mirror", false);
    if (mirrored && leg.hip.z + leg.foot.z <= 0)
        fl_json_error(*item, "expected the left leg of a mirrored pair, with z above 0");
    if (mirrored && fl_given(group) && json_array_size(group.value) != 2)
        fl_json_error(group, "expected two groups, for the left leg and the right");
    add_leg(r, item, leg, mirrored, mirrored ? fl_item(&group, 0) : group);
    if (mirrored)
        add_leg(r, item, leg, -1, fl_item(&group, 1));
}

static int read_chain(const struct reading *r, const fl_json *list, int side, fl_vec3 *out) {
    const int count = fl_length_of(*list);
    if (count < 2 || count > FL_MAX_DANGLE_POINTS)
        return fl_json_fail(*list, "expected 2 to %d points", FL_MAX_DANGLE_POINTS);
    FL_EACH (item, list) {
        out[item.index] = fl_on_side(fl_as_triple(item, r->scale, (fl_vec3){0}), side);
        if (item.index && fl_distance3(out[item.index], out[item.index - 1]) < 1e-6 * r->scale)
            fl_json_error(item, "expected a point apart from the one before");
    }
    return count;
}

static void read_dangly(struct reading *r, const fl_json *item) {
    const char *parents[] = {"body", "neck", "head"};
    fl_creature *creature = r->creature;
    const fl_temperament *own = &creature->temperament;
    FL_ALLOW(item, "name", "on", "points", "aloft", "flap", "sway", "give", "f", "z", "r",
             "mirror");
    const fl_json points = fl_need(item, "points"), aloft = fl_get(item, "aloft");
    const char *name = read_name(r, item, "dangly");
    const int sides = fl_flag(item, "mirror", false);
    for (int side = sides; side >= -sides && fl_json_ok(item); side -= 2) {
        fl_creature_dangly *dangly =
            FL_ADD(item->loader, creature->danglies, creature->dangly_count);
        if (!dangly)
            return;
        *dangly = (fl_creature_dangly){
            .chain = {.name = name, .side = side},
            .parent = fl_as_name(fl_get(item, "on"), FL_NAMES(parents, creature->has_head ? 3 : 1),
                                 "part", FL_BONE_BODY),
            .beat = fl_as_within(fl_get(item, "flap"), 0, 0, 30),
            .sway = degree * fl_as_within(fl_get(item, "sway"), 0, 0, 60),
            .def = {.temper = fl_read_temper(item, own->tempers[FL_CHANNEL_DANGLE]),
                    .give = own->amounts[FL_CHANNEL_DANGLE] *
                            fl_as_within(fl_get(item, "give"), 1, 0, 4)}};
        dangly->def.count = read_chain(r, &points, side, dangly->points);
        if (read_chain(r, fl_given(aloft) ? &aloft : &points, side, dangly->aloft) !=
            dangly->def.count)
            fl_json_error(aloft, "expected as many points as \"points\" has");
    }
    if (creature->dangly_count > MOST_DANGLIES)
        fl_json_error(*item, "a creature may have %d danglies", MOST_DANGLIES);
}

static bool read_plan(const fl_json *body, double scale, fl_creature *creature) {
    const char *trunk[] = {"body", "neck", "head"};
    struct reading r = {creature, scale, .names = {0}};
    for (int i = 0; i < FL_COUNT(trunk); i++)
        fl_listing_add(&body->loader->scratch, &r.names, trunk[i], body->loader->err);
    FL_ALLOW(body, "center", "neck", "head", "legs", "danglies", "bob", "squash", "heading-offset",
             "colors", "shapes", "markings", "eyes", "line", "ink", "brush");
    const fl_json legs = fl_need(body, "legs"), danglies = fl_get(body, "danglies");
    creature->has_head = fl_given(fl_get(body, "head"));
    creature->head = fl_as_triple(fl_get(body, "head"), scale, (fl_vec3){0});
    creature->neck = fl_as_triple(fl_get(body, "neck"), scale, creature->head);
    if (fl_given(fl_get(body, "neck")))
        fl_need(body, "head");
    creature->bob = fl_as_within(fl_get(body, "bob"), 1, 0, 4);
    creature->squash = fl_as_within(fl_get(body, "squash"), 1, 0, 4);
    creature->heading_offset = degree * fl_as_within(fl_get(body, "heading-offset"), 0, -360, 360);
    FL_EACH (item, &legs) {
        read_leg(&r, &item);
    }
    FL_EACH (item, &danglies) {
        read_dangly(&r, &item);
    }
    if (creature->leg_count == 0)
        return fl_json_fail(legs, "expected at least one leg");
    double hips = 0;
    for (int i = 0; i < creature->leg_count; i++)
        hips += creature->legs[i].hip.y / creature->leg_count;
    creature->centre.y = scale * fl_as_positive(fl_get(body, "center"), hips / scale);
    return fl_json_ok(body);
}

static bool refuse_rig_fields(const fl_casting *casting) {
    const char *keys[] = {"skeleton",    "parts",    "image", "clips", "atlas",
                          "atlas-alpha", "skin",     "faces", "roles", "timeline",
                          "feet",        "danglies", "take"};
    for (int i = 0; i < FL_COUNT(keys); i++)
        if (fl_given(fl_casting_get(casting, keys[i])))
            return fl_json_fail(fl_casting_get(casting, keys[i]),
                                "a creature takes no \"%s\": its \"body\" is all of it", keys[i]);
    const fl_json path = fl_casting_get(casting, "path");
    return !json_is_string(path.value) ||
           fl_json_fail(path, "expected a list of keys, since a creature has no clips");
}

static bool make_figure(fl_loader *loader, const fl_casting *casting, fl_creature *creature,
                        fl_actor *actor) {
    fl_figure *figure = &actor->figure;
    const fl_shown_form drawn = {&creature->form, creature->drawn, 1, 0};
    const fl_box box = fl_box_add(fl_form_bounds(&drawn, 0), (fl_vec2){0, 0});
    figure->extent = fl_sub(box.max, box.min);
    figure->height = actor->scale.y *
                     fl_as_positive(fl_casting_get(casting, "height"), box.max.y / actor->scale.y);
    figure->leg_length = fl_stride_scale(creature);
    figure->lengths = FL_LOAD(loader, double, creature->rig.bone_count);
    for (int b = 0; figure->lengths && b < creature->rig.bone_count; b++)
        figure->lengths[b] = creature->rig.bones[b].length;
    actor->creature = creature;
    actor->solid = true;
    actor->facing = 1;
    actor->library = FL_LOAD(loader, fl_library, 1);
    actor->build =
        (fl_build){.height = figure->height,
                   .leg_length = figure->leg_length,
                   .waist = fl_xy(creature->centre),
                   .head = fl_xy(creature->has_head ? creature->head : creature->centre)};
    return fl_loader_ok(loader) && fl_outfit_init(&figure->outfit, &creature->rig, (fl_indices){0},
                                                  loader->arena, loader->err);
}

bool fl_read_creature(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor) {
    fl_loader *loader = &reader->loader;
    const fl_json body = fl_casting_get(casting, "body");
    const fl_json temperament = fl_casting_get(casting, "temperament");
    const fl_json heading = fl_casting_get(casting, "heading");
    fl_creature *creature = FL_LOAD(loader, fl_creature, 1);
    if (!creature || !refuse_rig_fields(casting))
        return false;
    creature->rig = (fl_rig){.path = fl_arena_text(loader->arena, body.file, loader->err),
                             .dialect = FL_SPINE_43,
                             .reference_scale = 100};
    creature->temperament = read_temperament(&temperament);
    if (!read_plan(&body, actor->scale.y, creature) ||
        !fl_build_skeleton(creature, &actor->figure.roles, loader->arena, loader->err))
        return false;
    creature->heading = degree * fl_as_number(heading, actor->scale.x < 0 ? 180 : NAN);
    double height = 1.3 * creature->centre.y;
    for (int b = 0; b < creature->rig.bone_count; b++)
        height = fmax(height, creature->drawn[b].p.y);
    return fl_read_form(&body, actor->scale.y, height, creature) &&
           make_figure(loader, casting, creature, actor);
}

static void read_rig_dangly(const fl_json *item, const fl_rig *rig, fl_rig_dangly *dangly) {
    FL_ALLOW(item, "bones", "give", "f", "z", "r");
    const fl_json bones = fl_need(item, "bones");
    dangly->def = (fl_dangle_def){1, fl_read_temper(item, FL_DANGLE_TEMPER),
                                  fl_as_within(fl_get(item, "give"), 1, 0, 4)};
    FL_EACH_OR_ONE (name, &bones) {
        const int bone = fl_as_name(name, fl_bone_names(rig), "bone", -1),
                  used = dangly->def.count - 1;
        if (bone < 0)
            return;
        if (used == FL_MAX_DANGLE_POINTS - 1)
            fl_json_error(name, "a dangly may have %d bones", used);
        else if (used && rig->bones[bone].parent != dangly->bones[used - 1])
            fl_json_error(name, "expected a child of \"%s\"",
                          rig->bones[dangly->bones[used - 1]].name);
        else
            dangly->bones[dangly->def.count++ - 1] = bone;
    }
    if (dangly->def.count < 2 || rig->bones[dangly->bones[dangly->def.count - 2]].length == 0)
        fl_json_error(bones, "expected a run of bones, the last of which has a length");
}

bool fl_read_rig_danglies(const fl_casting *casting, fl_actor *actor) {
    const char *keys[] = {"temperament", "heading"};
    for (int i = 0; i < FL_COUNT(keys); i++)
        if (fl_given(fl_casting_get(casting, keys[i])))
            return fl_json_fail(fl_casting_get(casting, keys[i]),
                                "this is for a creature, which has a \"body\"");
    const fl_json list = fl_casting_get(casting, "danglies");
    FL_EACH (item, &list) {
        if (FL_ADD(item.loader, actor->danglies, actor->dangly_count))
            read_rig_dangly(&item, actor->figure.outfit.rig, &actor->danglies[item.index]);
    }
    return fl_json_ok(&list);
}
