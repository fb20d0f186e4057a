// Voices a line through Flite (Black and Lenzo, 2001).
#include "speech/speech.h"
#include "speech/spelling.h"

#include <dlfcn.h>
#include <flite/flite.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

const char *const fl_speaker_names[] = {"slt", "rms", "awb", "kal"};

// Flite's voices are shared by the whole process, and its breath is rand(), which must repeat. So
// one line is made at a time, from a generator's state that is not the host program's.
static pthread_mutex_t booth = PTHREAD_MUTEX_INITIALIZER;

static char *enter_booth(void) {
    static int32_t state[32];
    pthread_mutex_lock(&booth);
    return initstate(1, (char *)state, sizeof state);
}

static void leave_booth(cst_utterance *utterance, char *hosts_state) {
    if (utterance)
        delete_utterance(utterance);
    setstate(hosts_state);
    pthread_mutex_unlock(&booth);
}

// A voice's library is loaded at its first line, since linking all four would slow the start of
// every run. Flite makes each voice once, and keeps it as long as the process.
static cst_voice *load_voice(fl_speaker speaker, fl_error *err) {
    static const char *const names[FL_SPEAKER_COUNT] = {"slt", "rms", "awb", "kal16"};
    char file[64], entry[64];
    snprintf(file, sizeof file, "libflite_cmu_us_%s.so.1", names[speaker]);
    snprintf(entry, sizeof entry, "register_cmu_us_%s", names[speaker]);
    void *library = dlopen(file, RTLD_LAZY), *symbol = library ? dlsym(library, entry) : NULL;
    if (!symbol) {
        fl_fail_machine(err, "cannot load the voice \"%s\": %s", fl_speaker_names[speaker],
                        dlerror());
        return NULL;
    }
    cst_voice *(*make)(const char *folder);
    memcpy((void *)&make, (void *)&symbol, sizeof make);
    return make(NULL);
}

// One token for each speakable word. What is only a mark, such as a dash, ends the token before.
static const char *script_of(const fl_speech *speech, fl_arena *arena, fl_error *err) {
    size_t size = 1;
    for (int i = 0; i < speech->word_count; i++)
        size += strlen(speech->words[i].text) + 1;
    char *script = FL_NEW(arena, char, size, err), *end = script;
    for (int i = 0; script && i < speech->word_count; i++) {
        if (fl_spell_plainly(speech->words[i].text, NULL)) {
            *end++ = ' ';
            fl_spell_plainly(speech->words[i].text, end);
            end += strlen(end);
        } else if (end > script && !strchr(",.;:?!", end[-1])) {
            *end++ = ',';
        }
    }
    return script;
}

// The voice "rms" has an intonation model that takes no shift. It speaks slower by this much and is
// played faster, which moves its timbre along with its pitch.
static double speed_of(const fl_voice *voice) {
    return voice->speaker == FL_SPEAKER_RMS ? voice->pitch : 1;
}

// The voices hiss faintly through their first and last pauses, which would be taken for speech.
static void hush_ends(cst_utterance *utterance) {
    cst_relation *segments = utt_relation(utterance, "Segment");
    const cst_item *first = relation_head(segments), *last = relation_tail(segments);
    if (first == last)
        return;
    const double from = item_feat_float(first, "end") - 0.01;
    const double to = item_feat_float(item_prev(last), "end") + 0.05;
    const cst_wave *wave = utt_wave(utterance);
    for (int i = 0; i < wave->num_samples; i++)
        if (i < from * wave->sample_rate || i > to * wave->sample_rate)
            wave->samples[i] = 0;
}

// Numbers each token with its word, and draws out those that are marked.
static void tag_tokens(cst_utterance *utterance, const fl_speech *speech) {
    cst_item *token = relation_head(utt_relation(utterance, "Token"));
    for (int i = 0; token && i < speech->word_count; i++) {
        if (!fl_spell_plainly(speech->words[i].text, NULL))
            continue;
        item_set_int(token, "word_number", i);
        if (speech->words[i].marked)
            item_set_float(token, "local_duration_stretch", 1.25f);
        token = item_next(token);
    }
}

static cst_utterance *utter(const fl_speech *speech, fl_arena *scratch, fl_error *err) {
    const char *script = script_of(speech, scratch, err);
    cst_voice *voice = script ? load_voice(speech->voice.speaker, err) : NULL;
    if (!voice)
        return NULL;
    cst_utterance *utterance = new_utterance();
    utt_set_input_text(utterance, script);
    utt_init(utterance, voice);
    const double speed = speed_of(&speech->voice);
    const double stretch = speed * get_param_float(voice->features, "duration_stretch", 1);
    feat_set_float(utterance->features, "duration_stretch", (float)(stretch / speech->voice.rate));
    feat_set_float(utterance->features, "f0_shift", (float)(speech->voice.pitch / speed));
    default_tokenization(utterance);
    tag_tokens(utterance, speech);
    if (utt_synth_tokens(utterance) && utt_wave(utterance)) {
        hush_ends(utterance);
        utt_wave(utterance)->sample_rate = (int)lround(utt_wave(utterance)->sample_rate * speed);
        return utterance;
    }
    delete_utterance(utterance);
    fl_fail_machine(err, "Flite cannot say \"%.60s\"", script + 1);
    return NULL;
}

static bool keep_wave(cst_utterance *utterance, fl_wave *out, fl_arena *arena, fl_error *err) {
    const cst_wave *wave = utt_wave(utterance);
    *out = (fl_wave){
        fl_arena_copy(arena, wave->samples, (size_t)wave->num_samples, sizeof *wave->samples, err),
        wave->num_samples, wave->sample_rate};
    return out->samples != NULL;
}

static int word_of(const cst_item *segment) {
    const cst_item *token = path_to_item(segment, "R:SylStructure.parent.parent.R:Token.parent");
    return token && item_feat_present(token, "word_number") ? item_feat_int(token, "word_number")
                                                            : -1;
}

static bool list_phonemes(cst_utterance *utterance, fl_speech *speech, fl_arena *arena,
                          fl_error *err) {
    double t = 0;
    for (const cst_item *segment = relation_head(utt_relation(utterance, "Segment")); segment;
         segment = item_next(segment)) {
        fl_phoneme *phoneme = FL_APPEND(arena, speech->phonemes, speech->phoneme_count, err);
        if (!phoneme)
            return false;
        *phoneme = (fl_phoneme){.word = word_of(segment),
                                .vowel = *ffeature_string(segment, "ph_vc") == '+',
                                .start = t,
                                .end = item_feat_float(segment, "end") / speed_of(&speech->voice)};
        phoneme->strong =
            phoneme->vowel && ffeature_int(segment, "R:SylStructure.parent.stress") > 0;
        snprintf(phoneme->name, sizeof phoneme->name, "%s", item_feat_string(segment, "name"));
        t = phoneme->end;
    }
    return true;
}

// A word with no phonemes takes no time, at the end of the one before.
static void time_words(fl_speech *speech) {
    double t = 0;
    for (int i = 0, p = 0; i < speech->word_count; i++) {
        fl_word *word = &speech->words[i];
        word->start = t;
        for (bool begun = false; p < speech->phoneme_count && speech->phonemes[p].word <= i; p++) {
            if (speech->phonemes[p].word < i)
                continue;
            word->start = begun ? word->start : speech->phonemes[p].start;
            t = speech->phonemes[p].end;
            begun = true;
        }
        word->end = t;
    }
}

bool fl_speech_voice(fl_speech *speech, fl_arena *arena, fl_wave *out, fl_arena *samples,
                     fl_error *err) {
    char *hosts_state = enter_booth();
    cst_utterance *utterance = utter(speech, samples, err);
    const bool ok = utterance && keep_wave(utterance, out, samples, err) &&
                    list_phonemes(utterance, speech, arena, err);
    leave_booth(utterance, hosts_state);
    time_words(speech);
    return ok;
}

bool fl_speech_repeat(const fl_speech *speech, fl_wave *out, fl_arena *samples, fl_error *err) {
    char *hosts_state = enter_booth();
    cst_utterance *utterance = utter(speech, samples, err);
    const bool ok = utterance && keep_wave(utterance, out, samples, err);
    leave_booth(utterance, hosts_state);
    double change;
    return ok && fl_speech_emphasise(speech, out, &change, samples, err);
}
