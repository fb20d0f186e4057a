#include "gait/body.h"

#include "core/search.h"

enum { REMEMBERED_TICKS = 1 << 13 };

int fl_next_flight(const fl_walker *walker, double tick) {
    return FL_LAST_BY_TICK(walker->flights, walker->flight_count, tick - 1e-6) + 1;
}

int fl_flight_at(const fl_walker *walker, double tick) {
    const int last = fl_next_flight(walker, tick) - 1;
    return last >= 0 && tick < walker->flights[last].land - 1e-6 ? last : -1;
}

static fl_vec3 turned(fl_vec3 v, double angle) {
    return angle == 0 ? v : fl_with_z(fl_rotate(fl_xy(v), angle), v.z);
}

fl_vec3 fl_sole_offset(const fl_leg_pose *leg, int point, double turn, double toe_turn) {
    if (point < leg->foot_points)
        return turned(fl_sub3(leg->sole[point], leg->ankle), turn);
    return fl_add3(turned(fl_sub3(leg->ball, leg->ankle), turn),
                   turned(fl_sub3(leg->sole[point], leg->ball), toe_turn));
}

// The distance from the heel to a sole point, negative toward -x.
static double along_sole(const fl_leg_pose *leg, int point) {
    const fl_vec2 offset = fl_xy(fl_sub3(leg->sole[point], leg->sole[0]));
    return copysign(fl_length(offset), offset.x);
}

static double span_of(const fl_walker *walker, const fl_leg_pose *leg) {
    const double span = along_sole(leg, leg->sole_count - 1), least = 0.01 * walker->leg_length;
    return fabs(span) < least ? least : span;
}

fl_footprint fl_footprint_at(const fl_walker *walker, const fl_leg_pose *leg, fl_vec3 heel) {
    const double margin = 0.08 * walker->leg_length, span = span_of(walker, leg);
    heel.x += fl_ground_sidestep(walker->ground, heel.x + fmin(span, 0) - margin,
                                 heel.x + fmax(span, 0) + margin);
    return fl_footprint_on(walker, leg, heel);
}

double fl_instep(const fl_leg_pose *leg) {
    int nearest = 0;
    for (int i = 1; i < leg->foot_points; i++)
        if (fabs(leg->sole[i].x - leg->ankle.x) < fabs(leg->sole[nearest].x - leg->ankle.x))
            nearest = i;
    return leg->sole[nearest].x - leg->sole[0].x;
}

fl_footprint fl_footprint_on(const fl_walker *walker, const fl_leg_pose *leg, fl_vec3 heel) {
    const fl_ground *ground = walker->ground;
    const double span = span_of(walker, leg);
    heel.y = fl_ground_at(ground, heel.x);
    double tilt = 0;
    for (int i = 0; i < 4; i++) {
        const double run = span * cos(tilt);
        tilt = fl_clamp(atan((fl_ground_at(ground, heel.x + run) - heel.y) / run), -1, 1);
    }
    // Over a crest, the sole rests on whichever point meets the ground first.
    for (int i = 1; i < leg->sole_count; i++) {
        const fl_vec2 out = fl_polar(along_sole(leg, i), tilt);
        heel.y = fmax(heel.y, fl_ground_at(ground, heel.x + out.x) - out.y);
    }
    return (fl_footprint){heel, tilt, leg->depth, fl_instep(leg)};
}

static void carry(fl_leg_pose *leg, fl_vec3 by) {
    fl_vec3 *joints[] = {&leg->hip, &leg->ankle, &leg->end, &leg->ball, &leg->carried};
    for (int i = 0; i < FL_COUNT(joints); i++)
        *joints[i] = fl_add3(*joints[i], by);
    for (int i = 0; i < leg->sole_count; i++)
        leg->sole[i] = fl_add3(leg->sole[i], by);
}

void fl_body_pitch(const fl_walker *walker, double share, fl_body *body) {
    fl_box hips = fl_box_empty();
    bool long_bodied = false;
    for (int i = 0; i < walker->leg_count; i++) {
        hips = fl_box_add(hips, fl_xy(body->legs[i].hip));
        long_bodied = long_bodied || walker->places[i].girdle > 0;
        share = fmin(share, body->legs[i].stepped + body->legs[i].locked);
    }
    const double radius = 0.4 * walker->leg_length;
    const double rise = fl_ground_mean(walker->ground, hips.max.x, radius) -
                        fl_ground_mean(walker->ground, hips.min.x, radius);

    body->pitch = long_bodied && fabs(rise) > 1e-9 * radius
                      ? share * atan2(rise, fmax(hips.max.x - hips.min.x, radius))
                      : 0;
    body->pivot = (fl_vec2){body->root.x, (hips.min.y + hips.max.y) / 2};
    for (int i = 0; body->pitch != 0 && i < walker->leg_count; i++) {
        const fl_vec2 arm = fl_sub(fl_xy(body->legs[i].hip), body->pivot);
        carry(&body->legs[i], fl_with_z(fl_sub(fl_rotate(arm, body->pitch), arm), 0));
    }
}

bool fl_survey_init(fl_survey *survey, const fl_walker *walker, double duration, fl_arena *arena,
                    fl_error *err) {
    const int last = fl_ticks(duration), size = fl_mini(last + 1, REMEMBERED_TICKS);
    *survey = (fl_survey){walker, last, size, FL_NEW(arena, int, size, err),
                          FL_NEW(arena, fl_body, size, err)};
    fl_leg_pose *legs = FL_NEW(arena, fl_leg_pose, size * walker->leg_count, err);
    if (!survey->ticks || !survey->bodies || !legs)
        return false;
    for (int i = 0; i < size; i++) {
        survey->ticks[i] = -1;
        survey->bodies[i].legs = legs + i * walker->leg_count;
    }
    return true;
}

const fl_body *fl_survey_at(const fl_survey *survey, int tick) {
    tick = fl_maxi(0, fl_mini(tick, survey->last));
    const int place = tick % survey->size;
    if (survey->ticks[place] != tick) {
        survey->ticks[place] = tick;
        survey->walker->look(survey->walker->context, fl_tick_time(tick), &survey->bodies[place]);
    }
    return &survey->bodies[place];
}
