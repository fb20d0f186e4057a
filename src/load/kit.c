// An actor's skeleton, clip libraries and atlas, each combination loaded once.
#include "load/score.h"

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
    kit->atlas =
        path ? fl_read_atlas(loader, path) : fl_find_art(loader, &kit->rig, reader->def->pixels);
    fl_bind_art(&kit->rig, kit->atlas);
    if (kit->atlas && reader->def->pixels)
        fl_warn_of_missing_art(loader, &kit->rig, kit->atlas);
    return fl_loader_ok(loader);
}

const fl_kit *fl_read_kit(fl_score_reader *reader, const fl_casting *casting) {
    fl_loader *loader = &reader->loader;
    fl_json root = casting->skeleton;
    const fl_json clips = fl_casting_get(casting, "clips");
    const char *skeleton = root.value ? root.file : fl_as_path(fl_casting_get(casting, "skeleton"));
    const char *atlas =
        reader->def->atlas ? reader->def->atlas : fl_as_path(fl_casting_get(casting, "atlas"));
    if (!skeleton) {
        fl_json_error(casting->entry.value ? casting->entry : casting->file,
                      "expected a \"skeleton\", or an \"actor\" file that has one");
        return NULL;
    }
    const char *key = key_of(loader, skeleton, atlas, &clips);
    for (int i = 0; key && i < reader->kit_count; i++)
        if (strcmp(reader->kits[i]->key, key) == 0)
            return reader->kits[i];
    fl_kit *kit = key ? FL_LOAD(loader, fl_kit, 1) : NULL;
    if (!kit || !FL_APPEND(&loader->scratch, reader->kits, reader->kit_count, loader->err))
        return NULL;
    reader->kits[reader->kit_count - 1] = kit;
    kit->key = key;
    const bool ok = (root.value || fl_json_open(loader, skeleton, &root)) &&
                    fl_read_skeleton(&root, &kit->rig, &kit->library) &&
                    read_libraries(loader, &clips, kit) &&
                    fl_finish_rig(loader, &kit->rig, &kit->library) && read_art(reader, atlas, kit);
    return ok ? kit : NULL;
}
