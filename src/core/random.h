// Seeded random numbers (SplitMix64; Steele, Lea and Flood, 2014).
#ifndef FL_CORE_RANDOM_H
#define FL_CORE_RANDOM_H

#include <stdint.h>

// Any state is a good seed.
typedef struct fl_random {
    uint64_t state;
} fl_random;

static inline uint64_t fl_random_bits(fl_random *random) {
    uint64_t z = random->state += 0x9e3779b97f4a7c15u;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9u;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebu;
    return z ^ (z >> 31);
}

// Uniform from `low` up to but not including `high`.
static inline double fl_random_range(fl_random *random, double low, double high) {
    return low + (high - low) * ((double)(fl_random_bits(random) >> 11) * 0x1p-53);
}

// A stream of its own for each key, so that drawing from one never shifts another.
static inline fl_random fl_random_keyed(fl_random parent, const char *key) {
    for (; *key; key++)
        parent.state = fl_random_bits(&parent) ^ (unsigned char)*key;
    return (fl_random){fl_random_bits(&parent)};
}

#endif
