// Straight and premultiplied alpha: going between them, and telling them apart.
#include "core/vec.h"
#include "media/image.h"

static uint32_t brightest(uint32_t pixel) {
    return (uint32_t)fl_maxi(fl_maxi((int)(pixel >> 16 & 255), (int)(pixel >> 8 & 255)),
                             (int)(pixel & 255));
}

void fl_image_premultiply(fl_image *image) {
    for (int i = 0; i < image->width * image->height; i++) {
        const uint32_t pixel = image->pixels[i], alpha = pixel >> 24;
        if (alpha == 255)
            continue;
        uint32_t out = alpha << 24;
        for (int shift = 0; alpha && shift < 24; shift += 8)
            out |= ((pixel >> shift & 255) * alpha + 127) / 255 << shift;
        image->pixels[i] = out;
    }
}

uint32_t fl_pixel_straighten(uint32_t pixel) {
    if (pixel == 0 || pixel >> 24 == 255)
        return pixel;
    const uint32_t alpha = (uint32_t)fl_maxi((int)(pixel >> 24), (int)brightest(pixel));
    uint32_t out = alpha << 24;
    for (int shift = 0; alpha && shift < 24; shift += 8)
        out |= ((pixel >> shift & 255) * 255 + alpha / 2) / alpha << shift;
    return out;
}

// Whether a more opaque neighbour has a colour that this pixel's alpha could not hold. With
// straight alpha, the pixel would have much that colour too.
static bool is_dimmed(const fl_image *image, int x, int y) {
    static const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const uint32_t alpha = image->pixels[y * image->width + x] >> 24;
    for (int i = 0; i < 4; i++) {
        const int nx = x + steps[i][0], ny = y + steps[i][1];
        if (nx < 0 || ny < 0 || nx >= image->width || ny >= image->height)
            continue;
        const uint32_t other = image->pixels[ny * image->width + nx];
        if (other >> 24 > alpha && brightest(other) > alpha)
            return true;
    }
    return false;
}

// Only coloured, partly transparent pixels read differently. Colour above alpha speaks for straight
// alpha, though a few such pixels come from lossy tools; colour that falls with alpha speaks
// against.
bool fl_image_looks_premultiplied(const fl_image *image) {
    enum { ROUNDING = 2, DIMMED_PER_EXCESS = 20 };
    int64_t excess = 0, dimmed = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            const uint32_t pixel = image->pixels[y * image->width + x], alpha = pixel >> 24;
            if (alpha == 0 || alpha == 255 || (pixel & 0xffffff) == 0)
                continue;
            if (brightest(pixel) > alpha + ROUNDING)
                excess++;
            else
                dimmed += is_dimmed(image, x, y);
        }
    return dimmed > excess * DIMMED_PER_EXCESS;
}
