// A leg is two bones, named as such or driven by two-bone IK, that reach from the body down to a
// foot on the ground. Names alone would take a rider's legs for the mount's; shape alone would find
// legs in a vine.
#include "rig/guess.h"

#include "rig/skinning.h"
#include "rig/words.h"

// Shares of H: an ankle is no higher than this above the ground, and a leg no shorter than that.
static const double highest_ankle = 0.17, shortest_leg = 0.08;

struct guesser {
    const fl_pose *setup;
    const fl_rig *rig;
    double height;
    unsigned *words;
    bool *taken; // part of a limb already
    fl_roles *roles;
    int airborne, footless; // legs by name that do not reach the ground, or end in no foot
    fl_arena *arena;
    fl_error *err;
};

static fl_vec2 origin(const struct guesser *g, int bone) {
    return g->setup->world[bone].p;
}

static bool says(const struct guesser *g, int bone, unsigned words) {
    return (g->words[bone] & words) != 0;
}

static bool is_free(const struct guesser *g, int bone) {
    return g->setup->outfit->bone_active[bone] && !g->taken[bone] && !says(g, bone, FL_WORD_THING);
}

static void take(const struct guesser *g, int top) {
    for (int b = top; b < g->rig->bone_count; b++)
        g->taken[b] = g->taken[b] || fl_bone_descends(g->rig, b, top);
}

// The child that carries on from a bone's tip, preferring one with any of `words`; or -1.
static int successor(const struct guesser *g, int bone, unsigned words) {
    const fl_vec2 tip = fl_pose_tip(g->setup, bone);
    const double length = fl_distance(origin(g, bone), tip);
    int best = -1;
    double least = INFINITY;
    for (int b = bone + 1; b < g->rig->bone_count; b++) {
        if (g->rig->bones[b].parent != bone || !is_free(g, b))
            continue;
        const double gap = fl_distance(origin(g, b), tip);
        const double score = gap + (says(g, b, words) ? 0 : g->height) +
                             (says(g, b, FL_WORD_CONTROL) ? g->height : 0);
        const bool follows =
            gap < 0.45 * length || (says(g, b, words) && !says(g, b, FL_WORD_CONTROL));
        if (follows && fl_distance(origin(g, b), origin(g, bone)) > 0.01 * g->height &&
            score < least) {
            least = score;
            best = b;
        }
    }
    return best;
}

// The nearest free bone with any of `words` that starts close to `at`, or -1.
static int named_near(const struct guesser *g, fl_vec2 at, unsigned words) {
    int best = -1;
    double least = 0.06 * g->height;
    for (int b = 0; b < g->rig->bone_count; b++)
        if (is_free(g, b) && says(g, b, words) && !says(g, b, FL_WORD_CONTROL) &&
            g->rig->bones[b].length > 0 && fl_distance(origin(g, b), at) < least) {
            least = fl_distance(origin(g, b), at);
            best = b;
        }
    return best;
}

static bool is_level(const struct guesser *g, int bone) {
    const fl_vec2 axis = g->setup->world[bone].m.x;
    return fabs(axis.x) > 0.75 * fabs(axis.y);
}

// Down the chain, the first bone that is named a foot, else the first that lies level; else a foot
// that hangs from something other than the shin, such as the IK target.
static int foot_below(const struct guesser *g, int lower) {
    int level = -1, last = -1;
    for (int b = lower, steps = 0;
         steps < 3 && (b = successor(g, b, FL_WORD_FOOT | FL_WORD_LEG)) >= 0; steps++) {
        const bool low = origin(g, b).y < highest_ankle * g->height;
        if (low && says(g, b, FL_WORD_FOOT | FL_WORD_HAND))
            return b;
        level = level < 0 && low && is_level(g, b) ? b : level;
        last = b;
    }
    const int loose = named_near(g, fl_pose_tip(g->setup, lower), FL_WORD_FOOT);
    if (loose >= 0 && !fl_bone_descends(g->rig, lower, loose))
        return loose;
    return level >= 0 ? level : last;
}

static fl_side side_of(const struct guesser *g, int upper, int end) {
    const unsigned words = (g->words[upper] | g->words[end]) & (FL_WORD_LEFT | FL_WORD_RIGHT);
    if (words == FL_WORD_LEFT)
        return FL_SIDE_LEFT;
    return words == FL_WORD_RIGHT ? FL_SIDE_RIGHT : FL_SIDE_UNSAID;
}

// Takes two bones as a leg if they stand on a foot. An unnamed pair must be `driven` by IK.
static void try_leg(struct guesser *g, int upper, int lower, bool driven) {
    fl_roles *roles = g->roles;
    if (!is_free(g, upper) || !is_free(g, lower) || roles->leg_count == FL_MAX_LEGS)
        return;
    const int foot = foot_below(g, lower);
    const bool named = says(g, upper, FL_WORD_LEG) || says(g, lower, FL_WORD_LEG) ||
                       (foot >= 0 && says(g, foot, FL_WORD_FOOT));
    g->footless += named && foot < 0;
    if (foot < 0 || (!named && (!driven || says(g, upper, FL_WORD_ARM | FL_WORD_SHOULDER))))
        return;
    const double thigh = fl_distance(origin(g, upper), origin(g, lower));
    const double shin = fl_distance(origin(g, lower), origin(g, foot));
    if (thigh < 0.3 * shin || shin < 0.3 * thigh ||
        origin(g, upper).y - origin(g, foot).y < shortest_leg * g->height)
        return;
    if (fabs(origin(g, foot).y) > highest_ankle * g->height) {
        g->airborne += named;
        return;
    }
    roles->legs[roles->leg_count++] = (fl_leg){.upper = upper,
                                               .lower = lower,
                                               .foot = foot,
                                               .side = side_of(g, upper, foot),
                                               .girdle = -1,
                                               .group = -1};
    take(g, upper);
    take(g, foot);
}

// Whether a constraint other than IK lays a bone out, as along a path: then it is drawing, not a
// joint.
static bool is_laid_out(const struct guesser *g, int bone) {
    for (int c = 0; c < g->rig->constraint_count; c++)
        if (g->rig->constraints[c].kind == FL_PATH &&
            fl_indices_have(g->rig->constraints[c].bones, bone))
            return true;
    return false;
}

static bool is_two_bone_ik(const struct guesser *g, int c) {
    return g->setup->outfit->constraint_active[c] && g->rig->constraints[c].kind == FL_IK &&
           g->rig->constraints[c].bones.count == 2;
}

static bool is_driven(const struct guesser *g, int upper, int lower) {
    for (int c = 0; c < g->rig->constraint_count; c++)
        if (is_two_bone_ik(g, c) && g->rig->constraints[c].bones.at[0] == upper &&
            g->rig->constraints[c].bones.at[1] == lower)
            return true;
    return false;
}

static bool is_only_leg(const struct guesser *g, int bone) {
    for (int b = 0; b < g->rig->bone_count; b++)
        if (b != bone && g->rig->bones[b].parent == g->rig->bones[bone].parent &&
            says(g, b, FL_WORD_LEG))
            return false;
    return true;
}

// Chains that IK drives come first, each from its top; then those that only names point to.
static void find_legs(struct guesser *g) {
    for (int lower = 0; lower < g->rig->bone_count; lower++)
        if (is_driven(g, g->rig->bones[lower].parent, lower))
            try_leg(g, g->rig->bones[lower].parent, lower, true);
    for (int upper = 0; upper < g->rig->bone_count; upper++) {
        const int lower = successor(g, upper, FL_WORD_LEG);
        // Some name a bone for the joint that it starts at, so that a thigh is a "hip".
        const bool could_be_thigh =
            says(g, upper, FL_WORD_LEG) ||
            (lower >= 0 && says(g, lower, FL_WORD_LEG | FL_WORD_ARM) &&
             !says(g, upper, FL_WORD_SHOULDER) &&
             says(g, upper,
                  FL_WORD_ARM | FL_WORD_LEFT | FL_WORD_RIGHT | FL_WORD_FOOT | FL_WORD_HIPS) &&
             is_only_leg(g, lower));
        if (lower >= 0 && could_be_thigh && !says(g, upper, FL_WORD_CONTROL) &&
            !is_laid_out(g, lower))
            try_leg(g, upper, lower, false);
    }
}

static bool find_toes(struct guesser *g, fl_leg *leg) {
    for (int b = leg->foot + 1, last = leg->foot; b < g->rig->bone_count; b++) {
        const fl_vec2 tip = fl_pose_tip(g->setup, last);
        const double ahead =
            (fl_pose_tip(g->setup, b).x - tip.x) * (tip.x - origin(g, leg->foot).x);
        if (g->rig->bones[b].parent != last || !g->setup->outfit->bone_active[b] ||
            says(g, b, FL_WORD_CONTROL) || ahead <= 0 || !is_level(g, b) ||
            fl_distance(origin(g, b), tip) > 0.04 * g->height ||
            leg->toes.count == FL_MAX_SOLE_POINTS - 2)
            continue;
        if (!fl_indices_add(g->arena, &leg->toes, b, g->err))
            return false;
        last = b;
    }
    return true;
}

// Whether a vertex moves mostly with the foot or what hangs from it.
static bool is_on_foot(const struct guesser *g, const fl_attachment *attachment, int slot,
                       int vertex, int foot) {
    const fl_vertices *vertices = &attachment->vertices;
    if (!vertices->ends)
        return fl_bone_descends(g->rig, g->rig->slots[slot].bone, foot);
    double weight = 0;
    for (int i = vertex ? vertices->ends[vertex - 1] : 0; i < vertices->ends[vertex]; i++)
        weight += fl_bone_descends(g->rig, vertices->influences[i].bone, foot)
                      ? vertices->influences[i].weight
                      : 0;
    return weight > 0.5;
}

static double lowest_bone(const struct guesser *g, const fl_leg *leg) {
    double lowest = fmin(origin(g, leg->foot).y, fl_pose_tip(g->setup, leg->foot).y);
    for (int i = 0; i < leg->toes.count; i++)
        lowest = fmin(lowest, fl_pose_tip(g->setup, leg->toes.at[i]).y);
    return lowest;
}

// The lowest that a foot is drawn; with no drawing, the lowest of its bones.
static double underside(const struct guesser *g, const fl_leg *leg, fl_vec2 *vertices) {
    double lowest = lowest_bone(g, leg);
    for (int slot = 0; slot < g->rig->slot_count; slot++) {
        const fl_attachment *attachment = fl_slot_shows(g->setup, slot);
        if (!attachment || !fl_attachment_draws(attachment))
            continue;
        fl_skin_vertices(g->setup, slot, vertices);
        for (int v = 0; v < fl_vertex_count(attachment); v++)
            if (is_on_foot(g, attachment, slot, v, leg->foot))
                lowest = fmin(lowest, vertices[v].y);
    }
    return lowest;
}

// Seen a little from above, far feet stand higher than near ones. Drawings have margins and bones
// lie inside them, so a foot has a depth only as far as both say that it stands apart from the foot
// nearest the ground line.
static void find_depths(struct guesser *g, fl_vec2 *vertices) {
    const fl_roles *roles = g->roles;
    double drawn[FL_MAX_LEGS], depths[FL_MAX_LEGS];
    int nearest = 0;
    for (int i = 0; i < roles->leg_count; i++) {
        drawn[i] = underside(g, &roles->legs[i], vertices);
        nearest = fabs(drawn[i]) < fabs(drawn[nearest]) ? i : nearest;
    }
    bool apart = false;
    for (int i = 0; i < roles->leg_count; i++) {
        const double by_art = drawn[i] - drawn[nearest];
        const double by_bones =
            lowest_bone(g, &roles->legs[i]) - lowest_bone(g, &roles->legs[nearest]);
        depths[i] = fl_clamp(by_bones, fmin(by_art, 0), fmax(by_art, 0));
        depths[i] = fabs(depths[i]) > 0.015 * g->height ? depths[i] : 0;
        apart = apart || depths[i] != 0;
    }
    for (int i = 0; apart && i < roles->leg_count; i++) {
        const bool on_line =
            drawn[nearest] < 0.01 * g->height && drawn[nearest] > -0.03 * g->height;
        roles->legs[i].depth = round(100 * (depths[i] + (on_line ? 0 : drawn[nearest]))) / 100;
    }
}

static void find_hips(struct guesser *g) {
    fl_roles *roles = g->roles;
    for (int i = 0; i < roles->leg_count; i++) {
        const int parent = g->rig->bones[roles->legs[i].upper].parent;
        roles->hips = i ? fl_common_ancestor(g->rig, roles->hips, parent) : parent;
    }
    for (int b = 0; roles->leg_count == 0 && roles->hips < 0 && b < g->rig->bone_count; b++)
        if (is_free(g, b) && says(g, b, FL_WORD_HIPS) && !says(g, b, FL_WORD_CONTROL))
            roles->hips = b;
}

// Steps through the tree between two bones, where one passed on the way that starts another body,
// such as a rider's hips, counts for many.
static int kinship(const struct guesser *g, int bone, int hips) {
    const int common = hips < 0 ? -1 : fl_common_ancestor(g->rig, bone, hips);
    int steps = 0;
    for (int b = bone; b != common; b = g->rig->bones[b].parent)
        steps += hips >= 0 && says(g, b, FL_WORD_HIPS) ? 100 : 1;
    return steps;
}

static bool find_head_and_spine(struct guesser *g) {
    fl_roles *roles = g->roles;
    for (int b = 0; b < g->rig->bone_count; b++)
        if (is_free(g, b) && says(g, b, FL_WORD_HEAD) && !says(g, b, FL_WORD_CONTROL) &&
            (roles->head < 0 || kinship(g, b, roles->hips) < kinship(g, roles->head, roles->hips)))
            roles->head = b;
    if (roles->head < 0 || roles->hips < 0)
        return true;
    const int base = fl_common_ancestor(g->rig, roles->head, roles->hips);
    for (int b = base + 1; b < roles->head; b++)
        if (fl_bone_descends(g->rig, roles->head, b) &&
            !says(g, b, FL_WORD_NECK | FL_WORD_CONTROL) &&
            !fl_indices_add(g->arena, &roles->spine, b, g->err))
            return false;
    return true;
}

// The next bone, or whatever is held in its place; or a hand that no chain leads to, because the
// drawn arm follows a path beside the two bones.
static int hand_beyond(const struct guesser *g, int lower) {
    const fl_vec2 wrist = fl_pose_tip(g->setup, lower);
    int hand = successor(g, lower, FL_WORD_HAND);
    for (int b = lower + 1; hand < 0 && b < g->rig->bone_count; b++)
        if (g->rig->bones[b].parent == lower && says(g, b, FL_WORD_THING) &&
            fl_distance(origin(g, b), wrist) < 0.02 * g->height)
            hand = b;
    return hand >= 0 ? hand : named_near(g, wrist, FL_WORD_HAND | FL_WORD_ARM);
}

static bool find_arms(struct guesser *g) {
    fl_roles *roles = g->roles;
    for (int upper = 0; upper < g->rig->bone_count; upper++) {
        if (!is_free(g, upper) || !says(g, upper, FL_WORD_ARM | FL_WORD_SHOULDER) ||
            g->rig->bones[upper].length <= 0 || is_laid_out(g, upper) ||
            kinship(g, upper, roles->hips) >= 100)
            continue;
        const int lower = successor(g, upper, FL_WORD_ARM);
        const int hand = lower < 0 || !says(g, lower, FL_WORD_ARM) ? -1 : hand_beyond(g, lower);
        // A collar bone has a whole arm still to come.
        if (hand < 0 || hand <= lower ||
            (says(g, upper, FL_WORD_SHOULDER) && says(g, hand, FL_WORD_ARM)))
            continue;
        fl_arm *arm = FL_APPEND(g->arena, roles->arms, roles->arm_count, g->err);
        if (!arm)
            return false;
        *arm = (fl_arm){upper, lower, hand, side_of(g, upper, hand), -1, NULL};
        take(g, upper);
        take(g, hand);
    }
    return true;
}

static const char *doubt_about_legs(const struct guesser *g) {
    const fl_roles *roles = g->roles;
    if (roles->leg_count == 0 && g->footless && !g->airborne)
        return "the bones named as legs end in no foot bone";
    if (roles->leg_count == 0)
        return g->airborne ? "the bones named as legs do not reach the ground at y = 0"
                           : "no bones are named or shaped like legs";
    if (roles->leg_count % 2)
        return roles->leg_count == 1 ? "only one leg was found" : "an odd number of legs was found";
    for (int i = 0; i < roles->leg_count; i++)
        if (g->rig->bones[roles->legs[i].upper].parent < 0)
            return "a leg hangs from no body";
    return NULL;
}

bool fl_guess_roles(fl_roles *roles, const fl_pose *setup, double height, fl_arena *arena,
                    fl_error *err) {
    const fl_rig *rig = setup->rig;
    *roles = (fl_roles){
        .hips = -1, .head = -1, .guessed = true, .legs = FL_NEW(arena, fl_leg, FL_MAX_LEGS, err)};
    struct guesser g = {setup,
                        rig,
                        height,
                        FL_NEW(arena, unsigned, rig->bone_count, err),
                        FL_NEW(arena, bool, rig->bone_count, err),
                        roles,
                        0,
                        0,
                        arena,
                        err};
    fl_vec2 *vertices = FL_NEW(arena, fl_vec2, rig->most_vertices, err);
    if (!roles->legs || !g.words || !g.taken || !vertices)
        return false;
    for (int b = 0; b < rig->bone_count; b++)
        g.words[b] = fl_words_in(rig->bones[b].name);
    find_legs(&g);
    roles->doubt = doubt_about_legs(&g);
    if (roles->doubt)
        roles->leg_count = 0;
    for (int i = 0; i < roles->leg_count; i++)
        if (!find_toes(&g, &roles->legs[i]))
            return false;
    find_depths(&g, vertices);
    find_hips(&g);
    return find_head_and_spine(&g) && find_arms(&g);
}

double fl_guess_facing(const fl_roles *roles, const fl_pose *setup) {
    double pointing = 0, length = 0;
    for (int i = 0; i < roles->leg_count; i++) {
        const fl_vec2 foot =
            fl_sub(fl_pose_tip(setup, roles->legs[i].foot), setup->world[roles->legs[i].foot].p);
        pointing += foot.x;
        length += fl_length(foot);
    }
    return pointing < -0.3 * length ? -1 : 1;
}
