// A feedback delay network (Jot and Chaigne, 1991), mixed by a Householder reflection.
#include "reverb.h"

enum { LINES = 8 };

struct line {
    double *ring;
    int length;
    double gain, dulled; // the last output, with its highs taken off
};

bool music_reverberate(fl_sample *samples, int count, double amount, fl_arena *arena,
                       fl_error *err) {
    // Primes, so that echoes seldom coincide.
    static const int lengths[LINES] = {1123, 1487, 1867, 2251, 2687, 3169, 3637, 4211};
    struct line lines[LINES];
    for (int k = 0; k < LINES; k++) {
        lines[k] =
            (struct line){FL_NEW(arena, double, lengths[k], err), lengths[k],
                          fl_amplitude(-60 * fl_sample_time(lengths[k]) / MUSIC_REVERB_SECONDS), 0};
        if (!lines[k].ring)
            return false;
    }
    for (int i = 0; i < count; i++) {
        const double dry[2] = {samples[i].left, samples[i].right};
        double sum = 0, wet[2] = {0, 0};
        for (int k = 0; k < LINES; k++) {
            struct line *line = &lines[k];
            line->dulled += 0.6 * (line->gain * line->ring[i % line->length] - line->dulled);
            sum += line->dulled;
            wet[k % 2] += k & 2 ? -line->dulled : line->dulled;
        }
        for (int k = 0; k < LINES; k++)
            lines[k].ring[i % lines[k].length] =
                lines[k].dulled - sum * 2 / LINES + 0.3 * dry[k / 2 % 2];
        samples[i].left += (float)(amount * wet[0]);
        samples[i].right += (float)(amount * wet[1]);
    }
    return true;
}
