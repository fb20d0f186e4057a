#include "stage/acting.h"

#include "motor/motor.h"
#include "stage/footwork.h"
#include "stage/targets.h"
#include "stage/turning.h"

struct fl_acting {
    fl_performer *performer;
    fl_motor motor;
    int tick;          // the motor's latest, or -1
    fl_bearing before; // at the tick before that
    int legs[FL_ARMS]; // the leg on each arm's side, or -1
    fl_pose setup;
    fl_enactment enactment;
};

static fl_vec3 locate(void *context, fl_target target, double t) {
    return fl_locate(context, target, t);
}

static fl_senses sense(const fl_acting *acting, int tick) {
    fl_performer *performer = acting->performer;
    const double t = fl_tick_time(tick);
    const fl_mood mood = fl_mood_at(&performer->actor->direction.moods, t);
    const fl_facing facing = fl_facing_at(performer->actor, t);
    fl_senses senses = {t,
                        fl_compile_mood(&mood),
                        fl_performer_root(performer, t),
                        facing.mirrored,
                        facing.forward,
                        facing.profile,
                        fl_swivel_share(performer->actor, t + 0.12),
                        .locate = locate,
                        .context = performer};
    if (!performer->footwork)
        return senses;
    double ahead[FL_MAX_LEGS];
    senses.landing = fl_footwork_feel(performer->footwork, tick, ahead);
    for (int i = 0; i < FL_ARMS; i++)
        senses.strides[i] = acting->legs[i] < 0 ? 0 : facing.forward * ahead[acting->legs[i]];
    return senses;
}

// By their sides, or else the nearer leg goes with the nearer arm.
static void pair_limbs(fl_acting *acting, const fl_roles *roles, const fl_build *build) {
    const int near =
        roles->leg_count == 2 && fl_limb_depth(&acting->setup, roles->legs[1].upper) >
                                     fl_limb_depth(&acting->setup, roles->legs[0].upper);
    for (int i = 0; i < FL_ARMS; i++) {
        acting->legs[i] = -1;
        if (i >= build->arm_count || roles->leg_count != 2)
            continue;
        acting->legs[i] = i == build->aspects[0].near ? near : 1 - near;
        for (int leg = 0; leg < 2; leg++)
            if (roles->arms[i].side && roles->arms[i].side == roles->legs[leg].side)
                acting->legs[i] = leg;
    }
}

bool fl_acting_init(fl_performer *performer, fl_arena *arena, fl_error *err) {
    const fl_actor *actor = performer->actor;
    const fl_figure *figure = &actor->figure;
    if (!actor->acts && actor->take_count == 0)
        return true;
    fl_acting *acting = performer->acting = FL_NEW(arena, fl_acting, 1, err);
    if (!acting || !fl_pose_init(&acting->setup, &figure->outfit, arena, err))
        return false;
    const fl_solve_hooks hooks = fl_library_hooks(actor->library);
    fl_pose_solve(&acting->setup, &figure->outfit.setup, (fl_placement){.scale = {1, 1}}, &hooks);
    acting->performer = performer;
    acting->tick = -1;
    acting->enactment =
        (fl_enactment){&figure->roles, &actor->build, &acting->setup, .facing = actor->facing,
                       .ground = &performer->scene->set.ground};
    pair_limbs(acting, &figure->roles, &actor->build);
    return true;
}

static void restart(fl_acting *acting) {
    const fl_performer *performer = acting->performer;
    const fl_actor *actor = performer->actor;
    const fl_senses senses = sense(acting, fl_first_tick(performer->scene));
    fl_motor_init(
        &acting->motor, &actor->build, actor->direction.orders, actor->direction.order_count,
        fl_random_keyed((fl_random){performer->scene->seed}, actor->figure.name), &senses);
    acting->tick = fl_first_tick(performer->scene) - 1;
}

fl_enactment *fl_acting_at(fl_acting *acting, double t) {
    const double ticks = t * FL_TICK_RATE;
    const int tick = (int)floor(ticks + 1e-6);
    if (acting->tick < 0 || acting->tick > tick + 1)
        restart(acting);
    while (acting->tick <= tick) {
        acting->before = acting->motor.bearing;
        const fl_senses senses = sense(acting, ++acting->tick);
        fl_motor_tick(&acting->motor, &senses);
    }
    const fl_facing facing = fl_facing_at(acting->performer->actor, t);
    fl_enactment *it = &acting->enactment;
    it->bearing =
        fl_bearing_between(&acting->before, &acting->motor.bearing, fmax(ticks - tick, 0));
    if (!acting->performer->actor->acts) // it is here only to play its takes
        it->bearing = (fl_bearing){.mouth = FL_MOUTH_X};
    it->forward = facing.forward;
    it->profile = facing.profile;
    return it;
}

// Whether a hand has been sent elsewhere by `t`, since the order at `index`.
static bool is_overruled(const fl_directions *direction, int index, double t) {
    const fl_order *reach = &direction->orders[index];
    const double held = t - reach->t - reach->phases.anticipation - reach->phases.stroke;
    for (int i = index + 1; i < direction->order_count && direction->orders[i].t < t - 1e-6; i++) {
        const fl_order *later = &direction->orders[i];
        const bool gestures = later->kind == FL_ORDER_GESTURE && !later->optional &&
                              held - (t - later->t) >= FL_LEAST_STAY;
        if ((gestures && fl_gestures[later->variety].both) ||
            ((gestures || later->kind == FL_ORDER_REACH) && later->arm == reach->arm) ||
            ((later->kind == FL_ORDER_REST || later->kind == FL_ORDER_LET_GO) &&
             held > FL_LEAST_STAY))
            return true;
    }
    return held > reach->phases.hold;
}

void fl_acting_cues(fl_acting *acting, fl_interval span, fl_actor_frame *out) {
    const fl_directions *direction = &acting->performer->actor->direction;
    for (int i = 0; i < FL_ARMS; i++)
        out->hands[i].dangle = acting->enactment.bearing.targets.arms[i].dangle;
    // No stroke lasts as long as this.
    const int first = FL_LAST_UP_TO(direction->orders, direction->order_count, span.from - 10) + 1;
    for (int i = first; i < direction->order_count && direction->orders[i].t < span.to; i++) {
        const fl_order *order = &direction->orders[i];
        const double cue = order->t + order->phases.anticipation + order->phases.stroke - 1e-6;
        if (order->kind == FL_ORDER_REACH && order->cued && cue > span.from && cue <= span.to &&
            !is_overruled(direction, i, span.to))
            out->hands[order->arm] =
                (fl_hand_frame){true, fl_xy(locate(acting->performer, order->target, span.to)), 0};
    }
}
