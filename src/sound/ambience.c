#include "sound/ambience.h"

// Samples between retunings.
enum { STRIDE = 128 };

static double wander(fl_wander *value, fl_random *random, double seconds) {
    value->at += STRIDE;
    if (value->at >= value->length) {
        // Each leg crosses the middle, so that no stretch of a few seconds is all loud or quiet.
        const double to = (value->to > 0 ? -1 : 1) * fl_random_range(random, 0.2, 1);
        const double length = seconds * fl_random_range(random, 0.6, 1.4);
        *value = (fl_wander){value->to, to, 0, (int)fl_sample_at(length)};
    }
    return fl_lerp(value->from, value->to, fl_smooth(value->at, 0, value->length));
}

static void tune_sides(fl_ambience *it, int filter, double hertz, double q) {
    for (int side = 0; side < 2; side++)
        fl_resonator_tune(&it->filters[side][filter], hertz * it->pitch, q);
}

// A gust is louder and brighter, and raises the note that the wind sings.
static void tune_wind(fl_ambience *it) {
    const double gust = it->steady ? 0
                                   : wander(&it->gust, &it->random, 2) +
                                         0.2 * wander(&it->flutter, &it->random, 0.3);
    tune_sides(it, 0, 330 * exp2(0.6 * gust), 0.8);
    tune_sides(it, 1, 640 * exp2(0.45 * gust), 14);
    tune_sides(it, 2, 2400 * exp2(0.3 * gust), 0.7);
    it->swell = it->steady ? 1 : 0.96 + 0.3 * gust;
}

static double wind(fl_ambience *it, int side) {
    fl_resonator *filters = it->filters[side];
    const double noise = fl_noise(&it->random);
    const double body = fl_resonator_step(&filters[0], noise).band;
    return it->swell * (fl_resonator_step(&filters[1], body).band * 2 + body +
                        0.05 * it->swell * it->swell * fl_resonator_step(&filters[2], noise).band);
}

static void tune_room(fl_ambience *it) {
    tune_sides(it, 0, 110, 0.9);
    tune_sides(it, 1, 700, 0.5);
    tune_sides(it, 2, 236, 12);
}

// A rumble, a little air, and one faint mode of the walls.
static double room(fl_ambience *it, int side) {
    fl_resonator *filters = it->filters[side];
    const double air = fl_resonator_step(&filters[1], fl_noise(&it->random)).low;
    return 0.22 * air + fl_resonator_step(&filters[0], air).band +
           0.6 * fl_resonator_step(&filters[2], air).band;
}

static void tune_chorus(fl_ambience *it) {
    tune_sides(it, 0, 4500, 9);
    tune_sides(it, 1, 4500, 9);
    tune_sides(it, 2, 260, 0.6);
    it->swell = 1 + 0.5 * sin(2 * FL_PI * 2.3 * fl_sample_time(it->position));
}

// The crickets that are too far off to tell apart, and the night air.
static double chorus(fl_ambience *it, int side) {
    fl_resonator *filters = it->filters[side];
    const double noise = fl_noise(&it->random), band = fl_resonator_step(&filters[0], noise).band;
    return 0.45 * it->swell * fl_resonator_step(&filters[1], band).band +
           0.5 * fl_resonator_step(&filters[2], noise).band;
}

static void hatch(fl_ambience *it) {
    for (int i = 0; i < FL_CRICKETS; i++) {
        fl_random *random = &it->random;
        fl_cricket *cricket = &it->crickets[i];
        const double side = (i % 2 ? 1 : -1) * fl_random_range(random, 0.1, 0.6);
        cricket->hertz = fl_random_range(random, 3900, 4900) * it->pitch;
        cricket->left = (1 - side) / (1.5 + 0.6 * i);
        cricket->right = (1 + side) / (1.5 + 0.6 * i);
        cricket->period = (int)fl_sample_at(fl_random_range(random, 0.42, 0.8));
        cricket->pulse = (int)fl_sample_at(fl_random_range(random, 0.028, 0.04));
        cricket->pulses = 3 + i % 2;
        cricket->at = -(int)fl_random_range(random, 0, cricket->period);
    }
}

// Each pulse is one stroke of the wing, whose note falls as it slows.
static double chirp(fl_cricket *cricket, fl_random *random) {
    const int length = cricket->pulse * cricket->pulses;
    if (++cricket->at >= length)
        cricket->at = length - (int)(cricket->period * fl_random_range(random, 0.9, 1.1));
    if (cricket->at < 0)
        return 0;
    const int into = cricket->at % cricket->pulse;
    const double u = into / (0.65 * cricket->pulse), t = fl_sample_time(into);
    if (u >= 1)
        return 0;
    const double stroke = 4 * u * (1 - u) * (cricket->at < cricket->pulse ? 0.8 : 1);
    return stroke * stroke * sin(2 * FL_PI * cricket->hertz * t * (1 - 0.02 * u));
}

static const struct {
    void (*tune)(fl_ambience *it);
    double (*bed)(fl_ambience *it, int side);
} kinds[FL_EFFECT_COUNT] = {
    [FL_EFFECT_WIND] = {tune_wind, wind},
    [FL_EFFECT_CRICKETS] = {tune_chorus, chorus},
    [FL_EFFECT_ROOM] = {tune_room, room},
};

fl_sample fl_ambience_next(fl_ambience *ambience) {
    if (ambience->position++ % STRIDE == 0)
        kinds[ambience->effect].tune(ambience);
    double left = kinds[ambience->effect].bed(ambience, 0);
    double right = kinds[ambience->effect].bed(ambience, 1);
    for (int i = 0; ambience->effect == FL_EFFECT_CRICKETS && i < FL_CRICKETS; i++) {
        fl_cricket *cricket = &ambience->crickets[i];
        const double value = chirp(cricket, &ambience->random);
        left += cricket->left * value;
        right += cricket->right * value;
    }
    return (fl_sample){(float)(ambience->gain * left), (float)(ambience->gain * right)};
}

// Its level depends on its pitch and seed, so it is rehearsed and measured. That also fills the
// filters, so that it starts in full flow.
void fl_ambience_start(fl_ambience *ambience, fl_effect effect, double pitch, uint64_t seed) {
    enum { REHEARSAL = 3 * FL_SAMPLE_RATE };
    *ambience = (fl_ambience){
        .effect = effect, .pitch = pitch, .gain = 1, .random = {seed}, .steady = true};
    hatch(ambience);
    double sum = 0;
    for (int i = 0; i < REHEARSAL; i++)
        sum += fl_sample_power(fl_ambience_next(ambience));
    ambience->gain = fl_amplitude(FL_USUAL_LEVEL - fl_decibels(sum / REHEARSAL));
    ambience->steady = false;
}
