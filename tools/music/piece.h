// A piece of music, read from a notes file.
#ifndef MUSIC_PIECE_H
#define MUSIC_PIECE_H

#include "core/arena.h"
#include "instrument.h"

typedef struct music_part {
    const char *name;
    const music_instrument *instrument;
    double gain, balance; // dB; -1 is left only, 1 right only
    int bars;
    int first_held; // its notes from this one on are lengthened by a "-"
} music_part;

typedef struct music_note {
    int part;
    double start, end; // bars
    double hertz;
    int rank, chord; // its place from 0 among the notes struck with it, and their number
} music_note;

typedef struct music_piece {
    double tempo, beats; // beats a minute, and a bar
    double reverb;       // its amplitude against the dry sound's
    bool loops;
    music_part *parts;
    music_note *notes;
    int part_count, note_count;
} music_piece;

bool music_piece_read(fl_arena *arena, const char *path, music_piece *out, fl_error *err);

static inline double music_bar_seconds(const music_piece *piece) {
    return 60 * piece->beats / piece->tempo;
}

#endif
