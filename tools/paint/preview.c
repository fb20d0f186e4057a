#include "preview.h"

#include "media/image.h"

#include <cairo.h>

enum { LONGEST_SIDE = 1600, BORDER = 24 };

// `cr` is in the drawing's units, with y down.
static bool draw_part(cairo_t *cr, const art_painted *painted, bool silhouette) {
    const fl_image *image = &painted->image;
    const fl_box box = art_painted_box(painted);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)image->pixels, CAIRO_FORMAT_ARGB32,
                                            image->width, image->height, 4 * image->width);
    cairo_save(cr);
    cairo_translate(cr, box.min.x, -box.max.y);
    cairo_scale(cr, 1 / painted->part->resolution, 1 / painted->part->resolution);
    if (silhouette) {
        cairo_set_source_rgb(cr, 0, 0, 0);
        cairo_mask_surface(cr, surface, 0, 0);
    } else {
        cairo_set_source_surface(cr, surface, 0, 0);
        cairo_paint(cr);
    }
    cairo_restore(cr);
    cairo_surface_destroy(surface);
    return cairo_status(cr) == CAIRO_STATUS_SUCCESS;
}

bool art_preview_write(fl_arena *arena, const char *path, const art_painted *painted, int count,
                       bool silhouette, fl_error *err) {
    fl_box box = fl_box_empty();
    for (int i = 0; i < count; i++)
        box = fl_box_union(box, art_painted_box(&painted[i]));
    const fl_vec2 size = fl_sub(box.max, box.min);
    const double zoom = (LONGEST_SIDE - 2 * BORDER) / fmax(size.x, size.y);
    fl_image image = {.width = (int)lround(size.x * zoom) + 2 * BORDER,
                      .height = (int)lround(size.y * zoom) + 2 * BORDER};
    image.pixels = FL_NEW(arena, uint32_t, image.width * image.height, err);
    if (!image.pixels)
        return false;
    for (int i = 0; i < image.width * image.height; i++)
        image.pixels[i] = silhouette ? 0xffffffff : 0xff8c8a9c;
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)image.pixels, CAIRO_FORMAT_ARGB32,
                                            image.width, image.height, 4 * image.width);
    cairo_t *cr = cairo_create(surface);
    cairo_translate(cr, BORDER, BORDER);
    cairo_scale(cr, zoom, zoom);
    cairo_translate(cr, -box.min.x, box.max.y);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = draw_part(cr, &painted[i], silhouette) ||
             fl_fail_machine(err, "cannot draw the preview: %s",
                             cairo_status_to_string(cairo_status(cr)));
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return ok && fl_image_write_png(&image, path, err);
}
