// A turnaround sheet, as read: a creature's joints in 3D, its drawings and its clips.
//
// The creature faces +x with y up and its right side toward +z, which is where the camera is in
// view 0. Angles are degrees.
#ifndef TURN_SHEET_H
#define TURN_SHEET_H

#include "core/color.h"
#include "core/vec.h"

enum { TURN_MAX_JOINTS = 256, TURN_MAX_PARAMETERS = 128, TURN_MAX_SLOTS = 256 };

typedef struct turn_joint {
    const char *name;
    int parent; // -1 for the root
    int aim;    // the joint that a limb points at; -1 for a card, which never foreshortens
    fl_vec3 at;
    int view;     // the parameter that it turns to face, or -1
    double share; // how much of the way it turns
} turn_joint;

typedef struct turn_leg {
    const char *name;
    int upper, lower, end, foot; // `end` is where `lower` ends: a hock, or the foot itself
} turn_leg;

// What one unit of a parameter does to a joint.
typedef struct turn_effect {
    int parameter, joint;
    fl_vec3 move;
    double yaw, pitch, roll, swell, release;
} turn_effect;

typedef struct turn_parameter {
    const char *name;
} turn_parameter;

typedef struct turn_values {
    double of[TURN_MAX_PARAMETERS];
} turn_values;

// A point of a drawing that goes wholly with a joint.
typedef struct turn_pin {
    int joint;
    fl_vec2 at;
} turn_pin;

typedef struct turn_drawing {
    const char *name;   // of its attachment; NULL leaves the slot empty
    const char *region; // in the atlas
    fl_vec2 centre, size, pivot;
    double view;
    bool mirrored;
    turn_values pose; // that it was drawn in
    int when;         // a parameter that must be at least `least`, or -1
    int when_raised;  // or a leg that must be so far up in a step, or -1
    double least;
    turn_pin *pins; // none, unless it is a mesh
    int pin_count;
} turn_drawing;

typedef struct turn_slot {
    const char *name;
    int joint;
    int depth_of, depth_from; // its depth is that of one joint, less that of another, plus `bias`
    double bias;
    bool shaded;
    fl_color far; // its tint when it is on the far side
    turn_drawing *drawings;
    int drawing_count;
} turn_slot;

typedef struct turn_curve {
    fl_vec2 *keys; // time and value
    int count;
} turn_curve;

typedef struct turn_wave {
    int parameter;
    turn_curve size;
    double period, lag;
} turn_wave;

typedef struct turn_event {
    const char *name;
    double time;
} turn_event;

// The foot lands where the clip's parameters have it at the time `posed`.
typedef struct turn_step {
    double lift, land, posed;
} turn_step;

typedef struct turn_steps {
    int leg;
    turn_step *steps;
    int count;
} turn_steps;

typedef struct turn_clip {
    const char *name, *where;
    double length;
    int only; // the joint from which it keys, outward
    turn_curve curves[TURN_MAX_PARAMETERS];
    turn_wave *waves;
    turn_event *events;
    turn_steps *steppers;
    int wave_count, event_count, stepper_count;
} turn_clip;

typedef struct turn_sheet {
    const char *file, *atlas; // the atlas is NULL if it names none
    double rate;              // samples a second
    double tilt; // how far down the picture a point moves for each unit that it comes nearer
    double cell; // the side of a mesh's squares
    turn_joint *joints;
    turn_leg *legs;
    turn_parameter *parameters;
    turn_effect *effects;
    turn_slot *slots;
    turn_clip *clips;
    int joint_count, leg_count, parameter_count, effect_count, slot_count, clip_count;
} turn_sheet;

static inline bool turn_descends(const turn_sheet *sheet, int joint, int ancestor) {
    while (joint > ancestor)
        joint = sheet->joints[joint].parent;
    return joint == ancestor;
}

#endif
