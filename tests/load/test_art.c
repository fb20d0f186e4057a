// Atlases, pages and the search for them. Pictures come from the command line, and are decoded.
#include "support/pictures.h"
#include "support/rigs.h"
#include "support/video.h"

#include <stdio.h>

static const uint32_t white = 0xffffffff, red = 0xffff0000, blue = 0xff0000ff;

static const char *const one_region =
    "'bones': [{'name': 'root'}], 'slots': [{'name': 's', 'bone': 'root', 'attachment': 'a'}],"
    "'skins': [{'name': 'default', 'attachments': {'s': {'a': {'width': 32, 'height': 32}}}}]";

static void write_art(const fl_image *page, const char *atlas_lines) {
    write_page("art/page.png", page);
    write_scratch("art/rig.atlas", format("page.png\n%s", atlas_lines));
}

// A score 32 pixels square, about the origin, with a pixel to the unit.
static const char *write_score(const char *version, const char *body, const char *entry) {
    write_skeleton("art/rig.json", version, body);
    return write_json(
        "art/score.json",
        format(
            "{'footlight': 1, 'size': [32, 32], 'fps': 2, 'duration': 1.5,"
            "'set': {'background': '#ffffff'}, 'camera': [{'t': 0, 'x': 0, 'y': 0, 'height': 32}],"
            "'cast': {'actor': {'skeleton': 'rig.json'%s}}}",
            entry));
}

typedef struct shot {
    fl_image image;
    const char *said;
} shot;

static shot decoded(run_result run) {
    succeeded(run);
    return (shot){load_image(scratch("still.png")), run.err};
}

#define still(...) decoded(footlight("still", __VA_ARGS__, "-o", scratch("still.png")))

static void assert_same(const fl_image *got, const fl_image *want) {
    for (int i = 0; i < want->width * want->height; i++)
        assert_pixel(got->pixels[i], want->pixels[i], 1);
}

static fl_image *noise(int width, int height) {
    fl_random random = {1};
    fl_image *image = flat_image(width, height, 0);
    for (int i = 0; i < width * height; i++)
        image->pixels[i] = 0xff000000 | (uint32_t)fl_random_bits(&random);
    return image;
}

// Red on the left and blue on the right.
static fl_image *halves(int side) {
    fl_image *image = flat_image(side, side, red);
    for (int i = 0; i < side * side; i++)
        if (i % side >= side / 2)
            image->pixels[i] = blue;
    return image;
}

TEST(a_premultiplied_page_has_no_dark_rim) {
    write_art(soft_disc(32), "pma: true\na\nbounds: 0,0,32,32\n");
    const shot flagged = still(write_score("4.2", one_region, ""));
    assert_same(&flagged.image, flat_image(32, 32, white));
    assert_string_equal(flagged.said, "");

    write_art(soft_disc(32), "size: 32,32\na\n  xy: 0, 0\n  size: 32, 32\n");
    const char *score = write_score("3.8", one_region, "");
    const shot inferred = still(score), overridden = still(score, "--atlas-alpha", "straight");
    assert_same(&inferred.image, flat_image(32, 32, white));
    assert_contains(inferred.said, "look premultiplied");
    assert_true(pixel_distance(pixel_at(&overridden.image, 8, 16), white) > 30);
}

TEST(a_resized_page_is_scaled_to_its_declared_size) {
    write_art(halves(32), "size: 64,64\na\nbounds: 24,0,32,32\n");
    const shot got = still(write_score("4.2", one_region, ""));
    assert_pixel(pixel_at(&got.image, 6, 16), red, 0);
    assert_pixel(pixel_at(&got.image, 9, 16), blue, 0);
    assert_contains(got.said, "warning");
    assert_contains(got.said, "is 32x32, but its atlas says 64x64");
}

TEST(a_page_with_no_size_takes_its_image_s) {
    write_art(halves(64), "a\nbounds: 24,0,32,32\n");
    const shot got = still(write_score("4.2", one_region, ""));
    assert_pixel(pixel_at(&got.image, 7, 16), red, 0);
    assert_pixel(pixel_at(&got.image, 8, 16), blue, 0);
    assert_string_equal(got.said, "");
}

// At half a second it shows a region that the atlas lacks; another such is never shown.
static const char *write_gapped_score(void) {
    write_art(flat_image(4, 4, red), "a\nbounds: 0,0,4,4\n");
    return write_score(
        "4.2",
        "'bones': [{'name': 'root'}], 'slots': [{'name': 's', 'bone': 'root', 'attachment': 'a'}],"
        "'skins': [{'name': 'default', 'attachments': {'s': {'a': {'width': 32, 'height': 32},"
        "'late': {'width': 32, 'height': 32}}}}, {'name': 'coat', 'attachments': {'s': {'never': "
        "{}}}}],"
        "'animations': {'go': {'slots': {'s': {'attachment': [{'time': 0.5, 'name': 'late'}]}}}}",
        ", 'timeline': [{'t': 0, 'clip': 'go'}]");
}

TEST(a_missing_region_fails_only_when_drawn) {
    const char *score = write_gapped_score();
    const shot early = still(score);
    assert_pixel(pixel_at(&early.image, 16, 16), red, 0);
    assert_contains(early.said, "\"late\" (skin default, slot s)");
    assert_contains(early.said, "\"never\" (skin coat, slot s)");
    const run_result late = footlight("still", score, "--frame", "1", "-o", scratch("late.png"));
    assert_int_equal(late.status, 2);
    assert_contains(late.err, "draws the region \"late\"");
    const shot skipped = still(score, "--frame", "1", "--skip-missing");
    assert_pixel(pixel_at(&skipped.image, 16, 16), white, 0);
}

TEST(a_failed_render_leaves_the_earlier_film_and_nothing_else) {
    const char *score = write_gapped_score(), *film = write_scratch("films/out.mp4", "earlier");
    assert_int_equal(footlight("render", score, "-o", film).status, 2);
    assert_string_equal(read_file(film).data, "earlier");
    const run_result lost =
        footlight("render", score, "--skip-missing", "-o", scratch("films/none/out.mp4"));
    assert_int_equal(lost.status, 2);
    assert_contains(lost.err, "films/none");
    assert_int_equal(count_files("films"), 1);
}

static fl_image *turned_left(const fl_image *image) {
    fl_image *turned = flat_image(image->height, image->width, 0);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            turned->pixels[(image->width - 1 - x) * turned->width + y] = pixel_at(image, x, y);
    return turned;
}

// Copies `image` into a white one of the given size.
static fl_image *mounted(const fl_image *image, int width, int height, int left, int top) {
    fl_image *mount = flat_image(width, height, white);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            mount->pixels[(top + y) * width + left + x] = pixel_at(image, x, y);
    return mount;
}

// Covers the 20x12 pixels that lie 3 from the left and 6 from the top of a 32x32 image.
static const char *const one_mesh =
    "'bones': [{'name': 'root'}], 'slots': [{'name': 's', 'bone': 'root', 'attachment': 'a'}],"
    "'skins': [{'name': 'default', 'attachments': {'s': {'a': {'type': 'mesh',"
    "'uvs': [0.09375, 0.1875, 0.71875, 0.1875, 0.71875, 0.5625, 0.09375, 0.5625],"
    "'vertices': [-13, 10, 7, 10, 7, -2, -13, -2], 'triangles': [0, 1, 2, 2, 3, 0]}}}}]";

TEST(a_mesh_looks_the_same_however_it_is_packed) {
    const fl_image *packed = noise(20, 12), *want = mounted(packed, 32, 32, 3, 6);
    for (int degrees = 0; degrees < 360; degrees += 90, packed = turned_left(packed)) {
        write_art(mounted(packed, 40, 50, 5, 9),
                  format("a\nbounds: 5,9,20,12\noffsets: 3,14,32,32\nrotate: %d\n", degrees));
        const shot got = still(write_score("4.2", one_mesh, ""));
        assert_same(&got.image, want);
    }
}

TEST(trimming_moves_neither_a_region_nor_a_mesh) {
    const fl_image *kept = noise(20, 12), *whole = mounted(kept, 32, 32, 3, 6);
    for (int i = 0; i < 4; i++) {
        if (i < 2)
            write_art(whole, "a\nbounds: 0,0,32,32\n");
        else
            write_art(
                turned_left(kept),
                "a\n rotate: true\n xy: 0, 0\n size: 20, 12\n orig: 32, 32\n offset: 3, 14\n");
        const shot got = still(write_score("4.2", i % 2 ? one_mesh : one_region, ""));
        assert_same(&got.image, whole);
    }
}

TEST(a_screen_slot_fades_to_nothing_on_either_kind_of_page) {
    const char *score = write_score(
        "4.2",
        "'bones': [{'name': 'root'}],"
        "'slots': [{'name': 's', 'bone': 'root', 'attachment': 'a', 'blend': 'screen'}],"
        "'skins': [{'name': 'default', 'attachments': {'s': {'a': {'width': 32, 'height': 32}}}}],"
        "'animations': {'go': {'slots': {'s': {'rgba': [{'color': 'ffffffff'},"
        "{'time': 1, 'color': 'ffffff00'}]}}}}",
        ", 'timeline': [{'t': 0, 'clip': 'go'}]");
    const uint32_t fading[] = {0xffa0a0a0, 0xff707070, 0xff404040};
    for (int pma = 0; pma <= 1; pma++) {
        write_art(flat_image(4, 4, pma ? 0x80808080 : 0x80ffffff),
                  format("pma: %s\na\nbounds: 0,0,4,4\n", pma ? "true" : "false"));
        assert_int_equal(
            footlight("render", score, "--background", "#404040", "-o", scratch("fade-#.png"))
                .status,
            0);
        for (int i = 0; i < 3; i++) {
            const fl_image frame = load_image(scratch(format("fade-%d.png", i)));
            assert_pixel(pixel_at(&frame, 16, 16), fading[i], 1);
        }
    }
}

TEST(an_odd_size_is_padded_and_said) {
    write_art(flat_image(4, 4, red), "a\nbounds: 0,0,4,4\n");
    const run_result run = footlight("render", write_score("4.2", one_region, ""), "--size",
                                     "53x31", "-o", scratch("odd.mp4"));
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "54x32");
    const decoded_film film = decode_film(scratch("odd.mp4"));
    assert_int_equal(film.width, 54);
    assert_int_equal(film.height, 32);
    assert_pixel(pixel_at(&film.frames[2].image, 26, 16), red, 4);
}

TEST(slots_that_differ_by_a_trailing_space_both_draw) {
    write_art(flat_image(4, 4, white), "a\nbounds: 0,0,4,4\n");
    const shot got = still(write_score(
        "4.2",
        "'bones': [{'name': 'root'}],"
        "'slots': [{'name': 'a', 'bone': 'root', 'attachment': 'a', 'color': 'ff0000ff'},"
        "{'name': 'a ', 'bone': 'root', 'attachment': 'a', 'color': '0000ffff'}],"
        "'skins': [{'name': 'default', 'attachments': {'a': {'a': {'width': 8, 'height': 8}},"
        "'a ': {'a': {'width': 32, 'height': 32}}}}],"
        "'animations': {'go': {'drawOrder': [{'offsets': [{'slot': 'a ', 'offset': -1}]}]}}",
        ", 'timeline': [{'t': 0, 'clip': 'go'}]"));
    assert_pixel(pixel_at(&got.image, 16, 16), red, 0);
    assert_pixel(pixel_at(&got.image, 2, 2), blue, 0);
}

TEST(a_3_7_file_is_read_with_a_warning) {
    write_art(halves(32), "size: 32,32\na\n  xy: 0, 0\n  size: 32, 32\n");
    const shot got = still(write_score(
        "3.7.94",
        "'bones': [{'name': 'root'}], 'slots': [{'name': 's', 'bone': 'root', 'attachment': 'a'}],"
        "'skins': {'default': {'s': {'a': {'width': 32, 'height': 32}}}},"
        "'animations': {'go': {'bones': {'root': {'rotate': [{'time': 0, 'angle': 180}]}}}}",
        ", 'timeline': [{'t': 0, 'clip': 'go'}]"));
    assert_pixel(pixel_at(&got.image, 4, 16), blue, 0);
    assert_contains(got.said, "Spine 3.7.94 is older than 3.8");
}

static const char *const one_page = "page.png\na\nbounds: 0,0,4,4\n";

// Each search has a folder to itself.
static fl_load_def folder_with(const char *folder, const char *skeleton, const char *version) {
    write_page(format("%s/page.png", folder), flat_image(4, 4, red));
    return (fl_load_def){.path =
                             write_skeleton(format("%s/%s", folder, skeleton), version, one_region),
                         .pixels = true};
}

static const char *atlas_of(fl_load_def def) {
    return fl_path_name(load_scene(def)->actors->atlas->path);
}

TEST(the_atlas_is_found_by_the_skeleton_s_name) {
    const char *cases[][3] = {
        {"hero.json", "hero.atlas", "aaa.atlas"},
        {"hero-pro.json", "hero.atlas", "hero-ess.atlas"},
        {"hero-pro.json", "hero-pro.atlas", "hero.atlas"},
        {"hero.json", "hero.atlas.txt", "aaa.atlas"},
        {"hero_v2.json", "Hero.ATLAS", "aaa.atlas"},
        {"hero.json", "hero-pma.atlas", "aaa.atlas"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const fl_load_def def = folder_with(format("named%d", i), cases[i][0], "4.2");
        write_scratch(format("named%d/%s", i, cases[i][1]), one_page);
        write_scratch(format("named%d/%s", i, cases[i][2]), one_page);
        assert_string_equal(atlas_of(def), cases[i][1]);
    }
}

TEST(failing_that_by_its_regions_and_then_its_style) {
    fl_load_def def = folder_with("mixed", "hero.json", "4.2");
    write_scratch("mixed/other.atlas", "page.png\nb\nbounds: 0,0,4,4\n");
    write_scratch("mixed/old.atlas", "page.png\na\nxy: 0,0\nsize: 4,4\n");
    assert_string_equal(atlas_of(def), "old.atlas");
    assert_contains(load_remarks(), "using the atlas old.atlas");
    write_scratch("mixed/new.atlas", one_page);
    assert_string_equal(atlas_of(def), "new.atlas");
    assert_string_equal(atlas_of(folder_with("mixed", "hero.json", "3.8")), "old.atlas");

    def = folder_with("mixed", "hero.json", "4.2");
    const char *twin = write_scratch("mixed/twin.atlas", one_page);
    assert_contains(load_error(def), "several atlases would do: new.atlas, twin.atlas");
    def.atlas = twin;
    assert_string_equal(atlas_of(def), "twin.atlas");
}

TEST(with_no_art_the_error_says_what_was_tried_and_posing_still_works) {
    fl_load_def def = folder_with("none", "hero-pro.json", "4.2");
    assert_contains(
        load_error(def),
        "tried hero-pro.atlas, hero-pro.atlas.txt, hero.atlas, hero.atlas.txt, the folder images");
    def.pixels = false;
    assert_point(vertex_at(load_scene(def), 0, "s", 0), -16, -16);
}

TEST(a_page_may_differ_in_letter_case_but_must_exist) {
    const fl_load_def def = folder_with("case", "hero.json", "4.2");
    write_scratch("case/hero.atlas", "Page.PNG\na\nbounds: 0,0,4,4\n");
    assert_int_equal(load_scene(def)->actors->atlas->pages[0]->image.width, 4);
    assert_contains(load_remarks(), "using page.png");
    write_scratch("case/hero.atlas", "gone.png\na\nbounds: 0,0,4,4\n");
    assert_contains(load_error(def), "case/gone.png");
}

TEST(loose_images_stand_in_for_an_atlas) {
    write_page("art/images/a.png", halves(64));
    remove(scratch("art/rig.atlas"));
    const shot got = still(write_score("4.2", one_region, ""));
    assert_pixel(pixel_at(&got.image, 2, 16), red, 0);
    assert_pixel(pixel_at(&got.image, 29, 16), blue, 0);

    write_page("loose/cut/a.png", halves(4));
    const char *path =
        write_json("loose/export/hero.json",
                   format("{'skeleton': {'spine': '4.2', 'images': '../cut/'}, %s}", one_region));
    const fl_scene *scene = load_scene((fl_load_def){.path = path, .pixels = true});
    assert_int_equal(scene->actors->atlas->regions->page->image.width, 4);
}

TEST(an_atlas_has_pages_after_blank_lines_with_any_line_ending) {
    const char *ends[] = {"\n", "\r\n", "\r"};
    const char *lines[] = {"",         "first.png",      "b", "bounds: 0,0,1,1",       "",
                           "page.png", "\tscale: 0.5",   "a", "  bounds : 1, 2, 3, 1", "index: 0",
                           "a",        "bounds: 0,0,1,1"};
    for (int i = 0; i < FL_COUNT(ends); i++) {
        const char *text = "";
        for (int k = 0; k < FL_COUNT(lines); k++)
            text = format("%s%s%s", text, lines[k], ends[i]);
        write_scratch("lines/hero.atlas", text);
        const fl_scene *scene = load_scene(folder_with("lines", "hero.json", "4.2"));
        const fl_region *region = scene->actors->figure.outfit.rig->attachments->sprites->region;
        assert_string_equal(region->page->name, "page.png");
        assert_point(region->at, 1, 2);
        assert_point(region->whole, 3, 1);
    }
}

TEST(a_broken_atlas_is_refused_by_line) {
    const char *cases[][2] = {
        {"page.png\na\nbounds: 0,0,4\n", "hero.atlas: line 3: expected 4 numbers"},
        {"page.png\na\nrotate: 45\n", "hero.atlas: line 3: expected true"},
        {"{\"frames\": {}}", "expected a Spine text atlas"},
        {"", "it is empty"},
    };
    const fl_load_def def = folder_with("broken", "hero.json", "4.2");
    for (int i = 0; i < FL_COUNT(cases); i++) {
        write_scratch("broken/hero.atlas", cases[i][0]);
        assert_contains(load_error(def), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_premultiplied_page_has_no_dark_rim),
        cmocka_unit_test(a_resized_page_is_scaled_to_its_declared_size),
        cmocka_unit_test(a_page_with_no_size_takes_its_image_s),
        cmocka_unit_test(a_missing_region_fails_only_when_drawn),
        cmocka_unit_test(a_failed_render_leaves_the_earlier_film_and_nothing_else),
        cmocka_unit_test(a_mesh_looks_the_same_however_it_is_packed),
        cmocka_unit_test(trimming_moves_neither_a_region_nor_a_mesh),
        cmocka_unit_test(a_screen_slot_fades_to_nothing_on_either_kind_of_page),
        cmocka_unit_test(an_odd_size_is_padded_and_said),
        cmocka_unit_test(slots_that_differ_by_a_trailing_space_both_draw),
        cmocka_unit_test(a_3_7_file_is_read_with_a_warning),
        cmocka_unit_test(the_atlas_is_found_by_the_skeleton_s_name),
        cmocka_unit_test(failing_that_by_its_regions_and_then_its_style),
        cmocka_unit_test(with_no_art_the_error_says_what_was_tried_and_posing_still_works),
        cmocka_unit_test(a_page_may_differ_in_letter_case_but_must_exist),
        cmocka_unit_test(loose_images_stand_in_for_an_atlas),
        cmocka_unit_test(an_atlas_has_pages_after_blank_lines_with_any_line_ending),
        cmocka_unit_test(a_broken_atlas_is_refused_by_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
