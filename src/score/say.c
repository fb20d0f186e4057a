#include "score/say.h"

#include "media/audio.h"

#include <string.h>

static const char *join_words(const fl_speech *speech, size_t size, fl_arena *arena,
                              fl_error *err) {
    char *text = FL_NEW(arena, char, size, err), *end = text;
    for (int i = 0; text && i < speech->word_count; i++)
        end = stpcpy(i ? stpcpy(end, " ") : end, speech->words[i].text);
    return text;
}

// Takes `audio`, which may be NULL after a failure.
static bool survey(fl_audio *audio, fl_audible *out, fl_error *err) {
    const bool ok = audio && fl_audio_survey(audio, out, err);
    fl_audio_close(audio);
    return ok;
}

static bool voice(fl_speech *speech, fl_audible *audible, size_t *budget, fl_arena *arena,
                  fl_error *err) {
    fl_arena scratch = {0};
    fl_wave wave = {0};
    bool ok = fl_speech_voice(speech, arena, &wave, &scratch, err) &&
              survey(fl_audio_wrap(wave.samples, wave.count, wave.rate, err), audible, err);
    const size_t size = (size_t)wave.count * sizeof *wave.samples;
    if (ok && size <= *budget) {
        *budget -= size;
        speech->wave = wave;
        speech->wave.samples = fl_arena_copy(arena, wave.samples, size, 1, err);
        ok = speech->wave.samples != NULL;
    }
    fl_arena_free(&scratch);
    fl_speech_trim(speech, audible->start, audible->length);
    return ok;
}

bool fl_say_prepare(const fl_say_def *def, fl_say *say, double *length, size_t *budget,
                    fl_arena *arena, fl_error *err) {
    fl_speech *speech = &say->speech;
    *say = (fl_say){.speech.voice = def->voice};
    if (!fl_speech_parse(speech, def->text, arena, err) ||
        !(say->text = join_words(speech, strlen(def->text) + 1, arena, err)))
        return false;
    fl_audible audible = {0};
    if (def->audio) {
        if (!survey(fl_audio_open(def->audio, 1, err), &audible, err))
            return false;
        if (audible.length == 0)
            return fl_fail(err, "%s is silent", def->audio);
    } else if (!def->voice.mute && fl_speech_is_speakable(speech) &&
               !voice(speech, &audible, budget, arena, err)) {
        return false;
    }
    say->heard = audible.length > 0;
    *length = say->heard ? audible.length : fl_speech_mime_length(speech);
    if (def->audio || !say->heard)
        fl_speech_spread(speech, *length);
    say->sound = (fl_sound){
        .source = {def->audio, speech, .pitch = 1, .length = audible.start + audible.length},
        .bus = FL_BUS_VOICE,
        .to = INFINITY,
        .offset = audible.start,
        .gain = def->gain + FL_USUAL_LEVEL - audible.level};
    return true;
}
