// A creature on the stage: its beats as an errand, and its poses as frames.
#ifndef FL_STAGE_ANIMAL_H
#define FL_STAGE_ANIMAL_H

#include "stage/performer.h"

typedef struct fl_animal fl_animal;

// Gives `performer` only what others read of it: its actor, its company and its path.
fl_animal *fl_animal_new(fl_performer *performer, const fl_scene *scene, const fl_actor *actor,
                         fl_arena *arena, fl_error *err);
// As fl_perform.
bool fl_animal_perform(fl_animal *animal, fl_interval span, fl_actor_frame *out, fl_arena *arena,
                       fl_error *err);

#endif
