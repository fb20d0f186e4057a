// Choosing the samples that a timeline needs as keys.
#ifndef TURN_THIN_H
#define TURN_THIN_H

#include "core/vec.h"

typedef struct turn_sample {
    fl_vec2 value;
    int state; // what is held rather than interpolated: each change of it is kept
    bool kept;
} turn_sample;

// Keeps evenly spaced samples such that straight lines between them miss no other by more than
// `tolerance`. A value that never changes keeps only its first.
void turn_thin(turn_sample *samples, int count, double tolerance);

#endif
