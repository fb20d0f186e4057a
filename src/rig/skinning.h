// What a posed slot shows, and where its vertices are.
#ifndef FL_RIG_SKINNING_H
#define FL_RIG_SKINNING_H

#include "rig/pose.h"

static inline const int *fl_slot_held(const fl_pose *pose, int slot) {
    return fl_held(&pose->state, fl_slot_row(pose->rig, slot));
}

// NULL if the slot is empty or its bone inactive.
static inline const fl_attachment *fl_slot_shows(const fl_pose *pose, int slot) {
    const int index = fl_slot_held(pose, slot)[FL_ATTACHMENT];
    if (index < 0 || !pose->outfit->bone_active[pose->rig->slots[slot].bone])
        return NULL;
    return &pose->rig->attachments[index];
}

// For a slot that shows a region or a mesh.
static inline const fl_sprite *fl_slot_sprite(const fl_pose *pose, int slot) {
    const int *held = fl_slot_held(pose, slot);
    const fl_attachment *attachment = &pose->rig->attachments[held[FL_ATTACHMENT]];
    const int frame =
        held[FL_SEQUENCE_FRAME] < 0 ? attachment->setup_sprite : held[FL_SEQUENCE_FRAME];
    return &attachment->sprites[fl_mini(frame, attachment->sprite_count - 1)];
}

// Slot colour times attachment colour.
static inline fl_color fl_slot_light(const fl_pose *pose, int slot) {
    const double *v = fl_values(&pose->state, fl_slot_row(pose->rig, slot));
    const fl_color own = pose->rig->attachments[fl_slot_held(pose, slot)[FL_ATTACHMENT]].color;
    return (fl_color){v[FL_RED] * own.r, v[FL_GREEN] * own.g, v[FL_BLUE] * own.b,
                      v[FL_ALPHA] * own.a};
}

static inline fl_color fl_slot_dark(const fl_pose *pose, int slot) {
    if (!pose->rig->slots[slot].has_dark)
        return (fl_color){0, 0, 0, 1};
    const double *v = fl_values(&pose->state, fl_slot_row(pose->rig, slot));
    return (fl_color){v[FL_DARK_RED], v[FL_DARK_GREEN], v[FL_DARK_BLUE], 1};
}

static inline int fl_vertex_count(const fl_attachment *attachment) {
    return attachment->kind == FL_ATTACH_REGION ? 4 : attachment->vertices.count;
}

// Writes the world position of each vertex of the attachment that the slot shows.
void fl_skin_vertices(const fl_pose *pose, int slot, fl_vec2 *out);

#endif
