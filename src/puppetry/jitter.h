// The jitter buffer: values that arrived unevenly, made into smooth motion. The viewer's must wait
// for what comes next. Ours has the whole take, so it adds no delay.
#ifndef FL_PUPPETRY_JITTER_H
#define FL_PUPPETRY_JITTER_H

#include "core/arena.h"
#include "puppetry/quat.h"

// Seconds to take hold of a joint, and to let it go.
#define FL_TAKE_EASE 1.0

typedef struct fl_arrival {
    double t;
    fl_quat value; // a rotation, or a vector with w = 0
} fl_arrival;

// Arrivals with no expiry between them.
typedef struct fl_spell {
    double from, to; // it eases in from the one, and out from the other
    int first, last;
} fl_spell;

// Starts zeroed.
typedef struct fl_arrivals {
    fl_arrival *at;
    fl_spell *spells;
    int count, spell_count;
    bool turns; // its values are rotations
} fl_arrivals;

typedef struct fl_reading {
    fl_quat value;
    double weight; // 0 before it was posed and once it has expired; then `value` means nothing
} fl_reading;

bool fl_arrivals_add(fl_arrivals *track, double t, fl_quat value, fl_arena *arena, fl_error *err);
// Seconds from its last value back to its first, at the pace of its longest step.
double fl_arrivals_seam(const fl_arrivals *track);
// Once all have been added, works out when each was probably sent.
bool fl_arrivals_settle(fl_arrivals *track, double expiry, fl_arena *arena, fl_error *err);
// Passes through every value, with no jump in speed and no overshoot.
fl_reading fl_arrivals_read(const fl_arrivals *track, double t);

#endif
