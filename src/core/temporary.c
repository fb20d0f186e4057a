#include "core/temporary.h"

#include "core/arena.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

// More than are ever open at once: one a thread, and proof's.
static _Atomic(const char *) paths[128];

static void swap(const char *from, const char *to) {
    for (int i = 0; i < FL_COUNT(paths); i++) {
        const char *expected = from;
        if (atomic_compare_exchange_strong(&paths[i], &expected, to))
            return;
    }
}

void fl_temporary_remember(const char *path) {
    swap(NULL, path);
}

void fl_temporary_forget(const char *path) {
    swap(path, NULL);
}

static void remove_and_end(int number) {
    for (int i = 0; i < FL_COUNT(paths); i++) {
        const char *path = paths[i];
        if (path)
            unlink(path);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void fl_temporary_guard(void) {
    const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU};
    for (int i = 0; i < FL_COUNT(endings); i++) {
        struct sigaction action;
        // What is ignored, as under nohup, stays so.
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaction(endings[i], &(struct sigaction){.sa_handler = remove_and_end}, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
