// Text to samples, words and phonemes. Nothing here may run on two threads at once.
#ifndef FL_SPEECH_SPEECH_H
#define FL_SPEECH_SPEECH_H

#include "core/arena.h"

#include <stdint.h>

typedef enum fl_speaker {
    FL_SPEAKER_SLT,
    FL_SPEAKER_RMS,
    FL_SPEAKER_AWB,
    FL_SPEAKER_KAL,
    FL_SPEAKER_COUNT,
} fl_speaker;

extern const char *const fl_speaker_names[FL_SPEAKER_COUNT];

typedef struct fl_voice {
    fl_speaker speaker;
    double pitch, rate; // multipliers, 0.5 to 2
    bool mute;          // its lines are timed and captioned, but not heard
} fl_voice;

// What stands between two spaces, punctuation included.
typedef struct fl_word {
    const char *text; // UTF-8, without asterisks
    bool marked;      // it was between asterisks
    bool stressed;    // marked, or found to be
    double start, end;
} fl_word;

typedef struct fl_phoneme {
    char name[8]; // in lower-case ARPAbet, such as "aa" or "m"; "pau" is a pause
    int word;     // or -1 for a pause
    bool vowel;
    bool strong; // a vowel that the dictionary stresses
    double start, end;
} fl_phoneme;

// Mono.
typedef struct fl_wave {
    const int16_t *samples;
    int count, rate;
} fl_wave;

// One line. Times are seconds from its start.
typedef struct fl_speech {
    fl_voice voice;
    fl_word *words;
    fl_phoneme *phonemes; // none unless it has been voiced
    int word_count, phoneme_count;
    double lead;  // seconds of the wave before time 0
    fl_wave wave; // its owner may leave this empty, and voice the line again when it is needed
} fl_speech;

// Splits a line into words, which have no times yet. Those between asterisks are marked.
bool fl_speech_parse(fl_speech *speech, const char *text, fl_arena *arena, fl_error *err);
// Whether it holds anything that an English voice can say.
bool fl_speech_is_speakable(const fl_speech *speech);
// Seconds that the line takes to mime: 0.9, and 0.34 a word, at a rate of 1. Two Chinese or
// Japanese characters count as a word.
double fl_speech_mime_length(const fl_speech *speech);
// Shares `seconds` among the words, counted likewise, for a line that is not voiced here.
void fl_speech_spread(fl_speech *speech, double seconds);
// Makes times count from `start`, and keeps them within `length` of it.
void fl_speech_trim(fl_speech *speech, double start, double length);
// The vowel that takes the stress if this word has it; NULL if the word was not voiced.
const fl_phoneme *fl_speech_nucleus(const fl_speech *speech, int word);

// Voices a speakable line: times its words, lists its phonemes in `arena`, and puts its samples,
// which begin and end with silence, in `samples`.
bool fl_speech_voice(fl_speech *speech, fl_arena *arena, fl_wave *out, fl_arena *samples,
                     fl_error *err);
// Replaces the samples with a copy, in `arena`, whose stressed words are louder and higher.
// `change` is what that did to the level of the whole, in dB.
bool fl_speech_emphasise(const fl_speech *speech, fl_wave *wave, double *change, fl_arena *arena,
                         fl_error *err);
// The samples of both those steps again.
bool fl_speech_repeat(const fl_speech *speech, fl_wave *out, fl_arena *samples, fl_error *err);

#endif
