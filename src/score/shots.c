// Cuts, entrances and exits.
#include "score/shots.h"

#include "score/director.h"

bool fl_direct_showing(fl_director *director, fl_beat *beat) {
    fl_directions *direction = &fl_actor_of(director, beat)->direction;
    const fl_showing showing = {beat->start, beat->length,
                                fl_presence(director->scene, beat->actor, beat->start),
                                beat->verb == FL_VERB_SHOW};
    if (!fl_time_beat(director, beat, beat->length, 0) ||
        !FL_DIRECT(director, direction->showings, direction->showing_count))
        return false;
    direction->showings[direction->showing_count - 1] = showing;
    return true;
}

static bool place_prop(fl_director *director, const fl_placing *placing, double t) {
    fl_actor *prop = &director->scene->actors[placing->actor];
    const double ground = fl_ground_at(fl_ground_of(director->scene, t), placing->at.x);
    return fl_add_hold(director, prop,
                       (fl_hold){t, -1, 0,
                                 fl_add3(placing->at, (fl_vec3){prop->prop.grip.x,
                                                                prop->prop.grip.y + ground, 0})});
}

bool fl_direct_cut(fl_director *director, fl_beat *beat) {
    fl_scene *scene = director->scene;
    if (!fl_time_beat(director, beat, beat->length, 0) ||
        !FL_DIRECT(director, scene->cuts, scene->cut_count))
        return false;
    int at = scene->cut_count - 1;
    for (; at > 0 && scene->cuts[at - 1].t > beat->start; at--)
        scene->cuts[at] = scene->cuts[at - 1];
    scene->cuts[at] = beat->cut;
    scene->cuts[at].t = beat->start;
    bool ok = true;
    for (int i = 0; ok && i < beat->cut.placing_count; i++) {
        const fl_placing *placing = &beat->cut.placings[i];
        const fl_actor *actor = &scene->actors[placing->actor];
        ok = fl_keep_promise(director, actor, beat, true, -1) &&
             (actor->prop.is_prop && actor->path.count == 1
                  ? place_prop(director, placing, beat->start)
                  : fl_add_placing(director, placing, beat->start));
    }
    return ok;
}

// How many of a list's items, which each begin with a time, come before `t`.
#define BEFORE(items, count, t) (FL_LAST_UP_TO(items, count, (t)-1e-6) + 1)

static const fl_placing *placing_in(const fl_cut *cut, int actor) {
    for (int i = 0; i < cut->placing_count; i++)
        if (cut->placings[i].actor == actor)
            return &cut->placings[i];
    return NULL;
}

// As a creature's course would have it: the way that it last went, or was told to face once still.
static void steer_through(const fl_actor *actor, double from, double to, fl_opening *now) {
    const fl_directions *direction = &actor->direction;
    // A cut falls somewhere within a tick, so the path is trusted only from a tick inside each end.
    for (int tick = fl_ticks(from) + 2; tick + FL_HEADING_TICKS < fl_ticks(to) - 1;
         tick += FL_HEADING_TICKS) {
        const double t = fl_tick_time(tick);
        if (!fl_travel_heading(actor->creature, &actor->figure, &actor->path, t, &now->heading))
            while (now->facings_done < direction->facing_count &&
                   direction->facings[now->facings_done].t <= t)
                now->heading = direction->facings[now->facings_done++].heading;
    }
}

bool fl_plan_openings(const fl_scene *scene, int index, fl_arena *arena, fl_error *err) {
    const fl_actor *actor = &scene->actors[index];
    fl_directions *direction = &scene->actors[index].direction;
    if (!actor->creature)
        return true;
    if (!(direction->openings = FL_NEW(arena, fl_opening, scene->cut_count + 1, err)))
        return false;
    fl_opening now = direction->openings[0] = (fl_opening){actor->creature->heading, 0};
    for (int i = 0; i < scene->cut_count; i++) {
        const fl_cut *cut = &scene->cuts[i];
        const fl_placing *placing = placing_in(cut, index);
        steer_through(actor, i ? cut[-1].t : 0, cut->t, &now);
        if (placing)
            now.facings_done = BEFORE(direction->facings, direction->facing_count, cut->t);
        if (placing && placing->way != 0)
            now.heading = placing->way < 0 ? FL_PI : 0;
        // One that has been seen standing cannot yet have been facing the way that it will go.
        if (!placing && isnan(now.heading) && cut->t > 0 &&
            fl_presence(scene, index, cut->t - fl_tick_time(1)) > 0)
            now.heading = -actor->creature->heading_offset;
        direction->openings[i + 1] = now;
    }
    return true;
}

// One that is placed afresh has not been turning, jumping or using its hands.
static bool start_afresh(fl_directions *direction, double from, fl_arena *arena, fl_error *err) {
    fl_turn *turns =
        fl_arena_copy(arena, direction->turns, (size_t)direction->turn_count, sizeof *turns, err);
    fl_order *orders = FL_NEW(arena, fl_order, direction->order_count, err);
    if (!turns || !orders)
        return false;
    for (int i = 0; i < direction->turn_count && turns[i].start < from + 1e-6; i++)
        if (turns[i].start < from - 1e-6 || turns[i].end == turns[i].start)
            turns[i].start = turns[i].end = -1;
    direction->turns = turns;
    int count = 0;
    for (int i = 0; i < direction->order_count; i++) {
        const fl_order *order = &direction->orders[i];
        if (order->t >= from - 1e-6 || order->kind == FL_ORDER_SPEAK ||
            order->kind == FL_ORDER_CARRY)
            orders[count++] = *order;
    }
    direction->orders = orders;
    direction->order_count = count;
    const int past = BEFORE(direction->jumps, direction->jump_count, from);
    direction->jumps = past ? direction->jumps + past : direction->jumps;
    direction->jump_count -= past;
    return true;
}

static bool cast_in_shot(const fl_scene *scene, int shot, int index, fl_actor *actor,
                         fl_arena *arena, fl_error *err) {
    const double from = shot ? scene->cuts[shot - 1].t : 0,
                 to = shot < scene->cut_count ? scene->cuts[shot].t : INFINITY;
    fl_directions *direction = &actor->direction;
    if (actor->clips_travel) // its path is only where it starts
        actor->path.count = 1;
    if (!fl_clip_route(actor, from, to,
                       FL_RUN_UP + (shot < scene->cut_count ? scene->cuts[shot].fade : 0), arena,
                       err))
        return false;
    direction->turn_count = BEFORE(direction->turns, direction->turn_count, to);
    direction->jump_count = BEFORE(direction->jumps, direction->jump_count, to);
    direction->order_count = BEFORE(direction->orders, direction->order_count, to);
    direction->hold_count = BEFORE(direction->holds, direction->hold_count, to);
    direction->showing_count = BEFORE(direction->showings, direction->showing_count, to);
    direction->facing_count = BEFORE(direction->facings, direction->facing_count, to);
    if (actor->creature)
        direction->openings += shot;
    for (int last = shot - 1; last >= 0; last--) {
        const fl_placing *placing = placing_in(&scene->cuts[last], index);
        if (!placing)
            continue;
        const fl_path_key start = {.when.t = scene->cuts[last].t, .at = placing->at};
        if (actor->clips_travel)
            actor->path = (fl_path){fl_arena_copy(arena, &start, 1, sizeof start, err), 1};
        return actor->path.keys && start_afresh(direction, start.when.t, arena, err);
    }
    return true;
}

const fl_scene *fl_scene_shot(const fl_scene *scene, int shot, fl_arena *arena, fl_error *err) {
    if (scene->cut_count == 0)
        return scene;
    fl_scene *own = fl_arena_copy(arena, scene, 1, sizeof *scene, err);
    fl_actor *actors =
        fl_arena_copy(arena, scene->actors, (size_t)scene->actor_count, sizeof *actors, err);
    if (!own || !actors)
        return NULL;
    own->actors = actors;
    own->cut_count = 0;
    if (shot > 0) {
        own->begins = scene->cuts[shot - 1].t;
        own->set = scene->sets[scene->cuts[shot - 1].set];
    }
    if (shot < scene->cut_count) {
        const fl_cut *next = &scene->cuts[shot];
        own->camera_count = BEFORE(scene->camera, scene->camera_count, next->t);
        own->frame_count = (int)fmin(scene->frame_count,
                                     ceil((next->t + next->fade) * fl_rate_fps(scene->rate)) + 1);
    }
    const int earlier = BEFORE(scene->camera, own->camera_count, own->begins);
    own->camera = earlier ? own->camera + earlier : own->camera;
    own->camera_count -= earlier;
    for (int i = 0; i < scene->actor_count; i++)
        if (!cast_in_shot(scene, shot, i, &actors[i], arena, err))
            return NULL;
    return own;
}
