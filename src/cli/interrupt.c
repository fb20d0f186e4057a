#include "cli/interrupt.h"

#include "core/arena.h"

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
static void (*before[FL_COUNT(signals)])(int);
static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    interrupted = number;
}

const volatile sig_atomic_t *fl_hold_signals(void) {
    for (int i = 0; i < FL_COUNT(signals); i++)
        if ((before[i] = signal(signals[i], interrupt)) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    return &interrupted;
}

void fl_release_signals(void) {
    for (int i = 0; i < FL_COUNT(signals); i++)
        signal(signals[i], before[i]);
    if (interrupted)
        raise(interrupted);
}
