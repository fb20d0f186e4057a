#include "rig/skinning.h"

// A point's x and y, which every processor can work on at once.
typedef double pair __attribute__((vector_size(16), aligned(8), may_alias));

static inline pair to_world(const fl_affine *frame, pair local) {
    return *(const pair *)&frame->m.x * local[0] + *(const pair *)&frame->m.y * local[1] +
           *(const pair *)&frame->p;
}

static inline void skin(const fl_vertices *vertices, const fl_affine *world, int own,
                        const pair *deform, pair *out) {
    const fl_influence *influences = vertices->influences;
    const int *ends = vertices->ends, count = vertices->count;
    for (int v = 0, i = 0; v < count; v++) {
        pair sum = {0, 0};
        for (const int end = ends ? ends[v] : v + 1; i < end; i++) {
            const int bone = influences[i].bone;
            pair at = *(const pair *)&influences[i].at;
            if (deform)
                at += deform[i];
            sum += to_world(&world[bone < 0 ? own : bone], at) * influences[i].weight;
        }
        out[v] = sum;
    }
}

void fl_skin_vertices(const fl_pose *pose, int slot, fl_vec2 *out) {
    const int *held = fl_slot_held(pose, slot);
    const fl_attachment *attachment = &pose->rig->attachments[held[FL_ATTACHMENT]];
    const fl_slot *own = &pose->rig->slots[slot];
    if (attachment->kind == FL_ATTACH_REGION) {
        const fl_sprite *sprite = fl_slot_sprite(pose, slot);
        const fl_affine bone = pose->world[own->bone];
        for (int i = 0; i < 4; i++)
            *(pair *)&out[i] = to_world(&bone, *(const pair *)&sprite->corners[i]);
    } else if (held[FL_DEFORMED] < 0) {
        skin(&attachment->vertices, pose->world, own->bone, NULL, (pair *)out);
    } else {
        skin(&attachment->vertices, pose->world, own->bone,
             (const pair *)(pose->state.deform + own->deform_at), (pair *)out);
    }
}
