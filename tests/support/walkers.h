// Small legged rigs of our own, and ways to stage them and read their proof.
#ifndef FL_TESTS_WALKERS_H
#define FL_TESTS_WALKERS_H

#include "bake/trial.h"
#include "support/poses.h"
#include "support/testing.h"

// The biped is 180 high, with thighs and shins of 45. Its `walk` is a cycle of 1 s that fits a
// ground speed of 100 exactly; `stroll` is the same with feet that wander and slip; `run` fits 300;
// `stride` is the walk with its travel keyed on the hips. `fold` keys its legs' IK off and on
// again.
enum { BIPED_HEIGHT = 180, BIPED_LEG = 90, WALK_SPEED = 100, RUN_SPEED = 300 };
#define BIPED_ROLES                                                                                \
    "'roles': {'hips': 'hips', 'head': 'head', 'legs': ["                                          \
    "{'upper': 'thigh-l', 'lower': 'shin-l', 'foot': 'foot-l'},"                                   \
    "{'upper': 'thigh-r', 'lower': 'shin-r', 'foot': 'foot-r'}]}"

// Each writes the rig as `name` and returns its path. Without IK, only `idle` moves the biped.
const char *write_biped(const char *name, bool ik);
// Legs are "upper-N", "lower-N" and "foot-N", from the rear, left before right; `roles` names them.
const char *write_many_legs(const char *name, int legs, const char **roles);

// The fields of one of the project's own actors, such as "fox".
const char *own_actor(const char *name);
// A score of one actor, "a", with these further fields; `top` adds to the score itself.
const char *write_score(const char *name, const char *actor, const char *top);

// A scene on its stage, freed when the next is opened or the program ends.
fl_stage *open_stage(const char *path);
const fl_frame *frame_at(fl_stage *staged, int index);
fl_affine bone_in(const fl_frame *frame, const char *name);
// The most that a bone moves from one frame to the next.
double fastest(fl_stage *staged, const char *bone);
// Measures a whole stage.
fl_trial try_stage(fl_stage *staged);
// The first row of a check.
const fl_row *row_of(const fl_trial *trial, fl_check check);
// `what` names the case in a failure's message.
void require_all_pass(const fl_trial *trial, const char *what);

#endif
