// One actor through time: clips, then feet, then the rig's own constraints and physics.
#ifndef FL_STAGE_PERFORMER_H
#define FL_STAGE_PERFORMER_H

#include "gait/cycle.h"
#include "rig/dynamics.h"
#include "score/scene.h"

typedef struct fl_footwork fl_footwork;
typedef struct fl_acting fl_acting;

// How far an actor's clips have carried it by a tick.
typedef struct fl_milestone {
    int tick;
    double distance;
} fl_milestone;

// What is kept of an actor from shot to shot, so that no shot works through the film before it.
// It changes no result. Starts zeroed but for its arena.
typedef struct fl_memory {
    fl_arena *arena;
    const fl_cycle **cycles;     // for each clip of its library, once studied
    fl_milestone opened, placed; // where the latest shot began, and where a cut last placed it
} fl_memory;

typedef struct fl_performer {
    const fl_scene *scene;
    const fl_actor *actor;
    const struct fl_performer *company; // one for each of the cast, this among them
    fl_memory *memory;
    fl_entry *entries; // one for each of the actor's plays
    fl_mixer *mixer;
    const fl_cycle **cycles; // for each entry that the feet must understand, else NULL
    fl_path path;
    double *unturnings;    // see fl_distance_unturned
    fl_footwork *footwork; // NULL if the legs are left alone
    fl_acting *acting;     // NULL if it only plays clips
    fl_dynamics *dynamics; // NULL if the rig has no physics
    fl_state state;        // the clips', as a turn, the motor and takes change it
    fl_pose posed;         // by the clips alone
    fl_pose pose;
    bool *elastic; // bones whose lengths are for the rig's constraints, or the planner, to change
    fl_asked *asked;
} fl_performer;

// `performer` has the same place in its array as `actor` has in the cast.
bool fl_performer_init(fl_performer *performer, const fl_scene *scene, const fl_actor *actor,
                       fl_memory *memory, fl_arena *arena, fl_error *err);

// The time since the previous frame is for physics and events.
typedef struct fl_interval {
    double from, to; // `from` is -INFINITY on a first frame
    double elapsed;
    // When a warm-up goes round to frame 0 again: the rest of the lap before, after its last frame.
    double lap_from, lap_to;
} fl_interval;

// Poses one frame. What `out` points to lasts until the next call, or lives in `arena`.
bool fl_perform(fl_performer *performer, fl_interval span, bool ask, fl_actor_frame *out,
                fl_arena *arena, fl_error *err);

// Where the root is, lift included.
fl_vec3 fl_performer_root(const fl_performer *performer, double t);
// Leaves in `posed` the clips' own pose at `t`, standing at `root`, and returns its state.
const fl_state *fl_performer_pose_clips(fl_performer *performer, double t, fl_vec3 root);

static inline const fl_play *fl_play_of(const fl_performer *performer, const fl_entry *entry) {
    return &performer->actor->plays[entry - performer->entries];
}

#endif
