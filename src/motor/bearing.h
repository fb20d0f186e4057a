// What the motor is told at each tick, and the targets that it gives back. They are no pose: a
// frame interpolates them, and only then is the rig solved for them.
#ifndef FL_MOTOR_BEARING_H
#define FL_MOTOR_BEARING_H

#include "core/random.h"
#include "core/rate.h"
#include "motor/gesture.h"

#define FL_TICK (1.0 / FL_TICK_RATE)

typedef struct fl_senses {
    double t;
    fl_tuning tuning;
    fl_vec3 root;
    bool mirrored;
    double forward;          // 1 if it faces +x, else -1
    double profile;          // 1 in its drawn view, and 0 as a turn passes the front one
    double turning;          // 1 from a little before such a turn until it is done
    double strides[FL_ARMS]; // leg lengths by which the foot on each arm's side is ahead
    double landing;          // the pace of a foot that has just come down, or 0
    // Where a target is at `t`.
    fl_vec3 (*locate)(void *context, fl_target target, double t);
    void *context;
} fl_senses;

// In both of these x is forward, and angles are radians.
typedef struct fl_arm_targets {
    double swing, fold; // of the arm forward, and of the elbow, on top of the clips
    double aside;       // of the arm away from the other, in a turn
    fl_hand_mark mark;  // its `bend` runs from -1 to 1 through a straight arm
    double weight;      // how far the hand goes to that mark from where it hangs
    // An arm that is laid on the body goes there joint by joint, so that its elbow stays low.
    fl_hand_mark across;
    double crossed; // how far
    fl_vec2 pinned; // a world point
    double pin;     // how far it then goes to that
    double dangle;  // of what it holds, counter-clockwise in the world
} fl_arm_targets;

typedef struct fl_targets {
    fl_vec2 hips;            // in leg lengths
    double stoop;            // forward, shared by the hips and the waist
    double lean, slump;      // forward at the waist, and through the back
    double walking, running; // 0 to 1
    double tuck;             // 0 to 1: the feet drawn up in a jump
    double girth, breath;    // shares by which the trunk's and the chest's drawings widen
    double shoulders;        // as in fl_tuning
    double head_pitch;       // up, in the world
    fl_vec2 features, eyes;  // from -1 to 1, with x along the world's
    double lids;             // 1 is shut
    double brow_height, brow_tilt, smile, jaw;
    fl_arm_targets arms[FL_ARMS];
} fl_targets;

typedef struct fl_bearing {
    fl_targets targets; // nothing but doubles
    fl_mouth mouth;
    bool speaks;
    fl_hand hands[FL_ARMS];
    bool in_front[FL_ARMS]; // the forearm crosses the body
} fl_bearing;

// What the skills that are under way add to the mood's posture.
typedef struct fl_urges {
    fl_reaction_def reaction;                // scaled by how far it is in force
    double beat;                             // -1 to 1: its to and fro
    double shoulders, lean, head_bow, brows; // of gestures
    fl_stoop stoop;
    double reaching;  // 0 to 1: how far a reach overrides reactions
    double straining; // and the mood's posture
    double arms_up;   // radians, in a jump
} fl_urges;

// Fires at random, at a mean rate that may change as it waits, and never twice in quick succession.
typedef struct fl_clock {
    fl_random random;
    double left;
} fl_clock;

static inline fl_clock fl_clock_for(fl_random actor, const char *purpose) {
    fl_clock clock = {fl_random_keyed(actor, purpose), 0};
    clock.left = fl_random_range(&clock.random, 0.1, 1);
    return clock;
}

static inline bool fl_clock_fires(fl_clock *clock, double rate) {
    clock->left -= rate * FL_TICK;
    if (clock->left > 0)
        return false;
    clock->left = 0.3 - 0.7 * log(1 - fl_random_range(&clock->random, 0, 1));
    return true;
}

static inline double fl_chase(fl_spring *spring, fl_temper temper, double target) {
    return fl_spring_step(spring, temper, target, FL_TICK);
}

#endif
