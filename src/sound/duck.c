#include "sound/duck.h"

#include "core/vec.h"

// Seconds. Across a gap too short to come up in and stay there, a sound stays down and so does not
// pump between lines.
static const double attack = 0.4, release = 0.9, least_rest = 0.4;

struct fl_talk {
    double from, to;
};

bool fl_ducking_plan(fl_ducking *ducking, const fl_soundtrack *track, fl_arena *arena,
                     fl_error *err) {
    struct fl_talk *last = NULL;
    for (int i = 0; i < track->count; i++) {
        const fl_sound *sound = &track->sounds[i];
        if (sound->bus != FL_BUS_VOICE)
            continue;
        if (!last || sound->t > last->to + release + least_rest + attack) {
            last = FL_APPEND(arena, ducking->talks, ducking->count, err);
            if (!last)
                return false;
            last->from = sound->t;
        }
        last->to = fmax(last->to, fl_sound_end(sound));
    }
    return true;
}

double fl_ducking_at(const fl_ducking *ducking, double t) {
    int low = 0;
    for (int high = ducking->count; low < high;) {
        const int middle = (low + high) / 2;
        if (ducking->talks[middle].to + release <= t)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == ducking->count)
        return 0;
    const struct fl_talk *talk = &ducking->talks[low];
    return t <= talk->to ? fl_smooth(t - talk->from, -attack, 0)
                         : 1 - fl_smooth(t - talk->to, 0, release);
}
