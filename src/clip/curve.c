#include "clip/curve.h"

#include "core/rate.h"
#include "core/search.h"

int fl_curve_find(fl_curve curve, double time) {
    int low = FL_LAST_UP_TO(curve.keys, curve.count, time);
    while (low + 1 < curve.count && curve.keys[low + 1].time <= time + FL_KEY_TOLERANCE &&
           (low < 0 || curve.keys[low].stepped))
        low++;
    return low;
}

double fl_curve_value(fl_curve curve, int key, double time) {
    const fl_key *at = &curve.keys[key];
    if (at->stepped || key + 1 == curve.count || time <= at->time)
        return at->value;
    fl_vec2 from = {at->time, at->value}, to = {at[1].time, at[1].value};
    for (int i = 0; at->bezier && i < FL_BEZIER_POINTS; i++) {
        if (at->bezier[i].x >= time) {
            to = at->bezier[i];
            break;
        }
        from = at->bezier[i];
    }
    return to.x > from.x ? fl_lerp(from.y, to.y, (time - from.x) / (to.x - from.x)) : to.y;
}

void fl_bezier_flatten(const fl_vec2 control[4], fl_vec2 inner[FL_BEZIER_POINTS]) {
    for (int i = 0; i < FL_BEZIER_POINTS; i++) {
        fl_vec2 tangent;
        inner[i] = fl_cubic_at(control, (i + 1.0) / (FL_BEZIER_POINTS + 1), &tangent);
    }
}
