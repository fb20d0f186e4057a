// Errors that end a job, and remarks that do not.
#ifndef FL_CORE_ERROR_H
#define FL_CORE_ERROR_H

#include <stdbool.h>

#define FL_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

// The values are the command line's exit codes.
typedef enum fl_status {
    FL_OK = 0,
    FL_FAILED_CHECK = 1,
    FL_BAD_INPUT = 2,
    FL_MACHINE_FAILED = 3,
} fl_status;

// Starts zeroed. The first failure is kept, since later ones usually follow from it.
typedef struct fl_error {
    fl_status status;
    char message[2048];
} fl_error;

void fl_error_set(fl_error *err, fl_status status, const char *format, ...) FL_PRINTF(3, 4);
// Puts "<context>: " before the message.
void fl_error_prefix(fl_error *err, const char *format, ...) FL_PRINTF(2, 3);

// Expressions that record a failure and are false, for `return fl_fail(err, ...)`. They are macros
// so that static analysis sees the value.
#define fl_fail(err, ...) (fl_error_set(err, FL_BAD_INPUT, __VA_ARGS__), fl_false())
#define fl_fail_machine(err, ...) (fl_error_set(err, FL_MACHINE_FAILED, __VA_ARGS__), fl_false())
#define fl_fail_memory(err) fl_fail_machine(err, "out of memory")

static inline bool fl_false(void) {
    return false;
}

typedef enum fl_remark { FL_NOTE, FL_WARNING } fl_remark;

// Where remarks go. A zeroed log only counts. For one thread at a time.
typedef struct fl_log {
    void (*write)(void *context, fl_remark kind, const char *message);
    void *context;
    int warnings;
} fl_log;

// A note says what was assumed; a warning, what is probably wrong. `log` may be NULL.
void fl_note(fl_log *log, const char *format, ...) FL_PRINTF(2, 3);
void fl_warn(fl_log *log, const char *format, ...) FL_PRINTF(2, 3);

#endif
