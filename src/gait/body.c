#include "gait/body.h"

enum { REMEMBERED_TICKS = 1 << 13 };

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

fl_footprint fl_footprint_at(const fl_walker *walker, const fl_leg_pose *leg, fl_vec3 heel) {
    const fl_ground *ground = walker->ground;
    const double margin = 0.08 * walker->leg_length;
    double span = along_sole(leg, leg->sole_count - 1);
    if (fabs(span) < margin / 8)
        span = margin / 8;
    heel.x += fl_ground_sidestep(ground, heel.x + fmin(span, 0) - margin,
                                 heel.x + fmax(span, 0) + margin);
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
    return (fl_footprint){heel, tilt};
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
