#include "proof/roles.h"

#include <stdlib.h>

static json_t *bone_names(const fl_rig *rig, fl_indices bones) {
    json_t *list = json_array();
    for (int i = 0; i < bones.count; i++)
        list = fl_json_then(list, fl_json_text(rig->bones[bones.at[i]].name));
    return list;
}

static json_t *limb_json(const fl_rig *rig, int upper, int lower, const char *end_key, int end,
                         fl_side side) {
    return json_pack("{ss ss ss ss*}", "upper", rig->bones[upper].name, "lower",
                     rig->bones[lower].name, end_key, rig->bones[end].name, "side",
                     side ? fl_side_names[side] : NULL);
}

static json_t *sole_json(const fl_figure *figure, const fl_leg *leg) {
    json_t *list = json_array();
    for (int i = 0; i < leg->sole_count; i++) {
        const fl_sole_point *point = &leg->sole[i];
        json_t *at = json_pack("[ff]", point->at.x, point->at.y);
        list = fl_json_then(list,
                            point->bone == leg->foot
                                ? at
                                : json_pack("{ss so}", "bone",
                                            figure->outfit.rig->bones[point->bone].name, "at", at));
    }
    return list;
}

static json_t *leg_json(const fl_figure *figure, const fl_leg *leg) {
    const fl_rig *rig = figure->outfit.rig;
    json_t *object = limb_json(rig, leg->upper, leg->lower, "foot", leg->foot, leg->side);
    const struct {
        const char *key;
        bool given;
        int value;
    } numbers[] = {{"girdle", leg->girdle >= 0, leg->girdle},
                   {"group", leg->group >= 0, leg->group},
                   {"bend", leg->bend != 0, leg->bend}};
    if (leg->toes.count)
        object = fl_json_with(object, "toes", bone_names(rig, leg->toes));
    if (leg->depth != 0)
        object = fl_json_with(object, "depth", json_real(leg->depth));
    if (leg->says_sole)
        object = fl_json_with(object, "sole", sole_json(figure, leg));
    for (int i = 0; i < FL_COUNT(numbers); i++)
        if (numbers[i].given)
            object = fl_json_with(object, numbers[i].key, json_integer(numbers[i].value));
    return object;
}

static json_t *shapes_json(const fl_rig *rig, const fl_shapes *shapes, fl_names names) {
    json_t *object = json_pack("{so}", "slot", fl_json_text(rig->slots[shapes->slot].name));
    for (int i = 0; i < names.count; i++)
        if (shapes->attachments[i] >= 0)
            object = fl_json_with(
                object, fl_names_at(names, i),
                fl_json_text(rig->keys[rig->attachments[shapes->attachments[i]].key].name));
    return object;
}

static json_t *arm_json(const fl_rig *rig, const fl_arm *arm) {
    json_t *object = limb_json(rig, arm->upper, arm->lower, "hand", arm->hand, arm->side);
    if (arm->shoulder >= 0)
        object = fl_json_with(object, "shoulder", fl_json_text(rig->bones[arm->shoulder].name));
    return arm->shapes ? fl_json_with(object, "shapes",
                                      shapes_json(rig, arm->shapes, FL_TABLE(fl_hand_names)))
                       : object;
}

static json_t *with_acting_roles(json_t *object, const fl_figure *figure) {
    const fl_rig *rig = figure->outfit.rig;
    const fl_face *face = &figure->roles.face;
    const char *keys[] = {"neck", "face", "eyes", "lids", "brows", "corners", "jaw"};
    const fl_indices lists[] = {figure->roles.neck, face->features, face->eyes, face->lids,
                                face->brows,        face->corners,  face->jaw};
    for (int i = 0; i < FL_COUNT(keys); i++)
        if (lists[i].count)
            object = fl_json_with(object, keys[i], bone_names(rig, lists[i]));
    if (face->eye_range.x > 0)
        object = fl_json_with(object, "eye-range",
                              json_pack("[oo]", fl_json_length(face->eye_range.x, figure->height),
                                        fl_json_length(face->eye_range.y, figure->height)));
    if (face->lid_travel > 0)
        object =
            fl_json_with(object, "lid-travel", fl_json_length(face->lid_travel, figure->height));
    if (face->mouth)
        object =
            fl_json_with(object, "mouth", shapes_json(rig, face->mouth, FL_TABLE(fl_mouth_names)));
    return figure->roles.turn ? fl_json_with(object, "turn", fl_json_text(figure->roles.turn))
                              : object;
}

json_t *fl_roles_json(const fl_figure *figure) {
    const fl_roles *roles = &figure->roles;
    const fl_rig *rig = figure->outfit.rig;
    json_t *object = json_object();
    if (roles->hips >= 0)
        object = fl_json_with(object, "hips", fl_json_text(rig->bones[roles->hips].name));
    if (roles->spine.count)
        object = fl_json_with(object, "spine", bone_names(rig, roles->spine));
    if (roles->head >= 0)
        object = fl_json_with(object, "head", fl_json_text(rig->bones[roles->head].name));
    json_t *legs = json_array(), *arms = json_array();
    for (int i = 0; i < roles->leg_count; i++)
        legs = fl_json_then(legs, leg_json(figure, &roles->legs[i]));
    for (int i = 0; i < roles->arm_count; i++)
        arms = fl_json_then(arms, arm_json(rig, &roles->arms[i]));
    return with_acting_roles(fl_json_with(fl_json_with(object, "legs", legs), "arms", arms),
                             figure);
}

const char *fl_roles_text(const fl_figure *figure, fl_arena *arena, fl_error *err) {
    json_t *roles = fl_roles_json(figure);
    char *text = json_dumps(roles, JSON_REAL_PRECISION(FL_JSON_DIGITS));
    const char *copy = text ? fl_arena_text(arena, text, err) : NULL;
    if (!text)
        fl_fail_memory(err);
    free(text);
    json_decref(roles);
    return copy;
}
