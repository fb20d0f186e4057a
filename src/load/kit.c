// An actor's skeleton, clip libraries and atlas, each combination loaded once.
#include "load/prop.h"
#include "load/puppet.h"

#include <stdlib.h>
#include <string.h>

// The files that make a kit, one a line.
static const char *key_of(fl_loader *loader, const char *skeleton, const char *atlas,
                          const fl_json *clips) {
    const char *key =
        fl_arena_printf(&loader->scratch, loader->err, "%s\n%s", skeleton, atlas ? atlas : "");
    FL_EACH_OR_ONE (item, clips) {
        const char *path = fl_as_path(item);
        if (path)
            key = fl_arena_printf(&loader->scratch, loader->err, "%s\n%s", key, path);
    }
    return fl_loader_ok(loader) ? key : NULL;
}

// A puppet has no file of its own, so it is known by all that it says.
static const char *describe_puppet(fl_loader *loader, const fl_casting *casting) {
    const char *fields[] = {FL_PUPPET_FIELDS}, *key = "";
    for (int i = 0; key && i < FL_COUNT(fields); i++) {
        const fl_json field = fl_casting_get(casting, fields[i]);
        if (!field.value)
            continue;
        char *text = json_dumps(field.value, JSON_COMPACT | JSON_ENCODE_ANY);
        if (!text)
            fl_fail_memory(loader->err);
        key = text ? fl_arena_printf(&loader->scratch, loader->err, "%s%s %s %s\n", key, field.file,
                                     fields[i], text)
                   : NULL;
        free(text);
    }
    return key;
}

// What the skeleton is made from; or NULL.
static const char *source_of(fl_loader *loader, const fl_casting *casting) {
    const fl_json skeleton = fl_casting_get(casting, "skeleton");
    const char *fields[] = {FL_PUPPET_FIELDS};
    if (fl_given(fl_casting_get(casting, "parts"))) {
        if (fl_given(skeleton))
            fl_json_error(skeleton, "expected a \"skeleton\" or \"parts\", not both");
        return describe_puppet(loader, casting);
    }
    for (int i = 0; i < FL_COUNT(fields); i++)
        if (fl_given(fl_casting_get(casting, fields[i])))
            fl_json_error(fl_casting_get(casting, fields[i]),
                          "this is for a puppet, with \"parts\"");
    const char *path = casting->skeleton.value ? casting->skeleton.file : fl_as_path(skeleton);
    if (!path)
        fl_json_error(casting->entry.value ? casting->entry : casting->file,
                      "expected a \"skeleton\", \"parts\", a \"body\", an \"image\", or an "
                      "\"actor\" file that has one");
    return path;
}

static bool read_libraries(fl_loader *loader, const fl_json *clips, fl_kit *kit) {
    FL_EACH_OR_ONE (item, clips) {
        const char *path = fl_as_path(item);
        fl_json root;
        if (path && fl_json_open(loader, path, &root) && fl_check_version(&root))
            fl_read_library(&root, &kit->rig, &kit->library);
    }
    return fl_loader_ok(loader);
}

static bool read_art(fl_score_reader *reader, const char *path, fl_kit *kit) {
    fl_loader *loader = &reader->loader;
    if (!kit->atlas)
        kit->atlas = path ? fl_read_atlas(loader, path)
                          : fl_find_art(loader, &kit->rig, reader->def->pixels);
    fl_bind_art(&kit->rig, kit->atlas);
    if (kit->atlas && reader->def->pixels)
        fl_warn_of_missing_art(loader, &kit->rig, kit->atlas);
    return fl_loader_ok(loader);
}

const fl_kit *fl_read_kit(fl_score_reader *reader, const fl_casting *casting) {
    if (fl_given(fl_casting_get(casting, "image")))
        return fl_read_prop_kit(&reader->loader, casting);
    fl_loader *loader = &reader->loader;
    fl_json root = casting->skeleton;
    const fl_json clips = fl_casting_get(casting, "clips");
    const char *skeleton = source_of(loader, casting);
    const char *atlas =
        reader->def->atlas ? reader->def->atlas : fl_as_path(fl_casting_get(casting, "atlas"));
    if (!skeleton)
        return NULL;
    const char *key = key_of(loader, skeleton, atlas, &clips);
    for (int i = 0; key && i < reader->kit_count; i++)
        if (strcmp(reader->kits[i]->key, key) == 0)
            return reader->kits[i];
    fl_kit *kit = key ? FL_LOAD(loader, fl_kit, 1) : NULL;
    if (!kit || !FL_APPEND(&loader->scratch, reader->kits, reader->kit_count, loader->err))
        return NULL;
    reader->kits[reader->kit_count - 1] = kit;
    kit->key = key;
    const bool opened = fl_given(fl_casting_get(casting, "parts"))
                            ? fl_read_puppet(casting, atlas, kit, &root)
                            : root.value || fl_json_open(loader, skeleton, &root);
    const bool ok = opened && fl_read_skeleton(&root, &kit->rig, &kit->library) &&
                    read_libraries(loader, &clips, kit) &&
                    fl_finish_rig(loader, &kit->rig, &kit->library) && read_art(reader, atlas, kit);
    return ok ? kit : NULL;
}
