// The values of a clip's parameters through time.
#ifndef TURN_CURVE_H
#define TURN_CURVE_H

#include "sheet.h"

// Eases out of the first key and into the last, and never overshoots one. 0 if there are none.
double turn_curve_at(turn_curve curve, double time);
turn_values turn_clip_values(const turn_clip *clip, double time);

#endif
