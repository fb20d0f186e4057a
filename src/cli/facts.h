// What `inspect` has to say of a score, a rig or a creature.
#ifndef FL_CLI_FACTS_H
#define FL_CLI_FACTS_H

#include "score/scene.h"

#include <jansson.h>

// A new reference, or NULL when out of memory.
json_t *fl_facts_json(const fl_scene *scene);

#endif
