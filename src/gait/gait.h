// The tuning of the one foot planner, and the stride that follows from it at each speed.
#ifndef FL_GAIT_GAIT_H
#define FL_GAIT_GAIT_H

#include "gait/body.h"

typedef struct fl_gait_def {
    // Speeds in world units a second. 0 gives a default that suits the legs' length.
    double top_speed;
    double overlap; // from here a foot may lift before the last has landed
    double trot;    // from here four legs move in diagonal pairs
    // Multipliers of the defaults.
    double threshold; // how far a foot may be left behind, and so the stride
    double tempo;     // how quickly a foot swings
    double lift;      // how high
    double flex;      // how far it pitches on the way
    double roll;      // 0 to 1: how much of that pitch happens on the ground, heel to toe
    // When steps overlap, a foot waits until the last is this far through its swing.
    double overlap_share;
    double bound; // and it then swings for at least this many times its stance, whatever the tempo
} fl_gait_def;

fl_gait_def fl_gait_default_def(void);
// Fills in the default speeds.
fl_gait_def fl_gait_resolve(fl_gait_def def, const fl_walker *walker);

// Fails, saying when and what speed would do, if the body outruns its legs. A locked cycle may go
// twice as fast as planned steps, since animators' runs do.
bool fl_check_speed(const fl_survey *survey, fl_gait_def def, fl_error *err);

// A swing is never shorter than this, so that even a 12 fps draft sees the foot in the air.
#define FL_LEAST_SWING 0.13
// At a walk, both feet are down for at least this long between swings.
#define FL_DOUBLE_SUPPORT 0.03

typedef struct fl_stride {
    double threshold; // a foot lands this far ahead of its home, and lifts this far behind
    double swing;     // seconds
    double length;    // from one footfall to the same foot's next
    bool overlaps, trots;
} fl_stride;

// The steady stride at a speed, for a rota in which `turns` groups must each swing alone.
fl_stride fl_stride_at(const fl_gait_def *def, const fl_walker *walker, double speed, int turns);

// The order in which legs step: beats, each a set of legs as bits.
typedef struct fl_rota {
    unsigned beats[FL_MAX_LEGS];
    unsigned rivals[FL_MAX_LEGS]; // for each leg, those that it may not swing with at a walk
    int beat_count;
    int turns;
    bool can_trot; // each odd beat and the next are a diagonal pair
} fl_rota;

fl_rota fl_rota_make(const fl_walker *walker);

#endif
