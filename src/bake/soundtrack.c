#include "bake/soundtrack.h"

#include "core/random.h"

// Foley sounds at once. Past this a crowd sounds no different, and each may hold a file open.
enum { MOST_FOLEY = 64 };

struct gatherer {
    const fl_scene *scene;
    fl_soundtrack *track;
    double foley_ends[MOST_FOLEY];
    fl_arena *arena;
    fl_error *err;
};

// Sounds come nearly in order, and ties keep the order that they came in.
static bool add_sound(struct gatherer *it, fl_sound sound) {
    fl_soundtrack *track = it->track;
    if (sound.t >= track->duration)
        return true;
    if (!FL_APPEND(it->arena, track->sounds, track->count, it->err))
        return false;
    int at = track->count - 1;
    for (; at > 0 && track->sounds[at - 1].t > sound.t; at--)
        track->sounds[at] = track->sounds[at - 1];
    track->sounds[at] = sound;
    return true;
}

static bool find_room(struct gatherer *it, const fl_sound *sound) {
    for (int i = 0; i < MOST_FOLEY; i++)
        if (it->foley_ends[i] <= sound->t) {
            it->foley_ends[i] = fl_sound_end(sound);
            return true;
        }
    return false;
}

// The take is keyed by who, what and when, so that no other event changes it.
static bool add_event(struct gatherer *it, const fl_actor *actor, const fl_event_frame *event) {
    const int index = fl_names_find(FL_NAMES(actor->foley, actor->foley_count), event->name);
    if (index < 0 || !(event->volume > 0))
        return true;
    fl_sound sound = actor->foley[index].sound;
    sound.t = fmax(event->time, 0);
    sound.gain += 20 * log10(fmin(event->volume, 1000));
    sound.balance = fl_clamp(event->balance, -1, 1);
    const fl_random stream = fl_random_keyed(
        fl_random_keyed((fl_random){it->scene->seed}, actor->figure.name), event->name);
    sound.seed = stream.state + (uint64_t)(fl_sample_at(sound.t) * (FL_MAX_LEGS + 1) + event->leg);
    return !find_room(it, &sound) || add_sound(it, sound);
}

static bool add_foley(struct gatherer *it, fl_stage *stage, int frames) {
    bool any = false;
    for (int a = 0; a < it->scene->actor_count; a++)
        any = any || it->scene->actors[a].foley_count;
    for (int i = 0; any && i < frames; i++) {
        const fl_frame *frame = fl_stage_frame(stage, i, it->err);
        if (!frame)
            return false;
        for (int a = 0; a < frame->actor_count; a++)
            for (int e = 0; e < frame->actors[a].event_count; e++)
                if (!add_event(it, &it->scene->actors[a], &frame->actors[a].events[e]))
                    return false;
    }
    return true;
}

bool fl_gather_soundtrack(fl_stage *stage, int frames, fl_soundtrack *out, fl_arena *arena,
                          fl_error *err) {
    const fl_scene *scene = stage->scene;
    *out = (fl_soundtrack){.duration = fl_frame_time(scene->rate, frames)};
    struct gatherer it = {.scene = scene, .track = out, .arena = arena, .err = err};
    bool ok = add_foley(&it, stage, frames);
    for (int i = 0; ok && i < scene->sound_count; i++)
        ok = add_sound(&it, scene->sounds[i]);
    for (int i = 0; ok && i < scene->beat_count; i++) {
        const fl_beat *beat = &scene->beats[i];
        if (beat->verb != FL_VERB_SAY || !beat->say.heard)
            continue;
        fl_sound line = beat->say.sound;
        line.t = beat->start;
        ok = add_sound(&it, line);
    }
    return ok;
}
