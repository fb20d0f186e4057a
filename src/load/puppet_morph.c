// In a turn, a part's side and front drawings are each bent toward the other, so that they have
// one shape when they change places.
#include "load/puppet_model.h"

enum { MOST_MATCHES = 64 };

// The same places of a part in the world, in each view.
struct landmarks {
    fl_vec2 at[MOST_MATCHES][2];
    int count;
};

void fl_puppet_read_match(fl_puppet *puppet, fl_part *part) {
    const fl_json list = fl_get(&part->json, "match");
    const int count = fl_given(list) ? fl_length_of(list) : 4;
    if (fl_given(list) && !fl_part_morphs(part))
        fl_json_error(list, "only a single part or a drape, with both drawings, can be matched");
    else if (count < 3 || count > MOST_MATCHES)
        fl_json_error(list, "expected from 3 to %d pairs of points", MOST_MATCHES);
    if (!fl_part_morphs(part) || !fl_json_ok(&list))
        return;
    part->matches = FL_NEW(&puppet->loader->scratch, fl_match, count, puppet->loader->err);
    const fl_drawing *drawings[] = {[FL_AT_EASE] = &part->drawing, [FL_FRONTAL] = &part->front};
    for (int i = 0; part->matches && i < count; i++) {
        const fl_json pair = fl_given(list) ? fl_item(&list, i) : list;
        if (fl_given(list) && fl_length_of(pair) != 2)
            fl_json_error(pair, "expected two points: on its own drawing, and on the front one");
        for (int view = 0; view < 2; view++) {
            const fl_box box = drawings[view]->kept;
            part->matches[i].at[view] =
                fl_given(list)
                    ? fl_drawing_point(drawings[view], fl_item(&pair, view))
                    : (fl_vec2){i % 2 ? box.max.x : box.min.x, i / 2 ? box.max.y : box.min.y};
        }
        part->match_count++;
    }
}

// Where a point of one view is in the other: by the affine map that best fits the landmarks near
// it, which is called moving least squares.
static fl_vec2 matched(const struct landmarks *marks, int view, fl_vec2 p) {
    double weights[MOST_MATCHES], total = 0;
    for (int i = 0; i < marks->count; i++)
        total += weights[i] = 1 / (pow(fl_distance(p, marks->at[i][view]), 3) + 1e-12);
    fl_vec2 middle = {0}, shift = {0};
    for (int i = 0; i < marks->count; i++) {
        const fl_vec2 *at = marks->at[i];
        middle = fl_add(middle, fl_scale(at[view], weights[i] / total));
        shift = fl_add(shift, fl_scale(fl_sub(at[!view], at[view]), weights[i] / total));
    }
    fl_mat2 spread = {0}, drift = {0};
    for (int i = 0; i < marks->count; i++) {
        const fl_vec2 *at = marks->at[i];
        const fl_vec2 from = fl_sub(at[view], middle), pull = fl_scale(from, weights[i] / total);
        const fl_vec2 moved = fl_sub(fl_sub(at[!view], at[view]), shift);
        spread = (fl_mat2){fl_add(spread.x, fl_scale(from, pull.x)),
                           fl_add(spread.y, fl_scale(from, pull.y))};
        drift = (fl_mat2){fl_add(drift.x, fl_scale(moved, pull.x)),
                          fl_add(drift.y, fl_scale(moved, pull.y))};
    }
    // Landmarks in one line say nothing about the way across it.
    const double ridge = 1e-4 * (spread.x.x + spread.y.y) + 1e-12;
    spread.x.x += ridge;
    spread.y.y += ridge;
    const fl_mat2 slope = fl_multiply(drift, fl_invert(spread, 0));
    return fl_add(fl_add(p, shift), fl_apply(slope, fl_sub(p, middle)));
}

// A weighted vertex is a count, and then so many of: bone, x, y, weight.
static double number_at(const json_t *vertices, size_t vertex, int pull, int field) {
    return json_number_value(json_array_get(vertices, vertex + 1 + (size_t)(4 * pull + field)));
}

static fl_vec2 carried(const fl_puppet *puppet, const json_t *vertices, size_t vertex, int view) {
    fl_vec2 sum = {0};
    for (int i = 0; i < json_integer_value(json_array_get(vertices, vertex)); i++) {
        const fl_puppet_bone *bone = &puppet->bones[(int)number_at(vertices, vertex, i, 0)];
        const fl_vec2 local = {number_at(vertices, vertex, i, 1),
                               number_at(vertices, vertex, i, 2)};
        sum = fl_add(sum, fl_scale(fl_add(bone->at[view], fl_rotate(local, bone->angle[view])),
                                   number_at(vertices, vertex, i, 3)));
    }
    return sum;
}

// The deform that takes a mesh of `view` a share of the way to the other, beyond what its bones do.
static json_t *offsets_of(const fl_puppet *puppet, const struct landmarks *marks,
                          const json_t *vertices, int view, double share) {
    json_t *offsets = json_array();
    for (size_t vertex = 0; vertex < json_array_size(vertices);) {
        const int pulls = (int)json_integer_value(json_array_get(vertices, vertex));
        const fl_vec2 wanted = matched(marks, view, carried(puppet, vertices, vertex, view));
        const fl_vec2 move =
            fl_scale(fl_sub(wanted, carried(puppet, vertices, vertex, !view)), share);
        for (int i = 0; i < pulls; i++) {
            const fl_puppet_bone *bone = &puppet->bones[(int)number_at(vertices, vertex, i, 0)];
            const fl_vec2 local = fl_rotate(move, -bone->angle[view]);
            fl_puppet_push(puppet, offsets, json_real(local.x));
            fl_puppet_push(puppet, offsets, json_real(local.y));
        }
        vertex += 1 + 4 * (size_t)pulls;
    }
    return offsets;
}

static json_t *slot_morphs(const fl_puppet *puppet, const fl_puppet_slot *slot,
                           const json_t *meshes) {
    const fl_part *part = slot->part;
    const fl_affine places[] = {part->place[slot->side],
                                fl_puppet_front_place(puppet, part, slot->side)};
    struct landmarks marks = {.count = part->match_count};
    for (int i = 0; i < 2 * marks.count; i++)
        marks.at[i / 2][i % 2] = fl_to_world(&places[i % 2], part->matches[i / 2].at[i % 2]);
    json_t *lines = json_object();
    const bool fades = slot->use == FL_SLOT_FADING;
    for (int i = 0; i < (fades ? 1 : 3); i++) {
        const char *names[] = {"side", "front", "front-mirrored"};
        const json_t *vertices = json_object_get(json_object_get(meshes, names[i]), "vertices");
        const double from = fades ? FL_FADED_BY : FL_FRONT_FROM, to = 1 - from;
        json_t *most = i == 0 ? offsets_of(puppet, &marks, vertices, FL_AT_EASE, 2 * from)
                              : offsets_of(puppet, &marks, vertices, FL_FRONTAL, 1 - 2 * from);
        json_t *keys = i == 0 ? json_pack("[{} {sf sO} {sf sO} {sf}]", "time", from, "vertices",
                                          most, "time", to, "vertices", most, "time", 1.0)
                              : json_pack("[{sf sO} {sf} {sf sO}]", "time", from, "vertices", most,
                                          "time", 0.5, "time", to, "vertices", most);
        json_decref(most);
        fl_puppet_put(puppet, lines, names[i], json_pack("{so}", "deform", keys));
    }
    return lines;
}

json_t *fl_puppet_morphs(const fl_puppet *puppet, const json_t *skin) {
    json_t *slots = json_object();
    for (int i = 0; i < puppet->slot_count; i++) {
        const fl_puppet_slot *slot = &puppet->slots[i];
        const json_t *meshes = json_object_get(json_object_get(skin, "attachments"), slot->name);
        if ((slot->use == FL_SLOT_DRAWING || slot->use == FL_SLOT_FADING) &&
            slot->part->match_count > 0)
            fl_puppet_put(puppet, slots, slot->name, slot_morphs(puppet, slot, meshes));
    }
    return json_pack("{so}", "default", slots);
}
