// Timelines of numbers and held values, split into one line a channel.
#include "load/timelines.h"
#include "rig/angles.h"

#include <string.h>

static void add_line(const fl_clip_reader *reader, bool held, int row, int channel,
                     fl_draft draft) {
    fl_clip *clip = reader->clip;
    if (draft.count == 0)
        return;
    fl_line *line = held ? FL_ADD(reader->loader, clip->held, clip->held_count)
                         : FL_ADD(reader->loader, clip->numbers, clip->number_count);
    if (line)
        *line = (fl_line){row * (held ? FL_HELD_ROW : FL_ROW) + channel, fl_draft_curve(draft)};
}

// All that one key holds.
struct row {
    double values[FL_ROW];
    int held[FL_HELD_ROW];
};

typedef struct row (*key_reader)(const fl_json *key, fl_dialect dialect);

// Adds a line for each of `count` channels, given in the order of their curves, and for the first
// `held_count` held values.
static void read_lines(const fl_clip_reader *reader, const fl_json *list, int row,
                       const int *channels, int count, int held_count, key_reader read) {
    for (int c = 0; c < count + held_count; c++) {
        const fl_draft draft = fl_draft_keys(reader, list);
        for (int k = 0; k < draft.count; k++) {
            const fl_json key = fl_item(list, k);
            const struct row all = read(&key, reader->format.dialect);
            draft.keys[k].value = c < count ? all.values[channels[c]] : all.held[c - count];
        }
        if (c < count)
            fl_draft_spans(reader, list, c, 0, 1, draft);
        add_line(reader, c >= count, row, c < count ? channels[c] : c - count, draft);
    }
}

static const struct bone_timeline {
    const char *name;
    int count, channels[2];
} bone_timelines[] = {
    {"rotate", 1, {FL_ROTATION}},
    {"translate", 2, {FL_X, FL_Y}},
    {"translatex", 1, {FL_X}},
    {"translatey", 1, {FL_Y}},
    {"scale", 2, {FL_SCALE_X, FL_SCALE_Y}},
    {"scalex", 1, {FL_SCALE_X}},
    {"scaley", 1, {FL_SCALE_Y}},
    {"shear", 2, {FL_SHEAR_X, FL_SHEAR_Y}},
    {"shearx", 1, {FL_SHEAR_X}},
    {"sheary", 1, {FL_SHEAR_Y}},
    {"depth", 1, {FL_DEPTH}},
    {"inherit", 0, {0}},
};

static void read_bone_channel(const fl_clip_reader *reader, const fl_json *list, int bone,
                              const struct bone_timeline *timeline, int which) {
    const int channel = timeline->channels[which];
    const bool multiplies = channel == FL_SCALE_X || channel == FL_SCALE_Y;
    const double setup = reader->rig->bones[bone].setup[channel];
    const double offset = reader->format.absolute || multiplies ? 0 : setup;
    const double scale = !reader->format.absolute && multiplies ? setup : 1;
    const fl_draft draft = fl_draft_keys(reader, list);
    for (int k = 0; k < draft.count; k++) {
        const fl_json key = fl_item(list, k);
        const fl_json field = timeline->count == 2 ? fl_get(&key, which ? "y" : "x")
                                                   : fl_get_either(&key, "value", "angle");
        double value = offset + scale * fl_as_number(field, multiplies);
        // Before 4.0, rotation takes the short way between keys.
        if (k > 0 && channel == FL_ROTATION && reader->format.dialect == FL_SPINE_38)
            value = draft.keys[k - 1].value + fl_fold(value - draft.keys[k - 1].value);
        draft.keys[k].value = value;
    }
    fl_draft_spans(reader, list, which, offset, scale, draft);
    add_line(reader, false, bone, channel, draft);
}

static struct row read_inherit_key(const fl_json *key, fl_dialect dialect) {
    (void)dialect;
    return (struct row){.held[FL_INHERIT] = (int)fl_as_inherit(fl_get(key, "inherit"))};
}

// An export may hold timelines that we do not know; one of our own libraries may not.
static int timeline_kind(const fl_clip_reader *reader, fl_json list, fl_names names) {
    if (reader->format.is_library && !fl_is_remark(list.key))
        return fl_key_as_name(list, names, "timeline");
    const int kind = fl_names_find(names, list.key);
    if (kind < 0 && !fl_is_remark(list.key))
        fl_json_warn(list, "this kind of timeline is not known, and is ignored");
    return kind;
}

void fl_read_bone_lines(const fl_clip_reader *reader, const fl_json *clip) {
    const fl_json bones = fl_get(clip, "bones");
    FL_EACH_FIELD (lists, &bones) {
        if (fl_is_aside(lists))
            continue;
        const int bone = fl_key_as_name(lists, fl_bone_names(reader->rig), "bone");
        FL_EACH_FIELD (list, &lists) {
            const int kind = timeline_kind(reader, list, FL_TABLE(bone_timelines));
            if (kind >= 0 && bone_timelines[kind].count == 0)
                read_lines(reader, &list, bone, NULL, 0, 1, read_inherit_key);
            for (int i = 0; kind >= 0 && i < bone_timelines[kind].count; i++)
                read_bone_channel(reader, &list, bone, &bone_timelines[kind], i);
        }
    }
}

static struct row read_color_key(const fl_json *key, fl_dialect dialect) {
    (void)dialect;
    const fl_color light =
        fl_as_color(fl_get_either(key, "color", "light"), (fl_color){1, 1, 1, 1});
    const fl_color dark = fl_as_color(fl_get(key, "dark"), (fl_color){0});
    return (struct row){.values = {light.r, light.g, light.b, light.a, dark.r, dark.g, dark.b}};
}

static void read_one_channel(const fl_clip_reader *reader, const fl_json *list, int row,
                             int channel, double fallback) {
    const fl_draft draft = fl_draft_keys(reader, list);
    for (int k = 0; k < draft.count; k++) {
        const fl_json key = fl_item(list, k);
        // Before 4.0, a path's `position` and `spacing` keys hold a field of that name.
        const char *old = reader->format.dialect == FL_SPINE_38 ? list->key : "value";
        draft.keys[k].value = fl_as_number(fl_get_either(&key, "value", old), fallback);
    }
    fl_draft_spans(reader, list, 0, 0, 1, draft);
    add_line(reader, false, row, channel, draft);
}

void fl_read_color_line(const fl_clip_reader *reader, const fl_json *list, int slot) {
    static const int with_alpha[] = {FL_RED,      FL_GREEN,      FL_BLUE,     FL_ALPHA,
                                     FL_DARK_RED, FL_DARK_GREEN, FL_DARK_BLUE};
    static const int without[] = {FL_RED,      FL_GREEN,      FL_BLUE,
                                  FL_DARK_RED, FL_DARK_GREEN, FL_DARK_BLUE};
    static const struct {
        const char *name;
        const int *channels;
        int count;
    } kinds[] = {{"rgba", with_alpha, 4},    {"rgb", without, 3},  {"alpha", NULL, 1},
                 {"rgba2", with_alpha, 7},   {"rgb2", without, 6}, {"color", with_alpha, 4},
                 {"twoColor", with_alpha, 7}};
    const int kind = timeline_kind(reader, *list, FL_TABLE(kinds));
    const int row = fl_slot_row(reader->rig, slot);
    if (kind >= 0 && kinds[kind].channels)
        read_lines(reader, list, row, kinds[kind].channels, kinds[kind].count, 0, read_color_key);
    else if (kind >= 0)
        read_one_channel(reader, list, row, FL_ALPHA, 0);
}

static struct row read_ik_key(const fl_json *key, fl_dialect dialect) {
    (void)dialect;
    struct row row = {0};
    fl_read_ik_values(key, row.values, row.held);
    return row;
}

static struct row read_mix_key(const fl_json *key, fl_dialect dialect) {
    struct row row = {0};
    fl_read_mixes(key, dialect < FL_SPINE_43, row.values);
    return row;
}

static const int in_order[] = {0, 1, 2, 3, 4, 5};

static void read_path_line(const fl_clip_reader *reader, const fl_json *list, int row) {
    const char *kinds[] = {"position", "spacing", "mix"};
    const int kind = timeline_kind(reader, *list, FL_TABLE(kinds));
    if (kind == 2)
        read_lines(reader, list, row, in_order, FL_Y + 1, 0, read_mix_key);
    else if (kind >= 0)
        read_one_channel(reader, list, row, FL_PATH_POSITION + kind, 0);
}

static void read_slider_line(const fl_clip_reader *reader, const fl_json *list, int row) {
    const char *kinds[] = {"mix", "time"};
    const int channel = timeline_kind(reader, *list, FL_TABLE(kinds));
    if (channel >= 0)
        read_one_channel(reader, list, row, channel, 1);
}

static void read_resets(const fl_clip_reader *reader, const fl_json *list, int constraint) {
    const fl_draft draft = fl_draft_keys(reader, list);
    for (int k = 0; k < draft.count; k++) {
        fl_cue *cue = FL_ADD(reader->loader, reader->clip->cues, reader->clip->cue_count);
        if (cue)
            *cue = (fl_cue){.time = draft.keys[k].time, .is_reset = true, .index = constraint};
    }
}

// With `constraint` -1, the keys are for every physics constraint that heeds global ones.
static void read_physics_line(const fl_clip_reader *reader, const fl_json *list, int constraint) {
    const fl_rig *rig = reader->rig;
    if (strcmp(list->key, "reset") == 0) {
        read_resets(reader, list, constraint);
        return;
    }
    const int channel = timeline_kind(reader, *list, FL_TABLE(fl_physics_channels));
    const double fallback = channel == FL_MIX && reader->format.dialect >= FL_SPINE_43;
    fl_draft_keys(reader, list); // they set the clip's length even if nothing heeds them
    for (int c = 0; channel >= 0 && c < rig->constraint_count; c++) {
        const fl_constraint *each = &rig->constraints[c];
        if (c == constraint ||
            (constraint < 0 && each->kind == FL_PHYSICS && each->physics.global[channel]))
            read_one_channel(reader, list, fl_constraint_row(rig, c), channel, fallback);
    }
}

static void read_constraint(const fl_clip_reader *reader, const fl_json *owner,
                            fl_constraint_kind kind) {
    const bool global = kind == FL_PHYSICS && !*owner->key;
    const int index = global ? -1 : fl_find_constraint(*owner, owner->key, reader->rig, kind);
    const int row = fl_constraint_row(reader->rig, index);
    if (kind == FL_IK) {
        read_lines(reader, owner, row, in_order, FL_SOFTNESS + 1, FL_HELD_ROW, read_ik_key);
    } else if (kind == FL_TRANSFORM) {
        read_lines(reader, owner, row, in_order, FL_PROPERTY_COUNT, 0, read_mix_key);
    } else {
        FL_EACH_FIELD (list, owner) {
            if (kind == FL_PHYSICS)
                read_physics_line(reader, &list, index);
            else
                (kind == FL_PATH ? read_path_line : read_slider_line)(reader, &list, row);
        }
    }
}

void fl_read_constraint_lines(const fl_clip_reader *reader, const fl_json *clip) {
    for (fl_constraint_kind kind = FL_IK; kind < FL_CONSTRAINT_KINDS; kind++) {
        const char *name = fl_constraint_kind_names[kind];
        const fl_json owners = fl_get_either(clip, name, kind == FL_PATH ? "paths" : name);
        FL_EACH_FIELD (owner, &owners) {
            if (!fl_is_aside(owner))
                read_constraint(reader, &owner, kind);
        }
    }
}
