// What a mouth does during one line.
#ifndef FL_MOTOR_LIPS_H
#define FL_MOTOR_LIPS_H

#include "rig/roles.h"

typedef struct fl_lip_cue {
    double t; // from the line's start; it holds until the next
    fl_mouth mouth;
    double jaw; // 0 shut, about 1 wide open
} fl_lip_cue;

// Cues are in time order, and the last is FL_MOUTH_X.
typedef struct fl_lips {
    fl_lip_cue *cues;
    double *accents; // when each stressed syllable sounds, in order
    int cue_count, accent_count;
} fl_lips;

#endif
