// Everything about a rig that clips can change, and the outfit that it starts from.
#ifndef FL_RIG_STATE_H
#define FL_RIG_STATE_H

#include "core/arena.h"
#include "rig/rig.h"

typedef struct fl_state {
    double *values; // FL_ROW a row
    int *held;      // FL_HELD_ROW a row
    int *order;     // slots, back to front
    double *deform; // a slot's part means something only while its FL_DEFORMED is not -1
} fl_state;

// A rig wearing a choice of skins.
typedef struct fl_outfit {
    const fl_rig *rig;
    int *attachment_of_key;
    bool *bone_active, *constraint_active;
    fl_state setup;
} fl_outfit;

static inline double *fl_values(const fl_state *state, int row) {
    return state->values + row * FL_ROW;
}

static inline int *fl_held(const fl_state *state, int row) {
    return state->held + row * FL_HELD_ROW;
}

bool fl_state_init(fl_state *state, const fl_rig *rig, fl_arena *arena, fl_error *err);
void fl_state_copy(fl_state *to, const fl_state *from, const fl_rig *rig);
// Changes a slot's attachment, dropping the sequence frame and deform that belonged to the old one.
void fl_state_attach(fl_state *state, const fl_rig *rig, int slot, int attachment);

// Later skins replace earlier ones, and the skin named "default" fills what none of them offers.
bool fl_outfit_init(fl_outfit *outfit, const fl_rig *rig, fl_indices skins, fl_arena *arena,
                    fl_error *err);

#endif
