// How far the feet's homes have travelled at each tick: the clock that steps are timed by.
#ifndef FL_GAIT_ODOMETER_H
#define FL_GAIT_ODOMETER_H

#include "gait/body.h"

typedef struct fl_mileage {
    double *at; // never falls
    int last;   // tick
} fl_mileage;

// Where a heel belongs while the body travels. A stance with one foot forward would limp, so along
// the body each foot keeps only its girdle's mean offset from the hip.
fl_vec3 fl_walking_home(const fl_walker *walker, const fl_body *body, int leg);

bool fl_mileage_measure(fl_mileage *mileage, const fl_survey *survey, fl_arena *arena,
                        fl_error *err);
double fl_mileage_at(const fl_mileage *mileage, int tick);
// The first tick from `from` that reads at least `distance`, or one past the last.
int fl_mileage_reaches(const fl_mileage *mileage, int from, double distance);
double fl_mileage_speed(const fl_mileage *mileage, int from, int to);

// A stretch of movement with no long pause in it.
typedef struct fl_bout {
    int start, end;
} fl_bout;

// The first that starts at `from` or later. With none left, it starts and ends past the last tick.
fl_bout fl_mileage_next_bout(const fl_mileage *mileage, int from);

#endif
