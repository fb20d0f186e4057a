#include "paint/texture.h"

#include "core/arena.h"
#include "paint/hash.h"

#include <pthread.h>
#include <stdlib.h>

enum { BLOCK = 8, BUCKETS = 1024, BLOT_SIDE = 128 };

// A summed-area table (Crow, 1984): how many blocks above and to the left have a texel that is not
// clear, and how many one that is not opaque.
typedef struct fl_block_count {
    int inked, holed;
} fl_block_count;

typedef struct entry {
    struct entry *next;
    const fl_image *image;
    int level;
    fl_texture texture;
    fl_arena arena;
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

// Two texels at a time. A block that the image's edge cuts short overlaps the one before.
static fl_block_count tally_block(const fl_image *image, int column, int row) {
    const int count = fl_mini(BLOCK, image->width);
    const int left = fl_mini(column * BLOCK, image->width - count);
    const int bottom = fl_mini((row + 1) * BLOCK, image->height);
    uint64_t any = 0, all = UINT64_MAX, pair;
    for (int y = row * BLOCK; y < bottom; y++)
#pragma GCC unroll 4
        for (int x = 0; x < BLOCK; x += 2) {
            memcpy(&pair, image->pixels + y * image->width + left + fl_mini(x, count - 2),
                   sizeof pair);
            any |= pair;
            all &= pair;
        }
    return (fl_block_count){any != 0, (all & all << 32) >> 56 != 255};
}

static void tally(const fl_image *image, fl_block_count *above) {
    const int columns = blocks(image->width);
    for (int row = 0; row < blocks(image->height); row++, above += columns + 1) {
        fl_block_count sum = {0};
        for (int x = 1; x <= columns; x++) {
            const fl_block_count block = tally_block(image, x - 1, row);
            sum = (fl_block_count){sum.inked + block.inked, sum.holed + block.holed};
            above[columns + 1 + x] =
                (fl_block_count){above[x].inked + sum.inked, above[x].holed + sum.holed};
        }
    }
}

fl_coverage fl_texture_coverage(const fl_texture *texture, fl_rect texels) {
    const int stride = blocks(texture->width) + 1;
    const fl_block_count *top = texture->tallies + texels.top / BLOCK * stride;
    const fl_block_count *bottom = texture->tallies + blocks(texels.bottom) * stride;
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

// The same for a whole square at level 1, which is most of the work: two channels at a time.
static uint32_t halve(const uint32_t *upper, const uint32_t *lower) {
    uint32_t mean = 0;
    for (int shift = 0; shift <= 8; shift += 8) {
        const uint32_t mask = 0x00ff00ff;
        const uint32_t sum = (upper[0] >> shift & mask) + (upper[1] >> shift & mask) +
                             (lower[0] >> shift & mask) + (lower[1] >> shift & mask);
        mean |= ((sum + 0x00020002) >> 2 & mask) << shift;
    }
    return mean;
}

// Its pixels are NULL if memory ran out.
static fl_image mip_level(const fl_image *image, int level, fl_arena *arena, fl_error *err) {
    const int width = ((image->width - 1) >> level) + 1,
              height = ((image->height - 1) >> level) + 1;
    fl_image mip = {fl_maxi(width, 2), fl_maxi(height, 2), NULL, image->filter};
    mip.pixels = fl_arena_large(arena, (size_t)mip.width * (size_t)mip.height, 4, err);
    for (int y = 0; mip.pixels && y < mip.height; y++) {
        uint32_t *out = mip.pixels + y * mip.width;
        const int whole = level == 1 && 2 * y + 1 < image->height ? image->width / 2 : 0;
        for (int x = 0; x < whole; x++) {
            const uint32_t *upper = image->pixels + 2 * (y * image->width + x);
            out[x] = halve(upper, upper + image->width);
        }
        for (int x = whole; x < mip.width; x++)
            out[x] = shrink(image, level, fl_mini(x, width - 1), fl_mini(y, height - 1));
    }
    return mip;
}

static bool prepare(entry *item, fl_error *err) {
    const fl_image *image = item->image;
    const fl_image source = item->level == 0 && image->width > 1 && image->height > 1
                                ? *image
                                : mip_level(image, item->level, &item->arena, err);
    const int tallies = (blocks(source.width) + 1) * (blocks(source.height) + 1);
    item->texture =
        (fl_texture){source.width,
                     source.height,
                     source.pixels,
                     {ldexp(image->width, -item->level), ldexp(image->height, -item->level)},
                     image->filter == FL_FILTER_NEAREST,
                     FL_NEW(&item->arena, fl_block_count, tallies, err)};
    if (!source.pixels || !item->texture.tallies)
        return false;
    tally(&source, item->texture.tallies);
    return true;
}

static void free_entry(entry *item) {
    fl_arena_free(&item->arena);
    free(item);
}

static entry *add_entry(entry **bucket, const fl_image *image, int level, fl_error *err) {
    entry *item = malloc(sizeof *item);
    if (!item)
        return NULL;
    *item = (entry){.next = *bucket, .image = image, .level = level};
    if (prepare(item, err))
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
        item = add_entry(bucket, image, level, err);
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
