// What audio.c and video.c share of libav.
#ifndef FL_TESTS_DECODING_H
#define FL_TESTS_DECODING_H

#include "support/testing.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

#define require_av(call)                                                                           \
    do {                                                                                           \
        const int result = (call);                                                                 \
        require(result >= 0, "%s: %s", #call, av_err2str(result));                                 \
    } while (0)

// The caller frees what these return.
AVFormatContext *open_container(const char *path);
AVCodecContext *open_decoder(const AVStream *stream);

#endif
