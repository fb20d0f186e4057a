// The plain text is a reading of the JSON, so the two agree.
#include "cli/cli.h"
#include "cli/facts.h"
#include "core/plain.h"
#include "proof/json.h"

#include <stdlib.h>
#include <string.h>

#define say(...) fl_print_plain(stdout, __VA_ARGS__)

static const char *text_at(const json_t *object, const char *key, const char *fallback) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : fallback;
}

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

// Names, or objects with a name and a type, run together and wrapped.
static void print_names(const json_t *object, const char *key) {
    const json_t *list = json_object_get(object, key);
    int column = say("%s (%zu):", key, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const char *name = text_at(item, "name", json_string_value(item)),
                   *type = text_at(item, "type", NULL);
        if (column + (int)strlen(name) > 88)
            column = printf("\n ") - 1;
        column += say(" %s%s%s%s%s", name, type ? " (" : "", type ? type : "", type ? ")" : "",
                      i + 1 < json_array_size(list) ? "," : "");
    }
    putchar('\n');
}

static void print_missing(const json_t *object) {
    const json_t *list = json_object_get(object, "missing");
    say("missing regions (%zu):\n", json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        say("  %s (skin %s, slot %s)\n", text_at(item, "region", ""), text_at(item, "skin", ""),
            text_at(item, "slot", ""));
    }
}

// A limb to a line, ready to paste into a score or an actor file.
static void print_roles(json_t *object) {
    const char *doubt = text_at(object, "doubt", NULL), *key, *separator = "";
    json_t *value;
    say("roles, %s%s%s:\n", json_is_true(json_object_get(object, "guessed")) ? "guessed" : "given",
        doubt ? "; no legs, since " : "", doubt ? doubt : "");
    say("\"roles\": {");
    json_object_foreach(json_object_get(object, "roles"), key, value) {
        printf("%s\n  \"%s\": ", separator, key);
        const bool limbs = json_is_object(json_array_get(value, 0));
        for (size_t i = 0; i < (limbs ? json_array_size(value) : 1); i++) {
            if (limbs)
                fputs(i ? ",\n    " : "[\n    ", stdout);
            char *text = json_dumps(limbs ? json_array_get(value, i) : value,
                                    JSON_ENCODE_ANY | JSON_REAL_PRECISION(FL_JSON_DIGITS));
            say("%s", text ? text : "");
            free(text);
        }
        fputs(limbs ? "\n  ]" : "", stdout);
        separator = ",";
    }
    puts("\n}");
}

static void print_creature(json_t *creature) {
    const char *lists[] = {"joints", "slots", "events"}, *key;
    const json_t *rota = json_object_get(creature, "rota");
    json_t *value;
    say("%s\n", text_at(creature, "input", ""));
    printf("a creature: H %.5g, leg length %.4g, top speed %.4g\nrota:\n", number_at(creature, "H"),
           number_at(creature, "leg-length"), number_at(creature, "top-speed"));
    for (size_t i = 0; i < json_array_size(rota); i++) {
        const json_t *feet = json_array_get(rota, i);
        for (size_t k = 0; k < json_array_size(feet); k++)
            say("%s %s", k ? "," : " ", json_string_value(json_array_get(feet, k)));
        putchar('\n');
    }
    json_object_foreach(json_object_get(creature, "temperament"), key, value) {
        if (json_is_string(value))
            say("temperament: %s\n", json_string_value(value));
        else
            say("  %-8s f %-4g z %-5g r %g\n", key, number_at(value, "f"), number_at(value, "z"),
                number_at(value, "r"));
    }
    for (int i = 0; i < FL_COUNT(lists); i++)
        print_names(creature, lists[i]);
}

static void print_rig(json_t *rig) {
    const char *lists[] = {"skins", "bones", "slots", "events", "constraints"};
    const json_t *size = json_object_get(rig, "size"), *clips = json_object_get(rig, "clips");
    say("%s\n", text_at(rig, "skeleton", ""));
    say("Spine version: %s\n", text_at(rig, "version", "not given"));
    say("size: %.5g x %.5g\n", json_number_value(json_array_get(size, 0)),
        json_number_value(json_array_get(size, 1)));
    say("atlas: %s\n", text_at(rig, "atlas", "none found, or several; --atlas names one"));
    say("clips (%zu):\n", json_array_size(clips));
    for (size_t i = 0; i < json_array_size(clips); i++)
        say("  %-24s %.4f s\n", text_at(json_array_get(clips, i), "name", ""),
            number_at(json_array_get(clips, i), "duration"));
    for (int i = 0; i < FL_COUNT(lists); i++)
        print_names(rig, lists[i]);
    if (text_at(rig, "atlas", NULL))
        print_missing(rig);
    print_roles(rig);
}

// Beats, sounds or titles: a line each, of its times and whichever of these fields it has.
static void print_timed(const json_t *score, const char *key) {
    const char *fields[] = {"who", "do", "clip", "text", "bus", "file", "effect"};
    const json_t *list = json_object_get(score, key);
    if (json_array_size(list))
        printf("\n%s:\n", key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        say("  %7.3f to %7.3f", number_at(item, "start"), number_at(item, "end"));
        for (int k = 0; k < FL_COUNT(fields); k++)
            if (text_at(item, fields[k], NULL))
                say("  %s", text_at(item, fields[k], ""));
        if (text_at(item, "id", NULL))
            say("  (%s)", text_at(item, "id", ""));
        putchar('\n');
    }
}

static void print_score(json_t *score) {
    const json_t *size = json_object_get(score, "size");
    const char *name;
    json_t *actor;
    say("%s\n", text_at(score, "input", ""));
    say("%gx%g, %g fps, %.0f frames, %g s\n", json_number_value(json_array_get(size, 0)),
        json_number_value(json_array_get(size, 1)), number_at(score, "fps"),
        number_at(score, "frames"), number_at(score, "duration"));
    print_timed(score, "beats");
    print_timed(score, "sounds");
    print_timed(score, "titles");
    json_object_foreach(json_object_get(score, "cast"), name, actor) {
        const json_t *timeline = json_object_get(actor, "timeline");
        putchar('\n');
        say("%s: %s, H %.5g, feet %s\n", name, text_at(actor, "skeleton", ""),
            number_at(actor, "H"), text_at(actor, "feet", ""));
        for (size_t i = 0; i < json_array_size(timeline); i++) {
            const json_t *entry = json_array_get(timeline, i);
            say("  track %.0f  %7.3f to %7.3f  %s%s\n", number_at(entry, "track"),
                number_at(entry, "start"),
                number_at(json_is_null(json_object_get(entry, "end")) ? score : entry,
                          json_is_null(json_object_get(entry, "end")) ? "duration" : "end"),
                text_at(entry, "clip", "(fades out)"),
                json_is_true(json_object_get(entry, "loop")) ? ", looping" : "");
        }
        if (json_array_size(json_object_get(actor, "missing")))
            print_missing(actor);
        print_roles(actor);
    }
}

static bool inspect(fl_run *run) {
    const fl_scene *scene = fl_run_load(run, false, false);
    if (!scene)
        return false;
    json_t *facts = fl_facts_json(scene);
    if (run->args.json || !facts)
        return fl_json_print(facts, stdout, &run->err);
    if (!scene->bare)
        print_score(facts);
    else if (scene->actors->creature)
        print_creature(facts);
    else
        print_rig(facts);
    json_decref(facts);
    return true;
}

const fl_command fl_inspect_command = {
    "inspect",
    "FILE",
    "say what a rig or a score holds",
    "For a rig: its version, size, clips, skins, slots, events, constraints, missing regions, and "
    "its\n"
    "roles, ready to paste. For a score: its length, the times of its beats, sounds and titles,\n"
    "and each actor's timeline and roles.",
    FL_INSPECT,
    inspect};
