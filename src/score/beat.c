#include "score/beat.h"

#include "core/limits.h"

#include <stdio.h>

double fl_when_time(fl_when when, const fl_beat *beats) {
    if (when.beat < 0)
        return when.offset;
    const double t = (when.end ? beats[when.beat].end : beats[when.beat].start) + when.offset;
    return round(t * 1e9) / 1e9; // so that 0.1 + 0.2 - 0.3 is not before the film
}

static bool place(fl_beat *beats, int index, fl_error *err) {
    fl_beat *beat = &beats[index];
    beat->start = fl_when_time(beat->when, beats);
    beat->end = beat->start + beat->length;
    return (beat->start >= 0 && beat->start <= FL_MAX_SECONDS) ||
           fl_fail(err, "%s: would start at %g s; expected a time from 0 to %d", beat->where,
                   beat->start, FL_MAX_SECONDS);
}

static bool refuse_circle(const fl_beat *beats, int first, fl_error *err) {
    char chain[512] = "";
    size_t used = 0;
    int index = first;
    do {
        index = beats[index].when.beat;
        char *end = chain + used;
        const char *joint = used ? ", which waits for" : "";
        const size_t room = sizeof chain - used;
        used += (size_t)(*beats[index].id ? snprintf(end, room, "%s \"%s\"", joint, beats[index].id)
                                          : snprintf(end, room, "%s beats[%d]", joint, index));
    } while (index != first && used < sizeof chain);
    return fl_fail(err, "%s: its time goes in a circle: it waits for%s", beats[first].where, chain);
}

// Each beat waits for at most one other, so a chain is followed back and then placed forwards.
bool fl_schedule(fl_beat *beats, int count, fl_arena *scratch, fl_error *err) {
    enum { UNSEEN, WAITING, PLACED };
    int *states = FL_NEW(scratch, int, count, err), *chain = FL_NEW(scratch, int, count, err);
    if (!states || !chain)
        return false;
    for (int i = 0; i < count; i++) {
        int depth = 0, index = i;
        for (; index >= 0 && states[index] == UNSEEN; index = beats[index].when.beat) {
            states[index] = WAITING;
            chain[depth++] = index;
        }
        if (index >= 0 && states[index] == WAITING)
            return refuse_circle(beats, index, err);
        while (depth-- > 0) {
            if (!place(beats, chain[depth], err))
                return false;
            states[chain[depth]] = PLACED;
        }
    }
    return true;
}
