#include "gait/carriage.h"

// Leg lengths a second squared: the hips change course no harder than this.
static const double firmest = 14;
enum { BLUR = 7 }; // ticks each way

static double hold_of(const fl_leg_pose *leg) {
    return fmin(leg->stepped + leg->locked, 1);
}

// How far the hips must come down for a leg that is `length` long to reach its goal.
static double drop_for(const fl_leg_pose *leg, const fl_foot_goal *goal, double length) {
    const fl_vec3 end = fl_add3(leg->end, goal->move);
    const double out = fl_level_distance(end, leg->hip);
    // A foot that is too far out to reach is no reason to sit down, unless it is posed so.
    const double lowest = fmin(0.4 * length, fmax(leg->hip.y - leg->end.y, 0));
    return leg->hip.y - end.y - sqrt(fmax(length * length - out * out, lowest * lowest));
}

// The root jumps at a step in the ground, but the hips climb it gradually.
static double evening(const fl_walker *walker, const fl_body *body) {
    double hold = 0;
    for (int i = 0; i < walker->leg_count; i++)
        hold = fmax(hold, hold_of(&body->legs[i]));
    return hold *
           (fl_ground_mean(walker->ground, body->root.x, 0.4 * walker->leg_length) - body->root.y);
}

static double wanted_drop(const fl_walker *walker, const fl_body *body, const fl_foot_goal *goals) {
    double striding = 0, drop = 0;
    for (int i = 0; i < walker->leg_count; i++)
        striding = fmax(striding, body->legs[i].stepped * fl_ramp(fl_length3(goals[i].move), 0,
                                                                  0.1 * walker->leg_length));
    const double rise = evening(walker, body);
    for (int i = 0; i < walker->leg_count; i++) {
        const fl_leg_pose *leg = &body->legs[i];
        const double length = fl_lerp(fl_easy_reach(leg), FL_MOST_REACH * leg->reach, striding);
        if (hold_of(leg) > 0)
            drop = fmax(drop, fmax(drop_for(leg, &goals[i], length) + rise, goals[i].sink));
    }
    return drop;
}

// The least curve that covers `drops` and whose peaks are no sharper than `firmest` allows.
static void round_peaks(const float *drops, float *out, int last, double leg_length) {
    const double fall = firmest * leg_length / (2.0 * FL_TICK_RATE * FL_TICK_RATE);
    for (int tick = 0; tick <= last; tick++)
        for (int away = 0; away <= FL_TICK_RATE; away++) {
            const float covered = drops[tick] - (float)(fall * away * away);
            if (!(covered > 0))
                break;
            const int before = fl_maxi(tick - away, 0), after = fl_mini(tick + away, last);
            out[before] = fmaxf(out[before], covered);
            out[after] = fmaxf(out[after], covered);
        }
}

static void blur(const float *in, float *out, int last) {
    for (int tick = 0; tick <= last; tick++) {
        double sum = 0;
        for (int away = -BLUR; away <= BLUR; away++)
            sum += in[fl_maxi(0, fl_mini(tick + away, last))];
        out[tick] = (float)(sum / (2 * BLUR + 1));
    }
}

bool fl_plan_carriage(fl_carriage *carriage, const fl_survey *survey, fl_goals_fn goals,
                      const void *context, fl_arena *arena, fl_arena *scratch, fl_error *err) {
    const fl_walker *walker = survey->walker;
    const int last = survey->last;
    *carriage = (fl_carriage){walker, FL_NEW(arena, float, last + 1, err), last};
    float *spare = FL_NEW(scratch, float, last + 1, err);
    if (!carriage->drops || !spare)
        return false;
    for (int tick = 0; tick <= last; tick++) {
        const fl_body *body = fl_survey_at(survey, tick);
        fl_foot_goal wanted[FL_MAX_LEGS];
        goals(context, fl_tick_time(tick), body, wanted);
        spare[tick] = (float)wanted_drop(walker, body, wanted);
    }
    round_peaks(spare, carriage->drops, last, walker->leg_length);
    blur(carriage->drops, spare, last);
    blur(spare, carriage->drops, last);
    return true;
}

double fl_most_rise(const fl_leg_pose *leg, const fl_foot_goal *goal) {
    return -drop_for(leg, goal, leg->reach);
}

double fl_carriage_rise(const fl_carriage *carriage, double t, const fl_body *body,
                        const fl_foot_goal *goals, double tall) {
    const double at = fl_clamp(t * FL_TICK_RATE, 0, carriage->last);
    const int tick = (int)at;
    double rise = evening(carriage->walker, body) -
                  fl_lerp(carriage->drops[tick], carriage->drops[fl_mini(tick + 1, carriage->last)],
                          at - tick);
    // Smoothing must never cost a foot its place.
    double most = INFINITY;
    for (int i = 0; i < carriage->walker->leg_count; i++)
        if (hold_of(&body->legs[i]) > 0)
            most = fmin(most, fl_most_rise(&body->legs[i], &goals[i]));
    return tall > 0 && isfinite(most) ? fl_lerp(fmin(rise, most), most, tall) : fmin(rise, most);
}
