// Props: cast entries that are one image, loaded as a rig of one bone.
#ifndef FL_LOAD_PROP_H
#define FL_LOAD_PROP_H

#include "load/score.h"

#define FL_PROP_FIELDS "image", "grip", "swing", "glow", "hang", "hand"

const fl_kit *fl_read_prop_kit(fl_loader *loader, const fl_casting *casting);
// Its grip, once its body is read. Refuses a prop's fields on any other actor.
bool fl_read_prop(const fl_casting *casting, fl_actor *actor);
// Where its base is at first. If "at" names one of the cast, that actor holds it instead.
fl_vec3 fl_read_prop_place(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor,
                           fl_vec3 fallback);

#endif
