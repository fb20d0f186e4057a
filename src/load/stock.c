#include "load/stock.h"

#include "core/names.h"

#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

// `make install` defines this for the library, whose host program may be anywhere.
#ifndef FL_INSTALLED_DATA
#define FL_INSTALLED_DATA "/usr/share/footlight"
#endif

// Both an installed copy and a checkout have this file, and nothing else is likely to.
static bool holds_data(const char *folder) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/schemas/score.schema.json", folder) < PATH_MAX &&
           fl_is_file(path);
}

// A build tree may lie at any depth in its checkout, so every folder above the program is tried.
static bool find_from_program(char found[PATH_MAX]) {
    char above[PATH_MAX];
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const char *started_as = (const char *)getauxval(AT_EXECFN); // for a root with no /proc
    if (!realpath("/proc/self/exe", above) && !(started_as && realpath(started_as, above)))
        return false;
    const char *places[] = {"/share/footlight", ""};
    for (char *slash; (slash = strrchr(above, '/'));) {
        *slash = '\0';
        for (int i = 0; i < FL_COUNT(places); i++)
            if (snprintf(found, PATH_MAX, "%s%s", above, places[i]) < PATH_MAX && holds_data(found))
                return true;
    }
    return false;
}

const char *fl_data_folder(fl_arena *arena, const char *name, fl_error *err) {
    char near[PATH_MAX];
    const char *folder = getenv("FOOTLIGHT_DATA");
    const bool told = folder && *folder;
    if (!told)
        folder = find_from_program(near) ? near : FL_INSTALLED_DATA;
    if (holds_data(folder))
        return fl_arena_printf(arena, err, "%s/%s", folder, name);
    fl_fail_machine(err, "cannot find footlight's own files: %s",
                    told ? "FOOTLIGHT_DATA names neither its share/footlight nor a checkout"
                         : "install it with `make install`, or set FOOTLIGHT_DATA to a checkout");
    return NULL;
}

bool fl_is_stock(const char *name) {
    return strncmp(name, FL_STOCK, strlen(FL_STOCK)) == 0;
}

static bool find_in(fl_arena *arena, const char *folder, const char *what, const char *name,
                    fl_error *err) {
    fl_listing listing;
    if (!name || !fl_folder_list(arena, folder, &listing, err))
        return false;
    const fl_names names = FL_NAMES(listing.names, listing.count);
    return fl_names_find(names, name) >= 0 ||
           fl_fail(err, "unknown stock %s \"%s\"%s", what, name, fl_names_hint(names, name).text);
}

const char *fl_stock_path(fl_arena *arena, const char *name, fl_error *err) {
    if (!fl_is_stock(name))
        return name;
    name += strlen(FL_STOCK);
    const int length = (int)strcspn(name, "/\\");
    const char *stock = fl_data_folder(arena, "actors", err);
    const char *actor = fl_arena_printf(arena, err, "%.*s", length, name);
    if (!stock || !find_in(arena, stock, "actor", actor, err))
        return NULL;
    const char *folder = fl_arena_printf(arena, err, "%s/%s", stock, actor);
    const char *file =
        name[length] ? name + length + 1 : fl_arena_printf(arena, err, "%s.actor.json", actor);
    return folder && find_in(arena, folder, "file", file, err)
               ? fl_arena_printf(arena, err, "%s/%s", folder, file)
               : NULL;
}
