// A performance as its shadow on the screen: angles in a plane, which fit any flat rig.
#ifndef FL_PUPPETRY_SHADOW_H
#define FL_PUPPETRY_SHADOW_H

#include "puppetry/message.h"

// Angles are radians, counter-clockwise, with the screen's x to the right and y up. A hold is how
// much the performance has of what follows it, from 0 to 1.
enum {
    // Down to the arms these are departures from standing, and have faded with their holds.
    FL_BODY_HOLD,
    FL_HIPS_X, // in lengths of an arm, from shoulder to wrist
    FL_HIPS_Y,
    FL_HIPS_LEAN, // this lean and the next four are against the screen, not the parent
    FL_TORSO_LEAN,
    FL_CHEST_LEAN,
    FL_HEAD_HOLD,
    FL_NECK_LEAN,
    FL_HEAD_LEAN,
    FL_FACE_X, // how far the nose has gone over the head, in its radii
    FL_FACE_Y,
    FL_EYES_HOLD,
    FL_EYES_X, // the same for the pupils
    FL_EYES_Y,
    FL_LIDS_SHUT, // 0 to 1
    FL_JAW_HOLD,
    FL_JAW_OPEN,
    // The left arm.
    FL_COLLAR_TURN,
    FL_ARM_HOLD,
    FL_ARM_SWING, // of the upper arm from the middle of its range
    FL_ARM_BEND,
    FL_HAND_BEND,
    FL_FINGERS_HOLD,
    FL_INDEX_CURL,
    FL_OTHERS_CURL,
    FL_RIGHT_ARM = FL_OTHERS_CURL + 1 - FL_COLLAR_TURN, // add it for the right
    FL_SHADOW_CHANNELS = FL_COLLAR_TURN + 2 * FL_RIGHT_ARM,
};

typedef struct fl_shadow {
    float *channels[FL_SHADOW_CHANNELS]; // `count` samples each, 60 a second from time 0
    int count;
    double end, period; // as the capture's
    double middles[2];  // of the left and right arms' ranges, which are a whole turn wide
} fl_shadow;

// `view` is the angle by which the avatar has turned from facing us toward the screen's right.
bool fl_shadow_cast(fl_shadow *shadow, const fl_capture *capture, double view, fl_arena *arena,
                    fl_error *err);
// Returns false, and leaves `values` alone, outside the performance.
bool fl_shadow_at(const fl_shadow *shadow, double t, double values[FL_SHADOW_CHANNELS]);

#endif
