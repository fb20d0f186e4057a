// JSON written straight to a file, with a line for each thing that a reader would look for.
#ifndef TURN_WRITER_H
#define TURN_WRITER_H

#include "core/color.h"

#include <stdbool.h>
#include <stdio.h>

enum { TURN_MAX_NESTING = 12 };

// Starts zeroed but for `file`, whose errors are left for whoever closes it.
typedef struct turn_writer {
    FILE *file;
    int depth;
    struct {
        char closer;
        bool lines, filled;
    } open[TURN_MAX_NESTING];
} turn_writer;

// `key` is NULL inside a list. `shape` is "{" or "[", with "\n" after it for one item to a line.
void turn_open(turn_writer *w, const char *key, const char *shape);
void turn_close(turn_writer *w);
// NULL is written as null. Nothing is escaped.
void turn_text(turn_writer *w, const char *key, const char *text);
void turn_number(turn_writer *w, const char *key, double value, int decimals);
// Leaves out a number that would be written as Spine's default for it.
void turn_unless(turn_writer *w, const char *key, double value, int decimals, double usual);
void turn_flag(turn_writer *w, const char *key, bool value);
void turn_color(turn_writer *w, const char *key, fl_color color);

#endif
