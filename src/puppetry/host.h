// The viewer's side of the conversation with a plug-in.
#ifndef FL_PUPPETRY_HOST_H
#define FL_PUPPETRY_HOST_H

#include "puppetry/leap.h"

// Starts zeroed but for the first two fields. What it says gathers in `outbox`.
typedef struct fl_host {
    int camera, parts; // to send at launch, or -1
    bool stopping;
    fl_leap_stream outbox;
} fl_host;

bool fl_host_greet(fl_host *host, fl_error *err);
bool fl_host_hear(fl_host *host, const json_t *message, fl_error *err);
bool fl_host_stop(fl_host *host, fl_error *err);

#endif
