// The invariants that are measured on pixels and sound.
#include "load/score.h"

#include <string.h>

#define COMMON_FIELDS "check", "id", "who", "from", "to", "min", "max", "severity"

struct rule_reader {
    const fl_score_reader *score;
    const fl_json *item;
    bool general;
};

static fl_cutout read_cutout(const struct rule_reader *reader, int actor, fl_json list) {
    const fl_rig *rig = reader->score->scene->actors[actor].figure.outfit.rig;
    const fl_listing globs = fl_as_globs(list, fl_slot_names(rig), "slot", reader->general);
    bool *slots = fl_given(list) ? FL_LOAD(list.loader, bool, rig->slot_count) : NULL;
    for (int s = 0; slots && s < rig->slot_count; s++)
        slots[s] = fl_globs_match(globs, rig->slots[s].name);
    return (fl_cutout){actor, slots};
}

// An actor's name, or {"who", "slots"}. In general rules, an actor who is not here gives none.
static fl_cutout read_other(const struct rule_reader *reader, fl_json at, int fallback) {
    const fl_names cast = fl_actor_names(reader->score->scene);
    const bool detailed = json_is_object(at.value) && FL_ALLOW(&at, "who", "slots");
    const fl_json name = detailed ? fl_get(&at, "who") : at;
    if (reader->general && fl_given(name) && fl_names_find(cast, fl_as_string(name, "")) < 0)
        return (fl_cutout){-1, NULL};
    const int actor = fl_as_name(name, cast, "actor", fallback);
    return detailed ? read_cutout(reader, actor, fl_get(&at, "slots")) : (fl_cutout){actor, NULL};
}

// Each of these returns whether the rule applies.

static bool read_overlap(const struct rule_reader *reader, fl_output_rule *rule) {
    const fl_json *item = reader->item;
    FL_ALLOW(item, COMMON_FIELDS, "with", "slots");
    rule->min = fl_as_within(fl_get(item, "min"), -INFINITY, 0, FL_MAX_NUMBER);
    rule->max =
        fl_as_within(fl_get(item, "max"), isinf(rule->min) ? 0 : INFINITY, 0, FL_MAX_NUMBER);
    const fl_json with = fl_need(item, "with");
    const fl_json name = json_is_object(with.value) ? fl_get(&with, "who") : with;
    rule->other = read_other(reader, with, rule->who.actor);
    // A glob in "who" may take in the other actor too.
    const bool itself = rule->other.actor == rule->who.actor && !rule->other.slots;
    const json_t *who = fl_get(item, "who").value;
    who = json_array_size(who) == 1 ? json_array_get(who, 0) : who;
    if (itself && (!fl_given(name) || json_equal(who, name.value)))
        fl_json_error(with, "expected another actor than \"who\"");
    return rule->other.actor >= 0 && !itself;
}

static bool read_onset(const struct rule_reader *reader, fl_output_rule *rule) {
    const fl_json *item = reader->item;
    FL_ALLOW(item, COMMON_FIELDS, "slots", "before", "after", "threshold");
    const fl_json before = fl_get(item, "before"), threshold = fl_get(item, "threshold");
    rule->min = fl_as_time(reader->score, fl_get(item, "min"), -INFINITY);
    rule->max = fl_as_time(reader->score, fl_get(item, "max"), INFINITY);
    rule->after = fl_as_time(reader->score, fl_get(item, "after"), -INFINITY);
    const double height = reader->score->scene->actors[rule->who.actor].figure.height;
    const fl_limit limit =
        fl_given(threshold) ? fl_as_limit(threshold) : (fl_limit){true, 0.5, true};
    rule->threshold = limit.percent ? limit.value * height / 100 : limit.value;
    if (!(rule->threshold > 0))
        fl_json_error(threshold, "expected a distance above 0");
    if (!json_is_object(before.value)) {
        rule->before = fl_as_time(reader->score, before, INFINITY);
        return true;
    }
    rule->other = read_other(reader, before, rule->who.actor);
    return rule->other.actor >= 0;
}

static bool read_level(const struct rule_reader *reader, fl_output_rule *rule) {
    const fl_json *item = reader->item;
    FL_ALLOW(item, COMMON_FIELDS, "bus");
    rule->bus = (fl_bus)fl_as_name(fl_get(item, "bus"), FL_TABLE(fl_bus_names), "bus", FL_BUS_MIX);
    rule->min = fl_as_within(fl_get(item, "min"), -INFINITY, -120, 0);
    rule->max = fl_as_within(fl_get(item, "max"), INFINITY, -120, 0);
    if (isinf(rule->min) && isinf(rule->max) && rule->severity != FL_SEVERITY_OFF)
        fl_json_error(*item, "level has no default limit, so it needs \"max\" or \"min\"");
    return true;
}

// A rule that is "off" removes the earlier ones of its check, actor or bus, and scope.
static void withdraw(fl_scene *scene, const fl_output_rule *rule) {
    int kept = 0;
    for (int i = 0; i < scene->output_rule_count; i++) {
        const fl_output_rule *earlier = &scene->output_rules[i];
        if (earlier->check != rule->check || earlier->who.actor != rule->who.actor ||
            earlier->bus != rule->bus || strcmp(earlier->scope, rule->scope) != 0)
            scene->output_rules[kept++] = *earlier;
    }
    scene->output_rule_count = kept;
}

void fl_add_output_rule(fl_score_reader *reader, const fl_json *item, fl_check check, int actor,
                        bool general) {
    static bool (*const readers[FL_CHECK_COUNT])(const struct rule_reader *, fl_output_rule *) = {
        [FL_CHECK_OVERLAP] = read_overlap,
        [FL_CHECK_ONSET] = read_onset,
        [FL_CHECK_LEVEL] = read_level,
    };
    const char *narrowing[] = {"with", "slots", "from", "to"};
    const struct rule_reader own = {reader, item, general};
    fl_scene *scene = reader->scene;
    fl_output_rule rule = {
        .check = check,
        .id = fl_as_text(fl_get(item, "id"), NULL),
        .scope = fl_describe_scope(item, FL_TABLE(narrowing)),
        .severity = fl_as_severity(fl_get(item, "severity")),
        .from = fl_as_time(reader, fl_get(item, "from"), -INFINITY),
        .to = fl_as_time(reader, fl_get(item, "to"), INFINITY),
        .who = actor < 0 ? (fl_cutout){-1, NULL} : read_cutout(&own, actor, fl_get(item, "slots")),
        .other.actor = -1,
        .after = -INFINITY,
        .before = INFINITY,
    };
    const bool applies = readers[check](&own, &rule);
    if (rule.from > rule.to)
        fl_json_error(*item, "\"from\" is after \"to\"");
    if (rule.min > rule.max)
        fl_json_error(*item, "\"min\" is above \"max\"");
    if (!applies || !fl_json_ok(item))
        return;
    if (rule.severity == FL_SEVERITY_OFF)
        withdraw(scene, &rule);
    else if (FL_ADD(&reader->loader, scene->output_rules, scene->output_rule_count))
        scene->output_rules[scene->output_rule_count - 1] = rule;
}
