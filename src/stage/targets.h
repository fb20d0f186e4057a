// Where things are, as functions of time alone. An actor is taken from its build, its path and its
// orders, so that none waits on another's pose, and the camera can look ahead.
#ifndef FL_STAGE_TARGETS_H
#define FL_STAGE_TARGETS_H

#include "stage/performer.h"

// `from` is any of the company. A prop is where its grip is, or near whoever holds it.
fl_vec3 fl_root_of(const fl_performer *from, int actor, double t);
fl_vec3 fl_head_of(const fl_performer *from, int actor, double t);
// The camera is far out in front of `from`.
fl_vec3 fl_locate(const fl_performer *from, fl_target target, double t);
// What an actor has been told to look at or attend to, if anything.
fl_target fl_told_gaze(const fl_actor *actor, double t);

#endif
