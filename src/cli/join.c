#include "bake/join.h"
#include "cli/film.h"
#include "cli/interrupt.h"
#include "core/plain.h"

static bool publish(fl_run *run, const fl_docket *docket, const char *folder) {
    const fl_args *args = &run->args;
    if (!*docket->verdict) {
        if (folder)
            fl_warn(&run->log, "every shard was rendered without proof, so the film has none");
    } else if (!args->quiet || (args->strict && docket->fails_strictly)) {
        fl_print_verdict(folder, docket->verdict);
    }
    if (args->strict && (docket->fails_strictly || !*docket->verdict))
        fl_error_set(&run->err, FL_FAILED_CHECK, "the film is written, but --strict fails it");
    return run->err.status == FL_OK;
}

static bool join(fl_run *run) {
    const fl_args *args = &run->args;
    for (int i = 0; i < args->inputs.count; i++)
        if (!fl_output_spares(args->output, args->inputs.names[i], &run->err))
            return false;
    fl_shard_set set;
    if (!fl_gather_shards(args->inputs, &set, &run->arena, &run->err))
        return false;
    const char *folder = args->proof ? args->proof : fl_run_proof_beside(run, args->output);
    fl_proof_draft draft = {0};
    const volatile sig_atomic_t *cancel = fl_hold_signals(args->output);
    bool ok = (!folder || !*set.docket.verdict ||
               fl_draft_proof(&draft, &set.docket.proof, folder, &run->err)) &&
              fl_join_shards(&set, args->output, cancel, &run->err);
    ok = fl_settle_proof(&draft, ok, &run->err);
    fl_release_signals();
    if (ok && !args->quiet)
        fl_print_plain(stderr, "%s: %d frames from %d shards\n", args->output,
                       set.docket.frame_count, set.docket.total);
    return ok && publish(run, &set.docket, folder);
}

const fl_command fl_join_command = {
    "join",
    "SHARD... -o OUT",
    "make one film of the shards of a render",
    "Takes every shard of `render --shard I/N`, in any order. Their video is copied, so OUT has "
    "their\n"
    "format. Sound, subtitles and proof are as if the film had been rendered whole.",
    FL_JOIN,
    join};
