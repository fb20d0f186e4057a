// Declared invariants, from an actor file, a score or a file of rules.
#include "load/score.h"

#include <stdlib.h>
#include <string.h>

fl_limit fl_as_limit(fl_json at) {
    if (!json_is_string(at.value))
        return (fl_limit){fl_given(at), fl_as_number(at, 0), false};
    const char *text = fl_as_string(at, "");
    char *end;
    const double value = strtod(text, &end);
    if (end == text || strcmp(end + strspn(end, " "), "%") != 0 || !(fabs(value) <= FL_MAX_NUMBER))
        fl_json_error(at, "expected a number of world units, or a percentage such as \"0.5%%\"");
    return (fl_limit){true, value, true};
}

static bool any_matches(fl_names names, const char *glob) {
    for (int i = 0; i < names.count; i++)
        if (fl_globs_match((fl_listing){&glob, 1}, fl_names_at(names, i)))
            return true;
    return false;
}

fl_listing fl_as_globs(fl_json list, fl_names names, const char *what, bool general) {
    fl_listing globs = {0};
    FL_EACH_OR_ONE (item, &list) {
        const char *glob = fl_as_text(item, "");
        if (!general && !any_matches(names, glob))
            fl_as_name(item, names, what, -1);
        fl_listing_add(list.loader->arena, &globs, glob, list.loader->err);
    }
    return globs;
}

static const bool *read_bones(fl_json list, const fl_rig *rig, bool general) {
    const fl_listing globs = fl_as_globs(list, fl_bone_names(rig), "bone", general);
    bool *bones = fl_given(list) ? FL_LOAD(list.loader, bool, rig->bone_count) : NULL;
    for (int b = 0; bones && b < rig->bone_count; b++)
        bones[b] = fl_globs_match(globs, rig->bones[b].name);
    return bones;
}

// A bone of that name, else the one with that role; or -1.
static int bone_or_role(const fl_figure *figure, const char *name) {
    const int bone = fl_names_find(fl_bone_names(figure->outfit.rig), name);
    if (bone < 0 && strcmp(name, "head") == 0)
        return figure->roles.head;
    return bone < 0 && strcmp(name, "hips") == 0 ? figure->roles.hips : bone;
}

static fl_probe read_probe(const fl_score_reader *reader, fl_json at, int actor) {
    const fl_scene *scene = reader->scene;
    fl_probe probe = {.actor = actor, .bone = -1};
    const bool detailed = json_object_get(at.value, "bone") && FL_ALLOW(&at, "who", "bone", "tip");
    if (detailed) {
        probe.actor = fl_as_name(fl_get(&at, "who"), fl_actor_names(scene), "actor", actor);
        probe.tip = fl_flag(&at, "tip", false);
    }
    const fl_json name = detailed ? fl_get(&at, "bone") : at;
    const fl_figure *figure = &scene->actors[probe.actor].figure;
    if (detailed || json_is_string(at.value)) {
        const char *text = fl_as_string(name, "");
        probe.bone = bone_or_role(figure, text);
        const int other = detailed ? -1 : fl_names_find(fl_actor_names(scene), text);
        if (probe.bone < 0 && other >= 0)
            return (fl_probe){.actor = other,
                              .bone = fl_maxi(scene->actors[other].figure.roles.head, 0)};
        if (probe.bone < 0 && (detailed || fl_names_find(fl_mark_names(scene), text) < 0))
            fl_as_name(name, fl_bone_names(figure->outfit.rig), "bone or mark", -1);
    }
    if (probe.bone < 0)
        probe.at = fl_xy(fl_as_point(reader, at, (fl_vec3){0}));
    return probe;
}

fl_severity fl_as_severity(fl_json at) {
    const char *severities[] = {"fail", "warn", "off"};
    return (fl_severity)fl_as_name(at, FL_TABLE(severities), "severity", FL_SEVERITY_FAIL);
}

const char *fl_describe_scope(const fl_json *item, fl_names keys) {
    char text[512] = "";
    for (int i = 0; i < keys.count; i++) {
        const fl_json field = fl_get(item, fl_names_at(keys, i));
        char value[256];
        const size_t length = fl_given(field)
                                  ? json_dumpb(field.value, value, sizeof value,
                                               JSON_ENCODE_ANY | JSON_COMPACT | JSON_ENSURE_ASCII |
                                                   JSON_REAL_PRECISION(9))
                                  : 0;
        size_t used = strlen(text);
        if (length == 0 || used + 16 > sizeof text)
            continue;
        used +=
            (size_t)snprintf(text + used, sizeof text - used, "%s%s=", used ? " " : "", field.key);
        for (size_t c = 0; c < length && c < sizeof value && used + 1 < sizeof text; c++)
            if (!strchr("\"[]", value[c]))
                text[used++] = value[c];
        text[used] = '\0';
    }
    return fl_arena_text(item->loader->arena, text, item->loader->err);
}

static void check_sense(const fl_json *item, const fl_invariant *rule) {
    if (rule->min.given && rule->max.given && rule->min.percent == rule->max.percent &&
        rule->min.value > rule->max.value)
        fl_json_error(*item, "\"min\" is above \"max\"");
    if (rule->max.value < 0 && rule->check != FL_CHECK_ABOVE)
        fl_json_error(fl_get(item, "max"), "expected a limit of at least 0");
    if (rule->severity == FL_SEVERITY_OFF && rule->bones)
        fl_json_error(*item, "\"off\" cannot exempt bones; turn the check off, then declare it for "
                             "the bones that count");
    if (rule->from > rule->to)
        fl_json_error(*item, "\"from\" is after \"to\"");
    if (rule->check >= FL_DEFAULT_CHECKS && rule->severity != FL_SEVERITY_OFF && !rule->max.given &&
        !rule->min.given)
        fl_json_error(*item, "%s has no default limit, so it needs \"max\" or \"min\"",
                      fl_check_names[rule->check]);
    const char *own[] = {"a", "b", "reference"};
    for (int i = 0; i < FL_COUNT(own); i++) {
        const fl_check owner = i < 2 ? FL_CHECK_ABOVE : FL_CHECK_STRETCH;
        if (rule->check != owner && fl_given(fl_get(item, own[i])))
            fl_json_error(fl_get(item, own[i]), "only %s takes this", fl_check_names[owner]);
    }
}

// Whether a point for `above` names something that this actor and its scene do not have.
static bool names_nothing(const fl_scene *scene, int actor, fl_json at) {
    const json_t *bone = json_object_get(at.value, "bone");
    const char *name = json_string_value(bone ? bone : at.value);
    return name && !json_object_get(at.value, "who") &&
           bone_or_role(&scene->actors[actor].figure, name) < 0 &&
           fl_names_find(fl_actor_names(scene), name) < 0 &&
           fl_names_find(fl_mark_names(scene), name) < 0;
}

static bool has_any(const bool *bones, int count) {
    for (int b = 0; bones && b < count; b++)
        if (bones[b])
            return true;
    return !bones;
}

// A `general` rule about bones that the actor lacks is not about this actor.
static void add_rule(fl_score_reader *reader, const fl_json *item, int actor, bool general,
                     bool optional) {
    const char *narrowing[] = {"a", "b", "bones", "from", "to"};
    FL_ALLOW(item, "check", "id", "who", "max", "min", "from", "to", "bones", "clips", "severity",
             "reference", "a", "b");
    fl_scene *scene = reader->scene;
    const fl_actor *who = &scene->actors[actor];
    fl_invariant rule = {
        .check = (fl_check)fl_as_name(fl_need(item, "check"), FL_TABLE(fl_check_names), "check", 0),
        .actor = actor,
        .id = fl_as_text(fl_get(item, "id"), NULL),
        .max = fl_as_limit(fl_get(item, "max")),
        .min = fl_as_limit(fl_get(item, "min")),
        .from = fl_as_time(reader, fl_get(item, "from"), -INFINITY),
        .to = fl_as_time(reader, fl_get(item, "to"), INFINITY),
        .bones = read_bones(fl_get(item, "bones"), who->figure.outfit.rig, general),
        .clips = fl_as_globs(fl_get(item, "clips"), fl_clip_names(who->library), "clip", general),
        .severity = fl_as_severity(fl_get(item, "severity")),
        .optional = optional,
        .reference = fl_as_time(reader, fl_get(item, "reference"), NAN),
        .scope = fl_describe_scope(item, FL_TABLE(narrowing)),
    };
    check_sense(item, &rule);
    if (general && (!has_any(rule.bones, who->figure.outfit.rig->bone_count) ||
                    names_nothing(scene, actor, fl_get(item, "a")) ||
                    names_nothing(scene, actor, fl_get(item, "b"))))
        return;
    if (rule.check == FL_CHECK_ABOVE) {
        rule.a = read_probe(reader, fl_need(item, "a"), actor);
        rule.b = read_probe(reader, fl_need(item, "b"), actor);
    }
    if (FL_ADD(&reader->loader, scene->invariants, scene->invariant_count))
        scene->invariants[scene->invariant_count - 1] = rule;
}

bool fl_read_invariants(fl_score_reader *reader, const fl_json *list, int actor, bool general) {
    const fl_scene *scene = reader->scene;
    FL_EACH (item, list) {
        const fl_check check =
            (fl_check)fl_as_name(fl_need(&item, "check"), FL_TABLE(fl_check_names), "check", 0);
        const fl_listing who = fl_as_globs(fl_get(&item, "who"), fl_actor_names(scene), "actor",
                                           general || actor >= 0);
        if (check == FL_CHECK_LEVEL)
            fl_add_output_rule(reader, &item, check, -1, general);
        for (int i = 0; check != FL_CHECK_LEVEL && i < scene->actor_count; i++) {
            if (actor >= 0 ? i != actor
                           : who.count && !fl_globs_match(who, scene->actors[i].figure.name))
                continue;
            if (check < FL_POSE_CHECKS)
                add_rule(reader, &item, i, general,
                         general || scene->bare || item.file != scene->path);
            else
                fl_add_output_rule(reader, &item, check, i, general);
        }
    }
    return fl_json_ok(list);
}
