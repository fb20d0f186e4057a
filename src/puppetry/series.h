// Filters for a whole performance. They see both ways in time, so none leads or lags.
#ifndef FL_PUPPETRY_SERIES_H
#define FL_PUPPETRY_SERIES_H

enum { FL_SERIES_RATE = 60 };

typedef struct fl_series {
    int count;       // of the samples in every array that is filtered
    double *scratch; // twice as many
} fl_series;

typedef struct fl_pace {
    double speed, acceleration;
} fl_pace;

// Unwraps angles, and carries them smoothly across the stretches where they are in doubt.
void fl_steady(const fl_series *series, float *angles, float *sureness);
// Turns evidence for either side into a choice, -1 or 1, that passes smoothly between the two. It
// starts afresh wherever `hold` is 0.
void fl_choose_sides(const fl_series *series, float *side, const float *hold);
// Slows whatever outruns a pace, and leaves the rest alone.
void fl_round_off(const fl_series *series, float *values, fl_pace most);

#endif
