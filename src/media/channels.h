// Channel layouts, which libav describes differently from FFmpeg 5.1 on.
#ifndef FL_MEDIA_CHANNELS_H
#define FL_MEDIA_CHANNELS_H

#include <libavutil/channel_layout.h>
#include <libavutil/version.h>

// `it` is an AVFrame or an AVCodecContext. FL_SET_CHANNELS gives it the usual layout of so many.
#if LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(57, 28, 100)
#define FL_CHANNELS(it) ((it)->ch_layout.nb_channels)
#define FL_HAS_LAYOUT(it) ((it)->ch_layout.order != AV_CHANNEL_ORDER_UNSPEC)
#define FL_SET_CHANNELS(it, count) av_channel_layout_default(&(it)->ch_layout, count)
#else
#define FL_CHANNELS(it) ((it)->channels)
#define FL_HAS_LAYOUT(it) ((it)->channel_layout != 0)
#define FL_SET_CHANNELS(it, count)                                                                 \
    ((it)->channel_layout = (uint64_t)av_get_default_channel_layout((it)->channels = (count)))
#endif

#endif
