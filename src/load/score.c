// A score's top level and its cast.
#include "load/score.h"

#include "load/counts.h"
#include "score/schedule.h"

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
        if (fl_names_find(fl_mark_names(scene), field.key) >= 0)
            return fl_json_fail(field,
                                "a mark has this name too, and marks and cast share their names");
        const char *file = fl_as_path(fl_get(&field, "actor"));
        if (fl_loader_ok(loader) && (!file || fl_json_open(loader, file, &casting->file)))
            fl_read_actor(reader, casting, actor);
    }
    reader->castings = castings;
    for (int i = 0; i < scene->actor_count && fl_loader_ok(loader); i++)
        fl_read_stance(reader, &castings[i], &scene->actors[i]);
    return fl_loader_ok(loader);
}

// A path's times may name beats, and how long a beat takes may depend on where a path has its
// target. So each is worked out from the other twice.
static bool direct_cast(fl_score_reader *reader, const fl_json *root) {
    fl_loader *loader = &reader->loader;
    fl_scene *scene = reader->scene;
    for (int round = 0; round < 2; round++) {
        if (!fl_schedule(scene, round == 1, &loader->scratch, loader->err) ||
            !fl_read_mark_paths(reader, root))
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
    if (!FL_ALLOW(root, "footlight", "size", "fps", "duration", "seed", "set", "sets", "cuts",
                  "camera", "cast", "beats", "sounds", "titles", "captions", "invariants"))
        return false;
    fl_need(root, "footlight");
    const fl_json cuts = fl_get(root, "cuts"), cast = fl_need(root, "cast");
    const fl_json camera = fl_get(root, "camera"), invariants = fl_get(root, "invariants");
    const fl_json beats = fl_get(root, "beats"), sounds = fl_get(root, "sounds");
    const fl_json titles = fl_get(root, "titles"), captions = fl_get(root, "captions");
    return fl_check_version(root) && fl_score_fits(root) && read_format(root, scene) &&
           fl_read_sets(reader, root) && read_cast(reader, &cast) &&
           fl_read_beats(reader, &beats, &cuts) && direct_cast(reader, root) &&
           fl_read_sounds(reader, &sounds) && fl_read_titles(reader, &titles) &&
           fl_read_caption_style(&captions, &scene->captions) && fl_read_camera(reader, &camera) &&
           fl_read_invariants(reader, &invariants, -1, false);
}
