#include "support/pictures.h"

#include "media/image.h"
#include "paint/painter.h"

fl_image *flat_image(int width, int height, uint32_t pixel) {
    fl_image *image = TEST_NEW(fl_image, 1);
    *image = (fl_image){width, height, TEST_NEW(uint32_t, width * height), FL_FILTER_LINEAR};
    for (int i = 0; i < width * height; i++)
        image->pixels[i] = pixel;
    return image;
}

fl_image *random_image(fl_random *random, int width, int height) {
    fl_image *image = flat_image(width, height, 0);
    for (int i = 0; i < width * height; i++) {
        const uint32_t noise = (uint32_t)fl_random_bits(random);
        const uint32_t patches[] = {noise | 0xff000000u, noise | 0xff000000u, noise, 0};
        image->pixels[i] = patches[i % width * 2 / width + i / width * 2 / height * 2];
    }
    fl_image_premultiply(image);
    return image;
}

fl_image *soft_disc(int side) {
    fl_image *image = flat_image(side, side, 0);
    const double radius = side / 2.0;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            const double away = hypot(x + 0.5 - radius, y + 0.5 - radius);
            const long alpha = lround(255 * (1 - fl_ramp(away, radius / 4, radius)));
            image->pixels[y * side + x] = (uint32_t)alpha * 0x01010101u;
        }
    return image;
}

fl_image load_image(const char *path) {
    fl_error err = {0};
    fl_image image;
    assert_done(fl_image_read(test_arena(), path, &image, &err), err);
    return image;
}

fl_picture blank_picture(int width, int height, fl_color background) {
    return (fl_picture){.background = background, .camera = {{width / 2.0, height / 2.0}, height}};
}

fl_draw *add_draw(fl_picture *picture, fl_draw_kind kind) {
    fl_error err = {0};
    fl_draw *draw = FL_APPEND(test_arena(), picture->draws, picture->draw_count, &err);
    assert_done(draw, err);
    *draw = (fl_draw){.kind = kind, .parallax = 1, .actor = -1, .slot = -1};
    return draw;
}

fl_mesh *add_sprite(fl_picture *picture, const fl_image *image, fl_vec2 centre, fl_vec2 size,
                    double angle) {
    static const fl_vec2 uvs[] = {{0, 1}, {0, 0}, {1, 0}, {1, 1}};
    static const uint16_t triangles[] = {0, 1, 2, 2, 3, 0};
    fl_vec2 *corners = TEST_NEW(fl_vec2, 4);
    for (int i = 0; i < 4; i++) {
        const fl_vec2 offset = {(uvs[i].x - 0.5) * size.x, (0.5 - uvs[i].y) * size.y};
        corners[i] = fl_add(centre, fl_rotate(offset, angle));
    }
    fl_mesh *mesh = &add_draw(picture, FL_DRAW_MESH)->mesh;
    *mesh = (fl_mesh){image, corners, uvs, triangles, 4, 2, .light = {1, 1, 1, 1}};
    return mesh;
}

fl_image paint_picture(const fl_picture *picture, int width, int height) {
    fl_error err = {0};
    fl_painter *painter = fl_painter_new(width, height, NULL, &err);
    fl_image painted, *copy = flat_image(width, height, 0);
    assert_done(painter && fl_painter_paint(painter, picture, &painted, &err), err);
    memcpy(copy->pixels, painted.pixels, (size_t)width * (size_t)height * sizeof *copy->pixels);
    fl_painter_free(painter);
    return *copy;
}

int pixel_distance(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8)
        most = fl_maxi(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return most;
}
