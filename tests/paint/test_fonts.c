// Fonts from files, and the warnings for what cannot be drawn.
#include "support/blocks.h"
#include "support/pictures.h"

#include <fontconfig/fontconfig.h>

#define STAGE "'size': [320, 90], 'duration': 1, 'cast': {'a': {" BLOCK ", 'voice': null}}, "

static void copy_font(const char *pattern, const char *name) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)pattern);
    FcFontSet *found = FcFontList(NULL, wanted, NULL);
    FcChar8 *path = NULL;
    require(found->nfont > 0 &&
                FcPatternGetString(found->fonts[0], FC_FILE, 0, &path) == FcResultMatch,
            "%s is not installed", pattern);
    const fl_bytes font = read_file((const char *)path);
    FILE *file = fopen(write_scratch(name, ""), "wb");
    assert_true(file && fwrite(font.data, 1, font.size, file) == font.size && fclose(file) == 0);
    FcFontSetDestroy(found);
    FcPatternDestroy(wanted);
}

static const char *worded_in(const char *font, bool as_title) {
    if (as_title)
        return write_block_score(
            format(STAGE "'titles': [{'text': 'Lantern', 'height': 0.4, 'font': '%s'}]", font));
    return write_block_score(format(STAGE "'captions': {'burn': true, 'font': '%s'},"
                                          "'beats': [{'who': 'a', 'do': 'say', 'text': 'Lantern'}]",
                                    font));
}

static fl_bytes picture_of(const char *score) {
    const run_result run = footlight("still", score, "-o", scratch("still.png"));
    require(run.status == 0, "%s", run.err);
    return read_file(scratch("still.png"));
}

static bool alike(fl_bytes a, fl_bytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

// The bold file's family is the default's, whose regular face must not be taken in its place.
TEST(a_file_gives_its_own_face_to_titles_and_captions) {
    copy_font("DejaVu Sans:fullname=DejaVu Sans Bold", "fonts/mine.ttf");
    for (int as_title = 0; as_title < 2; as_title++) {
        const fl_bytes own = picture_of(worded_in("fonts/mine.ttf", as_title));
        assert_true(alike(own, picture_of(worded_in("DejaVu Sans Bold", as_title))));
        assert_false(alike(own, picture_of(worded_in("DejaVu Sans", as_title))));
    }
    assert_int_equal(footlight("check", "--strict", worded_in("fonts/mine.ttf", true)).status, 0);
    assert_int_equal(footlight("check", "--strict", worded_in("dejavu serif Bold", true)).status,
                     0);
}

TEST(a_font_that_cannot_be_had_warns_and_the_default_stands_in) {
    write_scratch("junk.otf", "not a font");
    const char *cases[][2] = {
        {"absent.ttf", "absent.ttf\" does not exist"},
        {"junk.otf", "is not a TrueType or OpenType font"},
        {"No Such Family", "titles[0].font: \"No Such Family\" is not installed"}};
    const fl_bytes usual = picture_of(worded_in("DejaVu Sans", true));
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const char *score = worded_in(cases[i][0], true);
        const run_result run = footlight("check", "--strict", score);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, cases[i][1]);
        assert_true(alike(picture_of(score), usual));
    }
}

TEST(a_missing_glyph_warns) {
    copy_font("DejaVu Serif:fullname=DejaVu Serif", "serif.ttf");
    const run_result run = footlight(
        "still",
        write_block_score(
            STAGE
            "'titles': [{'text': 'A \u05d0\u05d0\\nb', 'font': 'serif.ttf'}, {'text': 'A \u05d0'}],"
            "'captions': {'burn': true}, 'beats': [{'who': 'a', 'do': 'say', 'text': 'Hi "
            "\U0010FFFD'}]"),
        "-o", scratch("still.png"));
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "serif.ttf\" has no \"\u05d0\" (U+05D0), so another");
    assert_contains(run.err, "captions: no font has");
    assert_contains(run.err, "(U+10FFFD)");
    assert_null(strstr(run.err, "titles[1]"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_its_own_face_to_titles_and_captions),
        cmocka_unit_test(a_font_that_cannot_be_had_warns_and_the_default_stands_in),
        cmocka_unit_test(a_missing_glyph_warns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
