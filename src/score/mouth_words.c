// Mouth shapes from a voice's phonemes, or for a mime, from the spelling.
#include "core/names.h"
#include "score/mouthing.h"
#include "score/stress.h"
#include "speech/spelling.h"

#include <string.h>

// A diphthong glides from one mouth to another. Any other phoneme is said with the teeth together.
static const struct viseme {
    const char *phoneme;
    fl_mouth from, to;
} visemes[] = {
    {"m", FL_MOUTH_A, FL_MOUTH_A},   {"b", FL_MOUTH_A, FL_MOUTH_A},
    {"p", FL_MOUTH_A, FL_MOUTH_A},   {"f", FL_MOUTH_G, FL_MOUTH_G},
    {"v", FL_MOUTH_G, FL_MOUTH_G},   {"l", FL_MOUTH_H, FL_MOUTH_H},
    {"w", FL_MOUTH_F, FL_MOUTH_F},   {"uw", FL_MOUTH_F, FL_MOUTH_F},
    {"uh", FL_MOUTH_E, FL_MOUTH_E},  {"ao", FL_MOUTH_E, FL_MOUTH_E},
    {"er", FL_MOUTH_E, FL_MOUTH_E},  {"axr", FL_MOUTH_E, FL_MOUTH_E},
    {"r", FL_MOUTH_E, FL_MOUTH_E},   {"aa", FL_MOUTH_D, FL_MOUTH_D},
    {"ae", FL_MOUTH_D, FL_MOUTH_D},  {"ah", FL_MOUTH_C, FL_MOUTH_C},
    {"ax", FL_MOUTH_C, FL_MOUTH_C},  {"eh", FL_MOUTH_C, FL_MOUTH_C},
    {"ih", FL_MOUTH_C, FL_MOUTH_C},  {"ay", FL_MOUTH_D, FL_MOUTH_C},
    {"aw", FL_MOUTH_D, FL_MOUTH_F},  {"ey", FL_MOUTH_C, FL_MOUTH_B},
    {"ow", FL_MOUTH_E, FL_MOUTH_F},  {"oy", FL_MOUTH_E, FL_MOUTH_B},
    {"pau", FL_MOUTH_X, FL_MOUTH_X},
};

static struct viseme viseme_of(const fl_speech *speech, int index) {
    // An h is the next sound, whispered.
    index += strcmp(speech->phonemes[index].name, "hh") == 0 && index + 1 < speech->phoneme_count;
    const int found = fl_names_find(FL_TABLE(visemes), speech->phonemes[index].name);
    return found < 0 ? (struct viseme){"", FL_MOUTH_B, FL_MOUTH_B} : visemes[found];
}

// The jaw drops less for what is not a full vowel, and further for "ee" than for a consonant.
static double jaw_of(const fl_phoneme *phoneme, fl_mouth mouth, bool stressed) {
    const double jaw = fl_jaw_for(mouth, stressed);
    if (mouth == FL_MOUTH_B)
        return phoneme->vowel ? 1.6 * jaw : jaw;
    return phoneme->strong && strcmp(phoneme->name, "ih") != 0 ? jaw : 0.7 * jaw;
}

bool fl_mouth_phonemes(fl_mouthing *mouthing, const fl_speech *speech) {
    for (int i = 0; i < speech->phoneme_count; i++) {
        const fl_phoneme *phoneme = &speech->phonemes[i];
        const struct viseme viseme = viseme_of(speech, i);
        const bool stressed = phoneme->word >= 0 && speech->words[phoneme->word].stressed;
        const double glide =
            phoneme->vowel ? fl_lerp(phoneme->start, phoneme->end, 0.65) : phoneme->end;
        if (!fl_mouth_until(mouthing, glide, viseme.from, jaw_of(phoneme, viseme.from, stressed)) ||
            !fl_mouth_until(mouthing, phoneme->end, viseme.to,
                            jaw_of(phoneme, viseme.to, stressed)))
            return false;
    }
    for (int i = 0; i < speech->word_count; i++) {
        const fl_phoneme *nucleus = fl_speech_nucleus(speech, i);
        if (speech->words[i].stressed && nucleus && !fl_mouth_accent(mouthing, nucleus->start))
            return false;
    }
    fl_mouth_steady(mouthing);
    return true;
}

enum { MOST_FLAPS = 3 };

static const char vowels[] = "aeiouy";
static const fl_mouth vowel_mouths[] = {FL_MOUTH_D, FL_MOUTH_C, FL_MOUTH_C,
                                        FL_MOUTH_E, FL_MOUTH_F, FL_MOUTH_C};

// A mimed word: each flap is a consonant and a vowel, and one more consonant ends them.
struct flaps {
    fl_mouth consonants[MOST_FLAPS + 1], vowels[MOST_FLAPS];
    int count;
};

static const char *vowel_at(const char *letter) {
    return strchr(vowels, *letter | 0x20);
}

// A word has 0.8 syllables to each vowel. One without vowels, such as a number or a word of another
// script, draws its shapes from its bytes.
static struct flaps flaps_of(const char *text, const char *plain) {
    struct flaps flaps = {.consonants = {FL_MOUTH_B, FL_MOUTH_B, FL_MOUTH_B, FL_MOUTH_B}};
    int total = 0;
    for (const char *c = plain; *c; c++)
        total += vowel_at(c) != NULL;
    const int bytes = (int)strlen(text);
    flaps.count = (int)fl_clamp(round(total ? 0.8 * total : bytes / 4.0), 1, MOST_FLAPS);
    for (int i = 0; i < flaps.count; i++)
        flaps.vowels[i] = vowel_mouths[(unsigned char)text[bytes * (i + 1) / flaps.count - 1] % 5];
    int seen = 0, flap = 0;
    for (const char *c = plain; *c; c++) {
        const char letter = (char)(*c | 0x20);
        const bool ph = letter == 'p' && (c[1] | 0x20) == 'h';
        if (vowel_at(c)) {
            if (flap < flaps.count && seen++ == flap * total / flaps.count)
                flaps.vowels[flap++] = vowel_mouths[vowel_at(c) - vowels];
        } else if (strchr("mbp", letter) && !ph) {
            flaps.consonants[flap] = FL_MOUTH_A;
        } else if ((strchr("fv", letter) || ph) && flaps.consonants[flap] != FL_MOUTH_A) {
            flaps.consonants[flap] = FL_MOUTH_G;
        }
    }
    return flaps;
}

// The jaw rides a sine over the word's slot.
static bool flap_until(fl_mouthing *mouthing, const fl_word *word, double from, double to,
                       fl_mouth mouth) {
    return fl_mouth_until(mouthing, fl_lerp(word->start, word->end, to), mouth,
                          fl_jaw_for(mouth, word->stressed) * sin(M_PI * (from + to) / 2));
}

static bool mime_word(fl_mouthing *mouthing, const fl_word *word) {
    char *plain = FL_NEW(mouthing->scratch, char, strlen(word->text) + 1, mouthing->err);
    if (!plain)
        return false;
    if (!fl_spell_plainly(word->text, plain) && !fl_has_other_script(word->text))
        return fl_mouth_until(mouthing, word->end, FL_MOUTH_X, 0);
    const struct flaps flaps = flaps_of(word->text, plain);
    // Shares of the slot: a vowel takes twice what a consonant or a pause does.
    const bool pause = fl_word_ends_phrase(word);
    const double unit = 1.0 / (3 * flaps.count + 1 + pause);
    if (word->stressed && !fl_mouth_accent(mouthing, fl_lerp(word->start, word->end, unit)))
        return false;
    for (int i = 0; i <= flaps.count; i++) {
        const double at = 3 * i * unit;
        if (!flap_until(mouthing, word, at, at + unit, flaps.consonants[i]) ||
            (i < flaps.count &&
             !flap_until(mouthing, word, at + unit, at + 3 * unit, flaps.vowels[i])))
            return false;
    }
    return !pause || fl_mouth_until(mouthing, word->end, FL_MOUTH_X, 0);
}

bool fl_mouth_spelling(fl_mouthing *mouthing, const fl_speech *speech) {
    for (int i = 0; i < speech->word_count; i++)
        if (!mime_word(mouthing, &speech->words[i]))
            return false;
    fl_mouth_steady(mouthing);
    return true;
}
