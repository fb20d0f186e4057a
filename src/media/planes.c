#include "media/planes.h"

#include "core/vec.h"
#include "media/image.h"

// Straight colour in 8-bit levels, not yet rounded.
typedef struct ycbcr {
    double y, cb, cr;
    int alpha;
} ycbcr;

static ycbcr convert(uint32_t premultiplied) {
    const uint32_t pixel = fl_pixel_straighten(premultiplied);
    const double r = pixel >> 16 & 255, g = pixel >> 8 & 255, b = pixel & 255;
    const double y = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    return (ycbcr){16 + y * (219.0 / 255), 128 + (b - y) * (224 / 1.8556 / 255),
                   128 + (r - y) * (224 / 1.5748 / 255), (int)(pixel >> 24)};
}

// Of a level that is not negative, without a call.
static int rounded(double level) {
    return ((int)(2 * level) + 1) / 2;
}

static uint8_t *row_of(const AVFrame *frame, int plane, int y) {
    return frame->data[plane] + y * frame->linesize[plane];
}

// Chroma is weighted by alpha, or the clear pixels beside an edge would grey it.
static void fill_block(AVFrame *frame, const fl_image *image, int left, int top) {
    double cb = 0, cr = 0, weight = 0;
    for (int y = top; y < fl_mini(top + 2, image->height); y++)
        for (int x = left; x < fl_mini(left + 2, image->width); x++) {
            const uint32_t pixel = image->pixels[y * image->width + x];
            const ycbcr color = pixel ? convert(pixel) : (ycbcr){16, 128, 128, 0};
            row_of(frame, 0, y)[x] = (uint8_t)rounded(color.y);
            row_of(frame, 3, y)[x] = (uint8_t)color.alpha;
            cb += color.cb * color.alpha;
            cr += color.cr * color.alpha;
            weight += color.alpha;
        }
    row_of(frame, 1, top / 2)[left / 2] = (uint8_t)(weight ? rounded(cb / weight) : 128);
    row_of(frame, 2, top / 2)[left / 2] = (uint8_t)(weight ? rounded(cr / weight) : 128);
}

void fl_planes_fill_420(AVFrame *yuva420p, const fl_image *image) {
    for (int y = 0; y < image->height; y += 2)
        for (int x = 0; x < image->width; x += 2)
            fill_block(yuva420p, image, x, y);
}

void fl_planes_fill_444(AVFrame *yuva444p10, const fl_image *image) {
    for (int y = 0; y < image->height; y++) {
        uint16_t *rows[4] = {0};
        for (int plane = 0; plane < 3; plane++)
            rows[plane] = (void *)row_of(yuva444p10, plane, y);
        if (yuva444p10->data[3])
            rows[3] = (void *)row_of(yuva444p10, 3, y);
        for (int x = 0; x < image->width; x++) {
            const ycbcr color = convert(image->pixels[y * image->width + x]);
            rows[0][x] = (uint16_t)rounded(4 * color.y);
            rows[1][x] = (uint16_t)rounded(4 * color.cb);
            rows[2][x] = (uint16_t)rounded(4 * color.cr);
            if (rows[3])
                rows[3][x] = (uint16_t)(color.alpha << 2 | color.alpha >> 6);
        }
    }
}
