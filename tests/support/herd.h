// Creatures for tests: plans of any number of legs.
#ifndef FL_TESTS_HERD_H
#define FL_TESTS_HERD_H

#include "core/random.h"
#include "support/walkers.h"

// A `body` field with no groups, whose legs are about `size` long and are upright or sprawl.
const char *random_body(fl_random *random, int legs, double size, bool sprawls);
// Where one of the first actor's joints is at a frame.
fl_vec3 joint_in(fl_stage *stage, int frame, const char *joint);

#endif
