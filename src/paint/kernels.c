// The scalar kernels. They define the arithmetic, down to its rounding.
#include "paint/kernels.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { BLUE, GREEN, RED, ALPHA, CHANNELS };

static int channel(uint32_t pixel, int c) {
    return (int)(pixel >> 8 * c & 255);
}

// a b / 2^15, rounded.
static int scale(int a, int b) {
    return (a * b + (1 << 14)) >> 15;
}

// a b / 255, rounded.
static int fade(int a, int b) {
    return (a * b + 128) * 257 >> 16;
}

static int mix_across(const uint32_t *texels, int c, int share) {
    return channel(texels[0], c) * (128 - share) + channel(texels[1], c) * share;
}

// Each channel comes out 128 times too large.
static void sample(const fl_texture *texture, uint32_t u, uint32_t v, int out[CHANNELS]) {
    const fl_tap x = fl_tap_at(texture, u, texture->width);
    const fl_tap y = fl_tap_at(texture, v, texture->height);
    const uint32_t *texels = texture->texels + y.texel * texture->width + x.texel;
    for (int c = 0; c < CHANNELS; c++) {
        const int upper = mix_across(texels, c, x.share);
        const int lower = mix_across(texels + texture->width, c, x.share);
        out[c] = upper + scale(lower - upper, y.share << 8);
    }
}

static void tint(const fl_shader *shader, int color[CHANNELS]) {
    const int alpha = color[ALPHA];
    for (int c = 0; c < CHANNELS; c++) {
        const int sum =
            scale(color[c], shader->light[c]) + scale(alpha - color[c], shader->dark[c]);
        color[c] = fl_mini(fl_maxi(sum, 0), 255);
    }
}

static int blend_channel(fl_blend mode, int source, int alpha, int under) {
    switch (mode) {
    case FL_BLEND_ADDITIVE:
        return source + under;
    case FL_BLEND_MULTIPLY:
        return fade(under, source) + fade(under, 255 - alpha);
    case FL_BLEND_SCREEN:
        return source + fade(under, 255 - source);
    default:
        return source + fade(under, 255 - alpha);
    }
}

static uint32_t blend(fl_blend mode, int source[CHANNELS], uint32_t under) {
    // Light covers only as much as it shows, so the black round a glow stays transparent.
    if (mode == FL_BLEND_ADDITIVE || mode == FL_BLEND_SCREEN)
        source[ALPHA] = fl_maxi(source[BLUE], fl_maxi(source[GREEN], source[RED]));
    uint32_t pixel = 0;
    for (int c = 0; c < CHANNELS; c++) {
        const int value = blend_channel(mode, source[c], source[ALPHA], channel(under, c));
        pixel |= (uint32_t)fl_mini(value, 255) << 8 * c;
    }
    return pixel;
}

static void shade_row(const fl_shader *shader, const fl_patch *patch, int y, uint32_t *pixels) {
    const fl_triangle *triangle = patch->triangle;
    const fl_pixel_run run = fl_triangle_row(triangle, y);
    const int right = fl_mini(run.right, patch->area.right);
    for (int x = fl_maxi(run.left, patch->area.left); x < right; x++) {
        int color[CHANNELS];
        sample(shader->texture, fl_plane_at(&triangle->u, x, y), fl_plane_at(&triangle->v, x, y),
               color);
        tint(shader, color);
        pixels[x] = blend(shader->blend, color, pixels[x]);
    }
}

static void shade(const fl_shader *shader, const fl_patch *patches, int count,
                  const fl_band *band) {
    for (const fl_patch *patch = patches; patch < patches + count; patch++)
        for (int y = patch->area.top; y < patch->area.bottom; y++)
            shade_row(shader, patch, y, band->pixels + (y - band->top) * band->stride);
}

static void convert(const fl_row_pair *rows, int width) {
    for (int x = 0; x < width; x += 2) {
        int red = 0, green = 0, blue = 0;
        for (int i = 0; i < 4; i++) {
            const uint32_t pixel = rows->pixels[i / 2][x + i % 2];
            const int r = channel(pixel, RED), g = channel(pixel, GREEN), b = channel(pixel, BLUE);
            rows->y[i / 2][x + i % 2] =
                (uint8_t)((FL_Y_RED * r + FL_Y_GREEN * g + FL_Y_BLUE * b + FL_Y_OFFSET) >> 15);
            red += r;
            green += g;
            blue += b;
        }
        const int cb = FL_CB_RED * red + FL_CB_GREEN * green + FL_CB_BLUE * blue;
        const int cr = FL_CR_RED * red + FL_CR_GREEN * green + FL_CR_BLUE * blue;
        rows->cb[x / 2] = (uint8_t)((cb + FL_CHROMA_OFFSET) >> 17);
        rows->cr[x / 2] = (uint8_t)((cr + FL_CHROMA_OFFSET) >> 17);
    }
}

const fl_kernels *fl_kernels_scalar(void) {
    static const fl_kernels kernels = {shade, convert, fl_relief_make, fl_relief_paint};
    return &kernels;
}

const fl_kernels *fl_kernels_best(void) {
    const char *scalar = getenv("FOOTLIGHT_SCALAR");
    const fl_kernels *vector = scalar && strcmp(scalar, "1") == 0 ? NULL : fl_kernels_avx2();
    return vector ? vector : fl_kernels_scalar();
}
