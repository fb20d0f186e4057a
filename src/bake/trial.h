// Plays scenes before a witness.
#ifndef FL_BAKE_TRIAL_H
#define FL_BAKE_TRIAL_H

#include "proof/record.h"
#include "stage/stage.h"

// The frame rate at which a bare clip is measured, unless the caller gives another.
#define FL_BARE_RATE ((fl_rate){60, 1})

// Measures every frame of a stage into `arena`. Frames from `own_frames` on repeat a cycle.
bool fl_run_trial(fl_stage *stage, const char *label, int own_frames, fl_trial *out,
                  fl_arena *arena, fl_error *err);

typedef struct fl_proving {
    const char *base; // the folder that labels are relative to
    fl_rate bare_rate;
    double bare_duration; // of each bare clip's trial, or 0 for its own length
    bool every_clip;      // of a bare rig, rather than the one that it plays
    bool pictures;        // of each problem's worst frame; the scene may lack pixels
    bool levels;          // measure any sound, even if no invariant asks
    bool trace;           // follow every actor's pixels; the scene must have them
    // Optional. If the trial is of this hearing's own scene and needs its sound, the hearing is
    // opened, and the caller must play the film to it and conclude it.
    struct fl_hearing *hearing;
} fl_proving;

// Adds a scene's trials to a subject. `stage` may be NULL, or already open on the scene.
bool fl_prove(const fl_scene *scene, fl_stage *stage, const fl_proving *how, fl_subject *subject,
              fl_arena *arena, fl_error *err);

#endif
