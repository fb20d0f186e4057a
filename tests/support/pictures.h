// Small images and pictures for tests. All live in the test arena.
#ifndef FL_TESTS_PICTURES_H
#define FL_TESTS_PICTURES_H

#include "core/random.h"
#include "frame/picture.h"
#include "support/testing.h"

fl_image *flat_image(int width, int height, uint32_t pixel);
// Premultiplied noise, with wide patches that are wholly clear or wholly opaque.
fl_image *random_image(fl_random *random, int width, int height);
// A white disc whose alpha falls from the centre to the edge, premultiplied.
fl_image *soft_disc(int side);
// As stored in the file.
fl_image load_image(const char *path);
// Runs `footlight still` with these arguments, which must succeed, and gives its picture.
#define run_still(...)                                                                             \
    (succeeded(footlight("still", __VA_ARGS__, "-o", scratch("still.png"))),                       \
     load_image(scratch("still.png")))

// A picture with nothing in it yet, whose world units are the pixels of a frame of that size.
fl_picture blank_picture(int width, int height, fl_color background);
// The results are good until the next draw is added.
fl_draw *add_draw(fl_picture *picture, fl_draw_kind kind);
// An untinted image of the given size, turned by `angle` radians about its centre.
fl_mesh *add_sprite(fl_picture *picture, const fl_image *image, fl_vec2 centre, fl_vec2 size,
                    double angle);
// By a new painter.
fl_image paint_picture(const fl_picture *picture, int width, int height);

// y counts down from the top.
static inline uint32_t pixel_at(const fl_image *image, int x, int y) {
    return image->pixels[y * image->width + x];
}

// The greatest difference in any channel.
int pixel_distance(uint32_t a, uint32_t b);

#define assert_pixel(got, want, tolerance)                                                         \
    require(pixel_distance(got, want) <= (tolerance), "%s is %08x, expected %08x", #got,           \
            (unsigned)(got), (unsigned)(want))

#endif
