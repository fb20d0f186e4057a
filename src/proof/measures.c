#include "proof/measures.h"

// Seconds that a legged actor may travel with no foot down.
static const double longest_adrift = 0.5;
// The share of H that a clip must carry the hips for that to be travel.
static const double least_travel = 0.2;

struct sample {
    double value;
    double base; // what a percentage is of; H when 0
    int bone;
    bool lenient;
    const char *reason; // makes it a failure whatever its size
};

fl_limit fl_default_limit(fl_check check) {
    return (fl_limit){true, check == FL_CHECK_FLOOR ? 0.5 : 0.1, true};
}

static double in_world_units(fl_limit limit, double base) {
    return limit.percent ? limit.value * base / 100 : limit.value;
}

// How far a value is past a limit, in the limit's own measure, so that bones compare fairly.
static double past(double value, fl_limit limit, double base) {
    return limit.percent ? (100 * value / base - limit.value) / 100 : value - limit.value;
}

static void consider(fl_tally *tally, const fl_figure *figure, int frame, double time,
                     struct sample sample) {
    const fl_invariant *rule = &tally->rule;
    const double base = sample.base > 0 ? sample.base : figure->height;
    const double value = fl_round_for(sample.value, figure->height);
    const double over = rule->max.given ? past(value, rule->max, base) : -INFINITY;
    const double under = rule->min.given ? -past(value, rule->min, base) : -INFINITY;
    const double excess = sample.reason ? INFINITY : fmax(over, under);
    fl_extreme *extreme = sample.lenient ? &tally->lenient : &tally->binding;
    tally->low = fmin(tally->low, value);
    tally->high = fmax(tally->high, value);
    if (extreme->any && !(excess > extreme->excess) &&
        !(sample.reason && value > extreme->finding.value))
        return;
    const double limit = in_world_units(under > over ? rule->min : rule->max, base);
    const char *bone = sample.bone < 0 ? NULL : figure->outfit.rig->bones[sample.bone].name;
    *extreme =
        (fl_extreme){{value, fl_round_for(limit, figure->height), under > over, frame, time, bone},
                     excess,
                     sample.reason,
                     true};
}

static void take(fl_tally *tally, const fl_sight *sight, struct sample sample) {
    tally->samples += !sight->repeat;
    consider(tally, sight->actor->figure, sight->frame_number, sight->time, sample);
}

void fl_tally_spoil(fl_tally *tally, const fl_sight *sight, int bone) {
    take(tally, sight,
         (struct sample){NAN, .bone = bone, .reason = "the pose holds a value that is not finite"});
}

static bool chosen(const fl_tally *tally, const fl_figure *figure, int bone, bool by_default) {
    return figure->outfit.bone_active[bone] &&
           (tally->rule.bones ? tally->rule.bones[bone] : by_default);
}

static bool leg_chosen(const fl_tally *tally, const fl_leg *leg) {
    const bool *bones = tally->rule.bones;
    return !bones || bones[leg->foot] || bones[leg->lower] || bones[leg->upper];
}

static void take_link(fl_tally *tally, const fl_sight *sight, int bone, double length,
                      double asked) {
    // A link of next to no length is held to a share of H instead.
    const double least = 0.001 * sight->actor->figure->height;
    if (!isnan(asked) && fmax(length, asked) >= least)
        take(tally, sight,
             (struct sample){fabs(length - asked), fmax(asked, least), bone, false, NULL});
}

static void bone_length(fl_tally *tally, const fl_sight *sight) {
    const fl_pose *pose = sight->actor->pose;
    for (int b = 0; b < pose->rig->bone_count; b++) {
        const int parent = pose->rig->bones[b].parent;
        if (!chosen(tally, sight->actor->figure, b, true))
            continue;
        take_link(tally, sight, b, fl_bone_length(sight->actor, b), sight->actor->asked[b].length);
        if (parent >= 0)
            take_link(tally, sight, b,
                      fl_distance3(fl_joint_at(sight->actor, b), fl_joint_at(sight->actor, parent)),
                      sight->actor->asked[b].offset);
    }
}

static void stretch(fl_tally *tally, const fl_sight *sight) {
    const fl_actor_frame *actor = sight->actor;
    const double *lengths = tally->reference ? tally->reference : actor->figure->lengths;
    for (int b = 0; b < actor->pose->rig->bone_count; b++)
        if (chosen(tally, actor->figure, b, true) && lengths[b] >= 0.001 * actor->figure->height)
            take_link(tally, sight, b, fl_bone_length(actor, b), lengths[b]);
}

// Feet that never come down cannot slip, so travelling on none is a failure of its own.
static void mind_drift(fl_tally *tally, const fl_sight *sight) {
    const fl_actor_frame *actor = sight->actor;
    const fl_roles *roles = &actor->figure->roles;
    bool aloft = roles->leg_count > 0 && !actor->airborne && !sight->frame->follows_cut,
         lenient = true;
    for (int i = 0; i < roles->leg_count; i++) {
        aloft = aloft && !sight->watch->soles[i].contact;
        lenient = lenient && actor->feet[i].footing == FL_FOOTING_CLIP;
    }
    tally->aloft = aloft ? tally->aloft + sight->interval : 0;
    tally->carried = aloft && sight->watch->carried ? tally->carried + sight->interval : 0;
    tally->covered = aloft ? fl_add3(tally->covered, sight->watch->moved) : (fl_vec3){0};
    const bool travels = tally->carried > longest_adrift - 1e-9 ||
                         (tally->aloft > longest_adrift - 1e-9 &&
                          fl_length3(tally->covered) > least_travel * actor->figure->height);
    if (!travels || (sight->repeat && tally->aloft > sight->period * sight->interval))
        return;
    tally->samples++;
    consider(tally, actor->figure, sight->frame_number, sight->time,
             (struct sample){fl_length3(tally->covered), 0, roles->legs[0].foot, lenient,
                             "it travels for 0.5 s or more with no foot in contact"});
}

static void foot_skate(fl_tally *tally, const fl_sight *sight) {
    const fl_actor_frame *actor = sight->actor;
    const bool continues = sight->watch->continues && tally->last_frame == sight->frame->index - 1;
    for (int i = 0; i < actor->figure->roles.leg_count; i++) {
        const fl_leg *leg = &actor->figure->roles.legs[i];
        const fl_sole_reading *sole = &sight->watch->soles[i];
        const fl_footing footing = actor->feet[i].footing;
        const bool excused =
            footing == FL_FOOTING_RELEASED || (footing == FL_FOOTING_CLIP && actor->leaves_feet);
        const double so_far = tally->slipped[i];
        tally->slipped[i] = NAN;
        if (!sole->contact || !leg_chosen(tally, leg))
            continue;
        tally->left_out += excused;
        if (excused)
            continue;
        const bool fresh = !continues || isnan(so_far);
        const double slip = fresh ? 0 : sole->slip;
        tally->slipped[i] = fresh ? 0 : so_far + slip;
        tally->landed[i] = fresh ? sight->frame->index : tally->landed[i];
        if (sight->frame->index - tally->landed[i] >= sight->period)
            continue; // a foot that never lifts is measured over one play
        take(tally, sight,
             (struct sample){tally->slipped[i], 0, leg->foot, footing == FL_FOOTING_CLIP, NULL});
        if (!sight->repeat && FL_APPEND(sight->arena, tally->slips, tally->slip_count, sight->err))
            tally->slips[tally->slip_count - 1] = (float)slip;
    }
    mind_drift(tally, sight);
}

static void take_depth(fl_tally *tally, const fl_sight *sight, const fl_foot_frame *foot, int bone,
                       fl_vec2 at) {
    const double depth = fmax(-fl_height_above(sight->frame, foot, at), 0);
    take(tally, sight, (struct sample){depth, 0, bone, foot->footing == FL_FOOTING_CLIP, NULL});
}

static void floor_depth(fl_tally *tally, const fl_sight *sight) {
    const fl_actor_frame *actor = sight->actor;
    const fl_roles *roles = &actor->figure->roles;
    const fl_rig *rig = actor->pose->rig;
    // The rest of the body may come down to the lowest of its legs' grounds.
    fl_foot_frame body = {0};
    for (int i = 0; i < roles->leg_count; i++) {
        const fl_leg *leg = &roles->legs[i];
        body.depth = fmin(body.depth, actor->feet[i].depth);
        body.footing = actor->feet[i].footing == FL_FOOTING_CLIP ? body.footing : FL_FOOTING_HELD;
        for (int p = 0; p < leg->sole_count && leg_chosen(tally, leg); p++)
            take_depth(tally, sight, &actor->feet[i], leg->foot,
                       fl_xy(fl_sole_point_at(actor, &leg->sole[p])));
    }
    for (int b = 0; b < rig->bone_count; b++) {
        if (!chosen(tally, actor->figure, b, sight->watch->has_role[b] && !roles->doubt))
            continue;
        const fl_foot_frame *ground = &body;
        bool is_toe = false; // whose sole points stand for it
        for (int i = 0; i < roles->leg_count; i++) {
            is_toe = is_toe || fl_indices_have(roles->legs[i].toes, b);
            if (fl_bone_descends(rig, b, roles->legs[i].upper) ||
                fl_bone_descends(rig, b, roles->legs[i].foot))
                ground = &actor->feet[i];
        }
        if (!is_toe || tally->rule.bones)
            take_depth(tally, sight, ground, b, fl_xy(fl_joint_at(actor, b)));
    }
}

// A foot that hangs from its IK target is always on it, so the leg's own end is measured too.
static void reach(fl_tally *tally, const fl_sight *sight) {
    const fl_actor_frame *actor = sight->actor;
    for (int i = 0; i < FL_ARMS; i++) {
        const int hand = actor->hands[i].cued ? actor->figure->roles.arms[i].hand : -1;
        if (hand >= 0 && chosen(tally, actor->figure, hand, true))
            take(tally, sight,
                 (struct sample){fl_distance(actor->pose->world[hand].p, actor->hands[i].target),
                                 .bone = hand});
    }
    for (int i = 0; i < actor->figure->roles.leg_count; i++) {
        const fl_leg *leg = &actor->figure->roles.legs[i];
        const fl_foot_frame *foot = &actor->feet[i];
        if (!leg_chosen(tally, leg))
            continue;
        tally->left_out += foot->footing == FL_FOOTING_RELEASED;
        if (!foot->planted)
            continue;
        const fl_vec3 end =
            foot->end < 0 ? fl_tip_at(actor, leg->lower) : fl_joint_at(actor, foot->end);
        const double miss = fmax(
            fl_distance3(fl_joint_at(actor, leg->foot), fl_with_z(foot->target, foot->target_z)),
            fl_distance3(end, fl_with_z(foot->end_target, foot->end_z)));
        take(tally, sight, (struct sample){miss, .bone = leg->foot});
    }
}

static void joint_jump(fl_tally *tally, const fl_sight *sight) {
    const fl_figure *figure = sight->actor->figure;
    const fl_watch *watch = sight->watch;
    for (int b = 0; watch->continues && b < figure->outfit.rig->bone_count; b++)
        if (chosen(tally, figure, b, watch->has_role[b] || figure->roles.leg_count == 0))
            take(tally, sight,
                 (struct sample){fl_distance3(watch->joints[b], watch->joints_before[b]),
                                 .bone = b});
}

static fl_vec2 probe_at(const fl_frame *frame, const fl_probe *probe) {
    if (probe->bone < 0)
        return probe->at;
    const fl_pose *pose = frame->actors[probe->actor].pose;
    return probe->tip ? fl_pose_tip(pose, probe->bone) : pose->world[probe->bone].p;
}

static void above(fl_tally *tally, const fl_sight *sight) {
    const fl_invariant *rule = &tally->rule;
    const double height = probe_at(sight->frame, &rule->a).y - probe_at(sight->frame, &rule->b).y;
    take(tally, sight,
         (struct sample){height, .bone = rule->a.actor == rule->actor ? rule->a.bone : -1});
}

void fl_measure(fl_tally *tally, const fl_sight *sight) {
    static void (*const measures[FL_CHECK_COUNT])(fl_tally *, const fl_sight *) = {
        [FL_CHECK_BONE_LENGTH] = bone_length,
        [FL_CHECK_FOOT_SKATE] = foot_skate,
        [FL_CHECK_FLOOR] = floor_depth,
        [FL_CHECK_REACH] = reach,
        [FL_CHECK_STRETCH] = stretch,
        [FL_CHECK_JOINT_JUMP] = joint_jump,
        [FL_CHECK_ABOVE] = above,
    };
    const fl_check check = tally->rule.check;
    if (measures[check] && (!sight->repeat || check == FL_CHECK_FOOT_SKATE))
        measures[check](tally, sight);
    tally->last_frame = sight->frame->index;
}

void fl_measure_seam(fl_tally *tally, const fl_figure *figure, const double *gaps, int frame,
                     double time) {
    for (int b = 0; b < figure->outfit.rig->bone_count; b++) {
        if (!chosen(tally, figure, b, true))
            continue;
        tally->samples++;
        consider(tally, figure, frame, time, (struct sample){gaps[b], .bone = b});
    }
}
