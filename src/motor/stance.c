#include "motor/stance.h"

void fl_posture_init(fl_posture *posture, fl_random random, fl_vec3 root) {
    *posture = (fl_posture){.shifts = fl_clock_for(random, "weight"),
                            .root = root,
                            .crouches = -INFINITY,
                            .leaves = -INFINITY,
                            .lands = -INFINITY};
    random = fl_random_keyed(random, "breath");
    posture->breath = fl_random_range(&random, 0, 2 * FL_PI);
    posture->sway = fl_random_range(&random, 0, 2 * FL_PI);
}

// The bounce of a walk is no curve of its own: each landing kicks three springs.
static void feel_landings(fl_posture *posture, const fl_senses *senses) {
    const bool lands = posture->lands <= senses->t && posture->lands > senses->t - FL_TICK;
    const double energy = lands ? 9 * fmin(posture->lands - posture->leaves + 0.2, 1.2)
                                : fmin(senses->landing, 3) * senses->tuning.bounce / 1.4;
    fl_spring_kick(&posture->bob, -0.2 * energy);
    fl_spring_kick(&posture->squash, 0.45 * energy);
    fl_spring_kick(&posture->lean, 0.16 * energy);
}

// Returns how deep the crouch before a jump is now, in leg lengths.
static double follow_jump(const fl_posture *posture, double t, fl_urges *urges, fl_targets *out) {
    out->tuck = 0;
    if (!(t < posture->lands))
        return 0;
    const double size = fl_ramp(posture->lands - posture->leaves, 0.2, 0.6);
    const double winding = fl_ramp(t, posture->crouches, posture->leaves);
    const double dip = size * fl_smooth(winding, 0, 0.62) * (1 - fl_smooth(winding, 0.62, 1.04));
    const double flight = sin(FL_PI * fl_ramp(t, posture->leaves, posture->lands));
    out->tuck = size * flight * flight;
    urges->arms_up = winding < 0.6
                         ? -0.9 * size
                         : 1.1 * size * (1 - fl_smooth(t, posture->leaves, posture->lands) * 0.6);
    urges->lean += 0.5 * dip;
    return 0.2 * dip;
}

void fl_posture_tick(fl_posture *posture, const fl_build *build, const fl_senses *senses,
                     fl_urges *urges, fl_targets *out) {
    const fl_tuning *tuning = &senses->tuning;
    const fl_reaction_def *reaction = &urges->reaction;
    const double velocity = (senses->root.x - posture->root.x) / FL_TICK / build->leg_length;
    posture->root = senses->root;
    const double pace = senses->forward * fl_chase(&posture->speed, (fl_temper){3, 1, 0}, velocity);
    const double surge = senses->forward * posture->speed.velocity;
    const double still = 1 - fl_smooth(fabs(pace), 0, 0.5);
    if (fl_clock_fires(&posture->shifts, tuning->shift_rate))
        posture->weight =
            -fl_sign(posture->weight) * fl_random_range(&posture->shifts.random, 0.4, 1);
    out->walking = 1 - still;
    out->running = fl_smooth(pace, 2.3, 3.4);
    posture->breath += 2 * FL_PI * tuning->breath_rate * FL_TICK;
    posture->sway += 2 * FL_PI * 0.17 * FL_TICK;
    feel_landings(posture, senses);
    const double dip = follow_jump(posture, senses->t, urges, out);
    const double jig = still * (1 - urges->reaching) * tuning->jig * sin(5 * posture->sway);
    const double breath = tuning->breath_depth * sin(posture->breath),
                 heave = reaction->heave * urges->beat;

    const double shift =
        fl_chase(&posture->shift, fl_tuned(tuning, 0.55, 1, 0), still * posture->weight);
    // It straightens as a turn comes, or its stoop would swing from side to side.
    const double own = (1 - urges->straining) * (1 - 0.6 * senses->turning);
    const double idle = 1 - urges->reaching;
    const fl_temper heavy = fl_tuned(tuning, 2, 0.72, 0.2), prompt = {3.5, 1, 1};
    const double back =
        fl_chase(&posture->back, heavy, idle * reaction->back * build->height / build->leg_length);
    const double crouch =
        fl_chase(&posture->crouch, heavy,
                 FL_CROUCH_DEPTH * (own * tuning->crouch + idle * reaction->crouch));
    const double stoop_crouch = fl_chase(&posture->stoop_crouch, prompt, urges->stoop.crouch);
    out->stoop = fl_chase(&posture->stoop_lean, prompt, urges->stoop.lean);
    const double bob = fl_chase(&posture->bob, fl_tuned(tuning, 2.6, 0.6, 0), 0);
    const double setback = fl_stoop_setback(build, stoop_crouch + crouch + dip, out->stoop);
    out->hips = (fl_vec2){0.022 * shift - back - setback / build->leg_length,
                          fmin(bob - crouch, 0) - stoop_crouch - dip - 0.001 * shift * shift -
                              0.009 * jig * jig};
    out->lean = fl_chase(&posture->lean, heavy,
                         own * tuning->lean + idle * reaction->lean + urges->lean +
                             0.028 * fl_clamp(pace, -2, 7) + 0.012 * fl_clamp(surge, -6, 8)) -
                0.03 * shift + 0.008 * sin(posture->sway) + 0.022 * jig;
    out->slump = fl_chase(&posture->slump, heavy, own * tuning->slump + idle * reaction->slump) -
                 0.012 * breath + 0.03 * heave;
    out->shoulders =
        fl_chase(&posture->shoulders, fl_tuned(tuning, 3.2, 0.6, 0.4),
                 own * tuning->shoulders + idle * heave + reaction->shoulders + urges->shoulders) +
        0.09 * breath + 0.1 * tuning->tremble * sin(31 * posture->sway);
    out->girth = fl_clamp(fl_chase(&posture->squash, fl_tuned(tuning, 4, 0.45, 0), 0), -0.08, 0.08);
    out->breath = 0.016 * breath;
}
