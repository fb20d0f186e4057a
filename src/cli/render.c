#include "bake/film.h"
#include "bake/soundtrack.h"
#include "bake/take.h"
#include "bake/trial.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "proof/reports.h"

#include <string.h>
#include <strings.h>

// One film to bake.
struct job {
    fl_take take; // first, since the film has one context for its pictures and its progress
    fl_progress progress;
    const char *output, *proof; // `proof` is NULL for none
    fl_box framing;             // empty to frame the film itself
    bool failed;                // an invariant did
};

static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    interrupted = number;
}

static void report_progress(void *context, int done, int total) {
    fl_progress_update(&((struct job *)context)->progress, done, total);
}

static bool describe_film(fl_run *run, const fl_scene *scene, struct job *job, fl_film_def *film) {
    const fl_args *args = &run->args;
    fl_frame_range range;
    if (!fl_run_frames(run, scene, &range))
        return false;
    *film = fl_take_film(scene, &job->take, job->output);
    film->first = range.first;
    film->last = range.last;
    film->preset = args->preset ? args->preset : film->preset;
    film->crf = args->crf < 0 ? film->crf : args->crf;
    film->threads = args->threads;
    film->progress = report_progress;
    film->cancel = &interrupted;
    film->log = &run->log;
    return fl_run_check_output(run, scene, job->output, NULL) && fl_film_check(film, &run->err);
}

// An interrupted bake clears up after itself, and only then dies of the signal.
static bool bake(fl_run *run, const fl_film_def *film, struct job *job) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    void (*before[FL_COUNT(signals)])(int);
    for (int i = 0; i < FL_COUNT(signals); i++)
        if ((before[i] = signal(signals[i], interrupt)) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    job->progress = fl_progress_start(fl_path_name(job->output), run->args.quiet);
    const bool ok = fl_film_bake(film, &run->err);
    const double seconds = fl_progress_end(&job->progress);
    for (int i = 0; i < FL_COUNT(signals); i++)
        signal(signals[i], before[i]);
    if (interrupted)
        raise(interrupted);
    if (ok && !run->args.quiet)
        fprintf(stderr, "%s: %d frames in %.1f s\n", job->output, film->last - film->first + 1,
                seconds);
    return ok;
}

static bool prove(fl_run *run, fl_stage *stage, const struct job *job, fl_subject *subject) {
    const char *path = stage->scene->path;
    const fl_rate rate = run->args.load.rate;
    const fl_proving how = {.base = fl_path_folder(&run->arena, path, &run->err),
                            .bare_rate = rate.num ? rate : FL_BARE_RATE,
                            .levels = job->proof != NULL,
                            .trace = run->args.proof != NULL};
    *subject =
        (fl_subject){.label = fl_path_name(path), .path = path, .warnings = run->log.warnings};
    return how.base && fl_prove(stage->scene, stage, &how, subject, &run->arena, &run->err);
}

static bool publish(fl_run *run, fl_subject *subject, struct job *job) {
    const fl_report report = {subject, 1, run->args.strict, run->args.shaping};
    if (job->proof && !fl_write_proof(&report, job->proof, &run->err))
        return false;
    job->failed = !fl_report_ok(&report);
    if (!run->args.quiet || job->failed) {
        fprintf(stderr, "%s: %s\n", job->proof ? job->proof : "proof",
                fl_describe_counts(&report).text);
        fl_print_problems(&report, stderr);
    }
    return true;
}

static bool render_one(fl_run *run, const fl_scene *scene, struct job *job) {
    fl_film_def film;
    if (!describe_film(run, scene, job, &film))
        return false;
    const bool proves = job->proof || run->args.strict;
    fl_stage stage;
    fl_subject subject;
    job->take = (fl_take){.stage = &stage};
    bool ok = fl_stage_open(&stage, scene, &run->err);
    stage.action = job->framing;
    ok = ok && (!proves || prove(run, &stage, job, &subject)) &&
         (!run->args.overlay || fl_take_overlay(&job->take, &run->arena, &run->err)) &&
         fl_gather_soundtrack(&stage, scene->frame_count, &film.sound, &run->arena, &run->err) &&
         bake(run, &film, job) && (!proves || publish(run, &subject, job));
    job->take.stage = NULL;
    fl_stage_close(&stage);
    return ok;
}

// Proof goes beside a whole film in one file. For anything else it must be asked for.
static const char *proof_beside(fl_run *run, const char *output) {
    const char *extension = fl_path_extension(output);
    if (run->args.no_proof || run->args.frames.given || strcmp(output, "-") == 0 ||
        strcasecmp(extension, ".png") == 0)
        return NULL;
    return fl_arena_printf(&run->arena, &run->err, "%.*s.proof", (int)(extension - output), output);
}

// A clip's name as a file's, safe on any system and unlike the `taken` ones in any letter case.
static const char *safe_name(fl_run *run, const char *clip, fl_listing *taken) {
    char *plain = fl_arena_printf(&run->arena, &run->err, "%.180s", *clip ? clip : "clip");
    for (char *c = plain; c && *c; c++)
        if ((unsigned char)*c < ' ' || strchr("/\\:*?\"<>|#", *c) ||
            (c == plain && strchr(".-", *c)))
            *c = c == plain ? '_' : '-';
    const char *name = plain;
    for (int i = 0, n = 1; name && i < taken->count; i++)
        if (strcasecmp(name, taken->names[i]) == 0) {
            name = fl_arena_printf(&run->arena, &run->err, "%s-%d", plain, ++n);
            i = -1;
        }
    return fl_listing_add(&run->arena, taken, name, &run->err) ? name : NULL;
}

static const char *fill_pattern(fl_run *run, const char *pattern, const char *name) {
    const char *path = "";
    for (const char *hole; path && (hole = strstr(pattern, "{clip}"));
         pattern = hole + strlen("{clip}"))
        path = fl_arena_printf(&run->arena, &run->err, "%s%.*s%s", path, (int)(hole - pattern),
                               pattern, name);
    return path ? fl_arena_printf(&run->arena, &run->err, "%s%s", path, pattern) : NULL;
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

static bool render_every_clip(fl_run *run, fl_scene *scene, bool *failed) {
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
    struct job job = {.framing = fl_box_empty()};
    fl_listing names = {0};
    bool ok = frame_every_clip(run, scene, &job.framing);
    for (int i = 0; ok && i < fl_maxi(library->count, 1); i++) {
        const fl_clip *clip = library->count ? &library->clips[i] : NULL;
        const char *name = safe_name(run, clip ? clip->name : "setup", &names);
        job.output = name ? fill_pattern(run, args->output, name) : NULL;
        const char *folder = job.output ? fl_path_folder(&run->arena, job.output, &run->err) : NULL;
        if (!folder)
            return false;
        job.proof = args->proof
                        ? fl_arena_printf(&run->arena, &run->err, "%s/%s", args->proof, name)
                        : proof_beside(run, job.output);
        ok = fl_make_folder(folder, &run->err) &&
             fl_scene_play(scene, clip, args->load.playback, &run->arena, &run->err) &&
             render_one(run, scene, &job);
        *failed = *failed || job.failed;
    }
    return ok;
}

static bool render(fl_run *run) {
    const fl_args *args = &run->args;
    if (args->proof && args->no_proof)
        return fl_fail(&run->err, "give --proof or --no-proof, not both");
    run->args.load.sound = true;
    fl_scene *scene = fl_run_load(run, true, !args->all_clips);
    struct job job = {.output = args->output,
                      .proof = args->proof ? args->proof : proof_beside(run, args->output),
                      .framing = fl_box_empty()};
    if (!scene || !(args->all_clips ? render_every_clip(run, scene, &job.failed)
                                    : render_one(run, scene, &job)))
        return false;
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
