// What hands are told: gestures and reaches, with the step, turn and stoop that a reach needs.
#include "score/handling.h"

#include "motor/gesture.h"

// A hurried reach takes no less than this share of its natural time.
static const double most_hurry = 0.6;

static bool is_mirrored(const fl_actor *actor, double way) {
    return way * actor->facing < 0;
}

// The beat's own hand, or else the near or far one, unless only that one is full.
static int choose_arm(const fl_director *director, const fl_beat *beat, double way,
                      bool prefers_far) {
    const fl_actor *actor = fl_actor_of(director, beat);
    const fl_standing *standing = &director->standings[beat->actor];
    if (beat->act.arm >= 0 || actor->build.arm_count < FL_ARMS)
        return fl_maxi(beat->act.arm, 0);
    const int near = actor->build.aspects[is_mirrored(actor, way)].near;
    const int liked = prefers_far ? 1 - near : near;
    return standing->carries[liked] && !standing->carries[1 - liked] ? 1 - liked : liked;
}

bool fl_direct_gesture(fl_director *director, fl_beat *beat) {
    fl_actor *actor = fl_actor_of(director, beat);
    const fl_act *act = &beat->act;
    const fl_gesture_def *def = &fl_gestures[act->variety];
    const fl_tuning tuning = fl_told_tuning(actor);
    const fl_phases phases = fl_gesture_phases((fl_gesture)act->variety, &tuning, act->hold);
    const int arm = choose_arm(director, beat, fl_last_facing(actor), def->prefers_far);
    if (!fl_time_beat(director, beat, fl_phases_length(phases), 0))
        return false;
    for (int i = 0; i < FL_ARMS; i++)
        if (i == arm || def->both)
            director->standings[beat->actor].busy_until[i] = beat->end;
    const double seen = beat->start + phases.anticipation + phases.stroke + fmin(phases.hold, 0.7);
    return (act->target.kind == FL_TARGET_NONE ||
            fl_give_order(director, actor,
                          (fl_order){beat->start, FL_ORDER_ATTEND, act->target,
                                     .since = beat->start, .until = seen})) &&
           fl_give_order(director, actor,
                         (fl_order){beat->start, FL_ORDER_GESTURE, act->target, arm, act->variety,
                                    .phases = phases});
}

static fl_stoop stoop_from(const fl_scene *scene, const fl_actor *actor, const fl_fetch *fetch,
                           fl_vec3 stand, double t) {
    const double floor = fl_ground_at(fl_ground_of(scene, t), stand.x) + stand.y;
    return fl_stoop_for(&actor->build, is_mirrored(actor, fetch->way), fetch->arm,
                        (fl_vec2){fetch->way * (fetch->at.x - stand.x), fetch->at.y - floor});
}

// The farthest place from the target, on the actor's own side of it, that needs little stooping.
static fl_vec3 stand_for(const fl_scene *scene, const fl_actor *actor, const fl_fetch *fetch,
                         fl_vec3 from, double t) {
    enum { PLACES = 24 };
    fl_vec3 best = from;
    double least = INFINITY;
    for (int i = 0; i <= PLACES; i++) {
        const double gap =
            actor->build.arm_lengths[fetch->arm] * fl_lerp(1.2, 0.1, (double)i / PLACES);
        const fl_vec3 stand = {fetch->at.x - fetch->way * gap, from.y, fetch->at.z};
        const fl_stoop stoop = stoop_from(scene, actor, fetch, stand, t);
        const double cost = stoop.reaches ? stoop.lean + stoop.crouch + 0.4 * i / PLACES : INFINITY;
        best = cost < least ? stand : best;
        least = fmin(least, cost);
    }
    return best;
}

double fl_way_to(const fl_actor *actor, fl_vec3 at, double t) {
    const double facing = fl_last_facing(actor);
    const double behind = facing * (fl_whereabouts(actor, t).x - at.x);
    return behind > 0.05 * actor->figure.height && !fl_is_frontal(&actor->build) ? -facing : facing;
}

void fl_plan_fetch(const fl_scene *scene, const fl_actor *actor, double start, double end,
                   fl_fetch *fetch) {
    const fl_directions *direction = &actor->direction;
    // It lets a walk that is under way finish.
    const double rests =
        direction->move_count ? direction->moves[direction->move_count - 1].rest : 0;
    const double free = fetch->must ? fmax(start, rests) : start;
    const fl_vec3 from = fl_whereabouts(actor, fmax(end, free));
    const fl_tuning tuning = fl_told_tuning(actor);
    fetch->walk = (fl_walk){0};
    fetch->stoop = stoop_from(scene, actor, fetch, from, end);
    if (fetch->must && !fetch->stoop.reaches && fl_can_walk(actor)) {
        const fl_vec3 stand = stand_for(scene, actor, fetch, from, end);
        fetch->walk = fl_plan_walk(actor, free, stand, 0);
        fetch->stoop = stoop_from(scene, actor, fetch, stand, end);
    }
    fetch->phases = fl_reach_phases(&tuning, fetch->stoop);
    const double stroke = fetch->phases.anticipation + fetch->phases.stroke;
    const double turn = fetch->walk.way != 0 ? 0 : fl_turn_wait(actor, start, fetch->way);
    // The arm sets out as the last step comes down.
    fetch->lead = free - start + turn;
    fetch->natural = fmax(fetch->lead + fetch->walk.natural + 0.7 * stroke, turn + stroke);
    fetch->least = fmax(fetch->lead + fetch->walk.least, turn + most_hurry * stroke);
}

bool fl_add_fetch(fl_director *director, fl_actor *actor, const fl_fetch *fetch, double start,
                  double arrives, fl_order order) {
    const double stroke = fetch->phases.anticipation + fetch->phases.stroke;
    const double hurry = fl_ramp(arrives - start, fetch->least, fetch->natural);
    const double taken = stroke * fl_lerp(most_hurry, 1, hurry);
    const double walked = fl_lerp(fetch->walk.least, fetch->walk.natural, hurry);
    order.t = fmax(arrives - taken, start + (fetch->walk.natural > 0 ? fetch->lead : 0));
    order.kind = FL_ORDER_REACH;
    order.arm = fetch->arm;
    order.stoop = fetch->stoop;
    order.exact = fetch->stoop.reaches;
    order.cued = fetch->must;
    order.phases = (fl_phases){fetch->phases.anticipation * (arrives - order.t) / stroke,
                               fetch->phases.stroke * (arrives - order.t) / stroke,
                               order.phases.hold, fetch->phases.release};
    if ((fetch->walk.way == 0 && !fl_add_turn(director, actor, start, fetch->way)) ||
        !fl_add_walk(director, actor, &fetch->walk, start + fetch->lead,
                     start + fetch->lead + walked))
        return false;
    director->standings[actor - director->scene->actors].busy_until[fetch->arm] =
        order.t + fl_phases_length(order.phases);
    return fl_give_order(director, actor, order) &&
           fl_give_order(director, actor,
                         (fl_order){start, FL_ORDER_ATTEND, order.target, .since = start,
                                    .until = arrives + 0.4});
}

bool fl_commit_fetch(fl_director *director, const fl_beat *beat, const fl_actor *actor,
                     const fl_fetch *fetch, double until) {
    // A reach waits for a walk to end, so only one that is for a hand can be spoilt.
    const bool moves = director->standings[actor - director->scene->actors].promised_arm >= 0 &&
                       (fetch->walk.natural > 0 || fetch->way != fl_last_facing(actor));
    if (!fl_keep_promise(director, actor, beat, moves, fetch->arm))
        return false;
    if (fetch->must)
        fl_promise(director, actor, beat, fetch->arm, until);
    return true;
}

bool fl_refuse_fetch(fl_director *director, const fl_beat *beat, const fl_actor *actor,
                     const fl_fetch *fetch) {
    const fl_build *build = &actor->build;
    const double highest = fl_ground_at(fl_ground_of(director->scene, beat->start), fetch->at.x) +
                           build->aspects[0].shoulders[fetch->arm].y +
                           0.9 * build->arm_lengths[fetch->arm];
    const char *why = fl_can_walk(actor) ? "which is too low"
                                         : "and cannot step nearer, having a \"path\" or no legs";
    if (fetch->at.y > highest)
        why = fl_arena_printf(director->arena, director->err,
                              "which is too high; that hand gets to about y = %.4g", highest);
    return why && fl_fail(director->err, "%s: \"%s\" cannot reach [%.4g, %.4g], %s", beat->where,
                          actor->figure.name, fetch->at.x, fetch->at.y, why);
}

bool fl_direct_reach(fl_director *director, fl_beat *beat) {
    const fl_scene *scene = director->scene;
    fl_actor *actor = fl_actor_of(director, beat);
    fl_target target = beat->act.target;
    if (actor->build.arm_count == 0)
        return fl_time_beat(director, beat, 0, 0);
    // A hand goes to another's shoulder, not to their face.
    if (target.kind == FL_TARGET_ACTOR && scene->actors[target.index].build.arm_count) {
        const fl_build *other = &scene->actors[target.index].build;
        target.at.y = other->aspects[0].shoulders[0].y - other->head.y - 0.04 * other->height;
    }
    const double cue = beat->cued ? fl_when_time(beat->arrive, scene->beats) : beat->start + 0.8;
    const double end = director->final ? beat->end : cue;
    fl_fetch fetch = {.at = fl_target_whereabouts(scene, target, end), .must = beat->cued};
    fetch.way = fl_way_to(actor, fetch.at, end);
    fetch.arm = choose_arm(director, beat, fetch.way, true);
    fl_plan_fetch(scene, actor, beat->start, end, &fetch);
    if (beat->cued && director->strict && !fetch.stoop.reaches)
        return fl_refuse_fetch(director, beat, actor, &fetch);
    return fl_time_beat(director, beat, fetch.natural, fetch.least) &&
           fl_commit_fetch(director, beat, actor, &fetch, beat->end) &&
           fl_add_fetch(director, actor, &fetch, beat->start, beat->end,
                        (fl_order){.target = target,
                                   .variety = beat->act.variety,
                                   .phases.hold = INFINITY,
                                   .bend = beat->act.bend});
}
