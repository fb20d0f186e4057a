// What a clip does with the feet: when each is down, and the ground speed that this implies.
#ifndef FL_GAIT_CYCLE_H
#define FL_GAIT_CYCLE_H

#include "clip/clip.h"
#include "rig/roles.h"

// Distances are skeleton units, and speeds are positive toward the skeleton's +x.
typedef struct fl_cycle {
    double duration;
    bool moves_feet; // from where the setup pose has them
    bool closes;     // it ends as it begins, travel aside
    double travel;   // of the hips over one play, when the clip itself carries the body along
    double speed;    // over the ground, travel included; 0 unless the feet step
    double *seams;   // for each bone, how far its end pose is from its start, travel aside
    double foot_speeds[FL_MAX_LEGS];
    bool *down[FL_MAX_LEGS]; // at `samples` even steps through the clip, and at its end
    int samples;
} fl_cycle;

typedef struct fl_cycle_job {
    const fl_outfit *outfit;
    const fl_library *library;
    const fl_roles *roles;
    double height; // H, unscaled
    const fl_clip *clip;
} fl_cycle_job;

bool fl_study_cycle(fl_cycle *cycle, const fl_cycle_job *job, fl_arena *arena, fl_error *err);
bool fl_cycle_is_down(const fl_cycle *cycle, int leg, double time);

#endif
