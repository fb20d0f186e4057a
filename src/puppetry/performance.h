// A recorded take, as an actor is to play it.
#ifndef FL_PUPPETRY_PERFORMANCE_H
#define FL_PUPPETRY_PERFORMANCE_H

#include "puppetry/shadow.h"

typedef struct fl_performance {
    double t, length; // `length` runs to its last message
    bool loop;
    fl_shadow shadow; // in the skeleton's own space, before any flip
    int arms[2];      // which of the actor's play the avatar's left and right; -1 for none
    int wrists[2];    // the bones at which those bend
    double reach;     // from shoulder to wrist, in the actor's leg lengths
} fl_performance;

#endif
