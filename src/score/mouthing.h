// A line's lips, from whichever of its phonemes, spelling, loudness or cues there are.
#ifndef FL_SCORE_MOUTHING_H
#define FL_SCORE_MOUTHING_H

#include "media/audio.h"
#include "motor/lips.h"
#include "speech/speech.h"

// Seconds. No shape is shown for less than the first, and no closure for less than the second, so
// that a film of 12 frames a second shows every one.
#define FL_LEAST_HOLD 0.07
#define FL_LEAST_CLOSURE (1.0 / 12 + 1e-4)

typedef struct fl_mouth_span {
    double start, end;
    fl_mouth mouth;
    double jaw;
} fl_mouth_span;

// Lips in the making. Starts zeroed but for the first three fields.
typedef struct fl_mouthing {
    fl_arena *arena, *scratch; // for `lips`, and for `shapes`
    fl_error *err;
    fl_mouth_span *shapes; // each starts where the one before ends, and the first at 0
    int count;
    fl_lips lips;
} fl_mouthing;

// How far the jaw opens for a mouth, in a stressed word or another.
double fl_jaw_for(fl_mouth mouth, bool stressed);
// Adds a shape that lasts until `end`, if that is after the last one's.
bool fl_mouth_until(fl_mouthing *mouthing, double end, fl_mouth mouth, double jaw);
// In order of time.
bool fl_mouth_accent(fl_mouthing *mouthing, double t);
// Lengthens closures, and gives the time of any shape too brief to be seen to its neighbours.
void fl_mouth_steady(fl_mouthing *mouthing);
// Turns the shapes into the cues of `lips`.
bool fl_mouth_finish(fl_mouthing *mouthing);

// Each adds the shapes and accents of a whole line.
bool fl_mouth_phonemes(fl_mouthing *mouthing, const fl_speech *speech);
bool fl_mouth_spelling(fl_mouthing *mouthing, const fl_speech *speech);

typedef struct fl_recording {
    fl_loudness loudness;
    fl_audible audible;
    const fl_mouth_span
        *cues; // in order, timed from the start of the file; or NULL to follow loudness
    int cue_count;
} fl_recording;

// Where no word is marked, it stresses those that the accents fall on.
bool fl_mouth_recording(fl_mouthing *mouthing, const fl_recording *recording, fl_speech *speech);

#endif
