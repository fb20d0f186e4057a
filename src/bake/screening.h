// Plays a film's real mix and real pixels to proof.
#ifndef FL_BAKE_SCREENING_H
#define FL_BAKE_SCREENING_H

#include "bake/trial.h"

// Adds to a finished trial the rows of its scene's output rules, and the levels and trace that
// those or `how` call for. A scene whose pixels are measured must have been loaded with them.
bool fl_screen_trial(fl_stage *stage, const char *label, const fl_proving *how, fl_trial *trial,
                     fl_arena *arena, fl_error *err);

#endif
