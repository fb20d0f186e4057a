#include "cli/cli.h"
#include "load/stock.h"
#include "proof/reports.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAINTS = FL_RENDER | FL_STILL | FL_SHEET,
    PLAYS = PAINTS | FL_POSE,
    EVERY = PLAYS | FL_CHECK | FL_INSPECT,
    ALL = EVERY | FL_RECORD | FL_JOIN | FL_INIT,
};

struct option {
    const char *name;
    const char *value; // its name in the help, or NULL for a flag
    const char *help;
    unsigned long commands;
    // Returns NULL, or what was expected.
    const char *(*read)(fl_run *run, const struct option *option, const char *text, void *field);
    size_t field;
    double low, high;
    bool shapes; // it changes what a frame shows
};

#define READER(name)                                                                               \
    static const char *name(fl_run *run __attribute__((unused)),                                   \
                            const struct option *option __attribute__((unused)),                   \
                            const char *text __attribute__((unused)), void *field)

READER(read_flag) {
    *(bool *)field = true;
    return NULL;
}

READER(read_text) {
    *(const char **)field = text;
    return *text ? NULL : "a name";
}

static const char *out_of_range(fl_run *run, const struct option *option, const char *kind) {
    const char *words = fl_arena_printf(&run->arena, &run->err, "%s from %.9g to %.9g", kind,
                                        option->low, option->high);
    return words ? words : kind;
}

READER(read_number) {
    char *end;
    const double value = *(double *)field = strtod(text, &end);
    return end != text && !*end && value >= option->low && value <= option->high
               ? NULL
               : out_of_range(run, option, "a number");
}

READER(read_whole) {
    double value;
    if (read_number(run, option, text, &value) || value != floor(value))
        return out_of_range(run, option, "a whole number");
    *(int *)field = (int)value;
    return NULL;
}

// Two whole numbers about a separator. One that is left out is -1.
static bool read_two(const char *text, const char *separators, long out[2]) {
    for (int i = 0; i < 2; i++) {
        const size_t digits = strspn(text, "0123456789");
        out[i] = digits ? strtol(text, NULL, 10) : -1;
        text += digits;
        if (digits > 9 || (i == 0 ? !*text || !strchr(separators, *text++) : *text != '\0'))
            return false;
    }
    return true;
}

READER(read_size) {
    fl_load_def *load = field;
    long size[2];
    if (!read_two(text, "xX", size) || size[0] < 1 || size[1] < 1 || size[0] > FL_MAX_FRAME_SIDE ||
        size[1] > FL_MAX_FRAME_SIDE)
        return out_of_range(run, option, "WIDTHxHEIGHT, each");
    load->width = (int)size[0];
    load->height = (int)size[1];
    return NULL;
}

READER(read_frames) {
    long range[2];
    if (!read_two(text, ":", range) || (range[1] >= 0 && range[1] < range[0]))
        return "FIRST:LAST, counted from 0 and both included";
    *(fl_frame_range *)field = (fl_frame_range){fl_maxi((int)range[0], 0), (int)range[1], true};
    return NULL;
}

READER(read_shard) {
    long shard[2];
    if (!read_two(text, "/", shard) || shard[0] < 1 || shard[1] < shard[0])
        return "I/N, with I from 1 to N";
    *(fl_shard_choice *)field = (fl_shard_choice){(int)shard[0], (int)shard[1]};
    return NULL;
}

READER(read_rate) {
    return fl_rate_parse(text, field) ? NULL : "a frame rate up to 1000, such as 30 or 30000/1001";
}

READER(read_background) {
    run->args.load.background = field;
    return fl_color_parse(text, field) ? NULL : "a colour such as '#30343c', or transparent";
}

READER(read_alpha) {
    const int alpha = fl_names_find(FL_TABLE(fl_alpha_names), text);
    *(fl_alpha *)field = (fl_alpha)fl_maxi(alpha, 0);
    return alpha < 0 ? "auto, straight or premultiplied" : NULL;
}

READER(read_skins) {
    char *rest = fl_arena_text(&run->arena, text, &run->err);
    for (const char *name; (name = strsep(&rest, ","));)
        fl_listing_add(&run->arena, field, name, &run->err);
    return NULL;
}

#define AT(member) offsetof(fl_args, member)
static const struct option options[] = {
    {"--output", "FILE", "where to write; -o for short", PAINTS | FL_RECORD | FL_JOIN, read_text,
     AT(output), 0, 0, false},
    {"--frame", "N", "which frame, from 0 (0)", FL_STILL, read_whole, AT(frame), 0, 1e9, false},
    {"--time", "S", "the frame nearest this time", FL_STILL, read_number, AT(time), 0,
     FL_MAX_SECONDS, false},
    {"--frames", "A:B", "only these frames, from 0, both included", FL_RENDER | FL_SHEET | FL_POSE,
     read_frames, AT(frames), 0, 0, false},
    {"--shard", "I/N", "only the Ith of N equal runs of frames, for `join`", FL_RENDER, read_shard,
     AT(shard), 0, 0, false},
    {"--draft", NULL, "a quick preview: small, at a low frame rate, and without proof", FL_RENDER,
     read_flag, AT(load.draft), 0, 0, false},
    {"--stats", NULL, "print the time that each stage took", FL_RENDER, read_flag, AT(stats), 0, 0,
     false},
    {"--every", "N", "every Nth frame (as many as makes about 24)", FL_SHEET, read_whole, AT(every),
     1, 1e9, false},
    {"--who", "ACTOR", "crop to one actor", FL_SHEET, read_text, AT(who), 0, 0, false},
    {"--vertices", NULL, "add each slot's world vertices", FL_POSE, read_flag, AT(vertices), 0, 0,
     false},
    {"--json", NULL, "print JSON", FL_CHECK | FL_INSPECT, read_flag, AT(json), 0, 0, false},
    {"--proof", "DIR", "write proof to this folder", FL_RENDER | FL_CHECK | FL_JOIN, read_text,
     AT(proof), 0, 0, false},
    {"--no-proof", NULL, "write no proof", FL_RENDER | FL_JOIN, read_flag, AT(no_proof), 0, 0,
     false},
    {"--junit", "FILE", "write JUnit XML", FL_CHECK, read_text, AT(junit), 0, 0, false},
    {"--html", "FILE", "write one page of charts and pictures", FL_CHECK, read_text, AT(html), 0, 0,
     false},
    {"--rules", "FILE", "further invariants, for every input", FL_RENDER | FL_CHECK, read_text,
     AT(load.rules), 0, 0, false},
    {"--baseline", "DIR", "fail only what is worse than this earlier proof", FL_CHECK, read_text,
     AT(baseline), 0, 0, false},
    {"--strict", NULL, "exit 1 on a failed invariant or any warning",
     FL_RENDER | FL_CHECK | FL_JOIN, read_flag, AT(strict), 0, 0, false},
    {"--all-clips", NULL, "a film for each clip of a bare rig; FILE must hold {clip}", FL_RENDER,
     read_flag, AT(all_clips), 0, 0, false},
    {"--preset", "P", "x264's speed preset (veryfast)", FL_RENDER, read_text, AT(preset), 0, 0,
     false},
    {"--crf", "N", "quality, lower is better (20)", FL_RENDER, read_number, AT(crf), 0, 51, false},
    {"--threads", "N", "for painting and encoding (all cores)", FL_RENDER, read_whole, AT(threads),
     0, 256, false},
    {"--overlay", NULL, "draw bones, soles, contacts, footprints and slip", PAINTS, read_flag,
     AT(overlay), 0, 0, false},
    {"--background", "C", "a colour such as '#30343c', or transparent", PAINTS, read_background,
     AT(background), 0, 0, false},
    {"--size", "WxH", "the frame, in pixels", EVERY, read_size, AT(load), 1, FL_MAX_FRAME_SIDE,
     true},
    {"--fps", "N", "the frame rate", EVERY, read_rate, AT(load.rate), 0, 0, true},
    {"--duration", "S", "the length, in seconds", EVERY | FL_RECORD, read_number,
     AT(load.playback.duration), 1e-6, FL_MAX_SECONDS, true},
    {"--clip", "NAME", "a bare rig's clip", PLAYS | FL_CHECK, read_text, AT(load.clip), 0, 0,
     false},
    {"--skin", "NAME", "a bare rig's skin; repeat it, or use commas, to combine skins", EVERY,
     read_skins, AT(load.skins), 0, 0, true},
    {"--atlas", "FILE", "a bare rig's atlas (the one beside it)", EVERY, read_text, AT(load.atlas),
     0, 0, true},
    {"--loops", "N", "how many times to play a bare clip (1)", PLAYS, read_whole,
     AT(load.playback.loops), 1, 1e6, false},
    {"--speed", "X", "how fast to play it (1)", PLAYS, read_number, AT(load.playback.speed), 0.001,
     1000, false},
    {"--warm-up", "S", "seconds of it to run physics through first (8, if it loops)", PLAYS,
     read_number, AT(warm_up), 0, 600, false},
    {"--atlas-alpha", "KIND", "read atlas pages as straight or premultiplied (auto)",
     PAINTS | FL_CHECK, read_alpha, AT(load.alpha), 0, 0, true},
    {"--skip-missing", NULL, "leave out attachments that the atlas lacks", PAINTS | FL_CHECK,
     read_flag, AT(load.skip_missing), 0, 0, false},
    {"--camera", "N", "tell the plug-in which camera to use", FL_RECORD, read_whole, AT(camera), 0,
     1e6, false},
    {"--parts", "MASK",
     "what it should track: head 1, face 2, left hand 4, right hand 8, fingers 16", FL_RECORD,
     read_whole, AT(parts), 0, 31, false},
    {"--quiet", NULL, "no progress and no notes", ALL, read_flag, AT(quiet), 0, 0, false},
    {"--help", NULL, "this text", ALL, read_flag, AT(help), 0, 0, false},
};

void fl_print_options(const fl_command *command) {
    for (int i = 0; i < FL_COUNT(options); i++) {
        const struct option *option = &options[i];
        if (option->commands & command->bit)
            printf("  %s %-*s %s\n", option->name, 17 - (int)strlen(option->name),
                   option->value ? option->value : "", option->help);
    }
}

static const struct option *find_option(fl_run *run, const fl_command *command, const char *name) {
    const char *own[FL_COUNT(options)];
    int count = 0;
    for (int i = 0; i < FL_COUNT(options); i++) {
        if (!(options[i].commands & command->bit))
            continue;
        if (strcmp(options[i].name, name) == 0)
            return &options[i];
        own[count++] = options[i].name;
    }
    fl_fail(&run->err, "%s has no option %s%s", command->name, name,
            fl_names_hint(FL_NAMES(own, count), name).text);
    return NULL;
}

// Reads the option at words[*at], and steps over its value.
static bool parse_option(fl_run *run, const fl_command *command, int count, char **words, int *at) {
    const char *word = words[*at], *value = strchr(word, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const char *spelled = strcmp(name, "-h") == 0 ? "--help" : name;
    const struct option *option =
        find_option(run, command, strcmp(name, "-o") == 0 ? "--output" : spelled);
    if (!option)
        return false;
    if (value && !option->value)
        return fl_fail(&run->err, "%s takes no value", name);
    if (!value && option->value && *at + 1 == count)
        return fl_fail(&run->err, "%s needs a value: %s %s", name, name, option->value);
    if (option->value)
        value = value ? value + 1 : words[++*at];
    const char *expected = option->read(run, option, value, (char *)&run->args + option->field);
    if (expected)
        return fl_fail(&run->err, "%s: expected %s, found \"%s\"", name, expected, value);
    if (option->shapes)
        run->args.shaping = fl_arena_printf(&run->arena, &run->err, "%s %s %s", run->args.shaping,
                                            name, fl_shell_word(value).text);
    return run->err.status == FL_OK;
}

bool fl_parse_args(fl_run *run, const fl_command *command, int count, char **words) {
    fl_args *args = &run->args;
    *args = (fl_args){.frame = -1,
                      .every = -1,
                      .camera = -1,
                      .parts = -1,
                      .time = -1,
                      .crf = -1,
                      .warm_up = -1,
                      .shaping = "",
                      .load.log = &run->log};
    bool operands_only = false, ok = true;
    for (int at = 0; ok && at < count; at++) {
        if (operands_only || words[at][0] != '-')
            ok = fl_listing_add(&run->arena, &args->inputs, words[at], &run->err);
        else if (strcmp(words[at], "--") == 0)
            operands_only = true;
        else
            ok = parse_option(run, command, count, words, &at);
    }
    if (!ok || args->help)
        return ok;
    if (command->bit == FL_RECORD)
        return (args->inputs.count > 0 && args->output) ||
               fl_fail(&run->err, "expected %s: footlight record %s",
                       args->output ? "a plug-in" : "-o and a file to write", command->operands);
    if (command->bit == FL_INIT)
        return args->inputs.count == 1 ||
               fl_fail(&run->err, "expected one folder: footlight init %s", command->operands);
    for (int i = 0; i < args->inputs.count; i++)
        if (!(args->inputs.names[i] = fl_stock_path(&run->arena, args->inputs.names[i], &run->err)))
            return false;
    if (args->inputs.count == 0 ||
        (args->inputs.count > 1 && !(command->bit & (FL_CHECK | FL_JOIN))))
        return fl_fail(&run->err, "expected %s input: footlight %s %s",
                       args->inputs.count ? "only one" : "an", command->name, command->operands);
    if (args->proof && args->no_proof)
        return fl_fail(&run->err, "give --proof or --no-proof, not both");
    if ((command->bit & (PAINTS | FL_JOIN)) && !args->output)
        return fl_fail(&run->err, "expected -o and a file to write: footlight %s %s", command->name,
                       command->operands);
    return true;
}
