// The camera's keys.
#include "load/score.h"

static const fl_camera_key unset = {
    .x = NAN, .y = NAN, .height = NAN, .pitch = FL_USUAL_PITCH, .follow = -1};

// A key that frames actors stands alone. One that places the camera by hand ends that framing.
static void read_shot(fl_score_reader *reader, const fl_json *item, fl_camera_key *key) {
    const char *shots[] = {"wide", "medium", "close"};
    const fl_json list = fl_get(item, "frame"), shot = fl_get(item, "shot");
    if (fl_given(list)) {
        *key =
            (fl_camera_key){key->when, NAN, NAN, NAN, key->pitch, .follow = -1, .shot = key->shot};
        FL_EACH_OR_ONE (name, &list) {
            fl_indices_add(reader->loader.arena, &key->framed,
                           fl_as_name(name, fl_actor_names(reader->scene), "actor", 0),
                           reader->loader.err);
        }
        if (key->framed.count == 0)
            fl_json_error(list, "expected at least one actor");
        if (fl_given(fl_get(item, "follow")))
            fl_json_error(*item, "give \"frame\" or \"follow\", not both");
    } else if (fl_given(fl_get(item, "x")) || fl_given(fl_get(item, "follow"))) {
        key->framed = (fl_indices){0};
    }
    if (fl_given(shot) && key->framed.count == 0)
        fl_json_error(shot, "a shot needs a \"frame\" that says whom it shows");
    key->shot = (fl_shot_size)fl_as_name(shot, FL_TABLE(shots), "shot", (int)key->shot);
}

bool fl_read_camera(fl_score_reader *reader, const fl_json *list) {
    fl_scene *scene = reader->scene;
    const int count = fl_length_of(*list), *order = fl_time_order(reader, list);
    scene->camera = FL_LOAD(&reader->loader, fl_camera_key, count);
    fl_camera_key key = unset;
    for (int i = 0; order && scene->camera && i < count; i++) {
        const fl_json item = fl_item(list, order[i]), x = fl_get(&item, "x");
        FL_ALLOW(&item, "t", "x", "y", "height", "follow", "frame", "shot", "pitch", "ease");
        const fl_moment when = fl_read_moment(reader, &item);
        if (fl_shot_at(scene, when.t) != fl_shot_at(scene, key.when.t))
            key = unset;
        key.when = when;
        read_shot(reader, &item, &key);
        key.x = fl_as_number(x, key.x);
        key.y = fl_number(&item, "y", key.y);
        key.height = fl_as_positive(fl_get(&item, "height"), key.height);
        key.pitch = fl_as_within(fl_get(&item, "pitch"), key.pitch, 0, 89);
        key.follow = fl_as_name(fl_get(&item, "follow"), fl_actor_names(scene), "actor",
                                fl_given(x) ? -1 : key.follow);
        scene->camera[scene->camera_count++] = key;
    }
    return fl_json_ok(list);
}
