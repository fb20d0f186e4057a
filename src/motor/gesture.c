#include "motor/gesture.h"

const fl_gesture_def fl_gestures[] = {
    {"point",
     {0.16, 0.3, 0.9, 0.5},
     {{0.985, 0.08}, 0, 0, 1},
     {{0.985, 0.08}, 0, 0, 1},
     FL_HAND_POINT,
     .prefers_far = true,
     .lean = 0.05,
     .brows = 0.15},
    {"wave",
     {0.12, 0.38, 1.2, 0.55},
     {{0.62, 0.22}, 0, 0.2, 1},
     {{0.56, 0.4}, 0, 0.1, 1},
     FL_HAND_OPEN,
     .prefers_far = true,
     .wag = {0.13, -0.04},
     .wrist_wag = -0.35,
     .wag_rate = 2.3,
     .lean = -0.03,
     .head_bow = -0.05,
     .brows = 0.5},
    {"shrug",
     {0.14, 0.28, 0.6, 0.5},
     {{0.5, -0.38}, 0, -0.3, 1},
     {{0.64, -0.25}, 0, -0.3, 1},
     FL_HAND_OPEN,
     .both = true,
     .shoulders = 1.5,
     .lean = -0.04,
     .head_bow = -0.09,
     .brows = 0.9},
    {"beat",
     {0.14, 0.18, 0.25, 0.5},
     {{0.54, -0.46}, 0, -0.2, 1},
     {{0.66, -0.33}, 0, -0.2, 1},
     FL_HAND_OPEN,
     .prefers_far = true,
     .wag = {0.02, -0.09},
     .wrist_wag = -0.25,
     .wag_rate = 2,
     .lean = 0.02},
    {"beckon",
     {0.12, 0.34, 1.1, 0.5},
     {{0.62, -0.14}, 0, 0.45, 1},
     {{0.58, -0.12}, 0, 0.45, 1},
     FL_HAND_OPEN,
     .prefers_far = true,
     .wag = {-0.18, 0.11},
     .wrist_wag = 0.55,
     .wag_rate = 1.8,
     .lean = -0.02,
     .brows = 0.35},
    {"arms-fold",
     {0.14, 0.55, 2.4, 0.7},
     {{0.2, -0.36}, 0.8, 0.3, 1},
     {{-0.1, -0.38}, 0.85, -0.2, -1},
     FL_HAND_FIST,
     .both = true,
     .touches = true,
     .shoulders = 0.35,
     .lean = -0.05},
    {"hand-to-heart",
     {0.12, 0.5, 1.4, 0.7},
     {{0.07, -0.17}, 0.68, 0.25, 1},
     {{-0.06, -0.24}, 0.45, -0.2, -1},
     FL_HAND_OPEN,
     .touches = true,
     .head_bow = 0.07,
     .brows = 0.25},
};

const fl_reaction_def fl_reactions[] = {
    {"flinch", 0.55, .back = 0.012, .crouch = 0.9, .lean = -0.07, .slump = 0.14, .head_bow = 0.14,
     .shoulders = 1.4, .guard = 1, .brow_tilt = 0.5, .lids = 1.3, .smile = -0.6,
     .mouth = FL_MOUTH_B},
    {"nod", 0.9, .head_bow = 0.07, .lids = 0.2, .rate = 2.2, .nod = 0.17, .mouth = FL_MOUTH_X},
    {"shake", 1.1, .head_bow = 0.06, .brow_tilt = 0.3, .lids = 0.45, .smile = -0.3, .rate = 2.7,
     .shake = 0.9, .mouth = FL_MOUTH_X},
    {"recoil", 1.1, .back = 0.04, .crouch = 0.7, .lean = -0.22, .head_bow = -0.04, .shoulders = 0.9,
     .guard = 1, .brow_height = 1, .brow_tilt = 0.4, .lids = -1, .smile = -0.5,
     .mouth = FL_MOUTH_E},
    {"laugh", 1.5, .lean = -0.07, .slump = -0.05, .head_bow = -0.17, .shoulders = 0.5,
     .brow_height = 0.6, .lids = 1.5, .smile = 1.6, .rate = 4.5, .nod = 0.05, .heave = 0.8,
     .mouth = FL_MOUTH_D},
};

static fl_phases quickened(fl_phases phases, const fl_tuning *tuning) {
    const double slowness = pow(tuning->frequency, -0.75);
    return (fl_phases){phases.anticipation * slowness, phases.stroke * slowness, phases.hold,
                       phases.release * slowness};
}

fl_phases fl_gesture_phases(fl_gesture kind, const fl_tuning *tuning, double hold) {
    fl_phases phases = quickened(fl_gestures[kind].phases, tuning);
    phases.hold = isnan(hold) ? phases.hold : hold;
    return phases;
}

fl_phases fl_reach_phases(const fl_tuning *tuning, fl_stoop stoop) {
    const double labour = 0.9 * stoop.crouch + 0.15 * stoop.lean;
    return quickened((fl_phases){0.12, 0.62 + labour, INFINITY, 0.8 + labour}, tuning);
}

// A quadratic curve whose waypoint stands to the side of the line, away from the shoulder.
static fl_vec2 bowed(fl_vec2 from, fl_vec2 to, double u, double bow) {
    const fl_vec2 middle = fl_mix(from, to, 0.5), side = fl_perp(fl_sub(to, from));
    const double outward = fl_clamp(8 * fl_dot(side, middle), -1, 1);
    const fl_vec2 waypoint = fl_add(middle, fl_scale(side, bow * outward));
    return fl_mix(fl_mix(from, waypoint, u), fl_mix(waypoint, to, u), u);
}

fl_vec2 fl_envelope_at(fl_phases phases, double t, const fl_vec2 from_to_home[3],
                       double curvature) {
    const fl_vec2 from = from_to_home[0], to = from_to_home[1];
    const double struck = phases.anticipation + phases.stroke, held = struck + phases.hold;
    if (t >= held)
        return bowed(to, from_to_home[2], fl_smooth(t, held, held + phases.release), 0.15);
    // Back from the way it will go, and a little in, so that a hanging arm has room to do it.
    const fl_vec2 drawn = fl_scale(fl_mix(from, to, -0.1), 1 - 0.1 * fl_distance(from, to));
    if (t < phases.anticipation)
        return fl_mix(from, drawn, fl_smooth(t, 0, phases.anticipation));
    return bowed(drawn, to, fl_smooth(t, phases.anticipation, struck), 0.36 * curvature);
}

double fl_envelope_share(fl_phases phases, double t) {
    const double struck = phases.anticipation + phases.stroke, held = struck + phases.hold;
    return fl_smooth(t, phases.anticipation / 2, struck) *
           (t > held ? 1 - fl_smooth(t, held, held + phases.release) : 1);
}
