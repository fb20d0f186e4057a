// The order in which a puppet's parts are drawn.
#include "load/puppet_model.h"

#include <string.h>

// Back to front. Eyes come a side at a time, since each clips what lies in it.
static const struct usual {
    fl_part_kind kind;
    int side;
} usual[] = {
    {FL_PART_UPPER_ARM, FL_FAR},  {FL_PART_HAND, FL_FAR},  {FL_PART_FOREARM, FL_FAR},
    {FL_PART_FOOT, FL_FAR},       {FL_PART_SHIN, FL_FAR},  {FL_PART_THIGH, FL_FAR},
    {FL_PART_FOOT, FL_NEAR},      {FL_PART_SHIN, FL_NEAR}, {FL_PART_THIGH, FL_NEAR},
    {FL_PART_PELVIS, FL_NEAR},    {FL_PART_NECK, FL_NEAR}, {FL_PART_TORSO, FL_NEAR},
    {FL_PART_HEAD, FL_NEAR},      {FL_PART_JAW, FL_NEAR},  {FL_PART_EYE, FL_FAR},
    {FL_PART_PUPIL, FL_FAR},      {FL_PART_LID, FL_FAR},   {FL_PART_EYE, FL_NEAR},
    {FL_PART_PUPIL, FL_NEAR},     {FL_PART_LID, FL_NEAR},  {FL_PART_MOUTH, FL_NEAR},
    {FL_PART_NOSE, FL_NEAR},      {FL_PART_BROW, FL_FAR},  {FL_PART_BROW, FL_NEAR},
    {FL_PART_UPPER_ARM, FL_NEAR}, {FL_PART_HAND, FL_NEAR}, {FL_PART_FOREARM, FL_NEAR},
};

// Where a side of a part is drawn, or -1.
static int find(const fl_puppet *puppet, const fl_part *part, int side) {
    for (int i = 0; i < puppet->slot_count; i++) {
        const fl_puppet_slot *slot = &puppet->slots[i];
        if (slot->part == part && slot->side == side % part->sides && slot->use == FL_SLOT_DRAWING)
            return i;
    }
    return -1;
}

static void insert(fl_puppet *puppet, int at, const fl_part *part, int side, fl_slot_use use) {
    const char *endings[] = {"", "-rivet", "-mask", "-fading"};
    const char *name = fl_part_label(puppet, part, side, endings[use]);
    if (fl_names_find(FL_NAMES(puppet->slots, puppet->slot_count), name) >= 0)
        fl_json_error(part->json, "the puppet already has a slot \"%s\"", name);
    fl_puppet_slot *slot = &puppet->slots[at];
    memmove(slot + 1, slot, (size_t)(puppet->slot_count++ - at) * sizeof *slot);
    *slot = (fl_puppet_slot){name, part, side, use};
}

static const fl_part *as_part(const fl_puppet *puppet, fl_json at) {
    const int index = fl_as_name(at, FL_NAMES(puppet->parts, puppet->part_count), "part", -1);
    return index < 0 ? NULL : &puppet->parts[index];
}

// Moves a part next to the one that it names, or an extra one over its parent and elder siblings.
static void settle(fl_puppet *puppet, const fl_part *part, int side) {
    const fl_json field = fl_get_either(&part->json, "over", "under");
    const fl_part *other = as_part(puppet, field);
    if (!other && part->kind != FL_PART_EXTRA)
        return;
    const int old = find(puppet, part, side);
    if (old >= 0)
        memmove(&puppet->slots[old], &puppet->slots[old + 1],
                (size_t)(--puppet->slot_count - old) * sizeof *puppet->slots);
    int at = find(puppet, other ? other : part->parent, side);
    if (at < 0) {
        fl_json_error(field, "expected a part of the body plan, or one listed before this");
        return;
    }
    const bool under = other && strcmp(field.key, "under") == 0;
    if (!under)
        at++;
    while (!other && at < puppet->slot_count && puppet->slots[at].part->kind == FL_PART_EXTRA)
        at++;
    if (side == FL_NEAR && part->sides == 2 && find(puppet, part, FL_FAR) == at)
        at++;
    insert(puppet, at, part, side, FL_SLOT_DRAWING);
}

static void order_as_usual(fl_puppet *puppet) {
    for (int i = 0; i < FL_COUNT(usual); i++)
        if (puppet->plan[usual[i].kind])
            insert(puppet, puppet->slot_count, puppet->plan[usual[i].kind], usual[i].side,
                   FL_SLOT_DRAWING);
    for (int i = 0; i < puppet->part_count && fl_loader_ok(puppet->loader); i++)
        for (int side = puppet->parts[i].sides - 1; side >= 0; side--)
            settle(puppet, &puppet->parts[i], side);
}

// -1 for both.
static int read_side(fl_json at) {
    const char *sides[] = {"near", "far"};
    if (!json_is_number(at.value))
        return fl_as_name(at, FL_TABLE(sides), "side", -1);
    const int sign = fl_as_int(at, 0, -1, 1);
    return sign ? sign < 0 : -1;
}

static void read_slot(fl_puppet *puppet, const fl_json *item) {
    const bool full = json_is_object(item->value) && FL_ALLOW(item, "part", "side");
    const fl_part *part = as_part(puppet, full ? fl_need(item, "part") : *item);
    const int only = full ? read_side(fl_get(item, "side")) : -1;
    if (part && only >= part->sides)
        fl_json_error(*item, "\"%s\" is not one of a pair, so it has no far side", part->name);
    for (int side = part ? part->sides - 1 : -1; side >= 0; side--) {
        if (only >= 0 && side != only)
            continue;
        if (find(puppet, part, side) >= 0)
            fl_json_error(*item, "this is listed twice");
        else
            insert(puppet, puppet->slot_count, part, side, FL_SLOT_DRAWING);
    }
}

static void read_slots(fl_puppet *puppet, const fl_json *list) {
    FL_EACH (item, list) {
        read_slot(puppet, &item);
    }
    for (int i = 0; i < puppet->part_count; i++)
        for (int side = 0; side < puppet->parts[i].sides; side++)
            if (find(puppet, &puppet->parts[i], side) < 0)
                fl_json_error(*list, "expected every part, but \"%s\" is left out",
                              fl_part_label(puppet, &puppet->parts[i], side, ""));
}

static void add_companions(fl_puppet *puppet, const fl_part *part, int side) {
    const int own = find(puppet, part, side);
    // Within a limb, a rivet goes through both of the parts that it joins.
    const bool in_limb = part->parent && part->parent->sides == 2;
    const int top = in_limb ? fl_maxi(own, find(puppet, part->parent, side)) : own;
    if (part->rivet > 0)
        insert(puppet, top + 1, part, side, FL_SLOT_RIVET);
    if (puppet->turns && part->sides == 1 && fl_part_morphs(part))
        insert(puppet, own + 1, part, side, FL_SLOT_FADING);
    if (part->kind == FL_PART_PUPIL || (part->kind == FL_PART_LID && !part->stretch))
        insert(puppet, own, part, side, FL_SLOT_MASK);
}

void fl_puppet_front_order(const fl_puppet *puppet, int *order) {
    // Under the torso's fading drawing, the far arm comes out from behind it gradually.
    const fl_part *torso = puppet->plan[FL_PART_TORSO];
    const int before = puppet->turns && !puppet->faces_us && fl_part_morphs(torso)
                           ? find(puppet, torso, FL_NEAR) + 1
                           : find(puppet, puppet->plan[FL_PART_UPPER_ARM], FL_NEAR);
    int count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < before; i++)
            if (pass == (puppet->slots[i].side == FL_FAR && fl_part_in_arm(puppet->slots[i].part)))
                order[count++] = i;
    for (; count < puppet->slot_count; count++)
        order[count] = count;
}

static void bring_far_arm_forward(fl_puppet *puppet) {
    fl_loader *loader = puppet->loader;
    int *order = FL_NEW(&loader->scratch, int, puppet->slot_count, loader->err);
    fl_puppet_slot *slots =
        FL_NEW(&loader->scratch, fl_puppet_slot, puppet->slot_count, loader->err);
    if (!order || !slots)
        return;
    fl_puppet_front_order(puppet, order);
    for (int i = 0; i < puppet->slot_count; i++)
        slots[i] = puppet->slots[order[i]];
    puppet->slots = slots;
}

bool fl_puppet_order_slots(fl_puppet *puppet, const fl_json *list) {
    fl_loader *loader = puppet->loader;
    puppet->slots = FL_NEW(&loader->scratch, fl_puppet_slot, 6 * puppet->part_count, loader->err);
    if (!puppet->slots)
        return false;
    if (fl_given(*list))
        read_slots(puppet, list);
    else
        order_as_usual(puppet);
    for (int i = 0; i < puppet->part_count && fl_loader_ok(loader); i++)
        for (int side = 0; side < puppet->parts[i].sides; side++)
            add_companions(puppet, &puppet->parts[i], side);
    if (puppet->faces_us && !fl_given(*list) && fl_loader_ok(loader))
        bring_far_arm_forward(puppet);
    return fl_loader_ok(loader);
}
