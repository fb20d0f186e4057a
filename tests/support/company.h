// Scenes for the project's own puppets, and ways to read their frames.
#ifndef FL_TESTS_COMPANY_H
#define FL_TESTS_COMPANY_H

#include "support/rigs.h"
#include "support/walkers.h"

// The start of a cast entry for one of actors/, whose lines are mimed.
const char *stock(const char *name);
// The same for a prop 30 high and 10 wide, gripped at its top.
const char *lamp(void);

// A score of these fields, at 30 fps unless they say.
const char *write_scene(const char *fields);
// Josef alone, as "a" at x = 0, with these beats, which need no "who". `top` adds to the score, and
// `entry` to his cast entry; each ends in a comma unless it is empty.
const char *write_monologue(const char *top, const char *entry, const char *beats);

// The frame nearest `t`.
const fl_frame *frame_near(fl_stage *stage, double t);
fl_affine joint_of(const fl_frame *frame, int actor, const char *bone);
// The name of what a slot shows.
const char *shown_by(const fl_frame *frame, int actor, const char *slot);
// Fails the test on any row that fails or warns.
void require_no_problem(fl_stage *stage, const char *what);

#endif
