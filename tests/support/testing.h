// CMocka, and what most tests want beside it.
#ifndef FL_TESTS_TESTING_H
#define FL_TESTS_TESTING_H

#include "core/error.h"
#include "core/file.h"
#include "core/names.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#include <cmocka.h>

// CMocka leaves a failed test by longjmp, which static analysis cannot see; abort() tells it.
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

// NaN is near nothing.
#define assert_near(got, want, tolerance)                                                          \
    require(fabs((double)(got) - (double)(want)) <= (tolerance), "%s is %.9g, expected %.9g",      \
            #got, (double)(got), (double)(want))
#define assert_contains(text, part)                                                                \
    require(strstr(text, part) != NULL, "expected \"%s\" in: %s", part, text)
#define assert_same_bytes(got, want) require(same_bytes(got, want), "%s is not %s", #got, #want)
// For calls that return false or NULL and fill in an fl_error.
#define assert_done(call, err) require(call, "%s: %s", #call, (err).message)

#define TEST(name) static void name(void **state __attribute__((unused)))

// Memory that lasts until the test program ends.
fl_arena *test_arena(void);
#define TEST_NEW(type, count) ((type *)test_calloc_items(count, sizeof(type)))
void *test_calloc_items(int count, size_t size);
const char *format(const char *pattern, ...) FL_PRINTF(1, 2);

// The path of `name` in this program's scratch folder, which is removed when it ends.
const char *scratch(const char *name);
// Writes a scratch file, making its folders, and returns its path.
const char *write_scratch(const char *name, const char *text);
fl_bytes read_file(const char *path);
bool same_bytes(fl_bytes a, fl_bytes b);
// In a scratch folder, at any depth. Hidden ones count, since an unfinished output is one.
int count_files(const char *name);
// Of a file that exists, so that a scratch file can name it.
const char *absolute(const char *path);
// The index of a name that must be there.
int index_of(fl_names names, const char *name);

typedef struct run_result {
    int status; // the exit code, or 128 plus the signal
    fl_bytes out;
    const char *err;
} run_result;

// Runs a program of this build, such as "footlight", with the given arguments and no shell.
#define run_program(name, ...) run_arguments((const char *[]){name, __VA_ARGS__, NULL})
#define footlight(...) run_program("footlight", __VA_ARGS__)
run_result run_arguments(const char *const *arguments);
// Fails the test, with what the program said, unless it exited with 0.
run_result succeeded(run_result run);
const char *program_path(const char *name);
// Waits for a child, and gives its status as in run_result.
int await_status(pid_t child);

#endif
