#include "stage/travel.h"

static const fl_cycle *cycle_of(const fl_performer *performer, const fl_entry *entry) {
    return performer->cycles[entry - performer->entries];
}

// Each clip is studied once in a film.
static const fl_cycle *study(const fl_performer *performer, const fl_clip *clip, fl_error *err) {
    fl_memory *memory = performer->memory;
    const fl_library *library = performer->actor->library;
    if (!memory->cycles &&
        !(memory->cycles = FL_NEW(memory->arena, const fl_cycle *, library->count, err)))
        return NULL;
    const fl_cycle **known = &memory->cycles[clip - library->clips];
    if (*known)
        return *known;
    const fl_cycle_job job = fl_actor_cycle_job(performer->actor, clip);
    fl_cycle *cycle = FL_NEW(memory->arena, fl_cycle, 1, err);
    return *known = cycle && fl_study_cycle(cycle, &job, memory->arena, err) ? cycle : NULL;
}

bool fl_study_entries(fl_performer *performer, fl_error *err) {
    const fl_actor *actor = performer->actor;
    for (int i = 0; i < actor->play_count; i++) {
        fl_entry *entry = &performer->entries[i];
        const bool locked = fl_feet_of(actor, &actor->plays[i]) == FL_FEET_LOCK;
        if (!entry->clip || !(locked || actor->clips_travel))
            continue;
        const fl_cycle *cycle = study(performer, entry->clip, err);
        if (!cycle)
            return false;
        // A clip on an upper track that leaves the feet alone has no say in how they go.
        if (cycle->moves_feet || entry->track == performer->entries[0].track)
            performer->cycles[i] = cycle;
        if (locked && !actor->clips_travel && !actor->plays[i].airborne)
            entry->pace = cycle->speed * actor->scale.x;
    }
    return true;
}

static double speed_of(const void *context, const fl_entry *entry, double t) {
    const fl_performer *performer = context;
    const fl_cycle *cycle = cycle_of(performer, entry);
    if (!cycle)
        return NAN;
    const bool over = !entry->loop && (t - entry->t) * entry->speed >= cycle->duration;
    return over ? 0 : cycle->speed * entry->speed * performer->actor->scale.x;
}

// From one tick to the next.
static double speed_after(const fl_performer *performer, int tick) {
    return fl_mixer_average(performer->mixer, fl_tick_time(tick) + 0.5 / FL_TICK_RATE, 0, 0,
                            speed_of, performer);
}

// How far the clips have gone by `t` since the film began. Rising order is cheapest.
static double travelled(const fl_performer *performer, fl_milestone *last, double t) {
    const int tick = (int)floor(t * FL_TICK_RATE + 1e-6);
    if (tick < last->tick)
        *last = (fl_milestone){0};
    for (; last->tick < tick; last->tick++)
        last->distance += speed_after(performer, last->tick) / FL_TICK_RATE;
    return last->distance + speed_after(performer, tick) * (t - fl_tick_time(tick));
}

bool fl_travel_by_clips(fl_performer *performer, fl_arena *arena, fl_error *err) {
    const int first = fl_first_tick(performer->scene);
    const int last = fl_maxi(fl_ticks(fl_scene_duration(performer->scene) + FL_FORESIGHT), first);
    // It is at its one key's place at that key's time, which is a cut's if one put it there.
    fl_path_key key = performer->path.keys[0];
    key.at.x += travelled(performer, &performer->memory->opened, fl_tick_time(first)) -
                travelled(performer, &performer->memory->placed, key.when.t);
    fl_path path = {0};
    double before = NAN;
    for (int tick = first; tick <= last; tick++) {
        key.when.t = fl_tick_time(tick);
        const double speed = speed_after(performer, tick);
        if (speed != before || tick == last) {
            if (!FL_APPEND(arena, path.keys, path.count, err))
                return false;
            path.keys[path.count - 1] = key;
        }
        key.at.x += speed / FL_TICK_RATE;
        before = speed;
    }
    performer->path = path;
    return true;
}

static double travel_of(const void *context, const fl_entry *entry, double t) {
    const fl_performer *performer = context;
    const fl_cycle *cycle = cycle_of(performer, entry);
    if (!cycle || cycle->travel == 0)
        return cycle ? 0 : NAN;
    return cycle->travel * performer->actor->scale.x *
           fl_mixer_clip_time(performer->mixer, entry, t) / cycle->duration;
}

double fl_travel_in_clips(const fl_performer *performer, double t) {
    return fl_mixer_average(performer->mixer, t, 0, 0, travel_of, performer);
}

struct foot_query {
    const fl_performer *performer;
    int leg;
};

static double stance_of(const void *context, const fl_entry *entry, double t) {
    const struct foot_query *query = context;
    const fl_cycle *cycle = cycle_of(query->performer, entry);
    if (!cycle)
        return NAN;
    return fl_cycle_is_down(cycle, query->leg,
                            fl_mixer_clip_time(query->performer->mixer, entry, t));
}

double fl_stance_in_clips(const fl_performer *performer, int leg, double t) {
    return fl_mixer_average(performer->mixer, t, 0, 1, stance_of,
                            &(struct foot_query){performer, leg});
}
