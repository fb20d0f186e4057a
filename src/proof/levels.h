// How loud a film is, measured on its finished mix.
#ifndef FL_PROOF_LEVELS_H
#define FL_PROOF_LEVELS_H

#include "proof/record.h"

#include <jansson.h>

// One bus over one span. Starts zeroed but for the first three fields.
typedef struct fl_level {
    fl_bus bus;
    int64_t first, end; // samples
    double energy, peak;
} fl_level;

typedef struct fl_line_level {
    const char *id, *who, *text; // the id may be NULL
    fl_level level;
} fl_line_level;

typedef struct fl_levels {
    fl_level buses[FL_BUS_COUNT + 1]; // over the whole film
    fl_line_level *lines;
    int line_count;
} fl_levels;

// For as much of the span as lies within a film of `duration` seconds.
fl_level fl_level_over(fl_bus bus, double from, double to, double duration);
// Takes its part of `count` samples of each bus, the first of which is the film's `first`.
void fl_level_hear(fl_level *level, fl_sample *const buses[FL_BUS_COUNT + 1], int64_t first,
                   int count);
// dBFS.
double fl_level_rms(const fl_level *level);

bool fl_report_has_levels(const fl_report *report);
// A new reference, or NULL when out of memory.
json_t *fl_levels_json(const fl_report *report);

#endif
