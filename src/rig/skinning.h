// What a posed slot shows, and where its vertices are.
#ifndef FL_RIG_SKINNING_H
#define FL_RIG_SKINNING_H

#include "rig/pose.h"

// NULL if the slot is empty or its bone inactive.
const fl_attachment *fl_slot_shows(const fl_pose *pose, int slot);
// For a slot that shows a region or a mesh.
const fl_sprite *fl_slot_sprite(const fl_pose *pose, int slot);
// Slot colour times attachment colour.
fl_color fl_slot_light(const fl_pose *pose, int slot);
fl_color fl_slot_dark(const fl_pose *pose, int slot);

static inline int fl_vertex_count(const fl_attachment *attachment) {
    return attachment->kind == FL_ATTACH_REGION ? 4 : attachment->vertices.count;
}

// Writes the world position of each vertex of the attachment that the slot shows.
void fl_skin_vertices(const fl_pose *pose, int slot, fl_vec2 *out);

#endif
