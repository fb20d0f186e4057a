// Instruments, each a sum of decaying sines.
#ifndef MUSIC_INSTRUMENT_H
#define MUSIC_INSTRUMENT_H

#include "core/names.h"
#include "core/samples.h"

enum { MUSIC_INSTRUMENT_COUNT = 3 };

typedef struct music_partial {
    double ratio; // of its frequency to the note's
    double amplitude;
    double decay; // seconds in which it falls to 1/e, at A4
    double side;  // added to the note's balance
} music_partial;

typedef struct music_instrument {
    const char *name, *summary;
    double attack, release; // seconds; the release begins as the note ends
    double strum;           // seconds between the notes of a chord
    int partial_count;
    music_partial (*partial)(int index);
} music_instrument;

extern const music_instrument music_instruments[MUSIC_INSTRUMENT_COUNT];

typedef struct music_tone {
    double hertz, seconds, amplitude, balance;
} music_tone;

// Adds as much of a tone and its release as fits in `count` samples.
void music_play(const music_instrument *instrument, music_tone tone, fl_sample *out, int count);

#endif
