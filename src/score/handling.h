// Getting a hand to a place, for reaches and for props.
#ifndef FL_SCORE_HANDLING_H
#define FL_SCORE_HANDLING_H

#include "score/director.h"

typedef struct fl_fetch {
    // What is asked.
    fl_vec3 at;
    double way; // to face, along x
    int arm;
    bool must; // get there, by stepping if need be
    // What it takes.
    fl_walk walk;
    fl_stoop stoop;
    fl_phases phases;
    double lead, natural, least; // seconds: before the walk, and until the hand is there
} fl_fetch;

static inline bool fl_can_walk(const fl_actor *actor) {
    return actor->figure.roles.leg_count > 0 && actor->path.count == 1 && !actor->clips_travel;
}

// The way that an actor must face to use its hands at a place.
double fl_way_to(const fl_actor *actor, fl_vec3 at, double t);
// For a hand that sets out no sooner than `start`, and is there at about `end`.
void fl_plan_fetch(const fl_scene *scene, const fl_actor *actor, double start, double end,
                   fl_fetch *fetch);
// `order` brings the reach's target, bend and hold.
bool fl_add_fetch(fl_director *director, fl_actor *actor, const fl_fetch *fetch, double start,
                  double arrives, fl_order order);
// Fails if it would spoil an earlier cue. One that `must` get there is then a cue itself.
bool fl_commit_fetch(fl_director *director, const fl_beat *beat, const fl_actor *actor,
                     const fl_fetch *fetch, double until);
bool fl_refuse_fetch(fl_director *director, const fl_beat *beat, const fl_actor *actor,
                     const fl_fetch *fetch);

#endif
