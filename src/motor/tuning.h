// The manner of an actor's every motion. A mood compiles into this, and selects nothing else.
#ifndef FL_MOTOR_TUNING_H
#define FL_MOTOR_TUNING_H

#include "core/spring.h"
#include "rig/roles.h"

// How far a cowering actor's hips sink, in leg lengths.
#define FL_CROUCH_DEPTH 0.05

typedef struct fl_tuning {
    double frequency, damping; // multiply every spring's f and z
    double response;           // is added to its r
    double amplitude;          // multiplies the size of gestures
    double curvature;          // 0 for a straight stroke, 1 for a wide arc

    double tempo, stride; // multiply a step's quickness and length
    double bounce, swing; // multiply a landing's kick, and the swing of the arms

    // Posture, in radians forward and down.
    double lean, slump, head_bow;
    double shoulders; // 1 is hunched, -1 dropped
    double crouch;    // 1 is cowering
    double guard;     // 1 has the hands up before the chest
    double spread;    // radians by which the elbows stand out behind
    double openness;  // radians by which the arms are held apart
    fl_hand hands;

    double directness; // 0 to 1: how squarely a look is held
    // Looks away, blinks, breaths and shifts of weight, a second.
    double dart_rate, blink_rate, breath_rate, shift_rate;

    double breath_depth; // a multiplier
    double jig, tremble; // 0 to 1: how far it bounces on the spot, and shakes

    // From -1 to 1. A tilt above 0 raises the brows' inner ends; lids above 0 droop.
    double brow_height, brow_tilt, lids, smile;
    fl_mouth mouth; // at rest
} fl_tuning;

static inline fl_temper fl_tuned(const fl_tuning *tuning, double f, double z, double r) {
    return (fl_temper){f * tuning->frequency, z * tuning->damping, r + tuning->response};
}

#endif
