// The scheduling pass: fixes every beat's start and end, and turns beats into directions.
#ifndef FL_SCORE_SCHEDULE_H
#define FL_SCORE_SCHEDULE_H

#include "score/scene.h"

// Gives every beat its times. Fails on a circle, a time outside any film, or a cue that cannot be
// met; but on that last only when `strict`, as it should be once actors' and marks' paths are
// known.
bool fl_schedule(fl_scene *scene, bool strict, fl_arena *scratch, fl_error *err);
// Carries out the scheduled beats: fills in each actor's direction, and the path of one that they
// move.
bool fl_direct(fl_scene *scene, fl_arena *arena, fl_arena *scratch, fl_error *err);

#endif
