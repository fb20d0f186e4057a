#include "cli/progress.h"

#include "core/clock.h"
#include "core/plain.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

fl_progress fl_progress_start(const char *name, bool quiet) {
    return (fl_progress){name, !quiet && isatty(STDERR_FILENO), fl_now(), 0};
}

void fl_progress_update(fl_progress *progress, int done, int total) {
    if (!progress->visible || done < 1 || fl_now() - progress->shown < 0.1)
        return;
    progress->shown = fl_now();
    const long left = lround(ceil((progress->shown - progress->started) * (total - done) / done));
    char name[40];
    fl_spell_out(name, sizeof name, progress->name);
    fprintf(stderr, "\r%s: frame %d of %d, %d%%, %ld:%02ld left\033[K", name, done, total,
            (int)(100.0 * done / total), left / 60, left % 60);
}

double fl_progress_end(const fl_progress *progress) {
    if (progress->shown > 0)
        fputs("\r\033[K", stderr);
    return fl_now() - progress->started;
}
