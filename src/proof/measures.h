// The checks: each turns a frame into samples for one rule's tally.
#ifndef FL_PROOF_MEASURES_H
#define FL_PROOF_MEASURES_H

#include "proof/watch.h"

// The worst so far among samples of one kind.
typedef struct fl_extreme {
    fl_finding finding;
    double excess; // above 0 when past the limit
    const char *reason;
    bool any;
} fl_extreme;

// One rule, as frames go by.
typedef struct fl_tally {
    fl_invariant rule;
    bool declared;
    bool applied, governed; // its clips have played; and no later rule had the check then
    // Samples from legs that only clips drive are kept apart, since undeclared they only warn.
    fl_extreme binding, lenient;
    int samples, left_out;
    double low, high;
    double *reference;           // stretch: each bone's length to compare with
    double slipped[FL_MAX_LEGS]; // foot-skate: in each foot's present contact
    int landed[FL_MAX_LEGS];     // foot-skate: the frame in which that began
    // foot-skate: with no foot down, the seconds, those of them in which the root moved, and the
    // hips' way
    double aloft, carried;
    fl_vec3 covered;
    float *slips; // foot-skate: each sample's
    int slip_count;
    int last_frame; // that it measured
} fl_tally;

// One actor in one frame.
typedef struct fl_sight {
    const fl_frame *frame;
    const fl_actor_frame *actor;
    const fl_watch *watch;
    int frame_number; // as reported: a cycle's second play counts as its first
    double time, interval;
    bool repeat; // it is that second play
    int period;  // the frames in one play
    fl_arena *arena;
    fl_error *err;
} fl_sight;

// Gives a tally the samples of one frame.
void fl_measure(fl_tally *tally, const fl_sight *sight);
// Gives a `loop-seam` tally one looping clip: each bone's gap, in world units.
void fl_measure_seam(fl_tally *tally, const fl_figure *figure, const double *gaps, int frame,
                     double time);
// Marks a tally as failed by a value that is not a number.
void fl_tally_spoil(fl_tally *tally, const fl_sight *sight, int bone);
// Fills in a row's verdict, reason and worst sample, once every frame has been seen.
void fl_tally_judge(fl_tally *tally, const fl_figure *figure, fl_row *row);
// The default limit of one of the first FL_DEFAULT_CHECKS.
fl_limit fl_default_limit(fl_check check);

#endif
