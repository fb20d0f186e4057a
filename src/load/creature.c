// A creature as an actor: its temperament, and the figure that its body makes.
#include "load/creature.h"

#include <string.h>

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
    const fl_shown_form drawn = {.form = &creature->form, .joints = creature->drawn, .stretch = 1};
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

bool fl_read_creature(fl_loader *loader, const fl_casting *casting, fl_actor *actor) {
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
    if (!fl_read_body(&body, actor->scale.y, creature) ||
        !fl_build_skeleton(creature, &actor->figure.roles, loader->arena, loader->err))
        return false;
    creature->heading = FL_PI / 180 * fl_as_number(heading, actor->scale.x < 0 ? 180 : NAN);
    double height = 1.3 * creature->centre.y;
    for (int b = 0; b < creature->rig.bone_count; b++)
        height = fmax(height, creature->drawn[b].p.y);
    return fl_read_form(&body, actor->scale.y, height, creature) &&
           make_figure(loader, casting, creature, actor);
}
