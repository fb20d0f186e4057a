// The AVX2 twin of colour conversion.
#include "paint/avx2.h"

#include <stddef.h>

#ifdef __x86_64__

// Eight pixels, or sums of pixels, as pairs of words.
typedef struct split {
    vec blue_red, green_alpha;
} split;

INLINE split split_pixels(const uint32_t *pixels) {
    const vec all = load(pixels);
    return (split){_mm256_and_si256(all, _mm256_set1_epi16(255)), _mm256_srli_epi16(all, 8)};
}

INLINE vec weigh(split color, int red, int green, int blue, int offset) {
    const vec sum = _mm256_add_epi32(_mm256_madd_epi16(color.blue_red, words(blue, red)),
                                     _mm256_madd_epi16(color.green_alpha, words(green, 0)));
    return _mm256_add_epi32(sum, _mm256_set1_epi32(offset));
}

INLINE vec luma(split color) {
    return _mm256_srli_epi32(weigh(color, FL_Y_RED, FL_Y_GREEN, FL_Y_BLUE, FL_Y_OFFSET), 15);
}

// Sixteen columns as words, in the order that packing within halves leaves them.
typedef struct columns {
    vec upper, lower, chroma;
} columns;

INLINE columns convert_columns(const uint32_t *upper, const uint32_t *lower) {
    const split a = split_pixels(upper), b = split_pixels(upper + LANES);
    const split c = split_pixels(lower), d = split_pixels(lower + LANES);
    const split sums = {_mm256_hadd_epi32(_mm256_add_epi16(a.blue_red, c.blue_red),
                                          _mm256_add_epi16(b.blue_red, d.blue_red)),
                        _mm256_hadd_epi32(_mm256_add_epi16(a.green_alpha, c.green_alpha),
                                          _mm256_add_epi16(b.green_alpha, d.green_alpha))};
    const vec cb = weigh(sums, FL_CB_RED, FL_CB_GREEN, FL_CB_BLUE, FL_CHROMA_OFFSET);
    const vec cr = weigh(sums, FL_CR_RED, FL_CR_GREEN, FL_CR_BLUE, FL_CHROMA_OFFSET);
    return (columns){_mm256_packs_epi32(luma(a), luma(b)), _mm256_packs_epi32(luma(c), luma(d)),
                     _mm256_packs_epi32(_mm256_srli_epi32(cb, 17), _mm256_srli_epi32(cr, 17))};
}

INLINE void store_luma(uint8_t *out, vec first, vec second) {
    const vec order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    _mm256_storeu_si256((void *)out,
                        _mm256_permutevar8x32_epi32(_mm256_packus_epi16(first, second), order));
}

INLINE void store_chroma(uint8_t *cb, uint8_t *cr, vec first, vec second) {
    const vec bytes = _mm256_packus_epi16(first, second);
    const __m128i low = _mm256_castsi256_si128(bytes), high = _mm256_extracti128_si256(bytes, 1);
    const __m128i early = _mm_unpacklo_epi16(low, high), late = _mm_unpackhi_epi16(low, high);
    _mm_storeu_si128((void *)cb, _mm_unpacklo_epi64(early, late));
    _mm_storeu_si128((void *)cr, _mm_unpackhi_epi64(early, late));
}

static AVX2 void convert(const fl_row_pair *rows, int width) {
    const fl_row_pair to = *rows; // a copy, which the stores cannot alias
    for (int x = 0; x < width; x += 32) {
        const columns first = convert_columns(to.pixels[0] + x, to.pixels[1] + x);
        const columns second = convert_columns(to.pixels[0] + x + 16, to.pixels[1] + x + 16);
        store_luma(to.y[0] + x, first.upper, second.upper);
        store_luma(to.y[1] + x, first.lower, second.lower);
        store_chroma(to.cb + x / 2, to.cr + x / 2, first.chroma, second.chroma);
    }
}

const fl_kernels *fl_kernels_avx2(void) {
    static const fl_kernels kernels = {fl_shade_avx2, convert, fl_relief_make_avx2,
                                       fl_relief_paint_avx2};
    return __builtin_cpu_supports("avx2") ? &kernels : NULL;
}

#else

const fl_kernels *fl_kernels_avx2(void) {
    return NULL;
}

#endif
