// Text from files, with its control characters spelt out, so that it cannot drive a terminal or
// forge a line of a CI's log.
#ifndef FL_CORE_PLAIN_H
#define FL_CORE_PLAIN_H

#include "core/error.h"

#include <stdio.h>

// The bytes of the control character that `text` begins with, or 0.
int fl_control_length(const char *text);
// Copies as many whole characters of `text` as fit, spelling as JSON does.
void fl_spell_out(char *out, size_t size, const char *text);
// As fprintf, for at most one line: only a newline that ends `format` is written as one.
int fl_print_plain(FILE *file, const char *format, ...) FL_PRINTF(2, 3);

#endif
