// A JSON file's text: its limits, its parsing, and what lies behind the parser's complaints.
#include "core/limits.h"
#include "load/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char spaces[] = " \t\r\n";

static int line_at(const char *text, size_t position) {
    int line = 1;
    for (size_t i = 0; i < position; i++)
        line += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    return line;
}

// About how many values a text holds. It stops at any that lies too deep, and gives its position.
static int count_values(fl_bytes text, int deepest, size_t *too_deep) {
    int depth = 0, values = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.size && text.data[i]; i++) {
        const char c = text.data[i];
        i += quoted && c == '\\' && text.data[i + 1];
        quoted ^= c == '"';
        if (quoted)
            continue;
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        values += c == ',' || c == '[' || c == '{';
        if (depth > deepest) {
            *too_deep = i;
            break;
        }
    }
    return values;
}

// If its buffer cannot grow, jansson 2.14 drops a character or reads out of bounds. So the most
// that it could need is asked for first.
static bool has_room(size_t size, int values, fl_error *err) {
    void *volatile room = malloc(256 * (size_t)values + 4 * size + 4096);
    const bool found = room != NULL;
    free(room);
    return found || fl_fail_memory(err);
}

static json_t *parse(fl_bytes text, size_t flags, json_error_t *problem, fl_error *err) {
    errno = 0;
    json_t *root = json_loadb(text.data, text.size, flags, problem);
    // Short of memory, jansson says nothing, or blames the text.
    if (!root && (errno == ENOMEM || !problem->text[0]))
        fl_fail_memory(err);
    return root;
}

// A parsed value takes up to a hundred times the room of its text, so they are counted first.
static bool fits(fl_loader *loader, const char *path, fl_bytes text) {
    size_t too_deep = text.size;
    const int values = count_values(text, FL_MAX_NESTING, &too_deep);
    if (too_deep < text.size)
        return fl_fail(loader->err, "%s: line %d: nested deeper than the limit of %d", path,
                       line_at(text.data, too_deep), FL_MAX_NESTING);
    if (values > FL_MAX_JSON_VALUES)
        return fl_fail(loader->err, "%s: more than the limit of %d values", path,
                       FL_MAX_JSON_VALUES);
    if ((loader->value_count += values) > FL_MAX_SCENE_VALUES)
        return fl_fail(loader->err, "%s: with this, the files are over the limit of %d values",
                       path, FL_MAX_SCENE_VALUES);
    return has_room(text.size, values, loader->err);
}

static bool ends_with(const char *text, size_t length, const char *ending) {
    return length >= strlen(ending) &&
           memcmp(text + length - strlen(ending), ending, strlen(ending)) == 0;
}

// The parser stopped just after these `length` bytes.
static const char *likely_cause(const char *text, size_t length, const json_error_t *problem) {
    static const struct {
        const char *ending, *cause;
    } signs[] = {
        {"/", "; JSON has no comments, but \"note\" is allowed anywhere"},
        {"#", "; JSON has no comments, but \"note\" is allowed anywhere"},
        {"'", "; JSON needs straight double quotes"},
        {"\u2018", "; JSON needs straight double quotes"},
        {"\u2019", "; JSON needs straight double quotes"},
        {"\u201c", "; JSON needs straight double quotes"},
        {"\u201d", "; JSON needs straight double quotes"},
        {"\u201e", "; JSON needs straight double quotes"},
        {"\u00a0", "; that is a no-break space, and JSON needs a plain one"},
        {"`", "; remove the Markdown fence"},
        {"NaN", "; every number must be finite"},
        {"Infinity", "; every number must be finite"},
    };
    if (json_error_code(problem) == json_error_invalid_utf8)
        return "; save the file as UTF-8";
    if (json_error_code(problem) == json_error_premature_end_of_input)
        return "; the file is cut short, or a bracket or a quote is not closed";
    if (strncmp(problem->text, "invalid escape", 14) == 0)
        return "; write a backslash twice, or use / in a path";
    for (int i = 0; i < FL_COUNT(signs); i++)
        if (ends_with(text, length, signs[i].ending))
            return signs[i].cause;
    size_t before = length ? length - 1 : 0;
    while (before > 0 && strchr(spaces, text[before - 1]))
        before--;
    if (before > 0 && text[before - 1] == ',' && strchr("]}", text[length - 1]))
        return "; JSON allows no comma after the last item";
    // One that closes a string is read as part of it, and the fault shows later in the line.
    for (; length > 0 && text[length - 1] != '\n'; length--)
        if (ends_with(text, length, "\u201d") || ends_with(text, length, "\u201c"))
            return "; this line has a curly quote, and JSON needs straight double quotes";
    return "";
}

json_t *fl_json_parse_line(fl_bytes line, fl_error *err) {
    size_t too_deep;
    json_error_t problem;
    if (!has_room(line.size, count_values(line, INT_MAX, &too_deep), err))
        return NULL;
    json_t *root = parse(line, JSON_ALLOW_NUL, &problem, err);
    if (!root)
        fl_fail(err, "column %d: not valid JSON: %s%s", problem.column, problem.text,
                likely_cause(line.data, strnlen(line.data, (size_t)problem.position), &problem));
    return root;
}

static bool refuse_binary(fl_loader *loader, const char *path, fl_bytes text) {
    const char *extension = fl_path_extension(path), *what = NULL;
    if (strcasecmp(extension, ".spine") == 0)
        what = "a Spine project, not an export";
    else if (strcasecmp(extension, ".skel") == 0 || strstr(fl_path_name(path), ".skel.bytes"))
        what = "a binary Spine export, which footlight does not read";
    else if (strlen(text.data) < text.size)
        what = "a binary file, not JSON";
    return what && !fl_fail(loader->err,
                            "%s is %s. In Spine, choose Export, then JSON, with \"Pack\" ticked "
                            "for the texture atlas",
                            path, what);
}

static bool explain(fl_loader *loader, const char *path, fl_bytes text,
                    const json_error_t *problem) {
    if (refuse_binary(loader, path, text))
        return false;
    if (!text.data[strspn(text.data, spaces)])
        return fl_fail(loader->err, "%s: expected JSON, but the file is empty", path);
    if (strncmp(text.data, "version https://git-lfs", 23) == 0)
        return fl_fail(loader->err, "%s: a Git LFS pointer, not JSON; run `git lfs pull`", path);
    if (json_error_code(problem) == json_error_null_character)
        return fl_fail(loader->err, "%s: line %d, column %d: text may not hold \\u0000", path,
                       problem->line, problem->column);
    return fl_fail(loader->err, "%s: line %d, column %d: not valid JSON: %s%s", path, problem->line,
                   problem->column, problem->text,
                   likely_cause(text.data, strnlen(text.data, (size_t)problem->position), problem));
}

static bool parse_file(fl_loader *loader, const char *path, fl_json *root) {
    struct stat info;
    if (stat(path, &info) == 0 && info.st_size > FL_MAX_JSON_BYTES)
        return fl_fail(loader->err, "%s: larger than the limit of %d MiB for JSON", path,
                       FL_MAX_JSON_BYTES >> 20);
    fl_bytes text;
    if (!fl_loader_text(loader, path, &text) || !fits(loader, path, text))
        return false;
    json_error_t problem;
    root->value =
        parse(text, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &problem, loader->err);
    if (!root->value && json_error_code(&problem) == json_error_duplicate_key) {
        const json_error_t repeated = problem;
        root->value = parse(text, JSON_DECODE_INT_AS_REAL, &problem, loader->err);
        if (root->value)
            fl_warn(loader->log, "%s: line %d: %s; the last is used", path, repeated.line,
                    repeated.text);
    }
    if (!root->value)
        return fl_loader_ok(loader) && explain(loader, path, text, &problem);
    return fl_loader_keep(loader, root->value);
}

bool fl_json_open(fl_loader *loader, const char *path, fl_json *root) {
    const int known = fl_names_find(FL_NAMES(loader->parsed, loader->parsed_count), path);
    *root = (fl_json){known < 0 ? NULL : loader->parsed[known].root, loader, .file = path};
    if (known >= 0)
        return true;
    const char *copy = fl_arena_text(&loader->scratch, path, loader->err);
    if (!copy || !parse_file(loader, path, root) ||
        !FL_APPEND(&loader->scratch, loader->parsed, loader->parsed_count, loader->err))
        return false;
    loader->parsed[loader->parsed_count - 1] = (fl_parsed_file){copy, root->value};
    return true;
}

// Reads the value or key at `*at`, and moves past it and the punctuation that follows.
static json_t *take(fl_bytes text, size_t *at) {
    json_error_t read;
    json_t *value =
        json_loadb(text.data + *at, text.size - *at,
                   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &read);
    if (value) {
        *at += (size_t)read.position;
        *at += strspn(text.data + *at, " \t\r\n:,");
    }
    return value;
}

// Where a value starts in its file's text; the text's size if it is not there.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the value lies
static size_t position_of(fl_bytes text, const fl_json *at) {
    if (!at->parent)
        return strspn(text.data, spaces);
    size_t position = position_of(text, at->parent), found = text.size;
    if (text.data[position] != (at->key ? '{' : '['))
        return found;
    position += 1 + strspn(text.data + position + 1, spaces);
    for (int index = 0;; index++) {
        json_t *key = at->key ? take(text, &position) : NULL;
        const char *name = json_string_value(key);
        if (at->key ? name && strcmp(name, at->key) == 0 : index == at->index)
            found = position;
        json_decref(key);
        json_t *value = take(text, &position);
        if (!value)
            return found;
        json_decref(value);
    }
}

// The parser keeps no positions, so the file is read again.
int fl_json_line(fl_json at) {
    fl_arena arena = {0};
    fl_error ignored = {0};
    fl_loader loader = {.arena = &arena, .err = &ignored};
    fl_bytes text = {0};
    const size_t position = fl_loader_text(&loader, at.file, &text) && fits(&loader, at.file, text)
                                ? position_of(text, &at)
                                : 0;
    const int line = position > 0 && position < text.size ? line_at(text.data, position) : 0;
    fl_loader_close(&loader);
    fl_arena_free(&arena);
    return line;
}
