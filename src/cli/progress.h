// A line of progress with a time estimate, shown only on a terminal.
#ifndef FL_CLI_PROGRESS_H
#define FL_CLI_PROGRESS_H

#include <stdbool.h>

typedef struct fl_progress {
    const char *name;
    bool visible;
    double started, shown;
} fl_progress;

fl_progress fl_progress_start(const char *name, bool quiet);
void fl_progress_update(fl_progress *progress, int done, int total);
// Clears the line, and returns the seconds that have passed.
double fl_progress_end(const fl_progress *progress);

#endif
