// Looping GIF89a. Each frame has a palette of its own, so nothing waits for the end of the film.
// An opaque frame stores only the pixels that changed, which leaves still scenery steady and spends
// the whole palette on what moves.
#include "core/vec.h"
#include "media/image.h"
#include "media/lzw.h"
#include "media/palette.h"
#include "media/writer.h"

#include <stdlib.h>
#include <string.h>

// GIF counts in hundredths of a second. Players slow any shorter delay than this down to a tenth.
enum { SHORTEST_DELAY = 2, LONGEST_DELAY = 65535, FASTEST_RATE = 100 / SHORTEST_DELAY };

typedef struct gif {
    uint32_t *previous; // the last opaque frame as painted
    uint32_t *ink;      // the pixels to store, with 0 for the rest
    uint8_t *indices;
    int next; // the next frame to keep
    fl_palette palette;
} gif;

typedef struct area {
    int left, top, width, height;
} area;

static bool is_too_fast(fl_rate rate) {
    return rate.num > (int64_t)FASTEST_RATE * rate.den;
}

// Always from the frame's number, so that rounding never adds up.
static int64_t hundredths(fl_rate rate, int index) {
    return (200 * (int64_t)index * rate.den + rate.num) / (2 * (int64_t)rate.num);
}

// When a frame appears. In a film that is too fast, several share a time and the first is kept.
static int64_t start_of(const fl_video_def *def, int index) {
    if (index == def->count || !is_too_fast(def->rate))
        return hundredths(def->rate, index);
    return (int64_t)FASTEST_RATE * index * def->rate.den / def->rate.num * SHORTEST_DELAY;
}

static int next_kept(const fl_video_def *def, int index) {
    int next = index + 1;
    while (next < def->count && (start_of(def, next) == start_of(def, index) ||
                                 start_of(def, def->count) - start_of(def, next) < SHORTEST_DELAY))
        next++;
    return next;
}

static void put_word(FILE *file, int value) {
    fputc(value & 255, file);
    fputc(value >> 8, file);
}

static void put_header(FILE *file, const fl_video_def *def) {
    fputs("GIF89a", file);
    put_word(file, def->width);
    put_word(file, def->height);
    fputc(0x70, file); // eight bits a channel, and no global palette
    put_word(file, 0);
    fputs("\x21\xff\x0bNETSCAPE2.0\x03\x01", file);
    put_word(file, 0); // loop for ever
    fputc(0, file);
}

static bool open_gif(fl_sink *sink, fl_error *err) {
    gif *state = sink->state;
    const fl_video_def *def = &sink->def;
    const size_t pixels = (size_t)def->width * (size_t)def->height;
    state->previous = calloc(pixels, sizeof *state->previous);
    state->ink = calloc(pixels, sizeof *state->ink);
    state->indices = malloc(pixels);
    if (!state->previous || !state->ink || !state->indices)
        return fl_fail_memory(err);
    if (is_too_fast(def->rate))
        fl_warn(def->log,
                "GIF plays at most %d fps, so some of the %.4g frames a second are left out",
                FASTEST_RATE, fl_rate_fps(def->rate));
    put_header(sink->output.file, def);
    return fl_sink_check(sink, err);
}

static void ink_changes(gif *state, const fl_image *image) {
    for (int i = 0; i < image->width * image->height; i++) {
        const uint32_t pixel = image->pixels[i];
        state->ink[i] = pixel == state->previous[i] ? 0 : pixel;
        state->previous[i] = pixel;
    }
}

// GIF's alpha is one bit.
static void ink_cutout(gif *state, const fl_image *image) {
    for (int i = 0; i < image->width * image->height; i++) {
        const uint32_t pixel = image->pixels[i] ? fl_pixel_straighten(image->pixels[i]) : 0;
        state->ink[i] = pixel >> 24 >= 128 ? pixel | 0xff000000u : 0;
    }
}

// The box round the ink, or one pixel if there is none.
static area find_ink(const uint32_t *ink, int width, int height) {
    int left = width, right = 0, top = height, bottom = 0;
    for (int y = 0; y < height; y++, ink += width) {
        int first = 0, end = width;
        while (first < end && !ink[first])
            first++;
        if (first == end)
            continue;
        while (!ink[end - 1])
            end--;
        left = fl_mini(left, first);
        right = fl_maxi(right, end);
        top = fl_mini(top, y);
        bottom = y + 1;
    }
    return bottom ? (area){left, top, right - left, bottom - top} : (area){0, 0, 1, 1};
}

static void crop(uint32_t *pixels, int width, area to) {
    for (int y = 0; y < to.height; y++)
        memmove(pixels + y * to.width, pixels + (to.top + y) * width + to.left,
                (size_t)to.width * sizeof *pixels);
}

static void put_control(FILE *file, bool erase_after, int delay, int clear_index) {
    enum { HAS_CLEAR_INDEX = 1, KEEP = 1 << 2, ERASE = 2 << 2 };
    fputs("\x21\xf9\x04", file);
    fputc(HAS_CLEAR_INDEX | (erase_after ? ERASE : KEEP), file);
    put_word(file, delay);
    fputc(clear_index, file);
    fputc(0, file);
}

static void put_image(FILE *file, const gif *state, area where) {
    enum { HAS_PALETTE = 0x80 };
    const fl_palette *palette = &state->palette;
    int bits = 2;
    while (1 << bits <= palette->count)
        bits++;
    fputc(',', file);
    put_word(file, where.left);
    put_word(file, where.top);
    put_word(file, where.width);
    put_word(file, where.height);
    fputc(HAS_PALETTE | (bits - 1), file);
    for (int i = 0; i < 3 << bits; i++)
        fputc(i / 3 < palette->count ? palette->colors[i / 3][i % 3] : 0, file);
    fl_lzw_write(file, state->indices, (size_t)where.width * (size_t)where.height, bits);
}

static bool write_gif(fl_sink *sink, int index, const fl_video_frame *frame, fl_error *err) {
    gif *state = sink->state;
    const fl_video_def *def = &sink->def;
    if (index < state->next)
        return true;
    state->next = next_kept(def, index);
    (def->transparent ? ink_cutout : ink_changes)(state, &frame->image);
    // Players disagree on what lies outside the first frame, so that one is whole.
    const area where = index ? find_ink(state->ink, def->width, def->height)
                             : (area){0, 0, def->width, def->height};
    crop(state->ink, def->width, where);
    fl_palette_fit(&state->palette, state->ink, (size_t)where.width * (size_t)where.height,
                   state->indices);
    const double delay = (double)(start_of(def, state->next) - start_of(def, index));
    put_control(sink->output.file, def->transparent,
                (int)fl_clamp(delay, SHORTEST_DELAY, LONGEST_DELAY), state->palette.count);
    put_image(sink->output.file, state, where);
    return fl_sink_check(sink, err);
}

static bool finish_gif(fl_sink *sink, fl_error *err) {
    fputc(';', sink->output.file);
    return fl_sink_check(sink, err);
}

static void close_gif(fl_sink *sink) {
    const gif *state = sink->state;
    free(state->previous);
    free(state->ink);
    free(state->indices);
}

const fl_writer fl_gif_writer = {.name = "GIF",
                                 .keeps_alpha = true,
                                 .state_size = sizeof(gif),
                                 .open = open_gif,
                                 .write = write_gif,
                                 .finish = finish_gif,
                                 .close = close_gif};
