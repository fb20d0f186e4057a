// An encoder's priming samples get negative times, which the container then hides, so the first
// sample that is heard falls on the first frame.
#include "media/side_tracks.h"

#include "core/vec.h"
#include "media/channels.h"

#include <libavutil/intreadwrite.h>
#include <libavutil/opt.h>

enum { MOST_SAMPLES = 1024 };

static const AVRational milliseconds = {1, 1000};

// The sample description of 3GPP timed text.
static const uint8_t timed_text_style[] =
    {
        0,    0,    0,   0,   1,   0xff, // no flags; centred, at the bottom
        0,    0,    0,   0,   0,   0,    0,   0,   0,    0,
        0,    0, // no background, and no box of its own
        0,    0,    0,   0,   0,   1,    0,   18,  0xff, 0xff,
        0xff, 0xff, // font 1, plain, size 18, white
        0,    0,    0,   23,  'f', 't',  'a', 'b', 0,    1,
        0,    1,    10, // a table of that one font
        'S',  'a',  'n', 's', '-', 'S',  'e', 'r', 'i',  'f',
};

static bool open_audio(fl_side_tracks *tracks, const fl_side_codecs *codecs, fl_error *err) {
    AVCodecContext *encoder = avcodec_alloc_context3(avcodec_find_encoder_by_name(codecs->audio));
    tracks->audio.encoder = encoder;
    tracks->frame = av_frame_alloc();
    if (!encoder || !tracks->frame)
        return fl_fail_memory(err);
    encoder->sample_fmt = codecs->samples;
    encoder->sample_rate = FL_SAMPLE_RATE;
    FL_SET_CHANNELS(encoder, 2);
    encoder->time_base = (AVRational){1, FL_SAMPLE_RATE};
    encoder->bit_rate = codecs->bit_rate;
    encoder->flags |= AV_CODEC_FLAG_BITEXACT;
    // AAC's default search takes twice as long, and is meant for low rates. Others ignore this.
    av_opt_set(encoder, "aac_coder", "fast", AV_OPT_SEARCH_CHILDREN);
    return fl_mux_add(tracks->mux, &tracks->audio, err);
}

// Seconds of the whole film, `frames` into this part of it.
static double film_time(const fl_video_def *def, int frames) {
    return fl_frame_time(def->rate, def->first + frames);
}

// In milliseconds of this part of the film, and within it.
static int64_t subtitle_time(const fl_video_def *def, double t) {
    const double length = floor(1000 * fl_frame_time(def->rate, def->count));
    return llround(fl_clamp(1000 * (t - film_time(def, 0)), 0, length));
}

static bool open_subtitles(fl_side_tracks *tracks, enum AVCodecID codec, fl_error *err) {
    tracks->subtitles = avformat_new_stream(tracks->mux->format, NULL);
    if (!tracks->subtitles)
        return fl_fail_memory(err);
    tracks->subtitles->time_base = milliseconds;
    AVCodecParameters *about = tracks->subtitles->codecpar;
    about->codec_type = AVMEDIA_TYPE_SUBTITLE;
    about->codec_id = codec;
    if (codec != AV_CODEC_ID_MOV_TEXT)
        return true;
    about->codec_tag = MKTAG('t', 'x', '3', 'g');
    about->extradata = av_mallocz(sizeof timed_text_style + AV_INPUT_BUFFER_PADDING_SIZE);
    if (!about->extradata)
        return fl_fail_memory(err);
    memcpy(about->extradata, timed_text_style, sizeof timed_text_style);
    about->extradata_size = sizeof timed_text_style;
    return true;
}

bool fl_side_tracks_open(fl_side_tracks *tracks, const fl_side_codecs *codecs,
                         const fl_video_def *def, fl_mux *mux, fl_error *err) {
    tracks->def = def;
    tracks->mux = mux;
    bool worded = false;
    for (int i = 0; i < def->subtitle_count; i++)
        worded = worded || subtitle_time(def, def->subtitles[i].to) >
                               subtitle_time(def, def->subtitles[i].from);
    return (!def->sound.read || open_audio(tracks, codecs, err)) &&
           (!worded || open_subtitles(tracks, codecs->subtitles, err));
}

static void fill_frame(AVFrame *frame, const fl_sample *samples) {
    for (int i = 0; i < 2 * frame->nb_samples; i++) {
        const float value = i % 2 ? samples[i / 2].right : samples[i / 2].left;
        if (frame->format == AV_SAMPLE_FMT_FLTP)
            ((float *)frame->data[i % 2])[i / 2] = value;
        else if (frame->format == AV_SAMPLE_FMT_FLT)
            ((float *)frame->data[0])[i] = value;
        else
            ((int32_t *)frame->data[0])[i] = (int32_t)lrint(fl_clamp(value, -1, 1) * INT32_MAX);
    }
}

// WebM's readers take Opus's priming off its times. Before FFmpeg 6 the muxer does not add it, and
// would move the picture later to keep the times above 0.
static int head_start(const fl_side_tracks *tracks) {
    const bool owed =
        LIBAVFORMAT_VERSION_MAJOR < 60 && strcmp(tracks->mux->format->oformat->name, "webm") == 0;
    return owed ? tracks->audio.encoder->initial_padding : 0;
}

static bool send_samples(fl_side_tracks *tracks, int count, fl_error *err) {
    const fl_sound_feed *feed = &tracks->def->sound;
    fl_sample samples[MOST_SAMPLES];
    AVFrame *frame = tracks->frame;
    av_frame_unref(frame);
    frame->format = tracks->audio.encoder->sample_fmt;
    FL_SET_CHANNELS(frame, 2);
    frame->sample_rate = FL_SAMPLE_RATE;
    frame->nb_samples = count;
    frame->pts = tracks->samples_sent + head_start(tracks);
    if (av_frame_get_buffer(frame, 0) < 0)
        return fl_fail_memory(err);
    if (!feed->read(feed->context, samples, count, err))
        return false;
    fill_frame(frame, samples);
    tracks->samples_sent += count;
    return fl_mux_encode(tracks->mux, &tracks->audio, frame, err);
}

static bool write_audio(fl_side_tracks *tracks, int frames, fl_error *err) {
    const fl_video_def *def = tracks->def;
    const int64_t first = fl_sample_at(film_time(def, 0));
    const int64_t due = fl_sample_at(film_time(def, frames)) - first;
    const int64_t total = fl_sample_at(film_time(def, def->count)) - first;
    const int wanted = tracks->audio.encoder->frame_size;
    const int size = wanted ? fl_mini(wanted, MOST_SAMPLES) : MOST_SAMPLES;
    while (tracks->samples_sent < due)
        if (!send_samples(tracks, (int)FFMIN(size, total - tracks->samples_sent), err))
            return false;
    return frames < def->count || fl_mux_encode(tracks->mux, &tracks->audio, NULL, err);
}

// What WebVTT would take for markup is escaped. `out` needs five bytes for each of the text's.
static int put_web_text(const char *text, char *out) {
    char *end = out;
    for (; *text; text++) {
        if (*text == '&')
            end = stpcpy(end, "&amp;");
        else if (*text == '<' || *text == '>')
            end = stpcpy(end, *text == '<' ? "&lt;" : "&gt;");
        else
            *end++ = *text;
    }
    return (int)(end - out);
}

static bool send_subtitle(fl_side_tracks *tracks, const char *text, int64_t from, int64_t to,
                          fl_error *err) {
    AVPacket *packet = tracks->mux->packet;
    const int length = (int)strnlen(text, UINT16_MAX);
    if (av_new_packet(packet, 5 * (int)strlen(text) + 2) < 0)
        return fl_fail_memory(err);
    if (tracks->subtitles->codecpar->codec_id == AV_CODEC_ID_MOV_TEXT) {
        AV_WB16(packet->data, (uint16_t)length);
        memcpy(packet->data + 2, text, (size_t)length);
        av_shrink_packet(packet, length + 2);
    } else {
        av_shrink_packet(packet, put_web_text(text, (char *)packet->data));
    }
    packet->pts = packet->dts = from;
    packet->duration = to - from;
    packet->flags |= AV_PKT_FLAG_KEY;
    return fl_mux_write(tracks->mux, tracks->subtitles, milliseconds, err);
}

static bool write_subtitles(fl_side_tracks *tracks, int frames, fl_error *err) {
    const fl_video_def *def = tracks->def;
    for (; tracks->next_subtitle < def->subtitle_count; tracks->next_subtitle++) {
        const fl_subtitle *next = &def->subtitles[tracks->next_subtitle];
        if (next->from >= film_time(def, frames))
            break;
        const int64_t from = subtitle_time(def, next->from), to = subtitle_time(def, next->to);
        if (to > from && !send_subtitle(tracks, next->text, from, to, err))
            return false;
    }
    return true;
}

bool fl_side_tracks_write(fl_side_tracks *tracks, int frames, fl_error *err) {
    return (!tracks->subtitles || write_subtitles(tracks, frames, err)) &&
           (!tracks->audio.stream || write_audio(tracks, frames, err));
}

void fl_side_tracks_close(fl_side_tracks *tracks) {
    avcodec_free_context(&tracks->audio.encoder);
    av_frame_free(&tracks->frame);
}
