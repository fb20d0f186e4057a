#include "media/audio.h"

#include "core/file.h"
#include "media/channels.h"
#include "media/codecs.h"
#include "media/io.h"

#include <errno.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
#include <stdlib.h>

// Containers that hold their own samples. Playlists and stream descriptions are not among them.
static const char containers[] = "wav,w64,aiff,au,caf,voc,flac,wv,ape,tta,mp3,aac,ac3,eac3,dts,amr,"
                                 "ogg,mov,matroska,asf,avi,flv,mpeg,mpegts";

struct fl_audio {
    const char *path;
    double speed;
    fl_demux demux;
    AVCodecContext *decoder;
    AVPacket *packet;
    int stream;
    const int16_t *samples;
    int samples_left, rate;
    AVFrame *input, *output;
    SwrContext *resampler;
    int taken; // of `output`
    bool ended;
};

static bool check(const fl_audio *audio, int code, fl_error *err) {
    if (code == AVERROR(ENOMEM))
        return fl_fail_memory(err);
    return code >= 0 || fl_fail(err, "%s: not audio that can be read, or damaged: %s", audio->path,
                                av_err2str(code));
}

static fl_audio *new_audio(const char *path, double speed, fl_error *err) {
    fl_libav_silence();
    fl_audio *audio = calloc(1, sizeof *audio);
    if (audio)
        *audio = (fl_audio){.path = path,
                            .speed = speed,
                            .input = av_frame_alloc(),
                            .output = av_frame_alloc(),
                            .resampler = swr_alloc()};
    if (audio && audio->input && audio->output && audio->resampler)
        return audio;
    fl_audio_close(audio);
    fl_fail_memory(err);
    return NULL;
}

static int open_decoder(fl_audio *audio) {
    audio->stream = av_find_best_stream(audio->demux.format, AVMEDIA_TYPE_AUDIO, -1, -1, NULL, 0);
    if (audio->stream < 0)
        return audio->stream;
    const AVStream *stream = audio->demux.format->streams[audio->stream];
    const AVCodec *codec = avcodec_find_decoder(stream->codecpar->codec_id);
    if (!codec)
        return AVERROR_DECODER_NOT_FOUND;
    audio->decoder = avcodec_alloc_context3(codec);
    audio->packet = av_packet_alloc();
    if (!audio->decoder || !audio->packet ||
        avcodec_parameters_to_context(audio->decoder, stream->codecpar) < 0)
        return AVERROR(ENOMEM);
    audio->decoder->pkt_timebase = stream->time_base;
    return avcodec_open2(audio->decoder, codec, NULL);
}

fl_audio *fl_audio_open(const char *path, double speed, fl_error *err) {
    fl_audio *audio = new_audio(path, speed, err);
    if (!audio)
        return NULL;
    const int code = fl_demux_open(&audio->demux, path, containers);
    if ((audio->demux.file || fl_fail(err, "cannot read %s", path)) && check(audio, code, err) &&
        check(audio, open_decoder(audio), err))
        return audio;
    fl_audio_close(audio);
    return NULL;
}

fl_audio *fl_audio_wrap(const int16_t *samples, int count, int rate, fl_error *err) {
    fl_audio *audio = new_audio("speech", 1, err);
    if (audio) {
        audio->samples = samples;
        audio->samples_left = count;
        audio->rate = rate;
    }
    return audio;
}

void fl_audio_close(fl_audio *audio) {
    if (!audio)
        return;
    swr_free(&audio->resampler);
    av_frame_free(&audio->input);
    av_frame_free(&audio->output);
    av_packet_free(&audio->packet);
    avcodec_free_context(&audio->decoder);
    fl_demux_close(&audio->demux);
    free(audio);
}

static int take_samples(fl_audio *audio) {
    AVFrame *frame = audio->input;
    if (audio->samples_left == 0)
        return AVERROR_EOF;
    frame->format = AV_SAMPLE_FMT_S16;
    FL_SET_CHANNELS(frame, 1);
    frame->sample_rate = audio->rate;
    frame->nb_samples = FFMIN(audio->samples_left, 4096);
    const int code = av_frame_get_buffer(frame, 0);
    if (code < 0)
        return code;
    memcpy(frame->data[0], audio->samples, (size_t)frame->nb_samples * sizeof *audio->samples);
    audio->samples += frame->nb_samples;
    audio->samples_left -= frame->nb_samples;
    return 0;
}

// Gives the decoder its next packet. Where the container stops making sense, the sound ends.
static int feed_decoder(fl_audio *audio) {
    int code = av_read_frame(audio->demux.format, audio->packet);
    if (code == AVERROR_EOF || code == AVERROR_INVALIDDATA)
        code = avcodec_send_packet(audio->decoder, NULL);
    else if (code >= 0 && audio->packet->stream_index == audio->stream)
        code = avcodec_send_packet(audio->decoder, audio->packet);
    av_packet_unref(audio->packet);
    return code;
}

// A damaged packet is passed over, as players do: files often end in a tag or half a frame.
static int decode(fl_audio *audio) {
    for (;;) {
        int code = avcodec_receive_frame(audio->decoder, audio->input);
        if (code != AVERROR(EAGAIN) && code != AVERROR_INVALIDDATA)
            return code;
        if (code == AVERROR(EAGAIN) && (code = feed_decoder(audio)) < 0 &&
            code != AVERROR_INVALIDDATA)
            return code;
    }
}

// Mono goes to both sides at its own level, where libswresample would lower it by 3 dB.
static int configure(fl_audio *audio) {
    static const double both_sides[] = {1, 1};
    int code = swr_config_frame(audio->resampler, audio->output, audio->input);
    if (code >= 0 && FL_CHANNELS(audio->input) == 1)
        code = swr_set_matrix(audio->resampler, both_sides, 1);
    return code < 0 ? code : swr_init(audio->resampler);
}

static int resample(fl_audio *audio) {
    AVFrame *input = audio->input;
    input->sample_rate = (int)lround(input->sample_rate * audio->speed);
    if (!FL_HAS_LAYOUT(input))
        FL_SET_CHANNELS(input, FL_CHANNELS(input));
    int code = swr_is_initialized(audio->resampler)
                   ? swr_convert_frame(audio->resampler, audio->output, input)
                   : AVERROR_INPUT_CHANGED;
    if (code == AVERROR_INPUT_CHANGED && (code = configure(audio)) >= 0)
        code = swr_convert_frame(audio->resampler, audio->output, input);
    return code;
}

static int refill(fl_audio *audio) {
    av_frame_unref(audio->input);
    av_frame_unref(audio->output);
    audio->taken = 0;
    audio->output->format = AV_SAMPLE_FMT_FLT;
    FL_SET_CHANNELS(audio->output, 2);
    audio->output->sample_rate = FL_SAMPLE_RATE;
    const int code = audio->decoder ? decode(audio) : take_samples(audio);
    if (code != AVERROR_EOF)
        return code < 0 ? code : resample(audio);
    audio->ended = true;
    return swr_is_initialized(audio->resampler)
               ? swr_convert_frame(audio->resampler, audio->output, NULL)
               : 0;
}

// A file of floats can hold anything.
static float tamed(float value) {
    return fabsf(value) <= 1000 ? value : 0;
}

int fl_audio_read(fl_audio *audio, fl_sample *out, int count, fl_error *err) {
    int done = 0;
    while (done < count) {
        if (audio->taken < audio->output->nb_samples) {
            const fl_sample sample = ((const fl_sample *)audio->output->data[0])[audio->taken++];
            out[done++] = (fl_sample){tamed(sample.left), tamed(sample.right)};
        } else if (audio->ended) {
            break;
        } else if (!check(audio, refill(audio), err)) {
            return -1;
        }
    }
    return done;
}

static bool count_samples(fl_audio *audio, double *seconds, fl_error *err) {
    fl_sample block[1024];
    int64_t total = 0;
    int count;
    while ((count = fl_audio_read(audio, block, FL_COUNT(block), err)) > 0)
        total += count;
    *seconds = fl_sample_time(total);
    return count == 0;
}

bool fl_audio_length(const char *path, double *out, fl_error *err) {
    // Headers count an encoder's padding, which matters in a short sound.
    const double trusted_from = 20;
    fl_audio *audio = fl_audio_open(path, 1, err);
    if (!audio)
        return false;
    *out = (double)audio->demux.format->duration / AV_TIME_BASE;
    const bool guessed =
        audio->demux.format->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE;
    const bool ok = (*out >= trusted_from && !guessed) || count_samples(audio, out, err);
    fl_audio_close(audio);
    return ok && (*out > 0 || fl_fail(err, "%s holds no sound", path));
}
