// footlight-paint, through its command line.
#include "support/pictures.h"
#include "support/poses.h"

#define paint(...) run_program("footlight-paint", __VA_ARGS__)
// With the finish off, a pixel is exactly the colour that was asked for.
#define FLAT "style resolution=2 shade=0 shine=0 strokes=0 wash=0 grain=0 line=0\n"
#define PICTURE "picture p crop=0,0,20,20\n"
#define RED 0xffff0000u
#define BLUE 0xff0000ffu

static run_result try_painting(const char *text) {
    return paint(write_scratch("art.parts", text), "-o", scratch("art.atlas"));
}

static fl_image image_at(const char *name) {
    return load_image(scratch(name));
}

static fl_image painted(const char *text, const char *name) {
    const run_result result = try_painting(text);
    require(result.status == 0, "exit %d: %s", result.status, result.err);
    return image_at(name);
}

// The pixel at a point of PICTURE.
static uint32_t at(fl_image image, double x, double y) {
    return image
        .pixels[(int)((20 - y) / 20 * image.height) * image.width + (int)(x / 20 * image.width)];
}

static int alpha(uint32_t pixel) {
    return (int)(pixel >> 24);
}

static int red(uint32_t pixel) {
    return (int)(pixel >> 16 & 255);
}

static int blue(uint32_t pixel) {
    return (int)(pixel & 255);
}

static bool same(fl_image a, fl_image b) {
    return a.width == b.width && a.height == b.height &&
           memcmp(a.pixels, b.pixels, (size_t)(a.width * a.height) * sizeof *a.pixels) == 0;
}

TEST(a_picture_is_its_crop_with_y_up_and_straight_alpha) {
    const fl_image p = painted(FLAT "color red #f00 # a comment\n" PICTURE "shape red box 0,10\n"
                                    "# between the lines of a statement\n  10,20\n"
                                    "shape #00f/0.5 box 10,0 20,10\n",
                               "p.png");
    assert_true(p.width == 40 && p.height == 40);
    assert_int_equal(at(p, 5, 15), RED);
    assert_int_equal(at(p, 15, 5), 0x800000ffu);
    assert_int_equal(at(p, 5, 5), 0);
}

TEST(every_spelling_of_a_path_gives_the_same_square) {
    const fl_image box = painted(FLAT PICTURE "shape #f00 box 4,4 14,14", "p.png");
    const char *paths[] = {"4,4! 14,4! 14,14! 4,14!", "M4 4H14V14L4,14Z", "m4,4 10,0 v10 h-10 z"};
    for (int i = 0; i < FL_COUNT(paths); i++)
        assert_true(same(box, painted(format(FLAT PICTURE "shape #f00 %s", paths[i]), "p.png")));
}

TEST(a_byte_order_mark_and_crlf_change_nothing) {
    const fl_image clean = painted(PICTURE "shape #c84 oval 9,9 5,5\n", "p.png");
    assert_true(
        same(clean, painted("\xef\xbb\xbfpicture p crop=0,0,20,20\r\nshape #c84 oval 9,9 5,5\r\n",
                            "p.png")));
}

TEST(curves_bulge_past_their_chords) {
    const char *paths[] = {"2,10 10,18 18,10 10,2", "oval 10,10 8,8",
                           "M2,10 C2,14.4 5.6,18 10,18 S18,14.4 18,10 s-3.6,-8 -8,-8 S2,5.6 2,10",
                           "M2,10 Q2,18 10,18 T18,10 T10,2 T2,10"};
    for (int i = 0; i < FL_COUNT(paths); i++) {
        const fl_image p = painted(format(FLAT PICTURE "shape #f00 %s", paths[i]), "p.png");
        assert_true(at(p, 5.2, 5.2) == RED && at(p, 14.8, 14.8) == RED);
        assert_true(at(p, 2.5, 2.5) == 0 && at(p, 17.5, 17.5) == 0);
    }
}

TEST(marks_and_gradients_stay_within_their_shape) {
    const fl_image p = painted(FLAT PICTURE "shape #f00 box 0,0 10,20\n"
                                            "gradient #00f 0,10 0,18\n"
                                            "mark #f00+#00f:0.2 box 5,0 20,5\n",
                               "p.png");
    assert_true(at(p, 2, 2) == RED && at(p, 2, 19) == BLUE && at(p, 15, 2) == 0);
    assert_int_equal(at(p, 7, 2), 0xffcc0033u);
    assert_near(red(at(p, 2, 14)), 128, 16);
}

TEST(the_lit_side_is_warm_and_the_other_violet) {
    const fl_image p =
        painted(FLAT PICTURE "shape #999 shade=1 shine=1 light=0 oval 10,10 9,9", "p.png");
    const uint32_t lit = at(p, 18, 10), dark = at(p, 2, 10);
    assert_int_equal(at(p, 11, 10), 0xff999999u);
    assert_true(red(lit) > 0x99 && red(lit) > blue(lit));
    assert_true(blue(dark) < 0x99 && blue(dark) > red(dark));
}

TEST(a_bracketed_stretch_has_no_outline) {
    const fl_image p =
        painted(FLAT PICTURE "shape #f00 line=1 ink=#00f 2,2! (18,2! 18,18!) 2,18!", "p.png");
    int left = 0, right = 0;
    for (int y = 4; y < 16; y++) {
        left += blue(at(p, 2.2, y));
        right += blue(at(p, 17.8, y));
    }
    assert_true(left > 1000);
    assert_int_equal(right, 0);
}

TEST(feathers_cuts_and_glows_are_translucent) {
    fl_image p = painted(
        FLAT PICTURE "shape #f00 box 0,0 20,20\ncut oval 4,4 2,2\nfeather 10,0 18,0", "p.png");
    assert_true(at(p, 8, 10) == RED && at(p, 4, 4) == 0 && at(p, 19, 10) == 0);
    assert_near(alpha(at(p, 14, 10)), 128, 16);
    p = painted(FLAT PICTURE "glow #f00 10,10 10,18", "p.png");
    assert_true(alpha(at(p, 10, 10)) > 240 && at(p, 19, 10) == 0);
    assert_in_range(alpha(at(p, 14, 10)), 10, 100);
}

TEST(a_copy_is_turned_moved_and_tinted) {
    const fl_image p = painted(FLAT "motif bar\nline #f00 width=2 taper=0 0,0 4,0\n" PICTURE
                                    "use bar at=10,10 turn=90 scale=2 tint=#00f\n"
                                    "use bar at=10,2 flip=yes\n",
                               "p.png");
    assert_true(at(p, 10, 17) == BLUE && at(p, 14, 10) == 0);
    assert_true(at(p, 7, 2) == RED && at(p, 13, 2) == 0);
}

TEST(a_tween_lies_its_share_of_the_way_in_shape_and_colour) {
    const fl_image p =
        painted(FLAT "motif a\nshape #f00 box 0,0 4,4\n"
                     "motif b\nshape #00f box 8,0 20,8\n" PICTURE "tween a b share=0.25 at=0,10\n",
                "p.png");
    assert_pixel(at(p, 2.5, 14.5), 0xffbf0040, 1);
    assert_pixel(at(p, 7.5, 10.8), 0xffbf0040, 1);
    assert_true(at(p, 1.2, 12) == 0 && at(p, 8.7, 12) == 0 && at(p, 5, 15.8) == 0);
}

TEST(a_copy_erases_only_itself) {
    const fl_image p =
        painted(FLAT "motif ring\nshape #f00 oval 0,0 4,4\ncut oval 0,0 2,2\n"
                     "motif half\nuse ring\nfeather 0,0 1,0\n" PICTURE "shape #00f box 0,0 20,20\n"
                     "use half at=10,10\nuse half at=90,90\n",
                "p.png");
    assert_int_equal(at(p, 7, 10), RED);
    assert_true(at(p, 9.5, 10) == BLUE && at(p, 13, 10) == BLUE && at(p, 19, 10) == BLUE);
}

TEST(scattered_copies_keep_to_their_path) {
    const fl_image p = painted(FLAT "motif dot\nshape #f00 oval 0,0 1,1\n" PICTURE
                                    "scatter dot count=300 vary=0 box 2,2 8,8\n"
                                    "strew dot count=60 vary=0 2,15 18,15\n",
                               "p.png");
    assert_true(at(p, 5, 5) == RED && at(p, 3, 15) == RED && at(p, 17, 15) == RED);
    assert_true(at(p, 12, 5) == 0 && at(p, 5, 11) == 0);
}

TEST(strokes_depend_on_the_name_and_not_on_the_rest_of_the_file) {
    const char *shape = "shape #c84 oval 0,0 5,5\n";
    const fl_image first = painted(format("picture a\n%spicture b\n%s", shape, shape), "b.png");
    assert_false(same(first, image_at("a.png")));
    assert_true(same(first, painted(format("picture b\n%s", shape), "b.png")));
}

TEST(a_frame_centres_the_region_on_its_pivot) {
    painted(FLAT "part arm pivot=10,20 frame=30 crop=8,10,14,22\nshape #f00 box 8,10 14,22",
            "art.png");
    assert_contains(read_file(scratch("art.atlas")).data,
                    "arm\n  bounds: 0, 0, 12, 24\n  offsets: 26, 10, 60, 60\n");
    assert_contains(read_file(scratch("art.atlas.json")).data,
                    "\"at\": [10.0, 20.0], \"width\": 30.0, \"height\": 30.0");
}

TEST(regions_are_where_the_json_says_on_every_page) {
    const char *text = FLAT;
    const int sides[][2] = {{10, 1000}, {1020, 30}, {6, 6}, {9, 4}, {3, 20}};
    for (int i = 0; i < FL_COUNT(sides); i++)
        text = format("%spart p%d crop=0,0,%d,%d\nshape #%d00 box -9,-9 2000,2000\n", text, i,
                      sides[i][0], sides[i][1], i + 1);
    const fl_image pages[] = {painted(text, "art.png"), image_at("art-2.png")};
    const json_t *root = read_json(scratch("art.atlas.json"));
    for (int i = 0; i < FL_COUNT(sides); i++) {
        int page = 0, x = 0, y = 0, width = 0, height = 0;
        assert_int_equal(json_unpack(json_array_get(json_object_get(root, "regions"), (size_t)i),
                                     "{si s[iiii]}", "page", &page, "bounds", &x, &y, &width,
                                     &height),
                         0);
        require(page == 0 || page == 1, "page %d", page);
        assert_true(width == 2 * sides[i][0] && height == 2 * sides[i][1]);
        for (int k = 0; k < width * height; k++)
            assert_near(
                red(pages[page].pixels[(y + k / width) * pages[page].width + x + k % width]),
                17 * (i + 1), 1);
    }
}

TEST(a_preview_stacks_parts_where_they_were_drawn) {
    const char *parts = write_scratch("two.parts", FLAT "part a\nshape #f00 box 0,0 40,4\n"
                                                        "part b alternate=yes\n"
                                                        "shape #00f box 0,0 40,4\n");
    const char *out = scratch("preview.png");
    assert_int_equal(paint(parts, "--preview", out).status, 0);
    assert_int_equal(at(image_at("preview.png"), 10, 10), RED);
    assert_int_equal(paint(parts, "--preview", out, "--only", "a,b").status, 0);
    assert_int_equal(at(image_at("preview.png"), 10, 10), BLUE);
    assert_int_equal(paint(parts, "--preview", out, "--silhouette").status, 0);
    assert_int_equal(at(image_at("preview.png"), 10, 10), 0xff000000u);
}

TEST(a_mistake_is_named_with_its_line_and_nothing_is_written) {
    const char *cases[][2] = {
        {"part a\nshpae #f00 oval 0,0 1,1", "bad.parts:2: unknown statement \"shpae\"; did you"},
        {"color coat #f00\npart a\nshape caot oval 0,0 1,1", ":3: shape: unknown colour \"caot\""},
        {"part a pivto=1,2", "did you mean \"pivot\"?"},
        {"part a shade=2", "shade: expected 0 to 1"},
        {"part a count=2", "does not apply here"},
        {"shape #f00 oval 0,0 1,1", "expected `part NAME`"},
        {"part a\nmark #f00 oval 0,0 1,1", "must follow its `shape`"},
        {"part a\nshape #f00 0,0 1,1", "at least 3 points"},
        {"part a\nshape #f00 0,0 1,1 2", "expected another number"},
        {"part a\nshape #f00 0,0 1,nan 2,2", "not \"nan\""},
        {"part a\nshape #f00 1,1 1,1 1,1", "no length"},
        {"part a\nshape #f00 M0,0 A1,1 0 0 0 2,2", "path command A"},
        {"part a\nshape #f00 M0,0 1,1 2,0 Z M5,5", "one curve"},
        {"part leg\npart a\nuse lge", "did you mean \"leg\"?"},
        {"part a\nuse a", "no earlier part"},
        {"motif a\npart b\ntween a c", "no earlier part is called \"c\""},
        {"motif a\nmotif b\ncut box 0,0 1,1\npart c\ntween a b", "has 0 items, but \"b\" has 1"},
        {"motif a\ncut oval 0,0 1,1\nmotif b\ncut box 0,0 1,1\npart c\ntween a b",
         ":6: tween: item 1"},
        {"part a\npart a", "already defined"},
        {"picture ../a", "a name is"},
        {"\npart a", ":2: a: nothing is drawn"},
        {"part a frame=4\nshape #f00 oval 0,0 9,9", "frame=20 would hold it"},
        {"part a\nshape #f00 oval 0,0 9000,9000", "change its resolution"},
        {"part a\nglow #f00 0,0 1,1\npicture bad\nuse a", "both a picture and a page"},
        {"", "no part or picture"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const run_result result =
            paint(write_scratch("bad.parts", cases[i][0]), "-o", scratch("bad.atlas"));
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(result.status, 2);
        assert_false(fl_is_file(scratch("bad.atlas")) || fl_is_file(scratch("bad.png")));
    }
}

TEST(usage_is_explained) {
    const run_result help = paint("--help");
    assert_int_equal(help.status, 0);
    assert_contains(help.out.data, "feather");
    assert_contains(paint("--preveiw").err, "did you mean \"--preview\"?");
    assert_contains(paint("a.parts", "-o", "a.png").err, "ends in .atlas");
    const run_result missing = paint(scratch("absent.parts"), "-o", scratch("a.atlas"));
    assert_int_equal(missing.status, 2);
    assert_contains(missing.err, "absent.parts");
}

TEST(the_example_in_the_manual_paints) {
    char *start = strstr(read_file("docs/painting-actors.md").data, "```parts bird.parts\n");
    require(start, "the manual has no example");
    start += strlen("```parts bird.parts\n");
    start[strcspn(start, "`")] = '\0';
    painted(start, "art.png");
    assert_contains(read_file(scratch("art.atlas")).data, "far-wing\n");
}

TEST(the_walkers_atlas_is_up_to_date) {
    assert_int_equal(paint("actors/walker/walker.parts", "-o", scratch("walker.atlas")).status, 0);
    assert_string_equal(read_file(scratch("walker.atlas")).data,
                        read_file("actors/walker/walker.atlas").data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_is_its_crop_with_y_up_and_straight_alpha),
        cmocka_unit_test(every_spelling_of_a_path_gives_the_same_square),
        cmocka_unit_test(a_byte_order_mark_and_crlf_change_nothing),
        cmocka_unit_test(curves_bulge_past_their_chords),
        cmocka_unit_test(marks_and_gradients_stay_within_their_shape),
        cmocka_unit_test(the_lit_side_is_warm_and_the_other_violet),
        cmocka_unit_test(a_bracketed_stretch_has_no_outline),
        cmocka_unit_test(feathers_cuts_and_glows_are_translucent),
        cmocka_unit_test(a_copy_is_turned_moved_and_tinted),
        cmocka_unit_test(a_tween_lies_its_share_of_the_way_in_shape_and_colour),
        cmocka_unit_test(a_copy_erases_only_itself),
        cmocka_unit_test(scattered_copies_keep_to_their_path),
        cmocka_unit_test(strokes_depend_on_the_name_and_not_on_the_rest_of_the_file),
        cmocka_unit_test(a_frame_centres_the_region_on_its_pivot),
        cmocka_unit_test(regions_are_where_the_json_says_on_every_page),
        cmocka_unit_test(a_preview_stacks_parts_where_they_were_drawn),
        cmocka_unit_test(a_mistake_is_named_with_its_line_and_nothing_is_written),
        cmocka_unit_test(usage_is_explained),
        cmocka_unit_test(the_example_in_the_manual_paints),
        cmocka_unit_test(the_walkers_atlas_is_up_to_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
