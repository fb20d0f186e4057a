// Runs footlight on a machine that is short of something, and stops it from outside.
#ifndef FL_TESTS_CONFINED_H
#define FL_TESTS_CONFINED_H

#include "support/testing.h"

// It always has 4 GiB of address space (but under AddressSanitizer, which needs more), is killed if
// it spins, and is bound by permissions even as root.
typedef struct confinement {
    long file_bytes; // the most that it may write to a file, if above 0
    int output;      // a descriptor for standard output, if above 0
} confinement;

#define start_confined(how, ...)                                                                   \
    start_arguments(how, (const char *[]){"footlight", __VA_ARGS__, NULL})
#define run_confined(how, ...) await_confined(start_confined(how, __VA_ARGS__))
pid_t start_arguments(confinement how, const char *const *arguments);
// Standard output is not kept.
run_result await_confined(pid_t child);

#endif
