// Makes a line ready: voiced or recorded, trimmed of silence, brought to the usual level, and
// given its lips.
#ifndef FL_SCORE_SAY_H
#define FL_SCORE_SAY_H

#include "frame/sound.h"
#include "score/mouthing.h"

// A line, ready to be heard and shown.
typedef struct fl_say {
    const char *text; // without asterisks
    fl_speech speech; // its times count from the beat's start
    bool heard;       // or else mimed
    fl_sound sound;   // as if the beat started at 0
    fl_lips lips;
} fl_say;

typedef struct fl_say_def {
    const char *text;          // may be empty if there is a recording
    const char *audio;         // a recording to use in place of the voice, or NULL
    const fl_mouth_span *cues; // the recording's mouths, or NULL
    int cue_count;
    fl_voice voice;
    double gain; // dB
} fl_say_def;

// Fills in `say`, which must not move afterwards, and `length` in seconds. Samples are kept in
// `arena` while they fit in `budget` (bytes), which they use up; later lines are voiced again as
// they are mixed, so that memory does not grow with the script.
bool fl_say_prepare(const fl_say_def *def, fl_say *say, double *length, size_t *budget,
                    fl_arena *arena, fl_error *err);

#endif
