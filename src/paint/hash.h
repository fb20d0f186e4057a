// 64-bit fingerprints, by which the painter knows what has not changed. They are never stored.
#ifndef FL_PAINT_HASH_H
#define FL_PAINT_HASH_H

#include <stdint.h>
#include <string.h>

// The shifts bring high bits down before each product, or two changes of sign could cancel.
static inline uint64_t fl_hash_word(uint64_t hash, uint64_t word) {
    word = (word ^ word >> 31) * 0xbf58476d1ce4e5b9u;
    hash = (hash ^ word ^ word >> 29) * 0x9e3779b97f4a7c15u;
    return (hash ^ hash >> 32) + 1;
}

// The bytes must have no padding among them.
static inline uint64_t fl_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    uint64_t word;
    size_t left = size;
    for (; left >= sizeof word; left -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = fl_hash_word(hash, word);
    }
    for (word = size; left; left--)
        word = word << 8 | *next++;
    return fl_hash_word(hash, word);
}

#endif
