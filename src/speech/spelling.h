// Words as an English synthesiser can read them.
#ifndef FL_SPEECH_SPELLING_H
#define FL_SPEECH_SPELLING_H

#include <stdbool.h>

// Writes a word in ASCII, which is never longer than its UTF-8: accents are dropped, typographic
// marks made plain, and other scripts left out. `out` may be NULL. Returns whether a letter or a
// digit remains.
bool fl_spell_plainly(const char *word, char *out);
// Whether it has a character that is neither Latin nor a common mark.
bool fl_has_other_script(const char *word);

#endif
