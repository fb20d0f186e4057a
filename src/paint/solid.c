// From a solid's rings to its points and faces.
#include "paint/solid.h"

#include "core/search.h"
#include "paint/finish.h"
#include "paint/hash.h"

#include <float.h>
#include <stdlib.h>

enum { N = FL_RING_POINTS, STRIDE = FL_RING_STRIDE, BAND_SAMPLES = 2 * FL_BAND_ROWS };

struct maker {
    fl_relief *relief;
    const fl_solid *solid;
    const fl_view *view;
    int count; // of points, before those that are swollen
    float *x, *y, *z, *spots;
    float *normals[3], *melts;
    int *lofts;
    fl_floats cosines[N / FL_LANES], sines[N / FL_LANES];
    fl_facet *faces;
    int face_count;
};

// The world length that a loft's far side swells by, on the whole.
static double line_of(const fl_relief *relief, const fl_loft *loft) {
    return loft->line > 0 ? fmax(loft->line, 0.6 * relief->pixel) : 0;
}

// Leaves the bounds empty if it is off the frame, or too large for a float to place.
static void find_bounds(fl_relief *relief, const fl_view *view, int width, int height) {
    const fl_solid *solid = relief->solid;
    const fl_box box = fl_solid_bounds(solid, 0.6 * relief->pixel);
    const fl_vec2 ends[] = {fl_view_point(view, box.min), fl_view_point(view, box.max)};
    if (!(fl_length(ends[0]) + fl_length(ends[1]) < 1e7))
        return;
    const fl_vec2 frame[] = {
        {fl_clamp(ends[0].x, -2, width + 2), fl_clamp(ends[0].y, -2, height + 2)},
        {fl_clamp(ends[1].x, -2, width + 2), fl_clamp(ends[1].y, -2, height + 2)}};
    relief->bounds = fl_outline_bounds(&(fl_outline){frame, 2, false}, 1, width, height);
}

static uint64_t hash_solid(const fl_solid *solid, const fl_view *view) {
    const fl_form *form = solid->form;
    const double figures[] = {solid->rake,        solid->shut,          solid->face.angry,
                              solid->face.afraid, solid->face.glance.x, solid->face.glance.y};
    uint64_t hash = fl_hash_bytes((uintptr_t)form, view, sizeof *view);
    hash = fl_hash_bytes(hash, figures, sizeof figures);
    hash = fl_hash_bytes(hash, solid->hoops, (size_t)form->ring_count * sizeof *solid->hoops);
    hash = fl_hash_bytes(hash, solid->dimming, (size_t)form->loft_count * sizeof *solid->dimming);
    return solid->shown ? fl_hash_bytes(hash, solid->shown, (size_t)form->loft_count) : hash;
}

// A third of the way round an ellipse.
FL_LANE_WISE fl_points arc(const struct maker *it, int third, fl_vec3 centre, fl_vec3 up,
                           fl_vec3 side) {
    const fl_floats c = it->cosines[third], s = it->sines[third];
    return (fl_points){(float)centre.x + ((float)up.x * c + (float)side.x * s),
                       (float)centre.y + ((float)up.y * c + (float)side.y * s),
                       (float)centre.z + ((float)up.z * c + (float)side.z * s)};
}

// A direction in the world, in samples and depth.
static fl_vec3 seen(const struct maker *it, fl_vec3 way) {
    const fl_vec2 flat = fl_project(way, it->solid->rake), scale = it->view->scale;
    return (fl_vec3){2 * scale.x * flat.x, 2 * scale.y * flat.y, way.z};
}

// As fl_loft_normals, and in pixels so that floats suit any size of world.
FL_LANE_WISE fl_points normals_of(const struct maker *it, const fl_loft *loft, int ring,
                                  int third) {
    const fl_hoop *hoops = it->solid->hoops, *own = &hoops[ring];
    const fl_hoop *before = &hoops[fl_maxi(ring - 1, loft->first)];
    const fl_hoop *after = &hoops[fl_mini(ring + 1, loft->first + loft->count - 1)];
    const double k = it->view->scale.x;
    const fl_points a =
        arc(it, third, (fl_vec3){0}, fl_scale3(own->side, k), fl_scale3(own->up, -k));
    const fl_points b = arc(it, third, fl_scale3(fl_sub3(after->centre, before->centre), k),
                            fl_scale3(fl_sub3(after->up, before->up), k),
                            fl_scale3(fl_sub3(after->side, before->side), k));
    const fl_points n = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    const fl_floats square = n.x * n.x + n.y * n.y + n.z * n.z;
    const fl_ints sound = square > 1e-30f;
    const fl_floats scale = fl_choose(sound, 1 / fl_roots(square), fl_all(0));
    return (fl_points){n.x * scale, fl_choose(sound, n.y * scale, fl_all(1)), n.z * scale};
}

static void place_ring(const struct maker *it, int ring) {
    const fl_form *form = it->solid->form;
    const fl_hoop *hoop = &it->solid->hoops[ring];
    const fl_vec2 at = fl_view_point(it->view, fl_project(hoop->centre, it->solid->rake));
    const fl_vec3 centre = fl_with_z(fl_scale(at, 2), hoop->centre.z - it->solid->hoops->centre.z);
    const fl_vec3 up = seen(it, hoop->up), side = seen(it, hoop->side);
#pragma GCC unroll 3
    for (int third = 0; third < N / FL_LANES; third++) {
        const int first = ring * STRIDE + third * FL_LANES;
        const fl_points points = arc(it, third, centre, up, side);
        const fl_points normals = normals_of(it, &form->lofts[form->rings[ring].loft], ring, third);
        *(fl_floats *)(it->x + first) = points.x;
        *(fl_floats *)(it->y + first) = points.y;
        *(fl_floats *)(it->z + first) = points.z;
        *(fl_floats *)(it->normals[0] + first) = normals.x;
        *(fl_floats *)(it->normals[1] + first) = normals.y;
        *(fl_floats *)(it->normals[2] + first) = normals.z;
    }
}

static fl_vec3 normal_at(const struct maker *it, int point) {
    return (fl_vec3){it->normals[0][point], it->normals[1][point], it->normals[2][point]};
}

static void melt_ring(const struct maker *it, int ring) {
    const fl_form_point *point = it->solid->form->points + ring * N;
    for (int at = ring * STRIDE; at < ring * STRIDE + N; at++, point++) {
        it->melts[at] = (float)point->melt;
        if (point->melt <= 0)
            continue;
        const fl_vec3 own = normal_at(it, at), mate = normal_at(it, point->mate + point->mate / N);
        const fl_vec3 normal = fl_unit_or(fl_mix3(own, mate, point->melt), own);
        it->normals[0][at] = (float)normal.x;
        it->normals[1][at] = (float)normal.y;
        it->normals[2][at] = (float)normal.z;
    }
}

// Gives eight points their spots and their swollen twins.
FL_LANE_WISE void dress(const struct maker *it, const fl_ring *ring, int first, int third) {
    const fl_form *form = it->solid->form;
    const fl_loft *loft = &form->lofts[ring->loft];
    const fl_floats places = (fl_floats){0, 1, 2, 3, 4, 5, 6, 7} + (float)(third * FL_LANES);
    const fl_spots spots = {
        {arc(it, third, ring->centre, ring->up, ring->side),
         {*(fl_floats *)(it->normals[0] + first), *(fl_floats *)(it->normals[1] + first),
          *(fl_floats *)(it->normals[2] + first)},
         fl_all(ring->along),
         places * (float)(loft->girth / N)}};
    fl_transpose(spots.rows, (fl_floats *)it->spots + first);
    fl_floats swell;
    FL_TWIN(fl_finish_line)(form, &spots.drawn, &swell);
    swell *= (1 - *(fl_floats *)(it->melts + first)) * (float)line_of(it->relief, loft);
    const fl_vec2 scale = fl_scale(it->view->scale, 2);
    const fl_floats rise = spots.normal.y + spots.normal.z * (float)it->solid->rake;
    const int twin = it->count + first;
    *(fl_floats *)(it->x + twin) =
        *(fl_floats *)(it->x + first) + spots.normal.x * swell * (float)scale.x;
    *(fl_floats *)(it->y + twin) = *(fl_floats *)(it->y + first) + rise * swell * (float)scale.y;
    *(fl_floats *)(it->z + twin) = *(fl_floats *)(it->z + first) + (float)loft->line;
}

static void dress_ring(const struct maker *it, int index) {
    const fl_ring *ring = &it->solid->form->rings[index];
    const int first = index * STRIDE;
    for (int third = 0; third < N / FL_LANES; third++)
        dress(it, ring, first + third * FL_LANES, third);
    for (int at = first; at < 2 * it->count; at += it->count) {
        it->x[at + N] = it->x[at];
        it->y[at + N] = it->y[at];
        it->z[at + N] = it->z[at];
    }
    for (int at = first; at < first + STRIDE; at++)
        it->lofts[at] = ring->loft;
    fl_floats *spots = (fl_floats *)it->spots + first;
    spots[N] = spots[0];
    spots[N][FL_LANES - 1] = (float)it->solid->form->lofts[ring->loft].girth;
}

// The samples from `from` up to `to` whose centres lie among four places.
FL_LANE_WISE void samples_among(const fl_floats at[4], int from, int to, fl_ints *first,
                                fl_ints *end) {
    const fl_floats low = fl_least(fl_least(at[0], at[1]), fl_least(at[2], at[3]));
    const fl_floats high = fl_most(fl_most(at[0], at[1]), fl_most(at[2], at[3]));
    // Rounding may only widen it.
    *first = fl_ints_of(fl_within(low + 0.498f, from, to));
    *end = fl_ints_of(fl_within(high + 0.502f, from, to));
}

// Lists those of eight quads that face the right way. `ink` is a surface, or 0.
FL_LANE_WISE void list_faces(struct maker *it, int first, int ink) {
    int points[4];
    fl_floats x[4], y[4];
    fl_quad_corners(first, points);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        x[i] = *(fl_floats *)(it->x + points[i]);
        y[i] = *(fl_floats *)(it->y + points[i]);
    }
    const float sign = ink ? -1 : 1;
    const fl_floats across = (y[1] - y[2]) * sign, down = (x[2] - x[1]) * sign;
    const fl_floats area = fl_most(across * (x[0] - x[1]) + down * (y[0] - y[1]),
                                   across * (x[1] - x[3]) + down * (y[1] - y[3]));
    const fl_rect *bounds = &it->relief->bounds;
    fl_ints left, top, right, bottom;
    samples_among(x, 2 * bounds->left, 2 * bounds->right, &left, &right);
    samples_among(y, 2 * bounds->top, 2 * bounds->bottom, &top, &bottom);
    const fl_ints shows = (area > FL_LEAST_AREA) & (left < right) & (top < bottom);
    const fl_ints starts = left | top << 16, ends = right | bottom << 16;
    fl_facet *next = it->faces + it->face_count;
    for (unsigned rest = fl_signs(shows); rest; rest &= rest - 1) {
        const int i = __builtin_ctz(rest), quad = first + i * FL_POINT_SURFACES;
        *next++ = (fl_facet){quad, ink ? ink : quad, {starts[i], ends[i]}};
    }
    it->face_count = (int)(next - it->faces);
}

static void list_loft(struct maker *it, int index, bool inked) {
    const fl_loft *loft = &it->solid->form->lofts[index];
    if ((it->solid->shown && !it->solid->shown[index]) || (inked && loft->line <= 0))
        return;
    for (int ring = loft->first; ring < loft->first + loft->count - 1; ring++)
        for (int i = 0; i < N; i += FL_LANES)
            list_faces(it, FL_POINT_SURFACES * ((inked ? it->count : 0) + ring * STRIDE + i),
                       inked ? FL_FIRST_INK - index : 0);
}

static bool list_lofts(struct maker *it, fl_arena *arena, fl_error *err) {
    const fl_form *form = it->solid->form;
    fl_rank *ranks = FL_NEW(arena, fl_rank, form->loft_count, err);
    if (!ranks)
        return false;
    for (int i = 0; i < form->loft_count; i++) {
        const float *middle = it->z + (form->lofts[i].first + form->lofts[i].count / 2) * STRIDE;
        float nearest = FLT_MAX;
        for (int at = 0; at < N; at++)
            nearest = middle[at] < nearest ? middle[at] : nearest;
        ranks[i] = (fl_rank){nearest, i};
    }
    qsort(ranks, (size_t)form->loft_count, sizeof *ranks, fl_by_rank);
    for (int i = 0; i < 2 * form->loft_count; i++)
        list_loft(it, ranks[i % form->loft_count].index, i >= form->loft_count);
    return true;
}

static bool sort_faces(const struct maker *it, fl_arena *arena, fl_error *err) {
    const int count = (it->relief->bounds.bottom + FL_BAND_ROWS - 1) / FL_BAND_ROWS;
    fl_relief_band *bands = FL_NEW(arena, fl_relief_band, count, err);
    if (!bands)
        return false;
    const fl_facet *end = it->faces + it->face_count;
    for (const fl_facet *face = it->faces; face < end; face++)
        for (int b = fl_face_box(face).top / BAND_SAMPLES;
             b * BAND_SAMPLES < fl_face_box(face).bottom; b++)
            bands[b].count++;
    int total = 0;
    for (int b = 0; b < count; b++) {
        const int own = bands[b].count;
        bands[b] = (fl_relief_band){total, 0};
        total += own;
    }
    fl_facet *sorted = fl_arena_large(arena, (size_t)total, sizeof *sorted, err);
    for (const fl_facet *face = it->faces; sorted && face < end; face++)
        for (int b = fl_face_box(face).top / BAND_SAMPLES;
             b * BAND_SAMPLES < fl_face_box(face).bottom; b++)
            sorted[bands[b].first + bands[b].count++] = *face;
    it->relief->bands = bands;
    it->relief->faces = sorted;
    return sorted != NULL;
}

static bool open_maker(struct maker *it, fl_arena *arena, fl_error *err) {
    const fl_form *form = it->solid->form;
    const size_t count = (size_t)(it->count = form->ring_count * STRIDE);
    float *room = fl_arena_large(arena, count, (3 * 2 + 3 + 1 + FL_LANES) * sizeof *room, err);
    uint32_t *inks = FL_NEW(arena, uint32_t, form->loft_count, err);
    it->faces = fl_arena_large(arena, count, 2 * sizeof *it->faces, err);
    it->relief->lofts = it->lofts = fl_arena_large(arena, count, sizeof *it->lofts, err);
    if (!room || !inks || !it->faces || !it->lofts)
        return false;
    it->relief->spots = it->spots = room;
    it->relief->x = it->x = it->spots + FL_LANES * count;
    it->relief->y = it->y = it->x + 2 * count;
    it->relief->z = it->z = it->y + 2 * count;
    it->melts = it->z + 2 * count;
    for (size_t i = 0; i < 3; i++)
        it->normals[i] = it->melts + (i + 1) * count;
    for (int i = 0; i < N; i++) {
        it->cosines[i / FL_LANES][i % FL_LANES] = (float)cos(2 * FL_PI * i / N);
        it->sines[i / FL_LANES][i % FL_LANES] = (float)sin(2 * FL_PI * i / N);
    }
    for (int i = 0; i < form->loft_count; i++)
        inks[i] = FL_TWIN(fl_finish_ink)(form, i);
    it->relief->inks = inks;
    return true;
}

bool FL_TWIN(fl_relief_make)(fl_relief *relief, const fl_solid *solid, const fl_view *view,
                             int width, int height, fl_arena *arena, fl_error *err) {
    const fl_form *form = solid->form;
    *relief = (fl_relief){.solid = solid, .pixel = 1 / view->scale.x};
    find_bounds(relief, view, width, height);
    if (relief->bounds.left >= relief->bounds.right || relief->bounds.top >= relief->bounds.bottom)
        return true;
    relief->hash = hash_solid(solid, view);
    struct maker it = {.relief = relief, .solid = solid, .view = view};
    if (!open_maker(&it, arena, err))
        return false;
    for (int ring = 0; ring < form->ring_count; ring++)
        place_ring(&it, ring);
    for (int ring = 0; ring < form->ring_count; ring++) {
        melt_ring(&it, ring);
        dress_ring(&it, ring);
    }
    return list_lofts(&it, arena, err) && sort_faces(&it, arena, err);
}
