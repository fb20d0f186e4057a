// A container of any number of tracks, written by libavformat to an fl_output. libav opens no file
// or URL itself, so a name is never taken for a protocol.
#ifndef FL_MEDIA_MUX_H
#define FL_MEDIA_MUX_H

#include "core/file.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

// Starts zeroed, and must be closed even after a failure. Calls come in the order declared.
typedef struct fl_mux {
    AVFormatContext *format;
    AVPacket *packet;
    fl_output *output;
} fl_mux;

// Starts zeroed. Its owner allocates, configures and frees the encoder.
typedef struct fl_track {
    AVCodecContext *encoder;
    AVStream *stream;
} fl_track;

// `container` is libavformat's name for it. `output` is open, and stays the caller's to commit.
bool fl_mux_open(fl_mux *mux, const char *container, fl_output *output, fl_error *err);
// Opens the track's encoder and gives it a stream.
bool fl_mux_add(fl_mux *mux, fl_track *track, fl_error *err);
bool fl_mux_start(fl_mux *mux, fl_error *err);
// Encodes a frame and interleaves its packets with the other tracks'. NULL ends the track.
bool fl_mux_encode(fl_mux *mux, const fl_track *track, const AVFrame *frame, fl_error *err);
// Interleaves `mux->packet`, whose times are in units of `tick`, and leaves it empty.
bool fl_mux_write(fl_mux *mux, const AVStream *stream, AVRational tick, fl_error *err);
bool fl_mux_finish(fl_mux *mux, fl_error *err);
void fl_mux_close(fl_mux *mux);

#endif
