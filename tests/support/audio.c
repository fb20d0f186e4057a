#include "support/audio.h"

#include "core/vec.h"
#include "support/decoding.h"

static float sample_of(const AVFrame *frame, int index, int channel) {
    if (frame->format == AV_SAMPLE_FMT_FLTP)
        return ((const float *)frame->data[channel])[index];
    require(frame->format == AV_SAMPLE_FMT_S32, "unexpected sample format %d", frame->format);
    return (float)((const int32_t *)frame->data[0])[2 * index + channel] * 0x1p-31f;
}

// Only the first frame's time is used, since WebM rounds each to a millisecond.
static void decode(AVCodecContext *decoder, const AVPacket *packet, decoded_sound *sound,
                   int room) {
    AVFrame *frame = av_frame_alloc();
    require(frame && avcodec_send_packet(decoder, packet) >= 0, "cannot decode");
    while (avcodec_receive_frame(decoder, frame) >= 0) {
        require(frame->sample_rate == FL_SAMPLE_RATE, "%d samples a second", frame->sample_rate);
        if (sound->count == 0)
            sound->count = (int)fl_sample_at((double)frame->pts * av_q2d(decoder->pkt_timebase));
        for (int i = 0; i < frame->nb_samples && sound->count < room; i++, sound->count++)
            if (sound->count >= 0)
                sound->samples[sound->count] =
                    (fl_sample){sample_of(frame, i, 0), sample_of(frame, i, 1)};
    }
    av_frame_free(&frame);
}

static void keep_subtitle(const AVStream *stream, const AVPacket *packet, decoded_sound *sound) {
    const int header = stream->codecpar->codec_id == AV_CODEC_ID_MOV_TEXT ? 2 : 0;
    if (packet->size <= header)
        return;
    fl_error err = {0};
    fl_subtitle *kept = FL_APPEND(test_arena(), sound->subtitles, sound->subtitle_count, &err);
    assert_done(kept, err);
    const double tick = av_q2d(stream->time_base);
    *kept =
        (fl_subtitle){(double)packet->pts * tick, (double)(packet->pts + packet->duration) * tick,
                      format("%.*s", packet->size - header, (const char *)packet->data + header)};
}

decoded_sound decode_sound(const char *path) {
    AVFormatContext *container = open_container(path);
    const int index = av_find_best_stream(container, AVMEDIA_TYPE_AUDIO, -1, -1, NULL, 0);
    const int room = (int)fl_sample_at(1 + (double)container->duration / AV_TIME_BASE);
    AVCodecContext *decoder = index < 0 ? NULL : open_decoder(container->streams[index]);
    decoded_sound sound = {.codec = decoder ? avcodec_get_name(decoder->codec_id) : NULL,
                           .samples = TEST_NEW(fl_sample, room)};
    AVPacket *packet = av_packet_alloc();
    require(packet, "out of memory");
    for (; av_read_frame(container, packet) >= 0; av_packet_unref(packet)) {
        const AVStream *stream = container->streams[packet->stream_index];
        if (decoder && packet->stream_index == index)
            decode(decoder, packet, &sound, room);
        else if (stream->codecpar->codec_type == AVMEDIA_TYPE_SUBTITLE)
            keep_subtitle(stream, packet, &sound);
    }
    if (decoder)
        decode(decoder, NULL, &sound, room);
    av_packet_free(&packet);
    avcodec_free_context(&decoder);
    avformat_close_input(&container);
    return sound;
}

double level_of(const decoded_sound *sound, double from, double to) {
    const int64_t first = fl_sample_at(from), end = fl_sample_at(to);
    require(end <= sound->count, "the sound ends at %g s, before %g", fl_sample_time(sound->count),
            to);
    double sum = 0;
    for (int64_t i = first; i < end; i++)
        sum += fl_sample_power(sound->samples[i]);
    return fl_decibels(sum / (double)(end - first));
}

double peak_of(const decoded_sound *sound) {
    double peak = 0;
    for (int i = 0; i < sound->count; i++)
        peak = fmax(peak, fl_sample_peak(sound->samples[i]));
    return peak;
}

double first_sound(const decoded_sound *sound, double from, double amplitude) {
    for (int64_t i = fl_sample_at(from); i < sound->count; i++)
        if (fl_sample_peak(sound->samples[i]) > amplitude)
            return fl_sample_time(i);
    return NAN;
}

static void put_number(FILE *file, int value, int bytes) {
    for (int i = 0; i < bytes; i++)
        fputc((int)((unsigned)value >> 8 * i & 0xff), file);
}

const char *write_tone(const char *name, double lead, double seconds, double amplitude) {
    enum { RATE = 44100 };
    const int first = (int)lround(lead * RATE), count = first + (int)lround(seconds * RATE);
    const char *path = write_scratch(name, "");
    FILE *file = fopen(path, "wb");
    require(file, "cannot write %s", path);
    fputs("RIFF", file);
    put_number(file, 36 + 2 * count, 4);
    fputs("WAVEfmt ", file);
    const int fields[][2] = {{16, 4}, {1, 2}, {1, 2}, {RATE, 4}, {2 * RATE, 4}, {2, 2}, {16, 2}};
    for (int i = 0; i < FL_COUNT(fields); i++)
        put_number(file, fields[i][0], fields[i][1]);
    fputs("data", file);
    put_number(file, 2 * count, 4);
    for (int i = 0; i < count; i++) {
        const double value = i < first ? 0 : amplitude * cos(2 * FL_PI * 1000 * (i - first) / RATE);
        put_number(file, (int)lround(32767 * value), 2);
    }
    require(fclose(file) == 0, "cannot write %s", path);
    return path;
}
