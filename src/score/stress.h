// Which words of a line carry its stress.
#ifndef FL_SCORE_STRESS_H
#define FL_SCORE_STRESS_H

#include "speech/speech.h"

// Whether any word was written between asterisks.
bool fl_stress_is_marked(const fl_speech *speech);
// Stresses about one word a phrase, as English would.
void fl_stress_infer(fl_speech *speech);
// Whether a pause follows this word, by its punctuation.
bool fl_word_ends_phrase(const fl_word *word);

#endif
