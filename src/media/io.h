// Open files as libav sees them. It is never given a name, so it takes none for a protocol.
#ifndef FL_MEDIA_IO_H
#define FL_MEDIA_IO_H

#include <libavformat/avformat.h>
#include <stdbool.h>
#include <stdio.h>

// NULL if memory ran out. The file stays the caller's to close.
AVIOContext *fl_io_wrap(FILE *file, bool writing, bool seekable);
void fl_io_unwrap(AVIOContext *io); // NULL is allowed

// A container being read. Starts zeroed, and must be closed even after a failure.
typedef struct fl_demux {
    FILE *file; // NULL if it could not be opened
    AVIOContext *io;
    AVFormatContext *format;
} fl_demux;

// Reads that one plain file and nothing that it refers to. `containers` lists libav's names for
// those allowed. Returns a libav result.
int fl_demux_open(fl_demux *demux, const char *path, const char *containers);
void fl_demux_close(fl_demux *demux);

#endif
