#include "paint/texture.h"

#include "paint/hash.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { BLOCK = 8, BUCKETS = 1024, BLOT_SIDE = 128, HUGE_PAGE = 2 << 20 };

// A summed-area table (Crow, 1984): how many blocks above and to the left have a texel that is not
// clear, and how many one that is not opaque.
typedef struct fl_tally {
    int inked, holed;
} fl_tally;

typedef struct entry {
    struct entry *next;
    const fl_image *image;
    int level;
    fl_texture texture;
} entry;

struct fl_textures {
    pthread_mutex_t lock;
    entry *buckets[BUCKETS];
    fl_image blot;
    uint32_t blot_pixels[BLOT_SIDE * BLOT_SIDE];
};

static int blocks(int texels) {
    return (texels + BLOCK - 1) / BLOCK;
}

// Sampling jumps about a texture, so it gains much from huge pages.
static void *allocate_pairs(size_t size) {
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE) {
        void *memory = NULL;
        if (posix_memalign(&memory, HUGE_PAGE, size) != 0)
            return NULL;
        madvise(memory, size, MADV_HUGEPAGE);
        return memory;
    }
#endif
    return malloc(size);
}

// Moves a pixel's four bytes to the even bytes of a word.
static uint64_t spread(uint32_t pixel) {
    const uint64_t halves = (pixel | (uint64_t)pixel << 16) & 0x0000ffff0000ffffu;
    return (halves | halves << 8) & 0x00ff00ff00ff00ffu;
}

static void put_pair(int8_t *out, uint32_t upper, uint32_t lower) {
    uint64_t pair = (spread(upper) | spread(lower) << 8) ^ 0x8080808080808080u;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    pair = __builtin_bswap64(pair);
#endif
    memcpy(out, &pair, sizeof pair);
}

static void interleave(const fl_image *image, int8_t *out) {
    for (int i = 0; i < FL_CLEAR_PAIRS; i++, out += FL_PAIR_BYTES)
        put_pair(out, 0, 0);
    for (int y = 0; y < image->height; y++) {
        const uint32_t *upper = image->pixels + y * image->width;
        const uint32_t *lower = y + 1 < image->height ? upper + image->width : upper;
        for (int x = 0; x < image->width; x++, out += FL_PAIR_BYTES)
            put_pair(out, upper[x], lower[x]);
        put_pair(out, upper[image->width - 1], lower[image->width - 1]);
        out += FL_PAIR_BYTES;
    }
}

static fl_tally tally_block(const fl_image *image, int column, int row) {
    const int right = fl_mini((column + 1) * BLOCK, image->width);
    const int bottom = fl_mini((row + 1) * BLOCK, image->height);
    uint32_t any = 0, all = UINT32_MAX;
    for (int y = row * BLOCK; y < bottom; y++)
        for (int x = column * BLOCK; x < right; x++) {
            any |= image->pixels[y * image->width + x];
            all &= image->pixels[y * image->width + x];
        }
    return (fl_tally){any != 0, all >> 24 != 255};
}

static void tally(const fl_image *image, fl_tally *above) {
    const int columns = blocks(image->width);
    for (int row = 0; row < blocks(image->height); row++, above += columns + 1) {
        fl_tally sum = {0};
        for (int x = 1; x <= columns; x++) {
            const fl_tally block = tally_block(image, x - 1, row);
            sum = (fl_tally){sum.inked + block.inked, sum.holed + block.holed};
            above[columns + 1 + x] =
                (fl_tally){above[x].inked + sum.inked, above[x].holed + sum.holed};
        }
    }
}

fl_coverage fl_texture_coverage(const fl_texture *texture, fl_rect texels) {
    const int stride = blocks(texture->width) + 1;
    const fl_tally *top = texture->tallies + texels.top / BLOCK * stride;
    const fl_tally *bottom = texture->tallies + blocks(texels.bottom) * stride;
    const int left = texels.left / BLOCK, right = blocks(texels.right);
    if (bottom[right].inked - bottom[left].inked == top[right].inked - top[left].inked)
        return FL_CLEAR;
    if (bottom[right].holed - bottom[left].holed == top[right].holed - top[left].holed)
        return FL_OPAQUE;
    return FL_MIXED;
}

// The mean of the square of texels that one texel of a mip level stands for.
static uint32_t shrink(const fl_image *image, int level, int column, int row) {
    const int right = fl_mini((column + 1) << level, image->width);
    const int bottom = fl_mini((row + 1) << level, image->height);
    uint64_t sums[4] = {0}, count = 0;
    for (int y = row << level; y < bottom; y++)
        for (int x = column << level; x < right; x++, count++)
            for (int c = 0; c < 4; c++)
                sums[c] += image->pixels[y * image->width + x] >> 8 * c & 255;
    uint32_t mean = 0;
    for (int c = 0; count && c < 4; c++)
        mean |= (uint32_t)((sums[c] + count / 2) / count) << 8 * c;
    return mean;
}

// The pixels are to be freed; they are NULL if memory ran out.
static fl_image mip_level(const fl_image *image, int level) {
    fl_image mip = {((image->width - 1) >> level) + 1, ((image->height - 1) >> level) + 1, NULL,
                    image->filter};
    mip.pixels = calloc((size_t)mip.width * (size_t)mip.height, sizeof *mip.pixels);
    for (int y = 0; mip.pixels && y < mip.height; y++)
        for (int x = 0; x < mip.width; x++)
            mip.pixels[y * mip.width + x] = shrink(image, level, x, y);
    return mip;
}

static bool prepare(fl_texture *texture, const fl_image *image) {
    texture->width = image->width;
    texture->height = image->height;
    texture->stride = image->width + 1;
    texture->nearest = image->filter == FL_FILTER_NEAREST;
    const int pairs = FL_CLEAR_PAIRS + texture->stride * image->height;
    const int tallies = (blocks(image->width) + 1) * (blocks(image->height) + 1);
    texture->pairs = allocate_pairs((size_t)pairs * FL_PAIR_BYTES);
    texture->tallies = calloc((size_t)tallies, sizeof *texture->tallies);
    if (!texture->pairs || !texture->tallies)
        return false;
    interleave(image, texture->pairs);
    tally(image, texture->tallies);
    return true;
}

static void free_entry(entry *item) {
    free(item->texture.pairs);
    free(item->texture.tallies);
    free(item);
}

static entry *add_entry(entry **bucket, const fl_image *image, int level) {
    entry *item = malloc(sizeof *item);
    if (!item)
        return NULL;
    const fl_vec2 extent = {ldexp(image->width, -level), ldexp(image->height, -level)};
    *item = (entry){*bucket, image, level, {.extent = extent}};
    const fl_image source = level ? mip_level(image, level) : *image;
    const bool ok = source.pixels && prepare(&item->texture, &source);
    if (level)
        free(source.pixels);
    if (ok)
        return *bucket = item;
    free_entry(item);
    return NULL;
}

const fl_texture *fl_textures_get(fl_textures *textures, const fl_image *image, int level,
                                  fl_error *err) {
    while (level > 0 && fl_maxi(image->width, image->height) >> level == 0)
        level--;
    entry **bucket = &textures->buckets[fl_hash_word(0, (uintptr_t)image) % BUCKETS];
    pthread_mutex_lock(&textures->lock);
    entry *item = *bucket;
    while (item && (item->image != image || item->level != level))
        item = item->next;
    if (!item)
        item = add_entry(bucket, image, level);
    pthread_mutex_unlock(&textures->lock);
    if (!item)
        fl_fail_memory(err);
    return item ? &item->texture : NULL;
}

const fl_image *fl_textures_blot(const fl_textures *textures) {
    return &textures->blot;
}

fl_textures *fl_textures_new(fl_error *err) {
    fl_textures *textures = calloc(1, sizeof *textures);
    if (!textures || pthread_mutex_init(&textures->lock, NULL) != 0) {
        free(textures);
        fl_fail_memory(err);
        return NULL;
    }
    textures->blot = (fl_image){BLOT_SIDE, BLOT_SIDE, textures->blot_pixels, FL_FILTER_LINEAR};
    const double radius = BLOT_SIDE / 2.0;
    for (int y = 0; y < BLOT_SIDE; y++)
        for (int x = 0; x < BLOT_SIDE; x++) {
            const double away = fl_length((fl_vec2){x + 0.5 - radius, y + 0.5 - radius});
            const long alpha = lround(255 * (1 - fl_smooth(away, 0, radius)));
            textures->blot_pixels[y * BLOT_SIDE + x] = (uint32_t)alpha * 0x01010101u;
        }
    return textures;
}

void fl_textures_free(fl_textures *textures) {
    if (!textures)
        return;
    for (int i = 0; i < BUCKETS; i++)
        for (entry *item = textures->buckets[i], *next; item; item = next) {
            next = item->next;
            free_entry(item);
        }
    pthread_mutex_destroy(&textures->lock);
    free(textures);
}
