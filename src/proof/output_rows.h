// The verdicts on a film's pixels and sound.
#ifndef FL_PROOF_OUTPUT_ROWS_H
#define FL_PROOF_OUTPUT_ROWS_H

#include "proof/levels.h"
#include "proof/trace.h"

// What was measured for one rule: a level, or else a trace, which is given its row's id.
typedef struct fl_evidence {
    const fl_level *level;
    fl_rule_trace *trace;
} fl_evidence;

// Adds a rule's row to a trial whose actors are recorded. `label` is the input's.
bool fl_add_output_row(fl_trial *trial, const char *label, const fl_output_rule *rule,
                       fl_evidence evidence, fl_arena *arena, fl_error *err);

// Of a check's values, such as "px"; or NULL for those in world units.
const char *fl_check_unit(fl_check check);

#endif
