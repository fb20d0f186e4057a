// What a jump does to a creature on either side of its flight: the crouch, the push and the
// landing.
#ifndef FL_CREATURE_LEAP_H
#define FL_CREATURE_LEAP_H

#include "creature/tread.h"

// H a second: the speed of a take-off or a landing that has its whole effect.
#define FL_FULL_IMPACT 2.5

// 0 to 1: deepest just before it springs, and just after it lands.
double fl_crouch_at(const fl_tread *tread, double t);
// Radians by which the leading end of the trunk is raised.
double fl_rear_at(const fl_tread *tread, double t);
// 0 to 1: how far a creature that soars has laid itself along its flight.
double fl_soar_at(const fl_tread *tread, double t);
// The trunk as it rears and crouches, and with `bob` added, as far as its legs can give.
fl_affine3 fl_leap_trunk(const fl_tread *tread, fl_affine3 trunk, double bob, double t);

// Hurries down the swings that a take-off would overtake, or does without them, so that every foot
// leaps from the ground.
void fl_gather_feet(fl_tread *tread, const fl_survey *survey);
// Has each foot leave only when its leg is straight, and land as soon as it can reach.
void fl_time_pushes(fl_tread *tread);
// Where a foot is between the two: it trails, draws up, and reaches for its next print.
fl_foothold fl_foot_aloft(const fl_tread *tread, int leg, fl_foothold hold, double t,
                          const fl_affine3 *trunk);

#endif
