#include "stage/animal.h"

#include "creature/life.h"
#include "stage/targets.h"
#include "stage/travel.h"

struct fl_animal {
    fl_performer *performer;
    fl_life *life;
    int origin;   // the film's tick at which its life's clock starts
    fl_path path; // on that clock
};

static bool gaze(const void *context, double t, fl_vec3 *at) {
    const fl_animal *animal = context;
    const fl_performer *performer = animal->performer;
    t += fl_tick_time(animal->origin);
    const fl_target target = fl_told_gaze(performer->actor, t);
    if (target.kind != FL_TARGET_NONE)
        *at = fl_locate(performer, target, t);
    return target.kind != FL_TARGET_NONE;
}

static bool set_clock(fl_animal *animal, fl_arena *arena, fl_error *err) {
    const fl_path *path = &animal->performer->actor->path;
    animal->origin = fl_first_tick(animal->performer->scene);
    animal->path =
        (fl_path){fl_arena_copy(arena, path->keys, (size_t)path->count, sizeof *path->keys, err),
                  path->count};
    for (int i = 0; animal->path.keys && i < path->count; i++)
        animal->path.keys[i].when.t -= fl_tick_time(animal->origin);
    return animal->path.keys != NULL;
}

fl_animal *fl_animal_new(fl_performer *performer, const fl_scene *scene, const fl_actor *actor,
                         fl_arena *arena, fl_error *err) {
    *performer = (fl_performer){.scene = scene,
                                .actor = actor,
                                .company = performer - (actor - scene->actors),
                                .path = actor->path};
    fl_animal *animal = FL_NEW(arena, fl_animal, 1, err);
    if (!animal)
        return NULL;
    animal->performer = performer;
    if (!set_clock(animal, arena, err))
        return NULL;
    const double origin = fl_tick_time(animal->origin);
    const fl_random own = fl_random_keyed((fl_random){scene->seed}, actor->figure.name);
    const fl_directions *direction = &actor->direction;
    const int done = direction->openings->facings_done;
    const fl_errand errand = {.creature = actor->creature,
                              .figure = &actor->figure,
                              .ground = &scene->set.ground,
                              .path = &animal->path,
                              .origin = origin,
                              .heading = direction->openings->heading,
                              .moods = &direction->moods,
                              .cues = direction->cues,
                              .cue_count = direction->cue_count,
                              .facings = done ? direction->facings + done : direction->facings,
                              .facing_count = direction->facing_count - done,
                              .sprung = direction->move_count > 0,
                              .gait = actor->gait,
                              .duration = fmax(fl_scene_duration(scene) - origin, 0) + FL_FORESIGHT,
                              .random = own,
                              .gaze = gaze,
                              .context = animal};
    if (!fl_pose_init(&performer->pose, &actor->figure.outfit, arena, err))
        return NULL;
    fl_state_copy(&performer->pose.state, &actor->figure.outfit.setup, performer->pose.rig);
    animal->life = fl_life_new(&errand, arena, err);
    if (!animal->life)
        fl_error_prefix(err, "%s", actor->path_where);
    return animal->life ? animal : NULL;
}

// Adds an event if its tick is within the span. With no `event`, it is the touch-down of `leg`.
static void fire(int tick, const fl_event *event, int leg, fl_interval span, fl_actor_frame *out,
                 fl_arena *arena, fl_error *err) {
    const double time = fl_tick_time(tick);
    if (tick >= 0 && time > span.from + 1e-9 && time <= span.to + 1e-9 &&
        FL_APPEND(arena, out->events, out->event_count, err))
        out->events[out->event_count - 1] =
            (fl_event_frame){event ? event->name : "touch-down", time, event, 1, 0, leg};
}

static bool add_events(const fl_animal *animal, fl_interval span, fl_actor_frame *out,
                       fl_arena *arena, fl_error *err) {
    const fl_tread *tread = fl_life_tread(animal->life);
    const fl_walker *walker = &tread->walker;
    const int origin = animal->origin;
    const fl_event *events = out->pose->rig->events;
    for (int i = fl_maxi(fl_next_flight(walker, span.from * FL_TICK_RATE - origin) - 1, 0);
         i < fl_next_flight(walker, span.to * FL_TICK_RATE - origin + 1); i++) {
        fire(origin + walker->flights[i].lift, &events[FL_EVENT_TAKE_OFF], -1, span, out, arena,
             err);
        fire(origin + walker->flights[i].land, &events[FL_EVENT_LANDING], -1, span, out, arena,
             err);
    }
    for (int leg = 0; leg < walker->leg_count; leg++) {
        const fl_steps *list = &tread->steps.legs[leg];
        const int last = fl_step_index(list, span.to * FL_TICK_RATE - origin + 1);
        for (int i = fl_maxi(fl_step_index(list, span.from * FL_TICK_RATE - origin), 1); i <= last;
             i++)
            fire(origin + list->steps[i].land, NULL, leg, span, out, arena, err);
    }
    return err->status == FL_OK;
}

bool fl_animal_perform(fl_animal *animal, fl_interval span, fl_actor_frame *out, fl_arena *arena,
                       fl_error *err) {
    fl_performer *performer = animal->performer;
    const fl_actor *actor = performer->actor;
    *out = (fl_actor_frame){.figure = &actor->figure,
                            .pose = &performer->pose,
                            .root = fl_performer_root(performer, span.to),
                            .airborne = fl_path_at(&performer->path, span.to).y > 0,
                            .asked = actor->creature->lengths};
    out->shape = fl_life_pose(animal->life, span.to - fl_tick_time(animal->origin), out->feet);
    // Its flat pose is its joints, seen square on.
    for (int b = 0; b < performer->pose.rig->bone_count; b++) {
        const fl_affine3 *joint = &out->shape->joints[b];
        performer->pose.world[b] =
            (fl_affine){{fl_xy(joint->m.x), fl_xy(joint->m.y)}, fl_xy(joint->p)};
    }
    return add_events(animal, span, out, arena, err);
}
