// A rigged actor's danglies. Their springs run on the fixed clock, driven by its clips and its
// path, and their lag is laid over the finished pose.
#ifndef FL_STAGE_DANGLING_H
#define FL_STAGE_DANGLING_H

#include "stage/performer.h"

typedef struct fl_dangling {
    fl_dangle *dangles; // NULL if it has none
    int next;           // tick
} fl_dangling;

bool fl_dangling_init(fl_dangling *dangling, const fl_actor *actor, fl_arena *arena, fl_error *err);
// Bends performer->pose, which is of time `t`. Rising order is cheapest.
void fl_dangling_apply(fl_dangling *dangling, fl_performer *performer, double t);

#endif
