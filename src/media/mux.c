#include "media/mux.h"

#include "media/codecs.h"
#include "media/io.h"

#include <errno.h>
#include <libavutil/opt.h>

// To move its index to the front, the MP4 muxer asks to read what it has written.
static int reopen(AVFormatContext *format, AVIOContext **io, const char *url, int flags,
                  AVDictionary **options) {
    (void)url, (void)options;
    if (flags & AVIO_FLAG_WRITE)
        return AVERROR(EPERM);
    const fl_output *output = format->opaque;
    FILE *file = fopen(output->temporary, "rb");
    if (!file)
        return AVERROR(errno);
    *io = fl_io_wrap(file, false, true);
    if (!*io)
        (void)fclose(file); // nothing was written to it
    return *io ? 0 : AVERROR(ENOMEM);
}

static int close_reopened(AVFormatContext *format, AVIOContext *io) {
    (void)format;
    FILE *file = io->opaque;
    fl_io_unwrap(io);
    return fclose(file) == 0 ? 0 : AVERROR(errno);
}

#if LIBAVFORMAT_VERSION_MAJOR < 59
static void close_reopened_unchecked(AVFormatContext *format, AVIOContext *io) {
    close_reopened(format, io);
}
#endif

static bool check(const fl_mux *mux, int code, const char *action, fl_error *err) {
    return code >= 0 ||
           fl_fail_machine(err, "%s: cannot %s: %s", mux->output->path, action, av_err2str(code));
}

bool fl_mux_open(fl_mux *mux, const char *container, fl_output *output, fl_error *err) {
    fl_libav_silence();
    mux->output = output;
    if (!check(mux, avformat_alloc_output_context2(&mux->format, NULL, container, ""),
               "set up the container", err))
        return false;
    AVFormatContext *format = mux->format;
    format->flags |= AVFMT_FLAG_CUSTOM_IO | AVFMT_FLAG_BITEXACT;
    format->opaque = output;
    format->io_open = reopen;
#if LIBAVFORMAT_VERSION_MAJOR < 59
    format->io_close = close_reopened_unchecked;
#else
    format->io_close2 = close_reopened;
#endif
    format->pb = fl_io_wrap(output->file, true, fl_is_file(output->temporary));
    mux->packet = av_packet_alloc();
    return (format->pb && mux->packet) || fl_fail_memory(err);
}

bool fl_mux_add(fl_mux *mux, fl_track *track, fl_error *err) {
    AVCodecContext *encoder = track->encoder;
    if (mux->format->oformat->flags & AVFMT_GLOBALHEADER)
        encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    if (!check(mux, avcodec_open2(encoder, NULL, NULL), "start the encoder", err))
        return false;
    track->stream = avformat_new_stream(mux->format, NULL);
    if (!track->stream || avcodec_parameters_from_context(track->stream->codecpar, encoder) < 0)
        return fl_fail_memory(err);
    track->stream->time_base = encoder->time_base;
    track->stream->avg_frame_rate = encoder->framerate;
    track->stream->sample_aspect_ratio = encoder->sample_aspect_ratio;
    return true;
}

// Containers other than MP4 and MOV have no such options, and ignore them.
bool fl_mux_start(fl_mux *mux, fl_error *err) {
    AVFormatContext *format = mux->format;
    // A pipe cannot be rewritten, so there the film goes in fragments.
    av_opt_set(format->priv_data, "movflags",
               format->pb->seekable ? "+faststart" : "+frag_keyframe+delay_moov", 0);
    // The film's length is otherwise rounded up to a millisecond.
    const int64_t ticks = format->streams[0]->time_base.den;
    av_opt_set_int(format->priv_data, "movie_timescale", ticks < 1000 ? 1000 * ticks : ticks, 0);
    return check(mux, avformat_write_header(format, NULL), "write", err);
}

bool fl_mux_encode(fl_mux *mux, const fl_track *track, const AVFrame *frame, fl_error *err) {
    AVPacket *packet = mux->packet;
    if (!check(mux, avcodec_send_frame(track->encoder, frame), "encode", err))
        return false;
    for (;;) {
        const int code = avcodec_receive_packet(track->encoder, packet);
        if (code == AVERROR(EAGAIN) || code == AVERROR_EOF)
            return true;
        if (!check(mux, code, "encode", err))
            return false;
        if (track->encoder->codec_type == AVMEDIA_TYPE_VIDEO)
            packet->duration = 1; // or the last frame would have none
        if (!fl_mux_write(mux, track->stream, track->encoder->time_base, err))
            return false;
    }
}

bool fl_mux_write(fl_mux *mux, const AVStream *stream, AVRational tick, fl_error *err) {
    mux->packet->stream_index = stream->index;
    av_packet_rescale_ts(mux->packet, tick, stream->time_base);
    return check(mux, av_interleaved_write_frame(mux->format, mux->packet), "write", err);
}

bool fl_mux_finish(fl_mux *mux, fl_error *err) {
    return check(mux, av_write_trailer(mux->format), "write", err);
}

void fl_mux_close(fl_mux *mux) {
    AVIOContext *io = mux->format ? mux->format->pb : NULL;
    avformat_free_context(mux->format);
    fl_io_unwrap(io);
    av_packet_free(&mux->packet);
    *mux = (fl_mux){0};
}
