#include "piece.h"

#include "load/loader.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_SECONDS = 600 };

struct reader {
    music_piece *piece;
    fl_listing words; // of the line in hand
    fl_arena *arena;
    fl_error *err;
};

static bool read_number(const struct reader *r, const char *what, const char *text, double low,
                        double high, double *out) {
    char *end;
    *out = strtod(text, &end);
    return (end != text && !*end && *out >= low && *out <= high) ||
           fl_fail(r->err, "%s: expected a number from %g to %g, found \"%s\"", what, low, high,
                   text);
}

static bool read_setting(const struct reader *r, double low, double high, double *out) {
    const char **words = r->words.names;
    return r->words.count == 2 ? read_number(r, words[0], words[1], low, high, out)
                               : fl_fail(r->err, "%s: expected one number", words[0]);
}

static bool read_tempo(struct reader *r) {
    return read_setting(r, 10, 400, &r->piece->tempo);
}

static bool read_beats(struct reader *r) {
    return read_setting(r, 1, 32, &r->piece->beats);
}

static bool read_reverb(struct reader *r) {
    return read_setting(r, 0, 2, &r->piece->reverb);
}

static bool read_loop(struct reader *r) {
    r->piece->loops = true;
    return r->words.count == 1 || fl_fail(r->err, "expected nothing after \"loop\"");
}

static int find(const struct reader *r, fl_names names, const char *what, const char *name) {
    const int index = fl_names_find(names, name);
    if (index < 0)
        fl_fail(r->err, "unknown %s \"%s\"%s", what, name, fl_names_hint(names, name).text);
    return index;
}

static bool read_part(struct reader *r) {
    static const char *const options[] = {"gain", "balance"};
    music_piece *piece = r->piece;
    const char **words = r->words.names;
    if (r->words.count < 3 || r->words.count % 2 == 0)
        return fl_fail(r->err, "expected part NAME INSTRUMENT [gain DB] [balance B]");
    if (fl_names_find(FL_NAMES(piece->parts, piece->part_count), words[1]) >= 0)
        return fl_fail(r->err, "there is already a part \"%s\"", words[1]);
    const int instrument = find(r, FL_TABLE(music_instruments), "instrument", words[2]);
    music_part *part =
        instrument < 0 ? NULL : FL_APPEND(r->arena, piece->parts, piece->part_count, r->err);
    if (!part)
        return false;
    *part = (music_part){.name = words[1], .instrument = &music_instruments[instrument]};
    for (int i = 3; i < r->words.count; i += 2) {
        const int option = find(r, FL_TABLE(options), "option", words[i]);
        const double most = option ? 1 : 60;
        if (option < 0 || !read_number(r, words[i], words[i + 1], -most, most,
                                       option ? &part->balance : &part->gain))
            return false;
    }
    return true;
}

// Steps over a name such as "F#4", and gives its equal-tempered pitch; or 0.
static double read_pitch(const char **text) {
    static const char scale[] = "C D EF G A B";
    const char *c = *text, *letter = *c >= 'A' ? strchr(scale, *c) : NULL;
    if (!letter)
        return 0;
    const int accidental = (c[1] == '#') - (c[1] == 'b');
    c += 1 + abs(accidental);
    if (*c < '0' || *c > '8' || (c[1] && c[1] != '+'))
        return 0;
    *text = c + 1;
    return 440 * exp2(*c - '4' + (int)(letter - scale + accidental - 9) / 12.0);
}

// A chord, a rest, or more of what came before.
static bool read_step(struct reader *r, int index, const char *word, double start, double end) {
    music_piece *piece = r->piece;
    music_part *part = &piece->parts[index];
    if (strcmp(word, "-") == 0) {
        for (int i = part->first_held; i < piece->note_count; i++)
            if (piece->notes[i].part == index)
                piece->notes[i].end = end;
        return true;
    }
    part->first_held = piece->note_count;
    if (strcmp(word, ".") == 0)
        return true;
    int chord = 1;
    for (const char *c = word; *c; c++)
        chord += *c == '+';
    const char *rest = word;
    do {
        const music_note note = {
            index, start, end, read_pitch(&rest), piece->note_count - part->first_held, chord};
        if (note.hertz == 0)
            return fl_fail(
                r->err,
                "expected a note such as F#4, a chord such as C4+Eb4, \"-\" or \".\", found \"%s\"",
                word);
        if (!FL_APPEND(r->arena, piece->notes, piece->note_count, r->err))
            return false;
        piece->notes[piece->note_count - 1] = note;
    } while (*rest++);
    return true;
}

// The steps between two bar lines share the bar evenly.
static bool read_bars(struct reader *r) {
    music_piece *piece = r->piece;
    const char **words = r->words.names;
    const int index = find(r, FL_NAMES(piece->parts, piece->part_count), "part", words[0]);
    if (index < 0)
        return false;
    for (int first = 2, end = first; first < r->words.count; first = ++end) {
        while (end < r->words.count && strcmp(words[end], "|") != 0)
            end++;
        const double bar = piece->parts[index].bars++, steps = end - first;
        for (int i = 0; i < end - first; i++)
            if (!read_step(r, index, words[first + i], bar + i / steps, bar + (i + 1) / steps))
                return false;
    }
    return true;
}

static bool read_line(struct reader *r, char *line) {
    static const struct {
        const char *name;
        bool (*read)(struct reader *r);
    } statements[] = {{"tempo", read_tempo},
                      {"beats", read_beats},
                      {"reverb", read_reverb},
                      {"loop", read_loop},
                      {"part", read_part}};
    r->words = (fl_listing){0};
    for (const char *word; (word = strsep(&line, " \t\r")) && *word != '#';)
        if (*word && !fl_listing_add(r->arena, &r->words, word, r->err))
            return false;
    if (r->words.count == 0)
        return true;
    if (r->words.count > 1 && strcmp(r->words.names[1], "|") == 0)
        return read_bars(r);
    const int index = find(r, FL_TABLE(statements), "statement", r->words.names[0]);
    return index >= 0 && statements[index].read(r);
}

static bool check_piece(const music_piece *piece, const char *path, fl_error *err) {
    if (piece->note_count == 0)
        return fl_fail(err, "%s: there are no notes to play", path);
    const music_part *first = piece->parts;
    for (const music_part *part = first; part < first + piece->part_count; part++)
        if (part->bars != first->bars)
            return fl_fail(err, "%s: \"%s\" has %d bars, but \"%s\" has %d", path, part->name,
                           part->bars, first->name, first->bars);
    return first->bars * music_bar_seconds(piece) <= LONGEST_SECONDS ||
           fl_fail(err, "%s: would last over %d s", path, LONGEST_SECONDS);
}

bool music_piece_read(fl_arena *arena, const char *path, music_piece *out, fl_error *err) {
    *out = (music_piece){.tempo = 90, .beats = 4, .reverb = 0.35};
    struct reader r = {.piece = out, .arena = arena, .err = err};
    fl_bytes text;
    if (!fl_text_read(arena, path, &text, err))
        return false;
    if (strlen(text.data) != text.size)
        return fl_fail(err, "%s: expected a notes file, which is text", path);
    for (int number = 1; text.data; number++)
        if (!read_line(&r, strsep(&text.data, "\n"))) {
            fl_error_prefix(err, "%s:%d", path, number);
            return false;
        }
    return check_piece(out, path, err);
}
