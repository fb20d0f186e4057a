#include "thin.h"

static bool line_fits(const turn_sample *samples, int from, int to, double tolerance) {
    for (int i = from + 1; i < to; i++) {
        const fl_vec2 line = fl_mix(samples[from].value, samples[to].value, fl_ramp(i, from, to));
        if (samples[i].state != samples[from].state ||
            fl_distance(line, samples[i].value) > tolerance)
            return false;
    }
    return true;
}

void turn_thin(turn_sample *samples, int count, double tolerance) {
    bool changes = false;
    for (int i = 0; i < count; i++) {
        samples[i].kept = i == 0;
        changes = changes || samples[i].state != samples[0].state ||
                  fl_distance(samples[i].value, samples[0].value) > tolerance / 4;
    }
    for (int from = 0, to = 1; changes && to < count; to++)
        if (to + 1 == count || !line_fits(samples, from, to + 1, tolerance)) {
            samples[to].kept = true;
            from = to;
        }
}
