#include "paint/solid.h"

#include "paint/finish.h"
#include "paint/hash.h"

#include <float.h>

// A face is numbered by its quad's first point, times FACES, plus these.
enum { SECOND_HALF = 1, INKED = 2, FACES = 4 };
enum { N = FL_RING_POINTS, BAND_SAMPLES = 2 * FL_BAND_ROWS };

static int point_count(const fl_form *form) {
    return form->ring_count * N;
}

static int loft_of(const fl_form *form, int face) {
    return form->rings[face / FACES / N].loft;
}

// Steps along the loft and round it, from a quad's first point to each corner of its halves.
static const struct {
    int along, round;
} corners[2][3] = {{{0, 0}, {0, 1}, {1, 0}}, {{0, 1}, {1, 1}, {1, 0}}};

static int corner_of(int face, int corner) {
    const int first = face / FACES, half = face & SECOND_HALF;
    return (first / N + corners[half][corner].along) * N +
           (first + corners[half][corner].round) % N;
}

// Returns twice its area, which is above 0 if it faces the camera.
static double face_corners(const fl_relief *relief, int face, fl_vec3 out[3]) {
    const fl_vec3 *points = relief->points + (face & INKED ? point_count(relief->solid->form) : 0);
    for (int i = 0; i < 3; i++)
        out[i] = points[corner_of(face, i)];
    return fl_cross(fl_xy(fl_sub3(out[1], out[0])), fl_xy(fl_sub3(out[2], out[0])));
}

static double least(double a, double b, double c) {
    a = a < b ? a : b;
    return a < c ? a : c;
}

// The samples whose centres lie from `low` to `high`, among those from `from` up to `to`.
struct span {
    int from, to;
};

static struct span span_of(double low, double high, int from, int to) {
    return (struct span){to - (int)fl_clamp(to - low + 0.5, 0, to - from),
                         (int)fl_clamp(high + 0.5, from, to)};
}

static struct span rows_of(const fl_vec3 c[3], int from, int to) {
    return span_of(least(c[0].y, c[1].y, c[2].y), -least(-c[0].y, -c[1].y, -c[2].y), from, to);
}

// By one point of each ring, which is enough to pass over a solid that is well off the frame.
static bool is_near_frame(const fl_solid *solid, const fl_view *view, int width, int height) {
    const fl_form *form = solid->form;
    for (int r = 0; r < form->ring_count; r++) {
        const fl_ring *ring = &form->rings[r];
        const fl_vec2 at = fl_view_point(view, fl_xy(solid->points[r * N]));
        const double gap = r ? fl_distance3(ring->centre, ring[-1].centre) : 0;
        const double margin = 2 + 4 * view->scale.x *
                                      (fl_length3(ring->up) + fl_length3(ring->side) + gap +
                                       form->lofts[ring->loft].line);
        if (at.x > -margin && at.x < width + margin && at.y > -margin && at.y < height + margin)
            return true;
    }
    return false;
}

static bool place_points(fl_relief *relief, const fl_view *view, int width, int height,
                         fl_arena *arena, fl_error *err) {
    const fl_solid *solid = relief->solid;
    const fl_form *form = solid->form;
    const int count = point_count(form);
    fl_vec3 *points = FL_NEW(arena, fl_vec3, 2 * count, err);
    if (!points)
        return false;
    fl_vec2 low = {DBL_MAX, DBL_MAX}, high = {-DBL_MAX, -DBL_MAX};
    for (int i = 0; i < count; i++) {
        const double line = form->lofts[form->rings[i / N].loft].line;
        const double swell =
            line > 0 ? fmax(line, 0.6 * relief->pixel) * fl_finish_line(form, i) : 0;
        const fl_vec3 at = solid->points[i];
        const fl_vec2 own = fl_view_point(view, fl_xy(at));
        const fl_vec2 out = fl_view_point(
            view, fl_add(fl_xy(at), fl_scale(fl_project(solid->normals[i], solid->rake), swell)));
        if (!fl_point_is_sound(out))
            return true;
        const double depth = at.z - solid->points[0].z;
        points[i] = fl_with_z(fl_scale(own, 2), depth);
        points[count + i] = fl_with_z(fl_scale(out, 2), depth + line);
        low = (fl_vec2){least(low.x, own.x, out.x), least(low.y, own.y, out.y)};
        high = (fl_vec2){-least(-high.x, -own.x, -out.x), -least(-high.y, -own.y, -out.y)};
    }
    relief->points = points;
    relief->bounds =
        fl_outline_bounds(&(fl_outline){(fl_vec2[]){low, high}, 2, false}, 1, width, height);
    relief->hash = fl_hash_bytes((uintptr_t)form, points, (size_t)count * sizeof *points);
    relief->hash = fl_hash_bytes(relief->hash, &solid->shut, sizeof solid->shut);
    if (solid->shown)
        relief->hash = fl_hash_bytes(relief->hash, solid->shown, (size_t)form->loft_count);
    return true;
}

// Counts the faces that show in each band, or with `faces` lists them from `next` on.
static void sort_faces(const fl_relief *relief, int *next, int *faces) {
    const fl_form *form = relief->solid->form;
    for (int l = 0; l < form->loft_count; l++) {
        const fl_loft *loft = &form->lofts[l];
        if (relief->solid->shown && !relief->solid->shown[l])
            continue;
        const int end = (loft->first + loft->count - 1) * N * FACES;
        for (int face = loft->first * N * FACES; face < end; face++) {
            fl_vec3 c[3];
            const double area = face_corners(relief, face, c);
            if (face & INKED ? !(area < 0 && loft->line > 0) : !(area > 0))
                continue;
            const struct span rows = rows_of(c, 2 * relief->bounds.top, 2 * relief->bounds.bottom);
            for (int band = rows.from / BAND_SAMPLES;
                 rows.from < rows.to && band * BAND_SAMPLES < rows.to; band++) {
                if (faces)
                    faces[next[band]] = face;
                next[band]++;
            }
        }
    }
}

bool fl_relief_make(fl_relief *relief, const fl_solid *solid, const fl_view *view, int width,
                    int height, fl_arena *arena, fl_error *err) {
    *relief = (fl_relief){.solid = solid, .pixel = 1 / view->scale.x};
    if (!is_near_frame(solid, view, width, height))
        return true;
    const int bands = (height + FL_BAND_ROWS - 1) / FL_BAND_ROWS;
    int *starts = FL_NEW(arena, int, bands + 2, err);
    if (!starts || !place_points(relief, view, width, height, arena, err))
        return false;
    if (relief->bounds.left >= relief->bounds.right)
        return true;
    sort_faces(relief, starts + 2, NULL);
    for (int band = 0; band < bands; band++)
        starts[band + 2] += starts[band + 1];
    int *faces = FL_NEW(arena, int, starts[bands + 1], err);
    if (faces)
        sort_faces(relief, starts + 1, faces);
    relief->starts = starts;
    relief->faces = faces;
    return faces != NULL;
}

// The samples of one band that lie within a relief's bounds.
struct sheet {
    fl_sample *samples;
    int left, right, top, bottom;
};

static fl_sample *sample_row(const struct sheet *sheet, int y) {
    return sheet->samples + (y - sheet->top) * (sheet->right - sheet->left);
}

// Both faces at an edge work it out from its upper end, so no sample falls between them.
static double edge_at(fl_vec3 upper, fl_vec3 lower, double y) {
    return upper.x + (y - upper.y) * (lower.x - upper.x) / (lower.y - upper.y);
}

static void order(fl_vec3 *upper, fl_vec3 *lower) {
    if (lower->y >= upper->y)
        return;
    const fl_vec3 kept = *upper;
    *upper = *lower;
    *lower = kept;
}

static void fill(const fl_relief *relief, int face, const struct sheet *sheet) {
    fl_vec3 c[3];
    const double area = face_corners(relief, face, c);
    const fl_vec3 normal = fl_cross3(fl_sub3(c[1], c[0]), fl_sub3(c[2], c[0]));
    const fl_vec2 slope = {-normal.x / area, -normal.y / area};
    order(&c[0], &c[1]);
    order(&c[1], &c[2]);
    order(&c[0], &c[1]);
    const struct span rows = rows_of(c, sheet->top, sheet->bottom);
    for (int y = rows.from; y < rows.to; y++) {
        const double middle = y + 0.5;
        if (middle < c[0].y || middle >= c[2].y)
            continue;
        const double a = edge_at(c[0], c[2], middle), b = middle < c[1].y
                                                              ? edge_at(c[0], c[1], middle)
                                                              : edge_at(c[1], c[2], middle);
        const struct span run = span_of(a < b ? a : b, a < b ? b : a, sheet->left, sheet->right);
        fl_sample *row = sample_row(sheet, y);
        double depth = c[0].z + slope.x * (run.from + 0.5 - c[0].x) + slope.y * (middle - c[0].y);
        for (int x = run.from - sheet->left; x < run.to - sheet->left; x++) {
            if (depth < row[x].depth)
                row[x] = (fl_sample){(float)depth, face};
            depth += slope.x;
        }
    }
}

static fl_color color_at(const fl_relief *relief, int face, fl_vec2 at) {
    const fl_solid *solid = relief->solid;
    const fl_form *form = solid->form;
    fl_spot spot = {.loft = loft_of(form, face), .pixel = relief->pixel};
    if (face & INKED)
        return fl_finish_ink(solid, spot.loft);
    fl_vec3 c[3];
    const double area = face_corners(relief, face, c);
    for (int i = 0; i < 3; i++) {
        const int point = corner_of(face, i);
        const double weight =
            fl_cross(fl_sub(fl_xy(c[(i + 1) % 3]), at), fl_sub(fl_xy(c[(i + 2) % 3]), at)) / area;
        const int round = face / FACES % N + corners[face & SECOND_HALF][i].round;
        spot.drawn = fl_along3(spot.drawn, form->points[point].at, weight);
        spot.normal = fl_along3(spot.normal, solid->normals[point], weight);
        spot.sheet.x += weight * form->rings[point / N].along;
        spot.sheet.y += weight * round * form->lofts[spot.loft].girth / N;
    }
    return fl_finish_color(solid, &spot);
}

static bool one_surface(const fl_form *form, int a, int b) {
    return a == b || (b >= 0 && !((a ^ b) & INKED) && loft_of(form, a) == loft_of(form, b));
}

// Each surface in a pixel is coloured once, and counts for as many samples as it has.
static uint32_t resolve(const fl_relief *relief, int faces[4], int x, int y, uint32_t under) {
    double sum[4] = {0}; // blue, green, red, alpha
    for (int i = 0; i < 4; i++) {
        if (faces[i] < 0)
            continue;
        double share = 0.25;
        for (int k = i + 1; k < 4; k++)
            if (one_surface(relief->solid->form, faces[i], faces[k])) {
                share += 0.25;
                faces[k] = -1;
            }
        const fl_color color =
            color_at(relief, faces[i], (fl_vec2){x + (i & 1) + 0.5, y + (i >> 1) + 0.5});
        const double channels[] = {color.b, color.g, color.r, 1};
        for (int c = 0; c < 4; c++)
            sum[c] += share * (channels[c] > 0 ? fl_clamp(channels[c], 0, 1) : 0);
    }
    uint32_t pixel = 0;
    for (int c = 0; c < 4; c++)
        pixel |= (uint32_t)(255 * sum[c] + (1 - sum[3]) * (under >> 8 * c & 255) + 0.5) << 8 * c;
    return pixel;
}

void fl_relief_paint(const fl_relief *relief, const fl_band *band, fl_sample *samples) {
    const fl_rect *bounds = &relief->bounds;
    const struct sheet sheet = {samples, 2 * bounds->left, 2 * bounds->right,
                                2 * fl_maxi(band->top, bounds->top),
                                2 * fl_mini(band->bottom, bounds->bottom)};
    const int index = band->top / FL_BAND_ROWS, width = sheet.right - sheet.left;
    for (int i = 0; i < width * (sheet.bottom - sheet.top); i++)
        samples[i] = (fl_sample){FLT_MAX, -1};
    for (int i = relief->starts[index]; i < relief->starts[index + 1]; i++)
        fill(relief, relief->faces[i], &sheet);
    for (int y = sheet.top; y < sheet.bottom; y += 2) {
        const fl_sample *upper = sample_row(&sheet, y), *lower = upper + width;
        uint32_t *pixels = band->pixels + (y / 2 - band->top) * band->stride + bounds->left;
        for (int x = 0; x < width; x += 2) {
            int faces[] = {upper[x].face, upper[x + 1].face, lower[x].face, lower[x + 1].face};
            if ((faces[0] & faces[1] & faces[2] & faces[3]) >= 0)
                pixels[x / 2] = resolve(relief, faces, sheet.left + x, y, pixels[x / 2]);
        }
    }
}
