#include "core/error.h"

#include "core/plain.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Messages quote files and their names.
FL_PRINTF(3, 0)
static void compose(char *out, size_t size, const char *format, va_list arguments) {
    char raw[sizeof(fl_error){0}.message];
    vsnprintf(raw, sizeof raw, format, arguments);
    fl_spell_out(out, size, raw);
}

void fl_error_set(fl_error *err, fl_status status, const char *format, ...) {
    if (err->status != FL_OK)
        return;
    err->status = status;
    va_list arguments;
    va_start(arguments, format);
    compose(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}

void fl_error_prefix(fl_error *err, const char *format, ...) {
    const fl_error inner = *err;
    va_list arguments;
    va_start(arguments, format);
    compose(err->message, sizeof err->message / 2, format, arguments);
    va_end(arguments);
    const size_t used = strlen(err->message);
    const size_t room = sizeof err->message - used;
    snprintf(err->message + used, room, ": %.*s", (int)room - 3, inner.message);
}

FL_PRINTF(3, 0)
static void remark(fl_log *log, fl_remark kind, const char *format, va_list arguments) {
    if (!log)
        return;
    log->warnings += kind == FL_WARNING;
    if (!log->write)
        return;
    char message[2048];
    compose(message, sizeof message, format, arguments);
    log->write(log->context, kind, message);
}

void fl_note(fl_log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    remark(log, FL_NOTE, format, arguments);
    va_end(arguments);
}

void fl_warn(fl_log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    remark(log, FL_WARNING, format, arguments);
    va_end(arguments);
}
