// A puppet's drawings: where each is, and where its pivot and tip are.
#include "load/art.h"
#include "load/puppet_model.h"
#include "media/image.h"

#include <string.h>

enum { OVAL_POINTS = 24, MOST_OUTLINE_POINTS = 1024, RIVET_SIDE = 96 };

static fl_names region_names(const fl_puppet *puppet) {
    return FL_NAMES(puppet->atlas->regions, puppet->atlas->region_count);
}

bool fl_puppet_open_art(fl_puppet *puppet, const char *atlas, fl_json images) {
    fl_loader *loader = puppet->loader;
    puppet->notes = (fl_json){.loader = loader};
    puppet->loose = !atlas;
    if (atlas) {
        const char *notes = FL_PUPPET_TEXT(puppet, "%s.json", atlas);
        puppet->atlas = fl_read_atlas(loader, atlas);
        return puppet->atlas && notes &&
               (!fl_is_file(notes) || fl_json_open(loader, notes, &puppet->notes));
    }
    const char *folder =
        fl_given(images)
            ? fl_path_beside(loader->arena, images.file, fl_as_string(images, "."), loader->err)
            : fl_path_folder(loader->arena, puppet->list.file, loader->err);
    puppet->atlas = folder ? FL_LOAD(loader, fl_atlas, 1) : NULL;
    if (!puppet->atlas)
        return false;
    puppet->atlas->path = folder;
    return fl_is_folder(folder) || fl_json_fail(images, "there is no folder %s", folder);
}

bool fl_puppet_has_image(fl_puppet *puppet, const char *image) {
    if (!image)
        return false;
    if (puppet->loose) {
        const char *kept = fl_arena_text(puppet->loader->arena, image, puppet->loader->err);
        if (!kept || !fl_add_loose_image(puppet->loader, puppet->atlas, kept))
            return false;
    }
    return fl_names_find(region_names(puppet), image) >= 0;
}

static void report_missing(const fl_puppet *puppet, fl_json at, const char *image) {
    fl_loader *loader = puppet->loader;
    fl_listing files = {0};
    if (!puppet->loose)
        fl_json_error(at, "%s has no region \"%s\"%s", puppet->atlas->path, image,
                      fl_names_hint(region_names(puppet), image).text);
    else if (fl_folder_list(&loader->scratch, puppet->atlas->path, &files, loader->err)) {
        const char *file = FL_PUPPET_TEXT(puppet, "%s%s", image, strchr(image, '.') ? "" : ".png");
        if (file)
            fl_json_error(at, "there is no image \"%s\" in the folder %s%s", file,
                          puppet->atlas->path,
                          fl_names_hint(FL_NAMES(files.names, files.count), file).text);
    }
}

fl_vec2 fl_drawing_point(const fl_drawing *drawing, fl_json at) {
    const fl_vec2 p = fl_as_pair(at, (fl_vec2){0});
    return fl_sub((fl_vec2){p.x, drawing->painted ? p.y : -p.y}, drawing->origin);
}

fl_box fl_drawing_outline_box(const fl_drawing *drawing) {
    fl_box box = fl_box_empty();
    for (int i = 0; i < drawing->outline_count; i++)
        box = fl_box_add(box, drawing->outline[i]);
    return box;
}

// With none given, it is the oval that fills the image.
static void read_outline(const fl_json *list, fl_drawing *drawing) {
    const int count = fl_given(*list) ? fl_length_of(*list) : OVAL_POINTS;
    if (count < 3 || count > MOST_OUTLINE_POINTS)
        fl_json_error(*list, "expected from 3 to %d points", MOST_OUTLINE_POINTS);
    drawing->outline = FL_NEW(&list->loader->scratch, fl_vec2, count, list->loader->err);
    const fl_box box = drawing->kept;
    for (int i = 0; fl_json_ok(list) && i < count; i++) {
        const fl_vec2 round = fl_polar(0.5, 2 * FL_PI * i / count);
        drawing->outline[drawing->outline_count++] =
            fl_given(*list) ? fl_drawing_point(drawing, fl_item(list, i))
                            : (fl_vec2){fl_lerp(box.min.x, box.max.x, 0.5 + round.x),
                                        fl_lerp(box.min.y, box.max.y, 0.5 + round.y)};
    }
}

static fl_json note_on(const fl_json *regions, const char *image) {
    FL_EACH (item, regions) {
        if (strcmp(fl_as_string(fl_get(&item, "name"), ""), image) == 0)
            return item;
    }
    return (fl_json){.loader = regions->loader};
}

static fl_box whole_of(const fl_region *region, const fl_json *note) {
    if (note->value) {
        const fl_vec2 centre = fl_as_pair(fl_need(note, "at"), (fl_vec2){0});
        const fl_vec2 half = {fl_as_positive(fl_need(note, "width"), 1) / 2,
                              fl_as_positive(fl_need(note, "height"), 1) / 2};
        return (fl_box){fl_sub(centre, half), fl_add(centre, half)};
    }
    int width = 1, height = 1;
    if (!region->page->is_loose)
        return (fl_box){{0, -fmax(region->whole.y, 1)}, {fmax(region->whole.x, 1), 0}};
    fl_image_size(region->page->path, &width, &height, note->loader->err);
    return (fl_box){{0, -height}, {width, 0}};
}

static fl_vec2 within(fl_box whole, const fl_region *region, fl_vec2 pixel) {
    return (fl_vec2){fl_lerp(whole.min.x, whole.max.x, pixel.x / fmax(region->whole.x, 1)),
                     fl_lerp(whole.min.y, whole.max.y, pixel.y / fmax(region->whole.y, 1))};
}

static fl_json own_or_noted(const fl_json *object, const fl_json *note, const char *key) {
    const fl_json own = fl_get(object, key);
    return fl_given(own) ? own : fl_get(note, key);
}

fl_drawing fl_puppet_drawing(fl_puppet *puppet, const fl_json *object, const char *image,
                             const fl_drawing *like) {
    if (image && !fl_puppet_has_image(puppet, image)) {
        report_missing(puppet, *object, image);
        return (fl_drawing){0};
    }
    const fl_json regions = fl_get(&puppet->notes, "regions");
    const fl_json note = note_on(&regions, image ? image : "");
    fl_drawing drawing = {.region = image, .painted = image ? note.value : puppet->notes.value};
    const fl_region *region =
        image ? &puppet->atlas->regions[fl_names_find(region_names(puppet), image)] : NULL;
    const fl_box whole = region ? whole_of(region, &note) : (fl_box){0};
    const fl_json pivot = own_or_noted(object, &note, "pivot");
    const fl_json tip = own_or_noted(object, &note, "tip");
    const fl_json outline = own_or_noted(object, &note, "outline");
    if (fl_given(pivot))
        drawing.origin = fl_drawing_point(&drawing, pivot);
    else
        drawing.origin = like ? like->origin : fl_mix(whole.min, whole.max, 0.5);
    if (fl_given(tip))
        drawing.tip = fl_drawing_point(&drawing, tip);
    drawing.whole = (fl_box){fl_sub(whole.min, drawing.origin), fl_sub(whole.max, drawing.origin)};
    if (region)
        drawing.kept =
            (fl_box){within(drawing.whole, region, region->stripped),
                     within(drawing.whole, region, fl_add(region->stripped, region->size))};
    read_outline(&outline, &drawing);
    return drawing;
}

// A brass dome with a dark rim, lit from above. `p` is in radii, with y up.
static uint32_t rivet_pixel(fl_vec2 p) {
    const double r = fl_length(p), alpha = 1 - fl_smooth(r, 0.92, 0.97);
    const double lit = 1 - fl_smooth(fl_distance(p, (fl_vec2){0.15, 0.3}), 0.1, 1.1);
    const double rim = fl_smooth(r, 0.72, 0.8);
    const double dark[] = {140, 88, 44}, bright[] = {250, 214, 130}, ink[] = {74, 41, 33};
    uint32_t pixel = (uint32_t)lround(255 * alpha);
    for (int c = 0; c < 3; c++)
        pixel = pixel << 8 |
                (uint32_t)lround(alpha * fl_lerp(fl_lerp(dark[c], bright[c], lit), ink[c], rim));
    return pixel;
}

static bool paint_rivet(const fl_puppet *puppet) {
    fl_loader *loader = puppet->loader;
    fl_atlas *atlas = puppet->atlas;
    fl_page *page = FL_LOAD(loader, fl_page, 1);
    uint32_t *pixels = FL_LOAD(loader, uint32_t, RIVET_SIDE * RIVET_SIDE);
    fl_region *region = page && pixels ? FL_ADD(loader, atlas->regions, atlas->region_count) : NULL;
    if (!region)
        return false;
    for (int y = 0; y < RIVET_SIDE; y++)
        for (int x = 0; x < RIVET_SIDE; x++)
            pixels[y * RIVET_SIDE + x] = rivet_pixel(
                (fl_vec2){(2.0 * x + 1) / RIVET_SIDE - 1, 1 - (2.0 * y + 1) / RIVET_SIDE});
    const fl_vec2 size = {RIVET_SIDE, RIVET_SIDE};
    *page = (fl_page){.name = "rivet", .path = "rivet", .size = size, .premultiplied = true};
    page->image = (fl_image){
        .pixels = pixels, .width = RIVET_SIDE, .height = RIVET_SIDE, .filter = FL_FILTER_MIPMAP};
    *region = (fl_region){.name = "rivet", .page = page, .size = size, .whole = size};
    return true;
}

bool fl_puppet_find_rivet(fl_puppet *puppet) {
    const fl_json none = {.loader = puppet->loader};
    const bool drawn = fl_puppet_has_image(puppet, "rivet");
    if (!drawn && !paint_rivet(puppet))
        return false;
    puppet->rivet = fl_puppet_drawing(puppet, &none, "rivet", NULL);
    const double usual = drawn ? puppet->rivet.kept.max.x - puppet->rivet.kept.min.x
                               : 0.07 * fl_length(puppet->plan[FL_PART_THIGH]->drawing.tip);
    for (int i = 0; i < puppet->part_count; i++)
        if (isnan(puppet->parts[i].rivet))
            puppet->parts[i].rivet = usual;
    return fl_loader_ok(puppet->loader);
}
