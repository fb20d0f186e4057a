#include "score/say.h"

#include "score/stress.h"

#include <string.h>

static const char *join_words(const fl_speech *speech, size_t size, fl_arena *arena,
                              fl_error *err) {
    char *text = FL_NEW(arena, char, size, err), *end = text;
    for (int i = 0; text && i < speech->word_count; i++)
        end = stpcpy(i ? stpcpy(end, " ") : end, speech->words[i].text);
    return text;
}

// Takes `audio`, which may be NULL after a failure.
static bool survey(fl_audio *audio, fl_recording *out, fl_arena *scratch, fl_error *err) {
    const bool ok = audio && fl_audio_loudness(audio, &out->loudness, scratch, err);
    fl_audio_close(audio);
    out->audible = fl_find_audible(out->loudness);
    return ok;
}

static bool voice(fl_speech *speech, fl_recording *take, size_t *budget, fl_arena *arena,
                  fl_arena *scratch, fl_error *err) {
    fl_wave wave = {0};
    if (!fl_speech_voice(speech, arena, &wave, scratch, err) ||
        !survey(fl_audio_wrap(wave.samples, wave.count, wave.rate, err), take, scratch, err))
        return false;
    fl_speech_trim(speech, take->audible.start, take->audible.length);
    // After the trim, so that stress that is only inferred moves no time in the film.
    double change;
    if (!fl_speech_emphasise(speech, &wave, &change, scratch, err))
        return false;
    take->audible.level += change;
    const size_t size = (size_t)wave.count * sizeof *wave.samples;
    if (size > *budget)
        return true;
    *budget -= size;
    speech->wave = wave;
    speech->wave.samples = fl_arena_copy(arena, wave.samples, size, 1, err);
    return speech->wave.samples != NULL;
}

// Finds the line's sound, if it has one.
static bool hear(const fl_say_def *def, fl_speech *speech, fl_recording *take, size_t *budget,
                 fl_arena *arena, fl_arena *scratch, fl_error *err) {
    if (def->audio)
        return survey(fl_audio_open(def->audio, 1, err), take, scratch, err) &&
               (take->audible.length > 0 || fl_fail(err, "%s is silent", def->audio));
    if (!fl_stress_is_marked(speech))
        fl_stress_infer(speech);
    return def->voice.mute || !fl_speech_is_speakable(speech) ||
           voice(speech, take, budget, arena, scratch, err);
}

static bool give_lips(fl_say *say, const fl_recording *take, fl_mouthing *mouthing) {
    bool ok;
    if (say->sound.source.file)
        ok = fl_mouth_recording(mouthing, take, &say->speech);
    else
        ok = (say->heard ? fl_mouth_phonemes : fl_mouth_spelling)(mouthing, &say->speech);
    ok = ok && fl_mouth_finish(mouthing);
    say->lips = mouthing->lips;
    return ok;
}

bool fl_say_prepare(const fl_say_def *def, fl_say *say, double *length, size_t *budget,
                    fl_arena *arena, fl_error *err) {
    fl_speech *speech = &say->speech;
    *say = (fl_say){.speech.voice = def->voice};
    if (!fl_speech_parse(speech, def->text, arena, err) ||
        !(say->text = join_words(speech, strlen(def->text) + 1, arena, err)))
        return false;
    fl_arena scratch = {0};
    fl_recording take = {.cues = def->cues, .cue_count = def->cue_count};
    bool ok = hear(def, speech, &take, budget, arena, &scratch, err);
    const fl_audible audible = take.audible;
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
    ok = ok &&
         give_lips(say, &take, &(fl_mouthing){.arena = arena, .scratch = &scratch, .err = err});
    fl_arena_free(&scratch);
    return ok;
}
