#include "media/io.h"

#include <errno.h>
#include <libavformat/avformat.h>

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
