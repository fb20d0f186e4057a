#include "bake/screening.h"
#include "bake/soundtrack.h"
#include "bake/take.h"
#include "cli/clip_names.h"
#include "cli/film.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "core/plain.h"
#include "media/video.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// One film to bake.
struct job {
    fl_take take; // first, since the film has one context for all its calls
    fl_run *run;
    fl_progress progress;
    const char *output, *proof; // `proof` is NULL for none
    fl_box framing;             // empty to frame the film itself
    fl_film_def film;
    fl_subject subject; // has no label unless the film is proved
    fl_hearing hearing;
    fl_docket docket; // every film's proof is gathered here, though only a shard keeps it
    fl_proof_draft draft;
    bool failed; // an invariant did
    fl_run_stats stats;
};

static void report_progress(void *context, int done, int total) {
    fl_progress_update(&((struct job *)context)->progress, done, total);
}

static bool choose_frames(fl_run *run, const fl_scene *scene, fl_film_def *film) {
    const int number = run->args.shard.number, total = run->args.shard.total;
    fl_frame_range range;
    if (!fl_run_frames(run, scene, &range))
        return false;
    film->first = total ? fl_shard_start(scene->frame_count, number, total) : range.first;
    film->last = total ? fl_shard_start(scene->frame_count, number + 1, total) - 1 : range.last;
    return total <= scene->frame_count ||
           fl_fail(&run->err, "--shard: %s has only %d frames to share among %d shards",
                   scene->path, scene->frame_count, total);
}

static bool describe_film(fl_run *run, const fl_scene *scene, struct job *job) {
    const fl_args *args = &run->args;
    fl_film_def *film = &job->film;
    *film = fl_take_film(scene, &job->take, job->output);
    if (args->load.draft)
        film->preset = "ultrafast";
    film->preset = args->preset ? args->preset : film->preset;
    film->crf = args->crf < 0 ? film->crf : args->crf;
    film->threads = args->threads;
    film->progress = report_progress;
    film->log = &run->log;
    film->stats = &job->stats.film;
    return choose_frames(run, scene, film) && fl_run_check_output(run, scene, job->output, NULL) &&
           fl_film_check(film, &run->err) && fl_run_check_film(run, scene, film, job->proof);
}

// All but the sound, which is heard as it is mixed for the film.
static bool prove(fl_run *run, fl_stage *stage, struct job *job) {
    const char *path = stage->scene->path;
    const fl_rate rate = run->args.load.rate;
    const fl_proving how = {.base = fl_path_folder(&run->arena, path, &run->err),
                            .bare_rate = rate.num ? rate : FL_BARE_RATE,
                            .levels = job->proof != NULL,
                            .trace = run->args.proof != NULL,
                            .hearing = &job->hearing};
    job->subject =
        (fl_subject){.label = fl_path_name(path), .path = path, .warnings = run->log.warnings};
    const bool ok =
        how.base && fl_prove(stage->scene, stage, &how, &job->subject, &run->arena, &run->err);
    if (job->hearing.levels)
        job->film.listener = (fl_listener){fl_hearing_hear, &job->hearing};
    return ok;
}

static const char *describe_verdict(fl_run *run, const fl_report *report) {
    fl_bytes text = {0};
    FILE *file = open_memstream(&text.data, &text.size);
    if (file) {
        fprintf(file, "%s\n", fl_describe_counts(report).text);
        fl_print_problems(report, file);
    }
    const bool ok = (file && fclose(file) == 0) || fl_fail_memory(&run->err);
    const char *kept = ok ? fl_arena_text(&run->arena, text.data, &run->err) : NULL;
    free(text.data);
    return kept;
}

static bool judge(fl_run *run, struct job *job) {
    fl_subject *subject = &job->subject;
    if (job->hearing.levels && !fl_hearing_conclude(&job->hearing, subject->label, subject->trials,
                                                    &run->arena, &run->err))
        return false;
    const fl_report report = {subject, 1, run->args.strict, run->args.shaping};
    job->failed = !fl_report_ok(&report);
    job->docket.fails_strictly = !fl_report_ok(&(fl_report){subject, 1, true, ""});
    job->docket.verdict = describe_verdict(run, &report);
    return job->docket.verdict &&
           fl_print_proof(&report, &job->docket.proof, &run->arena, &run->err);
}

static bool conclude(void *context, fl_error *err) {
    struct job *job = context;
    const double began = fl_thread_seconds();
    const bool ok = !job->subject.label || judge(job->run, job);
    const double spent = fl_thread_seconds() - began;
    job->stats.proof += spent;
    job->stats.film.encode -= spent; // which the bake would take it for
    return ok &&
           (!job->proof || fl_draft_proof(&job->draft, &job->docket.proof, job->proof, err)) &&
           (!job->film.parcel || fl_docket_write(job->docket, job->film.parcel, err));
}

static bool open_parcel(fl_run *run, const fl_scene *scene, struct job *job) {
    return fl_run_docket(run, scene, &job->film, &job->docket) &&
           ((job->film.parcel = tmpfile()) ||
            fl_fail_machine(&run->err, "cannot make a temporary file: %s", strerror(errno)));
}

static bool bake(fl_run *run, const fl_scene *scene, struct job *job) {
    fl_film_def *film = &job->film;
    if (run->args.shard.total && fl_video_has_tracks(film->path) && !open_parcel(run, scene, job))
        return false;
    film->conclude = conclude;
    film->cancel = fl_hold_signals(job->output);
    job->progress = fl_progress_start(fl_path_name(job->output), run->args.quiet);
    const bool ok = fl_settle_proof(&job->draft, fl_film_bake(film, &run->err), &run->err);
    const double seconds = fl_progress_end(&job->progress);
    if (film->parcel)
        (void)fclose(film->parcel); // it has been copied
    fl_release_signals();
    job->stats.frames += film->last - film->first + 1;
    if (ok && !run->args.quiet)
        fl_print_plain(stderr, "%s: %d frames in %.1f s\n", job->output,
                       film->last - film->first + 1, seconds);
    return ok;
}

// Adds the CPU's time since the last lap to a stage.
static void lap(double *stage, double *since) {
    const double now = fl_process_seconds();
    *stage += now - *since;
    *since = now;
}

static bool render_one(fl_run *run, const fl_scene *scene, struct job *job) {
    if (!describe_film(run, scene, job))
        return false;
    const bool proves = job->proof || run->args.strict;
    double since = fl_process_seconds();
    fl_stage stage;
    job->take = (fl_take){.stage = &stage};
    job->hearing = (fl_hearing){.scene = scene};
    bool ok = fl_stage_open(&stage, scene, &run->err);
    stage.action = job->framing;
    lap(&job->stats.load, &since);
    ok = ok && (!proves || prove(run, &stage, job)) &&
         (!run->args.overlay || fl_take_overlay(&job->take, &run->arena, &run->err));
    lap(&job->stats.proof, &since);
    ok = ok &&
         fl_gather_soundtrack(&stage, scene->frame_count, &job->film.sound, &run->arena, &run->err);
    lap(&job->stats.cues, &since);
    ok = ok && bake(run, scene, job);
    if (ok && proves && (!run->args.quiet || job->failed))
        fl_print_verdict(job->proof, job->docket.verdict);
    job->take.stage = NULL;
    fl_stage_close(&stage);
    return ok;
}

static bool frame_every_clip(fl_run *run, fl_scene *scene, fl_box *framing) {
    const fl_library *library = scene->actors->library;
    bool ok = true;
    for (int i = 0; ok && i < library->count; i++) {
        fl_stage stage = {0};
        ok = fl_scene_play(scene, &library->clips[i], run->args.load.playback, &run->arena,
                           &run->err) &&
             fl_stage_open(&stage, scene, &run->err) && fl_stage_survey(&stage, &run->err);
        *framing = fl_box_union(*framing, stage.action);
        fl_stage_close(&stage);
    }
    return ok;
}

static bool render_every_clip(fl_run *run, fl_scene *scene, struct job *job) {
    const fl_args *args = &run->args;
    if (!scene->bare || args->load.clip)
        return fl_fail(&run->err,
                       "--all-clips is for a bare skeleton or actor file, without --clip");
    if (!strstr(args->output, "{clip}"))
        return fl_fail(
            &run->err,
            "with --all-clips the output's name must hold {clip}, as in 'out/{clip}.mp4'");
    const fl_library *library = scene->actors->library;
    if (library->count == 0)
        fl_note(&run->log, "%s has no clips, so its setup pose is written as \"setup\"",
                scene->path);
    bool failed = false;
    fl_listing names = {0};
    bool ok = frame_every_clip(run, scene, &job->framing);
    for (int i = 0; ok && i < fl_maxi(library->count, 1); i++) {
        const fl_clip *clip = library->count ? &library->clips[i] : NULL;
        const char *name = fl_safe_name(run, clip ? clip->name : "setup", &names);
        job->output = name ? fl_fill_pattern(run, args->output, name) : NULL;
        const char *folder =
            job->output ? fl_path_folder(&run->arena, job->output, &run->err) : NULL;
        if (!folder)
            return false;
        job->proof = args->proof
                         ? fl_arena_printf(&run->arena, &run->err, "%s/%s", args->proof, name)
                         : fl_run_proof_beside(run, job->output);
        ok = fl_make_folder(folder, &run->err) &&
             fl_scene_play(scene, clip, args->load.playback, &run->arena, &run->err) &&
             render_one(run, scene, job);
        job->failed = failed = failed || job->failed;
    }
    return ok;
}

static bool render(fl_run *run) {
    const fl_args *args = &run->args;
    const double began = fl_now();
    if (args->shard.total && args->frames.given)
        return fl_fail(&run->err, "give --frames or --shard, not both");
    run->args.load.sound = true;
    fl_scene *scene = fl_run_load(run, true, !args->all_clips);
    struct job job = {.run = run,
                      .output = args->output,
                      .proof = args->proof ? args->proof : fl_run_proof_beside(run, args->output),
                      .framing = fl_box_empty(),
                      .stats = {began, .load = fl_process_seconds()}};
    if (!scene ||
        !(args->all_clips ? render_every_clip(run, scene, &job) : render_one(run, scene, &job)))
        return false;
    if (args->stats)
        fl_print_stats(&job.stats, stderr);
    if (args->strict && (job.failed || run->log.warnings))
        fl_error_set(&run->err, FL_FAILED_CHECK, "the film is written, but --strict fails it");
    return run->err.status == FL_OK;
}

const fl_command fl_render_command = {"render",
                                      "INPUT -o OUT",
                                      "bake a film, with its proof",
                                      "Bakes a film. OUT's extension picks the format: .mp4, "
                                      ".webm, .mov, .gif, .y4m, or numbered PNGs\n"
                                      "such as frame-####.png; - is Y4M to standard output. Proof "
                                      "goes to OUT with .proof in place of\n"
                                      "its extension. A bare rig is framed automatically.",
                                      FL_RENDER,
                                      render};
