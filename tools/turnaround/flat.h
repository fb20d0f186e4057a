// A 3D pose as the camera sees it: 2D bones, a drawing for each slot, and their order.
#ifndef TURN_FLAT_H
#define TURN_FLAT_H

#include "pose.h"

typedef struct turn_bone {
    fl_affine world;
    fl_vec2 at, scale; // these and `rotation` are Spine's local values
    double rotation;
} turn_bone;

typedef struct turn_footing {
    fl_vec2 target; // in the root
    double mix, depth;
    bool bend_positive;
} turn_footing;

typedef struct turn_flat {
    turn_pose pose;
    turn_bone bones[TURN_MAX_JOINTS];
    int shown[TURN_MAX_SLOTS];      // an index among the slot's drawings, or -1
    double farness[TURN_MAX_SLOTS]; // 0 on the near side to 1 on the far
    int order[TURN_MAX_SLOTS];      // slots, back to front
} turn_flat;

void turn_flatten(const turn_sheet *sheet, const turn_values *values, turn_flat *flat);
// The same for a `flat` whose pose is already solved.
void turn_project(const turn_sheet *sheet, const turn_values *values, turn_flat *flat);
// `values` with every view parameter at `view`.
turn_values turn_facing(const turn_sheet *sheet, turn_values values, double view);
turn_footing turn_footing_of(const turn_sheet *sheet, const turn_flat *flat, int leg);
// A limb's length in view 0 at rest; 0 for a card.
double turn_bone_length(const turn_sheet *sheet, int joint);
// Spine's IK needs a leg's two bones to inherit scale. No other bone does.
bool turn_inherits_scale(const turn_sheet *sheet, int joint);
fl_color turn_tint(const turn_slot *slot, double farness);

#endif
