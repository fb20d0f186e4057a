// Roles for a rig that came without any.
#ifndef FL_RIG_GUESS_H
#define FL_RIG_GUESS_H

#include "rig/roles.h"

// `setup` is the setup pose at the origin, unscaled, and `height` is H. Legs are guessed only when
// names and geometry agree; otherwise there are none, and `doubt` says why.
bool fl_guess_roles(fl_roles *roles, const fl_pose *setup, double height, fl_arena *arena,
                    fl_error *err);
// -1 if the feet point toward -x, else 1.
double fl_guess_facing(const fl_roles *roles, const fl_pose *setup);

#endif
