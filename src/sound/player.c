#include "sound/player.h"

#include "media/audio.h"
#include "sound/ambience.h"
#include "sound/effects.h"
#include "speech/speech.h"

#include <stdlib.h>

enum { CHUNK = 256 };

struct fl_player {
    const fl_sound *sound;
    fl_extent extent;
    int64_t position; // in the film, of the source's next sample
    double left, right;
    double fade_in, fade_out; // samples
    fl_random takes;
    // The source is a stream, a rendered effect or an ambience.
    fl_arena arena;
    fl_audio *stream;
    float *effect;
    int effect_count;
    fl_ambience ambience;
    int64_t played; // of this time through the source
};

fl_extent fl_sound_extent(const fl_sound *sound, double duration) {
    return (fl_extent){fl_sample_at(sound->t), fl_sample_at(fmin(fl_sound_end(sound), duration))};
}

static fl_audio *open_speech(fl_player *player, fl_error *err) {
    const fl_speech *speech = player->sound->source.speech;
    fl_wave wave = speech->wave;
    if (!wave.samples && !fl_speech_repeat(speech, &wave, &player->arena, err))
        return NULL;
    return fl_audio_wrap(wave.samples, wave.count, wave.rate, err);
}

// Starts the source from its beginning. A looping effect is a new take each time.
static bool rewind_source(fl_player *player, fl_error *err) {
    const fl_source *source = &player->sound->source;
    const uint64_t seed = fl_random_bits(&player->takes);
    fl_audio_close(player->stream);
    player->stream = NULL;
    fl_arena_reset(&player->arena);
    player->played = 0;
    if (source->file || source->speech) {
        player->stream = source->file ? fl_audio_open(source->file, source->pitch, err)
                                      : open_speech(player, err);
        return player->stream != NULL;
    }
    if (isinf(source->length)) {
        fl_ambience_start(&player->ambience, source->effect, source->pitch, seed);
        return true;
    }
    player->effect_count = (int)fl_sample_at(source->length);
    player->effect = FL_NEW(&player->arena, float, player->effect_count, err);
    if (player->effect)
        fl_effect_render(source->effect, source->pitch, seed, player->effect, player->effect_count);
    return player->effect != NULL;
}

// As fl_audio_read.
static int read_source(fl_player *player, fl_sample *out, int count, fl_error *err) {
    if (player->stream)
        return fl_audio_read(player->stream, out, count, err);
    if (!player->effect) {
        for (int i = 0; i < count; i++)
            out[i] = fl_ambience_next(&player->ambience);
        return count;
    }
    const float *rest = player->effect + player->played;
    count = fl_mini(count, player->effect_count - (int)player->played);
    for (int i = 0; i < count; i++)
        out[i] = (fl_sample){rest[i], rest[i]};
    return count;
}

// Always fills `out`: from the start again if the sound loops, and else with silence.
static bool read_on(fl_player *player, fl_sample *out, int count, fl_error *err) {
    for (int done = 0; done < count;) {
        const int got = read_source(player, out + done, count - done, err);
        if (got < 0)
            return false;
        done += got;
        player->played += got;
        const bool again = done < count && player->sound->loop && player->played > 0;
        if (again && !rewind_source(player, err))
            return false;
        while (!again && done < count)
            out[done++] = (fl_sample){0, 0};
    }
    player->position += count;
    return true;
}

fl_player *fl_player_new(const fl_sound *sound, double duration, fl_error *err) {
    // Where a sound is cut into, it gets the least fade that makes no click.
    const double least_in = 0.001, least_out = 0.005;
    fl_player *player = malloc(sizeof *player);
    if (!player) {
        fl_fail_memory(err);
        return NULL;
    }
    const fl_extent extent = fl_sound_extent(sound, duration);
    const bool cut_in = sound->offset > 0 || isinf(sound->source.length);
    const bool cut_out =
        sound->loop || sound->source.speech ||
        fmin(sound->to, duration) < sound->t + sound->source.length - sound->offset;
    const double cut_fade =
        fmax(fmin(sound->cut_fade, fl_sample_time(extent.end - extent.first) / 2), least_out);
    const double gain = fl_amplitude(sound->gain);
    *player = (fl_player){
        .sound = sound,
        .extent = extent,
        .position = extent.first - fl_sample_at(sound->offset),
        .left = gain * fl_clamp(1 - sound->balance, 0, 1),
        .right = gain * fl_clamp(1 + sound->balance, 0, 1),
        .fade_in = FL_SAMPLE_RATE * fmax(sound->fade_in, cut_in ? least_in : 0),
        .fade_out = FL_SAMPLE_RATE * fmax(sound->fade_out, cut_out ? cut_fade : 0),
        .takes = {sound->seed},
    };
    if (rewind_source(player, err))
        return player;
    fl_player_free(player);
    return NULL;
}

void fl_player_free(fl_player *player) {
    if (!player)
        return;
    fl_audio_close(player->stream);
    fl_arena_free(&player->arena);
    free(player);
}

static double fade_at(const fl_player *player, int64_t sample) {
    const double since = (double)(sample - player->extent.first);
    const double until = (double)(player->extent.end - sample);
    return (since < player->fade_in ? fl_smooth(since, 0, player->fade_in) : 1) *
           (until < player->fade_out ? fl_smooth(until, 0, player->fade_out) : 1);
}

bool fl_player_add(fl_player *player, int64_t first, fl_sample *out, int count, fl_error *err) {
    const int64_t from = first > player->extent.first ? first : player->extent.first;
    const int64_t to = first + count < player->extent.end ? first + count : player->extent.end;
    fl_sample chunk[CHUNK];
    while (player->position < to) {
        const int64_t at = player->position, left = (at < from && from < to ? from : to) - at;
        const int size = left < CHUNK ? (int)left : CHUNK;
        if (!read_on(player, chunk, size, err))
            return false;
        for (int i = 0; at >= from && i < size; i++) {
            const double fade = fade_at(player, at + i);
            out[at + i - first].left += (float)(fade * player->left * chunk[i].left);
            out[at + i - first].right += (float)(fade * player->right * chunk[i].right);
        }
    }
    return true;
}
