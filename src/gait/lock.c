#include "gait/lock.h"

#include "core/search.h"

#include <string.h>

enum {
    // Ticks. A pinned foot comes down, and goes up, through the contact height within its stance,
    // so that it is clear of the ground whenever it travels.
    SETTLE = 5,
    LEAST_STANCE = 2 * SETTLE + 2,
    LEAST_SWING = 24,
    FRAME = 10,           // at 24 fps
    ADDED_SWING = 56,     // of a step put into a stance that drifts too far
    HORIZON = 4096,       // how far ahead the drift matters, once it is known that a step is due
    CORRECTION_LIFE = 144 // in a long swing, a stance's correction is gone after this
};
// In leg lengths: the furthest that a pinned foot may be from where the clips have it, and the most
// that the hips may have to sink for it.
static const double most_drift = 0.45, most_sink = 0.1;

struct locker {
    const fl_survey *survey;
    const fl_walker *walker;
    int leg;
    fl_stances *list;
    // At each tick of the stretch in hand: the correction that has built up, and the sum of those.
    double *shifts, *sums;
    fl_arena *arena, *scratch;
    fl_error *err;
};

static const fl_leg_pose *pose_at(const struct locker *k, int tick) {
    return &fl_survey_at(k->survey, tick)->legs[k->leg];
}

static int lowest_point(const fl_leg_pose *pose) {
    int lowest = 0;
    for (int i = 1; i < pose->sole_count; i++)
        if (pose->sole[i].y < pose->sole[lowest].y)
            lowest = i;
    return lowest;
}

static double posed_gap(const fl_body *body, int leg) {
    const fl_leg_pose *pose = &body->legs[leg];
    return pose->sole[lowest_point(pose)].y - pose->depth - body->root.y;
}

// The correction needed to hold the foot's lowest point still, from one tick to the next.
static double slip(const struct locker *k, int tick) {
    const fl_leg_pose *pose = pose_at(k, tick);
    const int lowest = lowest_point(pose);
    const double from = pose->sole[lowest].x;
    return from - pose_at(k, tick + 1)->sole[lowest].x;
}

static void measure_drift(struct locker *k, int first, int last) {
    k->shifts[first] = k->sums[first] = 0;
    for (int tick = first; tick < last; tick++) {
        k->shifts[tick + 1] = k->shifts[tick] + slip(k, tick);
        k->sums[tick + 1] = k->sums[tick] + k->shifts[tick + 1];
    }
}

// The correction at a tick of a stance, given that over all of it they average 0.
static double correction(const struct locker *k, int first, int last, int tick) {
    return k->shifts[tick] -
           (k->sums[last] - k->sums[first] + k->shifts[first]) / (last - first + 1);
}

// The range of a stance's corrections if any is past `limit`, or else 0.
static double excessive_drift(const struct locker *k, int first, int last, double limit) {
    const double offset = correction(k, first, last, first) - k->shifts[first];
    double low = INFINITY, high = -INFINITY;
    bool excessive = false;
    for (int tick = first; tick <= last && !(excessive && tick - first > HORIZON); tick++) {
        low = fmin(low, k->shifts[tick] + offset);
        high = fmax(high, k->shifts[tick] + offset);
        excessive = high > limit || low < -limit;
    }
    return excessive ? high - low : 0;
}

// The tick by which the correction has covered `distance` of its range.
static int drifted_by(const struct locker *k, int first, int last, double distance) {
    double low = k->shifts[first], high = low;
    int tick = first;
    for (; tick < last && high - low < distance; tick++) {
        low = fmin(low, k->shifts[tick + 1]);
        high = fmax(high, k->shifts[tick + 1]);
    }
    return tick;
}

static fl_foot_goal seat(const fl_walker *walker, const fl_leg_pose *pose, double shift,
                         double tilt, double gap) {
    double y = -INFINITY;
    for (int i = 0; i < pose->sole_count; i++) {
        const fl_vec3 at = fl_sole_offset(pose, i, tilt, tilt);
        y = fmax(y, fl_ground_at(walker->ground, pose->ankle.x + shift + at.x) - at.y);
    }
    return (fl_foot_goal){
        {shift, y + pose->depth + gap - pose->ankle.y, 0}, tilt, tilt, 0, gap == 0, 0};
}

static double pinned_x(const fl_leg_pose *pose, int point, double tilt) {
    return pose->ankle.x + fl_sole_offset(pose, point, tilt, tilt).x;
}

static fl_stance_end end_of(const struct locker *k, const fl_stance *stance, const fl_pin *pin,
                            int tick) {
    const fl_body *body = fl_survey_at(k->survey, tick);
    return (fl_stance_end){tick, pin->x - pinned_x(&body->legs[k->leg], pin->point, stance->tilt),
                           posed_gap(body, k->leg)};
}

// How high each sole point is above the lowest, over the ground at a print.
static void heights_on(const struct locker *k, const fl_leg_pose *pose, fl_footprint print,
                       double *heights) {
    const double heel = fl_sole_offset(pose, 0, print.tilt, print.tilt).x;
    double lowest = INFINITY;
    for (int i = 0; i < pose->sole_count; i++) {
        const fl_vec3 at = fl_sole_offset(pose, i, print.tilt, print.tilt);
        heights[i] = at.y - fl_ground_at(k->walker->ground, print.heel.x + at.x - heel);
        lowest = fmin(lowest, heights[i]);
    }
    for (int i = 0; i < pose->sole_count; i++)
        heights[i] -= lowest;
}

static double apart(const fl_leg_pose *pose, int from, int to, double tilt) {
    return fl_sole_offset(pose, from, tilt, tilt).x - fl_sole_offset(pose, to, tilt, tilt).x;
}

// The most slip that a frame could see if the pin passed between two points at a tick: as far as
// they move against each other while both are down. A little is added, so that it is not passed for
// nothing.
static double cost_of_passing(const struct locker *k, fl_footprint print, int tick, int from,
                              int to) {
    const double height = k->walker->height, now = apart(pose_at(k, tick), from, to, print.tilt);
    double cost = 0;
    for (int way = -1; way <= 1; way += 2)
        for (int away = 1; away <= FRAME; away++) {
            const fl_leg_pose *pose = pose_at(k, tick + way * away);
            double heights[FL_MAX_SOLE_POINTS] = {0};
            heights_on(k, pose, print, heights);
            cost = fmax(cost, fabs(apart(pose, from, to, print.tilt) - now));
            if (fmax(heights[from], heights[to]) > FL_CONTACT_HEIGHT * height)
                break;
        }
    return cost + 1e-5 * height;
}

// Chooses a sole point to pin at each tick, one that is down, so that the least slip comes of
// passing the pin on (Viterbi's algorithm). Toes that curl while the heel is down make the choice
// matter.
static const unsigned char *choose_pins(const struct locker *k, int first, int last,
                                        fl_footprint print) {
    const int count = pose_at(k, first)->sole_count;
    unsigned char *came =
        FL_NEW(k->scratch, unsigned char, (last - first + 1) * (count + 1), k->err);
    if (!came)
        return NULL;
    unsigned char *chosen = came + (last - first + 1) * count;
    double costs[FL_MAX_SOLE_POINTS] = {0};
    int best = 0;
    for (int tick = first; tick <= last; tick++) {
        double next[FL_MAX_SOLE_POINTS], heights[FL_MAX_SOLE_POINTS] = {0};
        heights_on(k, pose_at(k, tick), print, heights);
        for (int to = 0; to < count; to++) {
            int from = to;
            next[to] = costs[to];
            for (int other = 0; other < count; other++) {
                const double cost = costs[other] < next[to]
                                        ? costs[other] + cost_of_passing(k, print, tick, other, to)
                                        : INFINITY;
                from = cost < next[to] ? other : from;
                next[to] = fmin(cost, next[to]);
            }
            next[to] += 1000 * fmax(heights[to] - 0.85 * FL_CONTACT_HEIGHT * k->walker->height, 0);
            came[(tick - first) * count + to] = (unsigned char)from;
        }
        memcpy(costs, next, (size_t)count * sizeof *costs);
    }
    for (int i = 0; i < count; i++)
        best = costs[i] < costs[best] ? i : best;
    for (int tick = last; tick >= first; tick--) {
        chosen[tick - first] = (unsigned char)best;
        best = came[(tick - first) * count + best];
    }
    return chosen;
}

static bool add_stance(struct locker *k, int first, int last, double shift) {
    const fl_leg_pose *pose = pose_at(k, first);
    const fl_vec3 heel = fl_add3(pose->sole[0], (fl_vec3){shift, 0, 0});
    const fl_footprint print = fl_footprint_at(k->walker, pose, heel);
    const unsigned char *points = choose_pins(k, first, last, print);
    fl_stance *stance =
        points ? FL_APPEND(k->arena, k->list->stances, k->list->count, k->err) : NULL;
    if (!stance)
        return false;
    stance->tilt = print.tilt;
    shift += print.heel.x - heel.x;
    fl_pin pin = {.point = -1};
    for (int tick = first; tick <= last; tick++) {
        const int point = points[tick - first];
        if (point == pin.point)
            continue;
        pose = pose_at(k, tick);
        if (pin.point >= 0)
            shift = pin.x - pinned_x(pose, pin.point, stance->tilt);
        pin = (fl_pin){tick, point, pinned_x(pose, point, stance->tilt) + shift,
                       fl_xy(fl_sub3(pose->sole[point], pose->sole[fl_maxi(pin.point, 0)]))};
        if (!FL_APPEND(k->arena, stance->pins, stance->pin_count, k->err))
            return false;
        stance->pins[stance->pin_count - 1] = pin;
        if (tick == first)
            stance->first = end_of(k, stance, &pin, first);
    }
    stance->last = end_of(k, stance, &pin, last);
    return true;
}

static bool strains(const struct locker *k, int tick, double shift) {
    const fl_leg_pose *pose = pose_at(k, tick);
    const double out = pose->end.x + shift - pose->hip.x;
    const double down = pose->hip.y - pose->end.y - most_sink * k->walker->leg_length;
    return fabs(out) > fabs(pose->end.x - pose->hip.x) && hypot(out, fmax(down, 0)) > pose->reach;
}

// Cuts a stance short at each end where the leg would not reach, and says whether it had to.
static bool trim(const struct locker *k, int *first, int *end) {
    const int length = *end - *first;
    while (*end - *first > LEAST_STANCE) {
        const bool late = *first > 0 && strains(k, *first, correction(k, *first, *end, *first));
        const bool early = strains(k, *end, correction(k, *first, *end, *end));
        if (!late && !early)
            break;
        *first += late;
        *end -= early;
    }
    return *end - *first < length;
}

// Pins a stretch of ticks, breaking it with a step wherever the clips carry the foot too far, as
// a fade between two clips can.
static bool pin_down(struct locker *k, int first, int last) {
    const double limit = most_drift * k->walker->leg_length;
    measure_drift(k, first, last);
    for (int end = last; first == 0 || last - first >= LEAST_STANCE - 1;) {
        const int swing = fl_mini(ADDED_SWING, end - first - 2 * LEAST_STANCE);
        const double drift = swing >= LEAST_SWING ? excessive_drift(k, first, end, limit) : 0;
        if (drift > 0) {
            const int middle = drifted_by(k, first, end, fmin(drift / 2, limit));
            end = fl_maxi(first + LEAST_STANCE,
                          fl_mini(middle - swing / 2, end - swing - LEAST_STANCE));
            continue;
        }
        if (trim(k, &first, &end))
            continue;
        if (!add_stance(k, first, end, correction(k, first, end, first)))
            return false;
        first = end + fl_maxi(LEAST_SWING, fl_mini(ADDED_SWING, last - end - LEAST_STANCE));
        end = last;
    }
    return true;
}

static bool find_stances(struct locker *k) {
    const int end = k->survey->last;
    int first = -1, last = -1;
    for (int tick = 0; tick <= end + LEAST_SWING + 1; tick++) {
        if (tick <= end && pose_at(k, tick)->stance >= 0.5) {
            first = first < 0 ? tick : first;
            last = tick;
        } else if (first >= 0 && tick - last > LEAST_SWING) {
            if (!pin_down(k, first, last))
                return false;
            first = -1;
        }
    }
    return true;
}

bool fl_plan_locks(fl_lock_plan *plan, const fl_survey *survey, fl_arena *arena, fl_arena *scratch,
                   fl_error *err) {
    *plan = (fl_lock_plan){.walker = survey->walker};
    struct locker k = {.survey = survey,
                       .walker = survey->walker,
                       .shifts = FL_NEW(scratch, double, survey->last + 1, err),
                       .sums = FL_NEW(scratch, double, survey->last + 1, err),
                       .arena = arena,
                       .scratch = scratch,
                       .err = err};
    bool ok = k.shifts && k.sums;
    for (; ok && k.leg < survey->walker->leg_count; k.leg++) {
        k.list = &plan->legs[k.leg];
        ok = find_stances(&k);
    }
    return ok;
}

int fl_stance_touches(const fl_stance *stance) {
    return stance->first.tick == 0 ? 0 : stance->first.tick + SETTLE;
}

// The turn that keeps a foot from rolling for one frame's time while pin `p` takes over. Some frame
// then finds both points still, and none sees the old one move after the new one has.
static double dwell(const fl_stance *stance, int p, double tick, const fl_leg_pose *pose) {
    if (p < 1 || p >= stance->pin_count)
        return 0;
    const fl_pin *pin = &stance->pins[p];
    if (pin->point >= pose->foot_points || pin[-1].point >= pose->foot_points)
        return 0; // toes move on their own, and turning the foot would not still them
    double room = pin->tick - pin[-1].tick;
    if (tick >= pin->tick)
        room = (p + 1 < stance->pin_count ? pin[1].tick : stance->last.tick) - pin->tick;
    const double share =
        1 - fl_smooth(fabs(tick - pin->tick), fmin(FRAME / 2.0, room / 2), fmin(2 * FRAME, room));
    const fl_vec2 now = fl_xy(fl_sub3(pose->sole[pin->point], pose->sole[pin[-1].point]));
    return share * fl_angle_between(now, pin->handed);
}

static fl_foot_goal in_stance(const fl_lock_plan *plan, const fl_stance *stance, double tick,
                              const fl_leg_pose *pose) {
    const int p = fl_maxi(FL_LAST_BY_TICK(stance->pins, stance->pin_count, tick), 0);
    const fl_pin *pin = &stance->pins[p];
    const double down = fmin(fl_ramp(tick, stance->first.tick, fl_stance_touches(stance)),
                             1 - fl_ramp(tick, stance->last.tick - SETTLE, stance->last.tick));
    const double turn =
        stance->tilt + dwell(stance, p, tick, pose) + dwell(stance, p + 1, tick, pose);
    return seat(plan->walker, pose, pin->x - pinned_x(pose, pin->point, turn), turn,
                (1 - down) * fl_clearance(plan->walker));
}

// How much higher a swinging foot must be to go over a step in the ground by a ramp, and not at a
// jump.
static double over_steps(const fl_walker *walker, const fl_leg_pose *pose,
                         const fl_foot_goal *goal) {
    double plain = -INFINITY, ramped = -INFINITY;
    for (int i = 0; i < pose->sole_count; i++) {
        const fl_vec3 at = fl_sole_offset(pose, i, goal->turn, goal->turn);
        const double x = pose->ankle.x + goal->move.x + at.x;
        plain = fmax(plain, fl_ground_at(walker->ground, x) - at.y);
        ramped = fmax(ramped, fl_ground_ramped(walker->ground, x, walker->leg_length / 2) - at.y);
    }
    return ramped - plain;
}

// As far as a foot is `free` of its stances: out of reach it comes in, rather than the hips down;
// and close under the hip, where the knee would whip round, it uses its `room` to pass lower.
static void keep_within_reach(const fl_leg_pose *pose, double room, double free,
                              fl_foot_goal *goal) {
    const fl_vec3 out = fl_sub3(fl_add3(pose->end, goal->move), pose->hip);
    const double length = fl_length3(out), excess = length - fl_easy_reach(pose);
    const double least = fmin(fl_length3(fl_sub3(pose->end, pose->hip)), 0.6 * pose->reach);
    if (excess > 0 && out.y < 0)
        goal->move = fl_sub3(goal->move, fl_scale3(out, free * excess / length));
    else if (length < least)
        goal->move.y -=
            free * fmin(room, out.y + sqrt(least * least - out.x * out.x - out.z * out.z));
}

// Either stance may be missing.
static fl_foot_goal in_swing(const fl_lock_plan *plan, const fl_stance *before,
                             const fl_stance *after, double tick, const fl_body *body, int leg) {
    const fl_stance none = {0};
    const double from = before ? (double)before->last.tick : -INFINITY,
                 to = after ? (double)after->first.tick : INFINITY;
    const double life = fmin(to - from, CORRECTION_LIFE);
    const double leaving = before ? 1 - fl_smooth(tick, from, from + life) : 0;
    const double coming = after ? fl_smooth(tick, to - life, to) : 0;
    const fl_stance *a = before ? before : &none, *b = after ? after : &none;
    const double clearance = fl_clearance(plan->walker);
    // The further a correction carries the foot, the more it must look like a step.
    const fl_leg_pose *pose = &body->legs[leg];
    const double hop =
        fmin(0.4 * leaving * coming * fabs(a->last.shift - b->first.shift), 0.08 * pose->reach);
    const double gap = posed_gap(body, leg) + leaving * (clearance - a->last.gap) +
                       coming * (clearance - b->first.gap);
    const double shift = leaving * a->last.shift + coming * b->first.shift,
                 tilt = leaving * a->tilt + coming * b->tilt;
    const double height = fmax(gap, clearance + hop);
    fl_foot_goal goal = seat(plan->walker, pose, shift, tilt, height);
    const double free = fl_smooth(fmin(tick - from, to - tick), 0, LEAST_SWING / 2.0);
    goal.move.y += free * over_steps(plan->walker, pose, &goal);
    keep_within_reach(pose, height - clearance, free, &goal);
    return goal;
}

fl_foot_goal fl_lock_goal(const fl_lock_plan *plan, int leg, double t, const fl_body *body) {
    const fl_stances *list = &plan->legs[leg];
    const double tick = t * FL_TICK_RATE + 1e-6;
    const int low = FL_LAST_BY_TICK(list->stances, list->count, tick), high = low + 1;
    if (low >= 0 && tick <= list->stances[low].last.tick)
        return in_stance(plan, &list->stances[low], tick, &body->legs[leg]);
    return in_swing(plan, low < 0 ? NULL : &list->stances[low],
                    high < list->count ? &list->stances[high] : NULL, tick, body, leg);
}
