// Watches a film's pictures and keeps their trace.
#ifndef FL_PROOF_TRACER_H
#define FL_PROOF_TRACER_H

#include "frame/picture.h"
#include "proof/trace.h"

typedef struct fl_tracer_def {
    int width, height;
    fl_rate rate;
    const fl_output_rule *rules;
    int rule_count;
    int actor_count; // to follow through every frame; 0 measures only what the rules need
} fl_tracer_def;

typedef struct fl_tracer fl_tracer;

// Fills in `trace` from `arena`. The rules must outlive the tracer.
fl_tracer *fl_tracer_new(const fl_tracer_def *def, fl_trace *trace, fl_arena *arena, fl_error *err);
void fl_tracer_free(fl_tracer *tracer); // NULL is allowed
// Whether there is anything to measure in the next frame.
bool fl_tracer_wants(const fl_tracer *tracer, int frame);
// Every frame that it wants, in order. Failures go to the error that it was made with.
bool fl_tracer_see(fl_tracer *tracer, int frame, const fl_picture *picture);

#endif
