#include "instrument.h"

#include "core/vec.h"

// A steel tooth is a clamped bar, whose upper modes are far from harmonic and soon gone. The box
// that it is fixed to adds a little of the octave and the twelfth.
static music_partial tooth(int index) {
    static const music_partial modes[] = {{1, 0.85, 1.2, 0},     {1.0012, 0.15, 1.5, 0.3},
                                          {2, 0.1, 0.6, 0},      {3, 0.035, 0.3, 0},
                                          {6.267, 0.09, 0.1, 0}, {17.55, 0.02, 0.02, 0}};
    return modes[index];
}

// Plucked softly at 0.27 of its length, and slightly stiff.
static music_partial string(int index) {
    const double k = index + 1;
    return (music_partial){k * sqrt(1 + 4e-5 * k * k), sin(FL_PI * 0.27 * k) / pow(k, 1.5),
                           0.9 / (1 + 0.06 * k * k), 0};
}

// One voice in tune, and a quieter one five cents off on each side.
static music_partial chorus(int index) {
    const int harmonic = index / 3 + 1, side = index % 3 - 1;
    return (music_partial){harmonic * exp2(side * 5 / 1200.0),
                           (side ? 0.09 : 0.3) / pow(harmonic, 2.2), INFINITY, 0.8 * side};
}

const music_instrument music_instruments[] = {
    {"box", "a music box", 0.002, 1.8, 0.012, 6, tooth},
    {"pluck", "a plucked string, like a harp's", 0.004, 1.6, 0.03, 14, string},
    {"pad", "a soft held tone that swells", 0.8, 0.9, 0, 18, chorus},
};

void music_play(const music_instrument *instrument, music_tone tone, fl_sample *out, int count) {
    const double held = tone.seconds * FL_SAMPLE_RATE, attack = instrument->attack * FL_SAMPLE_RATE;
    const double end = held + instrument->release * FL_SAMPLE_RATE;
    for (int p = 0; p < instrument->partial_count; p++) {
        const music_partial partial = instrument->partial(p);
        const double hertz = tone.hertz * partial.ratio;
        if (hertz > 16000)
            continue;
        // Low notes ring longer. A phasor turns and shrinks by the same step each sample.
        const double decay = partial.decay * sqrt(440 / tone.hertz) * FL_SAMPLE_RATE;
        const fl_vec2 step = fl_polar(exp(-1 / decay), 2 * FL_PI * hertz / FL_SAMPLE_RATE);
        const double balance = tone.balance + partial.side;
        const double left = fl_clamp(1 - balance, 0, 1), right = fl_clamp(1 + balance, 0, 1);
        const int length = (int)fmin(fmin(end, 12 * decay), count);
        fl_vec2 z = fl_polar(tone.amplitude * partial.amplitude, p * p);
        for (int i = 0; i < length; i++) {
            const double value = z.y * fl_smooth(i, 0, attack) * (1 - fl_smooth(i, held, end));
            out[i].left += (float)(value * left);
            out[i].right += (float)(value * right);
            z = (fl_vec2){z.x * step.x - z.y * step.y, fl_dot(z, (fl_vec2){step.y, step.x})};
        }
    }
}
