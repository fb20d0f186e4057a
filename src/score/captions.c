#include "score/captions.h"

#include <stdlib.h>
#include <string.h>

// The usual subtitling measure: characters to a row.
enum { WIDEST_ROW = 42 };

// Seconds: a caption outlasts its words, stays long enough to read, and is not replaced at once.
static const double linger = 0.45, shortest = 1.1, least_turn = 0.5;

// A word, or a piece of one that is too long for a row.
struct piece {
    const char *text;
    int bytes, columns;
    bool spaced; // a space comes before it
    double start, end;
};

struct line {
    struct piece *pieces;
    int count;
    int row; // columns
};

double fl_caption_size(const fl_scene *scene) {
    return fmin(0.042, 0.052 * scene->width / scene->height);
}

static int columns_per_row(const fl_scene *scene) {
    const double ems = 0.84 * scene->width / (fl_caption_size(scene) * scene->height);
    return (int)fmin(ems / 0.54, WIDEST_ROW);
}

// From U+3000 on, characters are mostly as wide as two letters.
static int columns_of(unsigned char byte) {
    return (byte & 0xc0) == 0x80 ? 0 : 1 + (byte >= 0xe3);
}

static bool add_word(struct line *line, const fl_word *word, fl_arena *arena, fl_error *err) {
    int total = 0;
    for (const char *c = word->text; *c; c++)
        total += columns_of((unsigned char)*c);
    const int most = total > line->row ? line->row / 4 : line->row;
    const double pace = (word->end - word->start) / (double)strlen(word->text);
    for (const char *c = word->text; *c;) {
        struct piece *piece = FL_APPEND(arena, line->pieces, line->count, err);
        if (!piece)
            return false;
        piece->text = c;
        piece->spaced = c == word->text;
        piece->start = word->start + pace * (double)(c - word->text);
        for (; *c && piece->columns + columns_of((unsigned char)*c) <= most; c++, piece->bytes++)
            piece->columns += columns_of((unsigned char)*c);
        piece->end = piece->start + pace * piece->bytes;
    }
    return true;
}

static int width_of(const struct line *line, int first, int end) {
    int columns = 0;
    for (int i = first; i < end; i++)
        columns += line->pieces[i].columns + (i > first && line->pieces[i].spaced);
    return columns;
}

// How much better than any other a break after this piece reads, in rows.
static double pause_after(const struct piece *piece) {
    const char last = piece->text[piece->bytes - 1];
    if (strchr(".!?", last))
        return 0.7;
    return strchr(",;:", last) ? 0.35 : 0;
}

// Where the second row begins: `end` if one row will do, or -1 if two will not.
static int second_row(const struct line *line, int first, int end) {
    if (width_of(line, first, end) <= line->row)
        return end;
    int best = -1;
    double least = INFINITY;
    for (int i = first + 1; i < end; i++) {
        const int upper = width_of(line, first, i), lower = width_of(line, i, end);
        const double cost = abs(upper - lower) - pause_after(&line->pieces[i - 1]) * line->row / 2;
        if (upper <= line->row && lower <= line->row && cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

// Ends a caption near an even share of what is left, and at a pause if one is near.
static int caption_end(const struct line *line, int first) {
    const double left = width_of(line, first, line->count);
    const double even = left / fmax(ceil(left / (1.8 * line->row)), 2);
    int best = first + 1;
    double least = INFINITY;
    for (int end = first + 1; end <= line->count && second_row(line, first, end) >= 0; end++) {
        const double cost = fabs(width_of(line, first, end) - even) -
                            pause_after(&line->pieces[end - 1]) * line->row;
        if (cost < least || end == line->count) {
            least = cost;
            best = end;
        }
    }
    return best;
}

static const char *text_of(const struct line *line, int first, int end, fl_arena *arena,
                           fl_error *err) {
    const int second = second_row(line, first, end);
    int size = 1;
    for (int i = first; i < end; i++)
        size += line->pieces[i].bytes + 1;
    char *text = FL_NEW(arena, char, size, err), *out = text;
    for (int i = first; text && i < end; i++) {
        const struct piece *piece = &line->pieces[i];
        if (i == second || (i > first && piece->spaced))
            *out++ = i == second ? '\n' : ' ';
        memcpy(out, piece->text, (size_t)piece->bytes);
        out += piece->bytes;
    }
    return text;
}

static bool add_line(fl_scene *scene, const fl_beat *beat, fl_arena *arena, fl_arena *scratch,
                     fl_error *err) {
    fl_captions *captions = &scene->captions;
    struct line line = {.row = columns_per_row(scene)};
    for (int i = 0; i < beat->say.speech.word_count; i++)
        if (!add_word(&line, &beat->say.speech.words[i], scratch, err))
            return false;
    for (int first = 0, end; first < line.count; first = end) {
        end = caption_end(&line, first);
        const fl_subtitle subtitle = {beat->start + (first ? line.pieces[first].start : 0),
                                      end < line.count ? beat->start + line.pieces[end].start
                                                       : beat->end,
                                      text_of(&line, first, end, arena, err)};
        if (!subtitle.text || !FL_APPEND(arena, captions->list, captions->count, err))
            return false;
        int at = captions->count - 1;
        for (; at > 0 && captions->list[at - 1].from > subtitle.from; at--)
            captions->list[at] = captions->list[at - 1];
        captions->list[at] = subtitle;
    }
    return true;
}

// One shows at a time. Where lines overlap, the later waits until the earlier has had a turn.
static void take_turns(fl_captions *captions) {
    for (int i = 0; i < captions->count; i++) {
        fl_subtitle *now = &captions->list[i];
        const double turn_ends = fmin(fmax(now->to, now->from + 0.1), now->from + least_turn);
        now->to = fmax(now->to + linger, now->from + shortest);
        if (i + 1 == captions->count)
            break;
        now[1].from = fmax(now[1].from, turn_ends);
        now->to = fmin(now->to, now[1].from);
    }
}

bool fl_scene_write_captions(fl_scene *scene, fl_arena *arena, fl_error *err) {
    fl_arena scratch = {0};
    bool ok = true;
    for (int i = 0; ok && i < scene->beat_count; i++) {
        fl_arena_reset(&scratch);
        if (scene->beats[i].verb == FL_VERB_SAY)
            ok = add_line(scene, &scene->beats[i], arena, &scratch, err);
    }
    fl_arena_free(&scratch);
    take_turns(&scene->captions);
    return ok;
}
