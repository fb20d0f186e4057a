#include "paint/plan.h"

#include "paint/hash.h"

#include <limits.h>
#include <stdlib.h>

// Below this many pixels in its bounds, looking at a triangle's texels costs more than it saves.
enum { LARGE_TRIANGLE = 4 * FL_CELL_WIDTH * FL_BAND_ROWS };

// Makes room for one more in the list that `list` points to.
static bool reserve(void *list, int count, int *capacity, size_t size, fl_error *err) {
    if (count < *capacity)
        return true;
    if (count > INT_MAX / 4)
        return fl_fail_memory(err);
    const int larger = 2 * count + 64;
    void *items;
    memcpy((void *)&items, list, sizeof items);
    items = realloc(items, (size_t)larger * size);
    if (!items)
        return fl_fail_memory(err);
    memcpy(list, (void *)&items, sizeof items);
    *capacity = larger;
    return true;
}

static int cell_count(const fl_plan *plan) {
    return plan->columns * plan->bands;
}

// The columns of cells that hold a run of pixels.
static fl_pixel_run columns_of(int left, int right) {
    return (fl_pixel_run){left / FL_CELL_WIDTH, (right + FL_CELL_WIDTH - 1) / FL_CELL_WIDTH};
}

bool fl_plan_init(fl_plan *plan, int width, int height, fl_error *err) {
    *plan = (fl_plan){.width = width,
                      .height = height,
                      .columns = columns_of(0, width).right,
                      .bands = (height + FL_BAND_ROWS - 1) / FL_BAND_ROWS};
    plan->cells = calloc((size_t)cell_count(plan), sizeof *plan->cells);
    plan->steady_hashes = calloc((size_t)cell_count(plan), sizeof *plan->steady_hashes);
    plan->pieces = calloc((size_t)plan->bands, sizeof *plan->pieces);
    return (plan->cells && plan->steady_hashes && plan->pieces) || fl_fail_memory(err);
}

void fl_plan_free(fl_plan *plan) {
    for (int band = 0; plan->pieces && band < plan->bands; band++)
        free(plan->pieces[band].items);
    free(plan->pieces);
    free(plan->cells);
    free(plan->steady_hashes);
    free(plan->items);
    free(plan->triangles);
}

void fl_plan_begin(fl_plan *plan, uint32_t background) {
    plan->previous_count = background == plan->background ? plan->item_count : 0;
    plan->background = background;
    plan->bare = fl_hash_word(1, background);
    plan->item_count = plan->triangle_count = 0;
    for (int band = 0; band < plan->bands; band++)
        plan->pieces[band].count = 0;
    for (int i = 0; i < cell_count(plan); i++)
        plan->cells[i] = (fl_cell){plan->bare, -1};
}

static void end_steady_items(fl_plan *plan) {
    if (plan->previous_count < 0)
        return;
    plan->previous_count = -1;
    plan->steady_count = plan->item_count;
    for (int i = 0; i < cell_count(plan); i++)
        plan->steady_hashes[i] = plan->cells[i].hash;
}

void fl_plan_end(fl_plan *plan) {
    end_steady_items(plan);
}

bool fl_plan_add_item(fl_plan *plan, const fl_item *item, fl_error *err) {
    const int index = plan->item_count;
    if (index >= plan->previous_count || plan->items[index].hash != item->hash)
        end_steady_items(plan);
    if (!reserve((void *)&plan->items, index, &plan->item_capacity, sizeof *item, err))
        return false;
    plan->items[plan->item_count++] = *item;
    return true;
}

static bool add_piece(fl_plan *plan, int band, fl_pixel_run columns, fl_error *err) {
    fl_pieces *list = &plan->pieces[band];
    if (!reserve((void *)&list->items, list->count, &list->capacity, sizeof *list->items, err))
        return false;
    const int item = plan->item_count - 1;
    list->items[list->count++] =
        (fl_piece){item, plan->triangle_count - 1, columns.left, columns.right};
    fl_cell *cells = plan->cells + band * plan->columns;
    for (int column = columns.left; column < columns.right; column++)
        cells[column].hash = fl_hash_word(cells[column].hash, plan->items[item].hash);
    return true;
}

bool fl_plan_add_bounds(fl_plan *plan, fl_rect bounds, fl_error *err) {
    if (bounds.left >= bounds.right || bounds.top >= bounds.bottom)
        return true;
    for (int band = bounds.top / FL_BAND_ROWS; band * FL_BAND_ROWS < bounds.bottom; band++)
        if (!add_piece(plan, band, columns_of(bounds.left, bounds.right), err))
            return false;
    return true;
}

// A triangle within one band: the box round its pixels, and the pixels that it has in every row.
typedef struct slice {
    fl_rect reach;
    fl_pixel_run solid;
} slice;

static slice slice_band(const fl_plan *plan, const fl_triangle *triangle, int band) {
    const int top = band * FL_BAND_ROWS, bottom = fl_mini(top + FL_BAND_ROWS, plan->height);
    const fl_rect *bounds = &triangle->bounds;
    fl_rect reach = {plan->width, fl_maxi(top, bounds->top), 0, fl_mini(bottom, bounds->bottom)};
    fl_pixel_run solid = {0, reach.top == top && reach.bottom == bottom ? plan->width : 0};
    const int end = fl_triangle_is_box(triangle) ? reach.top + 1 : reach.bottom;
    for (int y = reach.top; y < end; y++) {
        const fl_pixel_run row = fl_triangle_row(triangle, y);
        reach.left = fl_mini(reach.left, fl_maxi(row.left, 0));
        reach.right = fl_maxi(reach.right, fl_mini(row.right, plan->width));
        solid = (fl_pixel_run){fl_maxi(solid.left, row.left), fl_mini(solid.right, row.right)};
    }
    return (slice){reach, solid};
}

static bool can_cover(const fl_item *item) {
    return item->shader.blend == FL_BLEND_NORMAL && item->shader.light[3] == 256 && !item->stencil;
}

// Whether the newest triangle shows in a cell. If it hides all behind it there, the cell is told.
static bool shows_in_cell(fl_plan *plan, const slice *part, int band, int column) {
    const fl_item *item = &plan->items[plan->item_count - 1];
    const int left = column * FL_CELL_WIDTH, right = fl_mini(left + FL_CELL_WIDTH, plan->width);
    const fl_rect pixels = {fl_maxi(left, part->reach.left), part->reach.top,
                            fl_mini(right, part->reach.right), part->reach.bottom};
    const fl_coverage coverage = fl_triangle_coverage(&plan->triangles[plan->triangle_count - 1],
                                                      item->shader.texture, pixels);
    if (coverage == FL_OPAQUE && left >= part->solid.left && right <= part->solid.right &&
        can_cover(item))
        plan->cells[band * plan->columns + column] = (fl_cell){0, plan->item_count - 1};
    return coverage != FL_CLEAR;
}

static bool add_slice(fl_plan *plan, const fl_triangle *triangle, int band, fl_error *err) {
    const slice part = slice_band(plan, triangle, band);
    if (part.reach.left >= part.reach.right)
        return true;
    const fl_pixel_run columns = columns_of(part.reach.left, part.reach.right);
    for (int first = columns.left, end; first < columns.right; first = end + 1) {
        for (end = first; end < columns.right && shows_in_cell(plan, &part, band, end);)
            end++;
        if (end > first && !add_piece(plan, band, (fl_pixel_run){first, end}, err))
            return false;
    }
    return true;
}

bool fl_plan_add_triangle(fl_plan *plan, const fl_triangle *triangle, fl_error *err) {
    if (!reserve((void *)&plan->triangles, plan->triangle_count, &plan->triangle_capacity,
                 sizeof *triangle, err))
        return false;
    plan->triangles[plan->triangle_count++] = *triangle;
    const fl_rect bounds = triangle->bounds;
    if ((bounds.right - bounds.left) * (bounds.bottom - bounds.top) < LARGE_TRIANGLE)
        return fl_plan_add_bounds(plan, bounds, err);
    for (int band = bounds.top / FL_BAND_ROWS; band * FL_BAND_ROWS < bounds.bottom; band++)
        if (!add_slice(plan, triangle, band, err))
            return false;
    return true;
}
