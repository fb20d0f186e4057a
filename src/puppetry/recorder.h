// Runs a plug-in, and writes down each message as it arrives.
#ifndef FL_PUPPETRY_RECORDER_H
#define FL_PUPPETRY_RECORDER_H

#include "puppetry/plugin.h"

#include <signal.h>
#include <stdio.h>

typedef struct fl_recorder {
    const char *name, *path; // of the plug-in and the take, for messages
    FILE *take;
    FILE *remarks; // for the plug-in's own log lines, or NULL
    double duration;
    int camera, parts; // -1 unless they are to be sent
    const volatile sig_atomic_t *interrupted;
    fl_log *log;
    // Results.
    long messages;
    double last_arrival;
} fl_recorder;

// Takes over a plug-in that has just started, and leaves nothing of its process group.
bool fl_record(fl_recorder *recorder, fl_plugin *plugin, fl_error *err);

#endif
