#include "bake/sheet.h"
#include "bake/take.h"
#include "cli/cli.h"

enum { USUAL_CELLS = 24 };

static bool choose_frames(fl_run *run, const fl_scene *scene, fl_sheet_def *def) {
    fl_frame_range range;
    if (!fl_run_frames(run, scene, &range))
        return false;
    const int span = range.last - range.first;
    const int every = run->args.every > 0 ? run->args.every
                                          : fl_maxi((span + 1 + USUAL_CELLS / 2) / USUAL_CELLS, 1);
    def->frame_count = span / every + 1;
    if (def->frame_count > FL_MAX_SHEET_FRAMES)
        return fl_fail(&run->err,
                       "that is %d frames, and a sheet holds %d; raise --every or narrow --frames",
                       def->frame_count, FL_MAX_SHEET_FRAMES);
    int *frames = FL_NEW(&run->arena, int, def->frame_count, &run->err);
    for (int i = 0; frames && i < def->frame_count; i++)
        frames[i] = range.first + i * every;
    def->frames = frames;
    return frames != NULL;
}

// A bare rig is cropped to its one actor unless a size is asked for.
static bool crop(fl_run *run, fl_take *take, fl_sheet_def *def) {
    const fl_scene *scene = take->stage->scene;
    const char *who = run->args.who;
    if (!who && (!scene->bare || run->args.load.width))
        return true;
    const int actor = who ? fl_names_find(fl_actor_names(scene), who) : 0;
    if (actor < 0)
        return fl_fail(&run->err, "--who: %s has no actor \"%s\"%s", scene->path, who,
                       fl_names_hint(fl_actor_names(scene), who).text);
    const bool ok = fl_take_crop(take, actor, def->frames, def->frame_count, &run->err);
    def->aspect = take->aspect;
    return ok;
}

static bool sheet(fl_run *run) {
    const fl_scene *scene = fl_run_load(run, true, true);
    if (!scene || !fl_run_check_output(run, scene, run->args.output, ".png"))
        return false;
    fl_stage stage;
    fl_take take = {.stage = &stage};
    fl_sheet_def def = {.path = run->args.output,
                        .rate = scene->rate,
                        .aspect = (double)scene->width / scene->height,
                        .source = fl_take_picture,
                        .context = &take};
    const bool ok = fl_stage_open(&stage, scene, &run->err) && choose_frames(run, scene, &def) &&
                    (!run->args.overlay || fl_take_overlay(&take, &run->arena, &run->err)) &&
                    crop(run, &take, &def) && fl_sheet_bake(&def, &run->err);
    fl_stage_close(&stage);
    return ok;
}

const fl_command fl_sheet_command = {
    "sheet",
    "INPUT -o X.png",
    "paint a contact sheet",
    "Paints a grid of frames, each labelled with its number and time.",
    FL_SHEET,
    sheet};
