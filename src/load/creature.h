// The readers of creatures, and of danglies.
#ifndef FL_LOAD_CREATURE_H
#define FL_LOAD_CREATURE_H

#include "creature/plan.h"
#include "load/score.h"

#define FL_CREATURE_FIELDS "body", "temperament", "heading", "danglies"

// Reads an actor's `body`, `temperament` and `heading`, and makes its figure. Its scale is set.
bool fl_read_creature(fl_loader *loader, const fl_casting *casting, fl_actor *actor);
// A body's trunk, legs and danglies, once its temperament is set.
bool fl_read_body(const fl_json *body, double scale, fl_creature *creature);
// A body's `shapes`, `markings` and `eyes`, once its skeleton is built. `height` is about its own.
bool fl_read_form(const fl_json *body, double scale, double height, fl_creature *creature);
// A rigged actor's `danglies`.
bool fl_read_rig_danglies(const fl_casting *casting, fl_actor *actor);

// [x, y] or [x, y, z], times `scale`.
fl_vec3 fl_as_triple(fl_json at, double scale, fl_vec3 fallback);
// An object's `f`, `z` and `r`.
fl_temper fl_read_temper(const fl_json *object, fl_temper fallback);

// The same point on the right side, if `side` is -1.
static inline fl_vec3 fl_on_side(fl_vec3 point, int side) {
    return (fl_vec3){point.x, point.y, side < 0 ? -point.z : point.z};
}

#endif
