// Where a skeleton's art is when nobody says.
#include "load/art.h"

#include <string.h>
#include <strings.h>

struct search {
    fl_loader *loader;
    const fl_rig *rig;
    fl_listing beside; // the skeleton's folder
    char tried[768];
};

static void append(char *text, size_t size, const char *item) {
    const size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", used ? ", " : "", item);
}

static fl_atlas *read_beside(const struct search *search, const char *name) {
    fl_loader *loader = search->loader;
    const char *path = fl_path_beside(loader->arena, search->rig->path, name, loader->err);
    return path ? fl_read_atlas(loader, path) : NULL;
}

// The name in the skeleton's folder that matches, in any letter case; or NULL.
static const char *try_name(struct search *search, const char *name) {
    const fl_names names = FL_NAMES(search->beside.names, search->beside.count);
    if (fl_names_find(names, name) >= 0)
        return fl_names_at(names, fl_names_find(names, name));
    for (int i = 0; i < names.count; i++)
        if (strcasecmp(fl_names_at(names, i), name) == 0)
            return fl_names_at(names, i);
    return NULL;
}

// hero-pro.json tries hero-pro.atlas, then hero.atlas.
static const char *atlas_by_name(struct search *search) {
    const char *endings[] = {".atlas", ".atlas.txt", "-pma.atlas", "-pma.atlas.txt"};
    const char *file = fl_path_name(search->rig->path);
    for (int stem = (int)strlen(file); stem > 0; stem--) {
        if (!strchr("-_. ", file[stem]) || (!file[stem] && *fl_path_extension(file)))
            continue;
        for (int i = 0; i < FL_COUNT(endings); i++) {
            char name[NAME_MAX + 32];
            snprintf(name, sizeof name, "%.*s%s", stem, file, endings[i]);
            const char *found = try_name(search, name);
            if (found)
                return found;
            if (i < 2)
                append(search->tried, sizeof search->tried, name);
        }
    }
    return NULL;
}

static bool is_atlas_name(const char *name) {
    const size_t length = strlen(name);
    return strcasecmp(fl_path_extension(name), ".atlas") == 0 ||
           (length > 10 && strcasecmp(name + length - 10, ".atlas.txt") == 0);
}

// Two points for each of the rig's pictures that a file has, and to break a tie, one for being in
// the style that the rig's version exports. 0 if it has none, or is no atlas.
static int fitness(const struct search *search, const char *name) {
    fl_arena arena = {0};
    fl_error ignored = {0};
    fl_loader trial = {.arena = &arena, .err = &ignored};
    const fl_atlas *atlas =
        read_beside(&(struct search){.loader = &trial, .rig = search->rig}, name);
    int count = 0;
    for (int i = 0; atlas && i < search->rig->attachment_count; i++) {
        const fl_attachment *attachment = &search->rig->attachments[i];
        count +=
            attachment->sprite_count && fl_names_find(FL_NAMES(atlas->regions, atlas->region_count),
                                                      attachment->sprites[0].name) >= 0;
    }
    const bool in_style = count && atlas->old_style == (search->rig->dialect == FL_SPINE_38);
    fl_loader_close(&trial);
    fl_arena_free(&arena);
    return 2 * count + in_style;
}

// Lists the atlases that fit the rig best, and returns how many there are.
static int atlases_by_content(struct search *search, const char **last, char *list, size_t size) {
    int best = 1, count = 0;
    for (int i = 0; i < search->beside.count; i++) {
        const char *name = search->beside.names[i];
        if (!is_atlas_name(name))
            continue;
        const int fit = fitness(search, name);
        if (fit > best) {
            best = fit;
            count = 0;
            list[0] = '\0';
        }
        if (fit == best) {
            *last = name;
            count++;
            append(list, size, name);
        }
        append(search->tried, sizeof search->tried, name);
    }
    return count;
}

bool fl_add_loose_image(fl_loader *loader, fl_atlas *atlas, const char *name) {
    const char *extensions[] = {".png", ".PNG", ".jpg", ".jpeg", ".webp", ""};
    if (fl_names_find(FL_NAMES(atlas->regions, atlas->region_count), name) >= 0)
        return true;
    for (int i = 0; i < FL_COUNT(extensions); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s%s", atlas->path, name, extensions[i]);
        if (!fl_is_file(path))
            fl_path_straighten(path + strnlen(atlas->path, sizeof path - 1));
        if (!fl_is_file(path))
            continue;
        const char *kept = fl_arena_text(loader->arena, path, loader->err);
        fl_page *page = kept ? FL_LOAD(loader, fl_page, 1) : NULL;
        fl_region *region = page ? FL_ADD(loader, atlas->regions, atlas->region_count) : NULL;
        if (!region)
            return false;
        // The region is the whole page, whatever its size in pixels.
        *page = (fl_page){.name = name,
                          .path = kept,
                          .size = {1, 1},
                          .is_loose = true,
                          .says_alpha = true,
                          .image.filter = FL_FILTER_MIPMAP};
        *region = (fl_region){.name = name, .page = page, .size = {1, 1}, .whole = {1, 1}};
        return fl_loader_mention(loader, path);
    }
    return true;
}

static fl_atlas *loose_images(struct search *search, const char *folder) {
    fl_loader *loader = search->loader;
    fl_atlas *atlas = FL_LOAD(loader, fl_atlas, 1);
    if (!atlas ||
        !(atlas->path = fl_path_beside(loader->arena, search->rig->path, folder, loader->err)))
        return NULL;
    for (int i = 0; fl_is_folder(atlas->path) && i < search->rig->attachment_count; i++) {
        const fl_attachment *attachment = &search->rig->attachments[i];
        for (int s = 0; s < attachment->sprite_count; s++)
            if (!fl_add_loose_image(loader, atlas, attachment->sprites[s].name))
                return NULL;
    }
    char label[256];
    snprintf(label, sizeof label, "the folder %s", folder);
    append(search->tried, sizeof search->tried, label);
    return atlas->region_count ? atlas : NULL;
}

static bool has_pictures(const fl_rig *rig) {
    for (int i = 0; i < rig->attachment_count; i++)
        if (rig->attachments[i].sprite_count)
            return true;
    return false;
}

fl_atlas *fl_find_art(fl_loader *loader, const fl_rig *rig, bool needed) {
    struct search search = {.loader = loader, .rig = rig};
    const char *folder = fl_path_folder(&loader->scratch, rig->path, loader->err);
    if (!has_pictures(rig) || !folder ||
        !fl_folder_list(&loader->scratch, folder, &search.beside, loader->err))
        return NULL;
    const char *name = atlas_by_name(&search);
    if (name)
        return read_beside(&search, name);
    char rivals[768] = "";
    const int count = atlases_by_content(&search, &name, rivals, sizeof rivals);
    if (count == 1) {
        fl_note(needed ? loader->log : NULL,
                "%s: using the atlas %s, the best fit of those tried: %s", rig->path, name,
                search.tried);
        return read_beside(&search, name);
    }
    if (count > 1) {
        if (needed)
            fl_fail(loader->err,
                    "%s: several atlases would do: %s. Choose one with --atlas, or "
                    "\"atlas\" in a score",
                    rig->path, rivals);
        return NULL;
    }
    fl_atlas *atlas = loose_images(&search, "images");
    if (!atlas && rig->images && *rig->images)
        atlas = loose_images(&search, rig->images);
    if (!atlas && needed)
        fl_fail(loader->err,
                "%s: found no art beside it; tried %s. Name an atlas with --atlas, or "
                "\"atlas\" in a score",
                rig->path, search.tried);
    return atlas;
}
