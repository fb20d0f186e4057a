#include "read.h"

#include "core/names.h"
#include "load/loader.h"
#include "options.h"
#include "path.h"
#include "tween.h"

#include <ctype.h>
#include <string.h>

#define BLANKS " \t\r"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

typedef struct statement {
    int line;
    const char **words;
    int word_count;
} statement;

typedef struct reader {
    fl_arena *arena;
    fl_error *err;
    art_drawing *drawing;
    art_palette palette;
    art_options file_options, part_options;
    bool in_shape; // whether marks may still be added to the last shape
    // Of the statement in hand:
    int line;
    art_options options;
    const char *subject; // the name or colour after the verb, if it takes one
    const char *rest;    // the words that remain, options aside
} reader;

typedef struct verb {
    const char *name;
    const char *subject; // what its first word is, or NULL
    const char *rest;    // what follows, or NULL
    int groups;          // of options
    int variant;         // passed to `read`
    bool (*read)(reader *r, int variant);
    const char *help;
} verb;

static art_part *current_part(const reader *r) {
    if (r->drawing->part_count > 0)
        return &r->drawing->parts[r->drawing->part_count - 1];
    fl_error_set(r->err, FL_BAD_INPUT, "expected `part NAME` before anything is drawn");
    return NULL;
}

static bool check_name(const reader *r, fl_names taken) {
    if (r->subject[strspn(r->subject, NAME_LETTERS)] || strlen(r->subject) > 100)
        return fl_fail(r->err, "a name is up to 100 letters, digits, - and _, not \"%s\"",
                       r->subject);
    return fl_names_find(taken, r->subject) < 0 ||
           fl_fail(r->err, "\"%s\" is already defined", r->subject);
}

static bool read_color(reader *r, int variant) {
    (void)variant;
    fl_color color;
    if (!check_name(r, FL_NAMES(r->palette.swatches, r->palette.count)) ||
        !art_color_read(r->rest, r->palette, &color, r->err))
        return false;
    art_swatch *swatch = FL_APPEND(r->arena, r->palette.swatches, r->palette.count, r->err);
    if (swatch)
        *swatch = (art_swatch){r->subject, color};
    return swatch != NULL;
}

static bool read_style(reader *r, int variant) {
    (void)variant;
    r->part_options = r->options;
    if (r->drawing->part_count == 0)
        r->file_options = r->options;
    return true;
}

static bool read_part(reader *r, int role) {
    art_drawing *drawing = r->drawing;
    if (!check_name(r, FL_NAMES(drawing->parts, drawing->part_count)))
        return false;
    art_part *part = FL_APPEND(r->arena, drawing->parts, drawing->part_count, r->err);
    if (!part)
        return false;
    r->part_options = r->options;
    *part = r->options.part;
    part->name = r->subject;
    part->role = (art_role)role;
    part->line = r->line;
    r->in_shape = false;
    return true;
}

// Keyed by the part's name and the statement's own numbers, so that an edit elsewhere in the file
// leaves this item's strokes as they were.
static fl_random seed(const reader *r, const art_part *part) {
    return fl_random_keyed(fl_random_keyed((fl_random){0}, part->name), r->rest);
}

static bool read_item(reader *r, int kind) {
    art_part *part = current_part(r);
    if (!part)
        return false;
    art_item item = {.kind = (art_kind)kind,
                     .place.m = fl_diagonal(1, 1),
                     .style = r->options.style,
                     .color.a = 1,
                     .random = seed(r, part)};
    if (art_is_within_shape(item.kind) && !r->in_shape)
        return fl_fail(r->err, "must follow its `shape`, before anything else is drawn");
    r->in_shape = kind == ART_SHAPE || art_is_within_shape(item.kind);
    if (r->subject && !art_color_read(r->subject, r->palette, &item.color, r->err))
        return false;
    if (art_is_span(item.kind)
            ? !art_span_read(r->arena, r->rest, &item.path, r->err)
            : !art_path_read(r->arena, r->rest, kind != ART_LINE, &item.path, r->err))
        return false;
    art_item *slot = FL_APPEND(r->arena, part->items, part->item_count, r->err);
    if (slot)
        *slot = item;
    return slot != NULL;
}

enum { ONCE, BETWEEN, INSIDE, ALONG };

static const art_part *earlier_part(const reader *r, const char *name) {
    const fl_names earlier = FL_NAMES(r->drawing->parts, r->drawing->part_count - 1);
    const int index = fl_names_find(earlier, name);
    if (index < 0)
        fl_fail(r->err, "no earlier part is called \"%s\"%s", name,
                fl_names_hint(earlier, name).text);
    return index < 0 ? NULL : &r->drawing->parts[index];
}

static bool read_copy(reader *r, int where) {
    art_part *part = current_part(r), between;
    const art_part *from = part ? earlier_part(r, r->subject) : NULL;
    if (!from)
        return false;
    r->in_shape = false;
    if (where == BETWEEN) {
        const art_part *to = earlier_part(r, r->rest);
        return to && art_tween(r->arena, from, to, r->options.copy.share, &between, r->err) &&
               art_copy_once(r->arena, &between, &r->options.copy, part, r->err);
    }
    if (where == ONCE)
        return art_copy_once(r->arena, from, &r->options.copy, part, r->err);
    art_path path;
    return art_path_read(r->arena, r->rest, where == INSIDE, &path, r->err) &&
           art_copy_many(r->arena, from, &r->options.copy, path, where == INSIDE,
                         fl_random_keyed(seed(r, part), from->name), part, r->err);
}

enum {
    STYLE = ART_FOR_STYLE,
    PART = ART_FOR_STYLE | ART_FOR_PART,
    MANY = ART_FOR_COPY | ART_FOR_SCATTER,
};

static const verb verbs[] = {
    {"color", "NAME", "COLOR", 0, 0, read_color, "add to the palette"},
    {"style", NULL, NULL, STYLE, 0, read_style, "set options for the file, or the rest of a part"},
    {"part", "NAME", NULL, PART, ART_PART, read_part, "start a region of the atlas"},
    {"picture", "NAME", NULL, PART, ART_PICTURE, read_part, "start a loose NAME.png"},
    {"motif", "NAME", NULL, PART, ART_MOTIF, read_part, "start a drawing that is only copied"},
    {"shape", "COLOR", "PATH", STYLE, ART_SHAPE, read_item, "a shaded, outlined silhouette"},
    {"mark", "COLOR", "PATH", STYLE, ART_MARK, read_item, "a marking within the last shape"},
    {"shade", NULL, "PATH", STYLE, ART_SHADE, read_item, "a fold or cast shadow within it"},
    {"gradient", "COLOR", "X,Y X,Y", 0, ART_GRADIENT, read_item,
     "a wash within it, from nothing to full"},
    {"line", "COLOR", "PATH", STYLE, ART_LINE, read_item, "a tapered stroke"},
    {"glow", "COLOR", "X,Y X,Y", 0, ART_GLOW, read_item, "light, from a centre out to a point"},
    {"cut", NULL, "PATH", STYLE, ART_CUT, read_item, "erase from the part so far"},
    {"feather", NULL, "X,Y X,Y", 0, ART_FEATHER, read_item, "fade it, from whole to nothing"},
    {"use", "NAME", NULL, ART_FOR_COPY, ONCE, read_copy, "copy an earlier drawing"},
    {"tween", "NAME", "NAME", ART_FOR_COPY | ART_FOR_TWEEN, BETWEEN, read_copy,
     "copy what lies between two"},
    {"scatter", "NAME", "PATH", MANY, INSIDE, read_copy, "copy it many times inside a path"},
    {"strew", "NAME", "PATH", MANY, ALONG, read_copy, "copy it many times along a path"},
};

void art_statements_help(FILE *out) {
    for (int i = 0; i < FL_COUNT(verbs); i++) {
        const verb *v = &verbs[i];
        fprintf(out, "  %-8s %-5s %-7s  %s\n", v->name, v->subject ? v->subject : "",
                v->rest ? v->rest : "", v->help);
    }
}

// Sorts the words after the verb into options, the subject and the rest.
static bool read_words(reader *r, const verb *v, const statement *s) {
    size_t size = 1;
    for (int i = 1; i < s->word_count; i++)
        size += strlen(s->words[i]) + 1;
    char *rest = FL_NEW(r->arena, char, size, r->err), *end = rest;
    if (!rest)
        return false;
    const bool opening_style = v->read == read_style && r->drawing->part_count == 0;
    r->options = v->read == read_part ? r->file_options : r->part_options;
    r->subject = NULL;
    r->rest = rest;
    for (int i = 1; i < s->word_count; i++) {
        const char *word = s->words[i];
        if (strchr(word, '=')) {
            if (!art_option_read(word, opening_style ? PART : v->groups, r->palette, &r->options,
                                 r->err))
                return false;
        } else if (v->subject && !r->subject) {
            r->subject = word;
        } else {
            end = stpcpy(end == rest ? end : stpcpy(end, " "), word);
        }
    }
    if (v->subject && !r->subject)
        return fl_fail(r->err, "expected %s", v->subject);
    if (v->rest && !*rest)
        return fl_fail(r->err, "expected %s", v->rest);
    return v->rest || !*rest || fl_fail(r->err, "unexpected \"%.40s\"", rest);
}

static bool read_statement(reader *r, const statement *s) {
    if (s->word_count == 0)
        return true;
    const char *name = s->words[0];
    const int index = fl_names_find(FL_TABLE(verbs), name);
    r->line = s->line;
    if (index < 0)
        return fl_fail(r->err, "%s:%d: unknown statement \"%.40s\"%s", r->drawing->file, s->line,
                       name, fl_names_hint(FL_TABLE(verbs), name).text);
    if (read_words(r, &verbs[index], s) && verbs[index].read(r, verbs[index].variant))
        return true;
    fl_error_prefix(r->err, "%s:%d: %s", r->drawing->file, s->line, name);
    return false;
}

// A line that opens with a number, a path command or an option carries on the statement above.
static bool starts_statement(const char *word) {
    return isalpha((unsigned char)word[0]) && isalpha((unsigned char)word[1]) && !strchr(word, '=');
}

// Adds a line's words to `s`, first reading the statement that it holds if the line starts another.
static bool read_line(reader *r, char *text, int number, statement *s) {
    char *state = NULL;
    bool first = true;
    for (char *word = strtok_r(text, BLANKS, &state); word; word = strtok_r(NULL, BLANKS, &state)) {
        // Within a line a comment needs a blank after its sign, to tell it from a colour.
        if (word[0] == '#' && (first || !word[1]))
            break;
        if (first && (starts_statement(word) || s->word_count == 0)) {
            if (!read_statement(r, s))
                return false;
            *s = (statement){.line = number};
        }
        const char **slot = FL_APPEND(r->arena, s->words, s->word_count, r->err);
        if (!slot)
            return false;
        *slot = word;
        first = false;
    }
    return true;
}

bool art_drawing_read(fl_arena *arena, const char *file, art_drawing *out, fl_error *err) {
    fl_bytes bytes;
    if (!fl_text_read(arena, file, &bytes, err))
        return false;
    if (strlen(bytes.data) != bytes.size)
        return fl_fail(err, "%s: expected a parts file, which is text", file);
    *out = (art_drawing){.file = file};
    reader r = {.arena = arena, .err = err, .drawing = out};
    r.file_options = r.part_options = art_options_default();
    statement s = {0};
    char *text = bytes.data;
    for (int number = 1; text; number++)
        if (!read_line(&r, strsep(&text, "\n"), number, &s))
            return false;
    return read_statement(&r, &s);
}
