// The formats that libavcodec encodes: H.264 in MP4, VP9 in WebM, and ProRes 4444 in MOV.
#include "media/mux.h"
#include "media/planes.h"
#include "media/recipe.h"

#include <errno.h>
#include <libavutil/intreadwrite.h>
#include <libavutil/opt.h>
#include <math.h>

typedef struct movie {
    fl_mux mux;
    fl_track video;
    fl_side_tracks sides;
    AVFrame *frame;
} movie;

static bool configure_h264(AVCodecContext *encoder, const fl_sink *sink) {
    const fl_video_def *def = &sink->def;
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->chroma_sample_location = AVCHROMA_LOC_CENTER;
    encoder->width += def->width % 2;
    encoder->height += def->height % 2;
    if (def->width % 2 || def->height % 2)
        fl_note(def->log, "H.264 needs an even size, so %dx%d is padded to %dx%d", def->width,
                def->height, encoder->width, encoder->height);
    return av_opt_set(encoder->priv_data, "preset", def->preset, 0) >= 0 &&
           av_opt_set_double(encoder->priv_data, "crf", def->crf, 0) >= 0;
}

static bool configure_vp9(AVCodecContext *encoder, const fl_sink *sink) {
    static const int speeds[] = {8, 7, 6, 5, 4, 2, 1, 1, 0, 0}; // by effort
    enum { SLOWEST_REALTIME = 6 };
    const int speed = speeds[sink->effort];
    encoder->pix_fmt = sink->def.transparent ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P;
    encoder->chroma_sample_location = AVCHROMA_LOC_CENTER;
    encoder->bit_rate = 0; // constant quality, with no ceiling
    void *options = encoder->priv_data;
    return av_opt_set(options, "deadline", speed >= SLOWEST_REALTIME ? "realtime" : "good", 0) >=
               0 &&
           av_opt_set_int(options, "cpu-used", speed, 0) >= 0 &&
           av_opt_set_int(options, "row-mt", 1, 0) >= 0 &&
           av_opt_set_int(options, "crf", lround(sink->def.crf), 0) >= 0;
}

static bool configure_prores(AVCodecContext *encoder, const fl_sink *sink) {
    enum { PROFILE_4444 = 4 };
    encoder->pix_fmt = sink->def.transparent ? AV_PIX_FMT_YUVA444P10 : AV_PIX_FMT_YUV444P10;
    // One encoder takes the profile from the context, the other as an option of its own.
    encoder->profile = PROFILE_4444;
    av_opt_set_int(encoder->priv_data, "profile", PROFILE_4444, 0);
    return true;
}

static const fl_recipe h264 = {"mp4",
                               "libx264",
                               NULL,
                               configure_h264,
                               {"aac", AV_SAMPLE_FMT_FLTP, 192000, AV_CODEC_ID_MOV_TEXT}};
static const fl_recipe vp9 = {"webm",
                              "libvpx-vp9",
                              NULL,
                              configure_vp9,
                              {"libopus", AV_SAMPLE_FMT_FLT, 128000, AV_CODEC_ID_WEBVTT}};
static const fl_recipe prores = {"mov",
                                 "prores_aw",
                                 "prores_ks",
                                 configure_prores,
                                 {"pcm_s24le", AV_SAMPLE_FMT_S32, 0, AV_CODEC_ID_MOV_TEXT}};

static const char *encoder_name(const fl_recipe *how, const fl_video_def *def) {
    return def->width % 2 && how->odd_encoder ? how->odd_encoder : how->encoder;
}

static bool check_movie(const fl_writer *writer, const fl_video_def *def, fl_error *err) {
    const fl_recipe *how = writer->recipe;
    const char *encoders[] = {encoder_name(how, def), how->sides.audio};
    for (int i = 0; i < (def->sound.read ? 2 : 1); i++)
        if (!avcodec_find_encoder_by_name(encoders[i]))
            return fl_fail_machine(err, "cannot write %s: this build of FFmpeg has no %s encoder",
                                   def->path, encoders[i]);
    return av_guess_format(how->container, NULL, NULL) ||
           fl_fail_machine(err, "cannot write %s: this build of FFmpeg has no %s muxer", def->path,
                           how->container);
}

static void describe(AVCodecContext *encoder, const fl_video_def *def) {
    encoder->width = def->width;
    encoder->height = def->height;
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->framerate = (AVRational){def->rate.num, def->rate.den};
    encoder->time_base = av_inv_q(encoder->framerate);
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_BT709;
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->field_order = AV_FIELD_PROGRESSIVE;
    encoder->thread_count = def->threads;
}

static bool open_movie(fl_sink *sink, fl_error *err) {
    const fl_recipe *how = sink->writer->recipe;
    const fl_video_def *def = &sink->def;
    movie *film = sink->state;
    if (!fl_mux_open(&film->mux, how->container, &sink->output, err))
        return false;
    film->frame = av_frame_alloc();
    film->video.encoder =
        avcodec_alloc_context3(avcodec_find_encoder_by_name(encoder_name(how, def)));
    if (!film->frame || !film->video.encoder)
        return fl_fail_memory(err);
    describe(film->video.encoder, def);
    if (!how->configure(film->video.encoder, sink))
        return fl_fail_machine(err, "cannot write %s: this build of %s refuses its settings",
                               def->path, encoder_name(how, def));
    return fl_mux_add(&film->mux, &film->video, err) &&
           fl_side_tracks_open(&film->sides, &how->sides, def, &film->mux, err) &&
           fl_mux_start(&film->mux, err);
}

// NOLINTNEXTLINE(readability-non-const-parameter): libav fixes the signature
static void keep_planes(void *context, uint8_t *data) {
    (void)context, (void)data;
}

// x264 and libvpx copy a frame before they return, so libavcodec need not copy it too. It would,
// without a buffer to count references to.
static bool lend_planes(AVFrame *frame, const fl_yuv *yuv) {
    for (int plane = 0; plane < 3; plane++) {
        frame->data[plane] = yuv->planes[plane];
        frame->linesize[plane] = yuv->strides[plane];
    }
    frame->buf[0] = av_buffer_create(yuv->planes[0], 1, keep_planes, NULL, AV_BUFFER_FLAG_READONLY);
    return frame->buf[0] != NULL;
}

static bool fill_frame(AVFrame *frame, const fl_video_frame *painted) {
    if (frame->format == AV_PIX_FMT_YUV420P)
        return lend_planes(frame, &painted->yuv);
    if (av_frame_get_buffer(frame, 0) < 0)
        return false;
    if (frame->format == AV_PIX_FMT_YUVA420P)
        fl_planes_fill_420(frame, &painted->image);
    else
        fl_planes_fill_444(frame, &painted->image);
    return true;
}

static bool write_movie(fl_sink *sink, int index, const fl_video_frame *painted, fl_error *err) {
    movie *film = sink->state;
    const AVCodecContext *encoder = film->video.encoder;
    AVFrame *frame = film->frame;
    frame->format = encoder->pix_fmt;
    frame->width = encoder->width;
    frame->height = encoder->height;
    frame->sample_aspect_ratio = encoder->sample_aspect_ratio;
    frame->colorspace = encoder->colorspace;
    frame->color_primaries = encoder->color_primaries;
    frame->color_trc = encoder->color_trc;
    frame->color_range = encoder->color_range;
    frame->pts = index;
    const bool ok = (fill_frame(frame, painted) || fl_fail_memory(err)) &&
                    fl_mux_encode(&film->mux, &film->video, frame, err);
    av_frame_unref(frame);
    return ok && fl_side_tracks_write(&film->sides, index + 1, err);
}

// Readers complain of anything after a WebM's Segment, so its size is made to reach the file's end.
// In a pipe it has no size.
static bool stretch_segment(const fl_output *output) {
    enum { ID = 0x18538067, HEADER = 12 };
    if (!fl_is_file(output->temporary))
        return true;
    uint8_t head[128] = {0};
    FILE *start = fopen(output->temporary, "rb");
    const size_t count = start ? fread(head, 1, sizeof head, start) : 0;
    size_t at = 0;
    while (at + HEADER <= count && (AV_RB32(head + at) != ID || head[at + 4] != 1))
        at++;
    if (!start || fclose(start) != 0 || at + HEADER > count)
        return false;
    AV_WB64(head, ((uint64_t)ftello(output->file) - at - HEADER) | (uint64_t)1 << 56);
    return fseeko(output->file, (off_t)at + 4, SEEK_SET) == 0 &&
           fwrite(head, 8, 1, output->file) == 1;
}

// Each container has an element that readers skip: a Void in WebM, and a free box in the others.
static bool append_parcel(fl_sink *sink, fl_error *err) {
    FILE *parcel = sink->def.parcel, *file = sink->output.file;
    const uint64_t size = (uint64_t)ftello(parcel);
    uint8_t block[1 << 14] = {0, 0, 0, 1, 'f', 'r', 'e', 'e'};
    size_t count = 16;
    AV_WB64(block + 8, size + count);
    const bool webm = strcmp(sink->writer->recipe->container, "webm") == 0;
    if (webm) {
        block[0] = 0xec;
        AV_WB64(block + 1, size | (uint64_t)1 << 56);
        count = 9;
    }
    bool ok =
        fseeko(parcel, 0, SEEK_SET) == 0 && (fseeko(file, 0, SEEK_END) == 0 || errno == ESPIPE);
    for (; ok && count > 0; count = fread(block, 1, sizeof block, parcel))
        ok = fwrite(block, 1, count, file) == count;
    return (ok && !ferror(parcel) && (!webm || stretch_segment(&sink->output))) ||
           fl_fail_machine(err, "cannot write %s: %s", sink->def.path, strerror(errno));
}

static bool finish_movie(fl_sink *sink, fl_error *err) {
    movie *film = sink->state;
    return fl_mux_encode(&film->mux, &film->video, NULL, err) && fl_mux_finish(&film->mux, err) &&
           (!sink->def.parcel || append_parcel(sink, err));
}

static void close_movie(fl_sink *sink) {
    movie *film = sink->state;
    avcodec_free_context(&film->video.encoder);
    av_frame_free(&film->frame);
    fl_side_tracks_close(&film->sides);
    fl_mux_close(&film->mux);
}

#define MOVIE_STEPS                                                                                \
    .state_size = sizeof(movie), .check = check_movie, .open = open_movie, .write = write_movie,   \
    .finish = finish_movie, .close = close_movie

const fl_writer fl_mp4_writer = {"MP4", .takes_yuv = true, .recipe = &h264, MOVIE_STEPS};
const fl_writer fl_webm_writer = {"WebM", .keeps_alpha = true, .takes_yuv = true, .recipe = &vp9,
                                  MOVIE_STEPS};
const fl_writer fl_mov_writer = {"MOV", .keeps_alpha = true, .recipe = &prores, MOVIE_STEPS};
