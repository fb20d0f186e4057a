#include "bake/take.h"

#include "bake/trial.h"
#include "frame/draws.h"
#include "proof/overlay.h"

bool fl_take_overlay(fl_take *take, fl_arena *arena, fl_error *err) {
    fl_trial *trial = FL_NEW(arena, fl_trial, 1, err);
    take->overlay = trial;
    return trial &&
           fl_run_trial(take->stage, "", take->stage->scene->frame_count, trial, arena, err);
}

bool fl_take_crop(fl_take *take, int actor, const int *frames, int count, fl_error *err) {
    fl_arena scratch = {0};
    take->cropped = true;
    take->actor = actor;
    take->crop = fl_box_empty();
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const fl_frame *frame = fl_stage_frame(take->stage, frames[i], err);
        fl_box box;
        ok = frame && fl_actor_bounds(frame, actor, &box, &scratch, err);
        if (!ok)
            break;
        const fl_actor_frame *seen = &frame->actors[actor];
        if (fl_box_is_empty(box))
            box = fl_bone_bounds(seen->pose);
        // Room for the ground, and for the overlay's marks below it.
        const double under = (take->overlay ? 0.12 : 0.02) * seen->figure->height;
        const fl_vec2 root = fl_project(seen->root, frame->rake);
        take->crop =
            fl_box_union(take->crop, (fl_box){fl_sub(box.min, fl_add(root, (fl_vec2){0, under})),
                                              fl_sub(box.max, root)});
    }
    fl_arena_free(&scratch);
    const fl_vec2 size = fl_sub(take->crop.max, take->crop.min);
    if (take->aspect == 0)
        take->aspect = size.y > 0 ? fl_clamp(size.x / size.y, 0.6, 2.5) : 1;
    return ok;
}

bool fl_take_picture(void *context, int frame, fl_arena *arena, fl_picture *out, fl_error *err) {
    const fl_take *take = context;
    if (!take->cropped && !fl_stage_prepare_camera(take->stage, err))
        return false;
    const fl_frame *posed = fl_stage_frame(take->stage, frame, err);
    if (!posed)
        return false;
    fl_camera camera = fl_camera_around(take->crop, take->aspect);
    if (take->cropped)
        camera.centre =
            fl_add(camera.centre, fl_project(posed->actors[take->actor].root, posed->rake));
    else
        camera = fl_stage_camera(take->stage, posed->time);
    // An automatic framing ends at the feet, and the overlay writes below them.
    if (take->overlay && !take->cropped && take->stage->scene->camera_count == 0) {
        camera.centre.y -= 0.04 * camera.height;
        camera.height *= 1.08;
    }
    bool ok = fl_stage_picture(take->stage, camera, out, arena, err) &&
              (take->cropped || fl_stage_dissolve(take->stage, out, arena, err));
    for (fl_picture *picture = out; ok && picture && !take->cropped; picture = picture->next)
        ok = fl_stage_add_titles(take->stage, picture, arena, err);
    return ok && (!take->overlay || fl_add_overlay(out, posed, take->overlay, arena, err));
}

fl_film_def fl_take_film(const fl_scene *scene, fl_take *take, const char *path) {
    fl_film_def film = fl_film_default_def();
    film.path = path;
    film.width = scene->width;
    film.height = scene->height;
    film.rate = scene->rate;
    film.last = scene->frame_count - 1;
    film.transparent = scene->set.background.a < 1;
    film.subtitles = scene->captions.list;
    film.subtitle_count = scene->captions.count;
    film.source = fl_take_picture;
    film.context = take;
    return film;
}
