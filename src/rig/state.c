#include "rig/state.h"

#include <string.h>

bool fl_state_init(fl_state *state, const fl_rig *rig, fl_arena *arena, fl_error *err) {
    state->values = FL_NEW(arena, double, fl_row_count(rig) * FL_ROW, err);
    state->held = FL_NEW(arena, int, fl_row_count(rig) * FL_HELD_ROW, err);
    state->order = FL_NEW(arena, int, rig->slot_count, err);
    state->deform = FL_NEW(arena, double, rig->deform_size, err);
    return state->values && state->held && state->order && state->deform;
}

void fl_state_copy(fl_state *to, const fl_state *from, const fl_rig *rig) {
    const size_t rows = (size_t)fl_row_count(rig);
    memcpy(to->values, from->values, rows * FL_ROW * sizeof *to->values);
    memcpy(to->held, from->held, rows * FL_HELD_ROW * sizeof *to->held);
    memcpy(to->order, from->order, (size_t)rig->slot_count * sizeof *to->order);
    for (int s = 0; s < rig->slot_count; s++) {
        const fl_slot *slot = &rig->slots[s];
        if (fl_held(from, fl_slot_row(rig, s))[FL_DEFORMED] >= 0)
            memcpy(to->deform + slot->deform_at, from->deform + slot->deform_at,
                   (size_t)slot->deform_size * sizeof *to->deform);
    }
}

void fl_state_attach(fl_state *state, const fl_rig *rig, int slot, int attachment) {
    int *held = fl_held(state, fl_slot_row(rig, slot));
    if (held[FL_ATTACHMENT] == attachment)
        return;
    held[FL_ATTACHMENT] = attachment;
    held[FL_SEQUENCE_FRAME] = -1;
    if (attachment < 0 || rig->dialect == FL_SPINE_38 ||
        rig->attachments[attachment].follows != held[FL_DEFORMED])
        held[FL_DEFORMED] = -1;
}

static void offer_attachments(fl_outfit *outfit, int skin) {
    const fl_rig *rig = outfit->rig;
    const int first = rig->skins[skin].first_attachment;
    for (int i = first; i < first + rig->skins[skin].attachment_count; i++)
        outfit->attachment_of_key[rig->attachments[i].key] = i;
}

static void wear(fl_outfit *outfit, int index) {
    const fl_rig *rig = outfit->rig;
    const fl_skin *skin = &rig->skins[index];
    offer_attachments(outfit, index);
    for (int i = 0; i < skin->bones.count; i++)
        for (int b = skin->bones.at[i]; b >= 0; b = rig->bones[b].parent)
            outfit->bone_active[b] = true;
    for (int i = 0; i < skin->constraints.count; i++)
        outfit->constraint_active[skin->constraints.at[i]] = true;
}

static void fill_setup(fl_outfit *outfit) {
    const fl_rig *rig = outfit->rig;
    fl_state *setup = &outfit->setup;
    for (int b = 0; b < rig->bone_count; b++) {
        memcpy(fl_values(setup, b), rig->bones[b].setup, sizeof rig->bones[b].setup);
        fl_held(setup, b)[FL_INHERIT] = (int)rig->bones[b].inherit;
    }
    for (int s = 0; s < rig->slot_count; s++) {
        const fl_slot *slot = &rig->slots[s];
        const int key = slot->setup_key ? fl_rig_find_key(rig, s, slot->setup_key) : -1;
        int *held = fl_held(setup, fl_slot_row(rig, s));
        memcpy(fl_values(setup, fl_slot_row(rig, s)), slot->setup, sizeof slot->setup);
        held[FL_ATTACHMENT] = key < 0 ? -1 : outfit->attachment_of_key[key];
        held[FL_SEQUENCE_FRAME] = held[FL_DEFORMED] = -1;
        setup->order[s] = s;
    }
    for (int c = 0; c < rig->constraint_count; c++) {
        const fl_constraint *constraint = &rig->constraints[c];
        const int row = fl_constraint_row(rig, c);
        memcpy(fl_values(setup, row), constraint->setup, sizeof constraint->setup);
        memcpy(fl_held(setup, row), constraint->setup_held, sizeof constraint->setup_held);
    }
}

bool fl_outfit_init(fl_outfit *outfit, const fl_rig *rig, fl_indices skins, fl_arena *arena,
                    fl_error *err) {
    outfit->rig = rig;
    outfit->attachment_of_key = FL_NEW(arena, int, rig->key_count, err);
    outfit->bone_active = FL_NEW(arena, bool, rig->bone_count, err);
    outfit->constraint_active = FL_NEW(arena, bool, rig->constraint_count, err);
    if (!outfit->attachment_of_key || !outfit->bone_active || !outfit->constraint_active ||
        !fl_state_init(&outfit->setup, rig, arena, err))
        return false;
    for (int k = 0; k < rig->key_count; k++)
        outfit->attachment_of_key[k] = -1;
    const int fallback = fl_names_find(fl_skin_names(rig), "default");
    if (fallback >= 0)
        offer_attachments(outfit, fallback);
    for (int b = 0; b < rig->bone_count; b++)
        outfit->bone_active[b] = !rig->bones[b].needs_skin;
    for (int i = 0; i < skins.count; i++)
        wear(outfit, skins.at[i]);
    for (int c = 0; c < rig->constraint_count; c++) {
        const fl_constraint *constraint = &rig->constraints[c];
        outfit->constraint_active[c] =
            (outfit->constraint_active[c] || !constraint->needs_skin) &&
            (constraint->target < 0 || outfit->bone_active[constraint->target]);
    }
    fill_setup(outfit);
    return true;
}
