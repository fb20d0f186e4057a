#include "media/image.h"
#include "support/pictures.h"

enum { SIDE = 96 };

static const fl_color clear = {0}, black = {0, 0, 0, 1}, white = {1, 1, 1, 1};
static const fl_vec2 middle = {SIDE / 2.0, SIDE / 2.0}, whole = {SIDE, SIDE};

static fl_image paint(const fl_picture *picture) {
    return paint_picture(picture, SIDE, SIDE);
}

static int count_pixels(const fl_image *image, uint32_t pixel) {
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++)
        count += image->pixels[i] == pixel;
    return count;
}

// A square of cells, each two triangles of opposite windings. The caller places the vertices.
static fl_vec2 *add_grid(fl_picture *picture, int cells, uint32_t color, double alpha) {
    const int side = cells + 1;
    fl_vec2 *points = TEST_NEW(fl_vec2, side * side);
    uint16_t *triangles = TEST_NEW(uint16_t, 6 * cells * cells);
    const int corners[] = {0, 1, side + 1, 0, side, side + 1};
    for (int i = 0; i < 6 * cells * cells; i++)
        triangles[i] = (uint16_t)(i / 6 / cells * side + i / 6 % cells + corners[i % 6]);
    add_draw(picture, FL_DRAW_MESH)->mesh = (fl_mesh){flat_image(2, 2, color),
                                                      points,
                                                      TEST_NEW(fl_vec2, side * side),
                                                      triangles,
                                                      side * side,
                                                      2 * cells * cells,
                                                      .light = {1, 1, 1, alpha}};
    return points;
}

TEST(an_image_at_its_own_size_is_copied_exactly) {
    const fl_image *image = random_image(&(fl_random){1}, SIDE, SIDE);
    fl_picture picture = blank_picture(SIDE, SIDE, clear);
    add_sprite(&picture, image, middle, whole, 0);
    assert_memory_equal(paint(&picture).pixels, image->pixels, sizeof(uint32_t[SIDE][SIDE]));
    picture = blank_picture(SIDE, SIDE, clear);
    picture.backdrop = image;
    picture.camera = (fl_camera){{500, -3}, 7};
    assert_memory_equal(paint(&picture).pixels, image->pixels, sizeof(uint32_t[SIDE][SIDE]));
}

TEST(centres_on_top_and_left_edges_are_in_and_the_others_out) {
    fl_picture picture = blank_picture(SIDE, SIDE, black);
    add_sprite(&picture, flat_image(1, 1, 0xffffffff), (fl_vec2){12.5, SIDE - 22.5},
               (fl_vec2){4, 4}, 0);
    const fl_image image = paint(&picture);
    assert_int_equal(count_pixels(&image, 0xffffffff), 16);
    assert_pixel(pixel_at(&image, 10, 20), 0xffffffff, 0);
    assert_pixel(pixel_at(&image, 13, 23), 0xffffffff, 0);
}

TEST(straight_alpha_leaves_no_dark_fringe) {
    fl_image *square = flat_image(8, 8, 0);
    for (int i = 0; i < 16; i++)
        square->pixels[(2 + i / 4) * 8 + 2 + i % 4] = 0xffffffff;
    fl_image_premultiply(square);
    fl_picture picture = blank_picture(SIDE, SIDE, white);
    add_sprite(&picture, square, middle, (fl_vec2){32, 32}, 0.4);
    const fl_image image = paint(&picture);
    assert_int_equal(count_pixels(&image, 0xffffffff), SIDE * SIDE);
}

TEST(a_turned_mesh_has_one_interior_colour) {
    for (int half = 0; half < 2; half++) {
        fl_picture picture = blank_picture(SIDE, SIDE, black);
        fl_vec2 *points = add_grid(&picture, 2, 0xff20c040, half ? 0.5 : 1);
        for (int y = 0; y < 3; y++)
            for (int x = 0; x < 3; x++)
                points[3 * y + x] = fl_add(
                    middle, fl_rotate((fl_vec2){70 * x - 70, 70 * y - 70}, FL_PI * 17 / 180));
        const fl_image image = paint(&picture);
        assert_int_equal(count_pixels(&image, half ? 0xff106020 : 0xff20c040), SIDE * SIDE);
    }
}

// Vertices on half pixels put many centres exactly on edges; the outer ones may be far away.
TEST(random_meshes_cover_every_pixel_once) {
    enum { CELLS = 8, STEP = SIDE / CELLS };
    for (unsigned seed = 1; seed <= 120; seed++) {
        fl_random random = {seed};
        fl_picture picture = blank_picture(SIDE, SIDE, black);
        fl_vec2 *points = add_grid(&picture, CELLS, 0xffffffff, 0.25);
        const double grain = seed % 2 ? 2 : 1e6, reach = seed % 3 ? 1 : 1e7;
        for (int y = 0; y <= CELLS; y++)
            for (int x = 0; x <= CELLS; x++, points++) {
                *points = (fl_vec2){x * STEP, y * STEP};
                if (x % CELLS == 0 || y % CELLS == 0)
                    *points = fl_mix(middle, *points, reach);
                else if (reach == 1)
                    *points = fl_add(
                        *points, (fl_vec2){round(fl_random_range(&random, -2, 2) * grain) / grain,
                                           round(fl_random_range(&random, -2, 2) * grain) / grain});
            }
        const fl_image image = paint(&picture);
        require(count_pixels(&image, 0xff404040) == SIDE * SIDE, "seed %u has a seam", seed);
    }
}

TEST(a_huge_image_is_sampled_where_the_frame_lies_on_it) {
    fl_image *halves = flat_image(2, 1, 0xffff0000);
    halves->pixels[1] = 0xff0000ff;
    fl_picture picture = blank_picture(SIDE, SIDE, black);
    add_sprite(&picture, halves, middle, (fl_vec2){1e9, 1e9}, 0.3);
    const fl_image image = paint(&picture);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_pixel(image.pixels[i], 0xff800080, 1);
}

TEST(unsound_and_flat_meshes_draw_nothing) {
    const double bad[] = {NAN, INFINITY, -INFINITY, 1e300};
    const fl_image *red = flat_image(2, 2, 0xffff0000);
    fl_picture picture = blank_picture(SIDE, SIDE, black);
    for (int i = 0; i < FL_COUNT(bad); i++) {
        add_sprite(&picture, red, (fl_vec2){bad[i], 5}, whole, 0);
        add_sprite(&picture, red, middle, (fl_vec2){9, bad[i]}, 1);
        fl_vec2 *uvs = TEST_NEW(fl_vec2, 4);
        uvs[0].x = bad[i];
        add_sprite(&picture, red, middle, whole, 0)->uvs = uvs;
    }
    add_sprite(&picture, red, middle, (fl_vec2){0, 50}, 1);
    add_sprite(&picture, red, middle, whole, 0)->light.a = NAN;
    fl_image image = paint(&picture);
    assert_int_equal(count_pixels(&image, 0xff000000), SIDE * SIDE);
    add_sprite(&picture, red, middle, whole, 0);
    picture.camera.height = 0;
    image = paint(&picture);
    assert_int_equal(count_pixels(&image, 0xff000000), SIDE * SIDE);
}

TEST(filters_blend_or_pick_texels_and_clamp_at_the_edge) {
    for (int nearest = 0; nearest < 2; nearest++) {
        fl_image *pair = flat_image(2, 1, 0xff000000);
        pair->pixels[1] = 0xffffffff;
        pair->filter = nearest ? FL_FILTER_NEAREST : FL_FILTER_LINEAR;
        fl_picture picture = blank_picture(SIDE, SIDE, clear);
        add_sprite(&picture, pair, middle, whole, 0);
        const fl_image image = paint(&picture);
        for (int x = 0; x < SIDE; x++) {
            const double want = fl_ramp(x + 0.5, nearest ? 48 : 24, nearest ? 48 : 72);
            assert_near(pixel_at(&image, x, 0) & 255, 255 * want, nearest ? 0 : 1.6);
        }
    }
}

TEST(only_a_mipmapped_image_is_averaged_when_small) {
    for (int mips = 0; mips < 2; mips++) {
        fl_image *stripes = flat_image(128, 125, 0xff000000);
        for (int i = 0; i < 128 * 125; i += 4)
            stripes->pixels[i] = 0xffffffff;
        stripes->filter = mips ? FL_FILTER_MIPMAP : FL_FILTER_LINEAR;
        fl_picture picture = blank_picture(SIDE, SIDE, white);
        add_sprite(&picture, stripes, middle, (fl_vec2){32, 32}, 0);
        const fl_image image = paint(&picture);
        assert_int_equal(count_pixels(&image, mips ? 0xff404040 : 0xff000000), 32 * 32);
    }
}

static uint32_t blend_once(uint32_t texel, fl_blend blend, fl_color light, fl_color dark,
                           fl_color background) {
    fl_picture picture = blank_picture(1, 1, background);
    fl_mesh *mesh =
        add_sprite(&picture, flat_image(1, 1, texel), (fl_vec2){0, 0}, (fl_vec2){4, 4}, 0);
    mesh->blend = blend;
    mesh->light = light;
    mesh->dark = dark;
    return paint_picture(&picture, 1, 1).pixels[0];
}

static fl_color random_color(fl_random *random) {
    return (fl_color){fl_random_range(random, 0, 1), fl_random_range(random, 0, 1),
                      fl_random_range(random, 0, 1), fl_random_range(random, 0, 1)};
}

TEST(blends_and_tints_follow_their_formulas) {
    for (unsigned seed = 1; seed <= 120; seed++) {
        fl_random random = {seed};
        const uint32_t texel = random_image(&random, 2, 2)->pixels[2];
        const fl_color light = random_color(&random), dark = random_color(&random);
        fl_color under = random_color(&random);
        under.a = 1;
        const double a = (texel >> 24) / 255.0, c = (texel >> 8 & 255) / 255.0, d = under.g;
        const double s = light.a * (c * light.g + (a - c) * dark.g), sa = light.a * a;
        const double want[] = {s + d * (1 - sa), fmin(1, s + d), s * d + d * (1 - sa),
                               s + d * (1 - s)};
        const uint32_t got = blend_once(texel, (fl_blend)(seed % 4), light, dark, under);
        assert_near(got >> 8 & 255, 255 * want[seed % 4], 2);
        assert_int_equal(got >> 24, 255);
    }
}

TEST(a_screened_slot_fades_to_nothing) {
    const fl_color grey = {0.2, 0.2, 0.2, 1};
    for (int step = 0; step <= 4; step++) {
        const fl_color faded = {1, 1, 1, step / 4.0};
        const uint32_t got = blend_once(0xffffffff, FL_BLEND_SCREEN, faded, black, grey);
        assert_near(got & 255, 51 + 51 * step, step ? 1 : 0);
    }
}

TEST(a_glow_on_black_leaves_no_box_over_transparency) {
    const fl_blend lights[] = {FL_BLEND_ADDITIVE, FL_BLEND_SCREEN};
    for (int i = 0; i < FL_COUNT(lights); i++) {
        assert_pixel(blend_once(0xff000000, lights[i], white, black, clear), 0, 0);
        assert_pixel(blend_once(0xff804000, lights[i], white, black, clear), 0x80804000, 0);
    }
    assert_pixel(blend_once(0xff808080, FL_BLEND_MULTIPLY, white, black, clear), 0, 0);
}

TEST(two_colour_tint_turns_a_grey_ramp_from_blue_to_red) {
    for (uint32_t grey = 0; grey <= 255; grey += 15)
        assert_pixel(blend_once(0xff000000 + grey * 0x010101, FL_BLEND_NORMAL,
                                (fl_color){1, 0, 0, 1}, (fl_color){0, 0, 1, 1}, black),
                     0xff000000 + (grey << 16) + 255 - grey, 0);
}

TEST(a_concave_mask_and_its_inverse_share_out_the_frame) {
    const fl_vec2 u[] = {{10, 10}, {70, 10}, {70, 80}, {50, 80},
                         {50, 30}, {30, 30}, {30, 80}, {10, 80}};
    const fl_mask inside = {u, FL_COUNT(u), false}, outside = {u, FL_COUNT(u), true};
    fl_picture picture = blank_picture(SIDE, SIDE, black);
    add_sprite(&picture, flat_image(1, 1, 0xffff0000), middle, whole, 0)->mask = &inside;
    add_sprite(&picture, flat_image(1, 1, 0xff0000ff), middle, whole, 0)->mask = &outside;
    picture.draws[1].mesh.blend = FL_BLEND_ADDITIVE;
    const fl_image image = paint(&picture);
    assert_int_equal(count_pixels(&image, 0xffff0000), 60 * 70 - 20 * 50);
    assert_int_equal(count_pixels(&image, 0xff0000ff), SIDE * SIDE - (60 * 70 - 20 * 50));
    assert_pixel(pixel_at(&image, 40, SIDE - 20), 0xffff0000, 0);
}

TEST(parallax_scales_the_camera_and_fixed_draws_ignore_it) {
    fl_picture picture = blank_picture(SIDE, SIDE, black);
    picture.camera = (fl_camera){{40, 0}, SIDE / 2.0};
    const fl_vec2 dot = {1, 1};
    add_sprite(&picture, flat_image(1, 1, 0xffff0000), (fl_vec2){30, 10}, dot, 0);
    add_sprite(&picture, flat_image(1, 1, 0xff00ff00), (fl_vec2){30, 10}, dot, 0);
    add_sprite(&picture, flat_image(1, 1, 0xff0000ff), (fl_vec2){0.25, 0.25}, (fl_vec2){0.5, 0.5},
               0);
    picture.draws[1].parallax = 0.5;
    picture.draws[2].fixed = true;
    const fl_image image = paint(&picture);
    assert_pixel(pixel_at(&image, 28, 28), 0xffff0000, 0);
    assert_pixel(pixel_at(&image, 68, 28), 0xff00ff00, 0);
    assert_pixel(pixel_at(&image, 0, SIDE - 1), 0xff0000ff, 0);
    assert_int_equal(count_pixels(&image, 0xff0000ff), SIDE * SIDE / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_at_its_own_size_is_copied_exactly),
        cmocka_unit_test(centres_on_top_and_left_edges_are_in_and_the_others_out),
        cmocka_unit_test(straight_alpha_leaves_no_dark_fringe),
        cmocka_unit_test(a_turned_mesh_has_one_interior_colour),
        cmocka_unit_test(random_meshes_cover_every_pixel_once),
        cmocka_unit_test(a_huge_image_is_sampled_where_the_frame_lies_on_it),
        cmocka_unit_test(unsound_and_flat_meshes_draw_nothing),
        cmocka_unit_test(filters_blend_or_pick_texels_and_clamp_at_the_edge),
        cmocka_unit_test(only_a_mipmapped_image_is_averaged_when_small),
        cmocka_unit_test(blends_and_tints_follow_their_formulas),
        cmocka_unit_test(a_screened_slot_fades_to_nothing),
        cmocka_unit_test(a_glow_on_black_leaves_no_box_over_transparency),
        cmocka_unit_test(two_colour_tint_turns_a_grey_ramp_from_blue_to_red),
        cmocka_unit_test(a_concave_mask_and_its_inverse_share_out_the_frame),
        cmocka_unit_test(parallax_scales_the_camera_and_fixed_draws_ignore_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
