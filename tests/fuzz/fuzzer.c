// libFuzzer's way into the reader that the environment's READER names. See docs/limits.md.
#include "core/names.h"
#include "support/mutate.h"
#include "support/readers.h"

#include <stdlib.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const reader *chosen;
static fl_arena memory;
static fl_listing seeds;

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count, (void)arguments;
    const char *name = getenv("READER") ? getenv("READER") : "";
    const int index = fl_names_find(FL_TABLE(readers), name);
    if (index < 0) {
        fprintf(stderr, "unknown READER \"%s\"%s\n", name,
                fl_names_hint(FL_TABLE(readers), name).text);
        exit(FL_BAD_INPUT);
    }
    chosen = &readers[index];
    seeds = reader_seeds(chosen, &memory);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // No input may be blamed on the machine.
    if (reader_try(chosen, (fl_bytes){(char *)data, size}, false) == FL_MACHINE_FAILED)
        abort();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    fl_random random = {seed};
    if (fl_random_range(&random, 0, 1) < (chosen->is_json ? 0.1 : 0.6))
        return LLVMFuzzerMutate(data, size, room);
    fl_bytes text = {(char *)data, size}, donor;
    fl_arena arena = {0};
    fl_error err = {0};
    if (!chosen->is_json ||
        !fl_file_read(&arena, seeds.names[seed % (unsigned)seeds.count], &donor, &err) ||
        !mutate_json(&text, room, donor, &random))
        mutate_text(&text, room, &random);
    fl_arena_free(&arena);
    return text.size;
}
