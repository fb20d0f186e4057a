#include "motor/gaze.h"

// The yaw at which a three-quarter view looks, and the share of any look that the head takes.
static const double drawn_yaw = 0.9, head_yaw_share = 0.45, head_pitch_share = 0.65;
// Radians from the middle of an eye to its corner, and to its lid.
static const fl_vec2 eye_span = {0.8, 0.45};
// A jump of the eyes by more than this brings a blink.
static const double large_shift = 0.55;

void fl_gaze_init(fl_gaze *gaze, fl_random random) {
    *gaze = (fl_gaze){.told = -INFINITY,
                      .attends_until = -INFINITY,
                      .glances_until = -INFINITY,
                      .blinked = -INFINITY,
                      .aim = {NAN, NAN},
                      .wanders = fl_clock_for(random, "wander"),
                      .darts = fl_clock_for(random, "dart"),
                      .saccades = fl_clock_for(random, "saccade"),
                      .blinks = fl_clock_for(random, "blink")};
}

static void look_away(fl_gaze *gaze, double until) {
    fl_random *random = &gaze->darts.random;
    gaze->glance =
        (fl_vec2){fl_random_range(random, -0.75, -0.25), fl_random_range(random, -0.35, 0.05)};
    gaze->glances_until = until;
}

void fl_gaze_obey(fl_gaze *gaze, const fl_order *order, const fl_tuning *tuning) {
    switch (order->kind) {
    case FL_ORDER_LOOK:
    case FL_ORDER_REST:
        gaze->held = order->kind == FL_ORDER_LOOK ? order->target : (fl_target){FL_TARGET_NONE};
        gaze->told = order->kind == FL_ORDER_LOOK ? order->t : -INFINITY;
        gaze->attends_until = gaze->glances_until = -INFINITY;
        break;
    case FL_ORDER_ATTEND:
        if (gaze->held.kind != FL_TARGET_NONE && gaze->told >= order->since - 1e-9)
            break;
        gaze->attended = order->target;
        gaze->attends_until = order->until;
        gaze->glances_until = -INFINITY;
        break;
    case FL_ORDER_GLANCE:
        look_away(gaze, order->until);
        break;
    case FL_ORDER_ACCENT:
        fl_spring_kick(&gaze->flick, 16 * tuning->amplitude);
        fl_spring_kick(&gaze->nod, -2.2 * tuning->amplitude);
        break;
    case FL_ORDER_NOD:
        fl_spring_kick(&gaze->nod, -2.6 * tuning->amplitude);
        break;
    default:
        break;
    }
}

static fl_vec2 direction_of(fl_target target, const fl_build *build, const fl_senses *senses,
                            const fl_targets *body) {
    if (target.kind == FL_TARGET_CAMERA)
        return (fl_vec2){0, 0};
    const fl_vec2 head =
        fl_carried(build, build->head, body->hips, body->stoop + body->lean + body->slump / 2);
    const fl_vec3 eye =
        fl_add3(senses->root, (fl_vec3){senses->forward * senses->profile * head.x, head.y, 0});
    const fl_vec3 to = fl_sub3(senses->locate(senses->context, target, senses->t), eye);
    // The stage is played a little toward the house.
    const double out = 0.25 * build->height + 0.3 * fabs(to.x);
    return (fl_vec2){atan2(to.x, fmax(out - to.z, 0)),
                     atan2(to.y, hypot(to.x, 0.1 * build->height))};
}

static fl_vec2 choose_aim(fl_gaze *gaze, const fl_build *build, const fl_senses *senses,
                          const fl_targets *body, double rest_yaw) {
    const fl_tuning *tuning = &senses->tuning;
    if (fl_clock_fires(&gaze->wanders, 0.4))
        gaze->wander = (fl_vec2){fl_random_range(&gaze->wanders.random, -0.35, 0.3),
                                 fl_random_range(&gaze->wanders.random, -0.12, 0.1)};
    if (fl_clock_fires(&gaze->darts, tuning->dart_rate))
        look_away(gaze, senses->t + fl_random_range(&gaze->darts.random, 0.15, 0.32));
    const fl_target target = senses->t < gaze->attends_until ? gaze->attended : gaze->held;
    fl_vec2 aim = {rest_yaw + senses->forward * gaze->wander.x,
                   gaze->wander.y - 1.1 * tuning->head_bow};
    if (target.kind != FL_TARGET_NONE) {
        aim = direction_of(target, build, senses, body);
        aim.y -= target.kind == FL_TARGET_ACTOR ? 0.1 * (1 - tuning->directness) : 0;
    }
    if (senses->t < gaze->glances_until)
        aim = fl_add(aim, (fl_vec2){fl_sign(aim.x) * gaze->glance.x, gaze->glance.y});
    return aim;
}

// 0 to 1. A lid falls faster than it rises.
static double blink(fl_gaze *gaze, const fl_senses *senses, bool provoked) {
    const bool due = fl_clock_fires(&gaze->blinks, senses->tuning.blink_rate);
    if ((due || provoked) && senses->t > gaze->blinked + (due ? 0.4 : 1.2))
        gaze->blinked = senses->t;
    const double age = (senses->t - gaze->blinked) * sqrt(senses->tuning.frequency);
    return fl_smooth(age, 0, 0.055) * (1 - fl_smooth(age, 0.1, 0.23));
}

static void express(fl_gaze *gaze, const fl_senses *senses, const fl_urges *urges, double shut,
                    fl_targets *out) {
    const fl_tuning *tuning = &senses->tuning;
    const fl_reaction_def *reaction = &urges->reaction;
    const fl_temper quick = fl_tuned(tuning, 4, 0.75, 0.5);
    const double lids =
        fl_chase(&gaze->lids, (fl_temper){7, 1, 1},
                 fl_lerp(tuning->lids, reaction->lids, fmin(fabs(reaction->lids), 1)));
    // Lids follow the eyes up and down.
    const double open = (lids > 0 ? 0.68 : 0.3) * lids - 0.18 * out->eyes.y;
    out->lids = fl_lerp(fl_clamp(open, -0.3, 1), 1, shut);
    out->brow_height = fl_chase(&gaze->brow_height, quick,
                                tuning->brow_height + reaction->brow_height + urges->brows) +
                       fl_chase(&gaze->flick, (fl_temper){2.2, 0.7, 0}, 0) - 0.12 * shut;
    out->brow_height = fl_clamp(out->brow_height, -1.1, 1.4);
    out->brow_tilt =
        fl_clamp(fl_chase(&gaze->brow_tilt, quick, tuning->brow_tilt + reaction->brow_tilt), -1, 1);
    out->smile = fl_clamp(fl_chase(&gaze->smile, quick, tuning->smile + reaction->smile), -1, 1.1);
}

void fl_gaze_tick(fl_gaze *gaze, const fl_build *build, const fl_senses *senses,
                  const fl_urges *urges, fl_targets *out) {
    const fl_tuning *tuning = &senses->tuning;
    const fl_reaction_def *reaction = &urges->reaction;
    const double rest_yaw =
        fl_is_frontal(build) ? 0 : drawn_yaw * senses->forward * senses->profile;
    const fl_vec2 aim = choose_aim(gaze, build, senses, out, rest_yaw);
    const bool jumps = fl_distance(aim, gaze->aim) > large_shift;
    gaze->aim = aim;
    if (fl_clock_fires(&gaze->saccades, 1.8))
        gaze->jitter = (fl_vec2){fl_random_range(&gaze->saccades.random, -0.04, 0.04),
                                 fl_random_range(&gaze->saccades.random, -0.025, 0.025)};

    const fl_temper slow = fl_tuned(tuning, 1.3, 0.85, 0), supple = fl_tuned(tuning, 2.3, 0.6, 0);
    const double bow = tuning->head_bow * 0.6 + 0.2 * (out->lean + out->slump + out->stoop);
    const double commitment = fl_lerp(0.75, 1, tuning->directness);
    // A flat head that bows far seems to roll, so the eyes take more of a steep look down.
    const double most = 0.3, share = head_pitch_share * commitment * aim.y;
    const double pitch = share < 0 ? most * tanh(share / most) : share;
    fl_vec2 head = {
        fl_chase(&gaze->head_yaw, slow, head_yaw_share * fl_lerp(rest_yaw, aim.x, commitment)),
        fl_chase(&gaze->head_pitch, slow, fl_clamp(pitch - bow, -0.85, 0.55))};
    head.x += fl_chase(&gaze->shake, (fl_temper){6, 1, 1}, 0.5 * reaction->shake * urges->beat);
    head.y += fl_chase(&gaze->nod, supple,
                       -reaction->head_bow - urges->head_bow - reaction->nod * urges->beat);
    out->head_pitch = head.y;
    out->features = (fl_vec2){fl_clamp((head.x - head_yaw_share * rest_yaw) / 0.6, -1.2, 1.2),
                              fl_clamp(head.y / 0.5, -1, 1)};

    // The eyes aim from wherever the head has got to, and so turn against it as it catches up.
    const fl_vec2 wanted = fl_sub(fl_add(aim, gaze->jitter), head);
    fl_vec2 eyes = {wanted.x / eye_span.x, wanted.y / eye_span.y};
    eyes = fl_scale(eyes, 1 / fmax(fl_length(eyes), 1));
    const fl_temper ballistic = {14, 0.9, 0.5};
    out->eyes = (fl_vec2){fl_chase(&gaze->eye_x, ballistic, eyes.x),
                          fl_chase(&gaze->eye_y, ballistic, eyes.y)};
    express(gaze, senses, urges, blink(gaze, senses, jumps), out);
}
