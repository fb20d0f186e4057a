// Decides which cells of each band are stale, has them painted, and delivers them.
#include "paint/painter.h"

#include "paint/brush.h"
#include "paint/layout.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { CELL_PIXELS = FL_CELL_WIDTH * FL_BAND_ROWS, NOTHING = INT_MAX };

// A whole frame in some form, and the hash of what each of its cells holds. Allocated at first use.
typedef struct store {
    void *memory;
    uint64_t *hashes;
} store;

struct fl_painter {
    fl_textures *textures, *own_textures;
    fl_lettering lettering;
    fl_arena arena;
    fl_plan plan;
    fl_brush brush;
    store rgb, yuv;
    // Cell by cell, the frame after its steady items: the scenery behind whatever moves.
    store underlay;
    // For dissolves: who paints the other pictures, and where they are mixed.
    fl_painter *understudy;
    uint8_t *mixed;
};

// Copies or converts a run of the band's columns into the output.
typedef void (*delivery)(fl_painter *painter, int first, int end);

// On failure it is left as it was.
static bool open_store(store *frame, const fl_plan *plan, size_t cell_bytes, fl_error *err) {
    if (frame->memory)
        return true;
    const size_t cells = (size_t)plan->columns * (size_t)plan->bands;
    const store opened = {calloc(cells, cell_bytes), calloc(cells, sizeof *frame->hashes)};
    if (opened.memory && opened.hashes) {
        *frame = opened;
        return true;
    }
    free(opened.memory);
    free(opened.hashes);
    return fl_fail_memory(err);
}

static void free_store(store *frame) {
    free(frame->memory);
    free(frame->hashes);
}

fl_painter *fl_painter_new(int width, int height, fl_textures *textures, fl_error *err) {
    assert(width > 0 && width <= FL_MAX_FRAME_SIDE && height > 0 && height <= FL_MAX_FRAME_SIDE);
    fl_painter *painter = calloc(1, sizeof *painter);
    if (!painter) {
        fl_fail_memory(err);
        return NULL;
    }
    if (!textures)
        textures = painter->own_textures = fl_textures_new(err);
    painter->textures = textures;
    if (textures && fl_plan_init(&painter->plan, width, height, err) &&
        fl_brush_init(&painter->brush, painter->plan.columns, width, err))
        return painter;
    fl_painter_free(painter);
    return NULL;
}

static void free_one(fl_painter *painter) {
    if (!painter)
        return;
    free(painter->mixed);
    free_store(&painter->rgb);
    free_store(&painter->yuv);
    free_store(&painter->underlay);
    fl_brush_free(&painter->brush);
    fl_plan_free(&painter->plan);
    fl_arena_free(&painter->arena);
    fl_lettering_free(&painter->lettering);
    fl_textures_free(painter->own_textures);
    free(painter);
}

void fl_painter_free(fl_painter *painter) {
    if (painter)
        free_one(painter->understudy);
    free_one(painter);
}

static void clear_cell(const fl_band *band, int column, uint32_t color) {
    for (int y = 0; y < FL_BAND_ROWS; y++) {
        uint32_t *row = band->pixels + y * band->stride + column * FL_CELL_WIDTH;
        for (int x = 0; x < FL_CELL_WIDTH; x++)
            row[x] = color;
    }
}

static void copy_cell(uint32_t *to, int to_stride, const uint32_t *from, int from_stride) {
    for (int y = 0; y < FL_BAND_ROWS; y++)
        memcpy(to + y * to_stride, from + y * from_stride, FL_CELL_WIDTH * sizeof *to);
}

// Whether any steady item shows in a cell.
static bool has_underlay(const fl_plan *plan, int cell) {
    return plan->cells[cell].cover < plan->steady_count && plan->steady_hashes[cell] != plan->bare;
}

static bool underlay_is_kept(const fl_painter *painter, int cell) {
    return painter->underlay.hashes[cell] == painter->plan.steady_hashes[cell];
}

// Readies a stale cell for painting, and returns the first item that it needs.
static int start_cell(fl_painter *painter, int cell, int column) {
    const fl_plan *plan = &painter->plan;
    if (has_underlay(plan, cell) && underlay_is_kept(painter, cell))
        return plan->steady_count;
    if (plan->cells[cell].cover < 0)
        clear_cell(&painter->brush.band, column, plan->background);
    return plan->cells[cell].cover;
}

// Between the steady items and the rest: fetches them if they were kept, and else keeps them.
static void trade_underlay(fl_painter *painter, int cell, int column) {
    const fl_band *band = &painter->brush.band;
    uint32_t *kept = (uint32_t *)painter->underlay.memory + cell * CELL_PIXELS;
    uint32_t *painted = band->pixels + column * FL_CELL_WIDTH;
    if (underlay_is_kept(painter, cell))
        copy_cell(painted, band->stride, kept, FL_CELL_WIDTH);
    else
        copy_cell(kept, FL_CELL_WIDTH, painted, band->stride);
    painter->underlay.hashes[cell] = painter->plan.steady_hashes[cell];
}

static void paint_pieces(fl_painter *painter, int band, const int *needs) {
    const fl_plan *plan = &painter->plan;
    const fl_pieces *list = &plan->pieces[band];
    if (list->count == 0)
        return;
    int steady = 0;
    while (steady < list->count && list->items[steady].item < plan->steady_count)
        steady++;
    fl_brush_paint(&painter->brush, plan, list->items, steady, needs);
    for (int column = 0, cell = band * plan->columns; column < plan->columns; column++, cell++)
        if (needs[column] != NOTHING && has_underlay(plan, cell))
            trade_underlay(painter, cell, column);
    fl_brush_paint(&painter->brush, plan, list->items + steady, list->count - steady, needs);
}

static void paint_band(fl_painter *painter, int band, store *output, delivery deliver) {
    const fl_plan *plan = &painter->plan;
    painter->brush.band.top = band * FL_BAND_ROWS;
    painter->brush.band.bottom = fl_mini((band + 1) * FL_BAND_ROWS, plan->height);
    const int columns = plan->columns;
    int needs[FL_MAX_COLUMNS] = {0};
    for (int column = 0, cell = band * columns; column < columns; column++, cell++) {
        const bool stale = output->hashes[cell] != plan->cells[cell].hash;
        needs[column] = stale ? start_cell(painter, cell, column) : NOTHING;
        output->hashes[cell] = plan->cells[cell].hash;
    }
    paint_pieces(painter, band, needs);
    for (int first = 0, end; first < columns; first = end + 1) {
        for (end = first; end < columns && needs[end] != NOTHING;)
            end++;
        if (end > first)
            deliver(painter, first, end);
    }
}

static bool paint(fl_painter *painter, const fl_picture *picture, store *output, delivery deliver,
                  fl_error *err) {
    fl_plan *plan = &painter->plan;
    fl_arena_reset(&painter->arena);
    if (!fl_layout_picture(picture, painter->textures, &painter->lettering, &painter->arena, plan,
                           err) ||
        (plan->steady_count && !open_store(&painter->underlay, plan, CELL_PIXELS * 4, err)))
        return false;
    for (int band = 0; band < plan->bands; band++)
        paint_band(painter, band, output, deliver);
    return fl_brush_check(&painter->brush, err);
}

static store *store_for(fl_painter *painter, size_t cell_bytes) {
    return cell_bytes == CELL_PIXELS * 4 ? &painter->rgb : &painter->yuv;
}

// `share` is in 256ths. Runs of a fixed length let the compiler use vectors.
static void mix(uint8_t *out, const uint8_t *from, const uint8_t *to, size_t size, unsigned share) {
    const uint16_t theirs = (uint16_t)share, ours = (uint16_t)(256 - share);
    uint8_t run[FL_CELL_WIDTH];
    for (size_t at = 0; at < size; at += sizeof run) {
        for (size_t i = 0; i < sizeof run; i++)
            run[i] = (uint8_t)((uint16_t)(from[at + i] * ours + to[at + i] * theirs + 128) >> 8);
        memcpy(out + at, run, sizeof run);
    }
}

// Paints a picture and those that it dissolves with, in either form. Returns the pixels, or NULL.
static void *paint_all(fl_painter *painter, const fl_picture *picture, size_t cell_bytes,
                       delivery deliver, fl_error *err) {
    const fl_plan *plan = &painter->plan;
    const size_t cells = (size_t)plan->columns * (size_t)plan->bands;
    store *own = store_for(painter, cell_bytes);
    if (!open_store(own, plan, cell_bytes, err) || !paint(painter, picture, own, deliver, err))
        return NULL;
    uint8_t *pixels = own->memory;
    for (; picture->next; picture = picture->next, pixels = painter->mixed) {
        if (!painter->understudy && !(painter->understudy = fl_painter_new(
                                          plan->width, plan->height, painter->textures, err)))
            return NULL;
        if (!painter->mixed && !(painter->mixed = calloc(cells, CELL_PIXELS * 4))) {
            fl_fail_memory(err);
            return NULL;
        }
        store *other = store_for(painter->understudy, cell_bytes);
        if (!open_store(other, plan, cell_bytes, err) ||
            !paint(painter->understudy, picture->next, other, deliver, err))
            return NULL;
        mix(painter->mixed, pixels, other->memory, cells * cell_bytes,
            (unsigned)lround(256 * picture->next_share));
    }
    return pixels;
}

static void deliver_rgb(fl_painter *painter, int first, int end) {
    const fl_band *band = &painter->brush.band;
    const int width = painter->plan.width, left = first * FL_CELL_WIDTH;
    const size_t count = (size_t)(fl_mini(end * FL_CELL_WIDTH, width) - left);
    uint32_t *frame = painter->rgb.memory;
    for (int y = band->top; y < band->bottom; y++)
        memcpy(frame + y * width + left, band->pixels + (y - band->top) * band->stride + left,
               count * sizeof *frame);
}

bool fl_painter_paint(fl_painter *painter, const fl_picture *picture, fl_image *out,
                      fl_error *err) {
    *out = (fl_image){painter->plan.width, painter->plan.height,
                      paint_all(painter, picture, CELL_PIXELS * 4, deliver_rgb, err),
                      FL_FILTER_LINEAR};
    return out->pixels != NULL;
}

// The planes have room for whole cells.
static fl_yuv planes_of(const fl_painter *painter, uint8_t *y) {
    const fl_plan *plan = &painter->plan;
    const int stride = plan->columns * FL_CELL_WIDTH, size = stride * plan->bands * FL_BAND_ROWS;

    return (fl_yuv){plan->width,
                    plan->height,
                    {y, y + size, y + size + size / 4},
                    {stride, stride / 2, stride / 2}};
}

static void deliver_yuv(fl_painter *painter, int first, int end) {
    const fl_band *band = &painter->brush.band;
    const fl_yuv frame = planes_of(painter, painter->yuv.memory);
    const int left = first * FL_CELL_WIDTH;
    for (int y = band->top; y < band->bottom; y += 2) {
        uint32_t *upper = band->pixels + (y - band->top) * band->stride;
        uint32_t *lower = y + 1 < band->bottom ? upper + band->stride : upper;
        upper[frame.width] = upper[frame.width - 1];
        lower[frame.width] = lower[frame.width - 1];
        uint8_t *luma = frame.planes[0] + y * frame.strides[0] + left;
        const int chroma = y / 2 * frame.strides[1] + left / 2;
        const fl_row_pair rows = {{upper + left, lower + left},
                                  {luma, luma + frame.strides[0]},
                                  frame.planes[1] + chroma,
                                  frame.planes[2] + chroma};
        painter->brush.kernels->convert(&rows, (end - first) * FL_CELL_WIDTH);
    }
}

bool fl_painter_paint_yuv(fl_painter *painter, const fl_picture *picture, fl_yuv *out,
                          fl_error *err) {
    uint8_t *planes = paint_all(painter, picture, CELL_PIXELS * 3 / 2, deliver_yuv, err);
    if (planes)
        *out = planes_of(painter, planes);
    return planes != NULL;
}
