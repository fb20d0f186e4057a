// Eyes and head: where they attend, how they get there, and the face's expression.
#ifndef FL_MOTOR_GAZE_H
#define FL_MOTOR_GAZE_H

#include "motor/bearing.h"

// A direction is a yaw, 0 at the camera and rising toward +x, and a pitch.
typedef struct fl_gaze {
    fl_target held, attended;
    double told, attends_until, glances_until;
    fl_vec2 aim, wander, glance, jitter;
    fl_clock wanders, darts, saccades, blinks;
    double blinked; // when the latest began
    fl_spring head_yaw, head_pitch, eye_x, eye_y, nod, shake, flick;
    fl_spring lids, brow_height, brow_tilt, smile;
} fl_gaze;

void fl_gaze_init(fl_gaze *gaze, fl_random random);
// Takes the orders that concern it.
void fl_gaze_obey(fl_gaze *gaze, const fl_order *order, const fl_tuning *tuning);
// `out` has the trunk's targets already.
void fl_gaze_tick(fl_gaze *gaze, const fl_build *build, const fl_senses *senses,
                  const fl_urges *urges, fl_targets *out);

#endif
