// The clip that turns a puppet round. The stage mirrors its second half, which is therefore the
// first half backwards with the two sides exchanged.
#include "load/puppet_model.h"

#define FRONT_TO (1 - FL_FRONT_FROM)
// Just past the middle, by more than a stepped key's tolerance.
#define MIRRORED_FROM 0.50006

static const struct moment {
    double time;
    double front; // how far it is toward the front view
    bool shows_front, mirrored;
} moments[] = {
    {0, 0, false, false},
    {FL_FRONT_FROM, 2 * FL_FRONT_FROM, false, false},
    {FL_FRONT_FROM, 2 * FL_FRONT_FROM, true, false},
    {0.5, 1, true, false},
    {MIRRORED_FROM, 1, true, true},
    {FRONT_TO, 2 * FL_FRONT_FROM, true, true},
    {FRONT_TO, 2 * FL_FRONT_FROM, false, true},
    {1, 0, false, true},
};

static void add_key(const fl_puppet *puppet, json_t *keys, const struct moment *moment,
                    json_t *key) {
    fl_puppet_put(puppet, key, "time", json_real(moment->time));
    if (moment->front == 1 && !moment->mirrored)
        fl_puppet_put(puppet, key, "curve", json_string("stepped"));
    fl_puppet_push(puppet, keys, key);
}

enum { MOVE, ROTATE, SCALE, LINE_COUNT };

// As keys give them: from the bone's own setup pose.
static void pose_at(const fl_puppet *puppet, int index, const struct moment *moment,
                    fl_vec2 values[LINE_COUNT]) {
    const int model = moment->mirrored ? puppet->bones[index].twin : index;
    const fl_puppet_bone *bone = &puppet->bones[model];
    double own, from, to;
    const fl_vec2 setup = fl_puppet_local(puppet, index, FL_AT_EASE, &own);
    const fl_vec2 at = fl_mix(fl_puppet_local(puppet, model, FL_AT_EASE, &from),
                              fl_puppet_local(puppet, model, FL_FRONTAL, &to), moment->front);
    values[MOVE] = fl_sub(at, setup);
    values[ROTATE] =
        (fl_vec2){remainder(from - own, 360) + moment->front * remainder(to - from, 360), 0};
    const fl_vec2 flip = moment->shows_front ? bone->flip : (fl_vec2){1, 1};
    // A shoe is as narrow as it gets by the time that its front drawing shows.
    const double front = bone->keeps_scale && moment->shows_front ? 1 : moment->front;
    values[SCALE] = (fl_vec2){flip.x * fl_lerp(1, bone->widen, front), flip.y};
}

static json_t *bone_lines(const fl_puppet *puppet, int bone) {
    const char *names[] = {"translate", "rotate", "scale"};
    fl_vec2 values[FL_COUNT(moments)][LINE_COUNT];
    for (int k = 0; k < FL_COUNT(moments); k++)
        pose_at(puppet, bone, &moments[k], values[k]);
    json_t *lines = json_object();
    for (int line = 0; line < LINE_COUNT; line++) {
        bool moves = false;
        for (int k = 1; k < FL_COUNT(moments); k++)
            moves = moves || fl_distance(values[k][line], values[0][line]) > 1e-9;
        if (!moves)
            continue;
        json_t *keys = json_array();
        for (int k = 0; k < FL_COUNT(moments); k++) {
            const fl_vec2 v = values[k][line];
            add_key(puppet, keys, &moments[k],
                    line == ROTATE ? json_pack("{sf}", "value", v.x)
                                   : json_pack("{sf sf}", "x", v.x, "y", v.y));
        }
        fl_puppet_put(puppet, lines, names[line], keys);
    }
    return lines;
}

static json_t *fading_lines(void) {
    return json_pack("{s[{sf ss} {sf sn} {sf ss} {sf sn}] s[{sf sf} {sf sf} {sf sf} {sf sf}]}",
                     "attachment", "time", FL_FRONT_FROM, "name", "side", "time", FL_FADED_BY,
                     "name", "time", 1 - FL_FADED_BY, "name", "side", "time", FRONT_TO, "name",
                     "alpha", "time", FL_FRONT_FROM, "value", 1.0, "time", FL_FADED_BY, "value",
                     0.0, "time", 1 - FL_FADED_BY, "value", 0.0, "time", FRONT_TO, "value", 1.0);
}

static json_t *slot_lines(const fl_puppet *puppet, const fl_puppet_slot *slot) {
    if (slot->use == FL_SLOT_FADING)
        return fading_lines();
    const fl_part *part = slot->part;
    json_t *lines = json_object();
    if (fl_part_swaps(part)) {
        json_t *keys = json_array();
        for (int k = 0; k < FL_COUNT(moments); k++) {
            const bool far = (slot->side == FL_FAR) != moments[k].mirrored;
            const char *tint = fl_puppet_tint(puppet, far ? 1 - moments[k].front : 0);
            add_key(puppet, keys, &moments[k], json_pack("{ss}", "color", tint));
        }
        fl_puppet_put(puppet, lines, "rgba", keys);
    }
    if (slot->use == FL_SLOT_DRAWING && part->front.region)
        fl_puppet_put(puppet, lines, "attachment",
                      json_pack("[{ss} {sf ss} {sf ss} {sf ss}]", "name", "side", "time",
                                FL_FRONT_FROM, "name", "front", "time", MIRRORED_FROM, "name",
                                part->sides == 1 || part->drape ? "front-mirrored" : "front",
                                "time", FRONT_TO, "name", "side"));
    return lines;
}

static int twin_of(const fl_puppet *puppet, int index) {
    const fl_puppet_slot *own = &puppet->slots[index];
    for (int i = 0; fl_part_swaps(own->part) && i < puppet->slot_count; i++)
        if (i != index && puppet->slots[i].part == own->part && puppet->slots[i].use == own->use)
            return i;
    return index;
}

static json_t *order_keys(const fl_puppet *puppet) {
    int *order = FL_NEW(&puppet->loader->scratch, int, puppet->slot_count, puppet->loader->err);
    if (!order)
        return NULL;
    fl_puppet_front_order(puppet, order);
    json_t *front = json_array(), *past = json_array(), *exchanged = json_array();
    for (int i = 0; i < puppet->slot_count; i++) {
        fl_puppet_push(puppet, front, json_string(puppet->slots[order[i]].name));
        const int twin =
            fl_part_in_arm(puppet->slots[order[i]].part) ? twin_of(puppet, order[i]) : order[i];
        fl_puppet_push(puppet, past, json_string(puppet->slots[twin].name));
        fl_puppet_push(puppet, exchanged, json_string(puppet->slots[twin_of(puppet, i)].name));
    }
    return json_pack("[{} {sf so} {sf so} {sf so}]", "time", FL_FRONT_FROM, "slots", front, "time",
                     MIRRORED_FROM, "slots", past, "time", FRONT_TO, "slots", exchanged);
}

json_t *fl_puppet_turn(const fl_puppet *puppet, const json_t *skin) {
    json_t *bones = json_object(), *slots = json_object();
    for (int i = 0; i < puppet->bone_count; i++)
        fl_puppet_put(puppet, bones, puppet->bones[i].name, bone_lines(puppet, i));
    for (int i = 0; i < puppet->slot_count; i++)
        fl_puppet_put(puppet, slots, puppet->slots[i].name, slot_lines(puppet, &puppet->slots[i]));
    return json_pack("{so so so so}", "bones", bones, "slots", slots, "drawOrder",
                     order_keys(puppet), "attachments", fl_puppet_morphs(puppet, skin));
}
