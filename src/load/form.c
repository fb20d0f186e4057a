// A creature's look: its shapes, their markings and its eyes.
#include "creature/loft.h"
#include "load/creature.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LOFTS = 128, MOST_SECTIONS = 64, MOST_MARKS = 128, MOST_KNOTS = 256 };

struct reading {
    fl_creature *creature;
    fl_loader *loader;
    const fl_json *colors;
    double scale, height, line;
    fl_listing parts; // what a shape may be on: the trunk's bones, then each chain
    const fl_chain **chains;
    int trunk_count;
    int sides[MOST_LOFTS]; // of those that the shapes give
};

static const fl_color plain = {0.78, 0.6, 0.4, 1};

// A name from the palette, or a colour as anywhere else.
static fl_color read_color(const struct reading *r, fl_json at, fl_color fallback) {
    const char *text = fl_as_string(at, NULL);
    fl_color parsed;
    if (!text || !fl_given(*r->colors) ||
        (!fl_get(r->colors, text).value && fl_color_parse(text, &parsed)))
        return fl_as_color(at, fallback);
    fl_listing names = {0};
    FL_EACH_FIELD (field, r->colors) {
        fl_listing_add(&r->loader->scratch, &names, field.key, r->loader->err);
    }
    fl_as_name(at, FL_NAMES(names.names, names.count), "colour", -1);
    return fl_as_color(fl_get(r->colors, text), fallback);
}

static bool list_parts(struct reading *r) {
    const fl_creature *creature = r->creature;
    fl_loader *loader = r->loader;
    const int count = creature->leg_count + creature->dangly_count;
    r->trunk_count = creature->has_head ? 3 : 1;
    r->chains = FL_NEW(&loader->scratch, const fl_chain *, r->trunk_count + count, loader->err);
    for (int i = 0; i < r->trunk_count; i++)
        fl_listing_add(&loader->scratch, &r->parts, creature->rig.bones[i].name, loader->err);
    for (int i = 0; r->chains && i < count; i++) {
        const fl_chain *chain = i < creature->leg_count
                                    ? &creature->legs[i].chain
                                    : &creature->danglies[i - creature->leg_count].chain;
        r->chains[r->trunk_count + i] = chain;
        fl_listing_add(&loader->scratch, &r->parts, chain->name, loader->err);
    }
    return fl_loader_ok(loader);
}

// Each loft is a slot too, so that a check on pixels can choose some of them.
static bool add_loft(struct reading *r, const char *name, int side, fl_loft_def def) {
    fl_rig *rig = &r->creature->rig;
    def.grain = r->height / 40;
    if (rig->slot_count < MOST_LOFTS)
        r->sides[rig->slot_count] = side;
    if (!FL_ADD(r->loader, rig->slots, rig->slot_count))
        return false;
    rig->slots[rig->slot_count - 1] = (fl_slot){.name = name, .setup = {1, 1, 1, 1}};
    return fl_add_loft(r->creature, &def, r->loader->arena, r->loader->err);
}

static int read_sections(const struct reading *r, const fl_json *list, int side, fl_section *out) {
    const int count = fl_length_of(*list);
    if (count < 1 || count > MOST_SECTIONS)
        return fl_json_fail(*list, "expected 1 to %d sections", MOST_SECTIONS);
    FL_EACH (item, list) {
        const int i = item.index;
        if (json_array_size(item.value) != 4 && json_array_size(item.value) != 5)
            return fl_json_fail(item, "expected [x, y, z, radius] or [x, y, z, radius, across]");
        const fl_vec3 centre = {fl_as_number(fl_item(&item, 0), 0),
                                fl_as_number(fl_item(&item, 1), 0),
                                fl_as_number(fl_item(&item, 2), 0)};
        const double up = fl_as_positive(fl_item(&item, 3), 1);
        out[i] = (fl_section){fl_on_side(fl_scale3(centre, r->scale), side), up * r->scale,
                              fl_as_positive(fl_item(&item, 4), up) * r->scale};
        if (i && fl_distance3(out[i].centre, out[i - 1].centre) < 1e-6 * r->height)
            fl_json_error(item, "expected a centre apart from the one before");
    }
    return count;
}

static void read_shape(struct reading *r, const fl_json *item) {
    FL_ALLOW(item, "name", "on", "color", "sections", "across", "mirror", "join", "melt", "line");
    const fl_json on = fl_get(item, "on"), sections = fl_need(item, "sections");
    const fl_names trunk = FL_NAMES(r->parts.names, r->trunk_count);
    const bool spans = json_array_size(on.value) == 2;
    const fl_names legs = FL_NAMES(r->parts.names, r->trunk_count + r->creature->leg_count);
    const int part = spans ? fl_as_name(fl_item(&on, 1), legs, "part", 0)
                           : fl_as_name(on, FL_NAMES(r->parts.names, r->parts.count), "part", 0);
    const int from = spans ? fl_as_name(fl_item(&on, 0), trunk, "part", 0) : part;
    const bool paired = r->chains[part] && r->chains[part]->side;
    const int sides = paired || fl_flag(item, "mirror", false);
    fl_section read[MOST_SECTIONS];
    for (int side = sides; side >= -sides; side -= 2) {
        const fl_chain *chain = r->chains[part + (paired && side < 0)];
        const fl_loft_def def = {
            .sections = read,
            .count = read_sections(r, &sections, side, read),
            .across = fl_on_side(fl_as_triple(fl_get(item, "across"), 1, (fl_vec3){0, 0, 1}), side),
            .chain = chain,
            .from = from,
            .to = spans && chain ? chain->first + 1 : part,
            .color = read_color(r, fl_get(item, "color"), plain),
            .line = r->line * fl_as_within(fl_get(item, "line"), 1, 0, 10)};
        if (r->creature->form.loft_count >= MOST_LOFTS)
            fl_json_error(*item, "a creature may have %d shapes", MOST_LOFTS);
        if (fl_json_ok(item))
            add_loft(r, fl_as_text(fl_get(item, "name"), r->parts.names[from]), side, def);
    }
}

static bool carries_a_shape(const fl_form *form, int first, int count) {
    for (int i = 0; i < form->ring_count; i++)
        if (form->rings[i].bones[1] >= first && form->rings[i].bones[1] < first + count)
            return true;
    return false;
}

// A plain tapered limb through a chain's joints.
static void flesh_out(struct reading *r, const fl_chain *chain) {
    const fl_creature *creature = r->creature;
    fl_section sections[FL_MAX_DANGLE_POINTS];
    int count = 0;
    for (int i = 0; i < chain->count; i++) {
        const double radius =
            r->height * fl_lerp(0.065, 0.018, sqrt((double)i / (chain->count - 1)));
        fl_vec3 at = creature->drawn[chain->first + i].p;
        at.y = fmax(at.y, radius);
        if (count == 0 || fl_distance3(at, sections[count - 1].centre) > radius)
            sections[count++] = (fl_section){at, radius, radius};
    }
    add_loft(r, chain->name, chain->side,
             (fl_loft_def){sections, count, {0, 0, 1}, chain, .color = plain, .line = r->line});
}

// A body or a limb with no shape is given a plain one, so that a plan can be tried before it is
// drawn.
static void fill_in(struct reading *r) {
    const fl_creature *creature = r->creature;
    if (!carries_a_shape(&creature->form, FL_BONE_BODY, r->trunk_count)) {
        const double y = creature->centre.y, deep = 0.3 * y, round = 0.8 * deep;
        fl_box hips = {{-deep / 2, deep}, {deep / 2, deep}};
        for (int i = 0; i < creature->leg_count; i++)
            hips =
                fl_box_add(hips, (fl_vec2){creature->legs[i].hip.x, fabs(creature->legs[i].hip.z)});
        const fl_section trunk[] = {{{hips.min.x, y, 0}, round, hips.max.y},
                                    {{(hips.min.x + hips.max.x) / 2, y, 0}, deep, 1.2 * hips.max.y},
                                    {{hips.max.x, y, 0}, round, hips.max.y}};
        const fl_section head[] = {
            {creature->head, round, round},
            {fl_add3(creature->head, (fl_vec3){1.4 * round, 0, 0}), round / 3, round / 3}};
        add_loft(r, "body", 0, (fl_loft_def){trunk, 3, {0, 0, 1}, .color = plain, .line = r->line});
        if (creature->has_head)
            add_loft(
                r, "head", 0,
                (fl_loft_def){
                    head, 2, {0, 0, 1}, NULL, FL_BONE_HEAD, FL_BONE_HEAD, plain, .line = r->line});
    }
    for (int i = r->trunk_count; i < r->parts.count && fl_loader_ok(r->loader); i++)
        if (!carries_a_shape(&creature->form, r->chains[i]->first, r->chains[i]->count))
            flesh_out(r, r->chains[i]);
}

static bool is_called(const struct reading *r, int loft, int named) {
    const fl_slot *slots = r->creature->rig.slots;
    return named >= 0 && strcmp(slots[loft].name, slots[named].name) == 0;
}

static int read_shape_name(const struct reading *r, fl_json at) {
    return fl_as_name(at, fl_slot_names(&r->creature->rig), "shape", -1);
}

// The lofts come in the order of the shapes, a mirrored one's left and then its right.
static void read_joins(struct reading *r, const fl_json *shapes) {
    int loft = 0;
    FL_EACH (item, shapes) {
        const int host = read_shape_name(r, fl_get(&item, "join"));
        const double melt =
            r->scale * fl_as_positive(fl_get(&item, "melt"), 0.04 * r->height / r->scale);
        if (host >= loft)
            fl_json_error(fl_get(&item, "join"), "expected a shape that comes before this one");
        for (const int end = loft + 1 + (r->sides[loft] > 0); loft < end; loft++)
            if (host >= 0 && fl_json_ok(&item))
                fl_join_lofts(&r->creature->form, loft,
                              host + (r->sides[loft] < 0 && r->sides[host] > 0), melt,
                              &r->loader->scratch, r->loader->err);
    }
}

// Points such as "0,0! 4,6 8,0!", as in a parts file.
static int read_knots(const struct reading *r, fl_json at, int least, fl_knot *out) {
    const char *text = fl_as_string(at, "");
    int count = 0;
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        char *comma, *end = NULL;
        const double x = strtod(text, &comma), y = *comma == ',' ? strtod(comma + 1, &end) : NAN;
        if (comma == text || end == comma + 1 || !end || !(fabs(x) + fabs(y) < FL_MAX_NUMBER))
            return fl_json_fail(at, "expected a point such as 4,6 or 4,6! at \"%.12s\"", text);
        if (count == MOST_KNOTS)
            return fl_json_fail(at, "an outline may have %d points", MOST_KNOTS);
        out[count++] = (fl_knot){{x * r->scale, y * r->scale}, *end == '!'};
        text = end + (*end == '!');
    }
    return count >= least ? count : fl_json_fail(at, "expected at least %d points", least);
}

static void read_mark(struct reading *r, const fl_json *item) {
    const char *views[] = {"side", "top", "front"};
    fl_form *form = &r->creature->form;
    FL_ALLOW(item, "on", "color", "side", "top", "front", "soft", "width", "stroke", "alpha",
             "mood");
    fl_marking *mark = FL_ADD(r->loader, form->marks, form->mark_count);
    if (!mark)
        return;
    if (form->mark_count > MOST_MARKS)
        fl_json_error(*item, "a creature may have %d markings", MOST_MARKS);
    mark->color = read_color(r, fl_need(item, "color"), plain);
    mark->color.a *= fl_as_within(fl_get(item, "alpha"), 1, 0, 1);
    mark->soft = r->scale * fl_as_within(fl_get(item, "soft"), 0, 0, FL_MAX_NUMBER);
    const int humour = fl_as_name(fl_get(item, "mood"), FL_TABLE(fl_humour_names), "mood", -1);
    for (int i = 0; i < FL_HUMOURS; i++)
        mark->hidden[i] = humour >= 0 && humour != i;
    const fl_json stroke = fl_get(item, "stroke");
    const int stroked = fl_as_name(stroke, FL_TABLE(views), "view", -1);
    if (stroked >= 0 || fl_given(fl_get(item, "width")))
        fl_need(item, stroked < 0 ? "stroke" : views[stroked]);
    for (int v = 0; v < FL_VIEW_COUNT; v++) {
        fl_knot knots[MOST_KNOTS];
        const fl_json outline = fl_get(item, views[v]);
        const double width =
            v == stroked ? r->scale * fl_as_positive(fl_need(item, "width"), 1) : 0;
        const int count = fl_given(outline) ? read_knots(r, outline, width > 0 ? 2 : 3, knots) : 0;
        if (count == 0)
            continue;
        fl_bake_field(&mark->views[v], knots, count, width, 1.6 * mark->soft + 0.01 * r->height,
                      r->loader->arena, &r->loader->scratch, r->loader->err);
    }
    const fl_json on = fl_need(item, "on");
    FL_EACH_OR_ONE (name, &on) {
        const int named = read_shape_name(r, name);
        for (fl_loft *loft = form->lofts; loft < form->lofts + form->loft_count; loft++)
            if (is_called(r, (int)(loft - form->lofts), named) &&
                FL_ADD(r->loader, loft->marks, loft->mark_count))
                loft->marks[loft->mark_count - 1] = form->mark_count - 1;
    }
}

static void read_eye(struct reading *r, const fl_json *item) {
    fl_form *form = &r->creature->form;
    FL_ALLOW(item, "on", "at", "facing", "size", "tilt", "color", "pupil");
    const fl_json size = fl_need(item, "size");
    fl_as_pair(size, (fl_vec2){0});
    const fl_vec3 out =
        fl_unit_or(fl_as_triple(fl_get(item, "facing"), 1, (fl_vec3){1, 0, 1}), (fl_vec3){1, 0, 0});
    const fl_vec3 up = fl_square_to(out, (fl_vec3){0, 1, 0});
    const fl_mat3 axes = {fl_cross3(out, up), up, out};
    fl_eye eye = {.place = {fl_multiply3(axes, fl_pitch(fl_number(item, "tilt", 0) * FL_PI / 180)),
                            fl_as_triple(fl_need(item, "at"), r->scale, (fl_vec3){0})},
                  .radius = {r->scale * fl_as_positive(fl_item(&size, 0), 1),
                             r->scale * fl_as_positive(fl_item(&size, 1), 1)},
                  .pupil = fl_as_within(fl_get(item, "pupil"), 0.62, 0, 2),
                  .iris = read_color(r, fl_get(item, "color"), (fl_color){0.45, 0.26, 0.12, 1})};
    const int named = read_shape_name(r, fl_need(item, "on"));
    for (eye.loft = 0; eye.loft < form->loft_count; eye.loft++)
        if (is_called(r, eye.loft, named) && FL_ADD(r->loader, form->eyes, form->eye_count))
            form->eyes[form->eye_count - 1] = eye;
}

bool fl_read_form(const fl_json *body, double scale, double height, fl_creature *creature) {
    const fl_json colors = fl_get(body, "colors"), shapes = fl_get(body, "shapes");
    const fl_json marks = fl_get(body, "markings"), eyes = fl_get(body, "eyes");
    struct reading r = {creature,
                        body->loader,
                        &colors,
                        scale,
                        height,
                        .line = scale * fl_as_within(fl_get(body, "line"), 0.005 * height / scale,
                                                     0, height / scale)};
    creature->form.brush = scale * fl_as_positive(fl_get(body, "brush"), 0.02 * height / scale);
    creature->form.ink = read_color(&r, fl_get(body, "ink"), (fl_color){0.27, 0.14, 0.11, 1});
    if (!list_parts(&r))
        return false;
    FL_EACH (item, &shapes) {
        read_shape(&r, &item);
    }
    if (fl_json_ok(body))
        fill_in(&r);
    if (!fl_json_ok(body) || !fl_finish_lofts(&creature->form, r.loader->arena, r.loader->err))
        return false;
    read_joins(&r, &shapes);
    FL_EACH (item, &marks) {
        read_mark(&r, &item);
    }
    FL_EACH_OR_ONE (item, &eyes) {
        read_eye(&r, &item);
    }
    return fl_json_ok(body);
}
