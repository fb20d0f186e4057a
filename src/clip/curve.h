// Keyed numbers over time.
#ifndef FL_CLIP_CURVE_H
#define FL_CLIP_CURVE_H

#include "core/rate.h"
#include "core/search.h"
#include "core/vec.h"

enum { FL_BEZIER_POINTS = 9 };

typedef struct fl_key {
    double time, value;
    const fl_vec2 *bezier; // the inner points (time, value) of the span to the next key, or NULL
    bool stepped;
} fl_key;

// In time order.
typedef struct fl_curve {
    const fl_key *keys;
    int count;
} fl_curve;

// The key that governs `time`, or -1 before the first. A step counts FL_KEY_TOLERANCE early.
static inline int fl_curve_find(fl_curve curve, double time) {
    int low = FL_LAST_UP_TO(curve.keys, curve.count, time);
    while (low + 1 < curve.count && curve.keys[low + 1].time <= time + FL_KEY_TOLERANCE &&
           (low < 0 || curve.keys[low].stepped))
        low++;
    return low;
}

static inline double fl_curve_value(fl_curve curve, int key, double time) {
    const fl_key *at = &curve.keys[key];
    if (at->stepped || key + 1 == curve.count || time <= at->time)
        return at->value;
    fl_vec2 from = {at->time, at->value}, to = {at[1].time, at[1].value};
    if (at->bezier) {
        int before = 0;
        while (before < FL_BEZIER_POINTS && at->bezier[before].x < time)
            before++;
        from = before > 0 ? at->bezier[before - 1] : from;
        to = before < FL_BEZIER_POINTS ? at->bezier[before] : to;
    }
    return to.x > from.x ? fl_lerp(from.y, to.y, (time - from.x) / (to.x - from.x)) : to.y;
}

// A Bezier span stands for the ten straight pieces between these points, as in Spine's editor.
void fl_bezier_flatten(const fl_vec2 control[4], fl_vec2 inner[FL_BEZIER_POINTS]);

#endif
