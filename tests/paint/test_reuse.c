// The painter's short cuts must not show: skipped cells, hidden layers, the kept underlay.
#include "paint/painter.h"
#include "support/pictures.h"

enum { WIDTH = 331, HEIGHT = 171, FRAMES = 40 };

static fl_vec2 random_point(fl_random *random) {
    return (fl_vec2){fl_random_range(random, 0, WIDTH), fl_random_range(random, 0, HEIGHT)};
}

static fl_vec2 *random_triangle(fl_random *random) {
    fl_vec2 *points = TEST_NEW(fl_vec2, 3);
    for (int i = 0; i < 3; i++)
        points[i] = random_point(random);
    return points;
}

static void add_random_sprite(fl_picture *picture, fl_random *random, const fl_image *image,
                              bool large) {
    const double side = fl_random_range(random, 5, 60) * (large ? 14 : 1);
    const double angle = fl_random_bits(random) % 2 ? 0 : fl_random_range(random, 0, 7);
    fl_mesh *mesh = add_sprite(picture, image, random_point(random), (fl_vec2){side, side}, angle);
    const uint64_t variety = fl_random_bits(random) % 10;
    if (variety < 4)
        mesh->blend = (fl_blend)variety;
    if (variety == 4) {
        fl_mask *mask = TEST_NEW(fl_mask, 1);
        *mask = (fl_mask){random_triangle(random), 3, large};
        mesh->mask = mask;
    }
}

static void add_random_draw(fl_picture *picture, fl_random *random, const fl_image *image) {
    const fl_color color = {fl_random_range(random, 0, 1), 0.5, 1, 0.7};
    const uint64_t kind = fl_random_bits(random) % 8;
    if (kind == 0)
        add_draw(picture, FL_DRAW_SHAPE)->shape =
            (fl_shape){random_triangle(random), 3, true, color, {1, 0, 0, 0.5}, 0.02};
    else if (kind == 1)
        add_draw(picture, FL_DRAW_BLOT)->blot =
            (fl_blot){random_point(random), {40, 9}, 1, color, FL_BLEND_NORMAL};
    else if (kind == 2)
        add_draw(picture, FL_DRAW_TEXT)->text =
            (fl_text){"again", .at = random_point(random), .size = 0.1, .color = color};
    else
        add_random_sprite(picture, random, image, kind > 5);
}

// Most frames change a draw or two; some change nothing, and some everything.
static void change(fl_picture *picture, fl_random *random, const fl_image *image) {
    fl_draw *draw = &picture->draws[fl_random_bits(random) % (uint64_t)picture->draw_count];
    const uint64_t kind = fl_random_bits(random) % 12;
    if (kind == 0)
        picture->camera.centre.x += 0.3;
    else if (kind == 1)
        picture->background.a = fl_random_range(random, 0, 1);
    else if (kind == 2)
        picture->backdrop = picture->backdrop ? NULL : image;
    else if (kind == 3 && draw->kind == FL_DRAW_MESH)
        draw->mesh.light.g = fl_random_range(random, 0, 1);
    else if (kind > 4) {
        fl_picture other = {0};
        add_random_draw(&other, random, image);
        *(kind > 8 ? draw : &picture->draws[picture->draw_count - 1]) = other.draws[0];
    }
}

static fl_painter *new_painter(fl_textures *textures) {
    fl_error err = {0};
    fl_painter *painter = fl_painter_new(WIDTH, HEIGHT, textures, &err);
    assert_done(painter, err);
    return painter;
}

static bool same_rgb(fl_painter *one, fl_painter *other, const fl_picture *picture) {
    fl_error err = {0};
    fl_image a, b;
    assert_done(fl_painter_paint(one, picture, &a, &err) &&
                    fl_painter_paint(other, picture, &b, &err),
                err);
    return memcmp(a.pixels, b.pixels, sizeof(uint32_t[HEIGHT][WIDTH])) == 0;
}

static bool same_yuv(fl_painter *one, fl_painter *other, const fl_picture *picture) {
    fl_error err = {0};
    fl_yuv a, b;
    assert_done(fl_painter_paint_yuv(one, picture, &a, &err) &&
                    fl_painter_paint_yuv(other, picture, &b, &err),
                err);
    bool same = true;
    for (int plane = 0; plane < 3; plane++)
        for (int y = 0; y < (HEIGHT + 1) >> (plane > 0); y++)
            same = same &&
                   memcmp(a.planes[plane] + y * a.strides[plane],
                          b.planes[plane] + y * b.strides[plane], (WIDTH + 1u) >> (plane > 0)) == 0;
    return same;
}

TEST(a_used_painter_gives_what_a_new_one_does) {
    fl_error err = {0};
    fl_textures *textures = fl_textures_new(&err);
    for (unsigned seed = 1; seed <= 4; seed++) {
        fl_random random = {seed};
        const fl_image *image = random_image(&random, 96, 96);
        fl_picture picture = blank_picture(WIDTH, HEIGHT, (fl_color){0.1, 0.2, 0.3, 1});
        for (int i = 0; i < 8; i++)
            add_random_draw(&picture, &random, image);
        fl_painter *used = new_painter(textures);
        for (int frame = 0; frame < FRAMES; frame++) {
            change(&picture, &random, image);
            fl_painter *fresh = new_painter(textures);
            const bool same = (frame / 7 % 2 ? same_yuv : same_rgb)(used, fresh, &picture);
            fl_painter_free(fresh);
            require(same, "seed %u, frame %d differs", seed, frame);
        }
        fl_painter_free(used);
    }
    fl_textures_free(textures);
}

// A mask that hides nothing stops a layer from counting as a cover.
TEST(leaving_out_hidden_layers_changes_nothing) {
    static const fl_mask nothing = {.inverse = true};
    for (unsigned seed = 1; seed <= 20; seed++) {
        fl_random random = {seed};
        const fl_image *image = random_image(&random, 96, 96);
        fl_picture picture = blank_picture(WIDTH, HEIGHT, (fl_color){0});
        for (int i = 0; i < 4; i++)
            add_random_sprite(&picture, &random, image, true);
        const fl_image quick = paint_picture(&picture, WIDTH, HEIGHT);
        for (int i = 0; i < picture.draw_count; i++)
            if (!picture.draws[i].mesh.mask)
                picture.draws[i].mesh.mask = &nothing;
        const fl_image slow = paint_picture(&picture, WIDTH, HEIGHT);
        require(memcmp(quick.pixels, slow.pixels, sizeof(uint32_t[HEIGHT][WIDTH])) == 0,
                "seed %u differs", seed);
    }
}

// Half a pixel off, each lone texel spreads over four pixels, some of them in the next cell.
TEST(skipping_clear_cells_loses_no_texel) {
    const int spots[][2] = {{63, 31}, {192, 96}, {127, 128}, {256, 63}};
    fl_image *image = flat_image(WIDTH, HEIGHT, 0);
    for (int i = 0; i < FL_COUNT(spots); i++)
        image->pixels[spots[i][1] * WIDTH + spots[i][0]] = 0x80808080;
    for (int way = -1; way <= 1; way += 2) {
        fl_picture picture = blank_picture(WIDTH, HEIGHT, (fl_color){0});
        add_sprite(&picture, image, (fl_vec2){(WIDTH + way) / 2.0, (HEIGHT - way) / 2.0},
                   (fl_vec2){WIDTH, HEIGHT}, 0);
        const fl_image painted = paint_picture(&picture, WIDTH, HEIGHT);
        int lit = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            lit += painted.pixels[i] == 0x20202020;
        assert_int_equal(lit, 4 * FL_COUNT(spots));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_used_painter_gives_what_a_new_one_does),
        cmocka_unit_test(leaving_out_hidden_layers_changes_nothing),
        cmocka_unit_test(skipping_clear_cells_loses_no_texel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
