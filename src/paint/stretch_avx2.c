// Shading for upright rectangles, which is what scenery is. Every row has the same taps across, so
// those are found once, and a row of texels that has been mixed across serves all the pixel rows
// that need it. The bytes are those of the general kernel.
#include "paint/avx2.h"

#ifdef __x86_64__

enum { STRIP = 48 }; // groups of eight columns, few enough to stay in the nearest cache

// Two neighbouring pixels find their taps among four texels: a window.
typedef struct group {
    _Alignas(vec) int8_t picks[2][32], weights[2][32]; // for an octet's `low` and `high`
    int windows[4];
} group;

typedef struct strip {
    group groups[STRIP];
    octet lines[2][STRIP]; // an even row of texels and an odd one, mixed across
    int rows[2];           // which they are
    int count;
} strip;

// Lanes that are not `live` get no weight.
static AVX2 void find_taps(group *out, const fl_texture *texture, vec u, vec live) {
    const vec x =
        _mm256_min_epi32(_mm256_max_epi32(u, _mm256_setzero_si256()), words(0, texture->width - 1));
    const vec tap =
        _mm256_min_epi32(_mm256_srli_epi32(x, 16), _mm256_set1_epi32(texture->width - 2));
    const vec share = _mm256_sub_epi32(
        _mm256_and_si256(_mm256_srli_epi32(x, 9), every(texture->nearest ? ~127u : ~0u)),
        _mm256_slli_epi32(tap, 7));
    const vec window = _mm256_min_epi32(_mm256_min_epi32(tap, _mm256_shuffle_epi32(tap, 0xb1)),
                                        _mm256_set1_epi32(texture->width - 4));
    const vec weights = _mm256_and_si256(
        _mm256_xor_si256(_mm256_mullo_epi16(share, words(-255, 0)), every(128)), live);
    const vec starts = _mm256_mullo_epi16(_mm256_sub_epi32(tap, window), words(0x0404, 0));
    const vec bytes = _mm256_set1_epi64x(0x0703060205010400);
    store(out->picks[0], _mm256_add_epi8(pick(starts, 0, 2), bytes));
    store(out->picks[1], _mm256_add_epi8(pick(starts, 4, 6), bytes));
    store(out->weights[0], pick(weights, 0, 2));
    store(out->weights[1], pick(weights, 4, 6));
    const vec evens =
        _mm256_permutevar8x32_epi32(window, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0));
    _mm_storeu_si128((void *)out->windows, _mm256_castsi256_si128(evens));
}

INLINE vec mix_across(const uint32_t *row, const group *taps, int half) {
    const vec texels = _mm256_loadu2_m128i((const void *)(row + taps->windows[half + 2]),
                                           (const void *)(row + taps->windows[half]));
    return _mm256_maddubs_epi16(_mm256_shuffle_epi8(texels, load(taps->picks[half])),
                                load(taps->weights[half]));
}

INLINE const octet *line_of(strip *columns, const fl_texture *texture, int row) {
    octet *line = columns->lines[row & 1];
    if (columns->rows[row & 1] == row)
        return line;
    columns->rows[row & 1] = row;
    const uint32_t *texels = texture->texels + row * texture->width;
    const uint32_t *ahead =
        texture->texels + fl_mini(row + 2, texture->height - 1) * texture->width;
    for (int i = 0, count = columns->count; i < count; i++) {
        const group *taps = &columns->groups[i];
        __builtin_prefetch(ahead + taps->windows[0]);
        line[i] = (octet){mix_across(texels, taps, 0), mix_across(texels, taps, 1)};
    }
    return line;
}

INLINE void shade_row(strip *columns, const fl_shader *shader, fl_tap tap, uint32_t *pixels,
                      fl_blend mode, bool has_dark) {
    const octet *upper = line_of(columns, shader->texture, tap.texel);
    const octet *lower = line_of(columns, shader->texture, tap.texel + 1);
    const vec down = _mm256_set1_epi16((int16_t)(-256 * tap.share));
    const tints by = tints_of(shader);
    for (int i = 0, count = columns->count; i < count; i++, pixels += LANES) {
        const octet source = {tint(mix_rows(upper[i].low, lower[i].low, down), by, has_dark),
                              tint(mix_rows(upper[i].high, lower[i].high, down), by, has_dark)};
        const vec packed = _mm256_packus_epi16(source.low, source.high);
        if (mode == FL_BLEND_NORMAL && _mm256_testc_si256(packed, every(0xff000000)))
            store(pixels, packed);
        else if (!_mm256_testz_si256(packed, packed))
            lay_down(pixels, source, mode);
    }
}

static AVX2 void shade_strip(const fl_shader *shader, const fl_triangle *triangle, fl_rect area,
                             const fl_band *band) {
    const fl_texture *texture = shader->texture;
    const vec steps = _mm256_mullo_epi32(every(triangle->u.dx), lane_numbers());
    strip columns;
    columns.rows[0] = columns.rows[1] = -1;
    columns.count = 0;
    for (int x = area.left; x < area.right; x += LANES)
        find_taps(&columns.groups[columns.count++], texture,
                  _mm256_add_epi32(every(fl_plane_at(&triangle->u, x, 0)), steps),
                  _mm256_cmpgt_epi32(_mm256_set1_epi32(area.right - x), lane_numbers()));
    for (int y = area.top; y < area.bottom; y++) {
        const fl_tap tap = fl_tap_at(texture, fl_plane_at(&triangle->v, 0, y), texture->height);
        uint32_t *pixels = band->pixels + (y - band->top) * band->stride + area.left;
        if (is_plain(shader))
            shade_row(&columns, shader, tap, pixels, FL_BLEND_NORMAL, false);
        else
            shade_row(&columns, shader, tap, pixels, shader->blend, true);
    }
}

AVX2 void fl_stretch_avx2(const fl_shader *shader, const fl_patch *patch, const fl_band *band) {
    fl_rect area = patch->area;
    for (; area.left < patch->area.right; area.left = area.right) {
        area.right = fl_mini(area.left + STRIP * LANES, patch->area.right);
        shade_strip(shader, patch->triangle, area, band);
    }
}

#endif
