// What was measured on a film's pixels, frame by frame.
#ifndef FL_PROOF_TRACE_H
#define FL_PROOF_TRACE_H

#include "proof/record.h"

#include <jansson.h>

// A value for each frame from `first`.
typedef struct fl_trace_series {
    float *values;
    int first, count;
} fl_trace_series;

// What one rule saw. For `overlap`, `own` is pixels. For `onset` it is the travel of `who` in world
// units, and `other` of what it must move before; each ends with the first past the threshold.
typedef struct fl_rule_trace {
    const char *id; // of its row
    fl_check check;
    double threshold;
    fl_trace_series own, other;
} fl_rule_trace;

// One actor alone, through the film's camera, in pixels from the top left.
typedef struct fl_actor_trace {
    fl_trace_series area, x, y;
} fl_actor_trace;

typedef struct fl_trace {
    int width, height;
    fl_rule_trace *rules;   // one for each output rule; those of `level` are unused
    fl_actor_trace *actors; // one for each actor, or none
    int rule_count, actor_count;
} fl_trace;

// Whether a series of travel ends in movement.
static inline bool fl_series_moved(const fl_trace_series *travel, double threshold) {
    return travel->count > 0 && travel->values[travel->count - 1] > threshold;
}

bool fl_report_has_trace(const fl_report *report);
// A new reference, or NULL when out of memory.
json_t *fl_trace_json(const fl_report *report);

#endif
