// Judging a report against earlier proof, so that only what got worse fails.
#ifndef FL_PROOF_BASELINE_H
#define FL_PROOF_BASELINE_H

#include "proof/record.h"

// A row that is over its limit fails only if it is 5% worse than before, even if it only warned.
// One that has become unmeasured fails. A row with no precedent keeps its verdict.
// Returns how many rows had one.
int fl_apply_baseline(const fl_report *report, fl_precedents precedents);

// Counts the rows that one subject had measured before and no longer has, and names the first.
const char *fl_first_lost_row(const fl_report *report, fl_precedents precedents, int *count);

#endif
