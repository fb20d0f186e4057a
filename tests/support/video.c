#include "support/video.h"

#include "support/decoding.h"
#include "support/pictures.h"

#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

static fl_image to_image(const AVFrame *frame) {
    struct SwsContext *scaler = sws_getContext(
        frame->width, frame->height, frame->format, frame->width, frame->height, AV_PIX_FMT_RGB32,
        SWS_POINT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, NULL, NULL, NULL);
    require(scaler, "cannot convert %s", av_get_pix_fmt_name(frame->format));
    const int *bt709 = sws_getCoefficients(SWS_CS_ITU709);
    sws_setColorspaceDetails(scaler, bt709, 0, bt709, 1, 0, 1 << 16, 1 << 16);
    uint8_t *rgb[4];
    int strides[4];
    require_av(av_image_alloc(rgb, strides, frame->width, frame->height, AV_PIX_FMT_RGB32, 64));
    require_av(sws_scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, 0,
                         frame->height, rgb, strides));
    const fl_image image = *flat_image(frame->width, frame->height, 0);
    av_image_copy_plane((uint8_t *)image.pixels, 4 * image.width, rgb[0], strides[0],
                        4 * image.width, image.height);
    av_free(rgb[0]);
    sws_freeContext(scaler);
    return image;
}

// A NULL packet drains the decoder.
static void decode(AVCodecContext *decoder, const AVPacket *packet, decoded_film *film) {
    AVFrame *frame = av_frame_alloc();
    require_av(avcodec_send_packet(decoder, packet));
    while (avcodec_receive_frame(decoder, frame) >= 0) {
        fl_error err = {0};
        film_frame *kept = FL_APPEND(test_arena(), film->frames, film->frame_count, &err);
        assert_done(kept, err);
        const double tick = av_q2d(decoder->pkt_timebase);
        *kept =
            (film_frame){to_image(frame), (double)frame->best_effort_timestamp * tick,
                         packet ? (double)packet->duration * tick : 1 / fl_rate_fps(film->rate)};
        film->pixel_format = av_get_pix_fmt_name(frame->format);
    }
    av_frame_free(&frame);
}

static decoded_film describe(const AVFormatContext *container, const AVStream *stream) {
    const AVCodecParameters *video = stream->codecpar;
    return (decoded_film){.codec = avcodec_get_name(video->codec_id),
                          .width = video->width,
                          .height = video->height,
                          .rate = {stream->r_frame_rate.num, stream->r_frame_rate.den},
                          .bt709 = video->color_space == AVCOL_SPC_BT709 &&
                                   video->color_trc == AVCOL_TRC_BT709 &&
                                   video->color_primaries == AVCOL_PRI_BT709 &&
                                   video->color_range == AVCOL_RANGE_MPEG,
                          .stream_count = (int)container->nb_streams,
                          .duration = (double)container->duration / AV_TIME_BASE};
}

decoded_film decode_film(const char *path) {
    AVFormatContext *container = open_container(path);
    const int index = av_find_best_stream(container, AVMEDIA_TYPE_VIDEO, -1, -1, NULL, 0);
    require_av(index);
    decoded_film film = describe(container, container->streams[index]);
    AVCodecContext *decoder = open_decoder(container->streams[index]);
    AVPacket *packet = av_packet_alloc();
    require(packet, "out of memory");
    for (; av_read_frame(container, packet) >= 0; av_packet_unref(packet))
        if (packet->stream_index == index)
            decode(decoder, packet, &film);
    decode(decoder, NULL, &film);
    av_packet_free(&packet);
    avcodec_free_context(&decoder);
    avformat_close_input(&container);
    return film;
}
