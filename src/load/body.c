// A creature's body plan: its trunk, legs and danglies.
#include "load/creature.h"

#include "rig/two_bone.h"

enum { MOST_DANGLIES = 64 };

static const double degree = FL_PI / 180;

struct reading {
    fl_creature *creature;
    double scale;
    fl_listing names, groups;
};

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

// Seen from the side, a pair of hanging legs would otherwise stand as one.
static double read_stagger(const struct reading *r, const fl_json *item,
                           const fl_creature_leg *leg) {
    const double out = fl_level_distance(leg->hip, leg->foot);
    const double spare = sqrt(fmax(leg->reach * leg->reach - leg->hip.y * leg->hip.y, 0)) - out;
    const double usual = out < leg->hip.y / 2 ? fl_clamp(spare / 3, 0, 0.1 * leg->hip.y) : 0;
    const double most = leg->reach / 3 / r->scale;
    return r->scale * fl_as_within(fl_get(item, "stagger"), usual / r->scale, -most, most);
}

static void add_leg(struct reading *r, const fl_json *item, fl_creature_leg leg, int side,
                    fl_json group) {
    fl_creature *creature = r->creature;
    fl_vec3 *points[] = {&leg.hip, &leg.knee, &leg.ankle, &leg.foot, &leg.toe, &leg.bend};
    for (int i = 0; i < FL_COUNT(points); i++)
        *points[i] = fl_on_side(*points[i], side);
    leg.chain.side = side;
    leg.stagger *= side;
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
             "mirror", "stagger");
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
    leg.stagger = read_stagger(r, item, &leg);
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

static void read_pose(const struct reading *r, const fl_json *list,
                      const fl_creature_dangly *dangly, fl_vec3 *out) {
    if (read_chain(r, list, dangly->chain.side, out) != dangly->def.count)
        fl_json_error(*list, "expected as many points as \"points\" has");
}

static fl_vec2 read_stroke(const fl_json *item, bool mirrored) {
    const fl_json stroke = fl_get(item, "stroke");
    if (!fl_given(stroke))
        return (fl_vec2){0};
    fl_as_pair(stroke, (fl_vec2){0});
    const double low = fl_as_within(fl_item(&stroke, 0), 0, -180, 180),
                 high = fl_as_within(fl_item(&stroke, 1), 0, -180, 180);
    if (!mirrored)
        fl_json_error(stroke, "only a dangly with \"mirror\" has a stroke");
    else if (low >= high)
        fl_json_error(stroke, "expected the lower angle first");
    return (fl_vec2){degree * low, degree * high};
}

static void read_dangly(struct reading *r, const fl_json *item) {
    const char *parents[] = {"body", "neck", "head"};
    fl_creature *creature = r->creature;
    const fl_temperament *own = &creature->temperament;
    FL_ALLOW(item, "name", "on", "points", "aloft", "flap", "stroke", "grow", "sway", "give", "f",
             "z", "r", "mirror", "angry", "afraid");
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
            .stroke = read_stroke(item, sides),
            .grow = fl_as_within(fl_get(item, "grow"), 1, 0.25, 4),
            .sway = degree * fl_as_within(fl_get(item, "sway"), 0, 0, 60),
            .def = {.temper = fl_read_temper(item, own->tempers[FL_CHANNEL_DANGLE]),
                    .give = own->amounts[FL_CHANNEL_DANGLE] *
                            fl_as_within(fl_get(item, "give"), 1, 0, 4)}};
        dangly->def.count = read_chain(r, &points, side, dangly->points);
        read_pose(r, fl_given(aloft) ? &aloft : &points, dangly, dangly->aloft);
        for (int i = FL_ANGRY; i < FL_HUMOURS; i++) {
            const fl_json pose = fl_get(item, fl_humour_names[i]);
            dangly->moved[i] = fl_given(pose);
            if (dangly->moved[i])
                read_pose(r, &pose, dangly, dangly->moods[i]);
        }
    }
    if (creature->dangly_count > MOST_DANGLIES)
        fl_json_error(*item, "a creature may have %d danglies", MOST_DANGLIES);
}

bool fl_read_body(const fl_json *body, double scale, fl_creature *creature) {
    const char *trunk[] = {"body", "neck", "head"};
    struct reading r = {creature, scale, .names = {0}};
    for (int i = 0; i < FL_COUNT(trunk); i++)
        fl_listing_add(&body->loader->scratch, &r.names, trunk[i], body->loader->err);
    FL_ALLOW(body, "center", "neck", "head", "legs", "danglies", "bob", "squash", "heading-offset",
             "cheat", "soar", "colors", "shapes", "markings", "eyes", "line", "ink", "brush");
    const fl_json legs = fl_need(body, "legs"), danglies = fl_get(body, "danglies");
    creature->has_head = fl_given(fl_get(body, "head"));
    creature->head = fl_as_triple(fl_get(body, "head"), scale, (fl_vec3){0});
    creature->neck = fl_as_triple(fl_get(body, "neck"), scale, creature->head);
    if (fl_given(fl_get(body, "neck")))
        fl_need(body, "head");
    creature->bob = fl_as_within(fl_get(body, "bob"), 1, 0, 4);
    creature->squash = fl_as_within(fl_get(body, "squash"), 1, 0, 4);
    creature->cheat = degree * fl_as_within(fl_get(body, "cheat"), 0, 0, 30);
    creature->soar = degree * fl_as_within(fl_get(body, "soar"), 0, 0, 60);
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
