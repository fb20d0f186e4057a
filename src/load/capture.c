// A take's file, in either form.
#include "load/takes.h"

#include <ctype.h>
#include <string.h>

// As Second Life's playback utility paces a log: the gap where none is known, and the bounds.
static const double usual_gap = 0.1, least_gap = 0.05, longest_gap = 5;

struct take_reader {
    fl_loader *loader;
    fl_arena *arena;
    fl_capture *capture;
    bool is_log;
    bool paced; // times are ignored, and messages come at the usual gap
    int count;
    double t;     // of the latest message
    double clock; // the latest time that a log gave, or NAN
};

static bool read_log_line(struct take_reader *reader, char *line, size_t size) {
    fl_error *err = reader->loader->err;
    json_t *data = fl_literal_parse(line, size, err);
    const json_t *stamp = json_object_get(data, "time");
    double clock = NAN;
    if (!json_is_object(data))
        fl_fail(err, "expected a dict");
    else if (stamp && !json_is_null(stamp) && !fl_date_parse(fl_llsd_text(data, "time"), &clock))
        fl_fail(err, "time: expected such as '2024-03-09 11:59:58.400250+00:00'");
    if (reader->count > 0)
        reader->t += clock > reader->clock ? fl_clamp(clock - reader->clock, least_gap, longest_gap)
                                           : usual_gap;
    reader->clock = clock;
    if (reader->t > FL_MAX_SECONDS)
        fl_fail(err, "expected a take of at most %d s", FL_MAX_SECONDS);
    const bool ok =
        !err->status && fl_capture_add(reader->capture, reader->t, data, reader->arena, err);
    json_decref(data);
    return ok;
}

static bool read_recorded_line(struct take_reader *reader, char *line, size_t size) {
    fl_error *err = reader->loader->err;
    json_t *root = fl_json_parse_line((fl_bytes){line, size}, err);
    if (!root)
        return false;
    const json_t *time = json_object_get(root, "t"), *message = json_object_get(root, "message");
    const double t = reader->paced ? reader->count * usual_gap : json_number_value(time);
    if (json_is_string(time))
        fl_fail(err, "t: expected a number, found the text \"%s\"", json_string_value(time));
    else if (!json_is_number(time) || !json_is_object(message) || !*fl_llsd_text(message, "pump"))
        fl_fail(err, "expected {\"t\": SECONDS, \"message\": {\"pump\": NAME, \"data\": ...}}");
    else if (t < reader->t || t > FL_MAX_SECONDS)
        fl_fail(err, "t: expected seconds from %g to %d, since times never fall", reader->t,
                FL_MAX_SECONDS);
    else if (strcmp(fl_llsd_text(message, "pump"), "puppetry") == 0)
        fl_capture_add(reader->capture, t, json_object_get(message, "data"), reader->arena, err);
    reader->t = t;
    json_decref(root);
    return err->status == FL_OK;
}

static bool read_lines(struct take_reader *reader, const char *path, fl_bytes text) {
    fl_error *err = reader->loader->err;
    char *end = text.data + text.size;
    const char line_end = memchr(text.data, '\n', text.size) ? '\n' : '\r';
    int number = 1;
    for (char *line = text.data, *next; line < end; line = next + 1, number++) {
        char *newline = memchr(line, line_end, (size_t)(end - line));
        next = newline ? newline : end;
        if (line + strspn(line, line_end == '\n' ? " \t\r" : " \t") == next)
            continue;
        if (next - line > FL_MAX_TAKE_LINE)
            return fl_fail(err, "%s: line %d: longer than the limit of %d MiB", path, number,
                           FL_MAX_TAKE_LINE >> 20);
        if (!(reader->is_log ? read_log_line : read_recorded_line)(reader, line,
                                                                   (size_t)(next - line))) {
            fl_error_prefix(err, "%s: line %d", path, number);
            return false;
        }
        reader->count++;
    }
    return true;
}

static void warn_of_strangers(fl_loader *loader, const char *path, fl_capture *capture) {
    const size_t count = json_object_size(capture->unknown);
    const char *first = json_object_iter_key(json_object_iter(capture->unknown));
    if (count > 0) {
        const fl_hint hint = fl_names_hint(FL_TABLE(fl_avatar_names), first);
        fl_warn(loader->log, "%s: skipped %zu unknown joint%s, named %d time%s: \"%s\"%s%s", path,
                count, count == 1 ? "" : "s", capture->unknown_uses,
                capture->unknown_uses == 1 ? "" : "s", first, count == 1 ? "" : " and others",
                strstr(hint.text, "did you mean") ? hint.text : "");
    } else if (capture->any.count == 0) {
        fl_warn(loader->log, "%s: no message in it poses a joint", path);
    }
}

// A plug-in that only copies a file out sends everything at once.
static bool came_at_once(const fl_arrivals *any) {
    return any->count > 2 && any->at[any->count - 1].t - any->at[0].t < 0.002 * (any->count - 1);
}

bool fl_read_capture(fl_loader *loader, const char *path, bool loop, fl_arena *arena,
                     fl_capture *capture, double *length) {
    fl_bytes text;
    if (!fl_loader_text(loader, path, &text))
        return false;
    const char *start = text.data + strspn(text.data, " \t\r\n");
    if (isdigit((unsigned char)*start))
        return fl_fail(loader->err,
                       "%s: expected a take, found what may be a plug-in's raw output; `footlight "
                       "record` makes a take",
                       path);
    if (*start == '[')
        return fl_fail(loader->err, "%s: expected a message on each line, not a list of them",
                       path);
    const struct take_reader fresh = {loader, arena, capture, .clock = NAN,
                                      .is_log = start[strspn(start, "{ \t")] == '\''};
    struct take_reader reader = fresh;
    bool ok = read_lines(&reader, path, text);
    if (ok && came_at_once(&capture->any)) {
        fl_note(loader->log, "%s: its messages all came at once, so they are played %g s apart",
                path, usual_gap);
        json_decref(capture->unknown);
        *capture = (fl_capture){0};
        reader = fresh;
        reader.paced = true;
        ok = read_lines(&reader, path, text);
    }
    if (ok)
        warn_of_strangers(loader, path, capture);
    json_decref(capture->unknown);
    capture->unknown = NULL;
    *length = reader.t;
    return ok && fl_capture_finish(capture, loop, arena, loader->err);
}
