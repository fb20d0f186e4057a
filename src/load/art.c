#include "load/art.h"

#include "media/image.h"
#include "rig/skinning.h"

#include <string.h>
#include <strings.h>

const char *const fl_alpha_names[] = {"auto", "straight", "premultiplied"};

// A corner of the kept pixels, in shares of the unstripped image from its bottom left.
static fl_vec2 corner_of(const fl_region *region, int corner) {
    const fl_vec2 unit = {corner >= 2, corner == 1 || corner == 2};
    if (!region)
        return unit;
    return (fl_vec2){(region->stripped.x + unit.x * region->size.x) / region->whole.x,
                     (region->stripped.y + unit.y * region->size.y) / region->whole.y};
}

void fl_bind_art(fl_rig *rig, const fl_atlas *atlas) {
    for (int i = 0; i < rig->attachment_count; i++) {
        const fl_attachment *attachment = &rig->attachments[i];
        for (int s = 0; s < attachment->sprite_count; s++) {
            fl_sprite *sprite = &attachment->sprites[s];
            const int index =
                atlas ? fl_names_find(FL_NAMES(atlas->regions, atlas->region_count), sprite->name)
                      : -1;
            sprite->region = index < 0 ? NULL : &atlas->regions[index];
            for (int c = 0; c < 4; c++)
                sprite->corners[c] = fl_to_world(
                    &attachment->place, fl_sub(corner_of(sprite->region, c), (fl_vec2){0.5, 0.5}));
        }
    }
}

// Atlases made on Windows or macOS often spell a page in another letter case than its file.
static bool find_page_file(fl_loader *loader, fl_page *page) {
    if (fl_is_file(page->path))
        return true;
    const char *folder = fl_path_folder(&loader->scratch, page->path, loader->err);
    fl_listing listing;
    if (!folder || !fl_folder_list(&loader->scratch, folder, &listing, loader->err))
        return false;
    for (int i = 0; i < listing.count; i++)
        if (strcasecmp(listing.names[i], fl_path_name(page->path)) == 0) {
            fl_note(loader->log, "%s: using %s, which differs only in letter case", page->path,
                    listing.names[i]);
            page->path = fl_path_beside(loader->arena, page->path, listing.names[i], loader->err);
            return page->path != NULL;
        }
    return fl_fail(loader->err, "%s: the atlas names this page, but there is no such file",
                   page->path);
}

static void settle_alpha(fl_loader *loader, fl_page *page, fl_alpha alpha) {
    if (alpha != FL_ALPHA_AUTO) {
        page->premultiplied = alpha == FL_ALPHA_PREMULTIPLIED;
    } else if (!page->says_alpha && fl_image_looks_premultiplied(&page->image)) {
        page->premultiplied = true;
        fl_note(loader->log,
                "%s: its atlas does not say, but the pixels look premultiplied and are "
                "read so; --atlas-alpha straight overrides this",
                page->path);
    }
    if (!page->premultiplied)
        fl_image_premultiply(&page->image);
}

static bool load_page(fl_loader *loader, fl_page *page, fl_alpha alpha) {
    if (page->image.pixels)
        return true;
    const fl_filter filter = page->image.filter;
    if (!find_page_file(loader, page) || !fl_loader_image(loader, page->path, &page->image))
        return false;
    page->image.filter = filter;
    settle_alpha(loader, page, alpha);
    const fl_vec2 actual = {page->image.width, page->image.height};
    if (page->size.x <= 0 || page->size.y <= 0)
        page->size = actual;
    else if (!page->is_loose && fl_distance(page->size, actual) > 0)
        fl_warn(loader->log,
                "%s: is %gx%g, but its atlas says %gx%g; the regions are scaled to fit", page->path,
                actual.x, actual.y, page->size.x, page->size.y);
    return true;
}

static bool map_sprite(fl_loader *loader, const fl_attachment *attachment, fl_sprite *sprite) {
    fl_vec2 *uvs = FL_LOAD(loader, fl_vec2, fl_vertex_count(attachment));
    for (int v = 0; uvs && v < fl_vertex_count(attachment); v++) {
        const fl_vec2 corner = corner_of(sprite->region, v);
        uvs[v] =
            fl_region_to_page(sprite->region, attachment->uvs ? attachment->uvs[v]
                                                              : (fl_vec2){corner.x, 1 - corner.y});
    }
    sprite->uvs = uvs;
    return uvs != NULL;
}

bool fl_load_pages(fl_loader *loader, const fl_outfit *outfit, fl_alpha alpha) {
    for (int key = 0; key < outfit->rig->key_count; key++) {
        if (outfit->attachment_of_key[key] < 0)
            continue;
        const fl_attachment *attachment = &outfit->rig->attachments[outfit->attachment_of_key[key]];
        for (int s = 0; s < attachment->sprite_count; s++) {
            fl_sprite *sprite = &attachment->sprites[s];
            if (sprite->region && !sprite->uvs &&
                !(load_page(loader, sprite->region->page, alpha) &&
                  map_sprite(loader, attachment, sprite)))
                return false;
        }
    }
    return true;
}

void fl_warn_of_missing_art(fl_loader *loader, const fl_rig *rig, const fl_atlas *atlas) {
    enum { LISTED = 12 };
    char list[1500] = "";
    int count = 0;
    for (int i = 0; i < rig->attachment_count; i++) {
        const fl_attachment *attachment = &rig->attachments[i];
        for (int s = 0; s < attachment->sprite_count; s++) {
            if (attachment->sprites[s].region || ++count > LISTED)
                continue;
            const size_t used = strlen(list);
            snprintf(list + used, sizeof list - used, "%s\"%s\" (skin %s, slot %s)",
                     used ? ", " : "", attachment->sprites[s].name,
                     rig->skins[attachment->skin].name,
                     rig->slots[rig->keys[attachment->key].slot].name);
        }
    }
    if (count)
        fl_warn(loader->log, "%s lacks %d of the regions that %s uses: %s%s", atlas->path, count,
                rig->path, list, count > LISTED ? ", and more that `footlight inspect` lists" : "");
}
