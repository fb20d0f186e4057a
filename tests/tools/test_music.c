// footlight-music, measured on what it writes.
#include "media/audio.h"
#include "support/audio.h"

static decoded_sound play(const char *notes, const char *name) {
    const run_result run =
        run_program("footlight-music", write_scratch("a.notes", notes), "-o", scratch(name));
    require(run.status == 0, "%s", run.err);
    enum { MOST = 10 * FL_SAMPLE_RATE };
    fl_error err = {0};
    decoded_sound sound = {.samples = TEST_NEW(fl_sample, MOST)};
    fl_audio *audio = fl_audio_open(scratch(name), 1, &err);
    assert_done(audio, err);
    sound.count = fl_audio_read(audio, sound.samples, MOST, &err);
    fl_audio_close(audio);
    return sound;
}

// The amplitude of one frequency, over 0.2 s.
static double strength(const decoded_sound *sound, double t, double hertz) {
    enum { SPAN = FL_SAMPLE_RATE / 5 };
    double real = 0, imaginary = 0;
    for (int i = 0; i < SPAN; i++) {
        const double value =
            sound->samples[fl_sample_at(t) + i].left * (1 - cos(2 * M_PI * i / SPAN));
        real += value * cos(2 * M_PI * hertz * fl_sample_time(i));
        imaginary += value * sin(2 * M_PI * hertz * fl_sample_time(i));
    }
    return 2 * hypot(real, imaginary) / SPAN;
}

TEST(each_instrument_plays_in_tune_and_in_time) {
    const char *instruments[] = {"box", "pluck", "pad"};
    for (int i = 0; i < FL_COUNT(instruments); i++) {
        const decoded_sound sound = play(format("tempo 120 # a bar is 2 s\nreverb 0\npart a %s\n"
                                                "a | . A4 | C#5+Bb3 - - . |",
                                                instruments[i]),
                                         "a.wav");
        assert_near(first_sound(&sound, 0, 1e-5), 1.01, 0.02);
        const double heard[][2] = {{1.5, 440}, {2.5, 554.37}, {2.5, 233.08}};
        for (int k = 0; k < FL_COUNT(heard); k++)
            for (int way = -1; way <= 1; way += 2)
                assert_true(strength(&sound, heard[k][0], heard[k][1]) >
                            10 * strength(&sound, heard[k][0], heard[k][1] * exp2(way / 12.0)));
        assert_near(fmax(level_of(&sound, 0, fl_sample_time(sound.count)) + 20,
                         20 * log10(peak_of(&sound)) + 1.5),
                    0, 0.01);
    }
}

TEST(a_loop_is_whole_bars_and_meets_itself) {
    const char *names[] = {"a.wav", "a.ogg"};
    for (int i = 0; i < FL_COUNT(names); i++) {
        const decoded_sound sound = play("tempo 120\nloop\npart a pad\na | . C3 | - - |", names[i]);
        assert_int_equal(sound.count, 4 * FL_SAMPLE_RATE);
        assert_near(level_of(&sound, 0, 0.1), level_of(&sound, 3.9, 4), 2);
        if (i == 0) // Opus blurs a file's two ends
            assert_near(sound.samples[0].left, sound.samples[sound.count - 1].left, 0.006);
    }
}

TEST(mistakes_are_named_with_their_line) {
    const char *cases[][2] = {
        {"tempi 3", "a.notes:1: unknown statement \"tempi\"; did you mean \"tempo\"?"},
        {"\ntempo 0", "a.notes:2: tempo: expected a number from 10 to 400"},
        {"\xef\xbb\xbftempo 90\r\nbeats 0\r\n", "a.notes:2: beats: expected a number"},
        {"part a boz", "did you mean \"box\"?"},
        {"part a box gain", "expected part NAME INSTRUMENT"},
        {"part a box\nb | C4", "unknown part \"b\""},
        {"part a box\na | H4", "found \"H4\""},
        {"part a box\na | C4+", "found \"C4+\""},
        {"part a box\npart b pad\na | C4 | C4\nb | C4", "\"b\" has 1 bars, but \"a\" has 2"},
        {"part a box\na | . -", "no notes"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const run_result run = run_program("footlight-music", write_scratch("a.notes", cases[i][0]),
                                           "-o", scratch("bad.wav"));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_instrument_plays_in_tune_and_in_time),
        cmocka_unit_test(a_loop_is_whole_bars_and_meets_itself),
        cmocka_unit_test(mistakes_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
