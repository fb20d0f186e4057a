#include "gait/gait.h"

fl_gait_def fl_gait_default_def(void) {
    return (fl_gait_def){.threshold = 1, .tempo = 1, .lift = 1, .flex = 1};
}

// In leg lengths a second, a person strolls at 1.5 and breaks into a run near 2.7.
fl_gait_def fl_gait_resolve(fl_gait_def def, const fl_walker *walker) {
    if (def.top_speed == 0)
        def.top_speed = 8 * walker->leg_length;
    if (def.overlap == 0)
        def.overlap = 2.8 * walker->leg_length;
    if (def.overlap_share == 0)
        def.overlap_share = 0.62;
    if (def.trot == 0)
        def.trot = 1.2 * walker->leg_length;
    return def;
}

bool fl_check_speed(const fl_survey *survey, fl_gait_def def, fl_error *err) {
    const double top_speed = fl_gait_resolve(def, survey->walker).top_speed;
    double fastest = 0, allowed = 0;
    int first = -1;
    for (int tick = 1; tick <= survey->last; tick++) {
        const fl_body before = *fl_survey_at(survey, tick - 1);
        const fl_body *body = fl_survey_at(survey, tick);
        const double speed = fl_level_distance(body->root, before.root) * FL_TICK_RATE;
        const double top = body->legs[0].stepped > 0 ? top_speed : 2 * top_speed;
        if (speed <= top * (1 + 1e-9) || body->legs[0].stepped + body->legs[0].locked <= 0)
            continue;
        if (before.leaping || body->leaping)
            continue;
        allowed = first < 0 ? top : allowed;
        first = first < 0 ? tick - 1 : first;
        fastest = fmax(fastest, speed);
    }
    return first < 0 ||
           fl_fail(err,
                   "too fast for the legs from %.2f s: it reaches %.4g units/s, and at most %.4g "
                   "would do. Give it more time, or raise the gait's \"top-speed\"",
                   survey->walker->origin + fl_tick_time(first), fastest, allowed);
}

fl_stride fl_stride_at(const fl_gait_def *def, const fl_walker *walker, double speed, int turns) {
    const double pace = speed / walker->leg_length;
    fl_stride stride = {.overlaps = speed > def->overlap, .trots = speed > def->trot};
    const double share = 0.27 + 0.13 * fl_ramp(pace, 0.1, 1.3) + 0.04 * fl_ramp(pace, 1.3, 2.4);
    stride.threshold =
        walker->leg_length * fmin(def->threshold * share * (1 + 0.08 * def->roll), 0.7);
    stride.swing = fl_lerp(0.46, 0.34, fl_ramp(pace, 0.3, 2.4)) / def->tempo;
    // While one foot stands, each of the others must have its turn.
    const double stance = 2 * stride.threshold / fmax(speed, 1e-9);
    const double room = stride.overlaps ? stance / (turns * def->overlap_share - 1)
                                        : (stance - turns * FL_DOUBLE_SUPPORT) / (turns - 1);
    if (stride.overlaps)
        stride.swing = fmax(stride.swing, def->bound * stance);
    stride.swing = fmax(fmin(stride.swing, room), FL_LEAST_SWING);
    stride.length = 2 * stride.threshold + speed * stride.swing;
    return stride;
}

static bool is_quadruped(const fl_walker *walker) {
    unsigned seen = 0;
    for (int i = 0; i < walker->leg_count; i++) {
        const fl_leg_place *place = &walker->places[i];
        if (place->group >= 0 || place->girdle > 1 || place->seat > 1)
            return false;
        seen |= 1u << (2 * place->seat + place->girdle);
    }
    return walker->leg_count == 4 && seen == 15;
}

// Hind, then fore, on one side and then the other: the walk of nearly every quadruped.
static fl_rota four_beat_rota(const fl_walker *walker) {
    fl_rota rota = {.beat_count = 4, .turns = 2, .can_trot = true};
    for (int i = 0; i < 4; i++) {
        rota.beats[2 * walker->places[i].seat + walker->places[i].girdle] = 1u << i;
        for (int other = 0; other < 4; other++)
            if (other != i && walker->places[other].girdle == walker->places[i].girdle)
                rota.rivals[i] = 1u << other;
    }
    return rota;
}

// Without groups, neighbours across a girdle and along a side alternate: six legs make tripods.
static int group_of(const fl_walker *walker, int leg) {
    const fl_leg_place *place = &walker->places[leg];
    int seats = 2;
    for (int i = 0; i < walker->leg_count; i++)
        seats = fl_maxi(seats, walker->places[i].seat + 1);
    return place->group >= 0 ? place->group : (place->girdle + place->seat) % seats;
}

fl_rota fl_rota_make(const fl_walker *walker) {
    if (is_quadruped(walker))
        return four_beat_rota(walker);
    unsigned groups[FL_MAX_LEGS] = {0};
    for (int i = 0; i < walker->leg_count; i++)
        groups[group_of(walker, i)] |= 1u << i;
    fl_rota rota = {0};
    for (int g = 0; g < FL_MAX_LEGS; g++)
        if (groups[g])
            rota.beats[rota.beat_count++] = groups[g];
    for (int i = 0; i < walker->leg_count; i++)
        rota.rivals[i] = ~groups[group_of(walker, i)];
    rota.turns = fl_maxi(rota.beat_count, 2);
    return rota;
}
