#include "footlight/footlight.h"
#include "support/video.h"
#include "support/walkers.h"

TEST(a_score_is_stepped_painted_rendered_and_checked) {
    write_biped("biped.json", true);
    const char *actor = "'skeleton': 'biped.json', 'path': [{'x': 0}, {'t': 1, 'x': 100}]";
    const char *top = "'size': [32, 16], 'fps': 10, 'set': {'background': '#336699'}, "
                      "'invariants': [{'check': 'foot-skate'}]";
    footlight_film *film;
    assert_int_equal(footlight_open(write_score("score.json", actor, top), NULL, &film),
                     FOOTLIGHT_OK);
    assert_true(footlight_width(film) == 32 && footlight_height(film) == 16 &&
                footlight_frame_count(film) == 10 && footlight_fps(film) == 10);
    double hips[6];
    assert_int_equal(footlight_seek(film, 4), FOOTLIGHT_OK);
    assert_int_equal(footlight_seek(film, 10), FOOTLIGHT_BAD_INPUT);
    assert_int_equal(footlight_bone(film, "a", "hipz", hips), FOOTLIGHT_BAD_INPUT);
    assert_contains(footlight_message(film), "did you mean \"hips\"?");
    uint32_t pixels[32 * 16];
    assert_int_equal(footlight_paint(film, pixels), FOOTLIGHT_OK);
    assert_int_equal(pixels[100], 0xff336699);
    assert_int_equal(footlight_render(film, scratch("film.mp4")), FOOTLIGHT_OK);
    assert_int_equal(decode_film(scratch("film.mp4")).frame_count, 10);
    assert_int_equal(footlight_check(film, scratch("proof")), FOOTLIGHT_CHECK_FAILED);
    assert_contains(footlight_message(film), "score.json:a:foot-skate");
    assert_true(fl_is_file(scratch("proof/invariants.json")));
    assert_int_equal(footlight_bone(film, "a", "hips", hips), FOOTLIGHT_OK);
    assert_near(hips[4], 40, 1e-9);
    footlight_close(film);
}

TEST(a_film_that_fails_to_open_keeps_saying_why) {
    footlight_film *film;
    assert_int_equal(footlight_open(scratch("absent.json"), NULL, &film), FOOTLIGHT_BAD_INPUT);
    assert_int_equal(footlight_render(film, scratch("film.mp4")), FOOTLIGHT_BAD_INPUT);
    assert_contains(footlight_message(film), "absent.json");
    assert_int_equal(footlight_frame_count(film), 0);
    footlight_close(film);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_score_is_stepped_painted_rendered_and_checked),
        cmocka_unit_test(a_film_that_fails_to_open_keeps_saying_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
