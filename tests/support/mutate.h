// Seeded changes to sample files.
#ifndef FL_TESTS_MUTATE_H
#define FL_TESTS_MUTATE_H

#include "core/file.h"
#include "core/random.h"

// Each changes `text` in place, within `room` bytes.

// Changes values and leaves the syntax whole, so that the result gets past the parser: a number to
// an extreme, a name to another, a part removed, repeated, or grafted from `donor`. Returns false,
// having done nothing, if the text is not JSON.
bool mutate_json(fl_bytes *text, size_t room, fl_bytes donor, fl_random *random);
// Changes a number, or else overwrites, removes or repeats some bytes.
void mutate_text(fl_bytes *text, size_t room, fl_random *random);

#endif
