// Beats, their times and their words.
#include "support/blocks.h"

#define MIME "'cast': {'a': {" BLOCK ", 'voice': null}}, "
#define SAY "'who': 'a', 'do': 'say', "

TEST(beats_follow_one_another_and_any_time_may_name_one) {
    const fl_scene *scene = load_blocks(
        "'fps': 100, 'cast': {'a': {" BLOCK
        ", 'voice': null, 'timeline': [{'t': 'hi.end', 'clip': 'tap'}],"
        "  'path': [{'t': 'hi.start'}, {'t': 'hi.end', 'x': 5}]}},"
        "'beats': [{'t': 'hi.end + 0.5', 'id': 'a.nod', 'who': 'a', 'do': 'play', 'clip': 'nod', "
        "'speed': 2},"
        "  {'after': -0.1, " SAY "'text': 'Bye'}, {'t': 1, 'id': 'hi', " SAY "'text': 'Hi there'}],"
        "'camera': [{'t': 'a.nod.start-0.08'}], 'sounds': [{'t': 'a.nod.end', 'effect': 'click'}],"
        "'invariants': [{'check': 'floor', 'from': 'hi.start'}]");
    assert_near(scene->beats[2].end, 1 + 0.9 + 2 * 0.34, 1e-9);
    assert_near(scene->beats[0].start, 3.08, 1e-9);
    assert_near(scene->beats[1].start, 3.48, 1e-9);
    assert_near(scene->camera[0].when.t, 3, 1e-9);
    assert_near(scene->sounds[0].t, 3.58, 1e-9);
    assert_near(scene->invariants[0].from, 1, 1e-9);
    assert_near(scene->actors->path.keys[1].when.t, 2.58, 1e-9);
    assert_near(fl_scene_duration(scene), 3.48 + 1.24, 1e-9);
    assert_near(bone_at(scene, 3.33, "head").p.x, 5 + 5, 1e-3);
}

TEST(titles_and_sounds_lengthen_a_film_but_loops_do_not) {
    const char *loop = "{'effect': 'wind'}, {'t': 9, 'effect': 'step', 'loop': true}";
    assert_near(fl_scene_duration(
                    load_blocks(format(MIME "'sounds': [%s, {'t': 1, 'effect': 'thump'}]", loop))),
                1.5, 1e-9);
    assert_near(fl_scene_duration(load_blocks(
                    format(MIME "'sounds': [%s], 'titles': [{'to': 4, 'text': 'x'}]", loop))),
                4, 1e-9);
}

TEST(mistakes_are_named_with_their_place) {
    const char *cases[][2] = {
        {"'beats': [{'id': 'x', 't': 'y.end', " SAY "'text': 'a'}, {'id': 'y', " SAY
         "'text': 'b'}]",
         "beats[0]: its time goes in a circle: it waits for \"y\", which waits for \"x\""},
        {"'beats': [{'id': 'greet', " SAY "'text': 'a'}], 'camera': [{'t': 'gret.end'}]",
         "camera[0].t: unknown beat \"gret\"; did you mean \"greet\"?"},
        {"'camera': [{'t': 'soon'}]", "camera[0].t: expected seconds, or a beat's time"},
        {"'beats': [{'who': 'a', 'do': 'sey'}]",
         "beats[0].do: unknown verb \"sey\"; did you mean \"say\"?"},
        {"'beats': [{'who': 'b', 'do': 'say'}]", "beats[0].who: unknown actor \"b\""},
        {"'beats': [{" SAY "'text': 'a', 'clip': 'nod'}]", "beats[0].clip: unknown key"},
        {"'beats': [{" SAY "'text': '* *'}]", "beats[0].text: expected some words"},
        {"'beats': [{" SAY "'text': 'a', 't': 1, 'after': 1}]", "not both"},
        {"'beats': [{" SAY "'text': 'a', 'after': -1}]", "beats[0]: would start at -1 s"},
        {"'beats': [{'id': 'x', " SAY "'text': 'a'}, {'id': 'x'}]",
         "beats[1].id: \"x\" is used twice"},
        {"'sounds': [{'effect': 'wnid'}]", "did you mean \"wind\"?"},
        {"'sounds': [{'t': 1}]", "sounds[0]: expected either \"file\" or \"effect\""},
        {"'titles': [{'from': 2, 'to': 1, 'text': 'x'}]", "titles[0]: \"to\" (1 s) is not after"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const char *message =
            load_error((fl_load_def){.path = write_block_score(format(MIME "%s", cases[i][0]))});
        assert_contains(message, cases[i][1]);
    }
}

TEST(a_line_keeps_its_words_stresses_and_phonemes) {
    const run_result run =
        footlight("inspect", "--json",
                  write_block_score("'cast': {'a': {" BLOCK "}}, 'beats': [{'t': 2, " SAY
                                    "'text': 'My \u2014 *42 caf\u00e9s*, Bob.'}]"));
    const json_t *beat = json_at(parse_json(run.out.data), "beats.0");
    assert_string_equal(text_at(beat, "text"), "My \u2014 42 caf\u00e9s, Bob.");
    for (int i = 0; i < 5; i++)
        assert_int_equal(json_is_true(json_at(beat, format("words.%d.stressed", i))),
                         i == 2 || i == 3);
    assert_string_equal(text_at(beat, "phonemes.1.name"), "m");
    assert_near(number_at(beat, "phonemes.1.start"), 2, 0.02);
    assert_true(number_at(beat, "words.2.end") - number_at(beat, "words.2.start") > 0.4);
    assert_true(number_at(beat, "words.4.start") > number_at(beat, "words.3.end"));
    assert_near(number_at(beat, "words.4.end"), number_at(beat, "end"), 0.06);
}

static const char *phonemes_of(const char *text) {
    const fl_speech *speech =
        &load_blocks(format("'cast': {'a': {" BLOCK "}}, 'beats': [{" SAY "'text': '%s'}]", text))
             ->beats[0]
             .say.speech;
    const char *names = "";
    for (int i = 0; i < speech->phoneme_count; i++)
        names = format("%s %s", names, speech->phonemes[i].name);
    return names;
}

TEST(typographic_spaces_and_hyphens_part_words) {
    const char *plain = phonemes_of("Take one apple, 10 times.");
    assert_string_equal(phonemes_of("Take\u00a0one\u2011apple, 10\u202ftimes."), plain);
    assert_string_equal(phonemes_of("Take one apple,\u00a010 times\u00a0."), plain);
    assert_string_equal(phonemes_of("Eat an\u00a0\u00e9clair."), phonemes_of("Eat an eclair."));
}

TEST(accents_are_dropped_however_they_are_encoded) {
    const fl_scene *scene =
        load_blocks("'cast': {'a': {" BLOCK "}}, 'beats': [{" SAY "'text': 'Zoe\u0308'}]");
    assert_string_equal(scene->beats[0].say.speech.words[0].text, "Zo\u00eb");
    const char *plain = phonemes_of("Zoe Dvorak of Lodz.");
    assert_string_equal(phonemes_of("Zo\u00eb Dvo\u0159\u00e1k of \u0141\u00f3d\u017a."), plain);
    assert_string_equal(phonemes_of("Zoe\u0308 Dvor\u030ca\u0301k of \u0141o\u0301dz\u0301."),
                        plain);
}

TEST(what_no_voice_can_say_is_mimed_with_a_warning) {
    const fl_scene *scene =
        load_blocks("'cast': {'a': {" BLOCK "}}, 'beats': [{" SAY "'text': '\u30c6\u30b9\u30c8'}]");
    assert_contains(load_remarks(), "beats[0].text: the voices speak only English");
    assert_false(scene->beats[0].say.heard);
    assert_string_equal(scene->captions.list[0].text, "\u30c6\u30b9\u30c8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beats_follow_one_another_and_any_time_may_name_one),
        cmocka_unit_test(titles_and_sounds_lengthen_a_film_but_loops_do_not),
        cmocka_unit_test(mistakes_are_named_with_their_place),
        cmocka_unit_test(a_line_keeps_its_words_stresses_and_phonemes),
        cmocka_unit_test(typographic_spaces_and_hyphens_part_words),
        cmocka_unit_test(accents_are_dropped_however_they_are_encoded),
        cmocka_unit_test(what_no_voice_can_say_is_mimed_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
