// A plug-in as a process, in a group of its own, with a pipe for each standard stream.
#ifndef FL_PUPPETRY_PLUGIN_H
#define FL_PUPPETRY_PLUGIN_H

#include "core/error.h"

#include <sys/types.h>

typedef struct fl_plugin {
    pid_t pid;
    int pipes[3]; // our ends of its stdin, stdout and stderr, which never block; -1 once closed
} fl_plugin;

// Looks for arguments[0] on the PATH, and uses no shell. The list ends with NULL.
bool fl_plugin_start(fl_plugin *plugin, const char *const *arguments, fl_error *err);
bool fl_plugin_has_ended(const fl_plugin *plugin);
// To its whole group.
void fl_plugin_signal(const fl_plugin *plugin, int signal);
void fl_plugin_close_pipe(fl_plugin *plugin, int stream);
// Kills what is left of the group, closes the pipes and returns a status as waitpid() does.
int fl_plugin_finish(fl_plugin *plugin);

#endif
