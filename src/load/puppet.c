// Spells a puppet as the JSON of a Spine skeleton and of roles, for the usual readers.
#include "load/puppet.h"

#include "load/puppet_model.h"

void fl_puppet_put(const fl_puppet *puppet, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0)
        fl_fail_memory(puppet->loader->err);
}

void fl_puppet_push(const fl_puppet *puppet, json_t *list, json_t *value) {
    if (json_array_append_new(list, value) != 0)
        fl_fail_memory(puppet->loader->err);
}

const char *fl_puppet_tint(const fl_puppet *puppet, double share) {
    const fl_color far = puppet->far;
    return FL_PUPPET_TEXT(puppet, "%02x%02x%02xff",
                          (unsigned)lround(255 * fl_lerp(1, far.r, share)),
                          (unsigned)lround(255 * fl_lerp(1, far.g, share)),
                          (unsigned)lround(255 * fl_lerp(1, far.b, share)));
}

static const char *bone_name(const fl_puppet *puppet, int bone) {
    return bone < 0 ? NULL : puppet->bones[bone].name;
}

static json_t *spell_bones(const fl_puppet *puppet) {
    json_t *bones = json_array();
    for (int i = 0; i < puppet->bone_count; i++) {
        const fl_puppet_bone *bone = &puppet->bones[i];
        double degrees;
        const fl_vec2 at = fl_puppet_local(puppet, i, FL_AT_EASE, &degrees);
        fl_puppet_push(puppet, bones,
                       json_pack("{ss ss* sf sf sf sf ss}", "name", bone->name, "parent",
                                 bone_name(puppet, bone->parent), "x", at.x, "y", at.y, "rotation",
                                 degrees, "length", bone->length, "inherit",
                                 bone->keeps_scale ? "noScale" : "normal"));
    }
    return bones;
}

static const char *setup_attachment(const fl_puppet_slot *slot) {
    if (slot->use == FL_SLOT_FADING)
        return NULL;
    if (slot->use != FL_SLOT_DRAWING)
        return slot->use == FL_SLOT_MASK ? "mask" : "rivet";
    if (slot->part->shape_names.count)
        return slot->part->kind == FL_PART_HAND ? "rest" : "X";
    return "side";
}

static json_t *spell_slots(const fl_puppet *puppet) {
    json_t *slots = json_array();
    for (int i = 0; i < puppet->slot_count; i++) {
        const fl_puppet_slot *slot = &puppet->slots[i];
        const bool dark = slot->side == FL_FAR && fl_part_swaps(slot->part) && !puppet->faces_us;
        fl_puppet_push(puppet, slots,
                       json_pack("{ss ss ss* ss}", "name", slot->name, "bone",
                                 bone_name(puppet, slot->part->art[slot->side]), "attachment",
                                 setup_attachment(slot), "color", fl_puppet_tint(puppet, dark)));
    }
    return slots;
}

static const char *joint_name(const fl_puppet *puppet, fl_part_kind kind, int side) {
    return puppet->plan[kind] ? bone_name(puppet, puppet->plan[kind]->bone[side]) : NULL;
}

// The slot of a hand or a mouth, if it has anything to show.
static const char *shapes_name(const fl_puppet *puppet, fl_part_kind kind, int side) {
    return puppet->plan[kind] && puppet->plan[kind]->drawing.region ? joint_name(puppet, kind, side)
                                                                    : NULL;
}

static json_t *spell_leg(const fl_puppet *puppet, int side) {
    const fl_part *foot = puppet->plan[FL_PART_FOOT];
    const fl_vec2 heel = fl_apply(foot->place[side].m, foot->heel);
    const fl_vec2 toe = fl_apply(foot->place[side].m, foot->drawing.tip);
    // From the front, knees bend away from each other.
    const int bend = puppet->faces_us * (side == FL_NEAR ? 1 : -1);
    return json_pack(
        "{ss ss ss ss s[[ff][ff][ff]] si}", "upper", joint_name(puppet, FL_PART_THIGH, side),
        "lower", joint_name(puppet, FL_PART_SHIN, side), "foot",
        joint_name(puppet, FL_PART_FOOT, side), "side", side == FL_NEAR ? "right" : "left", "sole",
        heel.x, toe.y, 0.0, toe.y, toe.x, toe.y, "bend", bend);
}

static json_t *spell_arm(const fl_puppet *puppet, int side) {
    return json_pack("{ss ss ss ss ss ss*}", "upper", joint_name(puppet, FL_PART_UPPER_ARM, side),
                     "lower", joint_name(puppet, FL_PART_FOREARM, side), "hand",
                     fl_palm_names[side], "side", side == FL_NEAR ? "right" : "left", "shoulder",
                     bone_name(puppet, puppet->shoulders[side]), "shapes",
                     shapes_name(puppet, FL_PART_HAND, side));
}

static void put_pair(const fl_puppet *puppet, json_t *roles, const char *key, fl_part_kind kind) {
    if (puppet->plan[kind])
        fl_puppet_put(
            puppet, roles, key,
            json_pack("[ss]", joint_name(puppet, kind, FL_NEAR), joint_name(puppet, kind, FL_FAR)));
}

static void spell_eyes(const fl_puppet *puppet, json_t *roles) {
    const fl_part *eye = puppet->plan[FL_PART_EYE], *pupil = puppet->plan[FL_PART_PUPIL];
    const fl_part *lid = puppet->plan[FL_PART_LID];
    put_pair(puppet, roles, "brows", FL_PART_BROW);
    if (!eye)
        return;
    const fl_box white = fl_drawing_outline_box(&eye->drawing);
    const fl_vec2 size = fl_sub(white.max, white.min);
    fl_vec2 range = {0.2 * size.x, 0.16 * size.y};
    if (pupil)
        range = fl_as_pair(fl_get(&pupil->json, "range"), range);
    // An eye that is only a dot moves as a whole.
    if (pupil || !lid)
        put_pair(puppet, roles, "eyes", pupil ? FL_PART_PUPIL : FL_PART_EYE);
    fl_puppet_put(puppet, roles, "eye-range", json_pack("[ff]", range.x, range.y));
    put_pair(puppet, roles, "lids", FL_PART_LID);
    const double drawn = lid ? fl_length(lid->drawing.tip) : 0;
    if (lid)
        fl_puppet_put(puppet, roles, "lid-travel", json_real(drawn > 0 ? drawn : size.y));
}

static json_t *spell_roles(const fl_puppet *puppet) {
    json_t *roles = json_pack(
        "{ss s[ss] ss* ss s[oo] s[oo] ss ss* ss* ss* ss*}", "hips", "hips", "spine", "torso",
        "chest", "neck", joint_name(puppet, FL_PART_NECK, 0), "head", "head", "legs",
        spell_leg(puppet, FL_NEAR), spell_leg(puppet, FL_FAR), "arms", spell_arm(puppet, FL_NEAR),
        spell_arm(puppet, FL_FAR), "face", "face", "mouth", shapes_name(puppet, FL_PART_MOUTH, 0),
        "corners", bone_name(puppet, puppet->corners), "jaw", bone_name(puppet, puppet->jaw),
        "turn", puppet->turns ? "turn" : NULL);
    spell_eyes(puppet, roles);
    return roles;
}

static json_t *spell_puppet(const fl_puppet *puppet) {
    json_t *clips = json_object(), *skin = fl_puppet_skin(puppet);
    if (puppet->turns)
        fl_puppet_put(puppet, clips, "turn", fl_puppet_turn(puppet, skin));
    return json_pack("{s{ss} so so s[o] so so}", "skeleton", "spine", "4.2", "bones",
                     spell_bones(puppet), "slots", spell_slots(puppet), "skins", skin, "animations",
                     clips, "roles", spell_roles(puppet));
}

bool fl_read_puppet(const fl_casting *casting, const char *atlas, fl_kit *kit, fl_json *skeleton) {
    const char *views[] = {"three-quarter", "front"};
    const fl_json list = fl_casting_get(casting, "parts"), slots = fl_casting_get(casting, "slots");
    fl_loader *loader = list.loader;
    fl_puppet puppet = {
        .loader = loader,
        .list = list,
        .faces_us = fl_as_name(fl_casting_get(casting, "view"), FL_TABLE(views), "view", 0) == 1,
        .far = fl_as_color(fl_casting_get(casting, "far"), (fl_color){0.86, 0.83, 0.89, 1}),
    };
    if (!fl_puppet_open_art(&puppet, atlas, fl_casting_get(casting, "images")) ||
        !fl_puppet_read_parts(&puppet) || !fl_puppet_find_rivet(&puppet) ||
        !fl_puppet_lay_bones(&puppet) || !fl_puppet_order_slots(&puppet, &slots))
        return false;
    json_t *spelt = spell_puppet(&puppet);
    if (!fl_loader_keep(loader, spelt))
        return false;
    *skeleton = (fl_json){.value = spelt, .loader = loader, .file = list.file};
    kit->roles = *skeleton;
    kit->roles.value = json_object_get(spelt, "roles");
    kit->atlas = puppet.atlas;
    return fl_loader_ok(loader);
}
