// The command line of a small program that works on one file.
#ifndef FL_CORE_TOOL_H
#define FL_CORE_TOOL_H

#include "core/arena.h"
#include "core/error.h"

// An option that takes a `value`, or else a switch that sets `on`.
typedef struct fl_tool_option {
    const char *name;
    const char **value;
    bool *on;
} fl_tool_option;

typedef struct fl_tool {
    const char *name;
    const char *noun; // what its file is, for messages
    const char **file;
    const fl_tool_option *options; // besides --help and -h; --output means -o
    int option_count;
    void (*help)(void);
    // Called once the arguments have been stored.
    bool (*run)(fl_arena *arena, const void *request, fl_error *err);
    const void *request;
} fl_tool;

// Prints the help or runs the tool, reports any failure, and returns the exit code.
int fl_tool_main(const fl_tool *tool, int count, char **arguments);

#endif
