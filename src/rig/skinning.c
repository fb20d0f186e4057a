#include "rig/skinning.h"

static const int *held_by(const fl_pose *pose, int slot) {
    return fl_held(&pose->state, fl_slot_row(pose->rig, slot));
}

const fl_attachment *fl_slot_shows(const fl_pose *pose, int slot) {
    const int index = held_by(pose, slot)[FL_ATTACHMENT];
    if (index < 0 || !pose->outfit->bone_active[pose->rig->slots[slot].bone])
        return NULL;
    return &pose->rig->attachments[index];
}

const fl_sprite *fl_slot_sprite(const fl_pose *pose, int slot) {
    const int *held = held_by(pose, slot);
    const fl_attachment *attachment = &pose->rig->attachments[held[FL_ATTACHMENT]];
    const int frame =
        held[FL_SEQUENCE_FRAME] < 0 ? attachment->setup_sprite : held[FL_SEQUENCE_FRAME];
    return &attachment->sprites[fl_mini(frame, attachment->sprite_count - 1)];
}

fl_color fl_slot_light(const fl_pose *pose, int slot) {
    const double *v = fl_values(&pose->state, fl_slot_row(pose->rig, slot));
    const fl_color own = pose->rig->attachments[held_by(pose, slot)[FL_ATTACHMENT]].color;
    return (fl_color){v[FL_RED] * own.r, v[FL_GREEN] * own.g, v[FL_BLUE] * own.b,
                      v[FL_ALPHA] * own.a};
}

fl_color fl_slot_dark(const fl_pose *pose, int slot) {
    if (!pose->rig->slots[slot].has_dark)
        return (fl_color){0, 0, 0, 1};
    const double *v = fl_values(&pose->state, fl_slot_row(pose->rig, slot));
    return (fl_color){v[FL_DARK_RED], v[FL_DARK_GREEN], v[FL_DARK_BLUE], 1};
}

void fl_skin_vertices(const fl_pose *pose, int slot, fl_vec2 *out) {
    const int *held = held_by(pose, slot);
    const fl_attachment *attachment = &pose->rig->attachments[held[FL_ATTACHMENT]];
    const fl_affine *own = &pose->world[pose->rig->slots[slot].bone];
    if (attachment->kind == FL_ATTACH_REGION) {
        const fl_sprite *sprite = fl_slot_sprite(pose, slot);
        for (int i = 0; i < 4; i++)
            out[i] = fl_to_world(own, sprite->corners[i]);
        return;
    }
    const fl_vertices *vertices = &attachment->vertices;
    const double *deform =
        held[FL_DEFORMED] < 0 ? NULL : pose->state.deform + pose->rig->slots[slot].deform_at;
    for (int v = 0, i = 0; v < vertices->count; v++) {
        fl_vec2 sum = {0, 0};
        for (const int end = vertices->ends ? vertices->ends[v] : v + 1; i < end; i++) {
            const fl_influence *influence = &vertices->influences[i];
            const fl_affine *bone = influence->bone < 0 ? own : &pose->world[influence->bone];
            fl_vec2 at = influence->at;
            if (deform)
                at = fl_add(at, (fl_vec2){deform[2 * i], deform[2 * i + 1]});
            sum = fl_add(sum, fl_scale(fl_to_world(bone, at), influence->weight));
        }
        out[v] = sum;
    }
}
