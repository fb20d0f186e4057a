// What a file says is never taken for markup, a command to a terminal, or a way out of a folder.
#include "support/audio.h"
#include "support/blocks.h"
#include "support/walkers.h"

#include <sys/stat.h>

#define MARKUP "<script>&amp;\\'</script>]]>"

TEST(names_stay_text_in_every_report) {
    write_biped("biped.json", true);
    // The file's name is not even UTF-8.
    const char *path = write_json("<img src=x>\xff\xed\xa0\x80.json",
                                  "{'footlight': 1, 'cast': {'" MARKUP
                                  "\\u0001\\uffff': {'skeleton': 'biped.json', " BIPED_ROLES
                                  ", 'feet': 'clip', 'path': [{'x': 0}, {'t': 0.3, 'x': 50}]}},"
                                  "'invariants': [{'check': 'foot-skate', 'id': '" MARKUP "'}]}");
    const run_result run =
        footlight("check", path, write_json("<i>.json", "{'" MARKUP "'}"), "--json", "--html",
                  scratch("r.html"), "--junit", scratch("r.xml"));
    assert_int_equal(run.status, 2);
    assert_true(json_array_size(json_at(parse_json(run.out.data), "invariants")) > 1);
    const char *reports[] = {read_file(scratch("r.html")).data, read_file(scratch("r.xml")).data};
    const char *barred[] = {"<script>&", "<img src=x", "<i>.json", "]]>",
                            "\x01",      "\xff",       "\xed\xa0", "\xef\xbf\xbf"};
    for (int i = 0; i < FL_COUNT(reports); i++) {
        assert_contains(reports[i], "&#60;script&#62;&#38;amp;&#34;&#60;/script&#62;");
        assert_contains(reports[i], "&#60;img src=x&#62;");
        for (int k = 0; k < FL_COUNT(barred); k++)
            require(!strstr(reports[i], barred[k]), "report %d has the barred text %d", i, k);
    }
}

TEST(a_message_is_one_line_with_no_control_characters) {
    const run_result run =
        footlight("pose", write_json("score.json", "{'footlight': 1, 'cast': {},"
                                                   "'\\u001b[2J\\n::error::': 1}"));
    assert_contains(run.err, "unknown key \"\\u001b[2J\\n::error::\"");
    assert_ptr_equal(strpbrk(run.err, "\n\x1b"), run.err + strlen(run.err) - 1);
}

static void assert_plain(run_result run, const char *spelt) {
    const char *text = format("%s%s", run.out.data, run.err);
    assert_contains(text, spelt);
    require(!strpbrk(text, "\x1b\r\x7f\x9b") && !strstr(text, "\n::"), "not plain: %s", text);
}

#define CONTROLS "\\u001b[2J\\u000d\\u007f\\u009b\\n::error::"

TEST(tables_and_listings_spell_out_control_characters) {
    const char *rig = write_skeleton(
        "\x1b\n::rig.json", "4.2.00",
        "'bones': [{'name': '" CONTROLS "'}], 'slots': [{'name': '" CONTROLS "', 'bone': '" CONTROLS
        "'}], 'events': {'" CONTROLS "': {}}, 'animations': {'" CONTROLS "': {'bones': {'" CONTROLS
        "': {'translate': [{}, {'time': 0.2, 'x': 9}]}}}}");
    const char *score =
        write_json("\x1b\n::score.json",
                   "{'footlight': 1, 'size': [8, 8], 'fps': 10, 'cast': {'" CONTROLS
                   "': {'skeleton': '\\u001b\\n::rig.json', 'roles': {'head': '" CONTROLS "'},"
                   "'timeline': [{'clip': '" CONTROLS "'}]}}, 'titles': [{'text': '" CONTROLS "'}],"
                   "'invariants': [{'check': 'joint-jump', 'max': 0}]}");
    const char *creature =
        write_json("\x1b.actor.json", "{'body': {'legs': [{'name': '" CONTROLS "', 'mirror': true,"
                                      "'hip': [0, 20, 4], 'lengths': [12, 12]}]}}");
    const char *inputs[] = {rig, score, creature};
    for (int i = 0; i < FL_COUNT(inputs); i++) {
        assert_plain(footlight("inspect", inputs[i]), CONTROLS);
        assert_plain(footlight("check", inputs[i]), CONTROLS);
    }
    assert_plain(footlight("check", score), "/'$'\\033'");
    assert_plain(footlight("render", score, "-o", scratch("\x1b.y4m")), "\\u001b.proof: ");
    assert_plain(footlight("init", scratch("\x1b")), "\\u001b/score.json is ready");
    assert_plain(footlight("record", "-o", scratch("\x1b.jsonl"), "--", "false"),
                 "\\u001b.jsonl keeps");
}

TEST(a_caption_reaches_a_subtitle_track_as_it_was_written) {
    const char *fields =
        "'size': [16, 16], 'fps': 2, 'cast': {'a': {" BLOCK "}}, 'beats': ["
        "{'who': 'a', 'do': 'say', 'audio': 'line.wav', 'text': '<b>%s & --> %n'}]";
    write_tone("line.wav", 0, 1, 0.2);
    assert_string_equal(decode_sound(render_blocks("film.mp4", fields)).subtitles[0].text,
                        "<b>%s & --> %n");
    assert_string_equal(decode_sound(render_blocks("film.webm", fields)).subtitles[0].text,
                        "&lt;b&gt;%s &amp; --&gt; %n");
}

TEST(a_clip_s_name_cannot_leave_its_folder_or_split_a_character) {
    const char *start = "x";
    for (int i = 0; i < 59; i++)
        start = format("%s語", start);
    const char *path =
        write_skeleton("rig.json", "4.2.00",
                       format("'bones': [{'name': 'b'}], 'animations': {'../up': {}, '..': {},"
                              "'%%d{clip}': {}, '%s語語': {}}",
                              start));
    succeeded(footlight("render", path, "--all-clips", "--size", "8x8", "--no-proof", "-o",
                        scratch("clips/{clip}.y4m")));
    const char *names[] = {"_.-up", "_.", "%d{clip}", start};
    for (int i = 0; i < FL_COUNT(names); i++)
        require(fl_is_file(scratch(format("clips/%s.y4m", names[i]))), "no film %s", names[i]);
}

TEST(a_path_is_only_ever_a_plain_file) {
    write_tone("concat:a.wav|b.wav", 0, 0.5, 0.2);
    const char *film =
        render_blocks("subfile:film.mp4", "'size': [16, 16], 'fps': 2, 'cast': {},"
                                          "'sounds': [{'file': 'concat:a.wav|b.wav'}]");
    const decoded_sound sound = decode_sound(film);
    assert_true(peak_of(&sound) > 0.1);
    assert_int_equal(mkfifo(scratch("pipe"), 0600), 0);
    const char *uses[] = {"'cast': {}, 'sounds': [{'file': 'pipe'}]",
                          "'cast': {'a': {'actor': 'pipe'}}",
                          "'cast': {}, 'set': {'image': 'pipe'}"};
    for (int i = 0; i < FL_COUNT(uses); i++)
        assert_contains(load_error((fl_load_def){.path = write_block_score(uses[i])}),
                        "there is no file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_stay_text_in_every_report),
        cmocka_unit_test(a_message_is_one_line_with_no_control_characters),
        cmocka_unit_test(tables_and_listings_spell_out_control_characters),
        cmocka_unit_test(a_caption_reaches_a_subtitle_track_as_it_was_written),
        cmocka_unit_test(a_clip_s_name_cannot_leave_its_folder_or_split_a_character),
        cmocka_unit_test(a_path_is_only_ever_a_plain_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
