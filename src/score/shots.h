// A film with cuts is staged a shot at a time.
#ifndef FL_SCORE_SHOTS_H
#define FL_SCORE_SHOTS_H

#include "score/scene.h"

// The stretch between two cuts as a scene of its own, on the film's clock: one set, its own camera
// keys, and a cast that knows nothing of any cut. It plays on past its end, for a dissolve. It
// shares all else with `scene`, which is returned itself if it has no cuts.
const fl_scene *fl_scene_shot(const fl_scene *scene, int shot, fl_arena *arena, fl_error *err);

#endif
