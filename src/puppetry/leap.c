#include "puppetry/leap.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool fl_leap_feed(fl_leap_stream *stream, const char *bytes, size_t size, fl_error *err) {
    const size_t waiting = fl_leap_waiting(stream);
    if (waiting + size >= stream->capacity) {
        const size_t capacity = 2 * (waiting + size) + 1;
        char *larger = realloc(stream->bytes, capacity);
        if (!larger)
            return fl_fail_memory(err);
        stream->bytes = larger;
        stream->capacity = capacity;
    }
    if (stream->start > 0)
        memmove(stream->bytes, stream->bytes + stream->start, waiting);
    memcpy(stream->bytes + waiting, bytes, size);
    stream->start = 0;
    stream->end = waiting + size;
    return true;
}

static void refuse_text(const fl_leap_stream *stream, fl_error *err) {
    char shown[61] = "";
    const char *text = stream->bytes + stream->start;
    for (size_t i = 0; i + 1 < sizeof shown && i < fl_leap_waiting(stream) && text[i] != '\n'; i++)
        shown[i] = isprint((unsigned char)text[i]) ? text[i] : '?';
    fl_fail(err, "expected a frame's LENGTH and a colon, found the stray text \"%s\"", shown);
}

static json_t *read_body(const char *body, size_t size, fl_error *err) {
    json_t *message = fl_llsd_parse(body, size, err);
    if (json_is_string(json_object_get(message, "pump")) && json_object_get(message, "data"))
        return message;
    fl_fail(err, "expected a map with a pump and data");
    fl_error_prefix(err, "in a frame of %zu bytes", size);
    json_decref(message);
    return NULL;
}

json_t *fl_leap_next(fl_leap_stream *stream, fl_error *err) {
    // Nothing should separate frames, but a shell's echo ends each with a newline.
    while (fl_leap_waiting(stream) && isspace((unsigned char)stream->bytes[stream->start]))
        stream->start++;
    size_t at = stream->start, size = 0;
    for (; at < stream->end && isdigit((unsigned char)stream->bytes[at]); at++) {
        size = 10 * size + (size_t)(stream->bytes[at] - '0');
        if (size > FL_LEAP_MAX_FRAME || at - stream->start > 20) {
            fl_fail(err, "expected a frame of at most %d bytes", FL_LEAP_MAX_FRAME);
            return NULL;
        }
    }
    if (at < stream->end && (at == stream->start || stream->bytes[at] != ':')) {
        refuse_text(stream, err);
        return NULL;
    }
    if (stream->end - at <= size)
        return NULL;
    stream->start = at + 1 + size;
    return read_body(stream->bytes + at + 1, size, err);
}

bool fl_leap_send(fl_leap_stream *stream, const char *pump, json_t *data, fl_error *err) {
    json_t *message = json_pack("{ssso}", "pump", pump, "data", data);
    char *body = NULL, length[32];
    size_t size = 0;
    FILE *file = message ? open_memstream(&body, &size) : NULL;
    if (file)
        fl_llsd_write(file, message);
    const bool written = (file && fclose(file) == 0) || fl_fail_memory(err);
    snprintf(length, sizeof length, "%zu:", size);
    const bool ok = written && fl_leap_feed(stream, length, strlen(length), err) &&
                    fl_leap_feed(stream, body, size, err);
    free(body);
    json_decref(message);
    return ok;
}

void fl_leap_free(fl_leap_stream *stream) {
    free(stream->bytes);
    *stream = (fl_leap_stream){0};
}
