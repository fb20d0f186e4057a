// When each foot lifts, and where it lands.
//
// Timing comes first, from the distance that the homes travel: a foot lifts on its beat of the
// rota, or sooner if its home would otherwise leave it more than the threshold behind. Its landing
// is chosen only once its next lift is known, in the middle of the ground that its home covers
// meanwhile. So a foot is never far from home, whatever the path does next.
#include "gait/steps.h"

#include "gait/odometer.h"

// A foot may be left this many thresholds behind before the rota must give way.
static const double forbearance = 1.1;
// In leg lengths: at rest, a foot nearer its home than this stays where it is.
static const double settled = 0.04, unsettled = 0.16;
// Seconds: the most that a first step anticipates a start, and the shortest stance.
static const double anticipation = 0.12, least_stance = 0.05;

struct foot {
    double deadline; // the odometer reading by which it must lift, if its print is placed
    bool open;       // its last step has no print yet
    bool done;       // with this bout
    bool loose;      // the planner has let go of it
};

struct planner {
    fl_step_plan *plan;
    const fl_walker *walker;
    const fl_survey *survey;
    fl_mileage mileage;
    fl_rota rota;
    struct foot feet[FL_MAX_LEGS];
    fl_bout bout;
    int next_start; // of the following bout
    int until;      // the next flight, or one past the last tick
    bool flies;     // which of those
    fl_arena *arena;
    fl_error *err;
};

// One or two beats of the rota, lifted together.
struct turn {
    unsigned legs;
    int beats;
};

static bool has(unsigned legs, int leg) {
    return (legs >> leg) & 1;
}

static fl_step *last_step(const struct planner *p, int leg) {
    const fl_steps *list = &p->plan->legs[leg];
    return &list->steps[list->count - 1];
}

static fl_vec3 walking_home(const struct planner *p, int leg, int tick) {
    return fl_walking_home(p->walker, fl_survey_at(p->survey, tick), leg);
}

static fl_vec3 resting_home(const struct planner *p, int leg, int tick) {
    return fl_survey_at(p->survey, tick)->legs[leg].sole[0];
}

static double reading(const struct planner *p, int tick) {
    return fl_mileage_at(&p->mileage, tick);
}

static fl_stride stride_from(const struct planner *p, int tick) {
    const int from = fl_maxi(tick, p->bout.start);
    const double speed = fl_mileage_speed(&p->mileage, from, from + fl_ticks(0.5));
    const fl_body *body = fl_survey_at(p->survey, from);
    fl_gait_def def = p->plan->def;
    // No mood can afford short steps at a run.
    if (body->stride > 0)
        def.threshold *= fl_lerp(body->stride, 1, fl_ramp(speed / p->walker->leg_length, 1.4, 3));
    if (body->tempo > 0)
        def.tempo *= body->tempo;
    return fl_stride_at(&def, p->walker, speed, p->rota.turns);
}

static bool add_step(struct planner *p, int leg, int lift, int land) {
    fl_steps *list = &p->plan->legs[leg];
    fl_step *step = FL_APPEND(p->arena, list->steps, list->count, p->err);
    if (!step)
        return false;
    const double speed = fl_mileage_speed(&p->mileage, lift, land);
    *step = (fl_step){.lift = lift,
                      .land = land,
                      .pace = speed / p->walker->leg_length,
                      .running = speed > p->plan->def.overlap};
    p->feet[leg].open = true;
    return true;
}

// The foot is as it is posed at `tick`.
static void place(struct planner *p, int leg, fl_vec3 heel, int tick) {
    fl_step *step = last_step(p, leg);
    const fl_body *body = fl_survey_at(p->survey, tick);
    const fl_leg_pose *pose = &body->legs[leg];
    step->heading = atan2(body->forward.z, body->forward.x);
    step->print = fl_footprint_at(p->walker, pose, heel);
    step->facing = fl_sign(pose->sole[pose->sole_count - 1].x - pose->sole[0].x);
    p->feet[leg].open = false;
}

// Where a placed foot has its heel by `tick`, if it has swivelled since.
static fl_vec3 heel_of(const struct planner *p, int leg, int tick) {
    const fl_footprint *print = &last_step(p, leg)->print;
    fl_vec3 heel = print->heel;
    if (p->walker->swivels)
        heel.x += print->instep - fl_instep(&fl_survey_at(p->survey, tick)->legs[leg]);
    return heel;
}

// How far a placed foot is from its resting home. Depth is seen foreshortened, so it counts for
// more.
static double astray(const struct planner *p, int leg, int tick) {
    const fl_footprint *print = &last_step(p, leg)->print;
    const fl_leg_pose *pose = &fl_survey_at(p->survey, tick)->legs[leg];
    return hypot(fl_level_distance(heel_of(p, leg, tick),
                                   fl_footprint_at(p->walker, pose, pose->sole[0]).heel),
                 3 * (print->depth - pose->depth));
}

// Puts an open step in the middle of the ground that its home covers until `until`, or a little
// beyond where the leg would otherwise be longest as it leaves: on a flat foot, or going uphill. A
// foot that rolls lands short of the middle, since its rising heel lengthens the leg behind, unless
// the body stops over it.
static void place_midway(struct planner *p, int leg, int until) {
    const int from = fl_mini(last_step(p, leg)->land, until);
    fl_box covered = fl_box_empty();
    for (int tick = from; tick <= until; tick++) {
        const fl_vec3 home = walking_home(p, leg, tick);
        covered = fl_box_add(covered, (fl_vec2){home.x, home.z});
    }
    const fl_vec3 first = walking_home(p, leg, from),
                  way = fl_sub3(walking_home(p, leg, until), first);
    const double climb =
        fl_ground_at(p->walker->ground, first.x + way.x) - fl_ground_at(p->walker->ground, first.x);
    const bool stops = reading(p, p->bout.end) - reading(p, until) < 0.2 * p->walker->leg_length;
    const double bias = fl_lerp(0.06, stops ? 0.14 : -0.09, p->plan->def.roll) +
                        0.15 * fl_clamp(climb / (0.3 * p->walker->leg_length), -1, 1);
    const fl_vec2 middle = fl_mix(covered.min, covered.max, 0.5);
    place(p, leg, (fl_vec3){middle.x + bias * way.x, 0, middle.y + bias * way.z},
          (from + until) / 2);
}

// Puts a foot down at once, where its home is at `when`.
static bool put_down(struct planner *p, int leg, int tick, int when) {
    p->feet[leg].loose = false;
    if (!add_step(p, leg, tick, tick))
        return false;
    place(p, leg, resting_home(p, leg, when), when);
    return true;
}

// Ends a foot's part in the bout if it can stand at its last home for all the rest of it.
static bool try_to_finish(struct planner *p, int leg, double threshold) {
    const int end = p->bout.end, from = fl_maxi(last_step(p, leg)->land, p->bout.start);
    // A swing that a flight overtakes must not aim for the ground that is flown over.
    const int rest = fl_mini(fl_maxi(end, from), p->until);
    const fl_vec3 home = resting_home(p, leg, rest);
    if (reading(p, end) - reading(p, from) > 3 * threshold)
        return false;
    if (!p->feet[leg].open && astray(p, leg, rest) > settled * p->walker->leg_length)
        return false;
    const double allowed = fmax(forbearance * threshold,
                                fl_level_distance(home, walking_home(p, leg, end)) + threshold / 4);
    for (int tick = from; tick < end; tick++)
        if (fl_level_distance(home, walking_home(p, leg, tick)) > allowed)
            return false;
    if (p->feet[leg].open)
        place(p, leg, home, rest);
    return p->feet[leg].done = true;
}

static struct turn turn_at(const struct planner *p, int beat, bool trots) {
    const fl_rota *rota = &p->rota;
    struct turn turn = {rota->beats[beat % rota->beat_count], 1};
    if (trots && rota->can_trot && beat % 2 == 1)
        turn = (struct turn){turn.legs | rota->beats[(beat + 1) % rota->beat_count], 2};
    return turn;
}

static double deadline_of(const struct planner *p, unsigned legs, double threshold) {
    double deadline = INFINITY;
    for (int leg = 0; leg < p->walker->leg_count; leg++) {
        const struct foot *foot = &p->feet[leg];
        if (has(legs, leg) && !foot->done)
            deadline = fmin(deadline, foot->open ? reading(p, last_step(p, leg)->land) +
                                                       2 * forbearance * threshold
                                                 : foot->deadline);
    }
    return deadline;
}

// The reading at which to lift `beat`, no later than `wanted`, so that every turn of the coming
// round meets its deadline at even spacing.
static double hurried(const struct planner *p, int beat, double since, double wanted,
                      fl_stride stride) {
    for (int n = 1, ahead = 0; ahead < p->rota.beat_count; n++) {
        const struct turn turn = turn_at(p, beat + ahead, stride.trots);
        wanted = fmin(wanted, since + (deadline_of(p, turn.legs, stride.threshold) - since) / n);
        ahead += turn.beats;
    }
    return wanted;
}

static unsigned rivals_of(const struct planner *p, unsigned legs) {
    unsigned rivals = 0;
    for (int leg = 0; leg < p->walker->leg_count; leg++)
        rivals |= has(legs, leg) ? p->rota.rivals[leg] : 0;
    return rivals & ~legs;
}

// The tick by which these legs have all landed and may be left, as their steps now stand.
static int all_down(const struct planner *p, unsigned legs) {
    int tick = 0;
    for (int leg = 0; leg < p->walker->leg_count; leg++) {
        const fl_step *step = last_step(p, leg);
        if (has(legs, leg))
            tick = fl_maxi(tick, step->land +
                                     (step->land > step->lift ? fl_ticks(FL_DOUBLE_SUPPORT) : 0));
    }
    return tick;
}

// Cuts short the swings that are in the way of lifting `legs` at `tick`, and returns the tick,
// which is later if they cannot be cut that short.
static int make_way(struct planner *p, unsigned legs, int tick, bool overlaps) {
    const unsigned rivals = rivals_of(p, legs);
    for (int pass = 0; pass < 2; pass++)
        for (int leg = 0; leg < p->walker->leg_count; leg++) {
            fl_step *step = last_step(p, leg);
            const int whole = step->land - step->lift;
            const int least = step->leaps ? whole : fl_mini(fl_ticks(FL_LEAST_SWING), whole);
            int gap = least == 0 ? 0 : fl_ticks(has(legs, leg) ? least_stance : FL_DOUBLE_SUPPORT);
            double share = 1;
            if (overlaps && has(rivals, leg)) {
                gap = 0;
                share = p->plan->def.overlap_share;
            }
            if (has(legs | rivals, leg) && pass == 0)
                tick = fl_maxi(tick, step->lift + (int)ceil(share * least) + gap);
            else if (has(legs | rivals, leg))
                step->land =
                    fl_mini(step->land, step->lift + (int)((tick - gap - step->lift) / share));
        }
    return tick;
}

static bool lift(struct planner *p, unsigned legs, int tick) {
    const int land = tick + fl_ticks(stride_from(p, tick).swing);
    for (int leg = 0; leg < p->walker->leg_count; leg++) {
        if (!has(legs, leg))
            continue;
        if (p->feet[leg].open)
            place_midway(p, leg, tick);
        if (!add_step(p, leg, tick, land))
            return false;
    }
    return true;
}

// Gives each foot its deadline from where it stands, and returns the beat that is most pressed.
static int open_bout(struct planner *p, fl_stride stride) {
    const int start = p->bout.start;
    const int soon =
        fl_mini(p->bout.end,
                fl_mileage_reaches(&p->mileage, start, reading(p, start) + stride.threshold / 2));
    for (int leg = 0; leg < p->walker->leg_count; leg++) {
        const fl_vec3 heel = heel_of(p, leg, start), home = walking_home(p, leg, start);
        const fl_vec3 way = fl_sub3(walking_home(p, leg, soon), home);
        const double gone = fmax(fl_level_distance(way, (fl_vec3){0}), 1e-9);
        const double lag = ((home.x - heel.x) * way.x + (home.z - heel.z) * way.z) / gone;
        p->feet[leg].deadline = reading(p, start) + fmax(forbearance * stride.threshold - lag, 0);
        p->feet[leg].done = false;
    }
    int first = 0;
    double earliest = INFINITY;
    for (int beat = 0; beat < p->rota.beat_count; beat++) {
        const struct turn turn = turn_at(p, beat, stride.trots);
        const double deadline = deadline_of(p, turn.legs, stride.threshold);
        if (deadline < earliest - 1e-9 &&
            (turn.beats == 2 || !(stride.trots && p->rota.can_trot))) {
            earliest = deadline;
            first = beat;
        }
    }
    return first;
}

// A first step waits for the weight to shift, unless its rival would then run out of reach.
static int first_lift(const struct planner *p, unsigned legs, fl_stride stride) {
    const int start = p->bout.start;
    const double shifted =
        fmin(reading(p, start) + stride.threshold / 5, deadline_of(p, legs, stride.threshold));
    const int rival = fl_mileage_reaches(&p->mileage, start,
                                         deadline_of(p, rivals_of(p, legs), stride.threshold));
    const int tick = fl_mini(fl_mileage_reaches(&p->mileage, start, shifted),
                             rival - fl_ticks(stride.swing + FL_DOUBLE_SUPPORT));
    return fl_maxi(tick, start - fl_ticks(anticipation));
}

// The legs of a turn that still have to step.
static unsigned unfinished(struct planner *p, unsigned legs, double threshold) {
    for (int leg = 0; leg < p->walker->leg_count; leg++)
        if (has(legs, leg) && (p->feet[leg].done || try_to_finish(p, leg, threshold)))
            legs &= ~(1u << leg);
    return legs;
}

static bool walk_bout(struct planner *p) {
    const fl_mileage *mileage = &p->mileage;
    fl_stride stride = stride_from(p, p->bout.start);
    int beat = open_bout(p, stride), previous = -1, spacing = 0;
    for (int idle = 0; idle < p->rota.beat_count;) {
        const struct turn turn = turn_at(p, beat, stride.trots);
        const unsigned legs = unfinished(p, turn.legs, stride.threshold);
        idle = legs ? 0 : idle + turn.beats;
        if (legs) {
            int tick = first_lift(p, legs, stride);
            if (previous >= 0) {
                const double since = reading(p, previous);
                const double due = since + stride.length * spacing / p->rota.beat_count;
                tick = fl_mileage_reaches(mileage, previous, hurried(p, beat, since, due, stride));
            }
            // The last steps do not wait for distance that will never come.
            const double nearly = reading(p, p->bout.end) - stride.threshold / 2;
            tick = fl_mini(tick, fl_maxi(fl_mileage_reaches(mileage, p->bout.start, nearly),
                                         all_down(p, legs | rivals_of(p, legs))));
            if (tick > p->bout.end && tick > p->next_start - fl_ticks(2 * FL_LEAST_SWING))
                break;
            previous = make_way(p, legs, fl_maxi(tick, previous + 1), stride.overlaps);
            if (p->flies && previous >= p->until)
                break;
            spacing = turn.beats;
            if (!lift(p, legs, previous))
                return false;
            stride = stride_from(p, previous);
        }
        beat = (beat + turn.beats) % p->rota.beat_count;
    }
    for (int leg = 0; leg < p->walker->leg_count; leg++)
        if (p->feet[leg].open)
            place_midway(p, leg, p->bout.end);
    return true;
}

// The tick at which the planner, now taking a foot back, has all of it.
static int fully_held(const struct planner *p, int leg, int tick) {
    const int limit = tick + fl_ticks(2);
    while (tick < limit && fl_survey_at(p->survey, tick)->legs[leg].stepped < 1)
        tick++;
    return tick;
}

// Between bouts a foot steps only if its home has wandered off. One that a clip has taken over is
// put down afresh, unseen, as it comes back.
static bool mind_foot(struct planner *p, int leg, int tick, int until) {
    const double held = fl_survey_at(p->survey, tick)->legs[leg].stepped;
    const fl_step *step = last_step(p, leg);
    if (tick < step->land)
        return true;
    if (held <= 0)
        p->feet[leg].loose = true;
    if (p->feet[leg].loose && (held > 0 || tick == until))
        return put_down(p, leg, tick, held > 0 ? fully_held(p, leg, tick) : tick);
    const int land = tick + fl_ticks(fl_stride_at(&p->plan->def, p->walker, 0, 2).swing * 0.75);
    const double limit = unsettled * p->walker->leg_length;
    if (held < 1 || land > until || tick < all_down(p, 1u << leg | rivals_of(p, 1u << leg)) ||
        astray(p, leg, tick) < limit)
        return true;
    if (fl_survey_at(p->survey, land)->legs[leg].stepped < 1 || astray(p, leg, land) < limit / 2)
        return true;
    if (!add_step(p, leg, tick, land))
        return false;
    place(p, leg, resting_home(p, leg, land), land);
    return true;
}

// The next bout that goes far enough to be worth a step.
static fl_bout next_bout(const struct planner *p, int from) {
    fl_bout bout = fl_mileage_next_bout(&p->mileage, from);
    while (bout.start <= p->mileage.last &&
           reading(p, bout.end) - reading(p, bout.start) < 2 * settled * p->walker->leg_length)
        bout = fl_mileage_next_bout(&p->mileage, bout.end);
    return (fl_bout){fl_mini(bout.start, p->until), fl_mini(bout.end, p->until)};
}

// All the steps from a tick up to the next flight.
static bool walk_from(struct planner *p, int from) {
    fl_bout bout = next_bout(p, from);
    for (int tick = from; tick < p->until; tick = p->bout.end + 1) {
        p->bout = bout;
        for (; tick <= bout.start; tick++)
            for (int leg = 0; leg < p->walker->leg_count; leg++)
                if (!mind_foot(p, leg, tick, bout.start))
                    return false;
        if (bout.start >= p->until)
            break;
        bout = next_bout(p, bout.end);
        p->next_start = bout.start;
        if (!walk_bout(p))
            return false;
    }
    return true;
}

// Every foot lands at home, or if the body runs on, where its next lift would have it.
static bool leap(struct planner *p, fl_flight flight) {
    const bool runs_on = flight.land < p->until && next_bout(p, flight.land).start == flight.land;
    for (int leg = 0; leg < p->walker->leg_count; leg++) {
        if (!add_step(p, leg, flight.lift, flight.land))
            return false;
        last_step(p, leg)->leaps = true;
        place(p, leg, resting_home(p, leg, flight.land), flight.land);
        p->feet[leg].open = runs_on;
    }
    return true;
}

bool fl_plan_steps(fl_step_plan *plan, const fl_survey *survey, fl_gait_def def, fl_arena *arena,
                   fl_arena *scratch, fl_error *err) {
    const fl_walker *walker = survey->walker;
    *plan = (fl_step_plan){.walker = walker, .def = fl_gait_resolve(def, walker)};
    struct planner p = {.plan = plan,
                        .walker = walker,
                        .survey = survey,
                        .rota = fl_rota_make(walker),
                        .arena = arena,
                        .err = err};
    if (!fl_mileage_measure(&p.mileage, survey, scratch, err))
        return false;
    for (int leg = 0; leg < walker->leg_count; leg++)
        if (!put_down(&p, leg, 0, 0))
            return false;
    for (int i = 0; i <= walker->flight_count; i++) {
        p.flies = i < walker->flight_count;
        p.until = p.flies ? walker->flights[i].lift : survey->last + 1;
        if ((i > 0 && !leap(&p, walker->flights[i - 1])) ||
            !walk_from(&p, i > 0 ? walker->flights[i - 1].land : 0))
            return false;
    }
    for (int leg = 0; leg < walker->leg_count; leg++)
        for (int i = 1; i < plan->legs[leg].count; i++)
            fl_shape_swing(plan, leg, i,
                           &fl_survey_at(survey, plan->legs[leg].steps[i].lift)->legs[leg]);
    return true;
}
