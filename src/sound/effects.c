// Impacts are modal: a few damped partials and a burst of noise. Voices are a source and filters.
#include "sound/effects.h"

#include "core/arena.h"
#include "sound/filter.h"

#include <assert.h>

// One effect being made. Frequencies given to the helpers are multiplied by `pitch`.
typedef struct take {
    float *samples;
    int count;
    double pitch;
    fl_random random;
} take;

// A partial, or a band of noise. Times are seconds; `decay` is the time to fall to 1/e.
typedef struct mode {
    double hertz, amplitude, attack, decay;
} mode;

static double vary(take *it, double value, double share) {
    return value * fl_random_range(&it->random, 1 - share, 1 + share);
}

// The end of the samples that something `seconds` long covers.
static int end_of(const take *it, double start, double seconds) {
    return fl_mini((int)fl_sample_at(start + seconds), it->count);
}

// As complex numbers.
static fl_vec2 product(fl_vec2 a, fl_vec2 b) {
    return (fl_vec2){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

// What is left of a decay after one sample.
static double decay_step(double seconds) {
    return exp(-fl_sample_time(1) / seconds);
}

static double attack_at(const mode *shape, int sample) {
    return fl_smooth(fl_sample_time(sample), 0, shape->attack);
}

// `droop` is how far above its pitch it starts, as a share: a soft body stiffens as it lands. The
// partial is the height of an arrow that turns and shrinks a little each sample.
static void ring(take *it, double start, mode shape, double droop) {
    const double hertz = vary(it, shape.hertz * it->pitch, 0.015);
    const int first = end_of(it, start, 0), end = end_of(it, start, 9 * shape.decay);
    const double turn = 2 * FL_PI * hertz * fl_sample_time(1), settling = decay_step(0.02);
    const fl_vec2 step = fl_rotate((fl_vec2){decay_step(shape.decay), 0}, turn);
    fl_vec2 arrow = {hertz < 18000 ? vary(it, shape.amplitude, 0.2) : 0, 0};
    double more = turn * droop;
    for (int i = first; i < end; i++) {
        it->samples[i] += (float)(attack_at(&shape, i - first) * arrow.y);
        arrow = product(arrow, product(step, (fl_vec2){1 - more * more / 2, more}));
        more *= settling;
    }
}

static void burst(take *it, double start, mode shape, double q) {
    const double hertz = vary(it, shape.hertz * it->pitch, 0.1);
    const int first = end_of(it, start, 0), end = end_of(it, start, 9 * shape.decay);
    fl_resonator filter = {0};
    fl_resonator_tune(&filter, hertz, q);
    const double fall = decay_step(shape.decay);
    double level = vary(it, shape.amplitude, 0.2) * fl_band_makeup(hertz, q);
    for (int i = first; i < end; i++) {
        it->samples[i] += (float)(attack_at(&shape, i - first) * level *
                                  fl_resonator_step(&filter, fl_noise(&it->random)).band);
        level *= fall;
    }
}

// A floorboard, struck. A softer blow has a longer `attack`, and so less of the upper modes.
static void board(take *it, double start, double force, double attack) {
    static const double modes[][3] = {{118, 1, 0.035},
                                      {187, 0.8, 0.028},
                                      {305, 0.6, 0.02},
                                      {472, 0.4, 0.014},
                                      {790, 0.25, 0.009}};
    for (int i = 0; i < FL_COUNT(modes); i++) {
        const double hertz = vary(it, modes[i][0], 0.05), dulled = 1 + pow(hertz * attack, 2) / 2;
        ring(it, start, (mode){hertz, force * modes[i][1] / dulled, attack, modes[i][2]}, 0.1);
    }
}

// The heel, then the ball of the foot with a scuff.
static void step(take *it) {
    const double toe = vary(it, 0.07, 0.2);
    board(it, 0, 1, 0.001);
    burst(it, 0, (mode){1300, 0.35, 0.0005, 0.009}, 0.9);
    board(it, toe, 0.35, 0.003);
    burst(it, toe - 0.01, (mode){2800, 0.08, 0.012, 0.02}, 0.7);
}

// A pad, then its claws.
static void paw(take *it) {
    board(it, 0, 0.8, 0.004);
    burst(it, 0, (mode){620, 0.35, 0.003, 0.012}, 0.8);
    for (int claw = 0; claw < 3; claw++)
        burst(it, vary(it, 0.012 + 0.011 * claw, 0.3),
              (mode){vary(it, 3900, 0.2), 0.3 / (1 + claw), 0.0002, 0.0016}, 4);
}

// A body's weight, then the rest of it settling.
static void thump(take *it) {
    ring(it, 0, (mode){62, 1, 0.005, 0.065}, 0.7);
    board(it, 0, 0.9, 0.005);
    burst(it, 0, (mode){330, 0.35, 0.004, 0.03}, 0.7);
    board(it, vary(it, 0.12, 0.2), 0.3, 0.007);
    burst(it, 0.01, (mode){1900, 0.05, 0.05, 0.07}, 0.6);
}

// A nasal tone that leaps up, trembles and sags.
static void whine(take *it, double start, double length, double top, double amplitude) {
    static const double harmonics[] = {1, 0.42, 0.2, 0.07, 0.03};
    const int first = end_of(it, start, 0), end = end_of(it, start, length);
    const double tremble = vary(it, 17, 0.2);
    fl_resonator jitter = {0}, breath = {0};
    fl_resonator_tune(&jitter, 45, 0.7);
    fl_resonator_tune(&breath, 3000 * it->pitch, 1.5);
    double phase = 0;
    for (int i = first; i < end; i++) {
        const double t = fl_sample_time(i - first), u = t / length;
        const double wobble = 0.014 * u * sin(2 * FL_PI * tremble * t) +
                              0.22 * fl_resonator_step(&jitter, fl_noise(&it->random)).low;
        const double contour = 0.74 + 0.26 * fl_smooth(u, 0, 0.22) - 0.33 * fl_smooth(u, 0.3, 1.1);
        phase += 2 * FL_PI * top * it->pitch * (contour + wobble) / FL_SAMPLE_RATE;
        double value = 0.2 * fl_resonator_step(&breath, fl_noise(&it->random)).band;
        for (int h = 0; h < FL_COUNT(harmonics); h++)
            value += harmonics[h] * sin((h + 1) * phase);
        it->samples[i] +=
            (float)(amplitude * fl_smooth(t, 0, 0.03) * (1 - fl_smooth(u, 0.35, 1)) * value);
    }
}

static void whimper(take *it) {
    whine(it, 0, vary(it, 0.17, 0.1), vary(it, 1120, 0.04), 0.8);
    whine(it, vary(it, 0.23, 0.05), vary(it, 0.14, 0.1), vary(it, 1050, 0.04), 0.55);
    whine(it, vary(it, 0.42, 0.03), vary(it, 0.43, 0.05), vary(it, 980, 0.04), 1);
}

static void chirp(take *it) {
    whine(it, 0, vary(it, 0.075, 0.15), vary(it, 3300, 0.06), 0.8);
    whine(it, vary(it, 0.12, 0.1), vary(it, 0.13, 0.15), vary(it, 3900, 0.06), 1);
}

// Two metal tags that knock together and bounce. The ratios are those of a free round plate.
static void jingle(take *it) {
    static const double ratios[] = {1, 1.73, 2.33, 3.91}, tags[] = {2950, 3720};
    double t = 0, force = 1;
    for (int knock = 0; knock < 6; knock++) {
        burst(it, t, (mode){7000, 0.3 * force, 0.0001, 0.0015}, 1);
        for (int tag = 0; tag < FL_COUNT(tags); tag++)
            for (int m = 0; m < FL_COUNT(ratios); m++)
                ring(it, t,
                     (mode){tags[tag] * ratios[m], vary(it, force / (2 + m), 0.7), 0.0002,
                            0.075 / ratios[m]},
                     0);
        t += vary(it, 0.07, 0.55);
        force *= vary(it, 0.74, 0.25);
    }
}

// Air through three formants, which slide by `slide` as a share. It is loudest `peak` of the way.
static void breathe(take *it, double start, double length, double peak, double slide,
                    double amplitude) {
    static const double formants[][3] = {{480, 2.5, 1}, {1250, 3.5, 0.7}, {2600, 3, 0.3}};
    const int first = end_of(it, start, 0), end = end_of(it, start, length);
    fl_resonator filters[FL_COUNT(formants)] = {{0}}, soften = {0};
    fl_resonator_tune(&soften, 4000 * it->pitch, 0.6);
    for (int i = first; i < end; i++) {
        const double u = fl_sample_time(i - first) / length;
        const double air = fl_resonator_step(&soften, fl_noise(&it->random)).low;
        double value = 0;
        for (int f = 0; f < FL_COUNT(formants); f++) {
            if ((i - first) % 64 == 0)
                fl_resonator_tune(&filters[f], formants[f][0] * it->pitch * (1.15 + slide * u),
                                  formants[f][1]);
            value += formants[f][2] * fl_resonator_step(&filters[f], air).band;
        }
        it->samples[i] +=
            (float)(amplitude * fl_smooth(u, 0, peak) * pow(1 - fl_ramp(u, peak, 1), 1.8) * value);
    }
}

static void sigh(take *it) {
    breathe(it, 0, vary(it, 0.36, 0.08), 0.65, 0.3, 0.3);
    breathe(it, vary(it, 0.36, 0.05), vary(it, 0.97, 0.04), 0.12, -0.4, 1);
}

static void click(take *it) {
    burst(it, 0, (mode){4200, 0.5, 0.0001, 0.0012}, 1);
    ring(it, 0, (mode){2300, 0.7, 0.0001, 0.004}, 0);
    ring(it, 0, (mode){980, 0.5, 0.0001, 0.007}, 0);
}

// Stick and slip: uneven ticks that quicken into a tone and slow again, ringing in wood.
static void creak(take *it) {
    static const double modes[][3] = {
        {390, 9, 1}, {720, 14, 0.9}, {1180, 16, 0.7}, {2150, 12, 0.3}};
    fl_resonator filters[FL_COUNT(modes)] = {{0}};
    for (int m = 0; m < FL_COUNT(modes); m++)
        fl_resonator_tune(&filters[m], vary(it, modes[m][0] * it->pitch, 0.06), modes[m][1]);
    const double fastest = vary(it, 150, 0.2);
    for (int i = 0, slip = 0; i < it->count; i++) {
        const double u = i / (0.92 * it->count);
        double tick = 0;
        if (i == slip && u < 1) {
            const double effort = pow(sin(FL_PI * pow(u, 1.3)), 2);
            slip += (int)vary(it, FL_SAMPLE_RATE / (it->pitch * (28 + fastest * effort)), 0.06);
            tick = vary(it, 0.5 + 0.5 * effort, 0.25);
        }
        for (int m = 0; m < FL_COUNT(modes); m++)
            it->samples[i] += (float)(modes[m][2] * fl_resonator_step(&filters[m], tick).band);
    }
}

// The mean power of the loudest 50 ms.
static double loudest(const take *it) {
    const int window = FL_SAMPLE_RATE / 20;
    double sum = 0, most = 0;
    for (int i = 0; i < it->count; i++) {
        sum += (double)it->samples[i] * it->samples[i];
        if (i >= window)
            sum -= (double)it->samples[i - window] * it->samples[i - window];
        most = fmax(most, sum);
    }
    return most / window;
}

// A sound as sharp as a click is held back by its peak instead.
static double usual_gain(const take *it) {
    double peak = 1e-9;
    for (int i = 0; i < it->count; i++)
        peak = fmax(peak, fabsf(it->samples[i]));
    return fmin(fl_amplitude(FL_USUAL_LEVEL - fl_decibels(loudest(it))), 0.6 / peak);
}

void fl_effect_render(fl_effect effect, double pitch, uint64_t seed, float *out, int count) {
    static void (*const makers[FL_EFFECT_COUNT])(take *) = {
        [FL_EFFECT_STEP] = step,       [FL_EFFECT_PAW] = paw,       [FL_EFFECT_THUMP] = thump,
        [FL_EFFECT_WHIMPER] = whimper, [FL_EFFECT_JINGLE] = jingle, [FL_EFFECT_SIGH] = sigh,
        [FL_EFFECT_CLICK] = click,     [FL_EFFECT_CREAK] = creak,   [FL_EFFECT_CHIRP] = chirp,
    };
    assert(makers[effect]);
    take it = {out, count, pitch, {seed}};
    it.pitch = vary(&it, pitch, 0.04);
    makers[effect](&it);
    const double gain = vary(&it, usual_gain(&it), 0.1);
    for (int i = 0; i < count; i++)
        out[i] *= (float)(gain * (1 - fl_smooth(i, 0.9 * count, count)));
}
