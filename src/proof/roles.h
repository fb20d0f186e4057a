// An actor's roles, in the form that its `roles` key takes.
#ifndef FL_PROOF_ROLES_H
#define FL_PROOF_ROLES_H

#include "proof/json.h"

// A new reference, or NULL when out of memory.
json_t *fl_roles_json(const fl_figure *figure);
const char *fl_roles_text(const fl_figure *figure, fl_arena *arena, fl_error *err);

#endif
