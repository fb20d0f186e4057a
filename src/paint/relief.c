// From a relief's faces to samples, and from those to pixels.
#include "paint/finish.h"
#include "paint/solid.h"

#include <float.h>

// The blocks of one band that a relief's faces reach.
struct sheet {
    fl_depth_block *blocks;
    int left, columns; // in blocks
    int top, bottom;   // in pixels
};

struct corner {
    float x, y;
};

// As list_faces has them.
static inline void points_of(int corners, int out[3]) {
    const int first = corners >> 1, half = corners & 1;
    out[0] = first + half;
    out[1] = first + 1 + half * FL_RING_STRIDE;
    out[2] = first + FL_RING_STRIDE;
}

FL_LANE_WISE void keep_nearer(fl_depth_block *block, fl_ints outside, fl_floats depth,
                              fl_ints surface) {
    fl_floats *depths = (fl_floats *)block->depths, *surfaces = (fl_floats *)block->surfaces;
    const fl_ints wins = (depth < *depths) & ~outside;
    *depths = fl_choose(wins, depth, *depths);
    *surfaces = fl_choose(wins, (fl_floats)surface, *surfaces);
}

// The blocks that a face may touch, and the first one's corner in samples.
struct window {
    fl_depth_block *first;
    int columns, rows, stride;
    struct corner at;
};

static inline struct window window_of(const fl_face *face, const struct sheet *sheet) {
    const fl_rect box = fl_face_box(face);
    const int left = box.left / 4, top = fl_maxi(box.top / 2, sheet->top);
    return (struct window){sheet->blocks + (top - sheet->top) * sheet->columns + left - sheet->left,
                           (box.right + 3) / 4 - left,
                           fl_mini((box.bottom + 1) / 2, sheet->bottom) - top,
                           sheet->columns,
                           {(float)(4 * left), (float)(2 * top)}};
}

// Most ink lies behind the surface, which is filled first.
FL_LANE_WISE bool is_hidden(const fl_relief *relief, const int points[3], struct window in) {
    const float *z = relief->z;
    const fl_floats nearest =
        fl_least(fl_least(fl_all(z[points[0]]), fl_all(z[points[1]])), fl_all(z[points[2]]));
    fl_floats farthest = nearest;
    for (int row = 0; row < in.rows; row++)
        for (int column = 0; column < in.columns; column++)
            farthest = fl_most(farthest, *(fl_floats *)in.first[row * in.stride + column].depths);
    return !fl_signs(farthest > nearest);
}

// Each edge is moved out by more than rounding can move it in, so no sample falls between faces.
FL_LANE_WISE void fill(const fl_relief *relief, const int points[3], int32_t id, struct window in) {
    fl_floats x[3], y[3], edges[3], across[3], down[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        x[i] = fl_all(relief->x[points[i]]) - in.at.x;
        y[i] = fl_all(relief->y[points[i]]) - in.at.y;
    }
    const fl_floats xs = {0.5f, 1.5f, 0.5f, 1.5f, 2.5f, 3.5f, 2.5f, 3.5f};
    const fl_floats ys = {0.5f, 0.5f, 1.5f, 1.5f, 0.5f, 0.5f, 1.5f, 1.5f};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const int from = (i + 1) % 3, to = (i + 2) % 3;
        across[i] = y[from] - y[to];
        down[i] = x[to] - x[from];
        edges[i] = across[i] * (xs - x[from]) + down[i] * (ys - y[from]);
    }
    const fl_floats area = down[2] * across[1] - across[2] * down[1],
                    z = fl_all(relief->z[points[0]]);
    const fl_floats second = (relief->z[points[1]] - z) / area,
                    third = (relief->z[points[2]] - z) / area;
    const fl_floats reach =
        fl_sizes(across[1]) + fl_sizes(down[1]) + fl_sizes(across[2]) + fl_sizes(down[2]);
    const fl_floats slack = reach * (reach * 0x1p-19f + 0x1p-13f);
    const fl_ints surface = (fl_ints){0} + id;
    for (int column = 0; column < in.columns; column++) {
        const float step = (float)(4 * column);
        fl_floats a = edges[0] + across[0] * step + slack, b = edges[1] + across[1] * step + slack,
                  c = edges[2] + across[2] * step + slack;
        for (int row = 0; row < in.rows; row++) {
            keep_nearer(in.first + row * in.stride + column, (fl_ints)a | (fl_ints)b | (fl_ints)c,
                        z + (b * second + c * third), surface);
            a += down[0] + down[0];
            b += down[1] + down[1];
            c += down[2] + down[2];
        }
    }
}

FL_LANE_WISE void draw_face(const fl_relief *relief, const fl_face *face,
                            const struct sheet *sheet) {
    const struct window in = window_of(face, sheet);
    int p[3];
    points_of(face->corners, p);
    if (face->surface >= 0)
        fill(relief, p, face->surface, in);
    else if (!is_hidden(relief, p, in))
        fill(relief, (int[]){p[0], p[2], p[1]}, face->surface, in); // it faces away
}

enum { TRAYS = 32 };

// Spots of one loft that wait to be coloured together, and the pixels that they are parts of.
struct tray {
    fl_floats spots[FL_LANES];
    uint32_t *pixels[FL_LANES];
    uint32_t quarters[FL_LANES];
    int loft, count;
};

// Rounds down, so that the parts of a pixel never add up to more than the whole.
static inline uint32_t quarters_of(uint32_t pixel, uint32_t quarters) {
    return ((pixel & 0xff00ff) * quarters >> 2 & 0xff00ff) |
           ((pixel & 0xff00) * quarters >> 2 & 0xff00);
}

static void empty_tray(const fl_relief *relief, struct tray *tray) {
    if (tray->count == 0)
        return;
    for (int i = tray->count; i < FL_LANES; i++)
        tray->spots[i] = tray->spots[0];
    fl_spots spots;
    uint32_t colors[FL_LANES];
    fl_transpose(tray->spots, spots.rows);
    FL_TWIN(fl_finish_colors)(relief->solid, tray->loft, relief->pixel, &spots, colors);
    for (int i = 0; i < tray->count; i++)
        *tray->pixels[i] += quarters_of(colors[i], tray->quarters[i]);
    tray->count = 0;
}

static inline int loft_of(const fl_relief *relief, int surface) {
    return relief->solid->form->rings[(unsigned)surface / (2 * FL_RING_STRIDE)].loft;
}

// `at` is the sample at which the face is coloured.
FL_LANE_WISE void add_spot(const fl_relief *relief, struct tray *trays, int surface, int loft,
                           struct corner at, uint32_t *pixel, uint32_t quarters) {
    struct tray *tray = &trays[(unsigned)loft % TRAYS];
    if (tray->loft != loft) {
        empty_tray(relief, tray);
        tray->loft = loft;
    }
    int p[3];
    points_of(surface, p);
    const float *x = relief->x, *y = relief->y;
    const struct corner a = {x[p[1]] - x[p[0]], y[p[1]] - y[p[0]]};
    const struct corner b = {x[p[2]] - x[p[0]], y[p[2]] - y[p[0]]};
    const struct corner to = {at.x - x[p[0]], at.y - y[p[0]]};
    const float scale = 1 / (a.x * b.y - a.y * b.x);
    const fl_floats *spots = (const fl_floats *)relief->spots;
    tray->spots[tray->count] = spots[p[0]] +
                               (spots[p[1]] - spots[p[0]]) * ((to.x * b.y - to.y * b.x) * scale) +
                               (spots[p[2]] - spots[p[0]]) * ((a.x * to.y - a.y * to.x) * scale);
    tray->pixels[tray->count] = pixel;
    tray->quarters[tray->count] = quarters;
    if (++tray->count == FL_LANES)
        empty_tray(relief, tray);
}

// Each loft in a pixel is coloured once, and counts for as many samples as it has.
static void resolve_edge(const fl_relief *relief, struct tray *trays, const int32_t surfaces[4],
                         struct corner at, uint32_t *pixel) {
    int lofts[4];
    uint32_t bare = 0, red_blue = 0, green = 0;
    for (int i = 0; i < 4; i++) {
        lofts[i] = surfaces[i] < 0 ? -1 : loft_of(relief, surfaces[i]);
        bare += surfaces[i] == FL_NO_SURFACE;
        if (surfaces[i] >= 0)
            continue;
        const uint32_t color =
            surfaces[i] == FL_NO_SURFACE ? *pixel : relief->inks[FL_FIRST_INK - surfaces[i]];
        red_blue += color & 0xff00ff;
        green += color & 0xff00;
    }
    *pixel = ((*pixel >> 24) * bare + 255 * (4 - bare) + 2) >> 2 << 24 |
             (red_blue >> 2 & 0xff00ff) | (green >> 2 & 0xff00);
    for (int i = 0; i < 4; i++) {
        if (lofts[i] < 0)
            continue;
        uint32_t quarters = 1;
        for (int k = i + 1; k < 4; k++)
            if (lofts[k] == lofts[i]) {
                quarters++;
                lofts[k] = -1;
            }
        add_spot(relief, trays, surfaces[i], lofts[i],
                 (struct corner){at.x + (float)(i & 1), at.y + (float)(i >> 1)}, pixel, quarters);
    }
}

static void resolve_row(const fl_relief *relief, struct tray *trays, const struct sheet *sheet,
                        int y, uint32_t *pixels) {
    const fl_depth_block *blocks = sheet->blocks + (y - sheet->top) * sheet->columns;
    for (int i = 0; i < 2 * sheet->columns; i++) {
        const int32_t *s = blocks[i >> 1].surfaces + 4 * (i & 1);
        if ((s[0] & s[1] & s[2] & s[3]) == FL_NO_SURFACE)
            continue;
        const int x = 2 * sheet->left + i;
        const struct corner at = {(float)(2 * x) + 0.5f, (float)(2 * y) + 0.5f};
        const int least = fl_mini(fl_mini(s[0], s[1]), fl_mini(s[2], s[3]));
        const int most = fl_maxi(fl_maxi(s[0], s[1]), fl_maxi(s[2], s[3]));
        if (least < 0 || loft_of(relief, least) != loft_of(relief, most)) {
            resolve_edge(relief, trays, s, at, pixels + x);
            continue;
        }
        pixels[x] = 0xff000000u;
        add_spot(relief, trays, s[0], loft_of(relief, least), at, pixels + x, 4);
    }
}

void FL_TWIN(fl_relief_paint)(const fl_relief *relief, const fl_band *band,
                              fl_depth_block *blocks) {
    const fl_relief_band *own = &relief->bands[band->top / FL_BAND_ROWS];
    const fl_face *faces = relief->faces + own->first;
    if (own->count == 0)
        return;
    int left = INT32_MAX, right = 0;
    for (int i = 0; i < own->count; i++) {
        left = fl_mini(left, fl_face_box(&faces[i]).left);
        right = fl_maxi(right, fl_face_box(&faces[i]).right);
    }
    const struct sheet sheet = {blocks, left / 4, (right + 3) / 4 - left / 4,
                                fl_maxi(band->top, relief->bounds.top),
                                fl_mini(band->bottom, relief->bounds.bottom)};
    for (int i = 0; i < sheet.columns * (sheet.bottom - sheet.top); i++) {
        *(fl_floats *)blocks[i].depths = fl_all(FLT_MAX);
        *(fl_ints *)blocks[i].surfaces = (fl_ints){0} + FL_NO_SURFACE;
    }
    for (int i = 0; i < own->count; i++)
        draw_face(relief, &faces[i], &sheet);
    struct tray trays[TRAYS];
    for (int i = 0; i < TRAYS; i++)
        trays[i].loft = trays[i].count = 0;
    for (int y = sheet.top; y < sheet.bottom; y++)
        resolve_row(relief, trays, &sheet, y, band->pixels + (y - band->top) * band->stride);
    for (int i = 0; i < TRAYS; i++)
        empty_tray(relief, &trays[i]);
}
