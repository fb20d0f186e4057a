// A creature's footfalls, from the one planner, and how its trunk rides over them.
#ifndef FL_CREATURE_TREAD_H
#define FL_CREATURE_TREAD_H

#include "creature/course.h"
#include "gait/carriage.h"
#include "gait/steps.h"

// How it stands as a flight begins, and as it ends.
typedef struct fl_flight_ends {
    double heights[2];           // of its centre over the logical body
    double tilts[2], pitches[2]; // to the ground, and between its two ends
    double speeds[2];            // upward, then downward
} fl_flight_ends;

typedef struct fl_tread {
    const fl_errand *errand;
    fl_course *course;
    fl_walker walker;
    fl_step_plan steps;
    fl_carriage carriages[2]; // over all its legs; or a long body's hind legs, and its fore legs
    double girdles[2]; // a long body's: how far forward its hindmost and foremost hips are; else 0
    fl_flight_ends *ends; // for each of the walker's flights
    double uprightness;   // near 1 for a biped, and less for a long body, which pitches less
    double narrowness;    // the share of a lean that rolls it: less for a wide stance
} fl_tread;

// It must not move afterwards. Fails if the path is too fast for the legs.
bool fl_plan_tread(fl_tread *tread, const fl_errand *errand, fl_arena *arena, fl_error *err);
// The ground's height as a body rides over it, with its steps evened out.
double fl_tread_ground(const fl_tread *tread, double x);
// The body's frame before any bob: following, turning, leaning, tilted to the ground, or in flight.
fl_affine3 fl_tread_trunk(const fl_tread *tread, double t);

#endif
