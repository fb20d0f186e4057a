#include "motor/motor.h"

#include "core/search.h"

#include <string.h>

static void obey(fl_motor *motor, const fl_order *order, const fl_senses *senses) {
    if (order->kind == FL_ORDER_REACT)
        motor->reaction = order;
    if (order->kind == FL_ORDER_SPEAK)
        motor->line = order;
    if (order->kind == FL_ORDER_JUMP) {
        motor->posture.crouches = order->t;
        motor->posture.leaves = order->since;
        motor->posture.lands = order->until;
    }
    fl_gaze_obey(&motor->gaze, order, &senses->tuning);
    for (int i = 0; order->optional && i < motor->build->arm_count; i++)
        if (motor->arms[i].busy || motor->arms[i].carries)
            return;
    for (int i = 0; i < motor->build->arm_count; i++)
        fl_hand_obey(&motor->arms[i], order, motor->build, senses);
}

// A reaction strikes at once and ebbs.
static fl_urges react(const fl_order *order, const fl_senses *senses) {
    fl_urges urges = {.reaction.mouth = FL_MOUTH_X};
    const fl_reaction_def *def = order ? &fl_reactions[order->variety] : NULL;
    const double age = order ? senses->t - order->t : 0;
    if (!def || age >= def->length)
        return urges;
    const double force =
        fl_smooth(age, 0, 0.06) * (1 - fl_smooth(age, 0.55 * def->length, def->length));
    const double k = force * senses->tuning.amplitude;
    urges.reaction = (fl_reaction_def){.back = k * def->back,
                                       .crouch = k * def->crouch,
                                       .lean = k * def->lean,
                                       .slump = k * def->slump,
                                       .head_bow = k * def->head_bow,
                                       .shoulders = k * def->shoulders,
                                       .guard = k * def->guard,
                                       .brow_height = force * def->brow_height,
                                       .brow_tilt = force * def->brow_tilt,
                                       .lids = force * def->lids,
                                       .smile = force * def->smile,
                                       .nod = k * def->nod,
                                       .shake = k * def->shake,
                                       .heave = k * def->heave,
                                       .mouth = force > 0.3 ? def->mouth : FL_MOUTH_X};
    urges.beat = sin(2 * FL_PI * def->rate * age);
    return urges;
}

static void move_mouth(fl_motor *motor, const fl_senses *senses, const fl_urges *urges) {
    static const double jaws[FL_MOUTH_COUNT] = {
        [FL_MOUTH_C] = 0.3, [FL_MOUTH_D] = 0.7, [FL_MOUTH_E] = 0.4};
    fl_bearing *out = &motor->bearing;
    out->mouth = urges->reaction.mouth == FL_MOUTH_X ? senses->tuning.mouth : urges->reaction.mouth;
    double jaw = jaws[out->mouth] * (1 + 0.5 * urges->reaction.heave * urges->beat);
    const fl_lips *lips = motor->line ? motor->line->lips : NULL;
    const int cue =
        lips ? FL_LAST_UP_TO(lips->cues, lips->cue_count, senses->t - motor->line->t) : -1;
    out->speaks = cue >= 0 && cue < lips->cue_count - 1;
    if (out->speaks) {
        out->mouth = lips->cues[cue].mouth;
        jaw = lips->cues[cue].jaw;
    }
    out->targets.jaw = fl_clamp(fl_chase(&motor->jaw, (fl_temper){9, 0.9, 1}, jaw), 0, 1.25);
}

static void step(fl_motor *motor, const fl_senses *senses) {
    const fl_build *build = motor->build;
    fl_urges urges = react(motor->reaction, senses);
    for (int i = 0; i < build->arm_count; i++)
        fl_hand_urge(&motor->arms[i], build, senses, &urges);
    fl_posture_tick(&motor->posture, build, senses, &urges, &motor->bearing.targets);
    fl_gaze_tick(&motor->gaze, build, senses, &urges, &motor->bearing.targets);
    for (int i = 0; i < build->arm_count; i++)
        fl_hand_tick(&motor->arms[i], build, senses, &urges, &motor->bearing);
    move_mouth(motor, senses, &urges);
}

void fl_motor_init(fl_motor *motor, const fl_build *build, const fl_order *orders, int count,
                   fl_random random, const fl_senses *senses) {
    enum { SETTLING_TICKS = 3 * FL_TICK_RATE };
    *motor = (fl_motor){.build = build, .orders = orders, .order_count = count};
    fl_posture_init(&motor->posture, random, senses->root);
    fl_gaze_init(&motor->gaze, random);
    for (int i = 0; i < FL_ARMS; i++)
        motor->arms[i] =
            (fl_limb_motor){.index = i, .travel = fl_spring_at(senses->root.x / build->height)};
    // It has been looking where it is first told to, and holding what it starts with.
    for (int i = 0; i < count && orders[i].t <= senses->t; i++)
        if (orders[i].kind == FL_ORDER_LOOK || orders[i].kind == FL_ORDER_CARRY)
            obey(motor, &orders[i], senses);
    fl_senses still = *senses;
    still.landing = 0;
    for (int tick = -SETTLING_TICKS; tick < 0; tick++) {
        still.t = senses->t + fl_tick_time(tick);
        step(motor, &still);
    }
}

void fl_motor_tick(fl_motor *motor, const fl_senses *senses) {
    for (; motor->obeyed < motor->order_count && motor->orders[motor->obeyed].t <= senses->t + 1e-9;
         motor->obeyed++)
        obey(motor, &motor->orders[motor->obeyed], senses);
    step(motor, senses);
}

fl_bearing fl_bearing_between(const fl_bearing *from, const fl_bearing *to, double share) {
    enum { COUNT = sizeof(fl_targets) / sizeof(double) };
    double a[COUNT], b[COUNT];
    memcpy(a, &from->targets, sizeof a);
    memcpy(b, &to->targets, sizeof b);
    for (int i = 0; i < COUNT; i++)
        a[i] = fl_lerp(a[i], b[i], share);
    fl_bearing between = *from;
    memcpy(&between.targets, a, sizeof a);
    return between;
}
