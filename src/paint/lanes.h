// Eight numbers at a time, for painting solids. Files that use these are compiled twice: as they
// are for any processor, and again within solid_avx2.c. Both do the same arithmetic in the same
// order, so they give the same bytes.
#ifndef FL_PAINT_LANES_H
#define FL_PAINT_LANES_H

#include "core/space.h"

#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

// The name of a function in this one of the two compilations.
#ifndef FL_TWIN
#define FL_TWIN(name) name
#endif

// No vector is passed from one file to another.
#pragma GCC diagnostic ignored "-Wpsabi"
#define FL_LANE_WISE static inline __attribute__((always_inline))

enum { FL_LANES = 8 };

// They may lie at any address, over an array of their elements. A comparison gives -1 for true.
typedef float fl_floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t fl_ints __attribute__((vector_size(32), aligned(4), may_alias));
typedef uint32_t fl_words __attribute__((vector_size(32), aligned(4), may_alias));

typedef struct fl_points {
    fl_floats x, y, z;
} fl_points;

FL_LANE_WISE fl_floats fl_all(double value) {
    const float v = (float)value;
    return (fl_floats){v, v, v, v, v, v, v, v};
}

FL_LANE_WISE fl_floats fl_floats_of(fl_ints whole) {
    return __builtin_convertvector(whole, fl_floats);
}

// Toward 0. The values must fit.
FL_LANE_WISE fl_ints fl_ints_of(fl_floats value) {
    return __builtin_convertvector(value, fl_ints);
}

// A bit for each lane that is negative, as a true one is.
FL_LANE_WISE unsigned fl_signs(fl_ints mask) {
#ifdef __AVX2__
    return (unsigned)_mm256_movemask_ps((__m256)mask);
#else
    unsigned bits = 0;
    for (int i = 0; i < FL_LANES; i++)
        bits |= (uint32_t)mask[i] >> 31 << i;
    return bits;
#endif
}

// `yes` in the lanes where the mask is negative.
FL_LANE_WISE fl_floats fl_choose(fl_ints mask, fl_floats yes, fl_floats no) {
#ifdef __AVX2__
    return _mm256_blendv_ps(no, yes, (__m256)mask);
#else
    return (fl_floats)(((fl_ints)yes & mask >> 31) | ((fl_ints)no & ~(mask >> 31)));
#endif
}

// These two give `b` where either is NaN.
FL_LANE_WISE fl_floats fl_least(fl_floats a, fl_floats b) {
#ifdef __AVX2__
    return _mm256_min_ps(a, b);
#else
    return fl_choose(a < b, a, b);
#endif
}

FL_LANE_WISE fl_floats fl_most(fl_floats a, fl_floats b) {
#ifdef __AVX2__
    return _mm256_max_ps(a, b);
#else
    return fl_choose(a > b, a, b);
#endif
}

FL_LANE_WISE fl_floats fl_roots(fl_floats value) {
#ifdef __AVX2__
    return _mm256_sqrt_ps(value);
#else
    for (int i = 0; i < FL_LANES; i++)
        value[i] = sqrtf(value[i]);
    return value;
#endif
}

FL_LANE_WISE fl_floats fl_sizes(fl_floats value) {
    return (fl_floats)((fl_ints)value & INT32_MAX);
}

// NaN becomes `low`.
FL_LANE_WISE fl_floats fl_within(fl_floats value, double low, double high) {
    return fl_least(fl_most(value, fl_all(low)), fl_all(high));
}

FL_LANE_WISE fl_floats fl_between(fl_floats from, fl_floats to, fl_floats share) {
    return from + (to - from) * share;
}

// As fl_smooth.
FL_LANE_WISE fl_floats fl_eased(fl_floats value, double from, double to) {
    const fl_floats t = fl_within((value - (float)from) * (float)(1 / (to - from)), 0, 1);
    return t * t * (3 - 2 * t);
}

FL_LANE_WISE fl_floats fl_dots(fl_points points, fl_vec3 way) {
    return points.x * (float)way.x + points.y * (float)way.y + points.z * (float)way.z;
}

// In each lane, the point `share` of the way from one of `values` to the next.
FL_LANE_WISE fl_floats fl_read_between(const float *values, fl_ints at, fl_floats share) {
#ifdef __AVX2__
    __m256d pairs[2];
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        double two[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            memcpy(&two[i], values + at[2 * half + (i & 1) + 2 * (i & 2)], sizeof *two);
        pairs[half] = _mm256_setr_pd(two[0], two[1], two[2], two[3]);
    }
    return fl_between(_mm256_shuffle_ps((__m256)pairs[0], (__m256)pairs[1], 0x88),
                      _mm256_shuffle_ps((__m256)pairs[0], (__m256)pairs[1], 0xdd), share);
#else
    for (int i = 0; i < FL_LANES; i++)
        share[i] = values[at[i]] + (values[at[i] + 1] - values[at[i]]) * share[i];
    return share;
#endif
}

// Makes rows of the columns of an 8 by 8 table.
FL_LANE_WISE void fl_transpose(const fl_floats from[FL_LANES], fl_floats to[FL_LANES]) {
#ifdef __AVX2__
    __m256 pairs[FL_LANES], fours[FL_LANES];
#pragma GCC unroll 4
    for (int i = 0; i < FL_LANES; i += 2) {
        pairs[i] = _mm256_unpacklo_ps(from[i], from[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_ps(from[i], from[i + 1]);
    }
#pragma GCC unroll 4
    for (int i = 0; i < FL_LANES; i += 2) {
        const int first = (i & 4) + (i >> 1 & 1);
        fours[i] = _mm256_shuffle_ps(pairs[first], pairs[first + 2], 0x44);
        fours[i + 1] = _mm256_shuffle_ps(pairs[first], pairs[first + 2], 0xee);
    }
#pragma GCC unroll 4
    for (int i = 0; i < FL_LANES / 2; i++) {
        to[i] = _mm256_permute2f128_ps(fours[i], fours[i + 4], 0x20);
        to[i + 4] = _mm256_permute2f128_ps(fours[i], fours[i + 4], 0x31);
    }
#else
    for (int i = 0; i < FL_LANES * FL_LANES; i++)
        to[i / FL_LANES][i % FL_LANES] = from[i % FL_LANES][i / FL_LANES];
#endif
}

#endif
