#include "cli/interrupt.h"

#include "core/file.h"

#include <string.h>
#include <unistd.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
static void (*before[FL_COUNT(signals)])(int);
static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    interrupted = number;
}

const volatile sig_atomic_t *fl_hold_signals(const char *output) {
    // A write to a pipe may wait for ever, and leaves nothing to clear away.
    const bool piped =
        strcmp(output, "-") == 0 || (access(output, F_OK) == 0 && !fl_is_file(output));
    for (int i = 0; i < FL_COUNT(signals); i++)
        if ((before[i] = signal(signals[i], interrupt)) == SIG_IGN || piped)
            signal(signals[i], before[i]);
    return &interrupted;
}

void fl_release_signals(void) {
    for (int i = 0; i < FL_COUNT(signals); i++)
        signal(signals[i], before[i]);
    if (interrupted)
        raise(interrupted);
}
