// What the parts of scheduling share. Beats are carried out twice in time order: once to learn how
// long each takes, and again, with those times fixed, for good.
#ifndef FL_SCORE_DIRECTOR_H
#define FL_SCORE_DIRECTOR_H

#include "score/scene.h"

// What the director remembers of an actor.
typedef struct fl_standing {
    bool told_to_face;          // so that it does not turn round to listen
    double busy_until[FL_ARMS]; // each hand
    bool carries[FL_ARMS];
    // The latest beat whose cue it must meet, until when, and with which hand; -1 for a walk.
    const fl_beat *promise;
    double promised_until;
    int promised_arm;
} fl_standing;

typedef struct fl_director {
    fl_scene *scene;
    fl_standing *standings;
    bool strict; // a cue that cannot be met is an error
    bool final;  // the beats' times are fixed
    fl_arena *arena;
    fl_error *err;
} fl_director;

#define FL_DIRECT(director, list, count) FL_APPEND((director)->arena, list, count, (director)->err)

static inline fl_actor *fl_actor_of(const fl_director *director, const fl_beat *beat) {
    return &director->scene->actors[beat->actor];
}

// Each of these takes a beat whose start is set, and sets its end; with a cue it may start later.
bool fl_direct_beat(fl_director *director, fl_beat *beat);
bool fl_direct_walk(fl_director *director, fl_beat *beat);
bool fl_direct_jump(fl_director *director, fl_beat *beat);
bool fl_direct_face(fl_director *director, fl_beat *beat);
bool fl_direct_reach(fl_director *director, fl_beat *beat);
bool fl_direct_gesture(fl_director *director, fl_beat *beat);
bool fl_direct_say(fl_director *director, fl_beat *beat);
bool fl_direct_pick_up(fl_director *director, fl_beat *beat);
bool fl_direct_give(fl_director *director, fl_beat *beat);
bool fl_direct_put_down(fl_director *director, fl_beat *beat);
bool fl_direct_showing(fl_director *director, fl_beat *beat);
bool fl_direct_cut(fl_director *director, fl_beat *beat);

// Puts the props that start in a hand there.
bool fl_hand_out_props(fl_director *director);
// From `hold.t` on. It tells the hands that gain and lose it.
bool fl_add_hold(fl_director *director, fl_actor *prop, fl_hold hold);
// Takes an actor to a place at once.
bool fl_add_placing(fl_director *director, const fl_placing *placing, double t);

bool fl_give_order(fl_director *director, fl_actor *actor, fl_order order);
// The manner of the last mood that it was told to have.
fl_tuning fl_told_tuning(const fl_actor *actor);
// Sets a beat's times, if they are not fixed yet. It would like `natural` seconds and needs
// `least`. With a cue it leaves as late as it can, and fails if even at once is too late.
bool fl_time_beat(fl_director *director, fl_beat *beat, double natural, double least);

// Notes that a beat counts on an actor's hand, or with -1 its walk, until a time.
void fl_promise(fl_director *director, const fl_actor *actor, const fl_beat *beat, int arm,
                double until);
// Fails if an actor is on its way to a cue that `beat` would spoil by moving it, or by using `arm`.
bool fl_keep_promise(const fl_director *director, const fl_actor *actor, const fl_beat *beat,
                     bool moves, int arm);

// Where an actor's root is to be, on the ground, and a target likewise, as far as is known yet.
fl_vec3 fl_whereabouts(const fl_actor *actor, double t);
fl_vec3 fl_target_whereabouts(const fl_scene *scene, fl_target target, double t);
// 1 if it faces +x once its turns so far are done, else -1.
double fl_last_facing(const fl_actor *actor);
// Seconds until an actor, told at `t`, would face `way` along x; 0 if it does already.
double fl_turn_wait(const fl_actor *actor, double t, double way);
bool fl_add_turn(fl_director *director, fl_actor *actor, double t, double way);

// A walk from where an actor is at `t`, with any turn that it needs first.
typedef struct fl_walk {
    fl_vec3 to;
    double way;                  // to face, or 0 to stay as it is
    double wait, natural, least; // seconds: for the turn, and for all of it
} fl_walk;

fl_walk fl_plan_walk(const fl_actor *actor, double t, fl_vec3 to, double speed);
bool fl_add_walk(fl_director *director, fl_actor *actor, const fl_walk *walk, double start,
                 double end);

// An actor's path between two times, running on for `margin` beyond them at the speeds that it has
// there.
bool fl_clip_route(fl_actor *actor, double from, double to, double margin, fl_arena *arena,
                   fl_error *err);
// Makes an actor's path from its moves and jumps.
bool fl_lay_route(const fl_scene *scene, fl_actor *actor, fl_arena *arena, fl_error *err);
// Works out how a creature is headed at each cut, once its path is made.
bool fl_plan_openings(const fl_scene *scene, int index, fl_arena *arena, fl_error *err);
// How quickly its speed is sprung, in Hz.
double fl_speed_frequency(const fl_actor *actor);

#endif
