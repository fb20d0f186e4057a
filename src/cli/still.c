#include "bake/still.h"
#include "bake/take.h"
#include "cli/cli.h"

static bool choose_frame(fl_run *run, const fl_scene *scene, int *frame) {
    const fl_args *args = &run->args;
    if (args->frame >= 0 && args->time >= 0)
        return fl_fail(&run->err, "give --frame or --time, not both");
    *frame = args->time < 0 ? fl_maxi(args->frame, 0)
                            : (int)lround(args->time * fl_rate_fps(scene->rate));
    // The film's very end is nearest its last frame.
    if (args->time >= 0 && *frame == scene->frame_count)
        --*frame;
    return *frame < scene->frame_count ||
           fl_fail(&run->err, "%s: %s has frames 0 to %d, and lasts %g s",
                   args->time < 0 ? "--frame" : "--time", scene->path, scene->frame_count - 1,
                   fl_scene_duration(scene));
}

static bool still(fl_run *run) {
    const fl_scene *scene = fl_run_load(run, true, false);
    int frame;
    if (!scene || !fl_run_check_output(run, scene, run->args.output, ".png") ||
        !choose_frame(run, scene, &frame))
        return false;
    fl_stage stage;
    fl_take take = {.stage = &stage};
    fl_picture picture;
    const bool ok =
        fl_stage_open(&stage, scene, &run->err) &&
        (!run->args.overlay || fl_take_overlay(&take, &run->arena, &run->err)) &&
        fl_take_picture(&take, frame, &run->arena, &picture, &run->err) &&
        fl_still_bake(&picture, scene->width, scene->height, run->args.output, &run->err);
    fl_stage_close(&stage);
    return ok;
}

const fl_command fl_still_command = {
    "still",
    "INPUT -o X.png",
    "paint one frame",
    "Paints one frame, exactly as `render` would. A bare rig with no --clip shows its setup pose.",
    FL_STILL,
    still};
