#include "cli/cli.h"
#include "core/plain.h"
#include "puppetry/recorder.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static volatile sig_atomic_t interrupted;

static void interrupt(int signal) {
    interrupted = signal;
}

static void catch_signals(void) {
    const struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (int i = 0; i < FL_COUNT(endings); i++)
        sigaction(endings[i], &action, NULL);
    signal(SIGCHLD, SIG_DFL); // were it ignored, the plug-in's exit status would be lost
}

// An earlier take stays whole until the plug-in has started.
static FILE *open_take(fl_run *run) {
    const char *path = run->args.output;
    for (int i = 0; i < run->args.inputs.count; i++) {
        if (fl_same_file(path, run->args.inputs.names[i])) {
            fl_fail(&run->err, "%s is one of the inputs, and will not be overwritten", path);
            return NULL;
        }
    }
    FILE *take = strcmp(path, "-") == 0 ? stdout : fopen(path, "ae");
    if (!take)
        fl_error_set(&run->err,
                     errno == ENOENT || errno == EISDIR ? FL_BAD_INPUT : FL_MACHINE_FAILED,
                     "cannot write %s: %s", path, strerror(errno));
    return take;
}

static void report(fl_run *run, const fl_recorder *recorder) {
    const char *plural = recorder->messages == 1 ? "" : "s";
    if (run->err.status != FL_OK) {
        const fl_error cause = run->err;
        run->err.status = FL_OK;
        fl_error_set(&run->err, cause.status, "%s; %s keeps the %ld message%s so far",
                     cause.message, recorder->path, recorder->messages, plural);
    } else if (recorder->messages == 0) {
        fl_warn(&run->log, "%s sent no messages", recorder->name);
    } else {
        fl_note(&run->log, "%s: %ld message%s in %.2f s", recorder->path, recorder->messages,
                plural, recorder->last_arrival);
    }
}

static bool record(fl_run *run) {
    const fl_args *args = &run->args;
    const char **words = FL_NEW(&run->arena, const char *, args->inputs.count + 1, &run->err);
    const bool existed = access(args->output, F_OK) == 0;
    FILE *take = words ? open_take(run) : NULL;
    if (!take)
        return false;
    memcpy(words, args->inputs.names, (size_t)args->inputs.count * sizeof *words);
    const double duration = args->load.playback.duration;
    fl_recorder recorder = {.name = fl_path_name(words[0]),
                            .path = args->output,
                            .take = take,
                            .remarks = stderr,
                            .duration = duration > 0 ? duration : FL_MAX_SECONDS,
                            .camera = args->camera,
                            .parts = args->parts,
                            .interrupted = &interrupted,
                            .log = &run->log};
    catch_signals();
    fl_plugin plugin;
    if (fl_plugin_start(&plugin, words, &run->err)) {
        if (take != stdout && fl_is_file(args->output) && ftruncate(fileno(take), 0) != 0)
            fl_fail_machine(&run->err, "cannot write %s: %s", args->output, strerror(errno));
        fl_record(&recorder, &plugin, &run->err);
        report(run, &recorder);
    } else if (take != stdout && !existed) {
        unlink(args->output);
    }
    if (take != stdout && fclose(take) != 0)
        fl_fail_machine(&run->err, "cannot write %s: %s", args->output, strerror(errno));
    return run->err.status == FL_OK;
}

const fl_command fl_record_command = {
    "record",
    "-o TAKE -- PLUGIN",
    "record a Second Life Puppetry plug-in",
    "Starts PLUGIN with the arguments that follow it, plays the viewer's part, and writes each\n"
    "message with its arrival time as a line of JSON. It ends after --duration, on Ctrl-C, or "
    "when\n"
    "the plug-in does. A plug-in is a program with all your rights: run only those that you trust.",
    FL_RECORD,
    record};
