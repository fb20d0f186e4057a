#include "creature/stance.h"

#include "creature/leap.h"
#include "rig/two_bone.h"

// The most of its reach that a leg is asked for.
static const double full_reach = 0.996;
// The least share of its height at rest that a swinging foot keeps below its hip, unless it
// has a step to clear.
static const double least_hang = 0.5;
// Radians that a foot points down and back as its creature soars.
static const double streaming = 2.7;

struct foot {
    fl_vec3 heel;
    fl_mat3 sole;
    double fold; // radians that the pastern gives, in a swing
    bool planted, flies;
};

double fl_wanted_heel(const fl_tread *tread, int leg, double t, const fl_affine3 *trunk) {
    const fl_creature_leg *own = &tread->errand->creature->legs[leg];
    const fl_foothold hold = fl_step_foothold(&tread->steps, leg, t);
    const double flex = tread->errand->gait.flex;
    if (hold.step->leaps && !hold.planted)
        return flex * 1.15 * (1 - fl_smooth(hold.swing, 0.6, 0.95));
    const fl_vec3 from_hip = fl_unapply3(
        trunk->m, fl_sub3(hold.print.heel, fl_hip_at(tread->errand->creature, leg, trunk)));
    const double behind = (own->foot.x - own->hip.x - from_hip.x) / tread->walker.leg_length;
    const double curl = hold.planted ? 0 : sin(FL_PI * sqrt(hold.swing));
    const fl_steps *list = &tread->steps.legs[leg];
    const fl_step *next = hold.step + 1;
    double push = 0;
    if (hold.planted && next < list->steps + list->count && next->leaps)
        push = 0.8 * fl_smooth(t - fl_tick_time(next->lift), -0.1, -0.02);
    return flex * fmax(fmax(push, 0.55 * fl_smooth(behind, 0.15, 0.6)),
                       curl * fl_lerp(0.35, 1.1, fl_ramp(hold.step->pace, 0.3, 3)));
}

// Rolls a flat foot up about its toe, which stays exactly where it was.
static struct foot rolled(const fl_creature_leg *leg, fl_foothold hold, double raised) {
    const fl_vec3 sole = fl_sub3(leg->toe, leg->foot);
    const double splay = atan2(sole.z, sole.x);
    const fl_mat3 flat = fl_multiply3(fl_pitch(hold.print.tilt), fl_yaw(hold.heading));
    const fl_mat3 roll =
        fl_multiply3(fl_yaw(splay), fl_multiply3(fl_pitch(-raised), fl_yaw(-splay)));
    struct foot foot = {.sole = fl_multiply3(flat, roll), .planted = hold.planted};
    foot.heel =
        fl_add3(hold.print.heel, fl_sub3(fl_apply3(flat, sole), fl_apply3(foot.sole, sole)));
    return foot;
}

// Keeps a foot that is in the air as clear of the ground as it set out to be.
static void keep_clear(const fl_tread *tread, const fl_creature_leg *leg, double clear,
                       struct foot *foot) {
    const fl_vec3 toe = fl_add3(foot->heel, fl_apply3(foot->sole, fl_sub3(leg->toe, leg->foot)));
    const fl_ground *ground = tread->walker.ground;
    const double gap = fmin(foot->heel.y - fl_ground_at(ground, foot->heel.x),
                            toe.y - fl_ground_at(ground, toe.x));
    foot->heel.y += fmax(clear - gap, 0);
}

static struct foot foot_at(const fl_tread *tread, int index, double t, double raised,
                           const fl_affine3 *trunk) {
    const fl_creature_leg *leg = &tread->errand->creature->legs[index];
    fl_foothold hold = fl_step_foothold(&tread->steps, index, t);
    const bool flies = hold.step->leaps && !hold.planted;
    if (flies)
        hold = fl_foot_aloft(tread, index, hold, t, trunk);
    const double soars = flies ? fl_soar_at(tread, t) : 0;
    struct foot foot = rolled(leg, hold, fl_lerp(raised, streaming, soars));
    if (hold.planted)
        return foot;
    const double arch = sin(FL_PI * hold.swing);
    foot.flies = flies;
    foot.fold = 0.75 * raised * arch * arch;
    if (flies) // it points its toe, where on the ground it would raise its heel
        foot.heel = fl_mix3(foot.heel, hold.print.heel, fl_smooth(arch, 0.05, 0.4));
    const fl_vec3 hip = fl_hip_at(tread->errand->creature, index, trunk);
    const double obstacle =
        fl_ground_ramped(tread->walker.ground, foot.heel.x, tread->walker.leg_length / 2) +
        3 * fl_clearance(&tread->walker);
    const double over = foot.heel.y - fmax(hip.y - least_hang * leg->hip.y, obstacle);
    foot.heel.y -= fmax(over, 0) * fl_smooth(arch, 0, 0.5) * (1 - soars);
    if (flies) {
        const fl_vec3 out = fl_sub3(foot.heel, hip);
        foot.heel =
            fl_along3(hip, out, fmin(full_reach * leg->reach / fmax(fl_length3(out), 1e-12), 1));
    }
    keep_clear(tread, leg, hold.clear, &foot);
    return foot;
}

// Projects the trunk onto each leg's reach in turn, which finds a place that suits them all.
static void bring_within_reach(const fl_tread *tread, const struct foot *feet, fl_affine3 *trunk) {
    const fl_creature *creature = tread->errand->creature;
    bool moved = true;
    for (int pass = 0; moved && pass < 200; pass++) {
        moved = false;
        for (int i = 0; i < creature->leg_count; i++) {
            const double reach = creature->legs[i].reach;
            const fl_vec3 way = fl_sub3(feet[i].heel, fl_hip_at(creature, i, trunk));
            const double length = fl_length3(way), excess = length - full_reach * reach;
            if (excess > 1e-6 * reach && !feet[i].flies) {
                trunk->p = fl_along3(trunk->p, way, excess / length);
                moved = true;
            }
        }
    }
}

// Swings a knee that would go under the ground round the line of its leg, until it is above.
static fl_vec3 knee_of(const fl_tread *tread, fl_limb_job job) {
    const double clear = fl_clearance(&tread->walker);
    fl_vec3 knee = fl_two_bone_joint(&job);
    const fl_vec3 line = fl_unit_or(fl_sub3(job.target, job.root), job.hint);
    const fl_vec3 hint = fl_square_to(line, job.hint), up = fl_square_to(line, (fl_vec3){0, 1, 0});
    const fl_vec3 round = fl_square_to(hint, fl_along3(up, fl_cross3(line, hint), 0.3));
    for (int i = 1; i <= 64 && knee.y < fl_ground_at(tread->walker.ground, knee.x) + clear; i++) {
        const fl_vec2 turn = fl_polar(1, FL_PI * i / 64);
        job.hint = fl_along3(fl_scale3(hint, turn.x), round, turn.y);
        knee = fl_two_bone_joint(&job);
    }
    return knee;
}

// Stands a pastern up as far as keeps its ankle out of the face of a step.
static fl_vec3 clear_of_steps(const fl_walker *walker, fl_vec3 heel, fl_vec3 pastern) {
    const double length = fl_length3(pastern);
    fl_vec3 stood = pastern;
    for (int i = 1; i <= 32 && length > 0; i++) {
        const fl_vec3 ankle = fl_add3(heel, stood);
        if (ankle.y >= fl_ground_ramped(walker->ground, ankle.x, 0.08 * walker->leg_length))
            break;
        const fl_vec3 up = {0, 1, 0};
        stood =
            fl_scale3(fl_unit_or(fl_mix3(pastern, fl_scale3(up, length), i / 32.0), up), length);
    }
    return stood;
}

// Every link keeps its length, so a foot that is out of reach is missed, and proof can see that.
static void bend_leg(const fl_tread *tread, int index, const struct foot *foot, fl_affine3 *joints,
                     fl_foot_frame *out) {
    const fl_creature_leg *leg = &tread->errand->creature->legs[index];
    const fl_affine3 *trunk = &joints[FL_BONE_BODY];
    const fl_vec3 hip = fl_hip_at(tread->errand->creature, index, trunk);
    const fl_vec3 drawn = fl_unit_or(fl_apply3(trunk->m, fl_sub3(leg->hip, leg->foot)), trunk->m.y);
    const fl_vec3 line = fl_unit_or(fl_sub3(hip, foot->heel), drawn);
    // A leg that is pressed short turns its knee out, clear of the trunk, and shares the bend with
    // its ankle.
    const double pressed =
        fl_clamp(1 - fl_distance3(hip, foot->heel) / fl_distance3(leg->hip, leg->foot), 0, 0.4);
    const fl_vec3 hint = fl_along3(leg->bend, (fl_vec3){0, 0, leg->chain.side}, 0.8 * pressed);
    const fl_vec3 bend = fl_square_to(line, fl_swing3(fl_apply3(trunk->m, hint), drawn, line));
    // It folds away from the knee, as a wrist and a hock do, and only as far as there is slack.
    const double slack = 1 - fl_smooth(fl_distance3(hip, foot->heel) / leg->reach, 0.8, 0.98);
    const double give = fl_clamp(5 * fl_angle(leg->pastern), -1.4, 1.4) * pressed;
    const fl_vec2 lean = fl_rotate(leg->pastern, give - foot->fold * slack);
    const fl_vec3 pastern = clear_of_steps(&tread->walker, foot->heel,
                                           fl_along3(fl_scale3(line, lean.x), bend, lean.y));
    const fl_vec3 sent = fl_add3(foot->heel, pastern);
    const fl_vec3 knee = knee_of(tread, (fl_limb_job){hip, sent, bend, leg->upper, leg->lower});
    const fl_vec3 ankle = fl_along3(knee, fl_unit_or(fl_sub3(sent, knee), line), leg->lower);
    const fl_vec3 heel = fl_sub3(ankle, pastern);
    const fl_vec3 toe = fl_add3(heel, fl_apply3(foot->sole, fl_sub3(leg->toe, leg->foot)));
    fl_leg_frames(leg, (fl_vec3[]){hip, knee, ankle, heel, toe}, fl_cross3(line, bend), foot->sole,
                  joints + leg->chain.first);
    *out = (fl_foot_frame){.footing = FL_FOOTING_HELD,
                           .planted = foot->planted,
                           .target = fl_xy(foot->heel),
                           .end_target = fl_xy(sent),
                           .target_z = foot->heel.z,
                           .end_z = sent.z,
                           .end = leg->chain.first + 2};
}

void fl_solve_stance(const fl_tread *tread, double t, const double *heels, fl_affine3 *joints,
                     fl_foot_frame *feet) {
    struct foot placed[FL_MAX_LEGS] = {0};
    for (int i = 0; i < tread->walker.leg_count; i++)
        placed[i] = foot_at(tread, i, t, heels[i], &joints[FL_BONE_BODY]);
    bring_within_reach(tread, placed, &joints[FL_BONE_BODY]);
    for (int i = 0; i < tread->walker.leg_count; i++)
        bend_leg(tread, i, &placed[i], joints, &feet[i]);
}
