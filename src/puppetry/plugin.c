#include "puppetry/plugin.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// Returns 0 or an error number, as the next does.
static int open_pipe(int stream, int *ours, int *theirs) {
    int ends[2];
    if (pipe(ends) != 0)
        return errno;
    *ours = ends[stream == STDIN_FILENO];
    *theirs = ends[stream != STDIN_FILENO];
    fcntl(*ours, F_SETFD, FD_CLOEXEC);
    fcntl(*theirs, F_SETFD, FD_CLOEXEC);
    return fcntl(*ours, F_SETFL, O_NONBLOCK) == 0 ? 0 : errno;
}

static int spawn(pid_t *pid, const char *const *arguments, const int theirs[3]) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    // In its own group, Ctrl-C reaches only us, and it can be asked to stop. It must not inherit
    // the signals that we ignore.
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setsigdefault(&attributes, &all);
    int failure = 0;
    for (int stream = 0; stream < 3 && !failure; stream++)
        failure = posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
    if (!failure)
        failure = posix_spawnp(pid, arguments[0], &actions, &attributes, (char *const *)arguments,
                               environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool fl_plugin_start(fl_plugin *plugin, const char *const *arguments, fl_error *err) {
    *plugin = (fl_plugin){.pipes = {-1, -1, -1}};
    int theirs[3] = {-1, -1, -1}, failure = 0;
    for (int stream = 0; stream < 3 && !failure; stream++)
        failure = open_pipe(stream, &plugin->pipes[stream], &theirs[stream]);
    if (!failure)
        failure = spawn(&plugin->pid, arguments, theirs);
    for (int stream = 0; stream < 3; stream++) {
        if (theirs[stream] >= 0)
            close(theirs[stream]);
        if (failure)
            fl_plugin_close_pipe(plugin, stream);
    }
    const bool script = failure == EACCES || failure == ENOEXEC;
    return !failure || fl_fail_machine(err, "cannot start the plug-in %s: %s%s", arguments[0],
                                       strerror(failure),
                                       script ? "; name a script's interpreter before it" : "");
}

// It is not reaped here, so that no other process can take its group's number before we kill it.
bool fl_plugin_has_ended(const fl_plugin *plugin) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)plugin->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

void fl_plugin_signal(const fl_plugin *plugin, int signal) {
    kill(-plugin->pid, signal);
}

void fl_plugin_close_pipe(fl_plugin *plugin, int stream) {
    if (plugin->pipes[stream] >= 0)
        close(plugin->pipes[stream]);
    plugin->pipes[stream] = -1;
}

int fl_plugin_finish(fl_plugin *plugin) {
    fl_plugin_signal(plugin, SIGKILL);
    kill(plugin->pid, SIGKILL); // in case it has left the group
    for (int stream = 0; stream < 3; stream++)
        fl_plugin_close_pipe(plugin, stream);
    int status = 0;
    while (waitpid(plugin->pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}
