#include "media/video.h"

#include "core/limits.h"
#include "core/names.h"
#include "core/vec.h"
#include "media/recipe.h"

#include <errno.h>
#include <libavutil/cpu.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

struct fl_video {
    fl_sink sink;
};

static const struct {
    const char *extension;
    const fl_writer *writer;
} formats[] = {
    {".mp4", &fl_mp4_writer}, {".webm", &fl_webm_writer}, {".mov", &fl_mov_writer},
    {".gif", &fl_gif_writer}, {".png", &fl_png_writer},   {".y4m", &fl_y4m_writer},
};

static const char *const presets[] = {"ultrafast", "superfast", "veryfast", "faster",   "fast",
                                      "medium",    "slow",      "slower",   "veryslow", "placebo"};

static bool is_stdout(const char *path) {
    return strcmp(path, "-") == 0;
}

static const fl_writer *find_writer(const char *path, fl_error *err) {
    char known[64] = "";
    for (int i = 0; i < FL_COUNT(formats); i++) {
        if (strcasecmp(is_stdout(path) ? ".y4m" : fl_path_extension(path), formats[i].extension) ==
            0)
            return formats[i].writer;
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s, ", formats[i].extension);
    }
    fl_fail(err, "%s: unknown format; expected a name ending in %sor - for stdout", path, known);
    return NULL;
}

const fl_recipe *fl_recipe_for(const char *path) {
    fl_error unknown = {0};
    const fl_writer *writer = find_writer(path, &unknown);
    return writer ? writer->recipe : NULL;
}

bool fl_video_has_tracks(const char *path) {
    return fl_recipe_for(path) != NULL;
}

static bool check_settings(const fl_video_def *def, fl_error *err) {
    if (fl_names_find(FL_TABLE(presets), def->preset) < 0)
        return fl_fail(err, "unknown preset \"%s\"%s", def->preset,
                       fl_names_hint(FL_TABLE(presets), def->preset).text);
    if (!(def->crf >= 0 && def->crf <= 51))
        return fl_fail(err, "expected a CRF from 0 to 51, not %g", def->crf);
    if (fl_mini(def->width, def->height) < 1 ||
        fl_maxi(def->width, def->height) > FL_MAX_FRAME_SIDE)
        return fl_fail(err, "expected 1 to %d pixels a side, not %dx%d", FL_MAX_FRAME_SIDE,
                       def->width, def->height);
    if (def->rate.num < 1 || def->rate.den < 1)
        return fl_fail(err, "expected a frame rate above 0, not %d/%d", def->rate.num,
                       def->rate.den);
    if (def->threads < 0)
        return fl_fail(err, "expected 0 or more threads, not %d", def->threads);
    if (def->first < 0 || def->count < 1)
        return fl_fail(err, "%s: there are no frames to write", def->path);
    return true;
}

static bool check_place(const char *path, fl_error *err) {
    if (is_stdout(path))
        return !isatty(STDOUT_FILENO) ||
               fl_fail(err, "will not write video to a terminal; pipe or redirect it");
    if (fl_is_folder(path))
        return fl_fail(err, "cannot write %s: it is a folder", path);
    if (access(path, F_OK) == 0 && !fl_is_file(path))
        return true; // a pipe or device, which is written in place
    fl_arena arena = {0};
    const char *folder = fl_path_folder(&arena, path, err);
    bool ok = folder != NULL;
    if (ok && !fl_is_folder(folder))
        ok = fl_fail(err, "cannot write %s: its folder does not exist", path);
    if (ok && access(folder, W_OK) != 0)
        ok = fl_fail_machine(err, "cannot write %s: %s", path, strerror(errno));
    fl_arena_free(&arena);
    return ok;
}

bool fl_video_check(const fl_video_def *def, fl_error *err) {
    const fl_writer *writer = find_writer(def->path, err);
    return writer && check_settings(def, err) &&
           (!writer->check || writer->check(writer, def, err)) && check_place(def->path, err);
}

bool fl_sink_check(const fl_sink *sink, fl_error *err) {
    const char *name = is_stdout(sink->def.path) ? "to stdout" : sink->def.path;
    return !ferror(sink->output.file) ||
           fl_fail_machine(err, "cannot write %s: %s", name, strerror(errno));
}

static bool start(fl_video *video, fl_error *err) {
    const fl_writer *writer = video->sink.writer;
    fl_sink *sink = &video->sink;
    if (sink->def.transparent && !writer->keeps_alpha) {
        fl_note(sink->def.log,
                "%s has no alpha, so the background is laid over black; .webm, .mov, .gif and "
                ".png keep it",
                writer->name);
        sink->def.transparent = false;
    }
    if (sink->def.sound.read && !writer->recipe)
        fl_note(sink->def.log, "%s has no sound; .mp4, .webm and .mov keep it", writer->name);
    if (writer->state_size && !(sink->state = calloc(1, writer->state_size)))
        return fl_fail_memory(err);
    if (is_stdout(sink->def.path))
        sink->output.file = stdout;
    else if (!writer->many_files && !fl_output_open(&sink->output, sink->def.path, err))
        return false;
    return !writer->open || writer->open(sink, err);
}

fl_video *fl_video_open(const fl_video_def *def, fl_error *err) {
    if (!fl_video_check(def, err))
        return NULL;
    fl_video *video = calloc(1, sizeof *video);
    if (!video) {
        fl_fail_memory(err);
        return NULL;
    }
    video->sink.writer = find_writer(def->path, err);
    video->sink.def = *def;
    video->sink.effort = fl_names_find(FL_TABLE(presets), def->preset);
    if (start(video, err))
        return video;
    fl_video_free(video);
    return NULL;
}

fl_video_needs fl_video_needs_of(const fl_video *video) {
    // Beside an encoder, painting is at most a quarter of the work.
    enum { CORES_PER_PAINTER = 4, MOST_PAINTERS = 16 };
    const fl_writer *writer = video->sink.writer;
    const int painters = av_cpu_count() / (writer->light ? 1 : CORES_PER_PAINTER);
    const bool alpha = video->sink.def.transparent;
    return (fl_video_needs){writer->takes_yuv && !alpha, alpha, writer->many_files,
                            fl_mini(fl_maxi(painters, 1), MOST_PAINTERS)};
}

bool fl_video_write(fl_video *video, int index, const fl_video_frame *frame, fl_error *err) {
    return video->sink.writer->write(&video->sink, index, frame, err);
}

bool fl_video_finish(fl_video *video, fl_error *err) {
    fl_sink *sink = &video->sink;
    if (video->sink.writer->finish && !video->sink.writer->finish(sink, err))
        return false;
    if (is_stdout(sink->def.path))
        return fflush(stdout) == 0 || fl_sink_check(sink, err);
    return video->sink.writer->many_files || fl_output_commit(&sink->output, err);
}

void fl_video_free(fl_video *video) {
    if (!video)
        return;
    if (video->sink.state && video->sink.writer->close)
        video->sink.writer->close(&video->sink);
    if (!is_stdout(video->sink.def.path))
        fl_output_discard(&video->sink.output);
    free(video->sink.state);
    free(video);
}
