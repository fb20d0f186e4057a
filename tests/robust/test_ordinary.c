// Files as people and their editors really write them.
#include "footlight/footlight.h"
#include "support/blocks.h"
#include "support/pictures.h"

#include <locale.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

#define SKELETON                                                                                   \
    "{'skeleton': {'spine': '4.2.00'},\n'bones': [{'name': '根'}],\n"                             \
    "'slots': [{'name': 'тело', 'bone': '根', 'attachment': 'مربع 😀'}],\n"             \
    "'skins': [{'name': 'default', 'attachments': {'тело': {'مربع 😀': {%s'width': 9, "  \
    "'height': 9}}}}],\n'animations': {'χορός': {'bones': {'根': {'rotate': [%s]}}}}}\n"
#define KEYS "{'time': 0}, {'time': 0.5, 'value': 30, 'curve': 'stepped'}, {'time': 1, 'value': 80}"
#define ATLAS "ページ 1.png\nsize: 4,4\nfilter: Linear,Linear\nمربع 😀\nbounds: 0,0,4,4\n"
#define SCORE                                                                                      \
    "{'footlight': %s,\n'set': {'background': '%s'},\n'cast': {'é': {'skeleton': '%s',\n"         \
    "'timeline': [{'clip': 'χορός'}]}}}\n"
#define WHOLE "1, 'size': [24, 16], 'fps': 10"

typedef const char *(*saver)(const char *name, const char *text);

static const char *with_bom_and_crlf(const char *name, const char *text) {
    const char *out = "\xef\xbb\xbf";
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        out = format("%s%.*s\r\n", out, (int)(end - text), text);
    return write_scratch(name, out);
}

static void put_unit(FILE *file, unsigned unit, bool big) {
    fputc((int)(big ? unit >> 8 : unit & 255), file);
    fputc((int)(big ? unit & 255 : unit >> 8), file);
}

static const char *in_utf16(const char *name, const char *text, bool big) {
    const char *path = write_scratch(name, "");
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        const int more = (*c >= 0xc0) + (*c >= 0xe0) + (*c >= 0xf0);
        unsigned point = *c++ & 0x7fu >> more;
        for (int i = 0; i < more; i++)
            point = point << 6 | (*c++ & 0x3fu);
        if (point > 0xffff)
            put_unit(file, 0xd7c0 + (point >> 10), big);
        put_unit(file, point > 0xffff ? 0xdc00 + (point & 0x3ff) : point, big);
    }
    assert_int_equal(fclose(file), 0);
    return path;
}

static const char *little_endian(const char *name, const char *text) {
    return in_utf16(name, format("\xef\xbb\xbf%s", text), false);
}

static const char *big_endian(const char *name, const char *text) {
    return in_utf16(name, format("\xef\xbb\xbf%s", text), true);
}

static const char *unmarked(const char *name, const char *text) {
    return in_utf16(name, *text == '{' ? text : format("\n\n\n\n%s", text), false);
}

static fl_bytes still_of(const char *score) {
    const run_result run = footlight("still", score, "--time", "0.3", "-o", scratch("still.png"));
    require(run.status == 0 && !*run.err, "%s", run.err);
    return read_file(scratch("still.png"));
}

static fl_bytes picture(saver save, const char *keys, const char *score) {
    save("my art/rig.json", quoted(format(SKELETON, "", keys)));
    save("my art/rig.atlas", ATLAS);
    write_page("my art/ページ 1.png", flat_image(4, 4, 0xffff8000));
    return still_of(save("Ünï code/score.json", quoted(score)));
}

static const char *clean_score(void) {
    return format(SCORE, WHOLE, "#336699", "../my art/rig.json");
}

static void assert_as_clean(fl_bytes got) {
    static fl_bytes clean;
    if (!clean.data) {
        clean = picture(write_scratch, KEYS, clean_score());
        const fl_image image = load_image(scratch("still.png"));
        assert_int_equal(pixel_at(&image, 0, 0), 0xff336699);
        assert_int_equal(pixel_at(&image, 12, 8), 0xffff8000);
    }
    assert_same_bytes(got, clean);
}

TEST(any_encoding_and_line_ending_gives_the_same_picture) {
    const saver savers[] = {with_bom_and_crlf, little_endian, big_endian, unmarked};
    for (int i = 0; i < FL_COUNT(savers); i++)
        assert_as_clean(picture(savers[i], KEYS, clean_score()));
}

TEST(so_do_other_spellings_of_numbers_colours_and_paths) {
    const char *reals = "1.0, 'size': [24.0, 1.6e1], 'fps': 10.0, 'seed': 0.0";
    assert_as_clean(
        picture(write_scratch, KEYS, format(SCORE, reals, "#369", "..\\\\my art\\\\rig.json")));
    assert_as_clean(
        picture(write_scratch, KEYS, format(SCORE, WHOLE, "#336699FF", "./../my art//rig.json")));
}

TEST(a_loose_image_may_be_named_with_backslashes) {
    write_page("loose/images/sub folder/skin.png", flat_image(4, 4, 0xffff8000));
    write_json("loose/rig.json", format(SKELETON, "'path': 'sub folder\\\\skin', ", KEYS));
    still_of(write_json("loose/score.json", format(SCORE, WHOLE, "#369", "rig.json")));
    const fl_image image = load_image(scratch("still.png"));
    assert_int_equal(pixel_at(&image, 12, 8), 0xffff8000);
}

TEST(a_clip_s_keys_may_be_out_of_order) {
    const char *keys =
        "{'time': 1, 'value': 80}, {'time': 0.5, 'value': 30, 'curve': 'stepped'}, {}";
    assert_as_clean(picture(write_scratch, keys, clean_score()));
}

static const char *three(const char *const items[3], bool shuffled) {
    return format("[%s, %s, %s]", items[shuffled ? 2 : 0], items[!shuffled], items[2 - shuffled]);
}

static const char *poses_of_lists(bool shuffled) {
    const char *path[] = {"{'t': 0, 'x': 0}", "{'t': 1, 'x': 50}", "{'t': 2, 'z': 5, 'x': 9}"};
    const char *plays[] = {"{'clip': 'idle'}", "{'t': 1, 'clip': 'walk'}",
                           "{'t': 2, 'clip': null}"};
    const char *beats[] = {"{'t': 0, 'who': 'b', 'do': 'walk-to', 'target': {'x': 240}}",
                           "{'t': 1.5, 'who': 'b', 'do': 'reach', 'target': [270, 120]}",
                           "{'t': 3, 'who': 'b', 'do': 'walk-to', 'target': {'x': 280}}"};
    const char *actor = absolute("tests/fuzz/seeds/beside/figure.actor.json");
    const run_result run =
        footlight("pose", write_json("lists.json",
                                     format("{'footlight': 1, 'fps': 4, 'beats': %s, 'cast': {"
                                            "'a': {'actor': '%s', 'path': %s, 'timeline': %s},"
                                            "'b': {'actor': '%s', 'at': [200, 0]}}}",
                                            three(beats, shuffled), actor, three(path, shuffled),
                                            three(plays, shuffled), actor)));
    return succeeded(run).out.data;
}

TEST(so_may_a_path_a_timeline_and_beats_timed_by_t) {
    assert_true(strcmp(poses_of_lists(false), poses_of_lists(true)) == 0);
}

TEST(a_slip_in_json_is_given_its_line_and_cause) {
    const char *cases[][2] = {
        {"'size': [8, 8,]", "no comma after the last item"},
        {"'fps': 5,}", "no comma after the last item"},
        {"// slowly", "no comments"},
        {"/* slowly */", "no comments"},
        {"“fps”: 5", "straight double quotes"},
        {"'title': 'Dusk”, 'fps': 5", "straight double quotes"},
        {"'fps':\u00a05", "no-break space"},
        {"'title': 'caf\xe9 noir'", "save the file as UTF-8"},
        {"'set': {'image': 'art\\sky.png'}", "write a backslash twice"},
        {"'seed': NaN", "finite"},
        {"'seed': 1e999", "overflow"},
        {"'seed': '7'", "in quotes"},
        {"'duration': '2.5'", "in quotes"},
        {"'camera': [{'x': 1}, {'y': 2, 't': '1'}]", "in quotes"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const char *message = load_error((fl_load_def){
            .path = write_json("slip.json", format("{'footlight': 1,\r\n'cast': {}, 'note': ['1'],"
                                                   "\r\n%s\r\n}",
                                                   cases[i][0]))});
        assert_contains(message, "line 3");
        assert_contains(message, cases[i][1]);
    }
    assert_contains(load_error((fl_load_def){.path = write_scratch("slip.json", "\n")}),
                    "is empty");
    const char *twice = "{'footlight': 1, 'cast': {}, 'seed': 1,\n'seed': 2}";
    assert_int_equal(load_scene((fl_load_def){.path = write_json("slip.json", twice)})->seed, 2);
    assert_contains(load_remarks(), "line 2: duplicate object key");
}

// Made here, since a machine may have none installed. Its decimal point is a comma.
static void enter_comma_locale(void) {
    const char *characters = "<escape_char> /\nCHARMAP\n";
    for (int c = 0; c < 128; c++)
        characters = format("%s<U%04X> /x%02x\n", characters, c, c);
    const char *source = "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                         "END LC_NUMERIC\n";
    const char *words[] = {"localedef",
                           "-c",
                           "--quiet",
                           "-f",
                           write_scratch("ascii", format("%sEND CHARMAP\n", characters)),
                           "-i",
                           write_scratch("numbers", source),
                           scratch("comma"),
                           NULL};
    pid_t child;
    if (posix_spawnp(&child, words[0], NULL, NULL, (char *const *)words, environ) != 0)
        skip();
    waitpid(child, NULL, 0);
    setenv("LOCPATH", scratch(""), 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(format("%g", 0.5), "0,5");
}

TEST(the_locale_changes_nothing_for_the_program_or_the_library) {
    const char *score =
        write_block_score("'fps': '12.5', 'duration': 'go.end+0.8', 'cast': {'a': {" BLOCK "}},"
                          "'beats': [{'t': 0, 'id': 'go', 'who': 'a', 'do': 'show'}],"
                          "'invariants': [{'check': 'joint-jump', 'max': '0.5%'}]");
    footlight("check", score, "--proof", scratch("plain"));
    enter_comma_locale();
    setenv("LC_NUMERIC", "comma", 1);
    footlight("check", score, "--proof", scratch("program"));
    footlight_film *film;
    require(footlight_open(score, NULL, &film) == FOOTLIGHT_OK, "%s", footlight_message(film));
    assert_int_equal(footlight_frame_count(film), 10);
    footlight_check(film, scratch("library"));
    footlight_close(film);
    assert_string_equal(format("%g", 0.5), "0,5");
    setlocale(LC_NUMERIC, "C");
    const char *plain = read_file(scratch("plain/invariants.json")).data;
    assert_string_equal(read_file(scratch("program/invariants.json")).data, plain);
    assert_string_equal(read_file(scratch("library/invariants.json")).data, plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_encoding_and_line_ending_gives_the_same_picture),
        cmocka_unit_test(so_do_other_spellings_of_numbers_colours_and_paths),
        cmocka_unit_test(a_loose_image_may_be_named_with_backslashes),
        cmocka_unit_test(a_clip_s_keys_may_be_out_of_order),
        cmocka_unit_test(so_may_a_path_a_timeline_and_beats_timed_by_t),
        cmocka_unit_test(a_slip_in_json_is_given_its_line_and_cause),
        cmocka_unit_test(the_locale_changes_nothing_for_the_program_or_the_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
