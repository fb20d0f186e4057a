// What proof sees, drawn over the picture.
#ifndef FL_PROOF_OVERLAY_H
#define FL_PROOF_OVERLAY_H

#include "frame/frame.h"
#include "frame/picture.h"
#include "proof/record.h"

// Adds the ground, bones, soles, contacts, footprints and slip. `trial` is a finished run through
// the same frames, and the picture's camera must be final.
bool fl_add_overlay(fl_picture *picture, const fl_frame *frame, const fl_trial *trial,
                    fl_arena *arena, fl_error *err);

#endif
