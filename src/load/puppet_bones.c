// Stands a puppet's parts at ease, and gives them bones, each with its place in the front view too.
#include "load/puppet_model.h"

#define DEGREE (FL_PI / 180)
#define UP (90 * DEGREE)
#define EASY_REACH 0.995  // of a standing leg
#define MOST_STAGGER 0.25 // likewise
#define CHEST_FROM 0.42   // of the way up the torso
#define ARM_SPLAY (6 * DEGREE)
#define FOOT_END_ON 0.1 // what is left of a sole's length in the front view

const char *const fl_palm_names[] = {[FL_NEAR] = "right-palm", [FL_FAR] = "left-palm"};

struct layout {
    fl_puppet *puppet;
    double lift; // of the hips, as the legs straighten in the front view
};

static bool is_limb(const fl_part *part) {
    return part->kind >= FL_PART_UPPER_ARM && part->kind <= FL_PART_SHIN;
}

// The side of its parent that a side of a part hangs on.
static int parent_side(const fl_part *part, int side) {
    return part->parent->sides == 2 ? side : FL_NEAR;
}

static double outward(int side) {
    return side == FL_NEAR ? -1 : 1;
}

// The direction from pivot to tip in the setup pose; NAN to leave it as drawn. Legs come later.
static double rest_angle(const fl_puppet *puppet, const fl_part *part, int side) {
    const double aside[] = {-3, 9, 11}, facing[] = {-9, -3, -1};
    const double drawn = fl_angle(part->drawing.tip);
    double angle = part->angle;
    if (isnan(angle) && part->kind <= FL_PART_HEAD)
        return fabs(drawn - UP) < 45 * DEGREE ? drawn : UP;
    if (isnan(angle) && part->kind <= FL_PART_HAND)
        angle = (puppet->faces_us ? facing : aside)[part->kind - FL_PART_UPPER_ARM] * DEGREE - UP;
    return puppet->faces_us && side == FL_FAR ? FL_PI - angle : angle;
}

static void place_part(const fl_puppet *puppet, fl_part *part, int side, double angle) {
    const fl_affine none = {.m = fl_diagonal(1, 1)};
    const fl_affine *on = part->parent ? &part->parent->place[parent_side(part, side)] : &none;
    fl_mat2 m = part->kind <= FL_PART_FOOT ? none.m : on->m;
    const bool mirrored = side == FL_FAR && !part->drape && (puppet->faces_us || part->in_face);
    // Both pupils catch the light on the same side.
    const bool flips = (fl_det(m) < 0) != (mirrored && part->kind != FL_PART_PUPIL);
    m = fl_multiply(m, fl_diagonal(flips ? -part->narrow[side] : part->narrow[side], 1));
    if (!isnan(angle))
        m = fl_multiply(fl_rotation(angle - fl_angle(fl_apply(m, part->drawing.tip))), m);
    part->place[side] = (fl_affine){m, fl_to_world(on, part->at[side])};
}

// Bends a leg to put its ankle at `ankle` from its hip.
static void place_leg(const fl_puppet *puppet, int side, fl_vec2 ankle) {
    fl_part *thigh = puppet->plan[FL_PART_THIGH], *shin = puppet->plan[FL_PART_SHIN];
    fl_part *foot = puppet->plan[FL_PART_FOOT];
    const fl_vec2 upper = shin->at[side], lower = foot->at[side];
    const double a = fl_length(upper), b = fl_length(lower), span = fl_length(ankle);
    const double x = a * a + span * span - b * b;
    const double forward = puppet->faces_us ? outward(side) : 1;
    const double hip =
        forward * atan2(sqrt(fmax(4 * a * a * span * span - x * x, 0)), x) + fl_angle(ankle);
    const double mirror = puppet->faces_us && side == FL_FAR ? -1 : 1;
    place_part(puppet, thigh, side, hip + mirror * fl_angle_between(upper, thigh->drawing.tip));
    const double knee = fl_angle(fl_sub(ankle, fl_polar(a, hip)));
    place_part(puppet, shin, side, knee + mirror * fl_angle_between(lower, shin->drawing.tip));
}

// Puts the soles on y = 0 and the hips over the origin. Returns the legs' slack.
static double stand(const fl_puppet *puppet) {
    const fl_part *thigh = puppet->plan[FL_PART_THIGH], *foot = puppet->plan[FL_PART_FOOT];
    const double reach =
        fl_length(puppet->plan[FL_PART_SHIN]->at[FL_NEAR]) + fl_length(foot->at[FL_NEAR]);
    if (thigh->stagger > MOST_STAGGER * reach)
        fl_json_error(fl_get(&thigh->json, "stagger"),
                      "expected at most %.4g, a quarter of the leg", MOST_STAGGER * reach);
    const double aside = fmin(thigh->stagger, MOST_STAGGER * reach);
    const double drop = sqrt(pow(EASY_REACH * reach, 2) - aside * aside);
    fl_vec2 shift = {0};
    for (int i = 0; i < puppet->part_count; i++) {
        fl_part *part = &puppet->parts[i];
        for (int side = 0; part->kind != FL_PART_SHIN && side < part->sides; side++)
            place_part(puppet, part, side, rest_angle(puppet, part, side));
        if (part != thigh)
            continue;
        const fl_vec2 hips[] = {thigh->place[FL_NEAR].p, thigh->place[FL_FAR].p};
        const double ankles = fmax(hips[0].y, hips[1].y) - drop;
        for (int side = 0; side < 2; side++)
            place_leg(puppet, side, (fl_vec2){outward(side) * aside, ankles - hips[side].y});
        shift = (fl_vec2){(hips[0].x + hips[1].x) / 2, ankles + foot->drawing.tip.y};
    }
    for (int i = 0; i < puppet->part_count; i++)
        for (int side = 0; side < puppet->parts[i].sides; side++)
            puppet->parts[i].place[side].p = fl_sub(puppet->parts[i].place[side].p, shift);
    return reach - drop;
}

fl_vec2 fl_puppet_into_bone(const fl_puppet *puppet, int bone, int view, fl_vec2 world) {
    return fl_rotate(fl_sub(world, puppet->bones[bone].at[view]), -puppet->bones[bone].angle[view]);
}

fl_vec2 fl_puppet_local(const fl_puppet *puppet, int bone, int view, double *degrees) {
    const fl_puppet_bone *own = &puppet->bones[bone];
    const int parent = fl_maxi(own->parent, 0);
    *degrees = remainder((own->angle[view] - puppet->bones[parent].angle[view]) / DEGREE, 360);
    return fl_puppet_into_bone(puppet, parent, view, own->at[view]);
}

// In the front view it is on the centre line, until something else is said.
static int add_bone(const struct layout *layout, const char *name, int parent, fl_vec2 at,
                    fl_vec2 along) {
    fl_puppet *puppet = layout->puppet;
    const double angle = fl_length(along) > 0 ? fl_angle(along) : 0;
    puppet->bones[puppet->bone_count] = (fl_puppet_bone){
        .name = name,
        .parent = parent,
        .twin = puppet->bone_count,
        .length = fl_length(along),
        .at = {at, {0, parent < 0 ? 0 : at.y + layout->lift}},
        .angle = {angle, angle},
        .widen = 1,
        .flip = {1, 1},
    };
    return puppet->bone_count++;
}

static void make_twins(const fl_puppet *puppet, const int bones[2]) {
    puppet->bones[bones[0]].twin = bones[1];
    puppet->bones[bones[1]].twin = bones[0];
}

// Keeps a bone where it is on its parent in the front view.
static void ride(const fl_puppet *puppet, int index) {
    fl_puppet_bone *bone = &puppet->bones[index];
    const fl_puppet_bone *parent = &puppet->bones[bone->parent];
    const double turned = parent->angle[FL_FRONTAL] - parent->angle[FL_AT_EASE];
    bone->angle[FL_FRONTAL] = bone->angle[FL_AT_EASE] + turned;
    bone->at[FL_FRONTAL] =
        fl_add(parent->at[FL_FRONTAL],
               fl_rotate(fl_sub(bone->at[FL_AT_EASE], parent->at[FL_AT_EASE]), turned));
}

static fl_vec2 front_socket(const struct layout *layout, const fl_part *part, int side) {
    const fl_vec2 near = part->place[FL_NEAR].p, far = part->place[FL_FAR].p;
    const double usual = (part->in_face ? 0.56 : 0.72) * fabs(far.x - near.x);
    return (fl_vec2){outward(side) * (isnan(part->spread) ? usual : part->spread),
                     (near.y + far.y) / 2 + layout->lift};
}

static int add_shoulder(const struct layout *layout, const fl_part *arm, int side) {
    fl_puppet *puppet = layout->puppet;
    const fl_vec2 root = fl_mix(arm->place[FL_NEAR].p, arm->place[FL_FAR].p, 0.5);
    const int bone = add_bone(layout, side == FL_NEAR ? "right-shoulder" : "left-shoulder",
                              puppet->chest, root, fl_sub(arm->place[side].p, root));
    puppet->bones[bone].angle[FL_FRONTAL] = side == FL_NEAR ? FL_PI : 0;
    return puppet->shoulders[side] = bone;
}

static int parent_bone(const struct layout *layout, const fl_part *part, int side) {
    const fl_puppet *puppet = layout->puppet;
    const fl_part *parent = part->parent;
    if (!parent || part->kind == FL_PART_THIGH || part->drape)
        return puppet->hips;
    if (part->kind == FL_PART_UPPER_ARM)
        return add_shoulder(layout, part, side);
    if (part->in_face && !parent->in_face)
        return puppet->face;
    const fl_vec2 tip = parent->drawing.tip;
    if (parent->kind == FL_PART_TORSO &&
        fl_dot(part->at[side], tip) > CHEST_FROM * fl_dot(tip, tip))
        return puppet->chest;
    return (part->kind == FL_PART_EXTRA ? parent->art : parent->bone)[parent_side(part, side)];
}

static void add_joint(const struct layout *layout, fl_part *part, int side) {
    const fl_puppet *puppet = layout->puppet;
    fl_vec2 along = fl_apply(part->place[side].m, part->drawing.tip);
    if (part->kind == FL_PART_FOOT || part->in_face)
        along = (fl_vec2){part->in_face ? 0 : fabs(along.x), 0};
    if (part->kind == FL_PART_TORSO)
        along = fl_scale(along, CHEST_FROM);
    const int index = add_bone(layout, fl_part_label(puppet, part, side, ""),
                               parent_bone(layout, part, side), part->place[side].p, along);
    fl_puppet_bone *bone = &puppet->bones[index];
    part->bone[side] = part->art[side] = index;
    bone->widen = part->kind == FL_PART_FOOT ? FOOT_END_ON : 1 / part->narrow[side];
    if (part->sides == 2 && part->parent->sides == 2)
        ride(puppet, index);
    else if (part->sides == 2 && !part->drape)
        bone->at[FL_FRONTAL] = front_socket(layout, part, side);
    if (is_limb(part))
        bone->angle[FL_FRONTAL] = (part->kind < FL_PART_THIGH ? outward(side) * ARM_SPLAY : 0) - UP;
    if (part->kind == FL_PART_FOOT)
        bone->angle[FL_FRONTAL] = 0;
}

// A limb's drawings are on a bone of their own, which can mirror them and leave the joints alone.
static void add_art_bone(const struct layout *layout, fl_part *part, int side) {
    const fl_puppet *puppet = layout->puppet;
    const fl_puppet_bone *joint = &puppet->bones[part->bone[side]];
    part->art[side] = add_bone(layout, fl_part_label(puppet, part, side, "-art"), part->bone[side],
                               joint->at[FL_AT_EASE], (fl_vec2){0});
    fl_puppet_bone *bone = &puppet->bones[part->art[side]];
    bone->angle[FL_AT_EASE] = joint->angle[FL_AT_EASE];
    ride(puppet, part->art[side]);
    bone->keeps_scale = part->kind == FL_PART_FOOT;
    if (side == FL_FAR && !part->drape)
        bone->flip = is_limb(part) ? (fl_vec2){1, -1} : (fl_vec2){-1, 1};
    if (part->kind == FL_PART_FOOT)
        bone->widen = 0.4;
    // A drape's vertices take a third each of this, the thigh and the shin. This moves against the
    // hip socket, so that the cloth stays put as the legs change places under it.
    for (int view = 0; part->drape && view < 2; view++)
        bone->at[view].x = -2 * puppet->bones[puppet->plan[FL_PART_THIGH]->bone[side]].at[view].x;
}

// The bones that a part brings with it.
static void add_helpers(const struct layout *layout, const fl_part *part) {
    fl_puppet *puppet = layout->puppet;
    const fl_vec2 at = part->place->p, along = fl_apply(part->place->m, part->drawing.tip);
    const fl_part *head = puppet->plan[FL_PART_HEAD];
    if (part->kind == FL_PART_TORSO)
        puppet->chest =
            add_bone(layout, "chest", part->bone[0], fl_add(at, fl_scale(along, CHEST_FROM)),
                     fl_scale(along, 1 - CHEST_FROM));
    if (part->kind == FL_PART_HEAD) {
        const fl_part *mouth = puppet->plan[FL_PART_MOUTH];
        const fl_vec2 middle = fl_add(mouth ? mouth->place->p : at, fl_scale(along, 0.2));
        puppet->face = add_bone(layout, "face", part->bone[0], middle, (fl_vec2){0});
    }
    for (int side = 0; part->kind == FL_PART_HAND && side < 2; side++) {
        const fl_vec2 palm = fl_to_world(&part->place[side], part->drawing.tip);
        ride(puppet, add_bone(layout, fl_palm_names[side], part->bone[side], palm, (fl_vec2){0}));
    }
    if (part->kind == FL_PART_JAW)
        puppet->jaw = part->bone[0];
    if (part->kind != FL_PART_MOUTH)
        return;
    puppet->corners = add_bone(layout, "corners", part->bone[0], at, (fl_vec2){0});
    const fl_vec2 hinge = {at.x - 0.33 * fl_length(head->drawing.tip), at.y};
    if (!puppet->plan[FL_PART_JAW]) {
        puppet->jaw = add_bone(layout, "jaw", head->bone[0], hinge, fl_sub(at, hinge));
        ride(puppet, puppet->jaw);
    }
}

static void add_bones_of(const struct layout *layout, fl_part *part) {
    const fl_puppet *puppet = layout->puppet;
    const int first = puppet->bone_count;
    const bool needs_art = puppet->turns && fl_part_swaps(part) &&
                           (part->kind != FL_PART_EXTRA || part->parent->sides == 1);
    for (int side = 0; side < part->sides; side++) {
        add_joint(layout, part, side);
        if (needs_art)
            add_art_bone(layout, part, side);
    }
    if (fl_part_swaps(part)) {
        make_twins(puppet, part->bone);
        make_twins(puppet, part->art);
    }
    add_helpers(layout, part);
    for (int i = first; i < puppet->bone_count; i++)
        if (fl_names_find(FL_NAMES(puppet->bones, i), puppet->bones[i].name) >= 0)
            fl_json_error(part->json, "the puppet already has a bone \"%s\"; rename this part",
                          puppet->bones[i].name);
}

bool fl_puppet_lay_bones(fl_puppet *puppet) {
    fl_loader *loader = puppet->loader;
    puppet->bones =
        FL_NEW(&loader->scratch, fl_puppet_bone, 4 * puppet->part_count + 8, loader->err);
    if (!puppet->bones)
        return false;
    const struct layout layout = {puppet, stand(puppet)};
    const fl_affine *thighs = puppet->plan[FL_PART_THIGH]->place;
    puppet->jaw = puppet->corners = -1;
    add_bone(&layout, "root", -1, (fl_vec2){0}, (fl_vec2){0});
    puppet->hips =
        add_bone(&layout, "hips", 0, fl_mix(thighs[0].p, thighs[1].p, 0.5), (fl_vec2){0});
    for (int i = 0; i < puppet->part_count; i++)
        add_bones_of(&layout, &puppet->parts[i]);
    make_twins(puppet, puppet->shoulders);
    return fl_loader_ok(loader);
}
