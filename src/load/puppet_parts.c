// Reads a puppet's `parts`.
#include "load/puppet_model.h"

#include <string.h>
#include <strings.h>

enum { MOST_PARTS = 256, NONE = -1 };

static const struct plan {
    const char *name;
    int parent; // or, if the puppet lacks that, the parent's parent
    bool needed, paired;
} plans[FL_PART_EXTRA] = {
    {"pelvis", NONE, false, false},           {"torso", FL_PART_PELVIS, true, false},
    {"neck", FL_PART_TORSO, false, false},    {"head", FL_PART_NECK, true, false},
    {"upper-arm", FL_PART_TORSO, true, true}, {"forearm", FL_PART_UPPER_ARM, true, true},
    {"hand", FL_PART_FOREARM, true, true},    {"thigh", FL_PART_PELVIS, true, true},
    {"shin", FL_PART_THIGH, true, true},      {"foot", FL_PART_SHIN, true, true},
    {"eye", FL_PART_HEAD, false, true},       {"pupil", FL_PART_EYE, false, true},
    {"lid", FL_PART_EYE, false, true},        {"brow", FL_PART_HEAD, false, true},
    {"nose", FL_PART_HEAD, false, false},     {"mouth", FL_PART_HEAD, false, false},
    {"jaw", FL_PART_HEAD, false, false},
};

const char *fl_part_label(const fl_puppet *puppet, const fl_part *part, int side,
                          const char *ending) {
    const char *sides[] = {"right-", "left-"};
    const char *label =
        FL_PUPPET_TEXT(puppet, "%s%s%s", part->sides == 2 ? sides[side] : "", part->name, ending);
    return label ? label : "";
}

// "hand.png" and "open" give "hand-open".
static const char *variant(const fl_puppet *puppet, const char *image, const char *ending) {
    size_t length = strlen(image);
    if (length > 4 && strcasecmp(image + length - 4, ".png") == 0)
        length -= 4;
    return FL_PUPPET_TEXT(puppet, "%.*s-%s", (int)length, image, ending);
}

// An image's name, or an object with that and a pivot. Unsaid, it is `usual` if the art has that.
static fl_drawing read_variant(fl_puppet *puppet, const fl_json *field, const char *usual,
                               const fl_drawing *like) {
    fl_json object = *field;
    const char *image = usual;
    if (json_is_string(field->value)) {
        image = fl_as_string(*field, usual);
        object.value = NULL;
    } else if (fl_given(*field) && FL_ALLOW(field, "image", "pivot")) {
        image = fl_as_string(fl_get(field, "image"), usual);
    } else if (field->value || !fl_puppet_has_image(puppet, usual)) {
        return (fl_drawing){0};
    }
    return fl_puppet_drawing(puppet, &object, image, like);
}

static void read_drawings(fl_puppet *puppet, fl_part *part) {
    const fl_json field = fl_get(&part->json, "image"), shapes = fl_get(&part->json, "shapes");
    const char *image = json_is_null(field.value) ? NULL : fl_as_string(field, part->name);
    const char *stem = image ? image : part->name;
    const bool is_hand = part->kind == FL_PART_HAND;
    if (is_hand || part->kind == FL_PART_MOUTH) {
        part->shape_names = is_hand ? FL_TABLE(fl_hand_names) : FL_TABLE(fl_mouth_names);
        const char *rest = is_hand ? "rest" : "X", *usual = variant(puppet, stem, rest);
        const fl_json named = fl_get(&shapes, rest);
        if (image && !fl_puppet_has_image(puppet, image) && json_is_string(named.value))
            image = fl_as_string(named, image);
        else if (image && !fl_puppet_has_image(puppet, image) && fl_puppet_has_image(puppet, usual))
            image = usual;
        fl_json_allow(&shapes, part->shape_names);
    }
    part->drawing = fl_puppet_drawing(puppet, &part->json, image, NULL);
    for (int i = 0; i < part->shape_names.count; i++) {
        const char *name = fl_names_at(part->shape_names, i);
        const fl_json shape = fl_get(&shapes, name);
        part->shapes[i] = read_variant(puppet, &shape, variant(puppet, stem, name), &part->drawing);
        if (!part->shapes[i].region && i == (is_hand ? (int)FL_HAND_REST : (int)FL_MOUTH_X))
            part->shapes[i] = part->drawing;
    }
    const fl_json front = fl_get(&part->json, "front");
    if (part->shape_names.count == 0 && !puppet->faces_us)
        part->front = read_variant(puppet, &front, variant(puppet, stem, "front"), &part->drawing);
    puppet->turns = puppet->turns || part->front.region;
}

static fl_vec2 usual_place(const fl_puppet *puppet, const fl_part *part) {
    const fl_drawing *on = &part->parent->drawing;
    const fl_vec2 across = fl_scale(fl_perp(on->tip), 1 / fmax(fl_length(on->tip), 1e-9));
    const double width = fabs(fl_dot(fl_sub(on->kept.max, on->kept.min), across));
    const double wide = puppet->faces_us ? 1.7 : 1;
    if (part->drawing.painted && on->painted)
        return fl_sub(part->drawing.origin, on->origin);
    if (part->kind == FL_PART_UPPER_ARM)
        return fl_add(fl_scale(on->tip, 0.86), fl_scale(across, 0.25 * wide * width));
    if (part->kind == FL_PART_THIGH)
        return fl_scale(across, 0.14 * wide * width);
    if (part->kind <= FL_PART_FOOT)
        return on->tip;
    if (part->parent->kind == FL_PART_HEAD && part->kind != FL_PART_EXTRA)
        fl_json_error(part->json, "\"at\" is missing: where its pivot lies on the head's image");
    return (fl_vec2){0};
}

// One place, or the near and the far. A pair with only one is mirrored across its parent.
static void read_places(const fl_puppet *puppet, fl_part *part) {
    const fl_json at = fl_get(&part->json, "at");
    const fl_drawing *on = &part->parent->drawing;
    if (json_is_array(json_array_get(at.value, 0))) {
        if (fl_length_of(at) != 2 || (part->sides == 1 && part->kind != FL_PART_EXTRA))
            fl_json_error(at, "expected a point%s", part->sides == 2 ? ", or two: near, far" : "");
        part->sides = 2;
        for (int side = 0; side < 2; side++)
            part->at[side] = fl_drawing_point(on, fl_item(&at, side));
        return;
    }
    const fl_vec2 near = fl_given(at) ? fl_drawing_point(on, at) : usual_place(puppet, part);
    const bool lying = fabs(on->tip.x) > fabs(on->tip.y);
    part->at[FL_NEAR] = part->at[FL_FAR] = near;
    if (part->parent->sides == 1)
        part->at[FL_FAR] = lying ? (fl_vec2){near.x, -near.y} : (fl_vec2){-near.x, near.y};
}

static void read_measures(fl_part *part) {
    const fl_json *json = &part->json;
    const fl_json rivet = fl_get(json, "rivet"), narrow = fl_get(json, "narrow");
    const fl_json heel = fl_get(json, "heel");
    part->rivet = json_is_boolean(rivet.value) ? 0 : fl_as_positive(rivet, 0);
    if (json_is_true(rivet.value))
        part->rivet = NAN;
    for (int side = 0; side < 2; side++)
        part->narrow[side] =
            fl_as_within(json_is_array(narrow.value) ? fl_item(&narrow, side) : narrow, 1, 0.1, 1);
    part->angle = fl_as_within(fl_get(json, "angle"), NAN, -360, 360) * FL_PI / 180;
    part->spread = fl_as_positive(fl_get(json, "spread"), NAN);
    part->stagger = fl_as_within(fl_get(json, "stagger"), 0, 0, FL_MAX_NUMBER);
    part->stretch = fl_flag(json, "stretch", false);
    const fl_vec2 tip = part->drawing.tip;
    part->heel =
        fl_given(heel) ? fl_drawing_point(&part->drawing, heel) : (fl_vec2){-0.3 * tip.x, tip.y};
}

// The fields that this part may have.
static fl_names keys_of(const fl_part *part, const char **keys) {
    const char *common[] = {"image", "pivot", "tip", "rivet", "over", "under"};
    const bool shaped = part->kind == FL_PART_HAND || part->kind == FL_PART_MOUTH;
    const bool extra = part->kind == FL_PART_EXTRA;
    const bool in_leg = part->kind >= FL_PART_THIGH && part->kind <= FL_PART_FOOT;
    const bool in_face = part->kind >= FL_PART_EYE && part->kind <= FL_PART_MOUTH;
    const struct {
        const char *key;
        bool allowed;
    } others[] = {
        {"at", extra || part->parent},
        {"angle", !in_leg && !in_face},
        {"front", !shaped},
        {"match", !shaped},
        {"shapes", shaped},
        {"spread", extra || (part->sides == 2 && part->parent && part->parent->sides == 1)},
        {"narrow", in_face},
        {"stagger", part->kind == FL_PART_THIGH},
        {"heel", part->kind == FL_PART_FOOT},
        {"outline", part->kind == FL_PART_EYE},
        {"stretch", part->kind == FL_PART_LID},
        {"range", part->kind == FL_PART_PUPIL},
        {"on", extra},
        {"drape", extra},
    };
    int count = FL_COUNT(common);
    memcpy((void *)keys, (const void *)common, sizeof common);
    for (int i = 0; i < FL_COUNT(others); i++)
        if (others[i].allowed)
            keys[count++] = others[i].key;
    return FL_NAMES(keys, count);
}

static void read_part(fl_puppet *puppet, fl_part *part) {
    const char *keys[32];
    if (!fl_json_allow(&part->json, keys_of(part, keys)))
        return;
    read_drawings(puppet, part);
    if (part->kind <= FL_PART_FOOT && !part->drawing.painted)
        fl_need(&part->json, "pivot");
    if (part->kind <= FL_PART_FOOT && fl_length(part->drawing.tip) < 1e-6)
        fl_json_error(part->json, "expected a \"tip\", some way from its pivot");
    if (part->kind == FL_PART_FOOT && part->drawing.tip.y > 0)
        fl_json_error(part->json, "expected its \"tip\" on the sole, no higher than its pivot");
    read_measures(part);
    if (part->parent && fl_json_ok(&part->json))
        read_places(puppet, part);
    fl_puppet_read_match(puppet, part);
    const bool in_limb = part->kind <= FL_PART_FOOT && part->parent && part->parent->sides == 2;
    if (in_limb && fmin(fl_length(part->at[FL_NEAR]), fl_length(part->at[FL_FAR])) < 1e-6)
        fl_json_error(fl_get(&part->json, "at"), "expected a point some way from the %s's pivot",
                      part->parent->name);
}

static fl_part *parent_in_plan(const fl_puppet *puppet, fl_part_kind kind) {
    const int parent = plans[kind].parent;
    if (parent == NONE || puppet->plan[parent])
        return parent == NONE ? NULL : puppet->plan[parent];
    return parent == FL_PART_EYE ? NULL : puppet->plan[FL_PART_TORSO];
}

static void add_planned(fl_puppet *puppet, fl_part_kind kind) {
    const struct plan *plan = &plans[kind];
    const fl_json json = (plan->needed ? fl_need : fl_get)(&puppet->list, plan->name);
    if (!fl_given(json))
        return;
    fl_part *part = &puppet->parts[puppet->part_count++];
    *part = (fl_part){.name = plan->name,
                      .json = json,
                      .kind = kind,
                      .parent = parent_in_plan(puppet, kind),
                      .sides = plan->paired ? 2 : 1,
                      .in_face = kind >= FL_PART_EYE && kind <= FL_PART_MOUTH};
    puppet->plan[kind] = part;
    if (part->in_face && !part->parent)
        fl_json_error(json, "this needs an \"eye\" to lie in");
    else
        read_part(puppet, part);
}

static void add_extra(fl_puppet *puppet, const fl_json *json) {
    const bool drape = fl_flag(json, "drape", false);
    const int on = fl_as_name(fl_get(json, "on"), FL_NAMES(puppet->parts, puppet->part_count),
                              "(or later; a parent comes first) part", 0);
    if (drape && on > 0)
        fl_json_error(fl_get(json, "on"), "a drape hangs on the %s", puppet->parts[0].name);
    fl_part *parent = &puppet->parts[on], *part = &puppet->parts[puppet->part_count++];
    *part = (fl_part){.name = json->key,
                      .json = *json,
                      .kind = FL_PART_EXTRA,
                      .parent = parent,
                      .sides = drape ? 2 : parent->sides,
                      .in_face = parent->in_face,
                      .drape = drape};
    read_part(puppet, part);
    if (drape)
        part->at[FL_FAR] = part->at[FL_NEAR];
}

static bool is_extra(fl_json field) {
    return !fl_is_remark(field.key) && fl_given(field) &&
           fl_names_find(FL_TABLE(plans), field.key) < 0;
}

bool fl_puppet_read_parts(fl_puppet *puppet) {
    fl_loader *loader = puppet->loader;
    const size_t count = json_object_size(puppet->list.value);
    if (count > MOST_PARTS)
        return fl_json_fail(puppet->list, "more than the limit of %d parts", MOST_PARTS);
    // First, since a misspelt part would otherwise be reported as a missing one.
    FL_EACH_FIELD (field, &puppet->list) {
        if (is_extra(field) && !fl_given(fl_get(&field, "on")) && !fl_flag(&field, "drape", false))
            fl_json_error(field, "not a part of the body plan, and it has no \"on\" to hang on%s",
                          fl_names_hint(FL_TABLE(plans), field.key).text);
    }
    puppet->parts = FL_NEW(&loader->scratch, fl_part, count, loader->err);
    for (int kind = 0; kind < FL_PART_EXTRA && fl_loader_ok(loader); kind++)
        add_planned(puppet, (fl_part_kind)kind);
    FL_EACH_FIELD (field, &puppet->list) {
        if (is_extra(field))
            add_extra(puppet, &field);
    }
    return fl_loader_ok(loader);
}
