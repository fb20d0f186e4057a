// The named moods, and what any mood does to motion. The efforts map as in the EMOTE model (Chi,
// Costa, Zhao and Badler, 2000): Time to frequency and response, Flow to damping, Weight to
// amplitude and Space to curvature.
#include "affect/affect.h"

const char *const fl_mood_value_names[] = {"valence", "arousal", "dominance", "time",
                                           "weight",  "flow",    "space"};

const fl_named_mood fl_named_moods[] = {
    {"neutral", {{0, 0, 0, 0, 0, 0, 0}}},
    {"joy", {{0.9, 0.6, 0.3, 0.4, -0.3, 0.8, 0.1}}},
    {"fear", {{-0.7, 0.8, -0.7, 0.8, -0.6, -0.7, -0.8}}},
    {"anger", {{-0.8, 0.7, 0.8, 0.7, 0.9, -0.5, 0.9}}},
    {"sad", {{-0.85, -0.5, -0.5, -0.7, -0.1, -0.1, -0.3}}},
    {"weary", {{-0.25, -0.9, -0.1, -0.8, -0.2, 0.3, -0.4}}},
    {"tender", {{0.6, -0.3, -0.25, -0.5, -0.6, 0.5, 0.2}}},
    {"proud", {{0.45, 0.1, 0.9, -0.2, 0.5, -0.1, 0.7}}},
};

static double above(double v) {
    return fmax(v, 0);
}

// Where valence, arousal and dominance meet, each from 0 to about 1.
struct corners {
    double dread, wrath, grief, glee, pride, torpor;
};

static struct corners corners_of(const double *m) {
    const double v = m[FL_VALENCE], a = m[FL_AROUSAL], d = m[FL_DOMINANCE];
    const double roused = fl_smooth(a, -0.3, 0.6);
    return (struct corners){.dread = fmin(above(-v) * above(-d) * roused / 0.49, 1.2),
                            .wrath = fmin(above(-v) * above(d) / 0.64, 1.2),
                            .grief = above(-v) * (1 - roused) * (1 - above(d)) / 0.85,
                            .glee = above(v) * roused / 0.9,
                            .pride = above(d) * (1 - above(-v)),
                            .torpor = above(-a)};
}

static void compile_posture(struct corners is, fl_tuning *out) {
    out->lean = 0.15 * is.wrath - 0.1 * is.dread + 0.04 * is.grief + 0.06 * is.torpor -
                0.04 * is.pride - 0.02 * is.glee;
    out->slump = 0.19 * is.grief + 0.12 * is.torpor + 0.14 * is.dread + 0.03 * is.wrath -
                 0.09 * is.pride - 0.07 * is.glee;
    out->head_bow = 0.3 * is.grief + 0.1 * is.torpor + 0.13 * is.wrath + 0.03 * is.dread -
                    0.14 * is.pride - 0.1 * is.glee;
    out->shoulders = is.dread + 0.5 * is.wrath - 0.6 * is.grief - 0.5 * is.torpor;
    out->crouch = is.dread + 0.15 * is.wrath;
    out->guard = fmin(is.dread + 0.2 * is.wrath + 0.14 * is.glee, 1);
    out->openness =
        0.2 * is.glee + 0.04 * is.pride + 0.06 * is.wrath - 0.06 * is.grief - 0.08 * is.dread;
    out->spread = 0.36 * is.wrath + 0.1 * is.pride + 0.08 * is.glee - 0.08 * is.grief;
    if (is.wrath > 0.4)
        out->hands = FL_HAND_FIST;
    else
        out->hands = is.dread > 0.4 ? FL_HAND_OPEN : FL_HAND_REST;
}

static void compile_face(const double *m, struct corners is, fl_tuning *out) {
    const double meek = above(-m[FL_DOMINANCE]) * above(m[FL_VALENCE]);
    out->brow_height = 0.9 * is.dread + 0.6 * is.glee - 0.9 * is.wrath - 0.2 * is.torpor + meek;
    out->brow_tilt = 0.75 * is.dread + is.grief - is.wrath + 2.5 * meek - 0.12 * is.pride;
    out->lids = 0.6 * is.torpor + 0.1 * is.grief + 0.2 * is.wrath + 0.2 * is.pride - is.dread;
    out->smile = m[FL_VALENCE] * (1.1 + 0.3 * is.dread);
    if (is.glee > 0.6)
        out->mouth = FL_MOUTH_C;
    else
        out->mouth = is.wrath + is.dread > 0.6 ? FL_MOUTH_B : FL_MOUTH_X;
}

fl_tuning fl_compile_mood(const fl_mood *mood) {
    const double *m = mood->values;
    const double v = m[FL_VALENCE], a = m[FL_AROUSAL], d = m[FL_DOMINANCE];
    const struct corners is = corners_of(m);
    fl_tuning tuning = {
        .frequency = exp2(0.33 * a + 0.4 * m[FL_TIME]),
        .damping = 1 - 0.45 * m[FL_FLOW],
        .response = 0.6 * m[FL_TIME],
        .amplitude = 1 + 0.25 * m[FL_WEIGHT] + 0.15 * v,
        .curvature = 0.5 - 0.5 * m[FL_SPACE],
        .tempo = exp2(0.22 * a + 0.25 * m[FL_TIME]),
        .stride =
            fl_clamp(1 + 0.15 * v + 0.25 * d + 0.2 * m[FL_WEIGHT] + 0.15 * m[FL_FLOW], 0.45, 1.12),
        .bounce = above(1 + 0.8 * is.glee + 0.6 * m[FL_WEIGHT] + 0.5 * m[FL_FLOW]),
        .swing = above(1 + 0.4 * is.glee + 0.3 * a - 0.4 * is.grief - is.dread),
        .directness = fl_clamp(0.7 + 0.5 * m[FL_SPACE] + 0.43 * d, 0, 1),
        .dart_rate = 1.6 * above(a / 0.8) * above(-d / 0.7),
        .blink_rate = 0.28 * exp2(a > 0 ? 1.25 * a : 0.3 * a),
        .breath_rate = 0.25 * exp2(a > 0 ? 1.25 * a : 0.4 * a),
        .breath_depth = 1 + 1.2 * is.wrath + 0.6 * is.dread + 0.5 * is.grief,
        .jig = fl_ramp(is.glee, 0.5, 1),
        .tremble = fl_ramp(is.dread, 0.5, 1),
        .shift_rate = 0.2 * exp2(0.9 * a - 0.4 * d),
    };
    compile_posture(is, &tuning);
    compile_face(m, is, &tuning);
    return tuning;
}
