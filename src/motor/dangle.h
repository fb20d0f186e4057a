// Danglies: chains of world-space springs that chase a rest pose, and keep their lengths.
#ifndef FL_MOTOR_DANGLE_H
#define FL_MOTOR_DANGLE_H

#include "core/ground.h"
#include "core/spring.h"

enum { FL_MAX_DANGLE_POINTS = 17 };

#define FL_DANGLE_TEMPER ((fl_temper){1.9, 0.35, 0})

typedef struct fl_dangle_def {
    int count; // of points; the first is fixed to what carries it
    fl_temper temper;
    double give; // how much of the springs' lag shows: 0 is rigid
} fl_dangle_def;

// A run of a rig's bones, each the parent of the next. Its last point is the last bone's tip.
typedef struct fl_rig_dangly {
    int bones[FL_MAX_DANGLE_POINTS - 1];
    fl_dangle_def def;
} fl_rig_dangly;

typedef struct fl_dangle {
    fl_spring3 springs[FL_MAX_DANGLE_POINTS];
    // How far each point is from its rest, at the tick before the latest and at the latest.
    fl_vec3 lags[2][FL_MAX_DANGLE_POINTS];
} fl_dangle;

// `rest` is where the points would be, in the world, if the chain were rigid.
void fl_dangle_reset(fl_dangle *dangle, const fl_dangle_def *def, const fl_vec3 *rest);
// Advances one tick.
void fl_dangle_step(fl_dangle *dangle, const fl_dangle_def *def, const fl_vec3 *rest);
// The chain at `share` of the way from the tick before to the latest, each link as long as in
// `rest`. With a `ground`, links turn up to keep `clear` above it, as far as they can.
void fl_dangle_points(const fl_dangle *dangle, const fl_dangle_def *def, double share,
                      const fl_vec3 *rest, const fl_ground *ground, double clear, fl_vec3 *out);

#endif
