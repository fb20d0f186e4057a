// A clip's own steps. They are taken on the 3D floor, so a leg foreshortens truly through a turn.
#ifndef TURN_STEPS_H
#define TURN_STEPS_H

#include "pose.h"

// The clip's pose at `time`, with each foot that has steps on its print or on its way to the next.
void turn_clip_pose(const turn_sheet *sheet, const turn_clip *clip, double time, turn_pose *pose);

#endif
