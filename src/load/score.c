// A score's top level, its set and its camera.
#include "load/score.h"

#include "score/schedule.h"

static void read_ground(fl_score_reader *reader, const fl_json *list, fl_ground *ground) {
    fl_vec2 *points = FL_LOAD(&reader->loader, fl_vec2, fl_length_of(*list));
    ground->points = points;
    FL_EACH (item, list) {
        points[ground->count++] = fl_as_pair(item, (fl_vec2){0});
        if (item.index > 0 && points[item.index].x < points[item.index - 1].x)
            fl_json_error(item, "expected points from left to right");
    }
}

static void read_layer(fl_score_reader *reader, const fl_json *item, fl_layer *layer) {
    FL_ALLOW(item, "image", "at", "height", "parallax", "order");
    const bool loaded =
        fl_read_image(reader, fl_need(item, "image"), FL_FILTER_MIPMAP, &layer->image);
    const double height = fl_as_positive(fl_get(item, "height"), layer->image.height);
    layer->at = fl_xy(fl_as_point(reader, fl_get(item, "at"), (fl_vec3){0}));
    layer->size = (fl_vec2){loaded ? height * layer->image.width / layer->image.height : 0, height};
    layer->parallax = fl_number(item, "parallax", 1);
    layer->order = fl_number(item, "order", 0);
}

// A mark that moves is a list of keys.
static bool moves(fl_json mark) {
    return json_is_object(json_array_get(mark.value, 0));
}

static fl_vec3 read_mark_key(const fl_score_reader *reader, const fl_json *key, fl_vec3 before) {
    FL_ALLOW(key, "t", "x", "y", "z", "ease");
    const fl_vec3 at = {fl_number(key, "x", before.x), fl_number(key, "y", before.y),
                        fl_number(key, "z", before.z)};
    return isnan(at.y) ? (fl_vec3){at.x, fl_ground_at(&reader->scene->set.ground, at.x), at.z} : at;
}

static bool read_mark_paths(fl_score_reader *reader, const fl_json *object, fl_set *set) {
    const fl_json marks = fl_get(object, "marks");
    for (int m = 0; m < set->mark_count; m++) {
        const fl_json list = fl_get(&marks, set->marks[m].name);
        if (!moves(list))
            continue;
        fl_path *path = &set->marks[m].path;
        const int *order = fl_time_order(reader, &list);
        *path = (fl_path){FL_LOAD(&reader->loader, fl_path_key, fl_length_of(list)), 0};
        for (fl_vec3 at = {0, NAN, 0}; order && path->keys && path->count < fl_length_of(list);) {
            const fl_json key = fl_item(&list, order[path->count]);
            at = read_mark_key(reader, &key, at);
            path->keys[path->count++] = (fl_path_key){fl_read_moment(reader, &key), at};
        }
    }
    return fl_json_ok(object);
}

static bool read_set(fl_score_reader *reader, const fl_json *object, fl_set *set) {
    fl_loader *loader = &reader->loader;
    const fl_json ground = fl_get(object, "ground"), marks = fl_get(object, "marks");
    const fl_json layers = fl_get(object, "layers");
    FL_ALLOW(object, "background", "image", "layers", "ground", "ground-color", "marks");
    set->background = fl_as_color(fl_get(object, "background"), set->background);
    set->ground_color = fl_as_color(fl_get(object, "ground-color"), set->ground_color);
    fl_read_image(reader, fl_get(object, "image"), FL_FILTER_LINEAR, &set->backdrop);
    read_ground(reader, &ground, &set->ground);
    FL_EACH_FIELD (field, &marks) {
        if (fl_is_remark(field.key) && json_is_string(field.value))
            continue;
        fl_mark mark = {.name = fl_arena_text(loader->arena, field.key, loader->err)};
        if (moves(field)) {
            const fl_json first = fl_item(&field, 0);
            mark.at = read_mark_key(reader, &first, (fl_vec3){0, NAN, 0});
        } else {
            mark.at = fl_as_point(reader, field, (fl_vec3){0});
        }
        if (mark.name && FL_ADD(loader, set->marks, set->mark_count))
            set->marks[set->mark_count - 1] = mark;
    }
    set->layers = FL_LOAD(loader, fl_layer, fl_length_of(layers));
    FL_EACH (item, &layers) {
        read_layer(reader, &item, &set->layers[set->layer_count++]);
    }
    return fl_loader_ok(loader);
}

static bool read_camera(fl_score_reader *reader, const fl_json *list) {
    fl_scene *scene = reader->scene;
    const int count = fl_length_of(*list), *order = fl_time_order(reader, list);
    scene->camera = FL_LOAD(&reader->loader, fl_camera_key, count);
    fl_camera_key key = {.x = NAN, .y = NAN, .height = NAN, .pitch = FL_USUAL_PITCH, .follow = -1};
    for (int i = 0; order && scene->camera && i < count; i++) {
        const fl_json item = fl_item(list, order[i]), x = fl_get(&item, "x");
        FL_ALLOW(&item, "t", "x", "y", "height", "follow", "pitch", "ease");
        key = (fl_camera_key){
            .when = fl_read_moment(reader, &item),
            .x = fl_as_number(x, key.x),
            .y = fl_number(&item, "y", key.y),
            .height = fl_as_positive(fl_get(&item, "height"), key.height),
            .pitch = fl_as_within(fl_get(&item, "pitch"), key.pitch, 0, 89),
            .follow = fl_as_name(fl_get(&item, "follow"), fl_actor_names(scene), "actor",
                                 fl_given(x) ? -1 : key.follow),
        };
        scene->camera[scene->camera_count++] = key;
    }
    return fl_json_ok(list);
}

static bool read_format(const fl_json *root, fl_scene *scene) {
    const fl_json size = fl_get(root, "size"), fps = fl_get(root, "fps");
    fl_as_pair(size, (fl_vec2){0});
    scene->width = fl_as_int(fl_item(&size, 0), scene->width, 1, FL_MAX_FRAME_SIDE);
    scene->height = fl_as_int(fl_item(&size, 1), scene->height, 1, FL_MAX_FRAME_SIDE);
    scene->seed = (uint64_t)fl_as_int(fl_get(root, "seed"), 0, 0, (int)FL_MAX_NUMBER);
    char number[32];
    snprintf(number, sizeof number, "%.9g", json_number_value(fps.value));
    if (fl_given(fps) &&
        !fl_rate_parse(json_is_number(fps.value) ? number : fl_as_string(fps, ""), &scene->rate))
        fl_json_error(fps, "expected a frame rate up to %d, such as 30 or \"30000/1001\"",
                      FL_MAX_FPS);
    return fl_json_ok(root);
}

static bool is_cast_entry(fl_json field) {
    return !fl_is_remark(field.key) || !json_is_string(field.value);
}

static bool read_cast(fl_score_reader *reader, const fl_json *cast) {
    fl_loader *loader = &reader->loader;
    fl_scene *scene = reader->scene;
    const int count = (int)json_object_size(cast->value);
    scene->actors = FL_LOAD(loader, fl_actor, count);
    fl_casting *castings = FL_NEW(&loader->scratch, fl_casting, count, loader->err);
    FL_EACH_FIELD (field, cast) {
        if (!is_cast_entry(field))
            continue;
        fl_casting *casting = &castings[scene->actor_count];
        fl_actor *actor = &scene->actors[scene->actor_count++];
        *casting = (fl_casting){.entry = field, .file = {.loader = loader}};
        actor->figure.name = fl_arena_text(loader->arena, field.key, loader->err);
        if (fl_names_find(FL_NAMES(scene->set.marks, scene->set.mark_count), field.key) >= 0)
            return fl_json_fail(field,
                                "a mark has this name too, and marks and cast share their names");
        const char *file = fl_as_path(fl_get(&field, "actor"));
        if (fl_loader_ok(loader) && (!file || fl_json_open(loader, file, &casting->file)) &&
            fl_read_actor(reader, casting, actor))
            fl_read_stance(reader, casting, actor);
    }
    reader->castings = castings;
    return fl_loader_ok(loader);
}

// A path's times may name beats, and how long a beat takes may depend on where a path has its
// target. So each is worked out from the other twice.
static bool direct_cast(fl_score_reader *reader, const fl_json *set) {
    fl_loader *loader = &reader->loader;
    fl_scene *scene = reader->scene;
    for (int round = 0; round < 2; round++) {
        if (!fl_schedule(scene, round == 1, &loader->scratch, loader->err) ||
            !read_mark_paths(reader, set, &scene->set))
            return false;
        for (int i = 0; i < scene->actor_count; i++)
            if (!fl_read_path(reader, &reader->castings[i], &scene->actors[i]))
                return false;
    }
    if (!fl_direct(scene, loader->arena, &loader->scratch, loader->err))
        return false;
    // These may name any beat and any of the cast, so they wait until all are known.
    for (int i = 0; i < scene->actor_count && fl_loader_ok(loader); i++) {
        const fl_casting *casting = &reader->castings[i];
        fl_read_motion(reader, casting, &scene->actors[i]);
        const fl_json lists[] = {fl_get(&casting->file, "invariants"),
                                 fl_get(&casting->entry, "invariants")};
        for (int k = 0; k < FL_COUNT(lists); k++)
            fl_read_invariants(reader, &lists[k], i, false);
    }
    return fl_loader_ok(loader);
}

bool fl_read_score(fl_score_reader *reader, const fl_json *root) {
    fl_scene *scene = reader->scene;
    if (!FL_ALLOW(root, "footlight", "size", "fps", "duration", "seed", "set", "camera", "cast",
                  "beats", "sounds", "titles", "captions", "invariants"))
        return false;
    fl_need(root, "footlight");
    const fl_json set = fl_get(root, "set"), cast = fl_need(root, "cast");
    const fl_json camera = fl_get(root, "camera"), invariants = fl_get(root, "invariants");
    const fl_json beats = fl_get(root, "beats"), sounds = fl_get(root, "sounds");
    const fl_json titles = fl_get(root, "titles"), captions = fl_get(root, "captions");
    return fl_check_version(root) && read_format(root, scene) &&
           read_set(reader, &set, &scene->set) && read_cast(reader, &cast) &&
           fl_read_beats(reader, &beats) && direct_cast(reader, &set) &&
           fl_read_sounds(reader, &sounds) && fl_read_titles(reader, &titles) &&
           fl_read_caption_style(&captions, &scene->captions) && read_camera(reader, &camera) &&
           fl_read_invariants(reader, &invariants, -1, false);
}
