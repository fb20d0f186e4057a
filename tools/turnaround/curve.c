#include "curve.h"

// The harmonic mean of the slopes on either side, which keeps a cubic monotone.
static double slope_at(turn_curve curve, int key) {
    if (key == 0 || key == curve.count - 1)
        return 0;
    const fl_vec2 in = fl_sub(curve.keys[key], curve.keys[key - 1]);
    const fl_vec2 out = fl_sub(curve.keys[key + 1], curve.keys[key]);
    return in.y * out.y > 0 ? 2 / (in.x / in.y + out.x / out.y) : 0;
}

double turn_curve_at(turn_curve curve, double time) {
    if (curve.count == 0)
        return 0;
    int key = 0;
    while (key + 1 < curve.count && curve.keys[key + 1].x <= time)
        key++;
    if (key + 1 == curve.count)
        return curve.keys[key].y;
    const fl_vec2 from = curve.keys[key], to = curve.keys[key + 1];
    const double u = fl_ramp(time, from.x, to.x);
    const double lean = slope_at(curve, key) * (1 - u) - slope_at(curve, key + 1) * u;
    return fl_lerp(from.y, to.y, fl_smooth(u, 0, 1)) + (to.x - from.x) * u * (1 - u) * lean;
}

turn_values turn_clip_values(const turn_clip *clip, double time) {
    turn_values values;
    for (int p = 0; p < TURN_MAX_PARAMETERS; p++)
        values.of[p] = turn_curve_at(clip->curves[p], time);
    for (int i = 0; i < clip->wave_count; i++) {
        const turn_wave *wave = &clip->waves[i];
        values.of[wave->parameter] +=
            turn_curve_at(wave->size, time) * sin(2 * FL_PI * (time - wave->lag) / wave->period);
    }
    return values;
}
