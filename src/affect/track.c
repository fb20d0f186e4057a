// A mood's springs, run before frame 0, since the foot planner must know the moods to come.
#include "affect/affect.h"
#include "core/rate.h"
#include "core/search.h"

static const double usual_frequency = 0.35;
// A critically damped spring has all but arrived after this many of its periods, and rests after
// the second.
static const double arrived = 0.9, rested = 2;
enum { KEY_TICKS = 12 };

static bool add_key(fl_mood_track *track, double t, const fl_spring *springs, fl_arena *arena,
                    fl_error *err) {
    fl_mood_key *key = FL_APPEND(arena, track->keys, track->count, err);
    for (int i = 0; key && i < FL_MOOD_VALUES; i++) {
        key->t = t;
        key->mood.values[i] = springs[i].value;
    }
    return key != NULL;
}

static bool follow(fl_mood_track *track, fl_spring *springs, const fl_emote *emote, double until,
                   fl_arena *arena, fl_error *err) {
    const double f = isnan(emote->over) ? usual_frequency : arrived / fmax(emote->over, 1e-3);
    const int ticks = (int)(fmin(until - emote->t, rested / f) * FL_TICK_RATE);
    bool ok = add_key(track, emote->t, springs, arena, err);
    for (int tick = 1; ok && tick <= ticks; tick++) {
        for (int i = 0; i < FL_MOOD_VALUES; i++)
            fl_spring_step(&springs[i], (fl_temper){f, 1, 0}, emote->mood.values[i],
                           fl_tick_time(1));
        if (tick % KEY_TICKS == 0)
            ok = add_key(track, emote->t + fl_tick_time(tick), springs, arena, err);
    }
    if (emote->over != 0 && until < emote->t + rested / f)
        return ok;
    for (int i = 0; i < FL_MOOD_VALUES; i++)
        springs[i] = fl_spring_at(emote->mood.values[i]);
    return ok && add_key(track, emote->t + fl_tick_time(ticks), springs, arena, err);
}

bool fl_track_moods(fl_mood_track *track, fl_mood first, const fl_emote *emotes, int count,
                    fl_arena *arena, fl_error *err) {
    fl_spring springs[FL_MOOD_VALUES];
    for (int i = 0; i < FL_MOOD_VALUES; i++)
        springs[i] = fl_spring_at(first.values[i]);
    *track = (fl_mood_track){0};
    bool ok = add_key(track, 0, springs, arena, err);
    for (int i = 0; ok && i < count; i++)
        ok = follow(track, springs, &emotes[i], i + 1 < count ? emotes[i + 1].t : INFINITY, arena,
                    err);
    return ok;
}

fl_mood fl_mood_at(const fl_mood_track *track, double t) {
    if (track->count == 0)
        return (fl_mood){{0}};
    const int index = fl_maxi(FL_LAST_UP_TO(track->keys, track->count, t), 0);
    const fl_mood_key *from = &track->keys[index];
    const fl_mood_key *to = &track->keys[fl_mini(index + 1, track->count - 1)];
    fl_mood mood;
    for (int i = 0; i < FL_MOOD_VALUES; i++)
        mood.values[i] =
            fl_lerp(from->mood.values[i], to->mood.values[i], fl_ramp(t, from->t, to->t));
    return mood;
}
