// The skeleton file: bones, slots, IK constraints and events.
#include "bake.h"
#include "core/names.h"

static void write_bone(turn_writer *w, const turn_sheet *sheet, int joint, const turn_bone *bone) {
    const turn_joint *own = &sheet->joints[joint];
    turn_open(w, NULL, "{");
    turn_text(w, "name", own->name);
    if (own->parent >= 0)
        turn_text(w, "parent", sheet->joints[own->parent].name);
    turn_unless(w, "x", bone->at.x, 3, 0);
    turn_unless(w, "y", bone->at.y, 3, 0);
    turn_unless(w, "rotation", bone->rotation, 2, 0);
    turn_unless(w, "length", turn_bone_length(sheet, joint), 3, 0);
    if (!turn_inherits_scale(sheet, joint))
        turn_text(w, "inherit", "noScale");
    turn_close(w);
}

static void write_target(turn_writer *w, const turn_sheet *sheet, const char *name, fl_vec2 at) {
    turn_open(w, NULL, "{");
    turn_text(w, "name", name);
    turn_text(w, "parent", sheet->joints[0].name);
    turn_unless(w, "x", at.x, 3, 0);
    turn_unless(w, "y", at.y, 3, 0);
    turn_close(w);
}

static void write_slot(turn_writer *w, const turn_sheet *sheet, const turn_flat *setup, int index) {
    const turn_slot *slot = &sheet->slots[index];
    turn_open(w, NULL, "{");
    turn_text(w, "name", slot->name);
    turn_text(w, "bone", sheet->joints[slot->joint].name);
    if (setup->farness[index] > 0)
        turn_color(w, "color", turn_tint(slot, setup->farness[index]));
    if (setup->shown[index] >= 0)
        turn_text(w, "attachment", slot->drawings[setup->shown[index]].name);
    turn_close(w);
}

static void write_ik(turn_writer *w, const turn_sheet *sheet, const turn_flat *setup, int index,
                     const char *target) {
    const turn_leg *leg = &sheet->legs[index];
    turn_open(w, NULL, "{");
    turn_text(w, "name", leg->name);
    turn_number(w, "order", index, 0);
    turn_open(w, "bones", "[");
    turn_text(w, NULL, sheet->joints[leg->upper].name);
    turn_text(w, NULL, sheet->joints[leg->lower].name);
    turn_close(w);
    turn_text(w, "target", target);
    turn_flag(w, "bendPositive", turn_footing_of(sheet, setup, index).bend_positive);
    turn_flag(w, "keepWorldRotation", true);
    turn_close(w);
}

static void write_skin(turn_writer *w, const turn_sheet *sheet) {
    turn_open(w, "skins", "[");
    turn_open(w, NULL, "{");
    turn_text(w, "name", "default");
    turn_open(w, "attachments", "{\n");
    for (int s = 0; s < sheet->slot_count; s++)
        turn_write_drawings(w, sheet, &sheet->slots[s]);
    turn_close(w);
    turn_close(w);
    turn_close(w);
}

static bool fired_earlier(const turn_sheet *sheet, int clip, int event) {
    const char *name = sheet->clips[clip].events[event].name;
    for (int c = 0; c <= clip; c++) {
        const turn_clip *other = &sheet->clips[c];
        if (fl_names_find(FL_NAMES(other->events, c < clip ? other->event_count : event), name) >=
            0)
            return true;
    }
    return false;
}

static void write_events(turn_writer *w, const turn_sheet *sheet) {
    turn_open(w, "events", "{");
    for (int c = 0; c < sheet->clip_count; c++)
        for (int e = 0; e < sheet->clips[c].event_count; e++)
            if (!fired_earlier(sheet, c, e)) {
                turn_open(w, sheet->clips[c].events[e].name, "{");
                turn_close(w);
            }
    turn_close(w);
}

static bool name_targets(const turn_sheet *sheet, const char **names, fl_arena *arena,
                         fl_error *err) {
    for (int i = 0; i < sheet->leg_count; i++) {
        names[i] = turn_target_name(&sheet->legs[i], arena, err);
        if (!names[i])
            return false;
        if (fl_names_find(FL_NAMES(sheet->joints, sheet->joint_count), names[i]) >= 0)
            return fl_fail(err, "%s: the joint \"%s\" has the name that a leg's IK target needs",
                           sheet->file, names[i]);
    }
    return true;
}

bool turn_write_skeleton(turn_writer *w, const turn_sheet *sheet, fl_arena *arena, fl_error *err) {
    const char **targets = FL_NEW(arena, const char *, sheet->leg_count, err);
    if (!targets || !name_targets(sheet, targets, arena, err))
        return false;
    turn_flat setup;
    turn_flatten(sheet, &(turn_values){0}, &setup);
    turn_open(w, NULL, "{\n");
    turn_open(w, "skeleton", "{");
    turn_text(w, "spine", "4.2.00");
    turn_close(w);
    turn_open(w, "bones", "[\n");
    for (int j = 0; j < sheet->joint_count; j++)
        write_bone(w, sheet, j, &setup.bones[j]);
    for (int i = 0; i < sheet->leg_count; i++)
        write_target(w, sheet, targets[i], turn_footing_of(sheet, &setup, i).target);
    turn_close(w);
    turn_open(w, "slots", "[\n");
    for (int s = 0; s < sheet->slot_count; s++)
        write_slot(w, sheet, &setup, setup.order[s]);
    turn_close(w);
    turn_open(w, "ik", "[\n");
    for (int i = 0; i < sheet->leg_count; i++)
        write_ik(w, sheet, &setup, i, targets[i]);
    turn_close(w);
    write_skin(w, sheet);
    write_events(w, sheet);
    turn_close(w);
    return true;
}
