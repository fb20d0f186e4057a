// Shapes, blots and text.
#include "support/pictures.h"

enum { WIDTH = 240, HEIGHT = 120 };

static const fl_color clear = {0}, white = {1, 1, 1, 1};

typedef struct ink {
    double area; // the sum of alpha, in pixels
    fl_box box;  // y up
} ink;

static ink measure(const fl_picture *picture) {
    const fl_image image = paint_picture(picture, WIDTH, HEIGHT);
    ink found = {0, fl_box_empty()};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const uint32_t alpha = pixel_at(&image, x, y) >> 24;
            found.area += alpha / 255.0;
            if (alpha)
                found.box = fl_box_add(found.box, (fl_vec2){x + 0.5, HEIGHT - y - 0.5});
        }
    return found;
}

static ink measure_shape(fl_shape shape) {
    fl_picture picture = blank_picture(WIDTH, HEIGHT, clear);
    add_draw(&picture, FL_DRAW_SHAPE)->shape = shape;
    return measure(&picture);
}

static ink measure_text(fl_text text) {
    fl_picture picture = blank_picture(WIDTH, HEIGHT, clear);
    add_draw(&picture, FL_DRAW_TEXT)->text = text;
    return measure(&picture);
}

static fl_text centred(const char *words) {
    return (fl_text){words, .at = {120, 60}, .anchor = {0.5, 0.5}, .size = 0.15, .color = white};
}

TEST(shapes_have_their_true_area_across_bands) {
    const fl_vec2 points[] = {{20.3, 10}, {120.3, 10}, {70, 110}};
    assert_near(measure_shape((fl_shape){points, 3, true, .fill = white}).area, 5000, 5);
    assert_near(measure_shape((fl_shape){points, 2, false, .stroke = white, .width = 0.1}).area,
                100 * 12 + FL_PI * 36, 8);
}

TEST(one_stroked_point_is_a_dot) {
    const fl_vec2 point = {100, 56};
    assert_near(measure_shape((fl_shape){&point, 1, false, .stroke = white, .width = 0.2}).area,
                FL_PI * 144, 6);
}

TEST(a_line_from_far_away_keeps_its_slope_and_an_unsound_one_is_left_out) {
    fl_vec2 points[] = {{120 - 4e9, 60 - 1e9}, {120 + 4e9, 60 + 1e9}};
    const fl_shape line = {points, 2, false, .stroke = white, .width = 1.0 / HEIGHT};
    assert_near(measure_shape(line).box.min.y, 30, 1);
    assert_near(measure_shape(line).box.max.y, 90, 1);
    points[0].x = NAN;
    assert_near(measure_shape(line).area, 0, 0);
}

TEST(a_blot_fades_from_its_centre_to_its_turned_edge) {
    fl_picture picture = blank_picture(WIDTH, HEIGHT, clear);
    add_draw(&picture, FL_DRAW_BLOT)->blot =
        (fl_blot){{120, 60}, {50, 20}, FL_PI / 2, {1, 0, 0, 0.5}, FL_BLEND_NORMAL};
    const fl_image image = paint_picture(&picture, WIDTH, HEIGHT);
    assert_pixel(pixel_at(&image, 120, 60), 0x80800000, 1);
    assert_pixel(pixel_at(&image, 120, 35), 0x40400000, 3);
    assert_near(measure(&picture).box.max.x, 140, 2);
    assert_near(measure(&picture).box.max.y, 110, 3);
}

TEST(text_lies_about_its_anchor) {
    fl_text text = centred("HHH");
    ink found = measure_text(text);
    assert_near((found.box.min.x + found.box.max.x) / 2, 120, 1);
    assert_near(found.box.max.y - found.box.min.y, 0.73 * 18, 1.5); // DejaVu's capitals
    text.anchor = (fl_vec2){0, 0};
    found = measure_text(text);
    assert_near(found.box.min.x, 122, 2);
    assert_near(found.box.min.y, 64, 2);
}

TEST(a_long_line_is_drawn_to_its_end) {
    fl_text text = centred("HHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHH");
    text.size = 0.05;
    const ink found = measure_text(text);
    assert_near(found.box.max.x - found.box.min.x, 40 * 0.752 * 6, 2);
}

TEST(text_wraps_within_its_width) {
    fl_text text = centred("one two three four five");
    text.wrap = 0.4;
    const ink found = measure_text(text);
    assert_true(found.box.max.x - found.box.min.x <= 0.4 * WIDTH);
    assert_true(found.box.max.y - found.box.min.y > 2 * 18);
}

TEST(a_word_that_is_too_wide_is_shrunk_and_not_broken) {
    fl_text text = centred("HHHHHHHHHH");
    text.wrap = 5 * 0.752 * 18 / WIDTH; // five of its letters
    const ink found = measure_text(text);
    assert_near(found.box.max.x - found.box.min.x, text.wrap * WIDTH, 2);
    assert_near(found.box.max.y - found.box.min.y, 0.73 * 18 / 2, 1.5);
}

TEST(text_is_not_markup_and_need_not_be_valid) {
    assert_true(measure_text(centred("<b>x</b>")).area > 3 * measure_text(centred("x")).area);
    assert_true(measure_text(centred("x\xff\xc3")).area > measure_text(centred("x")).area);
    assert_near(measure_text(centred("")).area, 0, 0);
}

TEST(outlined_text_fades_as_one) {
    fl_text text = centred("Fade");
    const double bare = measure_text(text).area;
    text.outline = (fl_color){0, 0, 0, 1};
    const double outlined = measure_text(text).area;
    assert_true(outlined > 1.5 * bare);
    text.color.a = text.outline.a = 0.5;
    assert_near(measure_text(text).area, outlined / 2, outlined / 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_have_their_true_area_across_bands),
        cmocka_unit_test(one_stroked_point_is_a_dot),
        cmocka_unit_test(a_line_from_far_away_keeps_its_slope_and_an_unsound_one_is_left_out),
        cmocka_unit_test(a_blot_fades_from_its_centre_to_its_turned_edge),
        cmocka_unit_test(text_lies_about_its_anchor),
        cmocka_unit_test(a_long_line_is_drawn_to_its_end),
        cmocka_unit_test(text_wraps_within_its_width),
        cmocka_unit_test(a_word_that_is_too_wide_is_shrunk_and_not_broken),
        cmocka_unit_test(text_is_not_markup_and_need_not_be_valid),
        cmocka_unit_test(outlined_text_fades_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
