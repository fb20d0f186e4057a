// Who holds each prop and when: picking up, handing over and putting down.
#include "score/handling.h"

// Seconds that hands stay together, in the middle of which a prop changes holder.
static const double clasp = 0.26;

static bool tell_hand(fl_director *director, int holder, int arm, double t, bool carries) {
    director->standings[holder].carries[arm] = carries;
    return fl_give_order(director, &director->scene->actors[holder],
                         (fl_order){t, FL_ORDER_CARRY, .arm = arm, .carries = carries});
}

static const fl_hold *last_hold(const fl_actor *prop) {
    return fl_hold_at(prop, INFINITY);
}

bool fl_add_hold(fl_director *director, fl_actor *prop, fl_hold hold) {
    const fl_hold *last = last_hold(prop);
    hold.t = last ? fmax(hold.t, last->t) : hold.t;
    if ((last && last->holder >= 0 &&
         !tell_hand(director, last->holder, last->arm, hold.t, false)) ||
        (hold.holder >= 0 && !tell_hand(director, hold.holder, hold.arm, hold.t, true)) ||
        !FL_DIRECT(director, prop->direction.holds, prop->direction.hold_count))
        return false;
    prop->direction.holds[prop->direction.hold_count - 1] = hold;
    return true;
}

// The hand that is asked for or the near one, but the other if that is full; or -1.
static int free_hand(const fl_director *director, int holder, int asked, double way) {
    const fl_actor *actor = &director->scene->actors[holder];
    const bool *carries = director->standings[holder].carries;
    const int liked = asked >= 0 ? asked : actor->build.aspects[way * actor->facing < 0].near;
    if (!carries[liked])
        return liked;
    return asked < 0 && actor->build.arm_count == FL_ARMS && !carries[1 - liked] ? 1 - liked : -1;
}

bool fl_hand_out_props(fl_director *director) {
    fl_scene *scene = director->scene;
    for (int i = 0; i < scene->actor_count; i++) {
        fl_actor *prop = &scene->actors[i];
        const int holder = prop->prop.is_prop ? prop->prop.holder : -1;
        if (holder < 0)
            continue;
        const int arm =
            free_hand(director, holder, prop->prop.arm, fl_last_facing(&scene->actors[holder]));
        if (arm < 0)
            return fl_fail(director->err, "%s: cast.%s.at: \"%s\" has no hand free for it",
                           scene->path, prop->figure.name, scene->actors[holder].figure.name);
        if (!fl_add_hold(director, prop, (fl_hold){0, holder, .arm = arm}))
            return false;
    }
    return true;
}

static bool refuse_full(fl_director *director, const fl_beat *beat, const fl_actor *actor) {
    return fl_fail(director->err, "%s: \"%s\" has no hand free for that at %.2f s", beat->where,
                   actor->figure.name, beat->start);
}

// The prop that a beat names, or the only one that its actor holds. Fails if it does not hold it.
static fl_actor *held_prop(fl_director *director, const fl_beat *beat) {
    fl_scene *scene = director->scene;
    fl_actor *found = NULL;
    int count = 0;
    for (int i = 0; i < scene->actor_count; i++) {
        const fl_hold *hold = last_hold(&scene->actors[i]);
        if (!hold || hold->holder != beat->actor || hold->t > beat->start + 1e-6 ||
            (beat->act.prop >= 0 ? i != beat->act.prop
                                 : beat->act.arm >= 0 && hold->arm != beat->act.arm))
            continue;
        found = &scene->actors[i];
        count++;
    }
    const char *who = fl_actor_of(director, beat)->figure.name;
    if (count > 1)
        fl_fail(director->err, "%s: \"%s\" holds two props; say which with \"prop\"", beat->where,
                who);
    else if (count == 0 && beat->act.prop >= 0)
        fl_fail(director->err, "%s.prop: \"%s\" does not hold \"%s\" at %.2f s", beat->where, who,
                scene->actors[beat->act.prop].figure.name, beat->start);
    else if (count == 0)
        fl_fail(director->err, "%s: \"%s\" holds nothing at %.2f s", beat->where, who, beat->start);
    return count == 1 ? found : NULL;
}

struct hand {
    fl_actor *actor;
    fl_fetch fetch;
};

// Brings one or two hands to one place at one time, and gives the prop its next hold there. A cue
// is for the moment that they arrive, and the beat ends once they have let go.
static bool meet(fl_director *director, fl_beat *beat, struct hand *hands, int count,
                 fl_actor *prop, fl_hold next) {
    double natural = 0, least = 0, parting = 0;
    for (int i = 0; i < count; i++) {
        fl_plan_fetch(director->scene, hands[i].actor, beat->start, beat->start, &hands[i].fetch);
        if (director->strict && !hands[i].fetch.stoop.reaches)
            return fl_refuse_fetch(director, beat, hands[i].actor, &hands[i].fetch);
        // A hand comes back more slowly with a load.
        if (hands[i].actor - director->scene->actors == next.holder)
            hands[i].fetch.phases.release *= 1.5;
        natural = fmax(natural, hands[i].fetch.natural);
        least = fmax(least, hands[i].fetch.least);
        parting = fmax(parting, clasp + 0.8 * hands[i].fetch.phases.release);
    }
    if (!fl_time_beat(director, beat, natural, least))
        return false;
    if (!director->final) {
        beat->act.meets = beat->end;
        beat->end += parting;
    }
    const double meets = beat->act.meets;
    const fl_order order = {.target = {FL_TARGET_POINT, .at = next.grip},
                            .variety = FL_HAND_FIST,
                            .phases.hold = clasp,
                            .bend = 1};
    for (int i = 0; i < count; i++)
        if (!fl_commit_fetch(director, beat, hands[i].actor, &hands[i].fetch, meets + clasp / 2) ||
            !fl_add_fetch(director, hands[i].actor, &hands[i].fetch, beat->start, meets, order))
            return false;
    next.t = meets + clasp / 2;
    return fl_add_hold(director, prop, next);
}

static struct hand hand_for(fl_actor *actor, fl_vec3 at, double t) {
    return (struct hand){actor, {.at = at, .way = fl_way_to(actor, at, t), .must = true}};
}

bool fl_direct_pick_up(fl_director *director, fl_beat *beat) {
    fl_scene *scene = director->scene;
    fl_actor *actor = fl_actor_of(director, beat), *prop = &scene->actors[beat->act.prop];
    const fl_hold *hold = last_hold(prop);
    if (hold && hold->holder >= 0)
        return fl_fail(director->err, "%s.prop: \"%s\" holds \"%s\" at %.2f s", beat->where,
                       scene->actors[hold->holder].figure.name, prop->figure.name, beat->start);
    if (!hold && prop->path.keys[prop->path.count - 1].when.t > beat->start + 1e-6)
        return fl_fail(director->err, "%s.prop: \"%s\" is still moving along its \"path\"",
                       beat->where, prop->figure.name);
    fl_vec3 grip = hold ? hold->grip : fl_whereabouts(prop, beat->start);
    if (!hold)
        grip = fl_add3(grip, (fl_vec3){prop->prop.grip.x,
                                       prop->prop.grip.y +
                                           fl_ground_at(fl_ground_of(scene, beat->start), grip.x),
                                       0});
    struct hand hand = hand_for(actor, grip, beat->start);
    hand.fetch.arm = free_hand(director, beat->actor, beat->act.arm, hand.fetch.way);
    if (hand.fetch.arm < 0)
        return refuse_full(director, beat, actor);
    return meet(director, beat, &hand, 1, prop, (fl_hold){0, beat->actor, hand.fetch.arm, grip});
}

bool fl_direct_put_down(fl_director *director, fl_beat *beat) {
    fl_actor *actor = fl_actor_of(director, beat), *prop = held_prop(director, beat);
    if (!prop)
        return false;
    fl_target target = beat->act.target;
    if (target.kind == FL_TARGET_NONE) {
        const fl_vec3 here = fl_whereabouts(actor, INFINITY);
        target = (fl_target){
            FL_TARGET_POINT,
            .at = {here.x + 0.27 * fl_last_facing(actor) * actor->figure.height, NAN, here.z}};
    }
    fl_vec3 grip = fl_scene_locate(director->scene, target, beat->start);
    if (!beat->act.hangs)
        grip = fl_add3(grip, fl_with_z(prop->prop.grip, 0));
    struct hand hand = hand_for(actor, grip, beat->start);
    hand.fetch.arm = last_hold(prop)->arm;
    return meet(director, beat, &hand, 1, prop, (fl_hold){0, -1, 0, grip});
}

// The height at which an actor likes to use its hands, and how far above and below it can.
static fl_vec2 hand_height(const fl_scene *scene, const fl_actor *actor, fl_vec3 at, double t) {
    const double arm = actor->build.arm_lengths[0];
    return (fl_vec2){fl_ground_at(fl_ground_of(scene, t), at.x) + at.y +
                         actor->build.aspects[0].shoulders[0].y - 0.42 * arm,
                     arm};
}

// The receiver stays where it is, unless the giver cannot come to it.
static fl_vec3 meeting_place(const fl_scene *scene, const fl_actor *giver, const fl_actor *receiver,
                             double t) {
    const fl_vec3 from = fl_whereabouts(giver, fl_can_walk(giver) ? INFINITY : t + 1);
    const fl_vec3 to = fl_whereabouts(receiver, fl_can_walk(receiver) ? INFINITY : t + 1);
    const fl_vec2 own = hand_height(scene, giver, from, t),
                  other = hand_height(scene, receiver, to, t);
    const double gap = fabs(to.x - from.x), way = fl_sign(to.x - from.x);
    const fl_vec3 host = fl_can_walk(giver) ? to : from;
    // The one that stays stretches further, if the other's arm is too short to keep them apart.
    const double host_arm = fl_can_walk(giver) ? other.y : own.y;
    const double apart = (giver->figure.extent.x + receiver->figure.extent.x) / 2 -
                         0.7 * (own.y + other.y - host_arm);
    const double out =
        fmin(fl_clamp(apart, 0.72 * host_arm, 0.95 * host_arm), gap * host_arm / (own.y + other.y));
    // The taller can bend down further than the shorter can stretch up.
    const double y =
        fmin((own.x + other.x) / 2, fmin(own.x + 0.8 * own.y, other.x + 0.8 * other.y));
    return (fl_vec3){host.x + (fl_can_walk(giver) ? -way : way) * out, y, host.z};
}

bool fl_direct_give(fl_director *director, fl_beat *beat) {
    fl_actor *giver = fl_actor_of(director, beat), *prop = held_prop(director, beat);
    const int taker = beat->act.target.index;
    fl_actor *receiver = &director->scene->actors[taker];
    if (!prop)
        return false;
    const fl_vec3 at = meeting_place(director->scene, giver, receiver, beat->start);
    struct hand hands[] = {hand_for(giver, at, beat->start), hand_for(receiver, at, beat->start)};
    hands[0].fetch.arm = last_hold(prop)->arm;
    hands[1].fetch.arm = free_hand(director, taker, -1, hands[1].fetch.way);
    if (hands[1].fetch.arm < 0)
        return refuse_full(director, beat, receiver);
    return meet(director, beat, hands, 2, prop, (fl_hold){0, taker, hands[1].fetch.arm, at});
}
