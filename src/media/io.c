#include "media/io.h"

#include "media/codecs.h"

#include <errno.h>
#include <libavutil/opt.h>

enum { BUFFER_BYTES = 1 << 16 };

#if LIBAVFORMAT_VERSION_MAJOR >= 61
typedef const uint8_t *written_bytes;
#else
typedef uint8_t *written_bytes;
#endif

// Flushed at once, so that a second reader of the file sees all that libav has written.
static int write_bytes(void *file, written_bytes bytes, int size) {
    const bool ok = fwrite(bytes, 1, (size_t)size, file) == (size_t)size && fflush(file) == 0;
    return ok ? size : AVERROR(errno ? errno : EIO);
}

static int read_bytes(void *file, uint8_t *bytes, int size) {
    const size_t count = fread(bytes, 1, (size_t)size, file);
    if (count)
        return (int)count;
    return ferror(file) ? AVERROR(EIO) : AVERROR_EOF;
}

static int64_t seek(void *file, int64_t offset, int whence) {
    if (whence & AVSEEK_SIZE)
        return AVERROR(ENOSYS); // libav then finds the size by seeking
    return fseeko(file, offset, whence & ~AVSEEK_FORCE) == 0 ? ftello(file) : AVERROR(errno);
}

AVIOContext *fl_io_wrap(FILE *file, bool writing, bool seekable) {
    uint8_t *buffer = av_malloc(BUFFER_BYTES);
    AVIOContext *io = buffer ? avio_alloc_context(buffer, BUFFER_BYTES, writing, file, read_bytes,
                                                  write_bytes, seekable ? seek : NULL)
                             : NULL;
    if (!io)
        av_free(buffer);
    return io;
}

void fl_io_unwrap(AVIOContext *io) {
    if (io)
        av_free(io->buffer);
    avio_context_free(&io);
}

static int refuse(AVFormatContext *format, AVIOContext **io, const char *url, int flags,
                  AVDictionary **options) {
    (void)format, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EPERM);
}

int fl_demux_open(fl_demux *demux, const char *path, const char *containers) {
    fl_libav_silence();
    demux->file = fl_is_file(path) ? fopen(path, "rb") : NULL;
    if (!demux->file)
        return AVERROR(ENOENT);
    demux->io = fl_io_wrap(demux->file, false, true);
    demux->format = avformat_alloc_context();
    if (!demux->io || !demux->format ||
        av_opt_set(demux->format, "format_whitelist", containers, 0) < 0 ||
        av_opt_set(demux->format, "protocol_whitelist", "none", 0) < 0)
        return AVERROR(ENOMEM);
    demux->format->pb = demux->io;
    demux->format->flags |= AVFMT_FLAG_CUSTOM_IO;
    demux->format->io_open = refuse;
    const int code = avformat_open_input(&demux->format, "", NULL, NULL);
    return code < 0 ? code : avformat_find_stream_info(demux->format, NULL);
}

void fl_demux_close(fl_demux *demux) {
    avformat_close_input(&demux->format);
    fl_io_unwrap(demux->io);
    if (demux->file)
        (void)fclose(demux->file); // nothing was written to it
}
