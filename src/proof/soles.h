// Contact and slip, read from finished poses.
#ifndef FL_PROOF_SOLES_H
#define FL_PROOF_SOLES_H

#include "frame/frame.h"
#include "proof/record.h"

// One foot in one frame. Starts zeroed.
typedef struct fl_sole_reading {
    fl_vec3 points[FL_MAX_SOLE_POINTS]; // on the ground's own measure
    bool down[FL_MAX_SOLE_POINTS];
    double height; // of the lowest point above its ground
    bool contact;
    bool lands;  // the contact begins in this frame
    double slip; // since the frame before, within one contact
} fl_sole_reading;

// Advances a reading by one frame. The ground has moved back by `shift`.
void fl_sole_read(fl_sole_reading *reading, const fl_frame *frame, const fl_actor_frame *actor,
                  int leg, double shift);
// Adds the reading to the foot's series and contacts.
bool fl_sole_record(const fl_sole_reading *reading, int points, int frame, fl_foot_record *record,
                    fl_arena *arena, fl_error *err);

#endif
