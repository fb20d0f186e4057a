#include "media/splice.h"

#include "media/io.h"
#include "media/recipe.h"

struct splice {
    const fl_video_def *film;
    const volatile sig_atomic_t *cancel;
    fl_output output;
    fl_mux mux;
    fl_side_tracks sides;
    AVStream *video;
    int done; // frames
    fl_error *err;
};

static bool start(struct splice *it, const fl_recipe *recipe, const AVStream *model) {
    if (!fl_output_open(&it->output, it->film->path, it->err) ||
        !fl_mux_open(&it->mux, recipe->container, &it->output, it->err))
        return false;
    const AVDictionaryEntry *alpha = av_dict_get(model->metadata, "alpha_mode", NULL, 0);
    AVStream *video = it->video = avformat_new_stream(it->mux.format, NULL);
    if (!video || avcodec_parameters_copy(video->codecpar, model->codecpar) < 0 ||
        (alpha && av_dict_set(&video->metadata, alpha->key, alpha->value, 0) < 0))
        return fl_fail_memory(it->err);
    video->avg_frame_rate = (AVRational){it->film->rate.num, it->film->rate.den};
    video->time_base = av_inv_q(video->avg_frame_rate);
    video->sample_aspect_ratio = video->codecpar->sample_aspect_ratio = (AVRational){1, 1};
    return fl_side_tracks_open(&it->sides, &recipe->sides, it->film, &it->mux, it->err) &&
           fl_mux_start(&it->mux, it->err);
}

// One header serves the whole film, so every part must have been encoded under the same.
static bool are_alike(const AVCodecParameters *a, const AVCodecParameters *b) {
    return a->codec_id == b->codec_id && a->width == b->width && a->height == b->height &&
           a->extradata_size == b->extradata_size &&
           (a->extradata_size == 0 ||
            memcmp(a->extradata, b->extradata, (size_t)a->extradata_size) == 0);
}

// Each part begins on a key frame and refers to no other. Only H.264 reorders frames, by two at
// most, and a very short part does so by fewer: hence decoding times are counted afresh.
static bool copy_packet(struct splice *it, const AVStream *from, int first) {
    const AVRational tick = av_inv_q(it->video->avg_frame_rate);
    const bool reorders = from->codecpar->codec_id == AV_CODEC_ID_H264;
    AVPacket *packet = it->mux.packet;
    packet->pts = reorders ? first + av_rescale_q(packet->pts, from->time_base, tick) : it->done;
    packet->dts = it->done++ - (reorders ? 2 : 0);
    packet->duration = 1;
    packet->pos = -1;
    return fl_mux_write(&it->mux, it->video, tick, it->err) &&
           fl_side_tracks_write(&it->sides, it->done, it->err) &&
           (!*it->cancel || fl_fail_machine(it->err, "cancelled"));
}

static bool copy_part(struct splice *it, const fl_splice_part *part, AVFormatContext *format) {
    const AVStream *from = format->streams[0];
    if (!are_alike(from->codecpar, it->video->codecpar))
        return fl_fail(
            it->err,
            "%s was not encoded as the first shard was, perhaps by another version of the encoder",
            part->path);
    const int first = it->done;
    bool ok = true;
    while (ok && it->done < first + part->frame_count &&
           av_read_frame(format, it->mux.packet) >= 0) {
        ok = it->mux.packet->stream_index != from->index || copy_packet(it, from, first);
        av_packet_unref(it->mux.packet);
    }
    return ok && (it->done == first + part->frame_count ||
                  fl_fail(it->err, "%s is damaged: it has %d of its %d frames", part->path,
                          it->done - first, part->frame_count));
}

bool fl_splice(const fl_video_def *film, const fl_splice_part *parts, int count,
               const volatile sig_atomic_t *cancel, fl_error *err) {
    const fl_recipe *recipe = fl_recipe_for(film->path);
    struct splice it = {.film = film, .cancel = cancel, .err = err};
    bool ok =
        recipe || fl_fail(err, "%s: expected a name that ends in .mp4, .webm or .mov", film->path);
    for (int i = 0; ok && i < count; i++) {
        fl_demux input = {0};
        ok = (fl_demux_open(&input, parts[i].path, "mov,matroska") >= 0 &&
              input.format->nb_streams > 0) ||
             fl_fail(err, "%s is damaged; render it again", parts[i].path);
        ok = ok && (i > 0 || start(&it, recipe, input.format->streams[0])) &&
             copy_part(&it, &parts[i], input.format);
        fl_demux_close(&input);
    }
    ok = ok && fl_mux_finish(&it.mux, err) && fl_output_commit(&it.output, err);
    fl_side_tracks_close(&it.sides);
    fl_mux_close(&it.mux);
    fl_output_discard(&it.output);
    return ok;
}
