// What the AVX2 kernels share. Only functions marked AVX2 are compiled for it, so the program runs
// on any processor.
#ifndef FL_PAINT_AVX2_H
#define FL_PAINT_AVX2_H

#include "paint/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>
#include <stddef.h>

#define AVX2 __attribute__((target("avx2")))
#define INLINE static inline __attribute__((always_inline)) AVX2

typedef __m256i vec;

enum { LANES = 8 };

// Eight pixels at 16 bits a channel: `low` has pixels 0, 1, 4 and 5, and `high` the others.
typedef struct octet {
    vec low, high;
} octet;

// A shader's tints in every pixel.
typedef struct tints {
    vec light, dark;
} tints;

void fl_shade_avx2(const fl_shader *shader, const fl_patch *patches, int count,
                   const fl_band *band);
// For a patch that is an upright rectangle, with neighbours at most two texels apart across.
void fl_stretch_avx2(const fl_shader *shader, const fl_patch *patch, const fl_band *band);

INLINE vec load(const void *from) {
    return _mm256_loadu_si256(from);
}

INLINE void store(void *to, vec value) {
    _mm256_storeu_si256(to, value);
}

INLINE vec every(uint32_t value) {
    return _mm256_set1_epi32((int)value);
}

INLINE vec words(int low, int high) {
    return every((uint32_t)high << 16 | (uint16_t)low);
}

INLINE vec lane_numbers(void) {
    return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
}

INLINE vec channels(const int16_t values[4]) {
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)values));
}

INLINE tints tints_of(const fl_shader *shader) {
    return (tints){channels(shader->light), channels(shader->dark)};
}

// Shuffles the 16-bit words within each half of a vector.
INLINE vec pick(vec from, int a, int b) {
    const int64_t first = (2 * a + (2 * a + 1) * 256) * 0x0001000100010001;
    const int64_t second = (2 * b + (2 * b + 1) * 256) * 0x0001000100010001;
    return _mm256_shuffle_epi8(from, _mm256_setr_epi64x(first, second, first, second));
}

// Weights run from 0 to -128, since x86 multiplies unsigned bytes by signed, which stop at 127. So
// rows that have been mixed across are negative, as `down` is, and the result is not.
INLINE vec mix_rows(vec upper, vec lower, vec down) {
    return _mm256_sub_epi16(_mm256_mulhrs_epi16(_mm256_sub_epi16(lower, upper), down), upper);
}

INLINE vec alphas(vec color) {
    return pick(color, 3, 7);
}

INLINE vec tint(vec color, tints by, bool has_dark) {
    const vec lit = _mm256_mulhrs_epi16(color, by.light);
    if (!has_dark)
        return lit;
    const vec shadow = _mm256_mulhrs_epi16(_mm256_sub_epi16(alphas(color), color), by.dark);
    const vec sum = _mm256_max_epi16(_mm256_add_epi16(lit, shadow), _mm256_setzero_si256());
    return _mm256_min_epi16(sum, _mm256_set1_epi16(255));
}

INLINE vec fade(vec a, vec b) {
    const vec product = _mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128));
    return _mm256_mulhi_epu16(product, _mm256_set1_epi16(257));
}

INLINE vec invert(vec a) {
    return _mm256_xor_si256(a, _mm256_set1_epi16(255));
}

// The colour with its brightest channel for alpha.
INLINE vec as_light(vec color) {
    const vec most = _mm256_max_epi16(_mm256_slli_epi64(color, 16), _mm256_slli_epi64(color, 32));
    return _mm256_blend_epi16(color, _mm256_max_epi16(most, _mm256_slli_epi64(color, 48)), 0x88);
}

INLINE vec blend(fl_blend mode, vec source, vec under) {
    switch (mode) {
    case FL_BLEND_ADDITIVE:
        return _mm256_add_epi16(as_light(source), under);
    case FL_BLEND_MULTIPLY:
        return _mm256_add_epi16(fade(under, source), fade(under, invert(alphas(source))));
    case FL_BLEND_SCREEN:
        return _mm256_add_epi16(as_light(source), fade(under, invert(as_light(source))));
    default:
        return _mm256_add_epi16(source, fade(under, invert(alphas(source))));
    }
}

INLINE void lay_down(uint32_t *target, octet source, fl_blend mode) {
    const vec under = load(target), zero = _mm256_setzero_si256();
    store(target, _mm256_packus_epi16(blend(mode, source.low, _mm256_unpacklo_epi8(under, zero)),
                                      blend(mode, source.high, _mm256_unpackhi_epi8(under, zero))));
}

// Nearly all drawing is normal and has no dark tint, so that case has loops of its own.
static inline bool is_plain(const fl_shader *shader) {
    return shader->blend == FL_BLEND_NORMAL && !fl_shader_has_dark(shader);
}

#endif
#endif
