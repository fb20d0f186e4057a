// Turns a scene's lines into captions.
#ifndef FL_SCORE_CAPTIONS_H
#define FL_SCORE_CAPTIONS_H

#include "score/scene.h"

// The em of a burnt-in caption, as a share of the frame's height.
double fl_caption_size(const fl_scene *scene);
// Needs the beats scheduled and the frame's size settled.
bool fl_scene_write_captions(fl_scene *scene, fl_arena *arena, fl_error *err);

#endif
