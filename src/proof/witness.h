// Watches a run of frames and gives its verdicts. It reads finished poses, never a planner's
// opinion.
#ifndef FL_PROOF_WITNESS_H
#define FL_PROOF_WITNESS_H

#include "frame/frame.h"
#include "proof/record.h"

typedef struct fl_witness fl_witness;

typedef struct fl_witness_def {
    const char *label; // the input's, which begins each row's id
    const fl_figure *const *figures;
    const fl_invariant *invariants; // in rising precedence
    int actor_count, invariant_count;
} fl_witness_def;

// `trial` comes with its clip, treadmill, rate and frame counts set, and is filled in from `arena`.
// The witness lives in `scratch`.
fl_witness *fl_witness_new(const fl_witness_def *def, fl_trial *trial, fl_arena *arena,
                           fl_arena *scratch, fl_error *err);
// Before the run: shows the frame at one invariant's `reference`.
bool fl_witness_refer(fl_witness *witness, int invariant, const fl_frame *frame);
// Every frame, in order, with asked-for lengths.
bool fl_witness_see(fl_witness *witness, const fl_frame *frame);

// A clip that loops, or a bare one.
typedef struct fl_seam {
    const char *clip;
    const double *gaps;        // for each bone, from its end to its start
    double start, end, period; // seconds; it plays from `start` to `end`
} fl_seam;

void fl_witness_seam(fl_witness *witness, int actor, const fl_seam *seam);
bool fl_witness_finish(fl_witness *witness);

#endif
