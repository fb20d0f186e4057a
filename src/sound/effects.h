// The built-in effects that have an end.
#ifndef FL_SOUND_EFFECTS_H
#define FL_SOUND_EFFECTS_H

#include "frame/sound.h"

// Fills `count` zeroed mono samples, which must be the effect's length. Each seed gives a slightly
// different take, whose loudest 50 ms are within 1 dB of FL_USUAL_LEVEL, unless that would put
// its peak above about -4 dBFS.
void fl_effect_render(fl_effect effect, double pitch, uint64_t seed, float *out, int count);

#endif
