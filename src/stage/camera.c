// The camera: its keys, whom it follows, and the framing that stands in for what they leave out.
#include "stage/framing.h"
#include "stage/stage.h"
#include "stage/targets.h"

// Seconds each way over which a followed or framed actor is averaged, so that the camera eases.
static const double follow_window = 0.45, frame_window = 0.9;

// Whether any shot that is seen leaves something to the automatic framing.
static bool is_open(const fl_scene *scene) {
    int next = fl_shot_at(scene, 0); // the first shot that no key has been seen for
    for (const fl_camera_key *key = scene->camera; key != scene->camera + scene->camera_count;
         key++) {
        const int shot = fl_shot_at(scene, key->when.t);
        if (shot > next ||
            (key->follow < 0 && key->framed.count == 0 && isnan(key->x + key->y + key->height)))
            return true;
        next = shot + 1;
    }
    return next <= scene->cut_count;
}

bool fl_stage_prepare_camera(fl_stage *stage, fl_error *err) {
    return stage->later_actions || !fl_box_is_empty(stage->action) || !is_open(stage->scene) ||
           fl_stage_survey(stage, err);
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

static fl_camera aimed(const fl_stage *stage, const fl_camera_key *key, double t, double rake) {
    if (key->framed.count)
        return fl_frame_actors(stage->performers, key, t, rake);
    const double height = stage->shot->actors[key->follow].figure.height;
    return (fl_camera){fl_add(fl_project(fl_root_of(stage->performers, key->follow, t), rake),
                              (fl_vec2){0, height / 2}),
                       1.6 * height};
}

// A raised-cosine mean, which lags nothing at a steady speed.
static fl_camera steadied(const fl_stage *stage, const fl_camera_key *key, double t) {
    enum { TAPS = 24 };
    const double rake = fl_stage_rake(stage->shot, t),
                 window = key->framed.count ? frame_window : follow_window;
    fl_camera sum = {{0, 0}, 0};
    for (int i = 1 - TAPS; i < TAPS; i++) {
        const fl_camera camera = aimed(stage, key, t + window * i / TAPS, rake);
        const double weight = (1 + cos(FL_PI * i / TAPS)) / (2 * TAPS);
        sum = (fl_camera){fl_add(sum.centre, fl_scale(camera.centre, weight)),
                          sum.height + weight * camera.height};
    }
    return sum;
}

static fl_camera camera_of_key(const fl_stage *stage, const fl_camera_key *key, fl_camera framing,
                               double t) {
    const bool aims = key->follow >= 0 || key->framed.count;
    if (aims)
        framing = steadied(stage, key, t);
    const fl_camera camera = {{aims || isnan(key->x) ? framing.centre.x : key->x,
                               isnan(key->y) ? framing.centre.y : key->y},
                              isnan(key->height) ? framing.height : key->height};
    return aims ? fl_keep_within(stage->shot, camera) : camera;
}

fl_camera fl_stage_camera(const fl_stage *stage, double t) {
    const fl_scene *scene = stage->shot;
    const bool later = stage->shot_index > 0 && stage->later_actions;
    const fl_camera framing =
        fl_camera_around(later ? stage->later_actions[stage->shot_index - 1] : stage->action,
                         (double)scene->width / scene->height);
    if (scene->camera_count == 0)
        return framing;
    const fl_between at = FL_BETWEEN(scene->camera, scene->camera_count, t);
    const fl_camera from = camera_of_key(stage, &scene->camera[at.from], framing, t);
    if (at.share == 0)
        return from;
    const fl_camera to = camera_of_key(stage, &scene->camera[at.to], framing, t);
    return (fl_camera){fl_mix(from.centre, to.centre, at.share),
                       fl_lerp(from.height, to.height, at.share)};
}
