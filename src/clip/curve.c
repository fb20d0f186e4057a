#include "clip/curve.h"

void fl_bezier_flatten(const fl_vec2 control[4], fl_vec2 inner[FL_BEZIER_POINTS]) {
    for (int i = 0; i < FL_BEZIER_POINTS; i++) {
        fl_vec2 tangent;
        inner[i] = fl_cubic_at(control, (i + 1.0) / (FL_BEZIER_POINTS + 1), &tangent);
    }
}
