// The seven gestures and five reactions, as data.
#ifndef FL_MOTOR_GESTURE_H
#define FL_MOTOR_GESTURE_H

#include "motor/order.h"
#include "motor/tuning.h"

// Where a hand goes: from its shoulder, in arm lengths, with x forward.
typedef struct fl_hand_mark {
    fl_vec2 at;
    double inward; // the share of the way to the other shoulder that is added
    double wrist;  // radians, toward the inside of the elbow
    double bend;   // -1 if the elbow points forward, else 1
} fl_hand_mark;

typedef struct fl_gesture_def {
    const char *name;
    fl_phases phases;
    fl_hand_mark near, far; // for each arm
    fl_hand shape;
    bool both, prefers_far;
    bool touches; // the body: so its size is not the mood's to change, and it is drawn in front
    // What goes on through the hold.
    fl_vec2 wag;
    double wrist_wag, wag_rate;
    // What the rest of the body adds.
    double shoulders, lean, head_bow, brows;
} fl_gesture_def;

extern const fl_gesture_def fl_gestures[FL_GESTURE_COUNT];

// What a reaction adds to the body's targets while it lasts.
typedef struct fl_reaction_def {
    const char *name;
    double length;
    double back, crouch, lean, slump, head_bow, shoulders, guard; // as in fl_tuning; `back` in H
    double brow_height, brow_tilt, lids, smile;
    // These go to and fro.
    double rate, nod, shake, heave;
    fl_mouth mouth;
} fl_reaction_def;

extern const fl_reaction_def fl_reactions[FL_REACT_COUNT];

// At the mood's speed. `hold` is NAN for the gesture's own.
fl_phases fl_gesture_phases(fl_gesture kind, const fl_tuning *tuning, double hold);
fl_phases fl_reach_phases(const fl_tuning *tuning, fl_stoop stoop);

static inline double fl_phases_length(fl_phases phases) {
    return phases.anticipation + phases.stroke + phases.hold + phases.release;
}

// Where the envelope has a hand, `t` after it set out `from` one place `to` another, which it
// leaves at last for `home`. It draws back first, and its stroke bows by `curvature`.
fl_vec2 fl_envelope_at(fl_phases phases, double t, const fl_vec2 from_to_home[3], double curvature);
// 0 until the stroke, 1 through the hold, and 0 again after the release.
double fl_envelope_share(fl_phases phases, double t);

#endif
