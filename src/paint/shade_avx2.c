// The AVX2 twin of shading, in three passes over groups of eight pixels in a row. Listing has the
// unpredictable branches. Addressing and shading have none, so their cache misses overlap.
#include "paint/avx2.h"

#include <stdlib.h>

#ifdef __x86_64__

enum { QUEUE = 96, ROOM = QUEUE + LANES };
// A group's place is the index of its first pixel in the band, then its patch, then its length.
enum { PATCH_SHIFT = 4, PIXEL_SHIFT = 10 };

typedef struct queue {
    vec steps[FL_MOST_PATCHES][2]; // of u and v, from a group's first pixel to each
    vec weights[ROOM];             // for each pixel: bytes for left and right, a word for down
    _Alignas(vec) uint32_t texels[ROOM][LANES]; // the index of each pixel's upper left tap
    uint32_t places[ROOM], us[ROOM], vs[ROOM];
    const fl_shader *shader;
    const fl_band *band;
    const uint32_t *upper, *lower; // the texture's first two rows
} queue;

INLINE vec within(vec value, vec low, vec high) {
    return _mm256_min_epi32(_mm256_max_epi32(value, low), high);
}

// As fl_tap_at, with x in the low words and y in the high. Lanes past a group's end get no weight,
// which leaves a pixel as it was in every blend.
INLINE void address(queue *groups, int count) {
    static const _Alignas(vec) int32_t masks[2 * LANES] = {-1, -1, -1, -1, -1, -1, -1, -1};
    const fl_texture *texture = groups->shader->texture;
    const uint32_t *upper = groups->upper, *lower = groups->lower;
    const vec last_u = words(0, texture->width - 1), last_v = words(0, texture->height - 1);
    const vec last_tap = words(texture->width - 2, texture->height - 2);
    const vec stride = words(1, texture->width), zero = _mm256_setzero_si256();
    const __m128i dropped = _mm_cvtsi32_si128(texture->nearest ? 16 : 9);
    for (int i = 0; i < count; i++) {
        const uint32_t place = groups->places[i];
        const vec *steps = groups->steps[place >> PATCH_SHIFT & (FL_MOST_PATCHES - 1)];
        const vec live = load(masks + LANES - (place & 15));
        const vec x = within(_mm256_add_epi32(every(groups->us[i]), steps[0]), zero, last_u);
        const vec y = within(_mm256_add_epi32(every(groups->vs[i]), steps[1]), zero, last_v);
        const vec whole = _mm256_blend_epi16(_mm256_srli_epi32(x, 16), y, 0xaa);
        const vec tap = _mm256_min_epi16(whole, last_tap);
        const vec shares = _mm256_or_si256(
            _mm256_srl_epi16(_mm256_blend_epi16(x, _mm256_slli_epi32(y, 16), 0xaa), dropped),
            _mm256_slli_epi16(_mm256_sub_epi16(whole, tap), 7));
        // -255 s has the bytes s and -s, and the first of those becomes s - 128.
        const vec weights =
            _mm256_xor_si256(_mm256_mullo_epi16(shares, words(-255, -256)), words(128, 0));
        groups->weights[i] = _mm256_and_si256(weights, live);
        const vec indices = _mm256_and_si256(_mm256_madd_epi16(tap, stride), live);
        store(groups->texels[i], indices);
        // Textures outgrow the cache, so texels are sent for at once. Neighbours share a line.
        __builtin_prefetch(upper + groups->texels[i][1]);
        __builtin_prefetch(lower + groups->texels[i][1]);
    }
}

INLINE vec two_texels(const uint32_t *row, size_t index) {
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)(row + index)));
}

// Loads and blends are cheaper than a gather.
INLINE vec mix_across(const uint32_t *row, const uint32_t *index, vec weights) {
    const vec interleave = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
    const vec low = _mm256_blend_epi32(two_texels(row, index[0]), two_texels(row, index[1]), 0xcc);
    const vec high = _mm256_blend_epi32(two_texels(row, index[4]), two_texels(row, index[5]), 0xcc);
    return _mm256_maddubs_epi16(
        _mm256_shuffle_epi8(_mm256_blend_epi32(low, high, 0xf0), interleave), weights);
}

// Pixels `first` and `first` + 1 of each half of a group.
INLINE vec sample(const uint32_t *upper, const uint32_t *lower, const uint32_t *index, vec weights,
                  int first) {
    const vec across = pick(weights, 2 * first, 2 * first + 2);
    return mix_rows(mix_across(upper, index + first, across),
                    mix_across(lower, index + first, across),
                    pick(weights, 2 * first + 1, 2 * first + 3));
}

INLINE void shade_as(const queue *groups, int count, fl_blend mode, bool has_dark) {
    const uint32_t *upper = groups->upper, *lower = groups->lower;
    const tints by = tints_of(groups->shader);
    uint32_t *pixels = groups->band->pixels;
    for (int i = 0; i < count; i++) {
        const vec weights = groups->weights[i];
        const octet source = {
            tint(sample(upper, lower, groups->texels[i], weights, 0), by, has_dark),
            tint(sample(upper, lower, groups->texels[i], weights, 2), by, has_dark)};
        lay_down(pixels + (groups->places[i] >> PIXEL_SHIFT), source, mode);
    }
}

static AVX2 void drain(queue *groups, int count) {
    address(groups, count);
    if (is_plain(groups->shader))
        shade_as(groups, count, FL_BLEND_NORMAL, false);
    else
        shade_as(groups, count, groups->shader->blend, true);
}

// In the eight rows from `y` down.
INLINE vec edge_rows(const fl_edge *edge, int y) {
    const vec step = _mm256_set1_epi64x((int64_t)edge->step);
    const vec top = _mm256_set1_epi64x((int64_t)(edge->base + edge->step * (uint64_t)y));
    const vec early =
        _mm256_add_epi64(top, _mm256_sllv_epi64(step, _mm256_setr_epi64x(64, 0, 2, 2)));
    const vec some =
        _mm256_add_epi64(early, _mm256_and_si256(step, _mm256_setr_epi64x(0, 0, 0, -1)));
    const vec rest = _mm256_add_epi64(some, _mm256_add_epi64(step, step));
    return _mm256_castps_si256(
        _mm256_shuffle_ps(_mm256_castsi256_ps(some), _mm256_castsi256_ps(rest), 0xdd));
}

INLINE vec side_rows(const fl_triangle *triangle, int side, int y, vec rows) {
    return _mm256_blendv_epi8(edge_rows(&triangle->sides[side][1], y),
                              edge_rows(&triangle->sides[side][0], y),
                              _mm256_cmpgt_epi32(_mm256_set1_epi32(triangle->middles[side]), rows));
}

INLINE vec plane_at(const fl_plane *plane, vec x, vec y) {
    return _mm256_add_epi32(
        _mm256_add_epi32(every(plane->base), _mm256_mullo_epi32(every(plane->dx), x)),
        _mm256_mullo_epi32(every(plane->dy), y));
}

// Lists eight rows of a patch: the first group of each, then the second, and so on. The shape is
// convex, so the rows that still have pixels lie together, but for a few that get empty groups.
INLINE int list_rows(queue *groups, int count, const fl_patch *patch, int index, int y) {
    const fl_triangle *triangle = patch->triangle;
    const fl_band *band = groups->band;
    const vec rows = _mm256_add_epi32(_mm256_set1_epi32(y), lane_numbers());
    const vec a = side_rows(triangle, 0, y, rows), b = side_rows(triangle, 1, y, rows);
    const vec least = _mm256_set1_epi32(patch->area.left),
              most = _mm256_set1_epi32(patch->area.right);
    const vec x = within(_mm256_min_epi32(a, b), least, most);
    vec left = _mm256_and_si256(_mm256_sub_epi32(within(_mm256_max_epi32(a, b), least, most), x),
                                _mm256_cmpgt_epi32(_mm256_set1_epi32(patch->area.bottom), rows));
    vec u = plane_at(&triangle->u, x, rows), v = plane_at(&triangle->v, x, rows);
    vec at =
        _mm256_add_epi32(x, _mm256_madd_epi16(_mm256_sub_epi32(rows, _mm256_set1_epi32(band->top)),
                                              _mm256_set1_epi32(band->stride)));
    for (;;) {
        const unsigned live = (unsigned)_mm256_movemask_ps(
            _mm256_castsi256_ps(_mm256_cmpgt_epi32(left, _mm256_setzero_si256())));
        if (!live)
            return count;
        const int first = __builtin_ctz(live);
        const vec order = _mm256_add_epi32(lane_numbers(), _mm256_set1_epi32(first));
        const vec length = _mm256_min_epi32(left, every(LANES));
        const vec place =
            _mm256_or_si256(_mm256_or_si256(_mm256_slli_epi32(at, PIXEL_SHIFT), length),
                            _mm256_set1_epi32(index << PATCH_SHIFT));
        store(groups->places + count, _mm256_permutevar8x32_epi32(place, order));
        store(groups->us + count, _mm256_permutevar8x32_epi32(u, order));
        store(groups->vs + count, _mm256_permutevar8x32_epi32(v, order));
        count += 32 - __builtin_clz(live) - first;
        at = _mm256_add_epi32(at, length);
        left = _mm256_sub_epi32(left, length);
        u = _mm256_add_epi32(u, every(triangle->u.dx * LANES));
        v = _mm256_add_epi32(v, every(triangle->v.dx * LANES));
        if (count >= QUEUE) {
            drain(groups, count);
            count = 0;
        }
    }
}

// Whether fl_stretch_avx2 can shade a patch, and would gain by it.
static bool is_upright(const fl_texture *texture, const fl_patch *patch) {
    const fl_triangle *triangle = patch->triangle;
    const fl_rect area = patch->area;
    const int64_t step = (int32_t)triangle->u.dx;
    if ((triangle->u.dy | triangle->v.dx) != 0 || llabs(step) > 2 << 16 || texture->width < 4 ||
        area.bottom - area.top < 2)
        return false;
    const int64_t end =
        (int32_t)fl_plane_at(&triangle->u, area.left, 0) + step * (area.right - area.left + LANES);
    return end == (int32_t)end && fl_triangle_is_box(triangle);
}

AVX2 void fl_shade_avx2(const fl_shader *shader, const fl_patch *patches, int count,
                        const fl_band *band) {
    queue groups;
    groups.shader = shader;
    groups.band = band;
    groups.upper = shader->texture->texels;
    groups.lower = groups.upper + shader->texture->width;
    int queued = 0;
    for (int i = 0; i < count; i++) {
        const fl_patch *patch = &patches[i];
        if (is_upright(shader->texture, patch)) {
            drain(&groups, queued);
            queued = 0;
            fl_stretch_avx2(shader, patch, band);
            continue;
        }
        groups.steps[i][0] = _mm256_mullo_epi32(every(patch->triangle->u.dx), lane_numbers());
        groups.steps[i][1] = _mm256_mullo_epi32(every(patch->triangle->v.dx), lane_numbers());
        for (int y = patch->area.top; y < patch->area.bottom; y += LANES)
            queued = list_rows(&groups, queued, patch, i, y);
    }
    drain(&groups, queued);
}

#endif
