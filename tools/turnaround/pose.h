// A sheet's joints, posed in 3D by the values of its parameters.
#ifndef TURN_POSE_H
#define TURN_POSE_H

#include "sheet.h"

// Angles add up from parent to child, and apply as roll, then pitch, then yaw. So a head stays
// level however far its neck has turned.
typedef struct turn_place {
    fl_vec3 at;
    double yaw, pitch, roll;
    double swell, release;
} turn_place;

typedef struct turn_pose {
    turn_place joints[TURN_MAX_JOINTS];
    double misses[TURN_MAX_JOINTS]; // by how much each leg falls short of its foot
    double raised[TURN_MAX_JOINTS]; // each leg's height in a step: 0 on the floor, 1 at the top
} turn_pose;

void turn_pose_solve(const turn_sheet *sheet, const turn_values *values, turn_pose *pose);
// Moves a leg's foot, and fits the rest of the leg to it.
void turn_pose_put_foot(const turn_sheet *sheet, const turn_values *values, int index,
                        turn_place place, turn_pose *pose);
fl_vec3 turn_direction(const turn_place *place, fl_vec3 v);

#endif
