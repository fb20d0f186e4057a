// A cast entry: what the actor is, how it is dressed and how large it stands.
#include "frame/draws.h"
#include "load/counts.h"
#include "load/creature.h"
#include "load/prop.h"
#include "load/puppet.h"
#include "rig/guess.h"

#include <string.h>

static const char *const fields[] = {
    "actor",
    "skeleton",
    "clips",
    "atlas",
    "atlas-alpha",
    "skin",
    "at",
    "scale",
    "flip",
    "faces",
    "height",
    "order",
    "shadow",
    "roles",
    "timeline",
    "path",
    "feet",
    "gait",
    "voice",
    "foley",
    "acts",
    "mood",
    "take",
    "hidden",
    FL_PROP_FIELDS,
    "invariants",
    FL_PUPPET_FIELDS,
    FL_CREATURE_FIELDS,
    "footlight",
};

fl_json fl_casting_get(const fl_casting *casting, const char *key) {
    const fl_json own = fl_get(&casting->entry, key);
    return own.value ? own : fl_get(&casting->file, key);
}

static fl_indices read_skins(fl_score_reader *reader, const fl_casting *casting,
                             const fl_rig *rig) {
    fl_loader *loader = &reader->loader;
    const fl_listing named = reader->def->skins;
    fl_indices skins = {0};
    for (int i = 0; i < named.count && FL_ADD(loader, skins.at, skins.count); i++) {
        skins.at[i] = fl_names_find(fl_skin_names(rig), named.names[i]);
        if (skins.at[i] < 0)
            fl_fail(loader->err, "%s: unknown skin \"%s\"%s", rig->path, named.names[i],
                    fl_names_hint(fl_skin_names(rig), named.names[i]).text);
    }
    const fl_json list = fl_casting_get(casting, "skin");
    FL_EACH_OR_ONE (item, &list) {
        if (named.count == 0 && FL_ADD(loader, skins.at, skins.count))
            skins.at[skins.count - 1] = fl_as_name(item, fl_skin_names(rig), "skin", -1);
    }
    return skins;
}

// How many slots a skin, over the default one, fills in the setup pose.
static int slots_shown(const fl_rig *rig, int skin, int fallback) {
    int count = 0;
    for (int s = 0; s < rig->slot_count; s++) {
        const int key =
            rig->slots[s].setup_key ? fl_rig_find_key(rig, s, rig->slots[s].setup_key) : -1;
        int shown = skin < 0 ? -1 : fl_skin_find(rig, skin, key);
        if (shown < 0 && fallback >= 0)
            shown = fl_skin_find(rig, fallback, key);
        count += shown >= 0 && fl_attachment_draws(&rig->attachments[shown]);
    }
    return count;
}

// Rigs with outfits often keep nothing, or only a prop, in the default skin. Then the first skin
// that is a whole figure stands in for it.
static bool choose_skin(fl_loader *loader, const fl_rig *rig, fl_indices *skins) {
    const int fallback = fl_names_find(fl_skin_names(rig), "default");
    int most = 0;
    for (int skin = 0; skin < rig->skin_count; skin++)
        most = fl_maxi(most, slots_shown(rig, skin, fallback));
    const int plain = slots_shown(rig, -1, fallback);
    for (int skin = 0; 3 * plain < most && skin < rig->skin_count; skin++) {
        if (4 * slots_shown(rig, skin, fallback) < 3 * most)
            continue;
        if (!FL_ADD(loader, skins->at, skins->count))
            return false;
        skins->at[0] = skin;
        fl_note(loader->log,
                "%s: the default skin shows %s, so the skin \"%s\" is used; --skin chooses another",
                rig->path, plain ? "little" : "nothing", rig->skins[skin].name);
        break;
    }
    return true;
}

// The extent of what shows; failing that, of the bones.
static fl_vec2 setup_extent(fl_loader *loader, const fl_pose *setup) {
    fl_arena scratch = {0};
    fl_box box;
    fl_pose_bounds(setup, &box, &scratch, loader->err);
    fl_arena_free(&scratch);
    if (fl_box_is_empty(box))
        box = fl_bone_bounds(setup);
    return fl_box_is_empty(box) ? (fl_vec2){0, 0} : fl_sub(box.max, box.min);
}

// Puts the heel first among the foot bone's points, and gives each leg its setup depth.
static void finish_legs(fl_actor *actor, const fl_pose *setup) {
    double sum = 0;
    for (int i = 0; i < actor->figure.roles.leg_count; i++) {
        fl_leg *leg = &actor->figure.roles.legs[i];
        fl_leg_find_sole(leg, setup);
        fl_leg_order_sole(leg, setup, actor->facing);
        fl_values(&actor->figure.outfit.setup, leg->foot)[FL_DEPTH] = leg->depth;
        const fl_vec2 knee = setup->world[leg->lower].p;
        sum += fl_distance(setup->world[leg->upper].p, knee) +
               fl_distance(knee, setup->world[leg->foot].p);
    }
    const int count = actor->figure.roles.leg_count;
    actor->figure.leg_length = count ? sum * actor->scale.y / count : actor->figure.height / 2;
}

static bool read_figure(fl_score_reader *reader, const fl_casting *casting, const fl_kit *kit,
                        fl_actor *actor) {
    const char *directions[] = {"right", "left"};
    fl_loader *loader = &reader->loader;
    fl_figure *figure = &actor->figure;
    fl_pose setup;
    if (!fl_pose_init(&setup, &figure->outfit, &loader->scratch, loader->err))
        return false;
    const fl_solve_hooks hooks = fl_library_hooks(actor->library);
    fl_pose_solve(&setup, &figure->outfit.setup, (fl_placement){.scale = {1, 1}}, &hooks);
    const fl_vec2 extent = setup_extent(loader, &setup);
    const double height = fl_as_positive(fl_casting_get(casting, "height"),
                                         extent.y > 1e-6 ? extent.y : setup.rig->reference_scale);
    figure->extent = fl_scale(extent, actor->scale.y);
    figure->height = height * actor->scale.y;
    figure->lengths = FL_LOAD(loader, double, setup.rig->bone_count);
    for (int b = 0; figure->lengths && b < setup.rig->bone_count; b++)
        figure->lengths[b] = fl_pose_length(&setup, b) * actor->scale.y;
    const fl_json own = fl_casting_get(casting, "roles"), roles = fl_given(own) ? own : kit->roles;
    if (fl_given(roles)
            ? !fl_read_roles(&roles, &setup, fl_clip_names(actor->library), &figure->roles)
            : !fl_guess_roles(&figure->roles, &setup, height, loader->arena, loader->err))
        return false;
    const int faces =
        fl_as_name(fl_casting_get(casting, "faces"), FL_TABLE(directions), "direction", -1);
    // A puppet seen from the front gives no hint, and counts as facing right.
    actor->facing = faces < 0 && !kit->roles.value ? fl_guess_facing(&figure->roles, &setup)
                                                   : 1 - 2 * (faces == 1);
    finish_legs(actor, &setup);
    actor->build = (fl_build){.height = figure->height, .leg_length = figure->leg_length};
    return fl_loader_ok(loader) &&
           fl_measure_build(&actor->build, &figure->roles, actor->library, &setup,
                            (fl_vec2){actor->facing * actor->scale.y, actor->scale.y},
                            &loader->scratch, loader->err);
}

bool fl_read_actor(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor) {
    fl_loader *loader = &reader->loader;
    const fl_load_def *def = reader->def;
    if (!fl_json_allow(&casting->entry, FL_NAMES(fields, FL_COUNT(fields) - 1)) ||
        !fl_json_allow(&casting->file, FL_NAMES(fields + 1, FL_COUNT(fields) - 1)) ||
        !fl_check_version(&casting->file) || !fl_actor_fits(&casting->entry) ||
        !fl_actor_fits(&casting->file))
        return false;
    const bool is_creature = fl_given(fl_casting_get(casting, "body"));
    const double scale = fl_as_positive(fl_casting_get(casting, "scale"), 1);
    actor->scale =
        (fl_vec2){fl_as_bool(fl_casting_get(casting, "flip"), false) ? -scale : scale, scale};
    actor->order = fl_as_number(fl_casting_get(casting, "order"), 0);
    actor->shadow = fl_as_bool(fl_casting_get(casting, "shadow"), is_creature);
    const fl_json voice = fl_casting_get(casting, "voice"),
                  foley = fl_casting_get(casting, "foley");
    actor->voice = fl_read_voice(&voice);
    const fl_json mood = fl_casting_get(casting, "mood");
    actor->mood = fl_as_mood(&mood);
    actor->hidden = fl_as_bool(fl_casting_get(casting, "hidden"), false);
    actor->acts = fl_as_bool(fl_casting_get(casting, "acts"),
                             fl_given(mood) || fl_given(fl_casting_get(casting, "parts")));
    if (is_creature)
        return fl_read_creature(loader, casting, actor) && fl_read_foley(reader, &foley, actor);
    const fl_kit *kit = fl_read_kit(reader, casting);
    if (!kit)
        return false;
    actor->library = &kit->library;
    actor->atlas = kit->atlas;
    actor->skins = read_skins(reader, casting, &kit->rig);
    const int alpha =
        fl_as_name(fl_casting_get(casting, "atlas-alpha"), FL_TABLE(fl_alpha_names), "value", 0);
    return fl_loader_ok(loader) &&
           (actor->skins.count || !reader->scene->bare ||
            choose_skin(loader, &kit->rig, &actor->skins)) &&
           fl_outfit_init(&actor->figure.outfit, &kit->rig, actor->skins, loader->arena,
                          loader->err) &&
           read_figure(reader, casting, kit, actor) && fl_read_rig_danglies(casting, actor) &&
           fl_read_prop(casting, actor) && fl_read_foley(reader, &foley, actor) &&
           (!def->pixels || fl_load_pages(loader, &actor->figure.outfit,
                                          def->alpha ? def->alpha : (fl_alpha)alpha));
}
