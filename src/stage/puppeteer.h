// Plays an actor's takes through its roles, over its clips and its motor, and before its feet.
#ifndef FL_STAGE_PUPPETEER_H
#define FL_STAGE_PUPPETEER_H

#include "motor/enact.h"
#include "score/scene.h"

// Before the motor's bearing is enacted: puts the takes' face and fingers into it.
void fl_puppeteer_bearing(const fl_actor *actor, double t, fl_enactment *it);
// Afterwards: the trunk, head and arms.
void fl_puppeteer_body(const fl_actor *actor, double t, const fl_enactment *it);
// How far the takes carry the whole actor: as much of the hips' move as planted feet cannot allow.
fl_vec2 fl_puppeteer_travel(const fl_actor *actor, double t);

#endif
