#include "motor/hands.h"

#include "rig/two_bone.h"

// In arm lengths: an arm that is stretched out keeps a little bend.
static const double full_stretch = 0.99;
// Likewise: how far a pointing hand stays from a thing, which leaves room for its finger, and from
// an actor's eyes, which leaves a gap before its face too.
static const double finger_room = 0.3, face_room = 0.7;

static double struck(const fl_order *order) {
    return order->phases.anticipation + order->phases.stroke;
}

static const fl_gesture_def *gesture_of(const fl_limb_motor *arm) {
    return arm->order.kind == FL_ORDER_GESTURE ? &fl_gestures[arm->order.variety] : NULL;
}

// Where the hand of a hanging arm is.
static fl_vec2 home_of(const fl_limb_motor *arm) {
    const double upper = arm->swing.value - FL_PI / 2;
    return fl_add(fl_polar(0.49, upper), fl_polar(0.49, upper + arm->fold.value + 0.2));
}

static bool concerns(const fl_limb_motor *arm, const fl_order *order, const fl_build *build,
                     const fl_senses *senses) {
    // No gesture takes a hand from its cue.
    if (order->kind == FL_ORDER_GESTURE && arm->busy && arm->order.cued &&
        order->t < arm->order.t + struck(&arm->order) + FL_LEAST_STAY)
        return false;
    if (order->kind == FL_ORDER_GESTURE && fl_gestures[order->variety].both)
        return !arm->carries;
    const int far = (build->aspects[senses->mirrored].near + 1) % build->arm_count;
    return arm->index == (order->arm < 0 ? far : order->arm);
}

void fl_hand_obey(fl_limb_motor *arm, const fl_order *order, const fl_build *build,
                  const fl_senses *senses) {
    if (order->kind == FL_ORDER_CARRY && order->arm == arm->index)
        arm->carries = order->carries;
    const bool ends =
        order->kind == FL_ORDER_REST || (order->kind == FL_ORDER_LET_GO && !gesture_of(arm));
    if (ends && arm->busy)
        arm->order.phases.hold =
            fmin(arm->order.phases.hold,
                 fmax(order->t - arm->order.t - struck(&arm->order), FL_LEAST_STAY));
    if ((order->kind != FL_ORDER_GESTURE && order->kind != FL_ORDER_REACH) ||
        !concerns(arm, order, build, senses))
        return;
    arm->from = (fl_vec2){arm->x.target, arm->y.target};
    arm->let_go = arm->latest.pin;
    arm->uncross = arm->latest.crossed;
    arm->order = *order;
    arm->busy = true;
}

// The way to a world point from the shoulder, in the arm's own terms.
static fl_vec2 toward(const fl_limb_motor *arm, fl_vec3 point, const fl_build *build,
                      const fl_senses *senses, const fl_targets *body) {
    const fl_vec2 shoulder =
        fl_carried(build, build->aspects[senses->mirrored].shoulders[arm->index], body->hips,
                   body->stoop + body->lean + body->slump / 2);
    const fl_vec2 to = {senses->forward * (point.x - senses->root.x) - shoulder.x,
                        point.y - senses->root.y - shoulder.y};
    return fl_scale((fl_vec2){to.x * build->outward[arm->index], to.y},
                    1 / build->arm_lengths[arm->index]);
}

// A reach is planned for a body that stands straight. This is how much of its mood's posture the
// body must give up for it: none while the arm has length to spare.
static double strain(const fl_limb_motor *arm, const fl_build *build, const fl_senses *senses) {
    const fl_order *order = &arm->order;
    if (order->stoop.crouch > 0 || order->stoop.lean > 0)
        return 1;
    const fl_targets moody = {.hips.y = -FL_CROUCH_DEPTH * senses->tuning.crouch,
                              .lean = senses->tuning.lean,
                              .slump = senses->tuning.slump};
    const fl_vec3 target = senses->locate(senses->context, order->target, senses->t);
    const double stretch = fl_length(toward(arm, target, build, senses, &moody));
    return 1 - fl_smooth(stretch, 0.3, 0.4) * (1 - fl_smooth(stretch, 0.8, 0.92));
}

void fl_hand_urge(const fl_limb_motor *arm, const fl_build *build, const fl_senses *senses,
                  fl_urges *urges) {
    if (!arm->busy)
        return;
    const double share = fl_envelope_share(arm->order.phases, senses->t - arm->order.t);
    const fl_gesture_def *def = gesture_of(arm);
    urges->stoop.crouch = fmax(urges->stoop.crouch, share * arm->order.stoop.crouch);
    urges->stoop.lean = fmax(urges->stoop.lean, share * arm->order.stoop.lean);
    if (!def) {
        urges->reaching = fmax(urges->reaching, share);
        urges->straining = fmax(urges->straining, share * strain(arm, build, senses));
        return;
    }
    const double size = share * senses->tuning.amplitude / (def->both ? 2 : 1);
    urges->shoulders += size * def->shoulders;
    urges->lean += size * def->lean;
    urges->head_bow += size * def->head_bow;
    urges->brows += size * def->brows;
}

// The hand of an arm whose forearm aims at `target` and stays `room` short of it: the arm is
// straight if it can be, and else its elbow drops.
static fl_vec2 pointing_at(fl_vec2 target, double room) {
    const fl_vec2 aim = fl_polar(fmax(fl_length(target), room + 0.3), fl_angle(target));
    const fl_limb_job job = {.target = fl_with_z(aim, 0),
                             .hint = fl_with_z(fl_scale(fl_perp(aim), -1), 0),
                             .upper = 0.5,
                             .lower = 0.5 + room};
    const fl_vec2 elbow = fl_xy(fl_two_bone_joint(&job));
    return fl_add(elbow, fl_polar(0.5, fl_angle(fl_sub(aim, elbow))));
}

static fl_hand_mark gesture_mark(const fl_limb_motor *arm, const fl_gesture_def *def,
                                 const fl_build *build, const fl_senses *senses,
                                 const fl_targets *body) {
    const fl_order *order = &arm->order;
    const bool near = arm->index == build->aspects[senses->mirrored].near && !fl_is_frontal(build);
    fl_hand_mark mark = near ? def->near : def->far;
    double size = def->touches ? 1 : senses->tuning.amplitude;
    if (order->variety == FL_GESTURE_POINT && order->target.kind != FL_TARGET_NONE &&
        order->target.kind != FL_TARGET_CAMERA) {
        const fl_vec2 way = toward(arm, senses->locate(senses->context, order->target, senses->t),
                                   build, senses, body);
        const double room = order->target.kind == FL_TARGET_ACTOR ? face_room : finger_room;
        mark.at = fl_scale(pointing_at(way, room), fl_length(mark.at));
        size = fmin(size, 1);
    }
    // A small gesture is made closer to the body.
    mark.at = fl_scale(mark.at, fl_lerp(1, size, 0.6));
    const double held = senses->t - order->t - struck(order);
    const double wag =
        size * sin(2 * FL_PI * def->wag_rate * sqrt(senses->tuning.frequency) * fmax(held, 0));
    mark.at = fl_add(mark.at, fl_scale(def->wag, wag));
    mark.wrist += def->wrist_wag * wag;
    return mark;
}

// A reach is sprung like any gesture, and what the spring still lacks is taken away as the stroke
// ends. So the hand is on its target on the cue, and has not snapped there.
static void pin(fl_limb_motor *arm, const fl_senses *senses, fl_arm_targets *out) {
    const fl_order *order = &arm->order;
    const double age = senses->t - order->t, closes = struck(order) - 0.6 * order->phases.stroke;
    const double leaves = struck(order) + order->phases.hold;
    out->pinned = arm->latest.pinned;
    out->pin = arm->busy ? arm->let_go * (1 - fl_smooth(age, 0, closes - 2 * FL_TICK)) : 0;
    if (!arm->busy || !order->exact || age < closes - FL_TICK)
        return;
    out->pinned = fl_xy(senses->locate(senses->context, order->target, senses->t));
    out->pin = fl_smooth(age, closes, struck(order));
    if (age > leaves)
        out->pin = 1 - fl_smooth(age, leaves, leaves + 0.5 * order->phases.release);
}

// The direction of the upper arm when the hand is at `at`.
static double elbow_angle(fl_vec2 at) {
    return fl_angle(at) - acos(fmin(fl_length(at), 1));
}

// A far elbow that trails is hidden by the body, and the forearm then seems to grow from the belly.
// This swings a hand that is a `share` of its way between two places until the elbow leads.
static fl_vec2 elbow_first(fl_vec2 at, fl_vec2 from, fl_vec2 to, double share) {
    const double least = fl_lerp(elbow_angle(from), elbow_angle(to), share);
    const double lack = least + 0.2 * sin(FL_PI * share) - elbow_angle(at);
    return fl_rotate(at, fl_smooth(share, 0, 0.15) * fl_clamp(lack, 0, 0.8));
}

// Returns the mark that its springs should chase now, and how much that counts.
static fl_hand_mark pursue(const fl_limb_motor *arm, const fl_build *build, const fl_senses *senses,
                           const fl_targets *body, double *weight) {
    const fl_order *order = &arm->order;
    const fl_gesture_def *def = gesture_of(arm);
    fl_hand_mark mark = {.bend = order->bend};
    if (def && def->touches) // which is left to cross_over
        mark = (fl_hand_mark){home_of(arm), .bend = 1};
    else if (def)
        mark = gesture_mark(arm, def, build, senses, body);
    else
        mark.at = toward(arm, senses->locate(senses->context, order->target, senses->t), build,
                         senses, body);
    mark.at = fl_scale(mark.at, full_stretch / fmax(fl_length(mark.at), full_stretch));
    const double age = senses->t - order->t, length = fl_phases_length(order->phases);
    const double share = fl_envelope_share(order->phases, age);
    const fl_vec2 places[] = {arm->from, mark.at, home_of(arm)};
    const bool leaving = age > length - order->phases.release;
    *weight = leaving ? 1 - fl_smooth(age, length - 0.5 * order->phases.release, length) : 1;
    fl_vec2 at = fl_envelope_at(order->phases, age, places, senses->tuning.curvature);
    const bool far = arm->index != build->aspects[senses->mirrored].near && !fl_is_frontal(build);
    if (far && mark.bend > 0 && mark.at.x > 0)
        at = elbow_first(at, places[leaving ? 2 : 0], mark.at, share);
    return (fl_hand_mark){at, 0, share * mark.wrist, mark.bend};
}

// A gesture that touches the body. `share` is its envelope's.
static void cross_over(fl_limb_motor *arm, const fl_build *build, const fl_senses *senses,
                       double share, const fl_targets *body, fl_arm_targets *out) {
    const fl_gesture_def *def = arm->busy ? gesture_of(arm) : NULL;
    const bool crosses = def && def->touches;
    const fl_hand_mark mark =
        crosses ? gesture_mark(arm, def, build, senses, body) : arm->latest.across;
    double values[] = {mark.at.x, mark.at.y, mark.inward, mark.wrist};
    for (int i = 0; i < FL_COUNT(values); i++) {
        if (arm->crossed.value < 1e-3)
            arm->across[i] = fl_spring_at(values[i]);
        values[i] = fl_chase(&arm->across[i], (fl_temper){2.5, 1, 0}, values[i]);
    }
    out->across = (fl_hand_mark){{values[0], values[1]}, values[2], values[3], mark.bend};
    // What an earlier gesture left goes over the stroke of this one.
    const double age = senses->t - arm->order.t;
    const double left = arm->busy ? arm->uncross * (1 - fl_smooth(age, 0, struck(&arm->order))) : 0;
    out->crossed =
        fl_chase(&arm->crossed, (fl_temper){3.2, 1, 0.5}, fmin(crosses * share + left, 1));
}

static void hang(fl_limb_motor *arm, const fl_build *build, const fl_senses *senses,
                 const fl_urges *urges, const fl_targets *body, fl_arm_targets *out) {
    const fl_tuning *tuning = &senses->tuning;
    const double guard = fmin(tuning->guard + urges->reaction.guard, 1.1),
                 stride = body->walking * senses->strides[arm->index];
    double swing = -1.0 * tuning->swing * stride * (1 + 0.5 * body->running) + 0.15 * guard -
                   tuning->spread + urges->arms_up;
    double fold = 1.95 * guard + 1.3 * tuning->spread + 0.6 * fmax(-tuning->swing * stride, 0) +
                  0.4 * fmax(urges->arms_up, 0);
    const bool near = arm->index == build->aspects[senses->mirrored].near;
    swing += (near && !fl_is_frontal(build) ? -1 : 0.7) * (1 - body->walking) * tuning->openness;
    swing += near || fl_is_frontal(build) ? 0 : 0.2 * fmin(3 * guard, 1);
    fold = fl_lerp(fold, 1.45, body->running);
    // In a deep stoop a free hand comes to the knee.
    fold += 2.2 * urges->stoop.crouch;
    swing -= 0.9 * urges->stoop.crouch;
    // A load is held clear of the legs, and a far arm clear of the body, which would hide its
    // elbow.
    if (arm->carries) {
        swing = (near ? 0.16 : 0.34) + 0.25 * swing;
        fold = (near ? 1.2 : 0.5) + 0.3 * fold;
    }
    // Arms are straight in a front view, so they drop as a turn comes.
    swing *= 1 - 0.7 * senses->turning;
    fold *= 1 - 0.7 * senses->turning;
    // They swing out a little instead, and a load far enough to pass clear of the hips.
    out->aside = fl_chase(&arm->aside, (fl_temper){2.5, 0.8, 0},
                          senses->turning * (arm->carries ? 0.3 : 0.09));
    // An arm hangs by its weight, whatever the back does.
    const double plumb = 0.9 * (body->stoop + body->lean + body->slump);
    out->swing = fl_chase(&arm->swing, fl_tuned(tuning, 2.6, 0.75, 0.9), swing) + plumb;
    out->fold = fmax(fl_chase(&arm->fold, fl_tuned(tuning, 2.2, 0.7, 0.3), fmax(fold, 0)), -0.05);
}

// What it holds is a pendulum, swung by the hand's changes of speed.
static void dangle(fl_limb_motor *arm, const fl_build *build, const fl_senses *senses,
                   fl_arm_targets *out) {
    const double reach =
        fl_lerp(home_of(arm).x, out->mark.at.x, out->weight) * build->arm_lengths[arm->index];
    const double before = arm->travel.velocity;
    fl_chase(&arm->travel, (fl_temper){4, 1, 0},
             (senses->root.x + senses->forward * senses->profile * reach) / build->height);
    fl_spring_kick(&arm->dangle, -fl_clamp(2.4 * (arm->travel.velocity - before), -0.08, 0.08));
    out->dangle = (1 - out->pin) * fl_chase(&arm->dangle, (fl_temper){1.15, 0.22, 0}, 0);
}

static fl_hand shape_of(const fl_limb_motor *arm, const fl_senses *senses, const fl_urges *urges,
                        double share) {
    if (arm->carries)
        return FL_HAND_FIST;
    if (share > 0.2 && gesture_of(arm))
        return gesture_of(arm)->shape;
    // A reaching hand closes only as it arrives.
    if (share > 0.2)
        return arm->order.variety == FL_HAND_FIST && share < 0.7 ? FL_HAND_REST
                                                                 : (fl_hand)arm->order.variety;
    return urges->reaction.guard > 0.35 ? FL_HAND_OPEN : senses->tuning.hands;
}

// Fingers close and open through a curl.
static fl_hand flex(fl_limb_motor *arm, fl_hand wanted) {
    const bool closes = wanted == FL_HAND_FIST || wanted == FL_HAND_POINT;
    const double closed = fl_chase(&arm->closed, (fl_temper){4, 1, 0}, closes);
    arm->grip = closes ? wanted : arm->grip;
    if (closed > 0.85)
        return arm->grip;
    if (closed > 0.2)
        return FL_HAND_CURL;
    return closes ? FL_HAND_REST : wanted;
}

void fl_hand_tick(fl_limb_motor *arm, const fl_build *build, const fl_senses *senses,
                  const fl_urges *urges, fl_bearing *out) {
    const fl_tuning *tuning = &senses->tuning;
    fl_arm_targets *targets = &out->targets.arms[arm->index];
    arm->busy = arm->busy && senses->t < arm->order.t + fl_phases_length(arm->order.phases);
    hang(arm, build, senses, urges, &out->targets, targets);
    double weight = 0;
    const fl_hand_mark mark = arm->busy ? pursue(arm, build, senses, &out->targets, &weight)
                                        : (fl_hand_mark){home_of(arm), 0, 0, arm->bend.target};
    // The elbow of an arm that hangs changes sides as the hand sets out, while it is still
    // straight.
    if (arm->weight.value < 0.02)
        arm->bend = fl_spring_at(mark.bend);
    const fl_temper lively = fl_tuned(tuning, 3.8, 0.6, 0.6), even = {3.2, 1, 0.5};
    targets->mark = (fl_hand_mark){
        {fl_chase(&arm->x, lively, mark.at.x), fl_chase(&arm->y, lively, mark.at.y)},
        0,
        fl_chase(&arm->wrist, lively, mark.wrist - 0.08 * fl_clamp(arm->y.velocity, -4, 4)),
        fl_clamp(1.06 * fl_chase(&arm->bend, (fl_temper){4, 1, 0}, mark.bend), -1, 1)};
    targets->weight = fl_chase(&arm->weight, even, weight);
    pin(arm, senses, targets);
    dangle(arm, build, senses, targets);
    const double share =
        arm->busy ? fl_envelope_share(arm->order.phases, senses->t - arm->order.t) : 0;
    cross_over(arm, build, senses, share, &out->targets, targets);
    out->hands[arm->index] = flex(arm, shape_of(arm, senses, urges, share));
    out->in_front[arm->index] = targets->crossed > 0.03;
    arm->latest = *targets;
}
