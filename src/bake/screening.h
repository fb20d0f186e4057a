// Plays a film's real mix and real pixels to proof.
#ifndef FL_BAKE_SCREENING_H
#define FL_BAKE_SCREENING_H

#include "bake/trial.h"
#include "proof/levels.h"

// What is measured of a film's sound. Starts zeroed but for `scene`.
typedef struct fl_hearing {
    const fl_scene *scene;
    fl_levels *levels;     // NULL until it is opened
    fl_level *rule_levels; // one for each output rule; empty spans for those that are not `level`
    bool heard;            // anything: a silent film is never played
} fl_hearing;

// The `hear` of an fl_listener.
void fl_hearing_hear(void *hearing, fl_sample *const buses[FL_BUS_COUNT + 1], int64_t first,
                     int count);
// Gives the trial its levels, and the rows of the scene's output rules.
bool fl_hearing_conclude(const fl_hearing *hearing, const char *label, fl_trial *trial,
                         fl_arena *arena, fl_error *err);

// Adds to a finished trial the rows of its scene's output rules, and the levels and trace that
// those or `how` call for. A scene whose pixels are measured must have been loaded with them.
bool fl_screen_trial(fl_stage *stage, const char *label, const fl_proving *how, fl_trial *trial,
                     fl_arena *arena, fl_error *err);

#endif
