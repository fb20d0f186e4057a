// Shards and their joining, drafts and stats, through the real command line.
#include "support/audio.h"
#include "support/blocks.h"
#include "support/video.h"

#include <unistd.h>

// 74 frames, whose shards end between samples. Its level is a warning, to give proof a problem.
static const char *write_film(const char *fields) {
    return write_block_score(format(
        "'size': [48, 32], 'fps': '30000/1001', 'duration': 2.47, %s"
        "'cast': {'a': {" BLOCK ", 'voice': 'kal', 'timeline': [{'clip': 'nod', 'loop': true}]}},"
        "'beats': [{'t': 0.5, 'who': 'a', 'do': 'say', 'text': 'Over *both* seams we go'}],"
        "'sounds': [{'effect': 'wind', 'bus': 'music'}],"
        "'invariants': [{'check': 'level', 'bus': 'voice', 'max': -60, 'severity': 'warn'}]",
        fields));
}

#define SUCCEED(...) succeeded(footlight(__VA_ARGS__))

static void require_same_bytes(const char *path, const char *other) {
    require(same_bytes(read_file(scratch(path)), read_file(scratch(other))), "%s is not %s", path,
            other);
}

static void require_same_sound(const char *path, const char *other) {
    const decoded_sound a = decode_sound(path), b = decode_sound(other);
    assert_true(a.count > 2 * FL_SAMPLE_RATE && a.count == b.count);
    assert_memory_equal(a.samples, b.samples, (size_t)a.count * sizeof *a.samples);
    assert_true(a.subtitle_count == 1 && b.subtitle_count == 1);
    assert_string_equal(a.subtitles->text, b.subtitles->text);
    assert_true(a.subtitles->from == b.subtitles->from && a.subtitles->to == b.subtitles->to);
}

// Its frames are the shards' own, at the whole film's times.
static void require_copied(const char *joined, const char *whole, const char *const *shards,
                           int count) {
    const decoded_film film = decode_film(joined), model = decode_film(whole);
    assert_int_equal(film.frame_count, model.frame_count);
    assert_near(film.duration, model.duration, 1e-3);
    assert_true(film.bt709 && strcmp(film.pixel_format, model.pixel_format) == 0);
    int at = 0;
    for (int s = 0; s < count; s++) {
        const decoded_film shard = decode_film(shards[s]);
        for (int i = 0; i < shard.frame_count && at < film.frame_count; i++, at++) {
            assert_memory_equal(film.frames[at].image.pixels, shard.frames[i].image.pixels,
                                (size_t)48 * 32 * 4);
            assert_near(film.frames[at].time, model.frames[at].time, 1e-9);
        }
    }
    assert_int_equal(at, film.frame_count);
}

TEST(shards_join_into_the_film_that_one_render_gives) {
    const char *formats[] = {"mp4", "webm", "mov"};
    for (int f = 0; f < FL_COUNT(formats); f++) {
        const char *score = write_film(f ? "'set': {'background': 'transparent'}," : ""),
                   *shards[3];
        const char *whole = scratch(format("whole.%s", formats[f])),
                   *joined = scratch(format("joined.%s", formats[f]));
        SUCCEED("render", score, "-o", whole);
        for (int i = 0; i < 3; i++) {
            shards[i] = scratch(format("%d.%s", i, formats[f]));
            SUCCEED("render", score, "-o", shards[i], "--shard", format("%d/3", i + 1),
                    i == 1 ? "--quiet" : "--no-proof");
        }
        const run_result run =
            footlight("join", shards[2], shards[0], shards[1], "-o", joined, "--strict");
        assert_int_equal(run.status, 1);
        assert_contains(run.err, "1 warn");
        require_copied(joined, whole, shards, 3);
        require_same_sound(joined, whole);
        require_same_bytes("joined.proof/invariants.json", "whole.proof/invariants.json");
        require_same_bytes("joined.proof/geometry.json", "whole.proof/geometry.json");
        require_same_bytes("joined.proof/levels.json", "whole.proof/levels.json");
    }
    SUCCEED("check", scratch("score.json"), "--proof", scratch("checked"));
    require_same_bytes("checked/levels.json", "whole.proof/levels.json");
}

TEST(shards_of_one_or_two_frames_join_too) {
    const char *score =
        write_block_score("'size': [48, 32], 'duration': 0.17, 'cast': {'a': {" BLOCK
                          ", 'timeline': [{'clip': 'nod', 'speed': 5}]}}");
    const char *shards[] = {scratch("a.mp4"), scratch("b.mp4"), scratch("c.mp4")};
    SUCCEED("render", score, "-o", scratch("whole.mp4"));
    for (int i = 0; i < 3; i++)
        SUCCEED("render", score, "-o", shards[i], "--shard", format("%d/3", i + 1));
    SUCCEED("join", shards[0], shards[1], shards[2], "-o", scratch("joined.mp4"));
    require_copied(scratch("joined.mp4"), scratch("whole.mp4"), shards, 3);
}

static fl_bytes raw_frames(const char *option, const char *value) {
    const run_result run = SUCCEED("render", "scores/stroll/score.json", "-o", "-", "--size",
                                   "96x54", "--fps", "6", option, value);
    char *frames = strchr(run.out.data, '\n') + 1;
    return (fl_bytes){frames, run.out.size - (size_t)(frames - run.out.data)};
}

TEST(a_shard_or_a_range_has_exactly_the_frames_of_the_whole) {
    const fl_bytes whole = raw_frames("--threads", "2"), range = raw_frames("--frames", "20:22");
    const size_t frame = sizeof "FRAME" + 96 * 54 * 3 / 2;
    assert_int_equal(range.size, 3 * frame);
    assert_memory_equal(range.data, whole.data + 20 * frame, range.size);
    size_t at = 0;
    for (int i = 1; i <= 3; i++) {
        const fl_bytes shard = raw_frames("--shard", format("%d/3", i));
        assert_true(at + shard.size <= whole.size);
        assert_memory_equal(shard.data, whole.data + at, shard.size);
        at += shard.size;
    }
    assert_int_equal(at, whole.size);
}

static void require_refusal(run_result run, const char *words) {
    assert_int_equal(run.status, 2);
    assert_contains(run.err, words);
    assert_false(fl_is_file(scratch("refused.mp4")));
}

TEST(a_missing_repeated_or_foreign_shard_is_refused) {
    const char *fields = "'size': [16, 16], 'duration': 0.2, 'cast': {'a': {" BLOCK
                         "}}, 'sounds': [{'file': 'tone.wav'}]";
    write_tone("tone.wav", 0, 1, 0.1);
    const char *score = write_block_score(fields), *out = scratch("refused.mp4");
    const char *one = scratch("1.mp4"), *two = scratch("2.mp4");
    SUCCEED("render", score, "-o", one, "--shard", "1/2");
    require_refusal(footlight("join", one, "-o", out), "shard 2 of 2 is missing");
    require_refusal(footlight("join", one, one, "-o", out), "shard 1/2 is given twice");
    const char *others[][3] = {{"2/3", "--quiet", "is one of 3 shards"},
                               {"2/2", "--crf=30", "--crf 30"},
                               {"2/2", "--background=black", "of another render"},
                               {"2/2", "--duration=0.3", "9 frames"}};
    for (int i = 0; i < FL_COUNT(others); i++) {
        SUCCEED("render", score, "-o", two, "--shard", others[i][0], others[i][1]);
        require_refusal(footlight("join", one, two, "-o", out), others[i][2]);
    }
    SUCCEED("render", score, "-o", two, "--shard", "2/2", "--threads", "3");
    SUCCEED("join", one, two, "-o", scratch("fine.mp4"));
    require_refusal(footlight("join", one, two, "-o", two), "will not be overwritten");
    require_refusal(footlight("join", one, two, "-o", scratch("a.webm")), "ends in .mp4");
    require_refusal(footlight("join", one, scratch("fine.mp4"), "-o", out), "is not a shard");
    assert_int_equal(truncate(two, (off_t)read_file(two).size - 1), 0);
    require_refusal(footlight("join", one, two, "-o", out), "cut short");
    write_tone("tone.wav", 0, 1, 0.2);
    SUCCEED("render", score, "-o", two, "--shard", "2/2");
    require_refusal(footlight("join", one, two, "-o", out), "not made from the same files");
    require_refusal(footlight("render", score, "-o", out, "--shard", "0/2"), "expected I/N");
    require_refusal(footlight("render", score, "-o", out, "--shard", "1/7"), "only 6 frames");
    require_refusal(footlight("render", score, "-o", out, "--shard", "1/2", "--frames", "0:1"),
                    "not both");
}

TEST(a_draft_is_small_and_unproved_but_lasts_as_long) {
    const char *score = write_block_score(
        "'size': [1080, 1920], 'fps': 24, 'duration': 0.5, 'cast': {'a': {" BLOCK "}}");
    const run_result run =
        SUCCEED("render", score, "-o", scratch("draft.mp4"), "--draft", "--stats");
    const decoded_film film = decode_film(scratch("draft.mp4"));
    assert_true(film.width == 360 && film.height == 640 && film.frame_count == 6);
    assert_near(film.duration, 0.5, 1e-6);
    assert_false(fl_is_folder(scratch("draft.proof")));
    const char *stages[] = {"load", "proof", "pose", "paint", "sound", "encode", "total"};
    for (int i = 0; i < FL_COUNT(stages); i++)
        assert_contains(run.err, format("\n%s ", stages[i]));
    SUCCEED("render", score, "-o", scratch("draft.mp4"), "--draft", "--fps", "30", "--size",
            "700x20");
    const decoded_film chosen = decode_film(scratch("draft.mp4"));
    assert_true(chosen.width == 700 && chosen.frame_count == 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_join_into_the_film_that_one_render_gives),
        cmocka_unit_test(shards_of_one_or_two_frames_join_too),
        cmocka_unit_test(a_shard_or_a_range_has_exactly_the_frames_of_the_whole),
        cmocka_unit_test(a_missing_repeated_or_foreign_shard_is_refused),
        cmocka_unit_test(a_draft_is_small_and_unproved_but_lasts_as_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
