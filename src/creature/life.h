// A creature through time: the channels that impulses drive, its head, its danglies and its eyes.
#ifndef FL_CREATURE_LIFE_H
#define FL_CREATURE_LIFE_H

#include "creature/tread.h"

typedef struct fl_life fl_life;

// Plans its footfalls. Keeps a copy of `errand`.
fl_life *fl_life_new(const fl_errand *errand, fl_arena *arena, fl_error *err);
const fl_tread *fl_life_tread(const fl_life *life);
// The same time gives the same pose, which lasts until the next call. Rising order is cheapest,
// since the springs are replayed from 0.
const fl_shown_form *fl_life_pose(fl_life *life, double t, fl_foot_frame *feet);

#endif
