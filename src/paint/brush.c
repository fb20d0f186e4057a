#include "paint/brush.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

bool fl_brush_init(fl_brush *brush, int columns, int width, fl_error *err) {
    brush->kernels = fl_kernels_best();
    brush->band.stride = columns * FL_CELL_WIDTH + CACHE_LINE / 4;
    const size_t size = (size_t)brush->band.stride * FL_BAND_ROWS * 4;
    brush->band.pixels = aligned_alloc(CACHE_LINE, size);
    brush->blocks =
        aligned_alloc(CACHE_LINE, (size_t)(width + 1) / 2 * FL_BAND_ROWS * sizeof *brush->blocks);
    if (!brush->band.pixels || !brush->blocks)
        return fl_fail_memory(err);
    memset(brush->band.pixels, 0, size);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)brush->band.pixels, CAIRO_FORMAT_ARGB32, width, FL_BAND_ROWS,
        brush->band.stride * 4);
    brush->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_set_line_cap(brush->cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(brush->cairo, CAIRO_LINE_JOIN_ROUND);
    return fl_brush_check(brush, err);
}

void fl_brush_free(fl_brush *brush) {
    cairo_destroy(brush->cairo);
    free(brush->band.pixels);
    free(brush->blocks);
}

bool fl_brush_check(const fl_brush *brush, fl_error *err) {
    const cairo_status_t status = cairo_status(brush->cairo);
    return status == CAIRO_STATUS_SUCCESS ||
           fl_fail_machine(err, "cannot paint: %s", cairo_status_to_string(status));
}

static void flush(fl_brush *brush) {
    if (brush->patch_count)
        brush->kernels->shade(brush->shader, brush->patches, brush->patch_count, &brush->band);
    brush->patch_count = 0;
}

static void fill(fl_brush *brush, const fl_triangle *triangle, fl_rect area) {
    if (brush->patch_count == FL_MOST_PATCHES)
        flush(brush);
    brush->patches[brush->patch_count] = (fl_patch){triangle, area};
    brush->patch_count += area.left < area.right;
}

static fl_pixel_run within(fl_pixel_run run, fl_rect area) {
    return (fl_pixel_run){fl_maxi(run.left, area.left), fl_mini(run.right, area.right)};
}

// Whether a stencil lets the same columns of an area through in two rows.
static bool rows_match(const fl_stencil *stencil, fl_rect area, int first, int second) {
    const int *one = stencil->starts + first, *two = stencil->starts + second;
    bool same = one[1] - one[0] == two[1] - two[0];
    for (int i = 0; same && i < one[1] - one[0]; i++) {
        const fl_pixel_run a = within(stencil->runs[one[0] + i], area);
        const fl_pixel_run b = within(stencil->runs[two[0] + i], area);
        same = (a.left == b.left && a.right == b.right) || (a.left >= a.right && b.left >= b.right);
    }
    return same;
}

static void fill_through(fl_brush *brush, const fl_triangle *triangle, fl_rect area,
                         const fl_stencil *stencil) {
    for (int top = area.top, end; top < area.bottom; top = end) {
        for (end = top + 1; end < area.bottom && rows_match(stencil, area, top, end);)
            end++;
        for (int i = stencil->starts[top]; i < stencil->starts[top + 1]; i++) {
            const fl_pixel_run run = within(stencil->runs[i], area);
            fill(brush, triangle, (fl_rect){run.left, top, run.right, end});
        }
    }
}

static void paint_triangle(fl_brush *brush, const fl_item *item, const fl_triangle *triangle,
                           fl_pixel_run columns) {
    if (brush->shader != &item->shader)
        flush(brush);
    brush->shader = &item->shader;
    const fl_rect area = {fl_maxi(columns.left * FL_CELL_WIDTH, triangle->bounds.left),
                          fl_maxi(brush->band.top, triangle->bounds.top),
                          fl_mini(columns.right * FL_CELL_WIDTH, triangle->bounds.right),
                          fl_mini(brush->band.bottom, triangle->bounds.bottom)};
    if (item->stencil)
        fill_through(brush, triangle, area, item->stencil);
    else
        fill(brush, triangle, area);
}

static void draw_shape(cairo_t *cr, const fl_shape *shape, int top) {
    // The first point comes twice, which makes a dot of a lone one.
    cairo_move_to(cr, shape->points[0].x, shape->points[0].y - top);
    for (int i = 0; i < shape->count; i++)
        cairo_line_to(cr, shape->points[i].x, shape->points[i].y - top);
    if (shape->closed)
        cairo_close_path(cr);
    if (shape->fill.a > 0) {
        cairo_set_source_rgba(cr, shape->fill.r, shape->fill.g, shape->fill.b, shape->fill.a);
        cairo_fill_preserve(cr);
    }
    if (shape->width > 0) {
        const fl_color ink = shape->stroke;
        cairo_set_source_rgba(cr, ink.r, ink.g, ink.b, ink.a);
        cairo_set_line_width(cr, shape->width);
        cairo_stroke_preserve(cr);
    }
    cairo_new_path(cr);
}

static void draw_sprite(cairo_t *cr, const fl_stamp *sprite, int top) {
    cairo_set_source_surface(cr, sprite->surface, sprite->bounds.left, sprite->bounds.top - top);
    cairo_paint_with_alpha(cr, sprite->alpha);
    cairo_set_source_rgb(cr, 0, 0, 0); // lets go of the sprite
}

// Across the whole band: cairo's antialiasing can vary with the clip, and pixels must not depend on
// which cells happen to be stale.
static void paint_by_cairo(fl_brush *brush, const fl_item *item) {
    flush(brush);
    cairo_surface_t *surface = cairo_get_target(brush->cairo);
    cairo_surface_mark_dirty(surface);
    if (item->kind == FL_ITEM_SHAPE)
        draw_shape(brush->cairo, &item->shape, brush->band.top);
    else
        draw_sprite(brush->cairo, &item->sprite, brush->band.top);
    cairo_surface_flush(surface);
}

static void paint_piece(fl_brush *brush, const fl_plan *plan, const fl_piece *piece,
                        const int *needs) {
    const fl_item *item = &plan->items[piece->item];
    for (int first = piece->first, end; first < piece->end; first = end + 1) {
        for (end = first; end < piece->end && needs[end] <= piece->item;)
            end++;
        if (end == first)
            continue;
        if (item->kind == FL_ITEM_RELIEF) {
            flush(brush);
            brush->kernels->paint_relief(&item->relief, &brush->band, brush->blocks);
            return;
        }
        if (item->kind != FL_ITEM_MESH) {
            paint_by_cairo(brush, item);
            return;
        }
        paint_triangle(brush, item, &plan->triangles[piece->triangle], (fl_pixel_run){first, end});
    }
}

void fl_brush_paint(fl_brush *brush, const fl_plan *plan, const fl_piece *pieces, int count,
                    const int *needs) {
    for (int i = 0; i < count; i++) {
        // A crowd's triangles outgrow the cache.
        const int ahead = pieces[fl_mini(i + FL_MOST_PATCHES / 4, count - 1)].triangle;
        if (ahead >= 0) {
            __builtin_prefetch(&plan->triangles[ahead].bounds);
            __builtin_prefetch(&plan->triangles[ahead].v);
        }
        paint_piece(brush, plan, &pieces[i], needs);
    }
    flush(brush);
}
