#include "puppetry/series.h"

#include "core/vec.h"

#include <stddef.h>

// Smooths over about `seconds`, but only where `sureness` is below about a half.
// Finds the x that minimises the sum of (x - value)^2 and of each step squared times its stiffness,
// which is none where the angle is sure. It is a tridiagonal system, so it neither leads nor lags.
static void soften(const fl_series *series, float *values, const float *sureness, double seconds) {
    const int count = series->count;
    double *carried = series->scratch, *sum = carried + count, before = 0;
    for (int i = 0; i < count; i++) {
        const double doubt = 1 - fl_smooth(sureness[i], 0.1, 0.55);
        const double after = i + 1 < count ? pow(doubt * seconds * FL_SERIES_RATE, 2) : 0;
        const double pivot = 1 + after + (i ? before * (1 - carried[i - 1]) : 0);
        carried[i] = after / pivot;
        sum[i] = (values[i] + (i ? before * sum[i - 1] : 0)) / pivot;
        before = after;
    }
    for (int i = count - 1; i >= 0; i--)
        values[i] = (float)(sum[i] + (i + 1 < count ? carried[i] * values[i + 1] : 0));
}

// Doubt spreads to either side, so that even a quick pass takes its time.
void fl_steady(const fl_series *series, float *angles, float *sureness) {
    const int count = series->count;
    const float recovery = 2.5f / FL_SERIES_RATE;
    for (int i = 1; i < count; i++) {
        angles[i] = (float)(angles[i - 1] + remainder(angles[i] - angles[i - 1], 2 * FL_PI));
        sureness[i] = fminf(sureness[i], sureness[i - 1] + recovery);
    }
    for (int i = count - 2; i >= 0; i--)
        sureness[i] = fminf(sureness[i], sureness[i + 1] + recovery);
    soften(series, angles, sureness, 0.16);
    soften(series, angles, sureness, 0.16);
}

// An elbow changes sides only on good evidence, and then from when that evidence began. It passes
// through straight.
void fl_choose_sides(const fl_series *series, float *side, const float *hold) {
    enum { HALF = FL_SERIES_RATE / 4 };
    const int count = series->count;
    double *chosen = series->scratch;
    for (int i = 0, since = 0; i < count; i++) {
        const bool afresh = i == 0 || hold[i - 1] == 0;
        chosen[i] = afresh ? fl_sign(side[i]) : chosen[i - 1];
        if (side[i] * chosen[i] >= 0)
            since = i + 1;
        if (side[i] * chosen[i] < -0.25)
            for (; since <= i; since++)
                chosen[since] = fl_sign(side[i]);
    }
    for (int i = 0; i < count; i++) {
        double sum = 0;
        for (int k = -HALF; k <= HALF; k++)
            sum += chosen[fl_mini(fl_maxi(i + k, 0), count - 1)];
        side[i] = (float)sin(sum / (2 * HALF + 1) * FL_PI / 2);
    }
}

// The mean of one chase from the start and one from the end.
static void limit_speed(const fl_series *series, float *values, double step) {
    double *ahead = series->scratch, behind = values[series->count - 1];
    ahead[0] = values[0];
    for (int i = 1; i < series->count; i++)
        ahead[i] = fl_clamp(values[i], ahead[i - 1] - step, ahead[i - 1] + step);
    for (int i = series->count - 1; i >= 0; i--) {
        behind = fl_clamp(values[i], behind - step, behind + step);
        values[i] = (float)((ahead[i] + behind) / 2);
    }
}

void fl_round_off(const fl_series *series, float *values, fl_pace most) {
    const double sharpest = most.acceleration / (FL_SERIES_RATE * FL_SERIES_RATE);
    limit_speed(series, values, most.speed / FL_SERIES_RATE);
    // Each corner that is too sharp is cut by its excess, until none is.
    bool cut = true;
    for (int pass = 0; cut && pass < 400; pass++) {
        cut = false;
        for (int i = 1; i + 1 < series->count; i++) {
            const double corner = values[i - 1] - 2.0 * values[i] + values[i + 1];
            if (fabs(corner) > 1.02 * sharpest) {
                values[i] += (float)((corner - fl_sign(corner) * sharpest) / 2);
                cut = true;
            }
        }
    }
}
