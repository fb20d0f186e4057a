// Gathers everything that is heard in a film.
#ifndef FL_BAKE_SOUNDTRACK_H
#define FL_BAKE_SOUNDTRACK_H

#include "sound/mix.h"
#include "stage/stage.h"

// The score's sounds, its lines, and the foley of every event in the first `frames` frames, which
// are played through if anyone has foley. The track is empty if the film is silent.
bool fl_gather_soundtrack(fl_stage *stage, int frames, fl_soundtrack *out, fl_arena *arena,
                          fl_error *err);

#endif
