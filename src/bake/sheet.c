#include "bake/sheet.h"

#include "media/image.h"
#include "paint/painter.h"

#include <stdio.h>
#include <string.h>

// In pixels.
enum {
    SHEET_WIDTH = 2000,
    COMFORTABLE_HEIGHT = 1600,
    TALLEST_CELL = 1200,
    GAP = 8,
    LABEL_HEIGHT = 24,
    LABEL_EM = 15,
    TITLE_HEIGHT = 40,
    TITLE_EM = 22,
    PAINTED_HEIGHT = 1200, // cells are painted at least this tall and averaged down,
    MOST_SAMPLES = 4,      // but by no more than this each way
    CHEQUER = 8,
};

enum { PAPER = 20 }; // the grey level between cells

typedef struct grid {
    int columns;
    int cell_width, cell_height;
    int top; // of the first row
    int width, height;
} grid;

static grid make_grid(const fl_sheet_def *def, int columns) {
    const double aspect = def->aspect > 0 ? fl_clamp(def->aspect, 0.05, 20) : 1;
    const int room = (SHEET_WIDTH - GAP) / columns - GAP;
    const int rows = (def->frame_count + columns - 1) / columns;
    grid g = {.columns = columns, .top = def->title ? TITLE_HEIGHT : GAP};
    g.cell_width = (int)fmin(room, TALLEST_CELL * aspect);
    g.cell_height = fl_maxi((int)lround(g.cell_width / aspect), 1);
    g.width = GAP + columns * (g.cell_width + GAP);
    g.height = g.top + rows * (g.cell_height + LABEL_HEIGHT + GAP);
    return g;
}

// The largest cells that can be seen at one glance; failing that, as many columns as labels allow.
static grid choose_grid(const fl_sheet_def *def) {
    enum { MOST_COLUMNS = 20 };
    grid g = make_grid(def, 1);
    while (g.height > COMFORTABLE_HEIGHT && g.columns < fl_mini(def->frame_count, MOST_COLUMNS))
        g = make_grid(def, g.columns + 1);
    return g;
}

static int cell_left(const grid *g, int index) {
    return GAP + index % g->columns * (g->cell_width + GAP);
}

static int cell_top(const grid *g, int index) {
    return g->top + index / g->columns * (g->cell_height + LABEL_HEIGHT + GAP);
}

// Paints a line of text on the sheet's colour. `painter` has the size of the strip that it fills.
static bool paint_strip(fl_painter *painter, const char *text, double size, fl_image *out,
                        fl_error *err) {
    fl_draw draw = {.kind = FL_DRAW_TEXT, .fixed = true, .actor = -1, .slot = -1};
    draw.text = (fl_text){.text = text,
                          .at = {0, 0.5},
                          .anchor = {0, 0.5},
                          .size = size,
                          .color = {0.9, 0.9, 0.9, 1}};
    const fl_picture picture = {.background = {PAPER / 255.0, PAPER / 255.0, PAPER / 255.0, 1},
                                .draws = &draw,
                                .draw_count = 1};
    return fl_painter_paint(painter, &picture, out, err);
}

static void paste(fl_image *sheet, const fl_image *part, int left, int top) {
    for (int y = 0; y < part->height; y++)
        memcpy(sheet->pixels + (top + y) * sheet->width + left, part->pixels + y * part->width,
               (size_t)part->width * sizeof *part->pixels);
}

static bool add_title(const fl_sheet_def *def, fl_image *sheet, fl_error *err) {
    fl_painter *painter = fl_painter_new(sheet->width - 2 * GAP, TITLE_HEIGHT, NULL, err);
    fl_image strip;
    const bool ok =
        painter && paint_strip(painter, def->title, (double)TITLE_EM / TITLE_HEIGHT, &strip, err);
    if (ok)
        paste(sheet, &strip, GAP, 0);
    fl_painter_free(painter);
    return ok;
}

static bool add_labels(const fl_sheet_def *def, const grid *g, fl_image *sheet, fl_error *err) {
    enum { LABEL_EMS = 8 }; // the width of a long label
    const double size = fmin(LABEL_EM, (double)g->cell_width / LABEL_EMS) / LABEL_HEIGHT;
    fl_painter *painter = fl_painter_new(g->cell_width, LABEL_HEIGHT, NULL, err);
    bool ok = painter != NULL;
    for (int i = 0; ok && i < def->frame_count; i++) {
        char text[64];
        snprintf(text, sizeof text, "%d \xc2\xb7 %.2f s", def->frames[i],
                 fl_frame_time(def->rate, def->frames[i]));
        fl_image strip;
        ok = paint_strip(painter, text, size, &strip, err);
        if (ok)
            paste(sheet, &strip, cell_left(g, i), cell_top(g, i) + g->cell_height);
    }
    fl_painter_free(painter);
    return ok;
}

// The mean of a square of pixels, over a chequerboard.
static uint32_t shrink(const fl_image *large, int factor, int x, int y) {
    int sums[4] = {0};
    for (int row = y * factor; row < (y + 1) * factor; row++)
        for (int column = x * factor; column < (x + 1) * factor; column++)
            for (int c = 0; c < 4; c++)
                sums[c] += (int)(large->pixels[row * large->width + column] >> 8 * c & 255);
    const int count = factor * factor, grey = (x / CHEQUER + y / CHEQUER) % 2 ? 112 : 144;
    const int through = grey * (255 * count - sums[3]) / 255;
    uint32_t pixel = 0xff000000u;
    for (int c = 0; c < 3; c++)
        pixel |= (uint32_t)fl_mini((sums[c] + through + count / 2) / count, 255) << 8 * c;
    return pixel;
}

static bool add_cells(const fl_sheet_def *def, const grid *g, fl_image *sheet, fl_error *err) {
    const int factor = fl_mini((PAINTED_HEIGHT - 1) / g->cell_height + 1, MOST_SAMPLES);
    fl_painter *painter =
        fl_painter_new(g->cell_width * factor, g->cell_height * factor, NULL, err);
    fl_arena arena = {0};
    bool ok = painter != NULL;
    for (int i = 0; ok && i < def->frame_count; i++) {
        fl_picture picture = {0};
        fl_image large;
        fl_arena_reset(&arena);
        ok = def->source(def->context, def->frames[i], &arena, &picture, err) &&
             fl_painter_paint(painter, &picture, &large, err);
        uint32_t *cell = sheet->pixels + cell_top(g, i) * sheet->width + cell_left(g, i);
        for (int y = 0; ok && y < g->cell_height; y++)
            for (int x = 0; x < g->cell_width; x++)
                cell[y * sheet->width + x] = shrink(&large, factor, x, y);
    }
    fl_arena_free(&arena);
    fl_painter_free(painter);
    return ok;
}

bool fl_sheet_bake(const fl_sheet_def *def, fl_error *err) {
    if (def->frame_count < 1 || def->frame_count > FL_MAX_SHEET_FRAMES)
        return fl_fail(err, "%s: a sheet holds 1 to %d frames, not %d", def->path,
                       FL_MAX_SHEET_FRAMES, def->frame_count);
    const grid g = choose_grid(def);
    fl_arena arena = {0};
    fl_image sheet = {g.width, g.height, FL_NEW(&arena, uint32_t, g.width * g.height, err),
                      FL_FILTER_LINEAR};
    for (int i = 0; sheet.pixels && i < g.width * g.height; i++)
        sheet.pixels[i] = 0xff000000u + PAPER * 0x010101u;
    const bool ok = sheet.pixels && (!def->title || add_title(def, &sheet, err)) &&
                    add_labels(def, &g, &sheet, err) && add_cells(def, &g, &sheet, err) &&
                    fl_image_write_png(&sheet, def->path, err);
    fl_arena_free(&arena);
    return ok;
}
