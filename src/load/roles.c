// An actor's `roles`.
#include "load/score.h"

#include <ctype.h>
#include <string.h>

static int read_joint(const fl_json *limb, const char *key, const fl_pose *setup) {
    const fl_json field = fl_need(limb, key);
    const int bone = fl_as_bone(field, setup->rig);
    if (bone >= 0 && !setup->outfit->bone_active[bone])
        fl_json_error(field, "this bone belongs to a skin that the actor does not wear");
    return bone;
}

// Reads `upper`, `lower` and the limb's end.
static bool read_joints(const fl_json *limb, const char *end_key, const fl_pose *setup,
                        int joints[3]) {
    joints[0] = read_joint(limb, "upper", setup);
    joints[1] = read_joint(limb, "lower", setup);
    joints[2] = read_joint(limb, end_key, setup);
    if (!fl_json_ok(limb))
        return false;
    if (joints[1] == joints[0] || !fl_bone_descends(setup->rig, joints[1], joints[0]))
        return fl_json_fail(fl_get(limb, "lower"), "expected a bone that descends from \"%s\"",
                            setup->rig->bones[joints[0]].name);
    if (fl_bone_descends(setup->rig, joints[1], joints[2]))
        return fl_json_fail(fl_get(limb, end_key), "expected a bone beyond \"%s\"",
                            setup->rig->bones[joints[1]].name);
    return true;
}

static fl_side read_side(const fl_json *limb) {
    return (fl_side)(1 +
                     fl_as_name(fl_get(limb, "side"), FL_NAMES(fl_side_names + 1, 2), "side", -1));
}

// Girdles and groups go by any name or number. Returns the first earlier leg that has the same.
static int first_alike(const fl_json *item, const char *key) {
    const fl_json own = fl_get(item, key);
    if (!fl_given(own))
        return -1;
    if (!json_is_string(own.value))
        fl_as_number(own, 0);
    int first = 0;
    while (!json_equal(json_object_get(json_array_get(item->parent->value, (size_t)first), key),
                       own.value))
        first++;
    return first;
}

static int read_bend(fl_json at) {
    const char *words[] = {"negative", "positive"};
    if (json_is_string(at.value))
        return 2 * fl_as_name(at, FL_TABLE(words), "bend", 0) - 1;
    return fl_as_int(at, 0, -1, 1);
}

// A point is [x, y] in the foot bone, or {"bone", "at"} in a toe.
static void read_sole(const fl_json *list, const fl_rig *rig, fl_leg *leg) {
    leg->says_sole = fl_given(*list);
    if (leg->says_sole && (fl_length_of(*list) < 1 || fl_length_of(*list) > FL_MAX_SOLE_POINTS))
        fl_json_error(*list, "expected from 1 to %d points", FL_MAX_SOLE_POINTS);
    FL_EACH (item, list) {
        fl_sole_point *point = &leg->sole[leg->sole_count++];
        point->bone = leg->foot;
        if (json_is_object(item.value) && FL_ALLOW(&item, "bone", "at"))
            point->bone = fl_as_bone(fl_need(&item, "bone"), rig);
        point->at =
            fl_as_pair(json_is_object(item.value) ? fl_get(&item, "at") : item, (fl_vec2){0});
        if (point->bone != leg->foot && !fl_indices_have(leg->toes, point->bone))
            fl_json_error(item, "expected a point in the foot or in one of its \"toes\"");
    }
}

static void read_leg(const fl_json *item, const fl_pose *setup, fl_leg *leg) {
    int joints[3];
    if (!FL_ALLOW(item, "upper", "lower", "foot", "toes", "side", "girdle", "group", "bend", "sole",
                  "depth") ||
        !read_joints(item, "foot", setup, joints))
        return;
    const fl_json toes = fl_get(item, "toes"), sole = fl_get(item, "sole");
    *leg = (fl_leg){
        .upper = joints[0],
        .lower = joints[1],
        .foot = joints[2],
        .toes = fl_as_bones(toes, setup->rig),
        .side = read_side(item),
        .girdle = first_alike(item, "girdle"),
        .group = first_alike(item, "group"),
        .bend = read_bend(fl_get(item, "bend")),
        .depth = fl_number(item, "depth", 0),
    };
    for (int i = 0; i < leg->toes.count; i++)
        if (leg->toes.at[i] == leg->foot ||
            !fl_bone_descends(setup->rig, leg->toes.at[i], leg->foot))
            fl_json_error(toes, "expected bones that descend from the foot");
    if (fl_distance(setup->world[leg->upper].p, setup->world[leg->lower].p) < 1e-6)
        fl_json_error(*item,
                      "\"upper\" and \"lower\" start at the same point, so the leg has no thigh");
    read_sole(&sole, setup->rig, leg);
}

// Whether a name is `word`, or ends in it after something that is not a letter.
static bool ends_in(const char *name, const char *word) {
    const size_t length = strlen(name), tail = strlen(word);
    return length >= tail && strcasecmp(name + length - tail, word) == 0 &&
           (length == tail || !isalpha((unsigned char)name[length - tail - 1]));
}

static int attachment_for(const fl_json *object, const char *shape, int slot,
                          const fl_outfit *outfit) {
    const fl_rig *rig = outfit->rig;
    const fl_indices keys = rig->slots[slot].keys;
    const fl_json named =
        json_is_object(object->value) ? fl_get(object, shape) : (fl_json){.loader = object->loader};
    fl_listing offered = {0};
    for (int i = 0; i < keys.count; i++) {
        const char *name = rig->keys[keys.at[i]].name;
        if (!fl_given(named) && ends_in(name, shape))
            return outfit->attachment_of_key[keys.at[i]];
        fl_listing_add(&object->loader->scratch, &offered, name, object->loader->err);
    }
    const int key = fl_as_name(named, FL_NAMES(offered.names, offered.count), "attachment", -1);
    return key < 0 ? -1 : outfit->attachment_of_key[keys.at[key]];
}

// A slot whose attachments' names end in the shapes' names; or {"slot", SHAPE: attachment, ...}.
static const fl_shapes *read_shapes(const fl_json *field, fl_names names, const fl_outfit *outfit) {
    const bool mapped = json_is_object(field->value);
    const char *keys[FL_MOUTH_COUNT + 1] = {"slot"};
    for (int i = 0; i < names.count; i++)
        keys[i + 1] = fl_names_at(names, i);
    if (mapped)
        fl_json_allow(field, FL_NAMES(keys, names.count + 1));
    const int slot = fl_as_name(mapped ? fl_need(field, "slot") : *field,
                                fl_slot_names(outfit->rig), "slot", -1);
    fl_shapes *shapes = slot < 0 ? NULL : FL_LOAD(field->loader, fl_shapes, 1);
    if (!shapes)
        return NULL;
    shapes->slot = slot;
    bool any = false;
    for (int i = 0; i < FL_MOUTH_COUNT; i++) {
        shapes->attachments[i] =
            i < names.count ? attachment_for(field, keys[i + 1], slot, outfit) : -1;
        any = any || shapes->attachments[i] >= 0;
    }
    if (!any)
        fl_json_error(
            *field,
            "none of this slot's attachments has a name that ends in a shape's, such as \"%s\"; "
            "name them as in {\"slot\": ..., \"%s\": ...}",
            keys[1], keys[1]);
    return shapes;
}

static void read_arm(const fl_json *item, const fl_pose *setup, fl_arm *arm) {
    int joints[3];
    if (!FL_ALLOW(item, "upper", "lower", "hand", "side", "shoulder", "shapes") ||
        !read_joints(item, "hand", setup, joints))
        return;
    const fl_json shapes = fl_get(item, "shapes");
    *arm = (fl_arm){joints[0],
                    joints[1],
                    joints[2],
                    read_side(item),
                    fl_as_bone(fl_get(item, "shoulder"), setup->rig),
                    read_shapes(&shapes, FL_TABLE(fl_hand_names), setup->outfit)};
}

static fl_face read_face(const fl_json *roles, const fl_outfit *outfit) {
    const fl_rig *rig = outfit->rig;
    const fl_json mouth = fl_get(roles, "mouth");
    return (fl_face){
        .features = fl_as_bones(fl_get(roles, "face"), rig),
        .eyes = fl_as_bones(fl_get(roles, "eyes"), rig),
        .lids = fl_as_bones(fl_get(roles, "lids"), rig),
        .brows = fl_as_bones(fl_get(roles, "brows"), rig),
        .corners = fl_as_bones(fl_get(roles, "corners"), rig),
        .jaw = fl_as_bones(fl_get(roles, "jaw"), rig),
        .eye_range = fl_as_pair(fl_get(roles, "eye-range"), (fl_vec2){0}),
        .lid_travel = fl_as_positive(fl_get(roles, "lid-travel"), 0),
        .mouth = read_shapes(&mouth, FL_TABLE(fl_mouth_names), outfit),
    };
}

bool fl_read_roles(const fl_json *roles, const fl_pose *setup, fl_names clips, fl_roles *out) {
    const fl_rig *rig = setup->rig;
    const fl_json legs = fl_get(roles, "legs"), arms = fl_get(roles, "arms");
    if (!FL_ALLOW(roles, "hips", "spine", "neck", "head", "legs", "arms", "turn", "face", "eyes",
                  "eye-range", "lids", "lid-travel", "brows", "mouth", "corners", "jaw"))
        return false;
    if (fl_length_of(legs) > FL_MAX_LEGS)
        return fl_json_fail(legs, "more than the limit of %d legs", FL_MAX_LEGS);
    const int turn = fl_as_name(fl_get(roles, "turn"), clips, "clip", -1);
    *out = (fl_roles){
        .hips = fl_as_bone(fl_get(roles, "hips"), rig),
        .head = fl_as_bone(fl_get(roles, "head"), rig),
        .spine = fl_as_bones(fl_get(roles, "spine"), rig),
        .neck = fl_as_bones(fl_get(roles, "neck"), rig),
        .face = read_face(roles, setup->outfit),
        .turn = turn < 0 ? NULL : fl_names_at(clips, turn),
        .legs = FL_LOAD(roles->loader, fl_leg, fl_length_of(legs)),
        .arms = FL_LOAD(roles->loader, fl_arm, fl_length_of(arms)),
    };
    FL_EACH (item, &legs) {
        read_leg(&item, setup, &out->legs[out->leg_count++]);
        for (int i = 0; i < item.index; i++)
            if (out->legs[i].upper == out->legs[item.index].upper ||
                out->legs[i].foot == out->legs[item.index].foot)
                fl_json_error(item, "shares a bone with legs[%d]", i);
    }
    FL_EACH (item, &arms) {
        read_arm(&item, setup, &out->arms[out->arm_count++]);
    }
    return fl_json_ok(roles);
}
