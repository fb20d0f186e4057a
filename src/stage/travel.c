#include "stage/travel.h"

static const fl_cycle *cycle_of(const fl_performer *performer, const fl_entry *entry) {
    return performer->cycles[entry - performer->entries];
}

static const fl_cycle *study(fl_performer *performer, int index, fl_arena *arena, fl_error *err) {
    const fl_clip *clip = performer->entries[index].clip;
    for (int i = 0; i < index; i++)
        if (performer->entries[i].clip == clip && performer->cycles[i])
            return performer->cycles[i];
    const fl_cycle_job job = fl_actor_cycle_job(performer->actor, clip);
    fl_cycle *cycle = FL_NEW(arena, fl_cycle, 1, err);
    return cycle && fl_study_cycle(cycle, &job, arena, err) ? cycle : NULL;
}

bool fl_study_entries(fl_performer *performer, fl_arena *arena, fl_error *err) {
    const fl_actor *actor = performer->actor;
    for (int i = 0; i < actor->play_count; i++) {
        fl_entry *entry = &performer->entries[i];
        const bool locked = fl_feet_of(actor, &actor->plays[i]) == FL_FEET_LOCK;
        if (!entry->clip || !(locked || actor->clips_travel))
            continue;
        const fl_cycle *cycle = study(performer, i, arena, err);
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

bool fl_travel_by_clips(fl_performer *performer, fl_arena *arena, fl_error *err) {
    const int ticks = fl_maxi(fl_ticks(fl_scene_duration(performer->scene) + FL_FORESIGHT), 0);
    fl_path_key key = performer->path.keys[0];
    fl_path path = {0};
    double before = NAN;
    for (int tick = 0; tick <= ticks; tick++) {
        key.when.t = fl_tick_time(tick);
        const double speed = fl_mixer_average(performer->mixer, key.when.t + 0.5 / FL_TICK_RATE, 0,
                                              0, speed_of, performer);
        if (speed != before || tick == ticks) {
            if (!FL_APPEND(arena, path.keys, path.count, err))
                return false;
            path.keys[path.count - 1] = key;
        }
        key.at.x += speed / FL_TICK_RATE;
        before = speed;
    }
    // It is at its one key's place at that key's time, which is a cut's if one put it there.
    const double shift = path.keys[0].at.x - fl_path_at(&path, performer->path.keys[0].when.t).x;
    for (int i = 0; i < path.count; i++)
        path.keys[i].at.x += shift;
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
