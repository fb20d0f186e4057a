// Whether a film's words can be drawn as it asks.
#ifndef FL_BAKE_LEGIBILITY_H
#define FL_BAKE_LEGIBILITY_H

#include "score/scene.h"

// Warns of each font that cannot be had, and of the characters of titles and burnt captions that
// their font lacks.
void fl_check_legibility(const fl_scene *scene, fl_log *log);

#endif
