// Music's ducking and ending, measured on decoded films.
#include "support/audio.h"
#include "support/blocks.h"

#define CAST "'size': [16, 16], 'fps': 4, 'cast': {'a': {" BLOCK "}}, "
// Wholly to the left, so that taking the right from the left leaves it without the voice.
#define MUSIC "'file': 'tone.wav', 'bus': 'music', 'balance': -1"

// In dB against the tone's own level, over 10 ms.
static double music_at(const decoded_sound *sound, double t) {
    double sum = 0;
    for (int64_t i = fl_sample_at(t - 0.005); i < fl_sample_at(t + 0.005); i++)
        sum += pow(sound->samples[i].left - sound->samples[i].right, 2);
    return fl_decibels(sum / 480) - fl_decibels(0.1 * 0.1 / 2);
}

static decoded_sound hear(const char *fields) {
    write_tone("tone.wav", 0, 12, 0.1);
    return decode_sound(render_blocks("film.mov", fields));
}

TEST(music_is_down_before_a_line_begins_and_stays_down_between_close_ones) {
    const struct {
        const char *field;
        double depth;
    } cases[] = {{"", 9}, {", 'duck': 20", 20}, {", 'duck': 0", 0}};
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const char *fields = format(CAST "'duration': 12, 'sounds': [{" MUSIC "%s}], 'beats': ["
                                         "{'t': 1, 'who': 'a', 'do': 'say', 'text': 'Hello'},"
                                         "{'t': 2.8, 'who': 'a', 'do': 'say', 'text': 'Hello'},"
                                         "{'t': 7, 'who': 'a', 'do': 'say', 'text': 'Hello'}]",
                                    cases[i].field);
        const decoded_sound sound = hear(fields);
        const double down[] = {1, 1.3, 2.2, 3, 7}, up[] = {0.55, 4.6, 6.55, 9, 11.9};
        for (int k = 0; k < FL_COUNT(down); k++) {
            assert_near(music_at(&sound, down[k]), -cases[i].depth, 0.05);
            assert_near(music_at(&sound, up[k]), 0, 0.05);
        }
        for (int k = 2; k < 900; k++)
            assert_near(music_at(&sound, k / 100.0), music_at(&sound, (k + 1) / 100.0),
                        cases[i].depth / 25 + 0.01);
    }
}

TEST(music_fades_out_with_the_film_and_does_not_lengthen_it) {
    const decoded_sound sound = hear(CAST "'sounds': [{" MUSIC "}], 'camera': [{'t': 6, 'x': 0}]");
    assert_int_equal(sound.count, 6 * FL_SAMPLE_RATE);
    assert_near(music_at(&sound, 3.45), 0, 0.05);
    assert_near(music_at(&sound, 4.75), -6.02, 0.05);
    assert_true(music_at(&sound, 5.95) < -50);
    const decoded_sound chopped =
        hear(CAST "'duration': 6, 'sounds': [{" MUSIC ", 'fade-out': 0}]");
    assert_near(music_at(&chopped, 5.95), 0, 0.05);
    const decoded_sound brief =
        hear(CAST "'duration': 3, 'sounds': [{" MUSIC ", 'to': 2, 'loop': true}]");
    assert_near(music_at(&brief, 0.95), 0, 0.05);
    assert_near(music_at(&brief, 1.5), -6.02, 0.05);
    assert_int_equal(hear(CAST "'sounds': [{" MUSIC "}]").count, 12 * FL_SAMPLE_RATE);
}

TEST(a_voice_cannot_duck_under_itself) {
    const char *score =
        write_block_score(CAST "'sounds': [{'effect': 'sigh', 'bus': 'voice', 'duck': 3}]");
    const char *message = load_error((fl_load_def){.path = score});
    assert_contains(message, "sounds[0].duck: a sound on the voice bus");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(music_is_down_before_a_line_begins_and_stays_down_between_close_ones),
        cmocka_unit_test(music_fades_out_with_the_film_and_does_not_lengthen_it),
        cmocka_unit_test(a_voice_cannot_duck_under_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
