// The camera: its keys, whom it follows, and the framing that stands in for what they leave out.
#include "stage/stage.h"

// Seconds each way over which a followed actor's place is averaged, so that the camera eases.
static const double follow_window = 0.45;

bool fl_stage_prepare_camera(fl_stage *stage, fl_error *err) {
    const fl_scene *scene = stage->scene;
    bool open = scene->camera_count == 0;
    for (int i = 0; i < scene->camera_count; i++)
        open = open || (scene->camera[i].follow < 0 &&
                        isnan(scene->camera[i].x + scene->camera[i].y + scene->camera[i].height));
    return !open || !fl_box_is_empty(stage->action) || fl_stage_survey(stage, err);
}

fl_camera fl_camera_around(fl_box box, double aspect) {
    if (fl_box_is_empty(box))
        return (fl_camera){{0, 0}, 100};
    const fl_vec2 size = fl_sub(box.max, box.min);
    const double height = 1.1 * fmax(size.y, size.x / aspect);
    return (fl_camera){fl_mix(box.min, box.max, 0.5), height > 0 ? height : 100};
}

double fl_stage_rake(const fl_scene *scene, double t) {
    double pitch = FL_USUAL_PITCH;
    if (scene->camera_count) {
        const fl_between at = FL_BETWEEN(scene->camera, scene->camera_count, t);
        pitch = fl_lerp(scene->camera[at.from].pitch, scene->camera[at.to].pitch, at.share);
    }
    return sin(pitch * FL_PI / 180);
}

// A raised-cosine mean, which lags nothing at a steady speed.
static fl_vec2 steadied_root(const fl_performer *performer, double t) {
    enum { TAPS = 24 };
    const double rake = fl_stage_rake(performer->scene, t);
    fl_vec2 sum = {0, 0};
    for (int i = 1 - TAPS; i < TAPS; i++) {
        const fl_vec3 root = fl_performer_root(performer, t + follow_window * i / TAPS);
        sum =
            fl_add(sum, fl_scale(fl_project(root, rake), (1 + cos(FL_PI * i / TAPS)) / (2 * TAPS)));
    }
    return sum;
}

static fl_camera camera_of_key(const fl_stage *stage, const fl_camera_key *key, fl_camera framing,
                               double t) {
    if (key->follow >= 0) {
        const double height = stage->scene->actors[key->follow].figure.height;
        framing = (fl_camera){
            fl_add(steadied_root(&stage->performers[key->follow], t), (fl_vec2){0, height / 2}),
            1.6 * height};
    }
    return (fl_camera){{key->follow >= 0 || isnan(key->x) ? framing.centre.x : key->x,
                        isnan(key->y) ? framing.centre.y : key->y},
                       isnan(key->height) ? framing.height : key->height};
}

fl_camera fl_stage_camera(const fl_stage *stage, double t) {
    const fl_scene *scene = stage->scene;
    const fl_camera framing = fl_camera_around(stage->action, (double)scene->width / scene->height);
    if (scene->camera_count == 0)
        return framing;
    const fl_between at = FL_BETWEEN(scene->camera, scene->camera_count, t);
    const fl_camera from = camera_of_key(stage, &scene->camera[at.from], framing, t);
    const fl_camera to = camera_of_key(stage, &scene->camera[at.to], framing, t);
    return (fl_camera){fl_mix(from.centre, to.centre, at.share),
                       fl_lerp(from.height, to.height, at.share)};
}
