#include "puppetry/recorder.h"

#include "core/clock.h"
#include "puppetry/host.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Seconds that a plug-in has to obey `stop`, and then SIGTERM.
static const double stop_deadline = 1, term_deadline = 0.5;

struct session {
    fl_recorder *recorder;
    fl_plugin *plugin;
    fl_host host;
    fl_leap_stream inbox;
    char remark[1024]; // the part of a line of its stderr that has come
    int remark_size;
    double start;
    bool forced; // we have signalled it, so how it ends is not its fault
    fl_error *err;
};

// Flushed line by line, so that the take survives whatever ends us.
static bool write_line(fl_recorder *recorder, double t, const json_t *message, fl_error *err) {
    FILE *take = recorder->take;
    if (fprintf(take, "{\"t\": %.4f, \"message\": ", t) < 0 ||
        json_dumpf(message, take, (size_t)JSON_REAL_PRECISION(fl_real_digits(message))) != 0 ||
        fputs("}\n", take) < 0 || fflush(take) != 0)
        return fl_fail_machine(err, "cannot write %s: %s", recorder->path, strerror(errno));
    recorder->messages++;
    recorder->last_arrival = t;
    return true;
}

static void hear_messages(struct session *session, const char *bytes, size_t size) {
    fl_recorder *recorder = session->recorder;
    const double t = fl_now() - session->start;
    fl_error *err = session->err, garbled = {0};
    if (err->status != FL_OK || !fl_leap_feed(&session->inbox, bytes, size, err))
        return;
    for (json_t *message; !err->status && (message = fl_leap_next(&session->inbox, &garbled));) {
        if (write_line(recorder, t, message, err))
            fl_host_hear(&session->host, message, err);
        json_decref(message);
    }
    if (garbled.status != FL_OK)
        fl_fail_machine(err, "%s: stdout: %s (a plug-in must log to stderr)", recorder->name,
                        garbled.message);
}

static void end_remark(struct session *session) {
    const fl_recorder *recorder = session->recorder;
    if (recorder->remarks && session->remark_size > 0)
        fprintf(recorder->remarks, "%s: %.*s\n", recorder->name, session->remark_size,
                session->remark);
    session->remark_size = 0;
}

static void hear_remarks(struct session *session, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != '\n')
            session->remark[session->remark_size++] = bytes[i];
        if (bytes[i] == '\n' || session->remark_size == (int)sizeof session->remark)
            end_remark(session);
    }
}

static void receive(struct session *session, int stream) {
    char bytes[1 << 16];
    const ssize_t size = read(session->plugin->pipes[stream], bytes, sizeof bytes);
    if (size > 0)
        (stream == STDOUT_FILENO ? hear_messages : hear_remarks)(session, bytes, (size_t)size);
    else if (size == 0 || (errno != EAGAIN && errno != EINTR))
        fl_plugin_close_pipe(session->plugin, stream);
}

static void transmit(struct session *session) {
    fl_leap_stream *outbox = &session->host.outbox;
    const ssize_t size = write(session->plugin->pipes[STDIN_FILENO], outbox->bytes + outbox->start,
                               fl_leap_waiting(outbox));
    if (size >= 0)
        outbox->start += (size_t)size;
    else if (errno != EAGAIN && errno != EINTR)
        fl_plugin_close_pipe(session->plugin, STDIN_FILENO);
}

// Serves the pipes that are ready within `wait` milliseconds. Returns whether any was.
static bool serve(struct session *session, int wait) {
    const int *pipes = session->plugin->pipes;
    struct pollfd watched[3] = {
        {fl_leap_waiting(&session->host.outbox) ? pipes[STDIN_FILENO] : -1, POLLOUT, 0},
        {pipes[STDOUT_FILENO], POLLIN, 0},
        {pipes[STDERR_FILENO], POLLIN, 0}};
    if (poll(watched, 3, wait) <= 0)
        return false;
    if (watched[STDIN_FILENO].revents)
        transmit(session);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (watched[stream].revents)
            receive(session, stream);
    return true;
}

// Returns whether the plug-in ended within that time. Until it has been told to stop, a failure or
// an interruption cuts the wait short.
static bool serve_for(struct session *session, double seconds) {
    const double deadline = fl_now() + seconds;
    while (!fl_plugin_has_ended(session->plugin)) {
        if (fl_now() >= deadline || (!session->host.stopping && (session->err->status != FL_OK ||
                                                                 *session->recorder->interrupted)))
            return false;
        serve(session, 10);
    }
    return true;
}

static void converse(struct session *session) {
    const fl_recorder *recorder = session->recorder;
    fl_host_greet(&session->host, session->err);
    if (serve_for(session, recorder->duration))
        return;
    fl_host_stop(&session->host, session->err);
    if (serve_for(session, stop_deadline))
        return;
    fl_note(recorder->log, "%s did not obey stop within %g s, and was ended", recorder->name,
            stop_deadline);
    session->forced = true;
    fl_plugin_signal(session->plugin, SIGTERM);
    serve_for(session, term_deadline);
}

static void judge(const struct session *session, int status) {
    const char *name = session->recorder->name;
    if (WIFSIGNALED(status))
        fl_fail_machine(session->err, "%s crashed: %s (signal %d)", name,
                        strsignal(WTERMSIG(status)), WTERMSIG(status));
    else if (WEXITSTATUS(status) != 0)
        fl_fail_machine(session->err, "%s failed with exit status %d", name, WEXITSTATUS(status));
    else if (fl_leap_waiting(&session->inbox))
        fl_fail_machine(session->err, "%s: stdout: it ended in the middle of a frame", name);
}

bool fl_record(fl_recorder *recorder, fl_plugin *plugin, fl_error *err) {
    struct session session = {.recorder = recorder,
                              .plugin = plugin,
                              .host = {.camera = recorder->camera, .parts = recorder->parts},
                              .start = fl_now(),
                              .err = err};
    converse(&session);
    // What it wrote last is still in the pipes. A child that it left could fill them for ever.
    fl_plugin_signal(plugin, SIGKILL);
    for (int reads = 0; reads < 64 && serve(&session, 0); reads++) {
    }
    end_remark(&session);
    const int status = fl_plugin_finish(plugin);
    if (!session.forced)
        judge(&session, status);
    fl_leap_free(&session.inbox);
    fl_leap_free(&session.host.outbox);
    return err->status == FL_OK;
}
