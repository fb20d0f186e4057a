// Each reader of ours as a function of bytes, with all that is done with what it reads. Fuzzers
// and tests share them. They run from the project's root, and abort on what should never happen.
#ifndef FL_TESTS_READERS_H
#define FL_TESTS_READERS_H

#include "core/file.h"

// A folder of samples for each reader, and in `beside` the files that those name.
#define READER_SEEDS "tests/fuzz/seeds"

typedef struct reader {
    const char *name;
    bool is_json;
    // Returns whether the input was good. `shallow` stops once it is loaded.
    bool (*read)(fl_bytes input, bool shallow, fl_error *err);
} reader;

enum { READER_COUNT = 5 };
extern const reader readers[READER_COUNT];

// The paths of its samples.
fl_listing reader_seeds(const reader *of, fl_arena *arena);
// Reads, and aborts unless a refusal, and nothing else, comes with a message.
fl_status reader_try(const reader *with, fl_bytes input, bool shallow);

#endif
