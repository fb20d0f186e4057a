// LEAP's framing: LENGTH:BODY, where the body is a map of `pump` and `data` in LLSD notation.
#ifndef FL_PUPPETRY_LEAP_H
#define FL_PUPPETRY_LEAP_H

#include "puppetry/llsd.h"

enum { FL_LEAP_MAX_FRAME = 1 << 20 };

// Bytes on their way through a pipe. Starts zeroed.
typedef struct fl_leap_stream {
    char *bytes;
    size_t start, end, capacity; // what waits is from `start` up to `end`
} fl_leap_stream;

bool fl_leap_feed(fl_leap_stream *stream, const char *bytes, size_t size, fl_error *err);
// Takes the next whole message, as a new reference. NULL means that more bytes are needed, unless
// `err` is set.
json_t *fl_leap_next(fl_leap_stream *stream, fl_error *err);
// Adds a frame, and takes over `data`.
bool fl_leap_send(fl_leap_stream *stream, const char *pump, json_t *data, fl_error *err);
void fl_leap_free(fl_leap_stream *stream);

static inline size_t fl_leap_waiting(const fl_leap_stream *stream) {
    return stream->end - stream->start;
}

#endif
