#include "rig/rig.h"

#include <string.h>

const char *const fl_constraint_kind_names[] = {"ik", "transform", "path", "physics", "slider"};

bool fl_indices_add(fl_arena *arena, fl_indices *indices, int index, fl_error *err) {
    int *slot = FL_APPEND(arena, indices->at, indices->count, err);
    if (slot)
        *slot = index;
    return slot != NULL;
}

bool fl_indices_have(fl_indices indices, int index) {
    for (int i = 0; i < indices.count; i++)
        if (indices.at[i] == index)
            return true;
    return false;
}

bool fl_bone_descends(const fl_rig *rig, int bone, int ancestor) {
    while (bone > ancestor)
        bone = rig->bones[bone].parent;
    return bone == ancestor;
}

int fl_common_ancestor(const fl_rig *rig, int a, int b) {
    while (a >= 0 && !fl_bone_descends(rig, b, a))
        a = rig->bones[a].parent;
    return a;
}

int fl_rig_find_key(const fl_rig *rig, int slot, const char *name) {
    const fl_indices keys = rig->slots[slot].keys;
    for (int i = 0; i < keys.count; i++)
        if (strcmp(rig->keys[keys.at[i]].name, name) == 0)
            return keys.at[i];
    return -1;
}

int fl_skin_find(const fl_rig *rig, int skin, int key) {
    const int first = rig->skins[skin].first_attachment;
    for (int i = first; i < first + rig->skins[skin].attachment_count; i++)
        if (rig->attachments[i].key == key)
            return i;
    return -1;
}
