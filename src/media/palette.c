// Splits colour space into boxes, always halving the one with the greatest squared error.
#include "media/palette.h"

#include <limits.h>
#include <stdbool.h>
#include <string.h>

// A range of `order`.
typedef struct box {
    int first, end;
    double mean[3];
    double error; // along its widest axis
    int axis;
} box;

static uint32_t channel(uint32_t pixel, int c) {
    return pixel >> (16 - 8 * c) & 255;
}

// The slot that holds a key's bin, or else the free one where it belongs.
static uint16_t *find_slot(fl_palette *palette, uint32_t key) {
    uint16_t at = (uint16_t)(key * 0x9e3779b1u >> 16);
    while (palette->slots[at] && palette->bins[palette->slots[at] - 1].key != key)
        at++;
    return &palette->slots[at];
}

static size_t run_length(const uint32_t *pixels, size_t at, size_t count) {
    size_t end = at + 1;
    while (end < count && pixels[end] == pixels[at])
        end++;
    return end - at;
}

// False if there are too many bins at this precision.
static bool fill_bins(fl_palette *palette, const uint32_t *pixels, size_t count) {
    memset(palette->slots, 0, sizeof palette->slots);
    palette->bin_count = 0;
    for (size_t at = 0, run; at < count; at += run) {
        run = run_length(pixels, at, count);
        if (!pixels[at])
            continue;
        const uint32_t key = pixels[at] & palette->kept_bits;
        uint16_t *slot = find_slot(palette, key);
        if (!*slot) {
            if (palette->bin_count == FL_PALETTE_BINS)
                return false;
            palette->bins[palette->bin_count++] = (fl_color_bin){.key = key};
            *slot = (uint16_t)palette->bin_count;
        }
        fl_color_bin *bin = &palette->bins[*slot - 1];
        bin->count += (uint32_t)run;
        for (int c = 0; c < 3; c++)
            bin->excess[c] += (uint32_t)run * channel(pixels[at] ^ key, c);
    }
    return true;
}

// Drops as few bits as it can. With five a channel left, the bins cannot run out.
static void count_colors(fl_palette *palette, const uint32_t *pixels, size_t count) {
    palette->kept_bits = 0xffffff;
    while (!fill_bins(palette, pixels, count))
        palette->kept_bits = palette->kept_bits << 1 & 0xfefefe;
    for (int i = 0; i < palette->bin_count; i++) {
        fl_color_bin *bin = &palette->bins[i];
        palette->order[i] = (uint16_t)i;
        for (int c = 0; c < 3; c++)
            bin->mean[c] =
                (uint8_t)(channel(bin->key, c) + (bin->excess[c] + bin->count / 2) / bin->count);
    }
}

static box measure(const fl_palette *palette, int first, int end) {
    double weight = 0, sums[3] = {0}, squares[3] = {0};
    for (int i = first; i < end; i++) {
        const fl_color_bin *bin = &palette->bins[palette->order[i]];
        weight += bin->count;
        for (int c = 0; c < 3; c++) {
            sums[c] += (double)bin->count * bin->mean[c];
            squares[c] += (double)bin->count * bin->mean[c] * bin->mean[c];
        }
    }
    box result = {.first = first, .end = end};
    for (int c = 0; c < 3; c++) {
        result.mean[c] = sums[c] / weight;
        const double error = squares[c] - sums[c] * result.mean[c];
        if (error > result.error) {
            result.error = error;
            result.axis = c;
        }
    }
    return result;
}

// Moves the bins below the box's mean to its front, and returns where the others start.
static int divide(fl_palette *palette, const box *whole) {
    int middle = whole->first;
    for (int i = whole->first; i < whole->end; i++) {
        const uint16_t bin = palette->order[i];
        if (palette->bins[bin].mean[whole->axis] < whole->mean[whole->axis]) {
            palette->order[i] = palette->order[middle];
            palette->order[middle++] = bin;
        }
    }
    return middle;
}

static int split_boxes(fl_palette *palette, box boxes[FL_PALETTE_COLORS]) {
    const double least_error = 0.25; // two different colours have 0.5 or more; less is rounding
    int count = 0;
    if (palette->bin_count)
        boxes[count++] = measure(palette, 0, palette->bin_count);
    while (count && count < FL_PALETTE_COLORS) {
        box *worst = boxes;
        for (int i = 1; i < count; i++)
            if (boxes[i].error > worst->error)
                worst = &boxes[i];
        if (worst->error < least_error)
            break;
        const int middle = divide(palette, worst);
        boxes[count++] = measure(palette, middle, worst->end);
        *worst = measure(palette, worst->first, middle);
    }
    return count;
}

// A colour that is most of its box is kept exactly, so that flat areas hold still between frames.
static void choose_color(const fl_palette *palette, const box *from, uint8_t out[3]) {
    const fl_color_bin *heaviest = &palette->bins[palette->order[from->first]];
    uint32_t weight = 0;
    for (int i = from->first; i < from->end; i++) {
        const fl_color_bin *bin = &palette->bins[palette->order[i]];
        weight += bin->count;
        if (bin->count > heaviest->count)
            heaviest = bin;
    }
    for (int c = 0; c < 3; c++)
        out[c] = heaviest->count > weight / 2 ? heaviest->mean[c]
                                              : (uint8_t)(((int)(2 * from->mean[c]) + 1) / 2);
}

static uint8_t nearest_color(const fl_palette *palette, const uint8_t color[3]) {
    int best = INT_MAX;
    for (int i = 0; i < palette->count; i++) {
        const uint8_t *other = palette->colors[i];
        const int r = other[0] - color[0], g = other[1] - color[1], b = other[2] - color[2];
        const int ranked = (r * r + g * g + b * b) << 8 | i;
        best = ranked < best ? ranked : best;
    }
    return (uint8_t)best;
}

void fl_palette_fit(fl_palette *palette, const uint32_t *pixels, size_t count, uint8_t *indices) {
    box boxes[FL_PALETTE_COLORS];
    count_colors(palette, pixels, count);
    palette->count = split_boxes(palette, boxes);
    for (int i = 0; i < palette->count; i++)
        choose_color(palette, &boxes[i], palette->colors[i]);
    for (int i = 0; i < palette->bin_count; i++)
        palette->bins[i].index = nearest_color(palette, palette->bins[i].mean);
    for (size_t at = 0, run; at < count; at += run) {
        run = run_length(pixels, at, count);
        const int bin = pixels[at] ? *find_slot(palette, pixels[at] & palette->kept_bits) : 0;
        memset(indices + at, bin ? palette->bins[bin - 1].index : palette->count, run);
    }
}
