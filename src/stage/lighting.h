// What an actor casts on the picture: its contact shadow, and a prop's glow.
#ifndef FL_STAGE_LIGHTING_H
#define FL_STAGE_LIGHTING_H

#include "frame/picture.h"
#include "score/scene.h"

typedef struct fl_lighting {
    const fl_frame *frame;
    fl_picture *picture;
    fl_arena *arena;
    fl_error *err;
} fl_lighting;

// Before the actor is drawn.
bool fl_add_shadow(const fl_lighting *c, const fl_actor_frame *actor);
// After all else is drawn.
bool fl_add_glow(const fl_lighting *c, const fl_actor_frame *actor, fl_glow glow);

#endif
