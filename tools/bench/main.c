// footlight-bench: times posing or painting alone, with no loading and no encoder.
#include "bake/take.h"
#include "core/tool.h"
#include "load/load.h"
#include "paint/painter.h"

#include <stdio.h>

struct request {
    const char *score;
    bool paints;
};

static void print_help(void) {
    puts("usage: footlight-bench SCORE [--paint]\n\n"
         "Prints the milliseconds of CPU that a frame takes to pose, with its vertices and its "
         "list\n"
         "of draws. With --paint, those that it takes to paint and convert to yuv420p.");
}

// Adds the seconds of painting, or without a painter those of the whole pass.
static bool play(fl_stage *stage, fl_painter *painter, double *seconds, fl_error *err) {
    fl_take take = {.stage = stage};
    fl_arena arena = {0};
    bool ok = true;
    double began = fl_thread_seconds();
    for (int i = 0; ok && i < stage->scene->frame_count; i++) {
        fl_picture picture;
        fl_yuv planes;
        fl_arena_reset(&arena);
        ok = fl_take_picture(&take, i, &arena, &picture, err);
        if (!ok || !painter)
            continue;
        began = fl_thread_seconds();
        ok = fl_painter_paint_yuv(painter, &picture, &planes, err);
        *seconds += fl_thread_seconds() - began;
    }
    if (!painter)
        *seconds += fl_thread_seconds() - began;
    fl_arena_free(&arena);
    return ok;
}

static bool measure(fl_stage *stage, fl_painter *painter, fl_error *err) {
    double seconds = 0;
    int64_t frames = 0;
    bool ok = fl_stage_prepare_camera(stage, err);
    while (ok && seconds < 0.5) {
        ok = play(stage, painter, &seconds, err);
        frames += stage->scene->frame_count;
    }
    if (ok)
        printf("%.4f ms a frame\n", 1000 * seconds / (double)frames);
    return ok;
}

static bool run(fl_arena *arena, const void *given, fl_error *err) {
    const struct request *request = given;
    if (!request->score)
        return fl_fail(err, "expected a SCORE; see --help");
    const fl_scene *scene =
        fl_scene_load(&(fl_load_def){.path = request->score, .pixels = true}, arena, err);
    if (!scene)
        return false;
    fl_painter *painter = NULL;
    if (request->paints && !(painter = fl_painter_new(scene->width, scene->height, NULL, err)))
        return false;
    fl_stage stage;
    const bool ok = fl_stage_open(&stage, scene, err) && measure(&stage, painter, err);
    fl_stage_close(&stage);
    fl_painter_free(painter);
    return ok;
}

int main(int count, char **arguments) {
    struct request request = {0};
    const fl_tool_option options[] = {{"--paint", NULL, &request.paints}};
    return fl_tool_main(&(fl_tool){"footlight-bench", "score", &request.score, options,
                                   FL_COUNT(options), print_help, run, &request},
                        count, arguments);
}
