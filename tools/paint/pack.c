#include "pack.h"

#include <stdlib.h>
#include <string.h>

// The gap keeps neighbours apart down to the third mip level. A page grows to hold a larger part.
enum { GAP = 8, PAGE_SIDE = 2048 };

static int in_file_order(const void *a, const void *b) {
    const art_region *p = a, *q = b;
    return p->painted->part->line - q->painted->part->line;
}

static int tallest_first(const void *a, const void *b) {
    const art_region *p = a, *q = b;
    const int taller = q->painted->image.height - p->painted->image.height;
    return taller ? taller : in_file_order(a, b);
}

// About square, so that a small actor does not get a long strip.
static int shelf_width(const art_packing *packing) {
    double area = 0;
    for (int i = 0; i < packing->region_count; i++) {
        const fl_image *image = &packing->regions[i].painted->image;
        area += (double)(image->width + GAP) * (image->height + GAP);
    }
    return (int)fmin(1.2 * sqrt(area), PAGE_SIDE);
}

static bool place_on_shelves(fl_arena *arena, art_packing *packing, fl_error *err) {
    const int width = shelf_width(packing);
    fl_image *page = NULL;
    int x = 0, y = 0;
    for (int i = 0; i < packing->region_count; i++) {
        art_region *region = &packing->regions[i];
        const fl_image *image = &region->painted->image;
        if (page && x + image->width > width) {
            x = 0;
            y = page->height + GAP;
        }
        if (!page || (x == 0 && y + image->height > PAGE_SIDE)) {
            page = FL_APPEND(arena, packing->pages, packing->page_count, err);
            if (!page)
                return false;
            y = 0;
        }
        *region = (art_region){region->painted, packing->page_count - 1, x, y};
        page->width = fl_maxi(page->width, x + image->width);
        page->height = fl_maxi(page->height, y + image->height);
        x += image->width + GAP;
    }
    return true;
}

static bool fill_page(fl_arena *arena, const art_packing *packing, int index, fl_error *err) {
    fl_image *page = &packing->pages[index];
    page->pixels = FL_NEW(arena, uint32_t, page->width * page->height, err);
    for (int i = 0; page->pixels && i < packing->region_count; i++) {
        const art_region *region = &packing->regions[i];
        const fl_image *image = &region->painted->image;
        for (int y = 0; region->page == index && y < image->height; y++)
            memcpy(page->pixels + (region->y + y) * page->width + region->x,
                   image->pixels + y * image->width, (size_t)image->width * sizeof(uint32_t));
    }
    return page->pixels != NULL;
}

bool art_pack(fl_arena *arena, const art_painted *painted, int count, art_packing *out,
              fl_error *err) {
    *out = (art_packing){.regions = FL_NEW(arena, art_region, count, err)};
    if (!out->regions)
        return false;
    for (int i = 0; i < count; i++)
        if (painted[i].part->role == ART_PART)
            out->regions[out->region_count++].painted = &painted[i];
    qsort(out->regions, (size_t)out->region_count, sizeof *out->regions, tallest_first);
    bool ok = place_on_shelves(arena, out, err);
    qsort(out->regions, (size_t)out->region_count, sizeof *out->regions, in_file_order);
    for (int i = 0; ok && i < out->page_count; i++)
        ok = fill_page(arena, out, i, err);
    return ok;
}
