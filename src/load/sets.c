// A score's sets, with their marks.
#include "load/counts.h"
#include "load/score.h"

static void read_ground(fl_score_reader *reader, const fl_json *list, fl_ground *ground) {
    fl_vec2 *points = FL_LOAD(&reader->loader, fl_vec2, fl_length_of(*list));
    ground->points = points;
    FL_EACH (item, list) {
        points[ground->count++] = fl_as_pair(item, (fl_vec2){0});
        if (item.index > 0 && points[item.index].x < points[item.index - 1].x)
            fl_json_error(item, "expected points from left to right");
    }
    fl_ground_index(ground, reader->loader.arena, reader->loader.err);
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
    return isnan(at.y) ? (fl_vec3){at.x, fl_ground_at(&reader->set->ground, at.x), at.z} : at;
}

// A set is an object, or the name of a file that holds one.
static fl_json set_field(const fl_json *root, const fl_json *sets, const fl_set *set) {
    fl_json field = *set->name ? fl_get(sets, set->name) : fl_get(root, "set");
    const char *path = json_is_string(field.value) ? fl_as_path(field) : NULL;
    if (path && !(fl_json_open(root->loader, path, &field) && fl_check_version(&field)))
        return (fl_json){.loader = root->loader};
    return field;
}

bool fl_read_mark_paths(fl_score_reader *reader, const fl_json *root) {
    fl_scene *scene = reader->scene;
    const fl_json sets = fl_get(root, "sets");
    for (int m = 0; m < scene->mark_count; m++) {
        if (!scene->marks[m].moves)
            continue;
        reader->set = &scene->sets[scene->marks[m].set];
        const fl_json object = set_field(root, &sets, reader->set),
                      marks = fl_get(&object, "marks");
        const fl_json list = fl_get(&marks, scene->marks[m].name);

        fl_path *path = &scene->marks[m].path;
        const int *order = fl_time_order(reader, &list);
        *path = (fl_path){FL_LOAD(&reader->loader, fl_path_key, fl_length_of(list)), 0};
        for (fl_vec3 at = {0, NAN, 0}; order && path->keys && path->count < fl_length_of(list);) {
            const fl_json key = fl_item(&list, order[path->count]);
            at = read_mark_key(reader, &key, at);
            path->keys[path->count++] = (fl_path_key){fl_read_moment(reader, &key), at};
        }
    }
    reader->set = &scene->set;
    return fl_json_ok(root);
}

static fl_box read_bounds(const fl_json *list) {
    if (!fl_given(*list))
        return fl_box_empty();
    const fl_box box = {fl_as_pair(fl_item(list, 0), (fl_vec2){0}),
                        fl_as_pair(fl_item(list, 1), (fl_vec2){0})};
    if (fl_length_of(*list) != 2 || !(box.min.x < box.max.x && box.min.y < box.max.y))
        fl_json_error(*list, "expected [[left, bottom], [right, top]]");
    return box;
}

static bool read_set(fl_score_reader *reader, const fl_json *object, fl_set *set) {
    fl_loader *loader = &reader->loader;
    const fl_json ground = fl_get(object, "ground"), marks = fl_get(object, "marks");
    const fl_json layers = fl_get(object, "layers");
    FL_ALLOW(object, "footlight", "background", "image", "layers", "ground", "ground-color",
             "marks", "bounds");
    const fl_json bounds = fl_get(object, "bounds");
    fl_scene *scene = reader->scene;
    if (!fl_set_fits(object, scene->mark_count))
        return false;
    reader->set = set;
    set->bounds = read_bounds(&bounds);
    set->background = fl_as_color(fl_get(object, "background"), set->background);
    set->ground_color = fl_as_color(fl_get(object, "ground-color"), set->ground_color);
    fl_read_image(reader, fl_get(object, "image"), FL_FILTER_LINEAR, &set->backdrop);
    read_ground(reader, &ground, &set->ground);
    FL_EACH_FIELD (field, &marks) {
        if (fl_is_remark(field.key) && json_is_string(field.value))
            continue;
        fl_mark mark = {.name = fl_arena_text(loader->arena, field.key, loader->err),
                        .set = set->index,
                        .moves = moves(field)};
        if (mark.moves) {
            const fl_json first = fl_item(&field, 0);
            mark.at = read_mark_key(reader, &first, (fl_vec3){0, NAN, 0});
        } else {
            mark.at = fl_as_point(reader, field, (fl_vec3){0});
        }
        if (mark.name && FL_ADD(loader, scene->marks, scene->mark_count))
            scene->marks[scene->mark_count - 1] = mark;
    }
    set->layers = FL_LOAD(loader, fl_layer, fl_length_of(layers));
    FL_EACH (item, &layers) {
        read_layer(reader, &item, &set->layers[set->layer_count++]);
    }
    return fl_loader_ok(loader);
}

// The one that "set" names, or that a cut at 0 goes to; or else the first.
static int opening_set(const fl_scene *scene, const fl_json *root) {
    const fl_json named = fl_get(root, "set"), cuts = fl_get(root, "cuts");
    int opening = json_is_string(named.value) && *scene->sets->name
                      ? fl_as_name(named, fl_set_names(scene), "set", 0)
                      : 0;
    FL_EACH (item, &cuts) {
        const json_t *t = json_object_get(item.value, "t");
        if (json_is_number(t) && json_number_value(t) == 0)
            opening = fl_as_name(fl_get(&item, "set"), fl_set_names(scene), "set", opening);
    }
    return opening;
}

bool fl_read_sets(fl_score_reader *reader, const fl_json *root) {
    fl_loader *loader = &reader->loader;
    fl_scene *scene = reader->scene;
    const fl_json only = fl_get(root, "set"), sets = fl_get(root, "sets");
    const fl_set plain = scene->set;
    scene->sets = FL_LOAD(loader, fl_set, json_object_size(sets.value) + 1);
    scene->set_count = 0;
    if (scene->sets && (json_object_size(sets.value) == 0 || json_is_object(only.value)))
        scene->sets[scene->set_count++] = plain;
    FL_EACH_FIELD (field, &sets) {
        if (fl_is_remark(field.key) && json_is_string(field.value))
            continue;
        if (!*field.key)
            return fl_json_fail(sets, "a set needs a name");
        scene->sets[scene->set_count] = plain;
        scene->sets[scene->set_count++].name = fl_arena_text(loader->arena, field.key, loader->err);
    }
    if (scene->set_count == 0)
        return fl_json_fail(sets, "expected at least one set");
    for (int i = 0; i < scene->set_count && fl_loader_ok(loader); i++) {
        const fl_json object = set_field(root, &sets, &scene->sets[i]);
        scene->sets[i].index = i;
        read_set(reader, &object, &scene->sets[i]);
    }
    if (fl_loader_ok(loader))
        scene->set = scene->sets[opening_set(scene, root)];
    reader->set = &scene->set;
    return fl_loader_ok(loader);
}
