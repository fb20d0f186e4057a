// What a capture makes of the avatar at one time.
#ifndef FL_PUPPETRY_POSING_H
#define FL_PUPPETRY_POSING_H

#include "puppetry/message.h"
#include "puppetry/solver.h"

// How much of a hold a capture has on the joints whose ids lie in a range, from 0 to 1.
double fl_capture_hold(const fl_capture *capture, int first_id, int last_id, double t);
// The same for one arm, from the shoulder out. `side` is 0 or FL_RIGHT.
double fl_capture_arm_hold(const fl_capture *capture, int side, double t);

// Solves the pose, `dt` after the trail's last, with whatever is being taken up or let go part of
// the way there. With `whole_arms` an arm is all the way there from the first, for a caller that
// fades it by its hold.
void fl_capture_pose(const fl_capture *capture, double t, double dt, bool whole_arms,
                     fl_avatar_trail *trail);

#endif
