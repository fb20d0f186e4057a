// Loads a score, or a bare skeleton or actor file, and applies what the caller overrides.
#include "load/score.h"
#include "score/captions.h"
#include "score/schedule.h"

#include <string.h>

// A bare actor is called after its file: hero.json and hero.actor.json are both "hero".
static const char *name_after(fl_loader *loader, const char *path) {
    const char *name = fl_path_name(path);
    size_t length = (size_t)(fl_path_extension(path) - name);
    if (length > 6 && strncmp(name + length - 6, ".actor", 6) == 0)
        length -= 6;
    return fl_arena_printf(loader->arena, loader->err, "%.*s", (int)length, name);
}

static bool read_bare(fl_score_reader *reader, const fl_json *root) {
    fl_loader *loader = &reader->loader;
    fl_scene *scene = reader->scene;
    fl_casting casting = {.entry = {.loader = loader}, .file = {.loader = loader}};
    *(fl_is_actor_file(root) ? &casting.file : &casting.skeleton) = *root;
    scene->bare = true;
    scene->actors = FL_LOAD(loader, fl_actor, 1);
    if (!scene->actors || !(scene->actors->figure.name = name_after(loader, root->file)))
        return false;
    scene->actor_count = 1;
    const fl_json invariants = fl_get(&casting.file, "invariants");
    return fl_read_actor(reader, &casting, scene->actors) &&
           fl_read_stance(reader, &casting, scene->actors) &&
           fl_read_path(reader, &casting, scene->actors) &&
           fl_direct(scene, loader->arena, &loader->scratch, loader->err) &&
           fl_read_motion(reader, &casting, scene->actors) &&
           fl_read_invariants(reader, &invariants, 0, false);
}

static bool refuse_bare_options(const fl_load_def *def, fl_error *err) {
    const bool any = def->clip || def->atlas || def->skins.count || def->playback.loops ||
                     def->playback.speed > 0;
    return !any ||
           fl_fail(err,
                   "%s is a score, which says what its cast plays and wears; --clip, --skin, "
                   "--atlas, --loops and --speed are for a bare skeleton or actor file",
                   def->path);
}

// A list of invariants, or an object with one under "invariants".
static bool read_rules(fl_score_reader *reader, const char *path) {
    fl_json root;
    if (!fl_json_open(&reader->loader, path, &root))
        return false;
    if (json_is_array(root.value))
        return fl_read_invariants(reader, &root, -1, true);
    const fl_json list = fl_need(&root, "invariants");
    return FL_ALLOW(&root, "footlight", "invariants") && fl_check_version(&root) &&
           fl_read_invariants(reader, &list, -1, true);
}

static bool cue_bare_clip(fl_score_reader *reader) {
    const fl_load_def *def = reader->def;
    const fl_library *library = reader->scene->actors->library;
    const fl_names names = fl_clip_names(library);
    int clip = def->clip ? fl_names_find(names, def->clip) : -1;
    if (def->clip && clip < 0)
        return fl_fail(reader->loader.err, "%s: unknown clip \"%s\"%s", def->path, def->clip,
                       fl_names_hint(names, def->clip).text);
    if (!def->clip && def->choose_clip && library->count) {
        clip = fl_maxi(fl_names_find(names, "idle"), 0);
        fl_note(library->count > 1 ? def->log : NULL,
                "%s: playing \"%s\"; --clip chooses another of its %d clips", def->path,
                library->clips[clip].name, library->count);
    }
    return fl_scene_play(reader->scene, clip < 0 ? NULL : &library->clips[clip], def->playback,
                         reader->loader.arena, reader->loader.err);
}

// At most 640 pixels a side, and a whole share of the frames that is at most 15 a second.
static void make_draft(fl_scene *scene) {
    const double scale = 640.0 / fl_maxi(scene->width, scene->height);
    if (scale < 1) {
        scene->width = 2 * fl_maxi((int)lround(scene->width * scale / 2), 1);
        scene->height = 2 * fl_maxi((int)lround(scene->height * scale / 2), 1);
    }
    scene->rate.den *= (int)ceil(fl_rate_fps(scene->rate) / 15);
}

// With nowhere to go and nothing to play, a bare creature or puppet is simply alive for a while.
static bool stands_about(const fl_actor *actor) {
    const bool has_clips = actor->library->count > (actor->build.turn != NULL);
    return actor->path.count == 1 && actor->take_count == 0 &&
           (actor->creature || (actor->acts && !has_clips));
}

static bool apply_overrides(fl_score_reader *reader, const fl_json *root) {
    const fl_load_def *def = reader->def;
    fl_scene *scene = reader->scene;
    if (def->draft)
        make_draft(scene);
    if (def->width) {
        scene->width = def->width;
        scene->height = def->height;
    }
    if (def->rate.num)
        scene->rate = def->rate;
    if (def->background)
        scene->set.background = *def->background;
    for (int i = 0; def->background && i < scene->set_count; i++)
        scene->sets[i].background = *def->background;
    if (scene->bare && !def->clip && stands_about(scene->actors))
        return fl_scene_set_duration(scene, def->playback.duration > 0 ? def->playback.duration : 4,
                                     reader->loader.err);
    if (scene->bare &&
        (def->clip || (scene->actors->play_count == 0 && scene->actors->path.count == 1)))
        return cue_bare_clip(reader);
    double duration = fl_scene_natural_duration(scene);
    const fl_json given = fl_get(root, "duration");
    if (!scene->bare)
        duration = json_is_string(given.value) ? fl_as_time(reader, given, duration)
                                               : fl_as_positive(given, duration);
    return fl_json_ok(root) &&
           fl_scene_write_captions(scene, reader->loader.arena, reader->loader.err) &&
           fl_scene_set_duration(scene,
                                 def->playback.duration > 0 ? def->playback.duration : duration,
                                 reader->loader.err);
}

static bool read_input(fl_score_reader *reader) {
    const fl_load_def *def = reader->def;
    fl_json root;
    if (!fl_json_open(&reader->loader, reader->scene->path, &root))
        return false;
    const bool bare = !fl_is_score(&root) && (fl_is_actor_file(&root) || fl_is_skeleton(&root) ||
                                              json_object_get(root.value, "armature"));
    if (!bare && !fl_is_score(&root) && !json_object_get(root.value, "footlight"))
        return fl_json_fail(root,
                            "expected a score (with \"cast\"), an actor file (with \"skeleton\", "
                            "\"parts\" or \"body\") or a Spine skeleton (with \"bones\")");
    return (bare ? read_bare(reader, &root)
                 : refuse_bare_options(def, reader->loader.err) && fl_read_score(reader, &root)) &&
           apply_overrides(reader, &root) && (!def->rules || read_rules(reader, def->rules));
}

fl_scene *fl_scene_load(const fl_load_def *def, fl_arena *arena, fl_error *err) {
    fl_scene *scene = FL_NEW(arena, fl_scene, 1, err);
    const char *path = fl_arena_text(arena, def->path, err);
    if (!scene || !path)
        return NULL;
    const double grey = 128.0 / 255;
    *scene = (fl_scene){
        .path = path,
        .width = 1920,
        .height = 1080,
        .rate = {30, 1},
        .set = {.name = "", .background = {grey, grey, grey, 1}, .bounds = fl_box_empty()},
        .skip_missing = def->skip_missing,
        .warm_up = NAN};
    fl_score_reader reader = {.loader = {.arena = arena, .err = err, .log = def->log},
                              .def = def,
                              .scene = scene,
                              .set = &scene->set};
    const bool ok = read_input(&reader);
    scene->inputs = reader.loader.inputs;
    scene->input_count = reader.loader.input_count;
    fl_loader_close(&reader.loader);
    return ok ? scene : NULL;
}
