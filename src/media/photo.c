// JPEG and WebP through libavcodec.
#include "media/codecs.h"

#include <libavcodec/avcodec.h>
#include <libavutil/imgutils.h>
#include <libswscale/swscale.h>
#include <pthread.h>
#include <string.h>

static void set_quiet(void) {
    av_log_set_level(AV_LOG_QUIET);
}

void fl_libav_silence(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_quiet);
}

static int decode_frame(const AVCodec *codec, fl_bytes file, const fl_image *image, AVFrame *out) {
    AVCodecContext *decoder = avcodec_alloc_context3(codec);
    AVPacket *packet = av_packet_alloc();
    int code = decoder && packet ? av_new_packet(packet, (int)file.size) : AVERROR(ENOMEM);
    if (code < 0)
        goto done;
    memcpy(packet->data, file.data, file.size);
    decoder->thread_count = 1;
    decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    decoder->err_recognition |= AV_EF_EXPLODE;
    // The header's size has been checked; the rest of the file may not claim more, padding apart.
    decoder->max_pixels = (int64_t)(image->width + 128) * (image->height + 128);
    if ((code = avcodec_open2(decoder, codec, NULL)) < 0 ||
        (code = avcodec_send_packet(decoder, packet)) < 0)
        goto done;
    code = avcodec_receive_frame(decoder, out);
done:
    av_packet_free(&packet);
    avcodec_free_context(&decoder);
    return code;
}

// By way of padded rows, since swscale may write past the end of a row.
static int convert(const AVFrame *frame, fl_image *image) {
    const int flags = SWS_BICUBIC | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INT;
    struct SwsContext *scaler =
        sws_getContext(frame->width, frame->height, frame->format, image->width, image->height,
                       AV_PIX_FMT_RGB32, flags, NULL, NULL, NULL);
    uint8_t *rgb[4] = {0};
    int strides[4] = {0};
    int code = scaler
                   ? av_image_alloc(rgb, strides, image->width, image->height, AV_PIX_FMT_RGB32, 64)
                   : AVERROR(ENOMEM);
    if (code >= 0)
        code = sws_scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, 0,
                         frame->height, rgb, strides);
    for (int y = 0; code >= 0 && y < image->height; y++)
        memcpy(image->pixels + y * image->width, rgb[0] + (ptrdiff_t)y * strides[0],
               (size_t)image->width * 4);
    av_free(rgb[0]);
    sws_freeContext(scaler);
    return code;
}

bool fl_photo_decode(fl_bytes file, fl_image_kind kind, fl_image *image, fl_error *err) {
    fl_libav_silence();
    const char *name = kind == FL_IMAGE_JPEG ? "JPEG" : "WebP";
    const AVCodec *codec =
        avcodec_find_decoder(kind == FL_IMAGE_JPEG ? AV_CODEC_ID_MJPEG : AV_CODEC_ID_WEBP);
    if (!codec)
        return fl_fail_machine(err, "this build of FFmpeg cannot read %s", name);
    AVFrame *frame = av_frame_alloc();
    int code = frame ? decode_frame(codec, file, image, frame) : AVERROR(ENOMEM);
    if (code >= 0)
        code = convert(frame, image);
    av_frame_free(&frame);
    if (code == AVERROR(ENOMEM))
        return fl_fail_memory(err);
    return code >= 0 || fl_fail(err, "damaged or unsupported %s: %s", name, av_err2str(code));
}
