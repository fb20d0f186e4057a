// What is heard, measured on decoded films and on the mix itself.
#include "sound/mix.h"
#include "speech/speech.h"
#include "support/audio.h"
#include "support/blocks.h"
#include "support/pictures.h"
#include "support/video.h"
#include "support/walkers.h"

#include <unistd.h>

#define SMALL "'size': [32, 32], 'fps': 24, 'set': {'background': 'black'}, "
#define ALONE SMALL "'cast': {'a': {" BLOCK "}}, "

// MOV's sound is lossless.
static decoded_sound hear(const char *fields) {
    return decode_sound(render_blocks("film.mov", fields));
}

static decoded_sound mix_down(fl_soundtrack track, int64_t first, int count) {
    fl_error err = {0};
    const decoded_sound sound = {.samples = TEST_NEW(fl_sample, count), .count = count};
    fl_sample *const buses[FL_BUS_COUNT + 1] = {[FL_BUS_MIX] = sound.samples};
    fl_mixdown *mix = fl_mixdown_new(&track, first, &err);
    assert_done(mix && fl_mixdown_read(mix, buses, count, &err), err);
    fl_mixdown_free(mix);
    return sound;
}

static decoded_sound play_effect(fl_effect effect, uint64_t seed, double seconds) {
    fl_sound sound = {.source = {.effect = effect, .pitch = 1, .length = fl_effects[effect].length},
                      .to = INFINITY,
                      .seed = seed};
    return mix_down((fl_soundtrack){&sound, 1, seconds}, 0, (int)fl_sample_at(seconds));
}

static bool sound_alike(const fl_sample *a, const fl_sample *b, int count) {
    for (int i = 0; i < count; i++)
        if (a[i].left != b[i].left || a[i].right != b[i].right)
            return false;
    return true;
}

static double first_flash(const decoded_film *film) {
    for (int i = 0; i < film->frame_count; i++)
        if ((pixel_at(&film->frames[i].image, 0, 0) & 0xff) > 128)
            return film->frames[i].time;
    return NAN;
}

TEST(a_click_is_within_a_millisecond_of_its_flash) {
    const char *formats[][2] = {{"a.mp4", "aac"}, {"a.webm", "opus"}, {"a.mov", "pcm_s24le"}};
    write_tone("tick.wav", 0, 0.01, 0.7);
    for (int i = 0; i < FL_COUNT(formats); i++) {
        const char *path = render_blocks(
            formats[i][0], ALONE "'duration': 2.5, 'sounds': [{'t': 2, 'file': 'tick.wav'}],"
                                 "'titles': [{'from': 2, 'to': 2.2, 'background': 'white'}]");
        const decoded_film film = decode_film(path);
        const decoded_sound sound = decode_sound(path);
        assert_string_equal(sound.codec, formats[i][1]);
        assert_near(first_flash(&film), 2, 1e-4);
        assert_near(first_sound(&sound, 0, 0.3), 2, 0.001);
        assert_near(film.duration, 2.5, i == 1 ? 0.008 : 1e-4); // WebM counts Opus's priming
    }
}

TEST(a_hundred_lines_in_a_row_do_not_drift) {
    write_tone("line.wav", 0.1, 0.41, 0.3);
    const char *beats = "{'who': 'a', 'do': 'say', 'audio': 'line.wav', 'after': 0.1}";
    const char *all = beats;
    for (int i = 1; i < 100; i++)
        all = format("%s, %s", all, beats);
    const char *path = render_blocks("film.mp4", format(ALONE "'beats': [%s]", all));
    const decoded_sound sound = decode_sound(path);
    const json_t *first = json_at(read_json(scratch("film.proof/levels.json")), "films.0.lines.0");
    const double period = number_at(first, "end"), last = 99 * period + 0.1;
    assert_near(period, 0.51, 0.0011);
    assert_near(first_sound(&sound, last - 0.05, 0.07), last, 0.001);
    assert_near(level_of(&sound, last, 100 * period), -20, 0.2);
}

TEST(a_silent_film_has_no_audio_stream) {
    const char *fields =
        "'size': [32, 32], 'fps': 30, 'duration': 0.3333, 'sounds': [{'t': 1, 'effect': 'click'}],"
        "'cast': {'a': {" BLOCK ", 'foley': {'tap': 'click'}}}";
    const decoded_film film = decode_film(render_blocks("film.mp4", fields));
    assert_int_equal(film.stream_count, 1);
    assert_int_equal(film.frame_count, 10);
    assert_near(film.duration, 1 / 3.0, 1e-4);
    assert_false(fl_is_file(scratch("film.proof/levels.json")));
}

TEST(every_voice_starts_on_its_beat_at_its_level) {
    for (int i = 0; i < FL_SPEAKER_COUNT; i++) {
        const decoded_sound sound = hear(format(
            SMALL "'cast': {'a': {" BLOCK ", 'voice': '%s'}}, 'beats': [{'t': 0.31, 'who': 'a', "
                  "'do': 'say', 'text': 'Come *here*.', 'gain': -8}]",
            fl_speaker_names[i]));
        const json_t *line =
            json_at(read_json(scratch("film.proof/levels.json")), "films.0.lines.0");
        assert_near(first_sound(&sound, 0, 0.0005), 0.311, 0.0011);
        assert_near(level_of(&sound, 0.31, number_at(line, "end")), -28, 0.1);
        assert_near(number_at(line, "rms"), -28, 0.1);
    }
}

// The lag, in seconds, at which the middle of a line is most like itself. Keeping to an octave
// below `longest` leaves out multiples of the period.
static double period_of(fl_wave wave, double longest) {
    int best = 0;
    double most = 0;
    for (int lag = (int)(wave.rate * longest / 2); lag < wave.rate * longest; lag++) {
        double sum = 0;
        for (int i = wave.count / 3; i < 2 * wave.count / 3; i++)
            sum += (double)wave.samples[i] * wave.samples[i + lag];
        best = sum > most ? lag : best;
        most = fmax(most, sum);
    }
    return (double)best / wave.rate;
}

static fl_speech say(const char *text, fl_voice voice) {
    fl_error err = {0};
    fl_speech speech = {.voice = voice};
    assert_done(fl_speech_parse(&speech, text, test_arena(), &err) &&
                    fl_speech_voice(&speech, test_arena(), &speech.wave, test_arena(), &err),
                err);
    return speech;
}

TEST(pitch_and_rate_are_independent_in_every_voice) {
    for (fl_speaker speaker = 0; speaker < FL_SPEAKER_COUNT; speaker++) {
        const fl_speech plain = say("no more moon", (fl_voice){speaker, 1, 1, false});
        const fl_speech high = say("no more moon", (fl_voice){speaker, 1.3, 1, false});
        const fl_speech quick = say("no more moon", (fl_voice){speaker, 1, 1.3, false});
        const double period = period_of(plain.wave, speaker == FL_SPEAKER_SLT ? 0.009 : 0.013);
        assert_near(period / period_of(high.wave, 1.25 * period), 1.3, 0.12);
        assert_near(period / period_of(quick.wave, 1.25 * period), 1, 0.12);
        assert_near(plain.words[2].end / high.words[2].end, 1, 0.05);
        assert_near(plain.words[2].end / quick.words[2].end, 1.3, 0.05);
    }
}

TEST(a_line_voiced_again_has_the_same_samples) {
    const fl_speech first = say("She sells shells.", (fl_voice){FL_SPEAKER_SLT, 1, 1, false});
    fl_sound sound = {.source = {.speech = &first, .pitch = 1, .length = 1}, .to = INFINITY};
    const decoded_sound kept = mix_down((fl_soundtrack){&sound, 1, 1}, 0, FL_SAMPLE_RATE);
    fl_speech bare = first;
    bare.wave = (fl_wave){0};
    sound.source.speech = &bare;
    const decoded_sound again = mix_down((fl_soundtrack){&sound, 1, 1}, 0, FL_SAMPLE_RATE);
    assert_true(peak_of(&kept) > 0.1 && sound_alike(kept.samples, again.samples, kept.count));
}

TEST(a_file_loops_fades_and_stops) {
    write_tone("tone.wav", 0, 0.25, 0.5);
    write_tone("late.wav", 0.5, 0.25, 0.5);
    const double full = fl_decibels(0.5 * 0.5 / 2);
    const decoded_sound sound =
        hear(ALONE "'duration': 4, 'sounds': ["
                   "{'t': 0.5, 'to': 2.5, 'file': 'tone.wav', 'loop': true, 'gain': -6, 'fade-in': "
                   "0.5, 'fade-out': 0.5},"
                   "{'t': 3, 'file': 'late.wav', 'offset': 0.3, 'pitch': 0.5, 'bus': 'music'}]");
    assert_near(level_of(&sound, 0, 0.5), -120, 0);
    assert_near(level_of(&sound, 0.74, 0.76), full - 12, 0.2);
    assert_near(level_of(&sound, 1, 2), full - 6, 0.05);
    assert_near(level_of(&sound, 2.24, 2.26), full - 12, 0.2);
    assert_near(first_sound(&sound, 2.5, 0.1), 3.7, 0.001);
}

TEST(the_limiter_lets_nothing_clip_and_then_lets_go) {
    write_tone("tone.wav", 0, 0.25, 0.5);
    const char *fields = ALONE
        "'duration': 2, 'sounds': [{'file': 'tone.wav', 'loop': true, 'gain': -6},"
        "{'t': 0.5, 'effect': 'thump', 'gain': 30}, {'t': 0.7, 'effect': 'click', 'gain': 40}]";
    const decoded_sound exact = hear(fields),
                        coded = decode_sound(render_blocks("film.mp4", fields));
    assert_near(peak_of(&exact), fl_amplitude(FL_MIX_CEILING), 1e-5);
    assert_true(peak_of(&coded) < 1);
    assert_near(level_of(&exact, 1.5, 1.9), level_of(&exact, 0.05, 0.45), 0.01);
}

TEST(a_range_of_frames_has_exactly_its_slice) {
    const decoded_sound whole =
        hear(SMALL "'duration': 3, 'cast': {'a': {" BLOCK
                   ", 'foley': {'tap': {'effect': 'jingle', 'gain': 25}},"
                   "'timeline': [{'clip': 'tap', 'loop': true}]}}, 'sounds': [{'effect': 'wind'}],"
                   "'beats': [{'t': 1, 'who': 'a', 'do': 'say', 'text': 'Over the edge.'}]");
    assert_int_equal(
        footlight("render", scratch("score.json"), "-o", scratch("part.mov"), "--frames", "33:56")
            .status,
        0);
    const decoded_sound part = decode_sound(scratch("part.mov"));
    assert_int_equal(part.count, FL_SAMPLE_RATE);
    assert_true(sound_alike(part.samples, whole.samples + 33 * FL_SAMPLE_RATE / 24, part.count));
    assert_int_equal(part.subtitle_count, 1);
    assert_near(part.subtitles[0].from, 0, 0);
    assert_near(part.subtitles[0].to, whole.subtitles[0].to - 33 / 24.0, 0.0011);
}

TEST(foley_falls_on_its_event_and_not_on_a_frame) {
    const decoded_sound sound =
        hear(SMALL "'duration': 2, 'cast': {'a': {" BLOCK ", 'foley': {'tap': 'click'},"
                   "'timeline': [{'t': 0.013, 'clip': 'tap', 'loop': true}]}}");
    assert_near(first_sound(&sound, 0, 0.01), 0.263, 0.0002);
    assert_near(first_sound(&sound, 1, 0.01), 1.263, 0.0002);
    assert_false(
        sound_alike(sound.samples + fl_sample_at(0.263), sound.samples + fl_sample_at(1.263), 100));
}

TEST(feet_are_heard_as_they_land) {
    write_biped("biped.json", true);
    const char *score =
        write_score("walk.json",
                    "'skeleton': 'biped.json', " BIPED_ROLES ", 'foley': {'touch-down': 'step'},"
                    "'path': [{'t': 1, 'x': 0}, {'t': 3, 'x': 150}]",
                    "'duration': 3");
    assert_int_equal(footlight("check", score, "--proof", scratch("walk")).status, 0);
    const json_t *buses = json_at(read_json(scratch("walk/levels.json")), "films.0.buses");
    assert_near(number_at(buses, "effects.rms"), -31, 4);
    assert_near(number_at(buses, "voice.rms"), -120, 0);
}

TEST(spine_event_audio_has_its_volume_and_balance) {
    const char *fields = SMALL "'cast': {'a': {" BLOCK ", 'timeline': [{'clip': 'ring'}]}}";
    const run_result missing =
        footlight("render", write_block_score(fields), "-o", scratch("film.mov"));
    assert_int_equal(missing.status, 0);
    assert_contains(missing.err, "the event \"bell\" is silent: there is no file bell.wav");
    write_tone("audio/bell.wav", 0, 0.2, 0.6);
    const decoded_sound sound = hear(fields);
    const fl_sample crest = sound.samples[fl_sample_at(0.35)];
    assert_near(crest.left, 0.3, 0.005);
    assert_near(crest.right, 0, 0);
}

TEST(effects_vary_by_seed_about_their_usual_level) {
    for (fl_effect effect = 0; effect < FL_EFFECT_COUNT; effect++) {
        const bool endless = isinf(fl_effects[effect].length);
        const double length = endless ? 10 : fl_effects[effect].length;
        const decoded_sound one = play_effect(effect, 1, length),
                            two = play_effect(effect, 2, length);
        double level = level_of(&one, 0, length);
        for (int ms = 0; !endless && ms + 50 <= 1000 * length; ms += 2)
            level = fmax(level, level_of(&one, ms / 1000.0, ms / 1000.0 + 0.05));
        require(level < -19 && level > (effect == FL_EFFECT_CLICK ? -28 : -21.2),
                "%s is at %g dBFS", fl_effects[effect].name, level);
        assert_true(peak_of(&one) < 0.8);
        assert_false(sound_alike(one.samples, two.samples, one.count));
        assert_true(endless || level_of(&one, length - 0.002, length) < -70);
    }
}

TEST(a_file_cut_short_plays_as_far_as_it_goes) {
    assert_int_equal(truncate(write_tone("cut.wav", 0, 1, 0.5), 44 + 44100 + 1), 0);
    const fl_scene *scene = load_blocks(ALONE "'sounds': [{'file': 'cut.wav'}]");
    assert_near(scene->sounds[0].source.length, 0.5, 0.001);
}

TEST(only_plain_audio_files_are_read) {
    write_tone("tone.wav", 0, 0.25, 0.5);
    write_scratch("list.m3u8",
                  "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\ntone.wav\n#EXT-X-ENDLIST\n");
    write_scratch("joined.wav", "ffconcat version 1.0\nfile tone.wav\n");
    write_scratch("empty.wav", "");
    const char *cases[][2] = {{"list.m3u8", "not audio"},
                              {"joined.wav", "not audio"},
                              {"empty.wav", "not audio"},
                              {"block.png", "not audio"},
                              {"concat:tone.wav", "there is no file"}};
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const char *message = load_error((fl_load_def){
            .path = write_block_score(format(ALONE "'sounds': [{'file': '%s'}]", cases[i][0]))});
        assert_contains(message, "sounds[0].file");
        assert_contains(message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_is_within_a_millisecond_of_its_flash),
        cmocka_unit_test(a_hundred_lines_in_a_row_do_not_drift),
        cmocka_unit_test(a_silent_film_has_no_audio_stream),
        cmocka_unit_test(every_voice_starts_on_its_beat_at_its_level),
        cmocka_unit_test(pitch_and_rate_are_independent_in_every_voice),
        cmocka_unit_test(a_line_voiced_again_has_the_same_samples),
        cmocka_unit_test(a_file_loops_fades_and_stops),
        cmocka_unit_test(the_limiter_lets_nothing_clip_and_then_lets_go),
        cmocka_unit_test(a_range_of_frames_has_exactly_its_slice),
        cmocka_unit_test(foley_falls_on_its_event_and_not_on_a_frame),
        cmocka_unit_test(feet_are_heard_as_they_land),
        cmocka_unit_test(spine_event_audio_has_its_volume_and_balance),
        cmocka_unit_test(effects_vary_by_seed_about_their_usual_level),
        cmocka_unit_test(a_file_cut_short_plays_as_far_as_it_goes),
        cmocka_unit_test(only_plain_audio_files_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
