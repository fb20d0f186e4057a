// What the motor can be told. An order names a target or a kind, never a joint.
#ifndef FL_MOTOR_ORDER_H
#define FL_MOTOR_ORDER_H

#include "motor/build.h"
#include "motor/lips.h"

typedef enum fl_target_kind {
    FL_TARGET_NONE,
    FL_TARGET_POINT,
    FL_TARGET_MARK, // which may move
    FL_TARGET_ACTOR,
    FL_TARGET_CAMERA,
} fl_target_kind;

typedef struct fl_target {
    fl_target_kind kind;
    int index;  // of a mark or an actor
    fl_vec3 at; // a point, whose y is NAN if it is on the ground; or an offset from the others
} fl_target;

typedef enum fl_gesture {
    FL_GESTURE_POINT,
    FL_GESTURE_WAVE,
    FL_GESTURE_SHRUG,
    FL_GESTURE_BEAT,
    FL_GESTURE_BECKON,
    FL_GESTURE_ARMS_FOLD,
    FL_GESTURE_HAND_TO_HEART,
    FL_GESTURE_COUNT,
} fl_gesture;

typedef enum fl_reaction {
    FL_REACT_FLINCH,
    FL_REACT_NOD,
    FL_REACT_SHAKE,
    FL_REACT_RECOIL,
    FL_REACT_LAUGH,
    FL_REACT_COUNT,
} fl_reaction;

// The one envelope of every gesture and reach, in seconds. A reach holds for ever.
typedef struct fl_phases {
    double anticipation, stroke, hold, release;
} fl_phases;

// Seconds that a hand stays on its target however soon it is let go, so that some frame shows it.
#define FL_LEAST_STAY 0.15

typedef enum fl_order_kind {
    FL_ORDER_LOOK,    // at `target`, from now on
    FL_ORDER_ATTEND,  // to `target`, `until` a time, unless told where to look `since` another
    FL_ORDER_GLANCE,  // away, `until` a time
    FL_ORDER_REACH,   // `arm` to `target`
    FL_ORDER_GESTURE, // of `variety`, with `arm` unless it takes both
    FL_ORDER_REACT,   // with `variety`
    FL_ORDER_ACCENT,  // a nod and a flick of the brows
    FL_ORDER_NOD,     // a listener's
    FL_ORDER_SPEAK,   // `lips`
    FL_ORDER_JUMP,    // crouch, to leave the ground `since` one time `until` another
    FL_ORDER_CARRY,   // `arm` `carries` something, or no longer
    FL_ORDER_LET_GO,  // of any reach
    FL_ORDER_REST,
} fl_order_kind;

typedef struct fl_order {
    double t;
    fl_order_kind kind;
    fl_target target;
    int arm, variety;
    double since, until;
    bool carries;
    bool optional; // a gesture that is dropped unless both hands are free
    fl_phases phases;
    // Of a reach.
    int bend;   // -1 to reverse the elbow, else 1
    bool exact; // the target is within reach, so the hand is on it when the stroke ends
    bool cued;  // and the score counts on that
    fl_stoop stoop;
    const fl_lips *lips;
} fl_order;

#endif
