#include "atlas.h"

#include "core/file.h"
#include "media/image.h"
#include "pack.h"
#include "path.h"

#include <jansson.h>
#include <string.h>

typedef struct atlas {
    fl_arena *arena;
    fl_error *err;
    const char *path;
    const art_painted *painted;
    int count;
    art_packing packing;
    const char **page_names;
} atlas;

// A region's place in the image that it is declared to be cut from, as in Spine's `offsets`.
typedef struct offsets {
    int left, bottom, width, height;
} offsets;

static offsets offsets_of(const art_painted *painted) {
    const art_window w = painted->window;
    const int reach = art_frame_reach(painted->part);
    if (reach == 0)
        return (offsets){0, 0, w.width, w.height};
    return (offsets){reach + w.x, reach - w.y - w.height, 2 * reach, 2 * reach};
}

static const char *picture_name(const atlas *a, const art_painted *painted) {
    return fl_arena_printf(a->arena, a->err, "%s.png", painted->part->name);
}

static bool name_pages(atlas *a) {
    const char *name = fl_path_name(a->path);
    const int stem = (int)(fl_path_extension(name) - name);
    a->page_names = FL_NEW(a->arena, const char *, a->packing.page_count, a->err);
    for (int i = 0; a->page_names && i < a->packing.page_count; i++) {
        a->page_names[i] = i ? fl_arena_printf(a->arena, a->err, "%.*s-%d.png", stem, name, i + 1)
                             : fl_arena_printf(a->arena, a->err, "%.*s.png", stem, name);
        if (!a->page_names[i])
            return false;
    }
    return a->page_names != NULL;
}

static bool check_picture_names(const atlas *a) {
    for (int i = 0; i < a->count; i++) {
        if (a->painted[i].part->role != ART_PICTURE)
            continue;
        const char *name = picture_name(a, &a->painted[i]);
        if (!name)
            return false;
        for (int page = 0; page < a->packing.page_count; page++)
            if (strcmp(name, a->page_names[page]) == 0)
                return fl_fail(a->err, "%s would be both a picture and a page; rename one", name);
    }
    return true;
}

static bool write_image(const atlas *a, const char *name, const fl_image *image) {
    const char *path = name ? fl_path_beside(a->arena, a->path, name, a->err) : NULL;
    return path && fl_image_write_art(image, path, a->err);
}

static bool write_images(const atlas *a) {
    bool ok = true;
    for (int i = 0; ok && i < a->packing.page_count; i++)
        ok = write_image(a, a->page_names[i], &a->packing.pages[i]);
    for (int i = 0; ok && i < a->count; i++)
        if (a->painted[i].part->role == ART_PICTURE)
            ok = write_image(a, picture_name(a, &a->painted[i]), &a->painted[i].image);
    return ok;
}

static void print_region(FILE *file, const art_region *region) {
    const art_painted *painted = region->painted;
    fprintf(file, "%s\n  bounds: %d, %d, %d, %d\n", painted->part->name, region->x, region->y,
            painted->image.width, painted->image.height);
    const offsets o = offsets_of(painted);
    if (art_frame_reach(painted->part))
        fprintf(file, "  offsets: %d, %d, %d, %d\n", o.left, o.bottom, o.width, o.height);
}

static bool write_text(const atlas *a) {
    fl_output output;
    if (!fl_output_open(&output, a->path, a->err))
        return false;
    for (int page = 0; page < a->packing.page_count; page++) {
        const fl_image *image = &a->packing.pages[page];
        fprintf(output.file, "%s%s\n  size: %d, %d\n  filter: MipMapLinearLinear, Linear\n",
                page ? "\n" : "", a->page_names[page], image->width, image->height);
        for (int i = 0; i < a->packing.region_count; i++)
            if (a->packing.regions[i].page == page)
                print_region(output.file, &a->packing.regions[i]);
    }
    return fl_output_commit(&output, a->err);
}

// Points spaced evenly along the path of a part's first shape.
static json_t *outline_json(const art_part *part) {
    enum { POINTS = 32 };
    const art_item *item = part->items, *end = item + part->item_count;
    while (item < end && item->kind != ART_SHAPE)
        item++;
    json_t *points = item < end ? json_array() : NULL;
    for (int i = 0; points && i < POINTS; i++) {
        const fl_vec2 p = fl_to_world(&item->place, art_path_at(item->path, (double)i / POINTS));
        json_array_append_new(points,
                              json_pack("[ff]", round(1e3 * p.x) / 1e3, round(1e3 * p.y) / 1e3));
    }
    return points;
}

static json_t *region_json(const art_region *region) {
    const art_painted *painted = region->painted;
    const art_part *part = painted->part;
    const offsets o = offsets_of(painted);
    const fl_box box = art_painted_box(painted);
    const fl_vec2 at = art_frame_reach(part) ? part->pivot : fl_mix(box.min, box.max, 0.5);
    return json_pack("{ss si s[iiii] s[iiii] s[ff] sf sf s[ff] so* so*}", "name", part->name,
                     "page", region->page, "bounds", region->x, region->y, painted->image.width,
                     painted->image.height, "offsets", o.left, o.bottom, o.width, o.height, "at",
                     at.x, at.y, "width", o.width / part->resolution, "height",
                     o.height / part->resolution, "pivot", part->pivot.x, part->pivot.y, "tip",
                     isnan(part->tip.x) ? NULL : json_pack("[ff]", part->tip.x, part->tip.y),
                     "outline", part->outline ? outline_json(part) : NULL);
}

static json_t *picture_json(const atlas *a, const art_painted *painted) {
    const fl_box box = art_painted_box(painted);
    const fl_vec2 at = fl_mix(box.min, box.max, 0.5), size = fl_sub(box.max, box.min);
    return json_pack("{ss s[ff] sf sf}", "image", picture_name(a, painted), "at", at.x, at.y,
                     "width", size.x, "height", size.y);
}

// One entry to a line, which jansson's own indenting cannot do. Takes `entry`, which may be NULL.
static bool print_entry(FILE *file, json_t *entry, int index, fl_error *err) {
    if (!entry)
        return fl_fail_memory(err);
    fputs(index ? ",\n    " : "\n    ", file);
    const int status = json_dumpf(entry, file, JSON_REAL_PRECISION(9));
    json_decref(entry);
    return status == 0 || fl_fail_machine(err, "cannot write the atlas's JSON");
}

static bool print_json(const atlas *a, FILE *file) {
    bool ok = true;
    fputs("{\n  \"pages\": [", file);
    for (int i = 0; ok && i < a->packing.page_count; i++) {
        const fl_image *page = &a->packing.pages[i];
        json_t *entry =
            json_pack("{ss s[ii]}", "image", a->page_names[i], "size", page->width, page->height);
        ok = print_entry(file, entry, i, a->err);
    }
    fputs("\n  ],\n  \"regions\": [", file);
    for (int i = 0; ok && i < a->packing.region_count; i++)
        ok = print_entry(file, region_json(&a->packing.regions[i]), i, a->err);
    fputs("\n  ],\n  \"pictures\": [", file);
    for (int i = 0, printed = 0; ok && i < a->count; i++)
        if (a->painted[i].part->role == ART_PICTURE)
            ok = print_entry(file, picture_json(a, &a->painted[i]), printed++, a->err);
    fputs("\n  ]\n}\n", file);
    return ok;
}

static bool write_json(const atlas *a) {
    const char *path = fl_arena_printf(a->arena, a->err, "%s.json", a->path);
    fl_output output;
    if (!path || !fl_output_open(&output, path, a->err))
        return false;
    const bool ok = print_json(a, output.file) && fl_output_commit(&output, a->err);
    fl_output_discard(&output);
    return ok;
}

bool art_atlas_write(fl_arena *arena, const char *path, const art_painted *painted, int count,
                     fl_error *err) {
    atlas a = {.arena = arena, .err = err, .path = path, .painted = painted, .count = count};
    return art_pack(arena, painted, count, &a.packing, err) && name_pages(&a) &&
           check_picture_names(&a) && write_images(&a) &&
           (a.packing.page_count == 0 || write_text(&a)) && write_json(&a);
}
