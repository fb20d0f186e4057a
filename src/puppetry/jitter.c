#include "puppetry/jitter.h"

#include "core/search.h"

#include <stdlib.h>

static fl_quat combine(fl_quat a, double ka, fl_quat b, double kb) {
    return (fl_quat){fl_add3(fl_scale3(a.v, ka), fl_scale3(b.v, kb)), a.w * ka + b.w * kb};
}

static double distance(fl_quat a, fl_quat b) {
    const fl_quat gap = combine(a, 1, b, -1);
    return sqrt(fl_quat_dot(gap, gap));
}

// q and -q are one rotation, and the nearer of the two makes the short way round.
static fl_quat beside(fl_quat value, fl_quat other, bool turns) {
    return turns ? fl_quat_scale(value, fl_sign(fl_quat_dot(value, other))) : value;
}

bool fl_arrivals_add(fl_arrivals *track, double t, fl_quat value, fl_arena *arena, fl_error *err) {
    if (!FL_APPEND(arena, track->at, track->count, err))
        return false;
    fl_arrival *added = &track->at[track->count - 1];
    *added =
        (fl_arrival){t, track->count > 1 ? beside(value, added[-1].value, track->turns) : value};
    return true;
}

double fl_arrivals_seam(const fl_arrivals *track) {
    const fl_arrival *at = track->at;
    const int last = track->count - 1;
    double longest = 0;
    for (int i = 0; i < last; i++)
        longest = fmax(longest, distance(at[i].value, at[i + 1].value));
    if (longest == 0)
        return 0;
    const double gap = distance(beside(at[0].value, at[last].value, track->turns), at[last].value);
    return gap / longest * (at[last].t - at[0].t) / last;
}

// Messages that came in a bunch were held up: the last keeps its time, and the others go back into
// the wait before it.
static void spread_bunches(fl_arrival *at, int count) {
    const double period = fmax((at[count - 1].t - at[0].t) / (count - 1), 1e-3);
    for (int first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && at[last + 1].t - at[last].t < period / 4 &&
               at[last + 1].t - at[last].t < 0.02)
            last++;
        const double step =
            first > 0 ? (at[last].t - at[first - 1].t) / (last - first + 1) : period;
        for (int i = first; i < last; i++)
            at[i].t = at[last].t - (last - i) * step;
    }
}

// When an arrival would have come had it and its neighbours kept time. The means of a window that
// is centred rise as the times do, and shift nothing early or late.
static double even_time(const fl_arrival *at, int count, int i) {
    const int reach = fl_mini(5, fl_mini(i, count - 1 - i));
    double sum = 0;
    for (int k = -reach; k <= reach; k++)
        sum += at[i + k].t * (reach + 1 - abs(k));
    return sum / ((reach + 1) * (reach + 1));
}

// The squared acceleration, summed, were each time moved that share of the way to `even`.
static double roughness(const fl_arrival *at, const double *even, int count, double share) {
    double sum = 0, span_before = 0;
    fl_quat before = {0};
    for (int i = 1; i < count; i++) {
        const double span = fl_lerp(at[i].t - at[i - 1].t, even[i] - even[i - 1], share);
        const fl_quat speed = combine(at[i].value, 1 / span, at[i - 1].value, -1 / span);
        if (i > 1)
            sum += pow(distance(speed, before), 2) / (span + span_before);
        before = speed;
        span_before = span;
    }
    return sum;
}

// Uneven gaps may be the pipe's doing, or the plug-in may really have sampled unevenly. The values
// tell which: the true times are those that make the motion smoothest.
static void even_out(fl_arrival *at, double *even, int count) {
    for (int i = 0; i < count; i++)
        even[i] = even_time(at, count, i);
    double best = 0, least = 0.8 * roughness(at, even, count, 0);
    for (int quarter = 1; quarter <= 4; quarter++) {
        const double rough = roughness(at, even, count, quarter / 4.0);
        if (rough < least) {
            least = rough;
            best = quarter / 4.0;
        }
    }
    for (int i = 0; i < count; i++)
        at[i].t = fl_lerp(at[i].t, even[i], best);
}

// A long silence is no jitter, so the stretches on either side of one are evened apart.
static void retime(fl_arrival *at, double *scratch, int count) {
    spread_bunches(at, count);
    const double silence = 3 * (at[count - 1].t - at[0].t) / (count - 1);
    for (int first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && at[last + 1].t - at[last].t < silence)
            last++;
        even_out(at + first, scratch, last - first + 1);
    }
}

bool fl_arrivals_settle(fl_arrivals *track, double expiry, fl_arena *arena, fl_error *err) {
    fl_arrival *at = track->at;
    double *scratch = FL_NEW(arena, double, track->count, err);
    for (int first = 0, last = 0; scratch && first < track->count; first = ++last) {
        while (last + 1 < track->count && at[last + 1].t - at[last].t <= expiry)
            last++;
        if (!FL_APPEND(arena, track->spells, track->spell_count, err))
            return false;
        // It eases in ahead of its first message, as far as the take's start allows.
        track->spells[track->spell_count - 1] =
            (fl_spell){fmax(at[first].t - FL_TAKE_EASE, 0), at[last].t + expiry, first, last};
        if (last > first)
            retime(at + first, scratch, last - first + 1);
    }
    return scratch != NULL;
}

// The mean of the speeds on either side, held to what cannot overshoot (Fritsch and Carlson, 1980).
static double blend_speeds(double before, double after, double share) {
    const double most = before * after > 0 ? 3 * fmin(fabs(before), fabs(after)) : 0;
    return fl_clamp(fl_lerp(before, after, share), -most, most);
}

static fl_quat speed_at(const fl_arrival *at, int count, int i) {
    if (i == 0 || i == count - 1)
        return (fl_quat){0};
    const double early = at[i].t - at[i - 1].t, late = at[i + 1].t - at[i].t;
    const double share = early / (early + late);
    const fl_quat a = combine(at[i].value, 1 / early, at[i - 1].value, -1 / early);
    const fl_quat b = combine(at[i + 1].value, 1 / late, at[i].value, -1 / late);
    return (fl_quat){{blend_speeds(a.v.x, b.v.x, share), blend_speeds(a.v.y, b.v.y, share),
                      blend_speeds(a.v.z, b.v.z, share)},
                     blend_speeds(a.w, b.w, share)};
}

static fl_reading read_spell(const fl_arrivals *track, const fl_spell *spell, double t) {
    const fl_arrival *at = track->at + spell->first;
    const int count = spell->last - spell->first + 1, i = FL_LAST_UP_TO(at, count, t);
    const double weight = fl_smooth(t, spell->from, spell->from + FL_TAKE_EASE) *
                          (1 - fl_smooth(t, spell->to, spell->to + FL_TAKE_EASE));
    if (i < 0 || i == count - 1)
        return (fl_reading){at[fl_maxi(i, 0)].value, weight};
    const double span = at[i + 1].t - at[i].t, u = (t - at[i].t) / span, eased = fl_smooth(u, 0, 1);
    const fl_quat lean = combine(speed_at(at, count, i), 1 - u, speed_at(at, count, i + 1), -u);
    return (fl_reading){combine(combine(at[i].value, 1 - eased, at[i + 1].value, eased), 1, lean,
                                span * u * (1 - u)),
                        weight};
}

fl_reading fl_arrivals_read(const fl_arrivals *track, double t) {
    const int index = FL_LAST_UP_TO(track->spells, track->spell_count, t);
    if (index < 0)
        return (fl_reading){FL_NO_TURN, 0};
    const fl_reading now = read_spell(track, &track->spells[index], t);
    if (index == 0 || now.weight == 1)
        return now;
    // It may come back while it is still being let go.
    const fl_reading old = read_spell(track, &track->spells[index - 1], t);
    const double weight = fl_lerp(old.weight, 1, now.weight);
    const double share = weight > 0 ? now.weight / weight : 1;
    return (fl_reading){
        combine(beside(old.value, now.value, track->turns), 1 - share, now.value, share), weight};
}
