// What each format holds once it is decoded.
#include "bake/still.h"
#include "support/films.h"

enum { WIDTH = 128, HEIGHT = 64 };

static const fl_color clear = {0}, slate = {0.2, 0.2, 0.4, 1};
static const uint32_t bars[] = {0xffffffff, 0xffffff00, 0xff00ffff, 0xff00ff00,
                                0xffff00ff, 0xffff0000, 0xff0000ff, 0xff208040};

static reel colour_bars(int width, int height) {
    fl_image *image = flat_image(FL_COUNT(bars), 1, 0);
    memcpy(image->pixels, bars, sizeof bars);
    image->filter = FL_FILTER_NEAREST;
    reel source = {.picture = blank_picture(width, height, slate)};
    source.picture.backdrop = image;
    return source;
}

// A soft orange disc that starts at x = 32.
static reel moving_disc(fl_color background, double speed) {
    reel source = {.picture = blank_picture(WIDTH, HEIGHT, background), .speed = speed};
    add_sprite(&source.picture, soft_disc(48), (fl_vec2){32, 32}, (fl_vec2){48, 48}, 0)->light =
        (fl_color){1, 0.5, 0, 1};
    return source;
}

static size_t find(fl_bytes file, const char *text) {
    size_t at = 0;
    while (at < file.size && strncmp(file.data + at, text, strlen(text)) != 0)
        at++;
    require(at < file.size, "the file has no \"%s\"", text);
    return at;
}

TEST(an_odd_size_is_padded_to_even_with_a_note) {
    reel source = colour_bars(129, 47);
    const fl_film_def def = reel_film(&source, "odd.mp4", 2);
    const decoded_film film = bake_and_decode(&def);
    assert_true(film.width == 130 && film.height == 48);
    assert_contains(source.remark, "129x47 is padded to 130x48");
    assert_pixel(pixel_at(&film.frames[0].image, 129, 47), bars[7], 4);
}

TEST(other_formats_keep_an_odd_or_tiny_size) {
    const char *names[] = {"odd.y4m", "odd.webm", "odd.mov", "odd.gif"};
    for (int i = 0; i < 2 * FL_COUNT(names); i++) {
        reel source = colour_bars(i % 2 ? 129 : 1, i % 2 ? 47 : 1);
        const fl_film_def def = reel_film(&source, names[i / 2], 2);
        const decoded_film film = bake_and_decode(&def);
        assert_true(film.width == def.width && film.height == def.height);
        assert_pixel(pixel_at(&film.frames[1].image, def.width - 1, def.height - 1),
                     bars[i % 2 ? 7 : 4], 4);
    }
}

TEST(decoded_bars_match_the_png_and_are_tagged_bt709) {
    reel source = colour_bars(WIDTH, HEIGHT);
    fl_error err = {0};
    assert_done(fl_still_bake(&source.picture, WIDTH, HEIGHT, scratch("bars.png"), &err), err);
    const fl_image still = load_image(scratch("bars.png"));
    const char *names[] = {"bars.MP4", "bars.webm", "bars.mov", "bars.y4m"};
    const char *codecs[] = {"h264", "vp9", "prores", "rawvideo"};
    for (int i = 0; i < FL_COUNT(names); i++) {
        const fl_film_def def = reel_film(&source, names[i], 2);
        const decoded_film film = bake_and_decode(&def);
        assert_string_equal(film.codec, codecs[i]);
        require(film.bt709 || i == 3, "%s is not tagged", names[i]); // Y4M has no such tag
        for (int x = 8; x < WIDTH; x += 16)
            assert_pixel(pixel_at(&film.frames[1].image, x, 30), pixel_at(&still, x, 30), 3);
    }
}

TEST(a_transparent_mp4_is_yuv420p_over_black) {
    reel source = moving_disc(clear, 0);
    const fl_film_def def = reel_film(&source, "disc.mp4", 2);
    const decoded_film film = bake_and_decode(&def);
    assert_string_equal(film.pixel_format, "yuv420p");
    assert_contains(source.remark, "over black");
    const fl_image painted = paint_picture(&source.picture, WIDTH, HEIGHT);
    for (int x = 0; x < WIDTH; x++)
        assert_pixel(pixel_at(&film.frames[0].image, x, 32), pixel_at(&painted, x, 32) | 0xff000000,
                     16);
}

TEST(frames_keep_their_order_and_times_at_a_fractional_rate) {
    const char *names[] = {"ntsc.mp4", "ntsc.webm", "ntsc.mov", "ntsc.y4m"};
    for (int i = 0; i < FL_COUNT(names); i++) {
        reel source = moving_disc(slate, 12);
        fl_film_def def = reel_film(&source, names[i], 7);
        def.first = 2;
        def.rate = (fl_rate){30000, 1001};
        const decoded_film film = bake_and_decode(&def);
        assert_int_equal(film.frame_count, 5);
        for (int f = 0; f < 5; f++) {
            assert_near(film.frames[f].time, fl_frame_time(def.rate, f), 1e-3);
            assert_pixel(pixel_at(&film.frames[f].image, 32 + 12 * (f + 2), 32), 0xffff8000, 20);
        }
    }
}

TEST(an_mp4_has_its_index_first_and_the_settings_asked_for) {
    reel source = moving_disc(slate, 4);
    fl_film_def def = reel_film(&source, "settings.mp4", 3);
    def.preset = "ultrafast";
    def.crf = 31.5;
    bake_and_decode(&def);
    const fl_bytes file = read_file(def.path);
    assert_true(find(file, "moov") < find(file, "mdat"));
    assert_true(find(file, "cabac=0") < find(file, "crf=31.5"));
}

TEST(webm_and_mov_keep_straight_alpha) {
    const char *names[] = {"alpha.webm", "alpha.mov"};
    for (int i = 0; i < FL_COUNT(names); i++) {
        reel source = moving_disc(clear, 0);
        const fl_film_def def = reel_film(&source, names[i], 2);
        const fl_image got = bake_and_decode(&def).frames[1].image;
        const fl_image painted = paint_picture(&source.picture, WIDTH, HEIGHT);
        for (int x = 0; x < WIDTH; x++) {
            const uint32_t alpha = pixel_at(&painted, x, 32) >> 24;
            assert_near(pixel_at(&got, x, 32) >> 24, alpha, i ? 1 : 8);
            if (alpha > 64)
                assert_pixel(pixel_at(&got, x, 32) & 0xffffff, 0xff8000, 10);
        }
    }
}

TEST(gif_delays_add_up_and_none_is_too_short) {
    const int rates[] = {24, 30, 50, 60, 144};
    for (int i = 0; i < FL_COUNT(rates); i++) {
        reel source = moving_disc(slate, 0.5);
        fl_film_def def = reel_film(&source, "loop.gif", rates[i]);
        def.rate.num = rates[i];
        const decoded_film film = bake_and_decode(&def);
        assert_int_equal(film.frame_count, fl_mini(rates[i], 50));
        assert_int_equal(source.log.warnings, rates[i] > 50);
        double sum = 0;
        for (int f = 0; f < film.frame_count; f++) {
            assert_near(film.frames[f].duration, 1.0 / film.frame_count, 0.0099);
            sum += film.frames[f].duration;
        }
        assert_near(sum, 1, 1e-9);
    }
}

TEST(a_gif_of_few_colours_is_exact_and_leaves_no_trail) {
    for (int transparent = 0; transparent < 2; transparent++) {
        reel source = moving_disc(transparent ? clear : slate, 9);
        const fl_film_def def = reel_film(&source, "disc.gif", 16); // the disc leaves the frame
        const decoded_film film = bake_and_decode(&def);
        assert_int_equal(film.frame_count, 16);
        for (int f = 0; f < film.frame_count; f++) {
            const fl_image want = paint_picture(&source.picture, WIDTH, HEIGHT);
            source.picture.camera.centre.x -= source.speed;
            for (int i = 0; i < WIDTH * HEIGHT; i++) {
                const uint32_t got = film.frames[f].image.pixels[i];
                if (want.pixels[i] >> 24 < 128)
                    assert_int_equal(got >> 24, 0);
                else
                    assert_pixel(got, transparent ? 0xffff8000 : want.pixels[i], transparent);
            }
        }
    }
}

// Noise has too many colours for the palette's bins, and fills the LZW table many times over.
TEST(a_gif_of_many_colours_stays_close) {
    enum { SIDE = 256 };
    fl_random random = {1};
    fl_image *noise = flat_image(SIDE, SIDE, 0);
    for (int i = 0; i < SIDE * SIDE; i++)
        noise->pixels[i] = 0xff000000 | ((uint32_t)fl_random_bits(&random) & 0x3f7f3f);
    reel source = {.picture = blank_picture(SIDE, SIDE, slate)};
    source.picture.backdrop = noise;
    const fl_film_def def = reel_film(&source, "noise.gif", 1);
    const fl_image got = bake_and_decode(&def).frames[0].image;
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_pixel(got.pixels[i], noise->pixels[i], 14);
}

TEST(pngs_are_numbered_by_frame) {
    reel source = moving_disc(clear, 2);
    fl_film_def def = reel_film(&source, "#1 100%d-###.png", 12);
    def.first = 9;
    fl_error err = {0};
    assert_done(fl_film_bake(&def, &err), err);
    assert_false(fl_is_file(scratch("#1 100%d-008.png")));
    for (int frame = 9; frame < 12; frame++) {
        const fl_image image = load_image(scratch(format("#1 100%%d-%03d.png", frame)));
        assert_pixel(pixel_at(&image, 32 + 2 * frame, 32), 0xffff8000, 0);
        assert_pixel(pixel_at(&image, 0, 0), 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_odd_size_is_padded_to_even_with_a_note),
        cmocka_unit_test(other_formats_keep_an_odd_or_tiny_size),
        cmocka_unit_test(decoded_bars_match_the_png_and_are_tagged_bt709),
        cmocka_unit_test(a_transparent_mp4_is_yuv420p_over_black),
        cmocka_unit_test(frames_keep_their_order_and_times_at_a_fractional_rate),
        cmocka_unit_test(an_mp4_has_its_index_first_and_the_settings_asked_for),
        cmocka_unit_test(webm_and_mov_keep_straight_alpha),
        cmocka_unit_test(gif_delays_add_up_and_none_is_too_short),
        cmocka_unit_test(a_gif_of_few_colours_is_exact_and_leaves_no_trail),
        cmocka_unit_test(a_gif_of_many_colours_stays_close),
        cmocka_unit_test(pngs_are_numbered_by_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
