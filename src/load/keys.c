// The times of a timeline's keys, and the curves between them.
#include "core/limits.h"
#include "core/search.h"
#include "load/timelines.h"

#include <stdlib.h>

// What the keys of any timeline, in any version, may hold.
static const char *const key_fields[] = {
    "time",     "curve",     "c2",           "c3",        "c4",        "value",        "angle",
    "x",        "y",         "inherit",      "name",      "color",     "light",        "dark",
    "mix",      "softness",  "bendPositive", "compress",  "stretch",   "mixRotate",    "mixX",
    "mixY",     "mixScaleX", "mixScaleY",    "mixShearY", "rotateMix", "translateMix", "scaleMix",
    "shearMix", "position",  "spacing",      "offset",    "vertices",  "mode",         "index",
    "delay",    "offsets",   "slots",        "order",     "int",       "float",        "string",
    "volume",   "balance",
};

struct timed_key {
    fl_rank rank;
    json_t *value;
};

// Sorts the list itself, so that whatever reads it next finds the keys in order too.
static bool sort_keys(const fl_json *list, fl_key *keys) {
    const size_t count = json_array_size(list->value);
    struct timed_key *order =
        FL_NEW(&list->loader->scratch, struct timed_key, count, list->loader->err);
    if (!order)
        return false;
    for (size_t i = 0; i < count; i++)
        order[i] = (struct timed_key){{(float)keys[i].time, (int)i},
                                      json_incref(json_array_get(list->value, i))};
    qsort(order, count, sizeof *order, fl_by_rank);
    for (size_t i = 0; i < count; i++) {
        keys[i].time = order[i].rank.number;
        json_array_set_new(list->value, i, order[i].value);
    }
    return true;
}

fl_draft fl_draft_keys(const fl_clip_reader *reader, const fl_json *list) {
    fl_key *keys = FL_LOAD(reader->loader, fl_key, fl_length_of(*list));
    if (!keys)
        return (fl_draft){0};
    bool ordered = true;
    FL_EACH (item, list) {
        if (reader->format.is_library)
            fl_json_allow(&item, FL_TABLE(key_fields));
        const fl_json field = fl_get(&item, "time");
        // Spine keeps times in 32 bits, which decides on which frame a stepped key shows.
        const double time = (float)fl_as_within(field, 0, -FL_MAX_SECONDS, FL_MAX_SECONDS);
        ordered = ordered && (item.index == 0 || time >= keys[item.index - 1].time);
        keys[item.index] = (fl_key){.time = time, .stepped = true};
        reader->clip->duration = fmax(reader->clip->duration, time);
    }
    const bool ok = fl_json_ok(list) && (ordered || sort_keys(list, keys));
    return (fl_draft){keys, ok ? fl_length_of(*list) : 0};
}

static fl_vec2 pair_at(const fl_json *list, int index) {
    return (fl_vec2){fl_as_number(fl_item(list, index), 0),
                     fl_as_number(fl_item(list, index + 1), 0)};
}

// Before 4.0 a key has one curve for all its channels, drawn in the unit square.
static void read_unit_handles(const fl_json *item, const fl_json *curve, fl_vec2 control[4]) {
    if (json_is_number(curve->value)) {
        control[1] = (fl_vec2){fl_as_number(*curve, 0), fl_number(item, "c2", 0)};
        control[2] = (fl_vec2){fl_number(item, "c3", 1), fl_number(item, "c4", 1)};
    } else {
        control[1] = pair_at(curve, 0);
        control[2] = pair_at(curve, 2);
    }
    for (int i = 1; i <= 2; i++)
        control[i] = (fl_vec2){fl_lerp(control[0].x, control[3].x, control[i].x),
                               fl_lerp(control[0].y, control[3].y, control[i].y)};
}

static void read_span(const fl_clip_reader *reader, const fl_json *item, int channel, double offset,
                      double scale, fl_key *key) {
    const char *words[] = {"linear", "stepped"};
    const fl_json curve = fl_get(item, "curve");
    key->stepped = json_is_string(curve.value) && fl_as_keyword(curve, FL_TABLE(words), 0) == 1;
    const bool listed = !json_is_number(curve.value);
    if (json_is_string(curve.value) || (listed && fl_length_of(curve) == 0))
        return;
    const bool unit = !listed || reader->format.dialect == FL_SPINE_38;
    const int needed = unit ? 4 : 4 * channel + 4;
    if (listed && fl_length_of(curve) < needed) {
        fl_json_error(curve, "expected four numbers for each of the key's channels");
        return;
    }
    fl_vec2 control[4] = {{key[0].time, key[0].value}, [3] = {key[1].time, key[1].value}};
    if (unit)
        read_unit_handles(item, &curve, control);
    for (int i = 1; !unit && i <= 2; i++) {
        control[i] = pair_at(&curve, 4 * channel + 2 * i - 2);
        control[i].y = offset + scale * control[i].y;
    }
    fl_vec2 *inner = FL_LOAD(reader->loader, fl_vec2, FL_BEZIER_POINTS);
    if (inner)
        fl_bezier_flatten(control, inner);
    key->bezier = inner;
}

void fl_draft_spans(const fl_clip_reader *reader, const fl_json *list, int channel, double offset,
                    double scale, fl_draft draft) {
    for (int i = 0; i + 1 < draft.count; i++) {
        const fl_json item = fl_item(list, i);
        read_span(reader, &item, channel, offset, scale, &draft.keys[i]);
    }
}

void fl_draft_progress(const fl_clip_reader *reader, const fl_json *list, fl_draft draft) {
    for (int i = 0; i < draft.count; i++)
        draft.keys[i].value = i;
    for (int i = 0; i + 1 < draft.count; i++) {
        const fl_json item = fl_item(list, i);
        read_span(reader, &item, 0, i, 1, &draft.keys[i]);
    }
}
