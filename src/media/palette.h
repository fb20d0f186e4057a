// Chooses at most 255 colours for a set of pixels. A set with no more than that is kept exactly.
#ifndef FL_MEDIA_PALETTE_H
#define FL_MEDIA_PALETTE_H

#include <stddef.h>
#include <stdint.h>

enum { FL_PALETTE_COLORS = 255, FL_PALETTE_BINS = 1 << 15 };

// Pixels that agree in all but their lowest bits.
typedef struct fl_color_bin {
    uint32_t key, count;
    uint32_t excess[3]; // the sums of those bits
    uint8_t mean[3], index;
} fl_color_bin;

// Large: for the heap. It needs no setting up, and may be used again and again.
typedef struct fl_palette {
    uint8_t colors[FL_PALETTE_COLORS][3]; // red, green, blue
    int count;
    uint32_t kept_bits;
    int bin_count;
    fl_color_bin bins[FL_PALETTE_BINS];
    uint16_t slots[2 * FL_PALETTE_BINS]; // a hash table of bins, counted from 1
    uint16_t order[FL_PALETTE_BINS];
} fl_palette;

// Each pixel is opaque, or 0 for one to leave out. Those get the index `palette->count`.
void fl_palette_fit(fl_palette *palette, const uint32_t *pixels, size_t count, uint8_t *indices);

#endif
