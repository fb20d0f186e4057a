// Clips, and their timelines of attachments, deforms, sequences, draw order and events.
#include "core/limits.h"
#include "core/rate.h"
#include "load/timelines.h"

#include <string.h>

int fl_event_named(fl_loader *loader, fl_rig *rig, const char *name) {
    const int known = fl_names_find(FL_NAMES(rig->events, rig->event_count), name);
    if (known >= 0)
        return known;
    if (rig->event_count == FL_MAX_EVENTS) {
        fl_fail(loader->err, "%s: more than the limit of %d events", rig->path, FL_MAX_EVENTS);
        return -1;
    }
    const char *copy = fl_arena_text(loader->arena, name, loader->err);
    if (!copy || !FL_ADD(loader, rig->events, rig->event_count))
        return -1;
    rig->events[rig->event_count - 1] = (fl_event){.name = copy, .volume = 1};
    return rig->event_count - 1;
}

static void read_events(const fl_clip_reader *reader, const fl_json *clip) {
    const fl_json list = fl_get(clip, "events");
    const fl_draft draft = fl_draft_keys(reader, &list);
    for (int k = 0; k < draft.count; k++) {
        const fl_json key = fl_item(&list, k);
        const int index =
            fl_event_named(reader->loader, reader->rig, fl_as_string(fl_need(&key, "name"), ""));
        fl_cue *cue = FL_ADD(reader->loader, reader->clip->cues, reader->clip->cue_count);
        if (index < 0 || !cue)
            return;
        const fl_event *event = &reader->rig->events[index];
        *cue = (fl_cue){draft.keys[k].time, false, index, fl_number(&key, "volume", event->volume),
                        fl_number(&key, "balance", event->balance)};
    }
}

static void read_attachment_line(const fl_clip_reader *reader, const fl_json *list, int slot) {
    const fl_draft draft = fl_draft_keys(reader, list);
    for (int k = 0; k < draft.count; k++) {
        const fl_json key = fl_item(list, k);
        const char *name = fl_as_string(fl_get(&key, "name"), NULL);
        draft.keys[k].value = name ? fl_rig_find_key(reader->rig, slot, name) : -1;
    }
    fl_clip *clip = reader->clip;
    fl_slot_line *line = FL_ADD(reader->loader, clip->attachments, clip->attachment_count);
    if (line)
        *line = (fl_slot_line){slot, fl_draft_curve(draft)};
}

static void read_slot_lines(const fl_clip_reader *reader, const fl_json *clip) {
    const fl_json slots = fl_get(clip, "slots");
    FL_EACH_FIELD (lists, &slots) {
        if (fl_is_aside(lists))
            continue;
        const int slot = fl_key_as_name(lists, fl_slot_names(reader->rig), "slot");
        FL_EACH_FIELD (list, &lists) {
            if (strcmp(list.key, "attachment") == 0)
                read_attachment_line(reader, &list, slot);
            else
                fl_read_color_line(reader, &list, slot);
        }
    }
}

static fl_deform_line read_deform(const fl_clip_reader *reader, const fl_json *list,
                                  int attachment) {
    const fl_draft draft = fl_draft_keys(reader, list);
    const int size = 2 * reader->rig->attachments[attachment].vertices.influence_count;
    if ((double)draft.count * size * sizeof(float) > FL_MAX_FILE_BYTES)
        fl_json_error(*list, "too many keys for a mesh of this size");
    float *offsets = fl_json_ok(list) ? FL_LOAD(reader->loader, float, draft.count *size) : NULL;
    for (int k = 0; offsets && k < draft.count; k++) {
        const fl_json key = fl_item(list, k), numbers = fl_get(&key, "vertices");
        const int start = fl_as_int(fl_get(&key, "offset"), 0, 0, size);
        if (start + fl_length_of(numbers) > size)
            fl_json_error(numbers, "runs past the attachment's %d numbers", size);
        FL_EACH (number, &numbers) {
            offsets[k * size + start + number.index] = (float)fl_as_number(number, 0);
        }
    }
    fl_draft_progress(reader, list, draft);
    return (fl_deform_line){-1, attachment, fl_draft_curve(draft), offsets, size};
}

// Exports round a delay to four decimals. Rounded up, it would repeat images at its own frame rate.
static double unrounded(double delay) {
    const double rate = delay > 0 ? round(1 / delay) : 0;
    return rate > 0 && delay > 1 / rate && delay - 1 / rate <= FL_KEY_TOLERANCE ? 1 / rate : delay;
}

static fl_sequence_line read_sequence(const fl_clip_reader *reader, const fl_json *list,
                                      int attachment) {
    const char *modes[] = {"hold",        "once",        "loop",           "pingpong",
                           "onceReverse", "loopReverse", "pingpongReverse"};
    const fl_draft draft = fl_draft_keys(reader, list);
    fl_sequence_key *keys = FL_LOAD(reader->loader, fl_sequence_key, draft.count);
    for (int k = 0; keys && k < draft.count; k++) {
        const fl_json key = fl_item(list, k);
        keys[k] = (fl_sequence_key){
            (fl_sequence_mode)fl_as_keyword(fl_get(&key, "mode"), FL_TABLE(modes), 0),
            fl_as_int(fl_get(&key, "index"), 0, 0, 1 << 24),
            unrounded(fl_number(&key, "delay", k ? keys[k - 1].delay : 0)),
        };
    }
    return (fl_sequence_line){-1, attachment, fl_draft_curve(draft), keys};
}

// The slots with an attachment that obeys the keys of `attachment`: its own, and from 4.3 those of
// its links.
static fl_indices obeying_slots(const fl_clip_reader *reader, int attachment) {
    const fl_rig *rig = reader->rig;
    fl_indices slots = {0};
    for (int i = 0; i < rig->attachment_count; i++) {
        const int slot = rig->keys[rig->attachments[i].key].slot;
        if (rig->attachments[i].follows == attachment && !fl_indices_have(slots, slot))
            fl_indices_add(&reader->loader->scratch, &slots, slot, reader->loader->err);
    }
    return slots;
}

static void read_attachment_keys(const fl_clip_reader *reader, const fl_json *owner,
                                 int attachment) {
    // Before 4.1 the keys are all deforms, and stand here bare.
    const bool bare = json_is_array(owner->value);
    const fl_json deforms = bare ? *owner : fl_get(owner, "deform");
    const fl_json sequences = bare ? (fl_json){.loader = owner->loader} : fl_get(owner, "sequence");
    fl_deform_line deform = read_deform(reader, &deforms, attachment);
    fl_sequence_line sequence = read_sequence(reader, &sequences, attachment);
    fl_clip *clip = reader->clip;
    const fl_indices slots = obeying_slots(reader, attachment);
    for (int i = 0; i < slots.count; i++) {
        deform.slot = sequence.slot = slots.at[i];
        if (deform.curve.count && FL_ADD(reader->loader, clip->deforms, clip->deform_count))
            clip->deforms[clip->deform_count - 1] = deform;
        if (sequence.curve.count && reader->rig->attachments[attachment].sprite_count &&
            FL_ADD(reader->loader, clip->sequences, clip->sequence_count))
            clip->sequences[clip->sequence_count - 1] = sequence;
    }
}

static void read_attachment_lines(const fl_clip_reader *reader, const fl_json *skins) {
    const fl_rig *rig = reader->rig;
    FL_EACH_FIELD (slots, skins) {
        // DragonBones leaves its only skin unnamed.
        const int skin = *slots.key || rig->skin_count == 0
                             ? fl_key_as_name(slots, fl_skin_names(rig), "skin")
                             : 0;
        FL_EACH_FIELD (keys, &slots) {
            const int slot = fl_key_as_name(keys, fl_slot_names(rig), "slot");
            FL_EACH_FIELD (owner, &keys) {
                const int key = fl_rig_find_key(rig, slot, owner.key);
                const int attachment = key < 0 ? -1 : fl_skin_find(rig, skin, key);
                if (attachment < 0)
                    fl_json_error(owner, "the skin has no such attachment");
                else
                    read_attachment_keys(reader, &owner, attachment);
            }
        }
    }
}

// The place of a named slot among `slots`, or -1.
static int place_of(fl_json name, const fl_rig *rig, fl_indices slots) {
    const int slot = fl_as_name(name, fl_slot_names(rig), "slot", -1);
    for (int i = 0; i < slots.count; i++)
        if (slots.at[i] == slot)
            return i;
    fl_json_error(name, "this slot is not in the folder");
    return -1;
}

// Fills `order` from offsets or from a full list of names. Slots left out keep their setup order.
static void read_order_key(const fl_json *key, const fl_rig *rig, fl_indices slots, int *order) {
    fl_json list = fl_get_either(key, "slots", "order");
    if (!fl_given(list))
        list = fl_get(key, "offsets");
    if (json_is_string(json_array_get(list.value, 0)) && fl_length_of(list) != slots.count)
        fl_json_error(list, "expected all %d slots, back to front", slots.count);
    bool placed[FL_MAX_SLOTS] = {0};
    for (int i = 0; i < slots.count; i++)
        order[i] = -1;
    FL_EACH (item, &list) {
        const bool named = json_is_string(item.value);
        const int from = place_of(named ? item : fl_need(&item, "slot"), rig, slots);
        const int to =
            named ? item.index
                  : from + fl_as_int(fl_get(&item, "offset"), 0, -from, slots.count - 1 - from);
        if (!fl_json_ok(key))
            return;
        if (to >= slots.count || placed[from] || order[to] >= 0) {
            fl_json_error(item, "this slot, or its place in the order, is already taken");
            return;
        }
        order[to] = slots.at[from];
        placed[from] = true;
    }
    for (int from = 0, to = 0; from < slots.count; from++) {
        while (!placed[from] && order[to] >= 0)
            to++;
        if (!placed[from])
            order[to] = slots.at[from];
    }
}

static void read_order_line(const fl_clip_reader *reader, const fl_json *list, fl_indices slots) {
    const fl_draft draft = fl_draft_keys(reader, list);
    if (draft.count == 0)
        return;
    if ((double)draft.count * slots.count * sizeof(int) > FL_MAX_FILE_BYTES) {
        fl_json_error(*list, "too many keys for this many slots");
        return;
    }
    int *orders = FL_LOAD(reader->loader, int, draft.count *slots.count);
    fl_order_line *line = FL_ADD(reader->loader, reader->clip->orders, reader->clip->order_count);
    if (!orders || !line)
        return;
    *line = (fl_order_line){slots, fl_draft_curve(draft), orders};
    FL_EACH (key, list) {
        read_order_key(&key, reader->rig, slots, orders + key.index * slots.count);
    }
}

static void read_order_lines(const fl_clip_reader *reader, const fl_json *clip, fl_indices all) {
    const fl_json whole = fl_get_either(clip, "drawOrder", "draworder");
    read_order_line(reader, &whole, all);
    const fl_json folders = fl_get(clip, "drawOrderFolder");
    FL_EACH (folder, &folders) {
        const fl_json names = fl_need(&folder, "slots"), keys = fl_get(&folder, "keys");
        fl_indices slots = {FL_LOAD(reader->loader, int, fl_length_of(names)), 0};
        FL_EACH (name, &names) {
            const int slot = fl_as_name(name, fl_slot_names(reader->rig), "slot", -1);
            if (fl_indices_have(slots, slot))
                fl_json_error(name, "this slot is listed twice");
            else if (slots.at)
                slots.at[slots.count++] = slot;
        }
        if (slots.at)
            read_order_line(reader, &keys, slots);
    }
}

static void read_clip(const fl_clip_reader *reader, const fl_json *clip, fl_indices all_slots) {
    const char *homes[] = {"attachments", "deform", "ffd"};
    if (reader->format.is_library)
        FL_ALLOW(clip, "bones", "slots", "ik", "transform", "path", "paths", "physics", "slider",
                 "attachments", "deform", "ffd", "drawOrder", "draworder", "drawOrderFolder",
                 "events");
    read_events(reader, clip);
    fl_read_bone_lines(reader, clip);
    read_slot_lines(reader, clip);
    fl_read_constraint_lines(reader, clip);
    for (int i = 0; i < FL_COUNT(homes); i++) {
        const fl_json skins = fl_get(clip, homes[i]);
        read_attachment_lines(reader, &skins);
    }
    read_order_lines(reader, clip, all_slots);
}

// A library that is nothing but clips keeps its header fields among them.
static bool is_header(fl_json field) {
    if (field.parent->parent)
        return false;
    if (json_is_object(field.value))
        return strcmp(field.key, "skeleton") == 0 && json_object_get(field.value, "spine");
    return strcmp(field.key, "values") == 0 || strcmp(field.key, "footlight") == 0;
}

bool fl_read_clips(const fl_json *clips, fl_clip_format format, fl_rig *rig, fl_library *library) {
    fl_loader *loader = clips->loader;
    const fl_indices all_slots = {FL_LOAD(loader, int, rig->slot_count), rig->slot_count};
    if (!all_slots.at)
        return false;
    for (int s = 0; s < rig->slot_count; s++)
        all_slots.at[s] = s;
    if (json_object_size(clips->value) + (size_t)library->count > FL_MAX_CLIPS)
        return fl_json_fail(*clips, "more than the limit of %d clips", FL_MAX_CLIPS);
    FL_EACH_FIELD (field, clips) {
        if (fl_is_aside(field) || is_header(field))
            continue;
        fl_clip clip = {.name = fl_arena_text(loader->arena, field.key, loader->err)};
        read_clip(&(fl_clip_reader){loader, format, rig, &clip}, &field, all_slots);
        const int known = fl_names_find(fl_clip_names(library), field.key);
        if (known >= 0)
            library->clips[known] = clip;
        else if (clip.name && FL_ADD(loader, library->clips, library->count))
            library->clips[library->count - 1] = clip;
    }
    return fl_json_ok(clips);
}
