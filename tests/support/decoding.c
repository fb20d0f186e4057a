#include "support/decoding.h"

AVFormatContext *open_container(const char *path) {
    av_log_set_level(AV_LOG_QUIET);
    AVFormatContext *container = NULL;
    require_av(avformat_open_input(&container, format("file:%s", path), NULL, NULL));
    require_av(avformat_find_stream_info(container, NULL));
    return container;
}

AVCodecContext *open_decoder(const AVStream *stream) {
    // libavcodec's own VP9 decoder ignores alpha.
    const enum AVCodecID id = stream->codecpar->codec_id;
    AVCodecContext *decoder =
        avcodec_alloc_context3(id == AV_CODEC_ID_VP9 ? avcodec_find_decoder_by_name("libvpx-vp9")
                                                     : avcodec_find_decoder(id));
    require(decoder, "out of memory");
    require_av(avcodec_parameters_to_context(decoder, stream->codecpar));
    decoder->pkt_timebase = stream->time_base;
    require_av(avcodec_open2(decoder, NULL, NULL));
    return decoder;
}
