#include "cli/film.h"

#include "core/plain.h"
#include "media/digest.h"
#include "media/video.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <unistd.h>

const char *fl_run_proof_beside(fl_run *run, const char *output) {
    const fl_args *args = &run->args;
    const char *extension = fl_path_extension(output);
    if (args->no_proof || args->frames.given || args->load.draft || strcmp(output, "-") == 0 ||
        strcasecmp(extension, ".png") == 0)
        return NULL;
    return fl_arena_printf(&run->arena, &run->err, "%.*s.proof", (int)(extension - output), output);
}

bool fl_run_check_film(fl_run *run, const fl_scene *scene, const fl_film_def *film,
                       const char *proof) {
    const bool numbered = strcasecmp(fl_path_extension(film->path), ".png") == 0;
    for (int frame = film->first; numbered && frame <= film->last; frame++) {
        const fl_frame_path path = fl_numbered_path(film->path, frame);
        if (fl_is_file(path.text) && !fl_scene_spares(scene, path.text, &run->err))
            return false;
    }
    if (!proof || access(proof, F_OK) != 0)
        return true;
    if (!fl_is_folder(proof) || access(proof, W_OK) != 0)
        return fl_fail_machine(&run->err, "cannot write proof to %s: %s", proof,
                               strerror(fl_is_folder(proof) ? errno : ENOTDIR));
    return fl_proof_spares(proof, scene->inputs, scene->input_count, &run->err);
}

// Of their contents alone, since each host may keep them in another folder.
static const char *digest_inputs(fl_run *run, const fl_scene *scene) {
    char chain[129] = "";
    for (int i = 0; i < scene->input_count; i++) {
        char own[65];
        if (!fl_sha256_file(scene->inputs[i].path, own, &run->err))
            return NULL;
        memcpy(chain + 64, own, sizeof own);
        fl_sha256_hex(chain, 128, own);
        memcpy(chain, own, 64);
    }
    return fl_arena_printf(&run->arena, &run->err, "%.64s", chain);
}

static void describe_settings(const fl_args *args, const fl_scene *scene, const fl_film_def *film,
                              FILE *out) {
    const fl_load_def *load = &args->load;
    fprintf(out, "%dx%d, %d frames at %.9g fps, --preset %s --crf %g", film->width, film->height,
            scene->frame_count, fl_rate_fps(film->rate), film->preset, film->crf);
    if (load->background)
        fprintf(out, " --background %g,%g,%g,%g", args->background.r, args->background.g,
                args->background.b, args->background.a);
    if (scene->bare && scene->actors->play_count && scene->actors->plays->entry.clip)
        fprintf(out, " --clip %s --speed %.9g", scene->actors->plays->entry.clip->name,
                scene->actors->plays->entry.speed);
    for (int i = 0; i < load->skins.count; i++)
        fprintf(out, " --skin %s", load->skins.names[i]);
    if (args->warm_up >= 0)
        fprintf(out, " --warm-up %.9g", args->warm_up);
    if (load->alpha)
        fprintf(out, " --atlas-alpha %s", fl_alpha_names[load->alpha]);
    fprintf(out, "%s, by footlight " FL_VERSION, args->overlay ? " --overlay" : "");
}

bool fl_run_docket(fl_run *run, const fl_scene *scene, const fl_film_def *film, fl_docket *out) {
    enum { ROOM = 4096 };
    char *settings = FL_NEW(&run->arena, char, ROOM + 1, &run->err);
    FILE *file = settings ? fmemopen(settings, ROOM, "w") : NULL;
    if (!file)
        return fl_fail_memory(&run->err);
    describe_settings(&run->args, scene, film, file);
    *out = (fl_docket){.number = run->args.shard.number,
                       .total = run->args.shard.total,
                       .inputs = digest_inputs(run, scene),
                       .settings = settings,
                       .format = fl_path_extension(film->path),
                       .rate = film->rate,
                       .frame_count = scene->frame_count,
                       .heard = film->sound.count > 0,
                       .subtitles = scene->captions.list,
                       .subtitle_count = scene->captions.count};
    return (fclose(file) == 0 ||
            fl_fail(&run->err, "the options are too long for a shard to record")) &&
           out->inputs;
}

void fl_print_verdict(const char *proof, const char *verdict) {
    fl_print_plain(stderr, "%s: ", proof ? proof : "proof");
    while (*verdict) {
        const int length = (int)strcspn(verdict, "\n");
        fl_print_plain(stderr, "%.*s\n", length, verdict);
        verdict += length + (verdict[length] == '\n');
    }
}

void fl_print_stats(const fl_run_stats *stats, FILE *file) {
    const double total = fl_process_seconds();
    const struct {
        const char *name;
        double seconds;
    } stages[] = {{"load", stats->load},
                  {"proof", stats->proof},
                  {"pose", stats->film.pose},
                  {"paint", stats->film.paint},
                  {"sound", stats->cues + stats->film.mix},
                  {"encode", stats->film.encode},
                  {"total", total}};
    fprintf(file, "%-7s %9s %6s %11s\n", "stage", "CPU s", "share", "ms a frame");
    for (int i = 0; i < FL_COUNT(stages); i++)
        fprintf(file, "%-7s %9.3f %5.1f%% %11.3f\n", stages[i].name, stages[i].seconds,
                100 * stages[i].seconds / total, 1000 * stages[i].seconds / stats->frames);
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    fprintf(file, "%d frames in %.3f s, with at most %ld MiB\n", stats->frames,
            fl_now() - stats->began, usage.ru_maxrss / 1024);
}
