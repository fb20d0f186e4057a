// The AVX2 twins of kernels.c. Only these functions are compiled for AVX2, so the program runs on
// any processor.
#include "paint/kernels.h"

#include <stddef.h>

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define INLINE static inline __attribute__((always_inline)) AVX2

typedef __m256i vec;

enum { LANES = 8, QUEUE = 128 };

// Groups of eight pixels, addressed and waiting to be shaded. Addressing has the unpredictable
// branches; shading has none, so its cache misses overlap.
typedef struct queue {
    _Alignas(vec) uint32_t pairs[QUEUE][LANES];
    vec weights[QUEUE]; // for each pixel: bytes for the upper and lower taps, a word for across
    int at[QUEUE];
} queue;

INLINE vec load(const void *from) {
    return _mm256_loadu_si256(from);
}

INLINE vec words(int low, int high) {
    return _mm256_set1_epi32((int)((uint32_t)high << 16 | (uint16_t)low));
}

INLINE vec channels(const int16_t values[4]) {
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)values));
}

// Shuffles the 16-bit words within each half of a vector.
INLINE vec pick(vec from, int a, int b) {
    const int64_t first = (2 * a + (2 * a + 1) * 256) * 0x0001000100010001;
    const int64_t second = (2 * b + (2 * b + 1) * 256) * 0x0001000100010001;
    return _mm256_shuffle_epi8(from, _mm256_setr_epi64x(first, second, first, second));
}

INLINE vec taps(const int8_t *pairs, const uint32_t *index) {
    return _mm256_loadu2_m128i((const void *)(pairs + (size_t)index[4] * FL_PAIR_BYTES),
                               (const void *)(pairs + (size_t)index[0] * FL_PAIR_BYTES));
}

// Pixels `first` and `first` + 1 of each half of a group, 16 bits a channel.
INLINE vec sample(const int8_t *pairs, const uint32_t *index, vec weights, int first) {
    const vec one = taps(pairs, index + first), two = taps(pairs, index + first + 1);
    const vec down = pick(weights, 2 * first, 2 * first + 2);
    const vec across = pick(weights, 2 * first + 1, 2 * first + 3);
    const vec left = _mm256_maddubs_epi16(down, _mm256_unpacklo_epi64(one, two));
    const vec right = _mm256_maddubs_epi16(down, _mm256_unpackhi_epi64(one, two));
    const vec change = _mm256_mulhrs_epi16(_mm256_sub_epi16(right, left), across);
    return _mm256_add_epi16(_mm256_add_epi16(left, _mm256_set1_epi16(128 * FL_TEXEL_BIAS)), change);
}

INLINE vec alphas(vec color) {
    return pick(color, 3, 7);
}

INLINE vec tint(vec color, vec light, vec dark, bool has_dark) {
    const vec lit = _mm256_mulhrs_epi16(color, light);
    if (!has_dark)
        return lit;
    const vec shadow = _mm256_mulhrs_epi16(_mm256_sub_epi16(alphas(color), color), dark);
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

INLINE void drain_as(const fl_shader *shader, const queue *groups, int count, uint32_t *pixels,
                     fl_blend mode, bool has_dark) {
    const int8_t *pairs = shader->texture->pairs;
    const vec light = channels(shader->light), dark = channels(shader->dark);
    const vec zero = _mm256_setzero_si256();
    for (int i = 0; i < count; i++) {
        uint32_t *target = pixels + groups->at[i];
        const vec under = load(target), weights = groups->weights[i];
        const vec low = tint(sample(pairs, groups->pairs[i], weights, 0), light, dark, has_dark);
        const vec high = tint(sample(pairs, groups->pairs[i], weights, 2), light, dark, has_dark);
        _mm256_storeu_si256(
            (void *)target,
            _mm256_packus_epi16(blend(mode, low, _mm256_unpacklo_epi8(under, zero)),
                                blend(mode, high, _mm256_unpackhi_epi8(under, zero))));
    }
}

// Nearly all drawing is normal and has no dark tint, so that case has a loop of its own.
static AVX2 void drain(const fl_shader *shader, const queue *groups, int count, uint32_t *pixels) {
    if (shader->blend == FL_BLEND_NORMAL && !fl_shader_has_dark(shader))
        drain_as(shader, groups, count, pixels, FL_BLEND_NORMAL, false);
    else
        drain_as(shader, groups, count, pixels, shader->blend, true);
}

// A texture's figures in every lane.
typedef struct layout {
    vec bits, last_u, last_v, stride;
} layout;

INLINE vec locate(vec position, vec bits, vec last) {
    const vec kept = _mm256_and_si256(position, bits);
    return _mm256_min_epi32(_mm256_max_epi32(kept, _mm256_setzero_si256()), last);
}

// Lanes that are not `live` sample the clear pairs, which leave a pixel as it was in every blend.
INLINE void address(const layout *texture, vec u, vec v, vec live, queue *groups, int slot) {
    const vec x = locate(u, texture->bits, texture->last_u);
    const vec y = locate(v, texture->bits, texture->last_v);
    const vec whole = _mm256_blend_epi16(_mm256_srli_epi32(x, 16), y, 0xaa);
    const vec pair = _mm256_add_epi32(_mm256_madd_epi16(whole, texture->stride),
                                      _mm256_set1_epi32(FL_CLEAR_PAIRS));
    _mm256_store_si256((void *)groups->pairs[slot], _mm256_and_si256(pair, live));
    // 128 + 255 f has the bytes 128 - f and f.
    const vec parts = _mm256_srli_epi16(_mm256_blend_epi16(y, _mm256_slli_epi32(x, 16), 0xaa), 9);
    groups->weights[slot] =
        _mm256_add_epi16(_mm256_mullo_epi16(parts, words(255, 256)), words(128, 0));
}

// Textures outgrow the cache, so texels are sent for as soon as they are addressed. Neighbouring
// lanes mostly share a line.
INLINE void prefetch(const int8_t *pairs, const uint32_t *index) {
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane += 2)
        __builtin_prefetch(pairs + (size_t)index[lane] * FL_PAIR_BYTES);
}

static AVX2 void shade(const fl_shader *shader, const fl_span *spans, int count, uint32_t *pixels) {
    const fl_texture *source = shader->texture;
    const layout texture = {_mm256_set1_epi32((int)fl_sample_bits(source)),
                            words(0, source->width - 1), words(0, source->height - 1),
                            words(1, source->stride)};
    const vec lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    queue groups;
    int queued = 0;
    for (const fl_span *span = spans; span < spans + count; span++) {
        const vec du = _mm256_set1_epi32((int)span->du), dv = _mm256_set1_epi32((int)span->dv);
        vec u = _mm256_add_epi32(_mm256_set1_epi32((int)span->u), _mm256_mullo_epi32(du, lanes));
        vec v = _mm256_add_epi32(_mm256_set1_epi32((int)span->v), _mm256_mullo_epi32(dv, lanes));
        vec left = _mm256_set1_epi32(span->count);
        for (int at = span->at, end = at + span->count; at < end; at += LANES) {
            address(&texture, u, v, _mm256_cmpgt_epi32(left, lanes), &groups, queued);
            prefetch(source->pairs, groups.pairs[queued]);
            groups.at[queued++] = at;
            u = _mm256_add_epi32(u, _mm256_slli_epi32(du, 3));
            v = _mm256_add_epi32(v, _mm256_slli_epi32(dv, 3));
            left = _mm256_sub_epi32(left, _mm256_set1_epi32(LANES));
            if (queued == QUEUE) {
                drain(shader, &groups, queued, pixels);
                queued = 0;
            }
        }
    }
    drain(shader, &groups, queued, pixels);
}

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
    static const fl_kernels kernels = {shade, convert};
    return __builtin_cpu_supports("avx2") ? &kernels : NULL;
}

#else

const fl_kernels *fl_kernels_avx2(void) {
    return NULL;
}

#endif
