// A line's words, and their times when no voice gives them.
#include "core/vec.h"
#include "speech/speech.h"
#include "speech/spelling.h"

#include <glib.h>
#include <string.h>

// The bytes of the space that `text` begins with, or 0. A no-break space counts only before a
// letter or a digit, so that a caption keeps it before a mark.
static size_t gap_at(const char *text) {
    const char *unbroken[] = {"\u00a0", "\u202f"};
    for (int i = 0; i < FL_COUNT(unbroken); i++) {
        const size_t size = strlen(unbroken[i]);
        if (strncmp(text, unbroken[i], size) == 0 &&
            (g_unichar_isalnum(g_utf8_get_char_validated(text + size, -1)) || text[size] == '*'))
            return size;
    }
    return *text && strchr(" \t\r\n", *text);
}

// Copies a word without its asterisks. `within` says that a pair of them is open.
static fl_word read_word(const char *text, size_t length, char *copy, bool *within) {
    fl_word word = {.text = copy};
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '*') {
            *within = i > 0 && text[i - 1] == '*' ? *within : !*within;
            continue;
        }
        *copy++ = text[i];
        word.stressed = word.marked = word.marked || *within;
    }
    return word;
}

static bool read_words(fl_speech *speech, const char *text, fl_arena *arena, fl_error *err) {
    char *copy = FL_NEW(arena, char, strlen(text) + 1, err);
    bool within = false;
    while (copy && *text) {
        size_t length = 0;
        while (text[length] && !gap_at(text + length))
            length++;
        const fl_word word = read_word(text, length, copy, &within);
        text += length + gap_at(text + length);
        if (!*word.text)
            continue;
        copy += strlen(word.text) + 1;
        if (!FL_APPEND(arena, speech->words, speech->word_count, err))
            return false;
        speech->words[speech->word_count - 1] = word;
    }
    return copy != NULL;
}

// Accents are first joined to their letters, so that a word's length is the same from any keyboard.
bool fl_speech_parse(fl_speech *speech, const char *text, fl_arena *arena, fl_error *err) {
    char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    const bool ok = read_words(speech, composed ? composed : text, arena, err);
    g_free(composed);
    return ok;
}

bool fl_speech_is_speakable(const fl_speech *speech) {
    for (int i = 0; i < speech->word_count; i++)
        if (fl_spell_plainly(speech->words[i].text, NULL))
            return true;
    return false;
}

// In words. Chinese and Japanese have no spaces, and a word there is about two characters.
static double weight_of(const fl_word *word) {
    int wide = 0;
    for (const unsigned char *c = (const unsigned char *)word->text; *c; c++)
        wide += *c >= 0xe3;
    return fmax(wide / 2.0, 1);
}

static double total_weight(const fl_speech *speech) {
    double total = 0;
    for (int i = 0; i < speech->word_count; i++)
        total += weight_of(&speech->words[i]);
    return total;
}

double fl_speech_mime_length(const fl_speech *speech) {
    return (0.9 + 0.34 * total_weight(speech)) / speech->voice.rate;
}

void fl_speech_spread(fl_speech *speech, double seconds) {
    const double total = total_weight(speech);
    double t = 0;
    for (int i = 0; i < speech->word_count; i++) {
        speech->words[i].start = t;
        t += seconds * weight_of(&speech->words[i]) / total;
        speech->words[i].end = t;
    }
}

void fl_speech_trim(fl_speech *speech, double start, double length) {
    speech->lead += start;
    for (int i = 0; i < speech->word_count; i++) {
        fl_word *word = &speech->words[i];
        word->start = fl_clamp(word->start - start, 0, length);
        word->end = fl_clamp(word->end - start, 0, length);
    }
    for (int i = 0; i < speech->phoneme_count; i++) {
        fl_phoneme *phoneme = &speech->phonemes[i];
        phoneme->start = fl_clamp(phoneme->start - start, 0, length);
        phoneme->end = fl_clamp(phoneme->end - start, 0, length);
    }
}

// Flite's dictionary does not tell main stress from secondary, but the main one lasts longer.
const fl_phoneme *fl_speech_nucleus(const fl_speech *speech, int word) {
    const fl_phoneme *best = NULL;
    double most = -1;
    for (int i = 0; i < speech->phoneme_count; i++) {
        const fl_phoneme *phoneme = &speech->phonemes[i];
        const double claim = phoneme->vowel + phoneme->strong + phoneme->end - phoneme->start;
        if (phoneme->word == word && claim > most) {
            most = claim;
            best = phoneme;
        }
    }
    return best;
}
