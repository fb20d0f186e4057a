// A parts list, made into a Spine skeleton and its roles.
#ifndef FL_LOAD_PUPPET_H
#define FL_LOAD_PUPPET_H

#include "load/score.h"

// The fields of an actor that shape its puppet.
#define FL_PUPPET_FIELDS "parts", "slots", "view", "far", "images"

// Gives the kit its atlas and roles, and makes a skeleton that lasts until the loader closes.
// Without the path of an atlas, the art is loose images.
bool fl_read_puppet(const fl_casting *casting, const char *atlas, fl_kit *kit, fl_json *skeleton);

#endif
