// Which files are inputs, and of what kind.
#include "load/score.h"

#include <string.h>
#include <strings.h>

bool fl_is_score(const fl_json *root) {
    return json_object_get(root->value, "cast") != NULL;
}

// A set may be no more than an "image" too, so a prop is known by its file's name.
bool fl_is_actor_file(const fl_json *root) {
    return json_is_string(json_object_get(root->value, "skeleton")) ||
           (json_object_get(root->value, "image") && strstr(fl_path_name(root->file), ".actor.")) ||
           json_is_object(json_object_get(root->value, "body")) ||
           json_is_object(json_object_get(root->value, "parts"));
}

struct survey {
    fl_listing found, named; // inputs, and the skeletons that actor files name
    fl_arena *arena;
    fl_error *err;
};

static bool consider(struct survey *survey, const char *path) {
    fl_arena arena = {0};
    fl_error unreadable = {0};
    fl_loader loader = {.arena = &arena, .err = &unreadable};
    fl_json root;
    const bool opened = fl_json_open(&loader, path, &root);
    bool ok = true;
    if (!opened || fl_is_score(&root) || fl_is_actor_file(&root) ||
        (fl_is_skeleton(&root) && json_is_array(json_object_get(root.value, "bones"))))
        ok = fl_listing_add(survey->arena, &survey->found, path, survey->err);
    if (ok && opened && fl_is_actor_file(&root))
        ok =
            fl_listing_add(survey->arena, &survey->named,
                           fl_path_beside(survey->arena, path,
                                          fl_as_string(fl_get(&root, "skeleton"), ""), survey->err),
                           survey->err);
    fl_loader_close(&loader);
    fl_arena_free(&arena);
    return ok;
}

bool fl_list_checkable(const char *folder, fl_listing *out, fl_arena *arena, fl_error *err) {
    struct survey survey = {.arena = arena, .err = err};
    fl_listing files;
    if (!fl_folder_walk(arena, folder, &files, err))
        return false;
    for (int i = 0; i < files.count; i++)
        if (strcasecmp(fl_path_extension(files.names[i]), ".json") == 0 &&
            !consider(&survey, files.names[i]))
            return false;
    *out = (fl_listing){survey.found.names, 0};
    for (int i = 0; i < survey.found.count; i++) {
        bool named = false;
        for (int k = 0; k < survey.named.count; k++)
            named = named || fl_same_file(survey.found.names[i], survey.named.names[k]);
        if (!named)
            out->names[out->count++] = survey.found.names[i];
    }
    return true;
}
