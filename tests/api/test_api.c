#include "footlight/footlight.h"
#include "support/blocks.h"
#include "support/video.h"
#include "support/walkers.h"

#include <pthread.h>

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

static const char *write_talk(void) {
    return write_block_score("'size': [32, 16], 'fps': 5, 'cast': {'a': {" BLOCK "}, 'b': {" BLOCK
                             ", 'at': [90, 0]}},"
                             "'beats': [{'who': 'a', 'do': 'say', 'text': 'She sells fish.'}],"
                             "'invariants': [{'check': 'overlap', 'who': 'a', 'with': 'b'}]");
}

struct checking {
    const char *score, *folder;
    footlight_status status;
};

static void *open_and_check(void *context) {
    struct checking *job = context;
    footlight_film *film;
    footlight_open(job->score, NULL, &film);
    job->status = footlight_check(film, job->folder);
    footlight_close(film);
    return NULL;
}

TEST(films_on_two_threads_write_the_command_s_proof) {
    const char *score = write_talk();
    assert_int_equal(footlight("check", score, "--proof", scratch("command")).status, 0);
    struct checking jobs[] = {{score, scratch("one"), FOOTLIGHT_BAD_INPUT},
                              {score, scratch("two"), FOOTLIGHT_BAD_INPUT}};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, open_and_check, &jobs[0]), 0);
    open_and_check(&jobs[1]);
    pthread_join(other, NULL);
    const char *files[] = {"invariants", "geometry", "levels", "trace"};
    for (int i = 0; i < FL_COUNT(jobs); i++) {
        assert_int_equal(jobs[i].status, FOOTLIGHT_OK);
        for (int k = 0; k < FL_COUNT(files); k++)
            assert_string_equal(read_file(format("%s/%s.json", jobs[i].folder, files[k])).data,
                                read_file(scratch(format("command/%s.json", files[k]))).data);
    }
}

TEST(speech_leaves_the_host_s_random_numbers_alone) {
    const char *score = write_talk();
    srandom(7);
    const long expected = random();
    srandom(7);
    footlight_film *film;
    assert_int_equal(footlight_open(score, NULL, &film), FOOTLIGHT_OK);
    footlight_close(film);
    assert_int_equal(random(), expected);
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
        cmocka_unit_test(films_on_two_threads_write_the_command_s_proof),
        cmocka_unit_test(speech_leaves_the_host_s_random_numbers_alone),
        cmocka_unit_test(a_film_that_fails_to_open_keeps_saying_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
