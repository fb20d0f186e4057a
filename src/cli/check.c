#include "bake/legibility.h"
#include "bake/trial.h"
#include "cli/cli.h"
#include "proof/baseline.h"
#include "proof/json.h"
#include "proof/reports.h"

#include <stdlib.h>
#include <string.h>

// The inputs, with folders opened.
struct inputs {
    fl_listing paths;
    const char *base; // the folder that holds them all
    bool several;     // so that each has a folder of proof to itself
};

static bool widen_base(fl_run *run, const char *path, const char **base) {
    const char *folder = fl_is_folder(path) ? path : fl_path_folder(&run->arena, path, &run->err);
    char real[PATH_MAX];
    if (!folder || !realpath(folder, real))
        return folder != NULL; // its error comes when it is loaded
    if (!*base)
        *base = fl_arena_text(&run->arena, real, &run->err);
    for (const char *way; *base && (way = fl_path_from(&run->arena, *base, real, &run->err)) &&
                          strncmp(way, "../", 3) == 0;)
        *base = fl_path_folder(&run->arena, *base, &run->err);
    return run->err.status == FL_OK;
}

static bool add_input(fl_run *run, struct inputs *all, const char *path) {
    for (int i = 0; i < all->paths.count; i++)
        if (fl_same_file(all->paths.names[i], path))
            return true;
    return fl_listing_add(&run->arena, &all->paths, path, &run->err);
}

static bool gather(fl_run *run, struct inputs *all) {
    const fl_listing given = run->args.inputs;
    *all = (struct inputs){.several = given.count > 1 || fl_is_folder(given.names[0])};
    for (int i = 0; i < given.count; i++) {
        fl_listing found = {&given.names[i], 1};
        if (fl_is_folder(given.names[i]) &&
            !fl_list_checkable(given.names[i], &found, &run->arena, &run->err))
            return false;
        if (found.count == 0)
            return fl_fail(&run->err, "%s holds no score, actor file or skeleton", given.names[i]);
        for (int k = 0; k < found.count; k++)
            add_input(run, all, found.names[k]);
        if (!widen_base(run, given.names[i], &all->base))
            return false;
    }
    all->base = all->base ? all->base : ".";
    return true;
}

// The art is loaded only if an invariant needs it. For the HTML report it is wanted, but not
// needed: without it the pictures show bones.
static const fl_scene *load(fl_run *run, const char *path, fl_arena *arena, fl_error *err) {
    fl_load_def def = run->args.load;
    def.path = path;
    def.skip_missing = true;
    const fl_scene *scene = fl_scene_load(&def, arena, err);
    def.pixels = true;
    def.log = NULL;
    if (scene && fl_scene_needs_pixels(scene)) {
        def.skip_missing = run->args.load.skip_missing;
        return fl_scene_load(&def, arena, err);
    }
    if (!scene || !run->args.html)
        return scene;
    fl_error artless = {0};
    const fl_scene *painted = fl_scene_load(&def, arena, &artless);
    if (!painted)
        fl_note(&run->log, "the report's pictures will have no art: %s", artless.message);
    return painted ? painted : scene;
}

// A report keeps no absolute path, so an error names its files as seen from their subject.
static const char *without_folder(fl_run *run, const char *message, const char *path) {
    const size_t length = (size_t)(fl_path_name(path) - path);
    char *text = fl_arena_text(&run->arena, message, &run->err), *out = text;
    for (const char *in = message; text && *in;) {
        if (path[0] == '/' && length > 1 && strncmp(in, path, length) == 0)
            in += length;
        else
            *out++ = *in++;
    }
    if (text)
        *out = '\0';
    return text;
}

static bool spares_inputs(fl_run *run, const fl_input *inputs, int count, const char *proof) {
    const char *reports[] = {run->args.junit, run->args.html};
    for (int i = 0; i < FL_COUNT(reports); i++)
        for (int k = 0; reports[i] && k < count; k++)
            if (!fl_output_spares(reports[i], inputs[k].path, &run->err))
                return false;
    return !proof || fl_proof_spares(proof, inputs, count, &run->err);
}

// NULL if no proof is to be written.
static const char *proof_folder(fl_run *run, const char *label, bool several) {
    const char *proof = run->args.proof;
    return proof && several ? fl_arena_printf(&run->arena, &run->err, "%s/%s", proof, label)
                            : proof;
}

// One bad input does not hide the rest: it becomes a row, and its status is returned.
static fl_status examine(fl_run *run, const struct inputs *all, const char *path,
                         fl_subject *subject) {
    const fl_args *args = &run->args;
    const char *base = all->base;
    fl_proving how = {base,
                      args->load.rate.num ? args->load.rate : FL_BARE_RATE,
                      args->load.playback.duration,
                      .every_clip = !args->load.clip,
                      .pictures = args->html != NULL,
                      .levels = args->proof != NULL};
    *subject =
        (fl_subject){.label = fl_path_from(&run->arena, base, path, &run->err), .path = path};
    fl_arena arena = {0};
    fl_error err = {0};
    const int warnings = run->log.warnings;
    const fl_scene *scene = subject->label ? load(run, path, &arena, &err) : NULL;
    if (scene)
        fl_check_legibility(scene, &run->log);
    subject->warnings = run->log.warnings - warnings;
    how.trace = scene && args->proof && fl_scene_needs_pixels(scene);
    if (!scene)
        spares_inputs(run, (fl_input[]){{.path = path}, {.path = args->load.rules}},
                      args->load.rules ? 2 : 1, NULL);
    else if (spares_inputs(run, scene->inputs, scene->input_count,
                           proof_folder(run, subject->label, all->several)))
        fl_prove(scene, NULL, &how, subject, &run->arena, &err);
    fl_arena_free(&arena);
    if (err.status != FL_OK) {
        fprintf(stderr, "footlight: %s\n", err.message);
        subject->error = without_folder(run, err.message, path);
    }
    return err.status;
}

// A subject's earlier proof is in a folder of its own, or else in the baseline's one file.
static bool compare(fl_run *run, const fl_report *one) {
    const char *folder = run->args.baseline, *label = one->subjects->label;
    const char *path =
        fl_arena_printf(&run->arena, &run->err, "%s/%s/invariants.json", folder, label);
    if (path && !fl_is_file(path))
        path = fl_arena_printf(&run->arena, &run->err, "%s/invariants.json", folder);
    fl_precedents precedents = {0};
    if (!path ||
        (fl_is_file(path) && !fl_read_precedents(path, &precedents, &run->arena, &run->err)))
        return false;
    if (fl_apply_baseline(one, precedents) == 0 && !one->subjects->error)
        fl_note(&run->log, "%s has no earlier proof of %s, which is judged on its own", folder,
                label);
    int count;
    const char *lost = one->subjects->error ? NULL : fl_first_lost_row(one, precedents, &count);
    if (lost) {
        fl_warn(&run->log, "%d of the baseline's rows are no longer checked, such as %s", count,
                lost);
        one->subjects->warnings++;
    }
    return true;
}

static bool write_reports(fl_run *run, const fl_report *report, bool several) {
    const fl_args *args = &run->args;
    bool ok = true;
    for (int i = 0; ok && args->proof && i < report->count; i++) {
        const fl_report one = fl_report_only(report, i);
        const char *folder = proof_folder(run, one.subjects->label, several);
        // An input that could not be read leaves its earlier proof alone.
        ok = folder && (one.subjects->error || fl_write_proof(&one, folder, &run->err));
    }
    if (args->json)
        ok = fl_json_print(fl_invariants_json(report), stdout, &run->err) && ok;
    else if (several || !report->subjects->error)
        fl_print_report(report, stdout);
    return ok && (!args->junit || fl_write_junit(report, args->junit, &run->err)) &&
           (!args->html || fl_write_html(report, args->html, &run->err)) && fl_run_flush(run);
}

static bool check(fl_run *run) {
    const fl_args *args = &run->args;
    struct inputs all;
    if (args->baseline && !fl_is_folder(args->baseline))
        return fl_fail(&run->err, "--baseline: there is no folder %s; `check --proof` makes one",
                       args->baseline);
    if (args->junit && args->html && strcmp(args->junit, args->html) == 0)
        return fl_fail(&run->err, "--junit and --html both name %s", args->html);
    if (!gather(run, &all))
        return false;
    const fl_report report = {FL_NEW(&run->arena, fl_subject, all.paths.count, &run->err),
                              all.paths.count, args->strict, args->shaping};
    int status = FL_OK;
    for (int i = 0; i < report.count && run->err.status == FL_OK; i++) {
        status = fl_maxi(status, (int)examine(run, &all, all.paths.names[i], &report.subjects[i]));
        const fl_report one = fl_report_only(&report, i);
        if (args->baseline && run->err.status == FL_OK)
            compare(run, &one);
    }
    if (run->err.status != FL_OK || !write_reports(run, &report, all.several))
        return false;
    run->err.status = (fl_status)fl_maxi(status, fl_report_ok(&report) ? FL_OK : FL_FAILED_CHECK);
    return run->err.status == FL_OK;
}

const fl_command fl_check_command = {
    "check",
    "INPUT...",
    "measure invariants; exit 1 if one fails",
    "Measures each input's invariants, painting only what they need and writing files only where\n"
    "asked. A bare rig is taken through every clip at 60 fps. A folder means its scores, its "
    "actor\n"
    "files and the skeletons that no actor file names, at any depth.",
    FL_CHECK,
    check};
