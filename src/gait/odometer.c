#include "gait/odometer.h"

// In leg lengths: a home may sway this far about the root, as in an idle, without it counting.
static const double sway = 0.1;
// Seconds of stillness that end a bout.
static const double pause = 0.3;

fl_vec3 fl_walking_home(const fl_walker *walker, const fl_body *body, int leg) {
    double sum = 0, own = 0;
    int count = 0;
    for (int i = 0; i < walker->leg_count; i++) {
        if (walker->places[i].girdle != walker->places[leg].girdle)
            continue;
        const double ahead = fl_dot3(fl_sub3(body->legs[i].end, body->legs[i].hip), body->forward);
        own = i == leg ? ahead : own;
        sum += ahead;
        count++;
    }
    return fl_add3(body->legs[leg].sole[0],
                   fl_scale3(body->forward, sum / fl_maxi(count, 1) - own));
}

// Moves `anchor`, an offset from the root, no more than keeps it within `slack` of `offset`.
static fl_vec3 dragged(fl_vec3 anchor, fl_vec3 offset, double slack) {
    const double gap = fl_level_distance(anchor, offset);
    return gap > slack ? fl_mix3(offset, anchor, slack / gap) : anchor;
}

// A hill shortens the stride, so its distance counts for more.
static double toil(const fl_walker *walker, double x) {
    const double span = walker->leg_length / 2;
    const double rise = fl_ground_mean(walker->ground, x + span, span) -
                        fl_ground_mean(walker->ground, x - span, span);
    return 1 + fmin(fabs(rise) / (2 * span), 1);
}

bool fl_mileage_measure(fl_mileage *mileage, const fl_survey *survey, fl_arena *arena,
                        fl_error *err) {
    const fl_walker *walker = survey->walker;
    *mileage = (fl_mileage){FL_NEW(arena, double, survey->last + 1, err), survey->last};
    fl_vec3 anchors[FL_MAX_LEGS] = {{0}}, root = fl_survey_at(survey, 0)->root;
    for (int tick = 0; mileage->at && tick <= survey->last; tick++) {
        const fl_body *body = fl_survey_at(survey, tick);
        double farthest = body->leaping ? 0 : fl_level_distance(body->root, root);
        for (int leg = 0; leg < walker->leg_count; leg++) {
            const fl_vec3 offset = fl_sub3(fl_walking_home(walker, body, leg), body->root);
            const fl_vec3 before = fl_add3(root, anchors[leg]);
            const bool counts =
                tick > 0 && body->legs[leg].stepped >= 1 && body->legs[leg].swivel < 1;
            anchors[leg] =
                counts ? dragged(anchors[leg], offset, sway * walker->leg_length) : offset;
            if (counts)
                farthest =
                    fmax(farthest, fl_level_distance(fl_add3(body->root, anchors[leg]), before));
        }
        root = body->root;
        if (tick > 0)
            mileage->at[tick] =
                mileage->at[tick - 1] +
                (farthest > 1e-7 * walker->leg_length ? farthest * toil(walker, root.x) : 0);
    }
    return mileage->at != NULL;
}

double fl_mileage_at(const fl_mileage *mileage, int tick) {
    return mileage->at[fl_maxi(0, fl_mini(tick, mileage->last))];
}

int fl_mileage_reaches(const fl_mileage *mileage, int from, double distance) {
    int low = fl_maxi(from, 0) - 1, high = fl_maxi(mileage->last + 1, from);
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (fl_mileage_at(mileage, middle) < distance)
            low = middle;
        else
            high = middle;
    }
    return high;
}

double fl_mileage_speed(const fl_mileage *mileage, int from, int to) {
    return (fl_mileage_at(mileage, to) - fl_mileage_at(mileage, from)) /
           fl_tick_time(fl_maxi(to - from, 1));
}

fl_bout fl_mileage_next_bout(const fl_mileage *mileage, int from) {
    const int moved =
        fl_mileage_reaches(mileage, from, nextafter(fl_mileage_at(mileage, from), INFINITY));
    if (moved > mileage->last)
        return (fl_bout){mileage->last + 1, mileage->last + 1};
    fl_bout bout = {moved - 1, moved};
    for (int tick = moved; tick <= mileage->last && tick - bout.end < fl_ticks(pause); tick++)
        if (mileage->at[tick] > mileage->at[tick - 1])
            bout.end = tick;
    return bout;
}
