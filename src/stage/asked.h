// The lengths that proof holds a finished pose to.
#ifndef FL_STAGE_ASKED_H
#define FL_STAGE_ASKED_H

#include "frame/frame.h"

// Marks the bones whose lengths the rig's own constraints may set differently once a limb has
// moved.
void fl_mark_elastic(const fl_outfit *outfit, bool *elastic);
// Carries each link of `posed`, which no solver of ours has touched, into `final`.
void fl_ask_lengths(const fl_pose *posed, const fl_pose *final, const bool *elastic, fl_asked *out);

#endif
