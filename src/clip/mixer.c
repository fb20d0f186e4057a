// Rotations need care. A fade picks its arc once, at its start, and must not flip later when a
// looping clip wraps from 360 to 0 or a fade beneath it ends. So beside each rotation the mixer
// carries the whole turns that make it continuous in time, and blends that sum. The turns are left
// out of the result, where constraints expect the angle as it was keyed.
#include "clip/mixer.h"

#include "core/rate.h"
#include "core/search.h"

#include <string.h>

// An entry that starts this close after a frame starts on it: 0.1 * 3 is not 0.3 in binary.
static const double same_time = 1e-9;

struct layer {
    fl_state state;
    double *turns; // degrees, a bone
};

// Whole turns, in degrees a bone, fixed at an entry's start; NULL when all are 0.
struct arcs {
    double *over_base, *over_outgoing;
};

struct track {
    int first, count;
    int needed; // the first entry whose arcs matter
};

struct fl_mixer {
    const fl_outfit *outfit;
    const fl_entry *entries;
    fl_odometer odometer;
    struct track *tracks;
    int track_count;
    struct arcs *arcs;
    struct layer base, mixed, incoming;
};

// Seconds of the clip played since the entry's start, laps included.
static double played(const fl_mixer *mixer, const fl_entry *entry, double t) {
    if (entry->pace == 0)
        return fmax(t - entry->t, 0) * entry->speed;
    const fl_odometer *odometer = &mixer->odometer;
    return (odometer->read(odometer->context, fmax(t, entry->t)) -
            odometer->read(odometer->context, entry->t)) /
           entry->pace;
}

static double period_of(const fl_entry *entry) {
    return entry->period != 0 ? entry->period : entry->clip->duration;
}

static double laps(const fl_entry *entry, double seconds) {
    const double period = period_of(entry);
    return entry->loop && period > 0 ? floor((seconds + FL_KEY_TOLERANCE) / period) : 0;
}

double fl_mixer_clip_time(const fl_mixer *mixer, const fl_entry *entry, double t) {
    const double seconds = played(mixer, entry, t), duration = entry->clip->duration;
    return fl_clamp(seconds - laps(entry, seconds) * period_of(entry), 0, duration);
}

static double fade(const fl_entry *entry, double t, double least_mix) {
    return fl_ramp(t + same_time, entry->t, entry->t + fmax(entry->mix, least_mix));
}

// The track's last entry to have started, or one before its first.
static int newest(const fl_mixer *mixer, const struct track *track, double t) {
    return track->first + FL_LAST_UP_TO(mixer->entries + track->first, track->count, t + same_time);
}

// The last entry up to `last` that has faded in wholly, or one before the track's first.
static int oldest_showing(const fl_mixer *mixer, const struct track *track, int last, double t) {
    while (last >= track->first && fade(&mixer->entries[last], t, 0) < 1)
        last--;
    return last;
}

static void copy_layer(const fl_mixer *mixer, struct layer *to, const struct layer *from) {
    const fl_rig *rig = mixer->outfit->rig;
    fl_state_copy(&to->state, &from->state, rig);
    memcpy(to->turns, from->turns, (size_t)rig->bone_count * sizeof *to->turns);
}

static void swap_layers(struct layer *a, struct layer *b) {
    const struct layer kept = *a;
    *a = *b;
    *b = kept;
}

static double whole_turns(double degrees) {
    return 360 * round(degrees / 360);
}

static double unwound(const struct layer *layer, int bone) {
    return fl_values(&layer->state, bone)[FL_ROTATION] + layer->turns[bone];
}

static void add_turns(const fl_mixer *mixer, struct layer *layer, const double *turns) {
    for (int b = 0; turns && b < mixer->outfit->rig->bone_count; b++)
        layer->turns[b] += turns[b];
}

static void apply_clip(const fl_mixer *mixer, const fl_entry *entry, double t, struct layer *onto) {
    const fl_clip *clip = entry->clip;
    const double time = fl_mixer_clip_time(mixer, entry, t);
    const double lap = laps(entry, played(mixer, entry, t));
    fl_clip_apply(clip, time, FL_CLIP_WHOLLY, mixer->outfit, &onto->state);
    for (int i = 0; i < clip->number_count; i++) {
        const fl_line *line = &clip->numbers[i];
        const int bone = line->at / FL_ROW;
        if (line->at % FL_ROW != FL_ROTATION || bone >= mixer->outfit->rig->bone_count)
            continue;
        const fl_key *first = line->curve.keys, *last = first + line->curve.count - 1;
        if (time + FL_KEY_TOLERANCE >= first->time)
            onto->turns[bone] = 0;
        if (lap != 0 && fabs(last->value - first->value) >= 179)
            onto->turns[bone] += lap * whole_turns(last->value - first->value);
    }
}

// Deform offsets blend only where both sides show the same vertices; an unkeyed side is all zeros.
static void blend_slot(const fl_rig *rig, int slot, const fl_state *from, fl_state *to, double w) {
    const int row = fl_slot_row(rig, slot);
    const int *a = fl_held(from, row);
    int *b = fl_held(to, row);
    const bool alike =
        a[FL_ATTACHMENT] >= 0 && b[FL_ATTACHMENT] >= 0 &&
        rig->attachments[a[FL_ATTACHMENT]].follows == rig->attachments[b[FL_ATTACHMENT]].follows;
    const double share = alike ? w : w >= 0.5;
    const int had = share < 1 ? a[FL_DEFORMED] : -1, has = share > 0 ? b[FL_DEFORMED] : -1;
    const int deformed = fl_maxi(had, has), start = rig->slots[slot].deform_at;
    const int size = deformed < 0 ? 0 : 2 * rig->attachments[deformed].vertices.influence_count;
    for (int i = start; i < start + size; i++)
        to->deform[i] = fl_lerp(had < 0 ? 0 : from->deform[i], has < 0 ? 0 : to->deform[i], share);
    if (w < 0.5)
        memcpy(b, a, FL_HELD_ROW * sizeof *b);
    b[FL_DEFORMED] = deformed;
}

// Leaves in `to` the point `w` of the way there from `from`.
static void blend(const fl_mixer *mixer, const struct layer *from, struct layer *to, double w) {
    const fl_rig *rig = mixer->outfit->rig;
    const int rows = fl_row_count(rig);
    for (int i = 0; i < rows * FL_ROW; i++)
        to->state.values[i] = fl_lerp(from->state.values[i], to->state.values[i], w);
    for (int b = 0; b < rig->bone_count; b++)
        fl_values(&to->state, b)[FL_ROTATION] += (1 - w) * (from->turns[b] - to->turns[b]);
    for (int s = 0; s < rig->slot_count; s++)
        blend_slot(rig, s, &from->state, &to->state, w);
    if (w >= 0.5)
        return;
    for (int row = 0; row < rows; row++)
        if (row < fl_slot_row(rig, 0) || row >= fl_constraint_row(rig, 0))
            memcpy(fl_held(&to->state, row), fl_held(&from->state, row), FL_HELD_ROW * sizeof(int));
    memcpy(to->state.order, from->state.order, (size_t)rig->slot_count * sizeof(int));
}

// Leaves in mixer->incoming what one entry alone makes of the base.
static void play_entry(fl_mixer *mixer, int index, double t) {
    const fl_entry *entry = &mixer->entries[index];
    copy_layer(mixer, &mixer->incoming, &mixer->base);
    if (entry->clip) {
        apply_clip(mixer, entry, t, &mixer->incoming);
        add_turns(mixer, &mixer->incoming, mixer->arcs[index].over_base);
        if (entry->alpha != 1)
            blend(mixer, &mixer->base, &mixer->incoming, entry->alpha);
    }
    add_turns(mixer, &mixer->incoming, mixer->arcs[index].over_outgoing);
}

// Leaves in mixer->mixed what a track's entries, up to `last`, make of the base.
static void play_track(fl_mixer *mixer, const struct track *track, int last, double t) {
    int first = oldest_showing(mixer, track, last, t);
    if (first < track->first) {
        copy_layer(mixer, &mixer->mixed, &mixer->base);
        first = track->first;
    }
    for (int i = first; i <= last; i++) {
        play_entry(mixer, i, t);
        const double w = fade(&mixer->entries[i], t, 0);
        if (w < 1)
            blend(mixer, &mixer->mixed, &mixer->incoming, w);
        swap_layers(&mixer->mixed, &mixer->incoming);
    }
}

// The usual case: an entry that has faded in wholly needs no copy of what lies beneath it.
static bool play_in_place(fl_mixer *mixer, const struct track *track, int index, double t) {
    if (index < track->first)
        return true;
    const fl_entry *entry = &mixer->entries[index];
    if (fade(entry, t, 0) < 1 || !entry->clip || entry->alpha != 1)
        return false;
    apply_clip(mixer, entry, t, &mixer->base);
    add_turns(mixer, &mixer->base, mixer->arcs[index].over_base);
    add_turns(mixer, &mixer->base, mixer->arcs[index].over_outgoing);
    return true;
}

// Leaves in mixer->base the setup pose under the first `count` tracks.
static void play_tracks(fl_mixer *mixer, int count, double t) {
    const fl_rig *rig = mixer->outfit->rig;
    fl_state_copy(&mixer->base.state, &mixer->outfit->setup, rig);
    memset(mixer->base.turns, 0, (size_t)rig->bone_count * sizeof *mixer->base.turns);
    for (int i = 0; i < count; i++) {
        const struct track *track = &mixer->tracks[i];
        const int last = newest(mixer, track, t);
        if (play_in_place(mixer, track, last, t))
            continue;
        play_track(mixer, track, last, t);
        swap_layers(&mixer->base, &mixer->mixed);
    }
}

const fl_state *fl_mixer_pose(fl_mixer *mixer, double t) {
    play_tracks(mixer, mixer->track_count, t);
    return &mixer->base.state;
}

// Finds the turns that bring each rotation of `to` within half a turn of `from`.
static bool choose_arc(const fl_mixer *mixer, const struct layer *from, const struct layer *to,
                       double **turns, fl_arena *arena, fl_error *err) {
    const int bones = mixer->outfit->rig->bone_count;
    for (int b = 0; b < bones; b++) {
        const double gap = whole_turns(unwound(from, b) - unwound(to, b));
        if (gap == 0)
            continue;
        if (!*turns && !(*turns = FL_NEW(arena, double, bones, err)))
            return false;
        (*turns)[b] = gap;
    }
    return true;
}

static bool choose_arcs(fl_mixer *mixer, int track_index, int index, fl_arena *arena,
                        fl_error *err) {
    const fl_entry *entry = &mixer->entries[index];
    struct arcs *arcs = &mixer->arcs[index];
    play_tracks(mixer, track_index, entry->t);
    play_track(mixer, &mixer->tracks[track_index], index - 1, entry->t);
    if (entry->clip) {
        copy_layer(mixer, &mixer->incoming, &mixer->base);
        apply_clip(mixer, entry, entry->t, &mixer->incoming);
        if (!choose_arc(mixer, &mixer->base, &mixer->incoming, &arcs->over_base, arena, err))
            return false;
    }
    play_entry(mixer, index, entry->t);
    return choose_arc(mixer, &mixer->mixed, &mixer->incoming, &arcs->over_outgoing, arena, err);
}

// An entry that blends with the tracks beneath it chose its arc by them, as they were at its start.
static void find_needed(fl_mixer *mixer, double from) {
    for (int k = mixer->track_count - 1; k >= 0; k--) {
        struct track *track = &mixer->tracks[k];
        const int last = newest(mixer, track, from);
        const double since = from;
        track->needed = fl_maxi(oldest_showing(mixer, track, last, since), track->first);
        for (int i = track->needed; i <= last; i++)
            if (mixer->entries[i].alpha != 1 || fade(&mixer->entries[i], since, 0) < 1)
                from = fmin(from, mixer->entries[i].t);
    }
}

static bool init_layer(struct layer *layer, const fl_rig *rig, fl_arena *arena, fl_error *err) {
    layer->turns = FL_NEW(arena, double, rig->bone_count, err);
    return layer->turns && fl_state_init(&layer->state, rig, arena, err);
}

fl_mixer *fl_mixer_new(const fl_outfit *outfit, const fl_entry *entries, int count,
                       fl_window window, fl_odometer odometer, fl_arena *arena, fl_error *err) {
    fl_mixer *mixer = FL_NEW(arena, fl_mixer, 1, err);
    if (!mixer)
        return NULL;
    *mixer = (fl_mixer){
        .outfit = outfit,
        .entries = entries,
        .odometer = odometer,
        .tracks = FL_NEW(arena, struct track, count, err),
        .arcs = FL_NEW(arena, struct arcs, count, err),
    };
    if (!mixer->tracks || !mixer->arcs || !init_layer(&mixer->base, outfit->rig, arena, err) ||
        !init_layer(&mixer->mixed, outfit->rig, arena, err) ||
        !init_layer(&mixer->incoming, outfit->rig, arena, err))
        return NULL;
    for (int i = 0; i < count; i++) {
        if (i == 0 || entries[i].track != entries[i - 1].track)
            mixer->tracks[mixer->track_count++].first = i;
        mixer->tracks[mixer->track_count - 1].count++;
    }
    find_needed(mixer, window.from);
    for (int k = 0; k < mixer->track_count; k++) {
        const int last = newest(mixer, &mixer->tracks[k], window.to);
        for (int i = mixer->tracks[k].needed; i <= last; i++)
            if (!choose_arcs(mixer, k, i, arena, err))
                return NULL;
    }
    return mixer;
}

double fl_mixer_average(const fl_mixer *mixer, double t, double least_mix, double base,
                        fl_entry_value value, const void *context) {
    for (int k = 0; k < mixer->track_count; k++) {
        const struct track *track = &mixer->tracks[k];
        double left = 1, change = 0;
        for (int i = newest(mixer, track, t); i >= track->first && left > 0; i--) {
            const fl_entry *entry = &mixer->entries[i];
            // What the film opens on has nothing to fade from.
            const double w = fade(entry, t, entry->t > 0 ? least_mix : 0);
            const double own = entry->clip ? value(context, entry, t) : NAN;
            if (!isnan(own))
                change += left * w * entry->alpha * (own - base);
            left *= 1 - w;
        }
        base += change;
    }
    return base;
}

static void entry_cues(const fl_mixer *mixer, const fl_entry *entry, double from, double to,
                       fl_cue_fn visit, void *context) {
    const fl_clip *clip = entry->clip;
    const bool opens = from + same_time < entry->t;
    const double before = opens ? 0 : played(mixer, entry, from), now = played(mixer, entry, to);
    // A paced clip may run backwards, and fires what it passes either way.
    const double low = opens ? -INFINITY : fmin(before, now) + FL_KEY_TOLERANCE;
    const double high = fmax(before, now) + FL_KEY_TOLERANCE;
    const double first_lap = laps(entry, fmin(before, now));
    const int lap_count = (int)fmin(laps(entry, fmax(before, now)) - first_lap + 1, 1000);
    for (int lap = 0; lap < lap_count; lap++)
        for (int i = 0; i < clip->cue_count; i++) {
            const double at = (first_lap + lap) * period_of(entry) + clip->cues[i].time;
            if (at <= low || at > high)
                continue;
            const double share = now != before ? (at - before) / (now - before) : 1;
            visit(context, &clip->cues[i],
                  fl_lerp(fmax(from, entry->t), to, fl_clamp(share, 0, 1)));
        }
}

void fl_mixer_cues(const fl_mixer *mixer, double from, double to, fl_cue_fn visit, void *context) {
    for (int k = 0; k < mixer->track_count; k++) {
        const struct track *track = &mixer->tracks[k];
        const int last = newest(mixer, track, to);
        for (int i = fl_maxi(newest(mixer, track, from), track->first); i <= last; i++) {
            const fl_entry *entry = &mixer->entries[i];
            if (entry->clip && (i == last || entry[1].t > entry->t))
                entry_cues(mixer, entry, from, i == last ? to : entry[1].t, visit, context);
        }
    }
}
