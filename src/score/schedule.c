#include "score/schedule.h"

#include "score/director.h"

#include <stdio.h>
#include <stdlib.h>

// The beat that this one still waits for, or -1.
static int awaited(const fl_beat *beat, const bool *placed) {
    if (beat->when.beat >= 0 && !placed[beat->when.beat])
        return beat->when.beat;
    return beat->cued && beat->arrive.beat >= 0 && !placed[beat->arrive.beat] ? beat->arrive.beat
                                                                              : -1;
}

static bool refuse_circle(const fl_scene *scene, const bool *placed, fl_error *err) {
    const fl_beat *beats = scene->beats;
    int first = 0;
    while (placed[first])
        first++;
    // Any chain of waiting beats is in its circle after as many links as there are beats.
    for (int i = 0; i < scene->beat_count; i++)
        first = awaited(&beats[first], placed);
    for (int index = awaited(&beats[first], placed), met = first; index != met;
         index = awaited(&beats[index], placed))
        first = fl_mini(first, index);
    char chain[512] = "";
    size_t used = 0;
    int index = first;
    do {
        index = awaited(&beats[index], placed);
        char *end = chain + used;
        const char *joint = used ? ", which waits for" : "";
        const size_t room = sizeof chain - used;
        used += (size_t)(*beats[index].id ? snprintf(end, room, "%s \"%s\"", joint, beats[index].id)
                                          : snprintf(end, room, "%s beats[%d]", joint, index));
    } while (index != first && used < sizeof chain);
    return fl_fail(err, "%s: its time goes in a circle: it waits for%s", beats[first].where, chain);
}

static bool open_director(fl_director *director, fl_arena *scratch) {
    fl_scene *scene = director->scene;
    scene->cuts = NULL;
    scene->cut_count = 0;
    for (int i = 0; i < scene->actor_count; i++)
        scene->actors[i].direction = (fl_directions){0};
    director->standings = FL_NEW(scratch, fl_standing, scene->actor_count, director->err);
    return director->standings && fl_hand_out_props(director);
}

// A cut goes before the beats that start with it.
static double rank_of(const fl_beat *beat, double start) {
    return beat->verb == FL_VERB_CUT ? start - 1e-6 : start;
}

// The beats that wait for no other, as a heap, and for each beat a chain of those that wait for it.
struct agenda {
    const fl_beat *beats;
    bool *placed;
    struct due {
        double rank;
        int beat;
    } * heap;
    int count;
    int *first_waiting, *next_waiting; // counting from 1; 0 ends a chain
};

static bool is_sooner(struct due a, struct due b) {
    return a.rank != b.rank ? a.rank < b.rank : a.beat < b.beat;
}

static void offer(struct agenda *it, int index) {
    const fl_beat *beat = &it->beats[index];
    const int other = awaited(beat, it->placed);
    if (other >= 0) {
        it->next_waiting[index] = it->first_waiting[other];
        it->first_waiting[other] = index + 1;
        return;
    }
    const struct due due = {rank_of(beat, fl_when_time(beat->when, it->beats)), index};
    int at = it->count++;
    for (; at > 0 && is_sooner(due, it->heap[(at - 1) / 2]); at = (at - 1) / 2)
        it->heap[at] = it->heap[(at - 1) / 2];
    it->heap[at] = due;
}

static int take_soonest(struct agenda *it) {
    const int soonest = it->heap->beat;
    const struct due last = it->heap[--it->count];
    int at = 0;
    for (int child = 1; child < it->count; at = child, child = 2 * at + 1) {
        child += child + 1 < it->count && is_sooner(it->heap[child + 1], it->heap[child]);
        if (!is_sooner(it->heap[child], last))
            break;
        it->heap[at] = it->heap[child];
    }
    it->heap[at] = last;
    return soonest;
}

static void mark_placed(struct agenda *it, int index) {
    it->placed[index] = true;
    for (int waiting = it->first_waiting[index], next; waiting; waiting = next) {
        next = it->next_waiting[waiting - 1];
        offer(it, waiting - 1);
    }
}

bool fl_schedule(fl_scene *scene, bool strict, fl_arena *scratch, fl_error *err) {
    fl_director director = {.scene = scene, .strict = strict, .arena = scratch, .err = err};
    struct agenda agenda = {.beats = scene->beats,
                            .placed = FL_NEW(scratch, bool, scene->beat_count, err),
                            .heap = FL_NEW(scratch, struct due, scene->beat_count, err),
                            .first_waiting = FL_NEW(scratch, int, scene->beat_count, err),
                            .next_waiting = FL_NEW(scratch, int, scene->beat_count, err)};
    if (!agenda.placed || !agenda.heap || !agenda.first_waiting || !agenda.next_waiting ||
        !open_director(&director, scratch))
        return false;
    for (int i = 0; i < scene->beat_count; i++)
        offer(&agenda, i);
    for (int n = 0; n < scene->beat_count; n++) {
        if (agenda.count == 0)
            return refuse_circle(scene, agenda.placed, err);
        const int index = take_soonest(&agenda);
        fl_beat *beat = &scene->beats[index];
        beat->start = beat->end = fl_when_time(beat->when, scene->beats);
        if (!(beat->start >= 0 && beat->start <= FL_MAX_SECONDS))
            return fl_fail(err, "%s: would start at %g s; expected a time from 0 to %d",
                           beat->where, beat->start, FL_MAX_SECONDS);
        if (!fl_direct_beat(&director, beat))
            return false;
        mark_placed(&agenda, index);
    }
    return true;
}

static int by_start(const void *a, const void *b) {
    const fl_beat *p = *(const fl_beat *const *)a, *q = *(const fl_beat *const *)b;
    if (rank_of(p, p->start) != rank_of(q, q->start))
        return rank_of(p, p->start) < rank_of(q, q->start) ? -1 : 1;
    return (p > q) - (p < q);
}

bool fl_direct(fl_scene *scene, fl_arena *arena, fl_arena *scratch, fl_error *err) {
    fl_director director = {
        .scene = scene, .strict = true, .final = true, .arena = arena, .err = err};
    fl_beat **beats = FL_NEW(scratch, fl_beat *, scene->beat_count, err);
    if (!beats || !open_director(&director, scratch))
        return false;
    for (int i = 0; i < scene->beat_count; i++)
        beats[i] = &scene->beats[i];
    qsort((void *)beats, (size_t)scene->beat_count, sizeof(fl_beat *), by_start);
    bool ok = true;
    for (int i = 0; ok && i < scene->beat_count; i++)
        ok = fl_direct_beat(&director, beats[i]);
    for (int i = 0; ok && i < scene->actor_count; i++) {
        fl_actor *actor = &scene->actors[i];
        fl_directions *direction = &actor->direction;
        ok = fl_lay_route(scene, actor, arena, err) && fl_plan_openings(scene, i, arena, err) &&
             fl_track_moods(&direction->moods, actor->mood, direction->emotes,
                            direction->emote_count, arena, err);
    }
    return ok;
}
