#include "load/atlas.h"

#include "core/limits.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct reading {
    fl_loader *loader;
    fl_atlas *atlas;
    int line;
    fl_page *page;     // NULL after a blank line
    fl_region *region; // NULL until the page's first
};

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && strchr(" \t\r", text[length - 1]))
        text[--length] = '\0';
    return text;
}

// Reads `count` pairs of numbers.
static bool read_pairs(const struct reading *at, const char *key, const char *text, int count,
                       fl_vec2 *first, fl_vec2 *second) {
    double *numbers[] = {&first->x, &first->y, &second->x, &second->y};
    for (int i = 0; i < 2 * count; i++) {
        char *end;
        *numbers[i] = strtod(text, &end);
        if (end == text || !(fabs(*numbers[i]) <= FL_MAX_NUMBER))
            return fl_fail(at->loader->err, "%s: line %d: expected %d numbers after \"%s\"",
                           at->atlas->path, at->line, 2 * count, key);
        text = end + strspn(end, " \t,");
    }
    return true;
}

static bool read_page_property(const struct reading *at, const char *key, const char *value) {
    fl_page *page = at->page;
    if (strcmp(key, "size") == 0)
        return read_pairs(at, key, value, 1, &page->size, &page->size);
    if (strcmp(key, "pma") == 0) {
        page->says_alpha = true;
        page->premultiplied = strcasecmp(value, "true") == 0;
    } else if (strcmp(key, "filter") == 0 && strncasecmp(value, "MipMap", 6) == 0) {
        page->image.filter = FL_FILTER_MIPMAP;
    } else if (strcmp(key, "filter") == 0) {
        page->image.filter = strstr(value, "Linear") ? FL_FILTER_LINEAR : FL_FILTER_NEAREST;
    }
    return true;
}

static bool read_turns(const struct reading *at, const char *value) {
    const char *spellings[] = {"0", "90", "180", "270", "false", "true"};
    for (int i = 0; i < FL_COUNT(spellings); i++)
        if (strcasecmp(value, spellings[i]) == 0) {
            at->region->turns = i % 4;
            return true;
        }
    return fl_fail(at->loader->err,
                   "%s: line %d: expected true, false, 0, 90, 180 or 270 after "
                   "\"rotate\"",
                   at->atlas->path, at->line);
}

static bool read_region_property(const struct reading *at, const char *key, const char *value) {
    fl_region *region = at->region;
    const struct {
        const char *key;
        int pairs;
        fl_vec2 *first, *second;
    } fields[] = {
        {"bounds", 2, &region->at, &region->size},
        {"offsets", 2, &region->stripped, &region->whole},
        {"xy", 1, &region->at, &region->at},
        {"size", 1, &region->size, &region->size},
        {"offset", 1, &region->stripped, &region->stripped},
        {"orig", 1, &region->whole, &region->whole},
    };
    at->atlas->old_style |= strcmp(key, "xy") == 0;
    for (int i = 0; i < FL_COUNT(fields); i++)
        if (strcmp(key, fields[i].key) == 0)
            return read_pairs(at, key, value, fields[i].pairs, fields[i].first, fields[i].second);
    return strcmp(key, "rotate") != 0 || read_turns(at, value);
}

static bool read_name(struct reading *at, const char *text) {
    fl_loader *loader = at->loader;
    fl_atlas *atlas = at->atlas;
    if (atlas->region_count + atlas->page_count == FL_MAX_REGIONS)
        return fl_fail(loader->err, "%s: line %d: more than the limit of %d regions and pages",
                       atlas->path, at->line, FL_MAX_REGIONS);
    const char *name = fl_arena_text(loader->arena, text, loader->err);
    if (at->page) {
        at->region = name ? FL_ADD(loader, atlas->regions, atlas->region_count) : NULL;
        if (at->region)
            *at->region = (fl_region){.name = name, .page = at->page};
        return at->region != NULL;
    }
    at->page = name ? FL_LOAD(loader, fl_page, 1) : NULL;
    if (!at->page || !FL_ADD(loader, atlas->pages, atlas->page_count))
        return false;
    atlas->pages[atlas->page_count - 1] = at->page;
    *at->page = (fl_page){.name = name,
                          .path = fl_path_beside(loader->arena, atlas->path, name, loader->err),
                          .image.filter = FL_FILTER_NEAREST};
    // Even a page that is never drawn must not be written over.
    return at->page->path &&
           (!fl_is_file(at->page->path) || fl_loader_mention(loader, at->page->path));
}

static bool read_line(struct reading *at, char *line) {
    char *colon = strchr(line, ':');
    if (!*line) {
        at->page = NULL;
        at->region = NULL;
        return true;
    }
    if (!colon)
        return read_name(at, line);
    *colon = '\0';
    if (at->region)
        return read_region_property(at, trimmed(line), trimmed(colon + 1));
    return !at->page || read_page_property(at, trimmed(line), trimmed(colon + 1));
}

fl_atlas *fl_read_atlas(fl_loader *loader, const char *path) {
    struct reading at = {.loader = loader, .atlas = FL_LOAD(loader, fl_atlas, 1)};
    fl_bytes text;
    if (!at.atlas || !fl_loader_text(loader, path, &text))
        return NULL;
    const char first = text.data[strspn(text.data, " \t\r\n")];
    if (strlen(text.data) < text.size || first == '{' || !first) {
        fl_fail(loader->err, "%s: expected a Spine text atlas%s", path,
                first ? "" : ", but it is empty");
        return NULL;
    }
    at.atlas->path = path;
    const char *line_end = strchr(text.data, '\n') ? "\n" : "\r";
    for (char *rest = text.data, *line; (line = strsep(&rest, line_end));) {
        at.line++;
        if (!read_line(&at, trimmed(line)))
            return NULL;
    }
    for (int i = 0; i < at.atlas->region_count; i++) {
        fl_region *region = &at.atlas->regions[i];
        if (region->whole.x <= 0 || region->whole.y <= 0)
            region->whole = (fl_vec2){fmax(region->size.x, 1e-6), fmax(region->size.y, 1e-6)};
    }
    return at.atlas;
}
