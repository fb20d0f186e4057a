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

// The blocks that a face may touch, and the first one's corner in samples.
struct window {
    fl_depth_block *first;
    int columns, rows, stride;
    struct corner at;
};

static inline struct window window_of(const fl_facet *face, const struct sheet *sheet) {
    const fl_rect box = fl_face_box(face);
    const int left = box.left / 4, top = fl_maxi(box.top / 2, sheet->top);
    return (struct window){sheet->blocks + (top - sheet->top) * sheet->columns + left - sheet->left,
                           (box.right + 3) / 4 - left,
                           fl_mini((box.bottom + 1) / 2, sheet->bottom) - top,
                           sheet->columns,
                           {(float)(4 * left), (float)(2 * top)}};
}

// Nearer lofts are filled first and ink last, so most faces are hidden.
FL_LANE_WISE bool is_hidden(const fl_relief *relief, const int points[4], struct window in) {
    const float *z = relief->z;
    const fl_floats nearest = fl_least(fl_least(fl_all(z[points[0]]), fl_all(z[points[1]])),
                                       fl_least(fl_all(z[points[2]]), fl_all(z[points[3]])));
    fl_floats farthest = nearest;
    for (int row = 0; row < in.rows; row++)
        for (int column = 0; column < in.columns; column++)
            farthest = fl_most(farthest, *(fl_floats *)in.first[row * in.stride + column].depths);
    return !fl_signs(farthest > nearest);
}

// A quad's planes. Each half has two outer edges, which are positive
// within, and a depth. The diagonal is positive in the first half.
enum {
    FIRST_SIDE,
    FIRST_END,
    SECOND_SIDE,
    SECOND_END,
    DIAGONAL,
    FIRST_DEPTH,
    SECOND_DEPTH,
    PLANES
};

struct planes {
    float at[PLANES], across[PLANES], down[PLANES]; // `at` is at the window's corner
};

static inline void set_edge(struct planes *out, int edge, struct corner from, struct corner to,
                            float sign) {
    const float across = out->across[edge] = (from.y - to.y) * sign;
    const float down = out->down[edge] = (to.x - from.x) * sign;
    out->at[edge] = -(across * from.x + down * from.y);
}

// The half's corners are its own, then the two on the diagonal. Its edges are moved out by more
// than rounding can move them in, so no sample falls between faces.
FL_LANE_WISE void set_half(struct planes *out, int half, const struct corner c[3], const float z[3],
                           float sign) {
    const int one = 2 * half, two = one + 1, depth = FIRST_DEPTH + half;
    set_edge(out, one, c[0], c[1], sign);
    set_edge(out, two, c[2], c[0], sign);
    const float area = out->down[one] * out->across[two] - out->across[one] * out->down[two];
    const bool shows = area * sign > FL_LEAST_AREA;
    const float scale = shows ? sign / area : 0;
    const float second = (z[1] - z[0]) * scale, third = (z[2] - z[0]) * scale;
    out->across[depth] = out->across[two] * second + out->across[one] * third;
    out->down[depth] = out->down[two] * second + out->down[one] * third;
    out->at[depth] = z[0] - (out->across[depth] * c[0].x + out->down[depth] * c[0].y);
    const float reach = fabsf(out->across[one]) + fabsf(out->down[one]) + fabsf(out->across[two]) +
                        fabsf(out->down[two]);
    const float slack = reach * (reach * 0x1p-19f + 0x1p-13f);
    out->at[one] += shows ? slack : -FLT_MAX;
    out->at[two] += slack;
}

// `sign` is -1 for a quad that faces away.
FL_LANE_WISE struct planes planes_of(const fl_relief *relief, const int p[4], float sign,
                                     struct corner origin) {
    struct corner c[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        c[i] = (struct corner){relief->x[p[i]] - origin.x, relief->y[p[i]] - origin.y};
    const float *z = relief->z;
    struct planes planes;
    set_half(&planes, 0, (struct corner[]){c[0], c[1], c[2]}, (float[]){z[p[0]], z[p[1]], z[p[2]]},
             sign);
    set_half(&planes, 1, (struct corner[]){c[3], c[2], c[1]}, (float[]){z[p[3]], z[p[2]], z[p[1]]},
             sign);
    set_edge(&planes, DIAGONAL, c[1], c[2], sign);
    return planes;
}

FL_LANE_WISE void keep_nearer(fl_depth_block *block, const fl_floats at[PLANES], int32_t surface,
                              bool inked) {
    fl_floats *depths = (fl_floats *)block->depths, *surfaces = (fl_floats *)block->surfaces;
    const fl_ints second = (fl_ints)at[DIAGONAL];
    const fl_floats outside =
        fl_choose(second, (fl_floats)((fl_ints)at[SECOND_SIDE] | (fl_ints)at[SECOND_END]),
                  (fl_floats)((fl_ints)at[FIRST_SIDE] | (fl_ints)at[FIRST_END]));
    const fl_floats depth = fl_choose(second, at[SECOND_DEPTH], at[FIRST_DEPTH]);
    const fl_ints wins = (depth < *depths) & ~(fl_ints)outside;
    const fl_ints own = surface + (inked ? (fl_ints){0} : (fl_ints)((fl_words)second >> 31));
    *depths = fl_choose(wins, depth, *depths);
    *surfaces = fl_choose(wins, (fl_floats)own, *surfaces);
}

FL_LANE_WISE void fill(const fl_relief *relief, const int points[4], int32_t surface, bool inked,
                       struct window in) {
    const struct planes planes = planes_of(relief, points, inked ? -1 : 1, in.at);
    const fl_floats xs = {0.5f, 1.5f, 0.5f, 1.5f, 2.5f, 3.5f, 2.5f, 3.5f};
    const fl_floats ys = {0.5f, 0.5f, 1.5f, 1.5f, 0.5f, 0.5f, 1.5f, 1.5f};
    for (int column = 0; column < in.columns; column++) {
        const fl_floats x = xs + (float)(4 * column);
        fl_floats at[PLANES];
#pragma GCC unroll 7
        for (int i = 0; i < PLANES; i++)
            at[i] = (planes.at[i] + planes.down[i] * ys) + planes.across[i] * x;
        for (int row = 0; row < in.rows; row++) {
            keep_nearer(in.first + row * in.stride + column, at, surface, inked);
#pragma GCC unroll 7
            for (int i = 0; i < PLANES; i++)
                at[i] += 2 * planes.down[i];
        }
    }
}

FL_LANE_WISE void draw_face(const fl_relief *relief, const fl_facet *face,
                            const struct sheet *sheet) {
    const struct window in = window_of(face, sheet);
    int points[4];
    fl_quad_corners(face->quad, points);
    if (is_hidden(relief, points, in))
        return;
    if (face->surface >= 0)
        fill(relief, points, face->surface, false, in);
    else
        fill(relief, points, face->surface, true, in);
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
    return relief->lofts[(unsigned)surface / FL_POINT_SURFACES];
}

// `at` is the sample at which the face is coloured.
FL_LANE_WISE void add_spot(const fl_relief *relief, struct tray *trays, int surface, int loft,
                           struct corner at, uint32_t *pixel, uint32_t quarters) {
    struct tray *tray = &trays[(unsigned)loft % TRAYS];
    if (tray->loft != loft) {
        empty_tray(relief, tray);
        tray->loft = loft;
    }
    int corners[4];
    fl_quad_corners(surface, corners);
    const int p[] = {surface & 1 ? corners[3] : corners[0], corners[1], corners[2]};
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

FL_LANE_WISE void resolve_pixel(const fl_relief *relief, struct tray *trays, const int32_t s[4],
                                struct corner at, uint32_t *pixel) {
    const int least = fl_mini(fl_mini(s[0], s[1]), fl_mini(s[2], s[3]));
    const int most = fl_maxi(fl_maxi(s[0], s[1]), fl_maxi(s[2], s[3]));
    if (least >= 0 && loft_of(relief, least) == loft_of(relief, most)) {
        *pixel = 0xff000000u;
        add_spot(relief, trays, s[0], loft_of(relief, least), at, pixel, 4);
    } else if (least != FL_NO_SURFACE || most != FL_NO_SURFACE) {
        resolve_edge(relief, trays, s, at, pixel);
    }
}

static void resolve_row(const fl_relief *relief, struct tray *trays, const struct sheet *sheet,
                        int y, uint32_t *pixels) {
    const fl_depth_block *blocks = sheet->blocks + (y - sheet->top) * sheet->columns;
    for (int i = 0, count = sheet->columns; i < count; i++) {
        if (!fl_signs(*(const fl_ints *)blocks[i].surfaces != FL_NO_SURFACE))
            continue;
        for (int half = 0, x = 2 * (sheet->left + i); half < 2; half++, x++)
            resolve_pixel(relief, trays, blocks[i].surfaces + 4 * half,
                          (struct corner){(float)(2 * x) + 0.5f, (float)(2 * y) + 0.5f},
                          pixels + x);
    }
}

void FL_TWIN(fl_relief_paint)(const fl_relief *relief, const fl_band *band,
                              fl_depth_block *blocks) {
    const fl_relief_band *own = &relief->bands[band->top / FL_BAND_ROWS];
    const fl_facet *faces = relief->faces + own->first;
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
