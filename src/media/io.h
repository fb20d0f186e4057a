// Open files as libav sees them. It is never given a name, so it takes none for a protocol.
#ifndef FL_MEDIA_IO_H
#define FL_MEDIA_IO_H

#include <libavformat/avio.h>
#include <stdbool.h>
#include <stdio.h>

// NULL if memory ran out. The file stays the caller's to close.
AVIOContext *fl_io_wrap(FILE *file, bool writing, bool seekable);
void fl_io_unwrap(AVIOContext *io); // NULL is allowed

#endif
