// Keyed numbers over time.
#ifndef FL_CLIP_CURVE_H
#define FL_CLIP_CURVE_H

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
int fl_curve_find(fl_curve curve, double time);
double fl_curve_value(fl_curve curve, int key, double time);

// A Bezier span stands for the ten straight pieces between these points, as in Spine's editor.
void fl_bezier_flatten(const fl_vec2 control[4], fl_vec2 inner[FL_BEZIER_POINTS]);

#endif
