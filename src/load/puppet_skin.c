// A puppet's attachments. Each drawing is a grid, whose vertices follow one bone or several.
#include "load/puppet_model.h"

struct sheet {
    const fl_puppet *puppet;
    const fl_part *part;
    const fl_drawing *drawing;
    int side, view;
    fl_affine place; // from the drawing to the world in that view
    json_t *vertices;
};

// A vertex is the weighted sum of points, each carried by a bone. They need not coincide, which
// lets a vertex take more of a bone's turn than of its travel, or less.
struct pull {
    int bone;
    fl_vec2 at;
    double weight;
};

static void add_vertex(const struct sheet *sheet, const struct pull *pulls, int count) {
    const fl_puppet *puppet = sheet->puppet;
    int used = 0;
    for (int i = 0; i < count; i++)
        used += pulls[i].weight > 0;
    fl_puppet_push(puppet, sheet->vertices, json_integer(used));
    for (int i = 0; i < count; i++) {
        const fl_vec2 at = fl_puppet_into_bone(puppet, pulls[i].bone, sheet->view, pulls[i].at);
        const double numbers[] = {pulls[i].bone, at.x, at.y, pulls[i].weight};
        for (int k = 0; pulls[i].weight > 0 && k < 4; k++)
            fl_puppet_push(puppet, sheet->vertices, json_real(numbers[k]));
    }
}

static fl_vec2 joint(const struct sheet *sheet, int bone) {
    return sheet->puppet->bones[bone].at[sheet->view];
}

static void bind_rigidly(const struct sheet *sheet, fl_vec2 p) {
    add_vertex(sheet, &(struct pull){sheet->part->art[sheet->side], p, 1}, 1);
}

// With no pelvis, the torso's foot stays with the hips.
static void bind_torso(const struct sheet *sheet, fl_vec2 p) {
    const fl_puppet *puppet = sheet->puppet;
    const int waist = sheet->part->bone[0];
    const double up =
        fl_puppet_into_bone(puppet, waist, sheet->view, p).x / puppet->bones[waist].length;
    const double chest = fl_smooth(up, 0.4, 1.6);
    const double hips = sheet->part->parent ? 0 : 1 - fl_smooth(up, -0.4, 0.4);
    const struct pull pulls[] = {
        {puppet->hips, p, hips}, {waist, p, 1 - chest - hips}, {puppet->chest, p, chest}};
    add_vertex(sheet, pulls, 3);
}

// What lies under the mouth drops as the jaw's tip does, without tilting. The cheeks go most of the
// way with the features, which would otherwise slide off them.
static void bind_head(const struct sheet *sheet, fl_vec2 p) {
    const fl_puppet *puppet = sheet->puppet;
    const double size = fl_length(sheet->part->drawing.tip);
    const fl_vec2 from = fl_sub(p, joint(sheet, puppet->plan[FL_PART_MOUTH]->bone[0]));
    const double share =
        fl_smooth(-from.y / size, -0.06, 0.08) * (1 - fl_smooth(fabs(from.x) / size, 0.15, 0.5));
    const fl_vec2 lever = {4 * share * puppet->bones[puppet->jaw].length, 0};
    const fl_vec2 on_jaw = fl_add(joint(sheet, puppet->jaw), lever);
    const double face =
        0.7 * (1 - fl_smooth(fl_distance(p, joint(sheet, puppet->face)) / size, 0.2, 0.75));
    const fl_vec2 on_skull = fl_add(p, fl_scale(fl_sub(p, on_jaw), 0.25 / (0.75 - face)));
    const struct pull pulls[] = {{puppet->jaw, on_jaw, 0.25},
                                 {puppet->face, p, face},
                                 {sheet->part->bone[0], on_skull, 0.75 - face}};
    add_vertex(sheet, pulls, 3);
}

// Also for what hangs on the mouth, such as a moustache. A drawing's corners are a little way in.
static void bind_mouth(const struct sheet *sheet, fl_vec2 p) {
    const fl_part *part = sheet->part;
    const double half = 0.44 * (part->drawing.kept.max.x - part->drawing.kept.min.x);
    const double out = fl_to_local(&sheet->place, p).x / fmax(half, 1e-9);
    const double share = fmin(out * out, 1);
    const struct pull pulls[] = {{part->bone[sheet->side], p, 1 - share},
                                 {sheet->puppet->corners, p, share}};
    add_vertex(sheet, pulls, 2);
}

// How far a leg's bone stands turned from the mean of the pair.
static double splay(const struct sheet *sheet, fl_part_kind kind) {
    const fl_puppet *puppet = sheet->puppet;
    const int *bones = puppet->plan[kind]->bone;
    const double own = puppet->bones[bones[sheet->side]].angle[sheet->view],
                 other = puppet->bones[bones[1 - sheet->side]].angle[sheet->view];
    return puppet->faces_us ? 0 : remainder(own - other, 2 * FL_PI) / 2;
}

// Cloth lies on the thigh as far as the knee, and then partly follows the shin. What flares beyond
// the leg's thickness keeps hanging level, so that a crouch does not stand the hem on end,
// and cloth that stands clear of the leg lags: most of all behind it, where it is not pushed.
// It is fitted to the mean of the legs, so that they can change places in a turn.
static void bind_drape(const struct sheet *sheet, fl_vec2 p) {
    const fl_puppet *puppet = sheet->puppet;
    const int thigh = puppet->plan[FL_PART_THIGH]->bone[sheet->side];
    const int shin = puppet->plan[FL_PART_SHIN]->bone[sheet->side];
    const fl_vec2 hip = joint(sheet, thigh);
    const double turns[] = {splay(sheet, FL_PART_THIGH), splay(sheet, FL_PART_SHIN)};
    const fl_vec2 knee = fl_add(hip, fl_rotate(fl_sub(joint(sheet, shin), hip), -turns[0]));
    const double length = fl_distance(hip, knee), down = (hip.y - p.y) / length;
    const double girth = 0.42 * length, across = girth * tanh(p.x / girth);
    const double behind = puppet->faces_us ? 0 : fl_smooth(-p.x / length, -0.1, 0.6);
    const double ahead = puppet->faces_us ? 0 : fl_smooth(p.x / length, 0.1, 0.55);
    const double held = fl_smooth(down, -0.25, 0.35) * (1 - 0.55 * behind - 0.35 * ahead),
                 past = fl_smooth(down, 0.8, 1.3);
    const fl_vec2 on_thigh = {across * held * (1 - 0.7 * past),
                              -length * fl_clamp(down, 0, 1) * held};
    const fl_vec2 on_shin = {0.3 * across * past, -0.6 * length * fmax(down - 1, 0)};
    const fl_vec2 a = fl_add(hip, fl_sub(fl_scale(on_thigh, 3), fl_sub(knee, hip)));
    const fl_vec2 b = fl_add(knee, fl_scale(on_shin, 3));
    const fl_vec2 rest = fl_sub(fl_scale(p, 3), fl_add(a, b));
    const struct pull pulls[] = {
        {thigh, fl_add(hip, fl_rotate(fl_sub(a, hip), turns[0])), 1.0 / 3},
        {shin, fl_add(joint(sheet, shin), fl_rotate(fl_sub(b, knee), turns[1])), 1.0 / 3},
        {sheet->part->art[sheet->side], rest, 1.0 / 3}};
    add_vertex(sheet, pulls, 3);
}

// The bottom and top of the eye's white at an x of the lid's drawing, in that drawing.
static fl_vec2 white_span(const fl_part *lid, double x) {
    const fl_drawing *eye = &lid->parent->drawing;
    const fl_box box = fl_drawing_outline_box(eye);
    const double inset = 1e-3 * (box.max.x - box.min.x);
    x = fl_clamp(x + lid->at->x, box.min.x + inset, box.max.x - inset);
    double low = box.max.y, high = box.min.y;
    for (int i = 0; i < eye->outline_count; i++) {
        const fl_vec2 a = eye->outline[i], b = eye->outline[(i + 1) % eye->outline_count];
        if ((a.x > x) == (b.x > x))
            continue;
        const double y = fl_lerp(a.y, b.y, (x - a.x) / (b.x - a.x));
        low = fmin(low, y);
        high = fmax(high, y);
    }
    return (fl_vec2){low - lid->at->y, high - lid->at->y};
}

// A lid that stretches is pinned above the eye and at its corners, so that its edge lands along
// the lower rim. Of a column's four vertices, the lower two move. Returns where this one is.
static fl_vec2 bind_lid(const struct sheet *sheet, fl_vec2 in_drawing, int row) {
    const fl_part *lid = sheet->part;
    const fl_box white = fl_drawing_outline_box(&lid->parent->drawing), kept = sheet->drawing->kept;
    const fl_vec2 span = white_span(lid, in_drawing.x);
    const double height = fmax(white.max.y - white.min.y, 1e-9);
    if (row == 1 || row == 2)
        in_drawing.y = fl_clamp(span.y + (row == 1 ? 0.2 : 0.1) * height, kept.min.y, kept.max.y);
    const fl_vec2 p = fl_to_world(&sheet->place, in_drawing), pivot = sheet->place.p;
    const double share = row < 2 ? 0 : fl_clamp((span.y - span.x) / height, 0.05, 1);
    const double tilt = fmax(share, 0.5);
    const fl_vec2 on_lid = fl_add(pivot, fl_scale(fl_sub(p, pivot), tilt / fmax(share, 0.05)));
    const fl_vec2 rest = fl_scale(fl_sub(p, fl_scale(on_lid, share)), 1 / fmax(1 - share, 1e-9));
    const struct pull pulls[] = {{lid->bone[sheet->side], on_lid, share},
                                 {lid->parent->bone[sheet->side], rest, 1 - share}};
    add_vertex(sheet, pulls, 2);
    return in_drawing;
}

struct weave {
    int columns, rows;
    void (*bind)(const struct sheet *sheet, fl_vec2 p); // NULL for a lid that stretches
};

static struct weave weave_of(const fl_puppet *puppet, const fl_part *part) {
    // Matching the drawings' corners only stretches them; more landmarks bend them.
    const bool matched = part->match_count > 4;
    if (part->drape)
        return (struct weave){8, 12, bind_drape};
    if (part->stretch)
        return (struct weave){20, 3, NULL};
    if (part->kind == FL_PART_TORSO)
        return (struct weave){matched ? 12 : 4, 10, bind_torso};
    if (part->kind == FL_PART_MOUTH || (part->parent && part->parent->kind == FL_PART_MOUTH))
        return (struct weave){16, 1, bind_mouth};
    if (part->kind == FL_PART_HEAD && puppet->plan[FL_PART_MOUTH] && !puppet->plan[FL_PART_JAW])
        return (struct weave){matched ? 16 : 8, 12, bind_head};
    return (struct weave){matched ? 8 : 1, matched ? 6 : 1, bind_rigidly};
}

static json_t *make_mesh(struct sheet sheet, struct weave weave) {
    const fl_puppet *puppet = sheet.puppet;
    const fl_box kept = sheet.drawing->kept, whole = sheet.drawing->whole;
    json_t *uvs = json_array(), *triangles = json_array();
    sheet.vertices = json_array();
    const int stride = weave.columns + 1;
    for (int i = 0; i < stride * (weave.rows + 1); i++) {
        const int column = i % stride, row = i / stride;
        fl_vec2 p = {fl_lerp(kept.min.x, kept.max.x, (double)column / weave.columns),
                     fl_lerp(kept.max.y, kept.min.y, (double)row / weave.rows)};
        if (weave.bind)
            weave.bind(&sheet, fl_to_world(&sheet.place, p));
        else
            p = bind_lid(&sheet, p, row);
        fl_puppet_push(puppet, uvs, json_real((p.x - whole.min.x) / (whole.max.x - whole.min.x)));
        fl_puppet_push(puppet, uvs, json_real((whole.max.y - p.y) / (whole.max.y - whole.min.y)));
        const int corners[] = {i, i + stride, i + stride + 1, i + stride + 1, i + 1, i};
        for (int k = 0; column < weave.columns && row < weave.rows && k < 6; k++)
            fl_puppet_push(puppet, triangles, json_integer(corners[k]));
    }
    return json_pack("{ss ss so so so}", "type", "mesh", "path", sheet.drawing->region, "uvs", uvs,
                     "triangles", triangles, "vertices", sheet.vertices);
}

static json_t *make_mask(struct sheet sheet) {
    const fl_part *eye = sheet.part->parent;
    const char *end = fl_part_label(sheet.puppet, sheet.part, sheet.side, "");
    sheet.part = eye;
    sheet.vertices = json_array();
    for (int i = 0; i < eye->drawing.outline_count; i++)
        bind_rigidly(&sheet, fl_to_world(&eye->place[sheet.side], eye->drawing.outline[i]));
    return json_pack("{ss ss si so}", "type", "clipping", "end", end, "vertexCount",
                     eye->drawing.outline_count, "vertices", sheet.vertices);
}

static json_t *make_rivet(struct sheet sheet) {
    sheet.drawing = &sheet.puppet->rivet;
    const fl_box box = sheet.drawing->kept;
    const double scale = sheet.part->rivet / fmax(box.max.x - box.min.x, 1e-9);
    sheet.place.m = fl_diagonal(scale, scale);
    return make_mesh(sheet, (struct weave){1, 1, bind_rigidly});
}

fl_affine fl_puppet_front_place(const fl_puppet *puppet, const fl_part *part, int side) {
    const fl_puppet_bone *bone = &puppet->bones[part->bone[side]];
    const fl_mat2 turned = fl_rotation(bone->angle[FL_FRONTAL] - bone->angle[FL_AT_EASE]);
    // The shoe's bone has narrowed its side view by then.
    const double widen = part->kind == FL_PART_FOOT ? puppet->bones[part->art[0]].widen : 1;
    return (fl_affine){
        fl_multiply(fl_multiply(turned, part->place[side].m), fl_diagonal(1 / widen, 1)),
        bone->at[FL_FRONTAL]};
}

// The second is for the mirrored half of the turn, where it looks the same as the first.
static void add_fronts(struct sheet sheet, json_t *keys) {
    const fl_puppet *puppet = sheet.puppet;
    const fl_part *part = sheet.part;
    sheet.drawing = &part->front;
    sheet.view = FL_FRONTAL;
    sheet.place = fl_puppet_front_place(puppet, part, sheet.side);
    fl_puppet_put(puppet, keys, "front", make_mesh(sheet, weave_of(puppet, part)));
    sheet.place.m = fl_multiply(fl_diagonal(-1, 1), sheet.place.m);
    if (part->sides == 1 || part->drape)
        fl_puppet_put(puppet, keys, "front-mirrored", make_mesh(sheet, weave_of(puppet, part)));
}

static json_t *attachments_of(const fl_puppet *puppet, const fl_puppet_slot *slot) {
    const fl_part *part = slot->part;
    struct sheet sheet = {
        puppet, part, &part->drawing, slot->side, FL_AT_EASE, part->place[slot->side], NULL};
    if (slot->use == FL_SLOT_MASK)
        return json_pack("{so}", "mask", make_mask(sheet));
    if (slot->use == FL_SLOT_RIVET)
        return json_pack("{so}", "rivet", make_rivet(sheet));
    if (slot->use == FL_SLOT_FADING)
        return json_pack("{so}", "side", make_mesh(sheet, weave_of(puppet, part)));
    json_t *keys = json_object();
    if (part->drawing.region && part->shape_names.count == 0)
        fl_puppet_put(puppet, keys, "side", make_mesh(sheet, weave_of(puppet, part)));
    for (int i = 0; i < part->shape_names.count; i++) {
        sheet.drawing = &part->shapes[i];
        if (sheet.drawing->region)
            fl_puppet_put(puppet, keys, fl_names_at(part->shape_names, i),
                          make_mesh(sheet, weave_of(puppet, part)));
    }
    if (part->front.region)
        add_fronts(sheet, keys);
    return keys;
}

json_t *fl_puppet_skin(const fl_puppet *puppet) {
    json_t *slots = json_object();
    for (int i = 0; i < puppet->slot_count; i++)
        fl_puppet_put(puppet, slots, puppet->slots[i].name,
                      attachments_of(puppet, &puppet->slots[i]));
    return json_pack("{ss so}", "name", "default", "attachments", slots);
}
