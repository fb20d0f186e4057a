// A hall.
#ifndef MUSIC_REVERB_H
#define MUSIC_REVERB_H

#include "core/arena.h"
#include "core/samples.h"

// Seconds in which it dies away by 60 dB.
#define MUSIC_REVERB_SECONDS 2.2

// Adds the samples' reverberation to them, at about `amount` of their own amplitude.
bool music_reverberate(fl_sample *samples, int count, double amount, fl_arena *arena,
                       fl_error *err);

#endif
