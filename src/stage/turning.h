// Which way a flat actor faces at a time, and whether it is in the air.
#ifndef FL_STAGE_TURNING_H
#define FL_STAGE_TURNING_H

#include "score/scene.h"

typedef struct fl_facing {
    double turned;  // 0 as drawn, 1 mirrored, and between in a turn
    bool mirrored;  // now
    double forward; // 1 toward +x, else -1
    double profile; // 1 unless it is passing its front view
    double width;   // 1 unless it is flipping like a card
    double hop;     // the lift of a turn that is not stepped
} fl_facing;

fl_facing fl_facing_at(const fl_actor *actor, double t);
// 1 in the flight of a jump or a hop, and fading only while the feet are clear of the ground.
double fl_aloft_share(const fl_actor *actor, double t);
// The same as a yes or no, from the moment that it leaves until it lands.
bool fl_is_leaping(const fl_actor *actor, double t);

// A biped turns in three steps. The foot on the side being turned to comes to face us, the other
// steps all the way round, and the first follows.
typedef struct fl_turn_tread {
    double turned; // as the body's, for this foot
    double lift;   // 0 on the ground, and 1 at the top of a step
} fl_turn_tread;

fl_turn_tread fl_tread_at(const fl_actor *actor, int leg, double t);
// The height of such a step.
double fl_tread_height(const fl_actor *actor);

// 1 throughout a turn through the front view, and fading just outside it.
double fl_swivel_share(const fl_actor *actor, double t);
// The distance along x that it has gone, as if it had never turned round.
double fl_distance_unturned(const fl_actor *actor, const double *unturnings, double t);
// What that adds after each number of turns; or NULL.
double *fl_unturnings(const fl_actor *actor, fl_arena *arena, fl_error *err);

#endif
