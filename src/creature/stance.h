// A creature's legs in one frame: feet on their footholds, and the trunk within reach of them all.
#ifndef FL_CREATURE_STANCE_H
#define FL_CREATURE_STANCE_H

#include "creature/tread.h"

// Radians that a foot's heel would like to be raised about its toe.
double fl_wanted_heel(const fl_tread *tread, int leg, double t, const fl_affine3 *trunk);
// Poses the legs with their heels raised by `heels`. joints[FL_BONE_BODY] comes as the channels
// have it, and is moved no more than the legs need.
void fl_solve_stance(const fl_tread *tread, double t, const double *heels, fl_affine3 *joints,
                     fl_foot_frame *feet);

#endif
