// Blocking: who walks, jumps and turns where, and how long that takes.
#include "core/search.h"
#include "score/director.h"

// Seconds: a turn through a front view, a card flip with the dip before its hop, and the crouch
// before a jump.
static const double turn_length = 0.85, flip_length = 0.42, wind_up = 0.22;
// In leg lengths: a way that is shorter than this is stepped backwards, with no turn.
static const double back_step = 0.45;
// In H.
static const double usual_jump = 0.35;

fl_vec3 fl_whereabouts(const fl_actor *actor, double t) {
    const fl_directions *direction = &actor->direction;
    const int index = FL_LAST_UP_TO(direction->moves, direction->move_count, t);
    if (index < 0)
        return fl_path_at(&actor->path, t);
    const fl_move *move = &direction->moves[index];
    return fl_mix3(move->from, move->to, fl_ramp(t, move->start, move->end));
}

fl_vec3 fl_target_whereabouts(const fl_scene *scene, fl_target target, double t) {
    if (target.kind != FL_TARGET_ACTOR)
        return fl_scene_locate(scene, target, t);
    const fl_actor *actor = &scene->actors[target.index];
    const fl_hold *hold = fl_hold_at(actor, t);
    if (hold && hold->holder < 0)
        return fl_add3(hold->grip, target.at);
    fl_vec3 at = fl_whereabouts(hold ? &scene->actors[hold->holder] : actor, t);
    if (hold)
        at.y += scene->actors[hold->holder].build.waist.y - actor->build.head.y;
    at.y += fl_ground_at(fl_ground_of(scene, t), at.x) + actor->build.head.y;
    return fl_add3(at, target.at);
}

double fl_last_facing(const fl_actor *actor) {
    const fl_directions *direction = &actor->direction;
    const bool mirrored = direction->turn_count
                              ? direction->turns[direction->turn_count - 1].mirrors
                              : actor->scale.x < 0;
    return mirrored ? -actor->facing : actor->facing;
}

static double last_turn_ends(const fl_actor *actor) {
    const fl_directions *direction = &actor->direction;
    return direction->turn_count ? direction->turns[direction->turn_count - 1].end : 0;
}

double fl_turn_wait(const fl_actor *actor, double t, double way) {
    const double wait = fmax(last_turn_ends(actor) - t, 0);
    if (actor->solid || way * fl_last_facing(actor) >= 0)
        return wait;
    return wait + (actor->build.turn ? turn_length / pow(fl_told_tuning(actor).frequency, 0.25)
                                     : flip_length);
}

// An actor that leaves, or turns its back, gives up what it was reaching for, `early` by so long.
static bool let_go(fl_director *director, fl_actor *actor, double t, double early) {
    double *busy_until = director->standings[actor - director->scene->actors].busy_until;
    for (int i = 0; i < FL_ARMS; i++)
        busy_until[i] = isinf(busy_until[i]) ? t : busy_until[i];
    const fl_order order = {t, .kind = FL_ORDER_LET_GO},
                   sooner = {t - early, .kind = FL_ORDER_LET_GO};
    return fl_give_order(director, actor, order) &&
           (early == 0 || fl_give_order(director, actor, sooner));
}

bool fl_add_turn(fl_director *director, fl_actor *actor, double t, double way) {
    if (actor->solid || way * fl_last_facing(actor) >= 0)
        return true;
    const fl_turn turn = {fmax(t, last_turn_ends(actor)), t + fl_turn_wait(actor, t, way),
                          way * actor->facing < 0};
    fl_turn *added = FL_DIRECT(director, actor->direction.turns, actor->direction.turn_count);
    if (added)
        *added = turn;
    return added && let_go(director, actor, t, 0.4);
}

double fl_speed_frequency(const fl_actor *actor) {
    return actor->creature ? actor->creature->temperament.tempers[FL_CHANNEL_SPEED].f : 1.3;
}

// By when a sprung speed has died away.
static double settling(const fl_actor *actor) {
    return 0.75 / fl_speed_frequency(actor);
}

// In leg lengths a second, a person strolls at 1.5, and animals trot.
static double usual_speed(const fl_actor *actor) {
    const fl_tuning tuning = fl_told_tuning(actor);
    const double own = (actor->solid ? 2.6 : 1.4) * actor->figure.leg_length;
    return (actor->walk_speed > 0 ? actor->walk_speed : own) *
           pow(tuning.stride * tuning.tempo, 0.75);
}

// A little under what the planner allows, which measures legs in its own way.
static double top_speed(const fl_actor *actor) {
    const fl_walker walker = {.leg_length = 0.85 * actor->figure.leg_length};
    return 0.98 * fl_gait_resolve(actor->gait, &walker).top_speed;
}

fl_walk fl_plan_walk(const fl_actor *actor, double t, fl_vec3 to, double speed) {
    const fl_vec3 from = fl_whereabouts(actor, t);
    const double distance = fl_level_distance(from, to), top = top_speed(actor);
    fl_walk walk = {.to = {to.x, from.y, to.z}};
    if (distance < 1e-4 * actor->figure.height)
        return walk;
    if (fabs(to.x - from.x) > back_step * actor->figure.leg_length)
        walk.way = fl_sign(to.x - from.x);
    walk.wait = fl_turn_wait(actor, t, walk.way);
    // A short way is not covered at full stride.
    const double usual =
        usual_speed(actor) * fl_lerp(0.5, 1, fl_ramp(distance, 0, 1.5 * actor->figure.leg_length));
    walk.natural = walk.wait + settling(actor) + distance / fmin(speed > 0 ? speed : usual, top);
    walk.least = walk.wait + settling(actor) + distance / top;
    return walk;
}

static bool add_move(fl_director *director, fl_actor *actor, fl_move move) {
    fl_directions *direction = &actor->direction;
    // It takes the place of any that had not begun.
    direction->move_count = FL_LAST_UP_TO(direction->moves, direction->move_count, move.start) + 1;
    move.from = fl_whereabouts(actor, move.start);
    fl_move *added = FL_DIRECT(director, direction->moves, direction->move_count);
    if (added)
        *added = move;
    return added != NULL;
}

bool fl_add_walk(fl_director *director, fl_actor *actor, const fl_walk *walk, double start,
                 double end) {
    fl_directions *direction = &actor->direction;
    if (walk->natural == 0)
        return true;
    fl_move *last = direction->move_count ? &direction->moves[direction->move_count - 1] : NULL;
    if (last && last->kind == FL_MOVE_WALK && !last->cued && walk->wait == 0 &&
        fabs(last->rest - start) < 1e-6)
        last->end = start; // one walk runs on into the next
    // An actor that is under way stops to turn.
    if (last && last->end > start && walk->wait > 0 &&
        !add_move(director, actor,
                  (fl_move){start, start, start + walk->wait, .to = fl_whereabouts(actor, start)}))
        return false;
    const double begins = start + walk->wait;
    const double ends =
        fmax(end - settling(actor), begins + walk->least - walk->wait - settling(actor));
    director->standings[actor - director->scene->actors].told_to_face = false;
    return let_go(director, actor, start, 0) && fl_add_turn(director, actor, start, walk->way) &&
           add_move(director, actor,
                    (fl_move){begins, ends, ends + settling(actor), .to = walk->to});
}

bool fl_add_placing(fl_director *director, const fl_placing *placing, double t) {
    fl_actor *actor = &director->scene->actors[placing->actor];
    fl_directions *direction = &actor->direction;
    // What was under way stays behind in the shot that is left.
    while (direction->turn_count && direction->turns[direction->turn_count - 1].start >= t)
        direction->turn_count--;
    const bool turns = placing->way != 0 && !actor->solid;
    if (turns && !FL_DIRECT(director, direction->turns, direction->turn_count))
        return false;
    if (turns)
        direction->turns[direction->turn_count - 1] =
            (fl_turn){t, t, placing->way * actor->facing < 0};
    director->standings[placing->actor].told_to_face = false;
    // A keyed path has a key put into it instead.
    return actor->path.count > 1 ||
           add_move(director, actor, (fl_move){t, t, t, .to = placing->at, FL_MOVE_PLACE});
}

// Where a way to a target ends: on it, or an arm's length short of an actor.
static fl_vec3 destination(const fl_scene *scene, const fl_actor *actor, fl_target target,
                           double start, double end) {
    const fl_vec3 to = fl_target_whereabouts(scene, target, end);
    if (target.kind != FL_TARGET_ACTOR)
        return to;
    const fl_vec3 from = fl_whereabouts(actor, start);
    const fl_figure *own = &actor->figure, *other = &scene->actors[target.index].figure;
    const double arm = actor->build.arm_count ? actor->build.arm_lengths[0] : 0.2 * own->height;
    const double gap = fmax(arm + 0.1 * own->height, 0.5 * (own->extent.x + other->extent.x));
    const double distance = fl_level_distance(from, to);
    return distance > gap ? fl_mix3(to, from, gap / distance) : from;
}

static bool add_cue(fl_director *director, fl_actor *actor, const fl_beat *beat) {
    fl_promise(director, actor, beat, -1, beat->end);
    if (!actor->creature)
        return true;
    double *cue = FL_DIRECT(director, actor->direction.cues, actor->direction.cue_count);
    if (cue)
        *cue = beat->end;
    return cue != NULL;
}

bool fl_direct_walk(fl_director *director, fl_beat *beat) {
    const fl_scene *scene = director->scene;
    fl_actor *actor = fl_actor_of(director, beat);
    const fl_act *act = &beat->act;
    const double cue = beat->cued ? fl_when_time(beat->arrive, scene->beats) : NAN;
    if (act->speed > top_speed(actor) / 0.98)
        return fl_fail(director->err,
                       "%s.speed: too fast for the legs; at most %.4g units/s would do, unless the "
                       "gait's \"top-speed\" is raised",
                       beat->where, top_speed(actor));
    // A target that moves is met where it will be.
    fl_walk walk = {0};
    for (int i = 0; i < 4; i++) {
        const double end = beat->cued ? cue : beat->start + walk.natural;
        const fl_vec3 to =
            destination(scene, actor, act->target, beat->start, director->final ? beat->end : end);
        walk = fl_plan_walk(actor, beat->start, to, act->speed);
    }
    if (!fl_time_beat(director, beat, walk.natural, walk.least) ||
        !fl_keep_promise(director, actor, beat, true, -1) ||
        !fl_add_walk(director, actor, &walk, beat->start, beat->end))
        return false;
    if (walk.natural > 0)
        actor->direction.moves[actor->direction.move_count - 1].cued = beat->cued;
    if (beat->cued && !add_cue(director, actor, beat))
        return false;
    if (act->target.kind != FL_TARGET_ACTOR)
        return true;
    const double way = fl_target_whereabouts(scene, act->target, beat->end).x - walk.to.x;
    return fl_add_turn(director, actor, beat->end, way) &&
           fl_give_order(director, actor,
                         (fl_order){beat->start, FL_ORDER_ATTEND, act->target, .since = beat->start,
                                    .until = beat->end + 2});
}

static bool add_facing(fl_director *director, fl_actor *actor, double t, fl_vec3 way) {
    if (!actor->creature || (way.x == 0 && way.z == 0))
        return true;
    fl_about_turn *added =
        FL_DIRECT(director, actor->direction.facings, actor->direction.facing_count);
    if (added)
        *added = (fl_about_turn){t, atan2(way.z, way.x)};
    return added != NULL;
}

bool fl_direct_face(fl_director *director, fl_beat *beat) {
    fl_actor *actor = fl_actor_of(director, beat);
    const fl_target target = beat->act.target;
    const fl_vec3 way = target.kind == FL_TARGET_CAMERA
                            ? (fl_vec3){0, 0, -1}
                            : fl_sub3(fl_target_whereabouts(director->scene, target, beat->start),
                                      fl_whereabouts(actor, beat->start));
    director->standings[beat->actor].told_to_face = true;
    const bool spoils =
        way.x * fl_last_facing(actor) < 0 && director->standings[beat->actor].promised_arm >= 0;
    // The eyes go first.
    return fl_keep_promise(director, actor, beat, spoils, -1) &&
           fl_add_turn(director, actor, beat->start, way.x) &&
           add_facing(director, actor, beat->start, way) &&
           ((target.kind != FL_TARGET_ACTOR && target.kind != FL_TARGET_CAMERA) ||
            fl_give_order(director, actor,
                          (fl_order){beat->start, FL_ORDER_LOOK, .target = target}));
}

bool fl_direct_jump(fl_director *director, fl_beat *beat) {
    fl_actor *actor = fl_actor_of(director, beat);
    fl_directions *direction = &actor->direction;
    const fl_act *act = &beat->act;
    const fl_ground *ground = fl_ground_of(director->scene, beat->start);
    const bool leaps = act->target.kind != FL_TARGET_NONE;
    const fl_vec3 from = fl_whereabouts(actor, beat->start);
    const fl_vec3 to =
        leaps ? destination(director->scene, actor, act->target, beat->start, beat->start) : from;
    if (direction->jump_count &&
        direction->jumps[direction->jump_count - 1].lands > beat->start + 1e-6)
        return fl_fail(director->err, "%s: \"%s\" is in the air until %.2f s", beat->where,
                       actor->figure.name, direction->jumps[direction->jump_count - 1].lands);
    // The height is over the higher end, and a long leap is given the height that it needs.
    const double own = fmax(usual_jump * actor->figure.height, fl_level_distance(from, to) / 5);
    const double height = isnan(act->height) ? own : act->height;
    const double climb = fabs(fl_ground_at(ground, to.x) - fl_ground_at(ground, from.x));
    const double gravity = FL_GRAVITY_IN_H * actor->figure.height;
    const double flight = sqrt(2 * height / gravity) + sqrt(2 * (height + climb) / gravity);
    const double way =
        fabs(to.x - from.x) > back_step * actor->figure.leg_length ? to.x - from.x : 0;
    const double wait = fl_turn_wait(actor, beat->start, way);
    const bool spoils = leaps || director->standings[beat->actor].promised_arm >= 0;
    if (!fl_time_beat(director, beat, wait + wind_up + flight, 0) ||
        !fl_keep_promise(director, actor, beat, spoils, -1) ||
        !fl_add_turn(director, actor, beat->start, way) ||
        !FL_DIRECT(director, direction->jumps, direction->jump_count))
        return false;
    const fl_jump jump = {beat->start + wait, beat->start + wait + wind_up,
                          beat->start + wait + wind_up + flight};
    direction->jumps[direction->jump_count - 1] = jump;
    return (!leaps || add_move(director, actor,
                               (fl_move){jump.leaves, jump.lands, jump.lands,
                                         .to = {to.x, from.y, to.z}, FL_MOVE_LEAP})) &&
           fl_give_order(
               director, actor,
               (fl_order){jump.start, FL_ORDER_JUMP, .since = jump.leaves, .until = jump.lands});
}
