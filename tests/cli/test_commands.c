// The real command line: exit codes, messages, and the files that it writes or leaves alone.
#include "support/pictures.h"
#include "support/rigs.h"
#include "support/video.h"
#include "support/walkers.h"

static json_t *row_with_id(const json_t *report, const char *id) {
    const json_t *rows = json_object_get(report, "invariants");
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(rows, i), "id")), id) == 0)
            return json_array_get(rows, i);
    return NULL;
}

static const char *status_of(const json_t *report, const char *id) {
    const json_t *row = row_with_id(report, id);
    return row ? json_string_value(json_object_get(row, "status")) : "absent";
}

// The biped's walk, moved along at a speed, with foot-skate declared.
static const char *write_walk(const char *name, double speed) {
    write_biped("biped.json", true);
    const char *actor = format("'skeleton': '%s', 'timeline': [{'clip': 'walk', 'loop': true}], "
                               "'path': [{'x': 0}, {'t': 2, 'x': %g}]",
                               scratch("biped.json"), 2 * speed);
    return write_score(name, actor,
                       "'size': [96, 64], 'fps': 20, 'invariants': [{'check': 'foot-skate'}]");
}

TEST(every_command_has_help) {
    const char *commands[] = {"render", "check", "still", "sheet", "pose", "inspect"};
    for (int i = 0; i < FL_COUNT(commands); i++) {
        const run_result run = footlight(commands[i], "--help");
        assert_int_equal(run.status, 0);
        assert_contains(run.out.data, format("usage: footlight %s", commands[i]));
    }
    assert_contains(footlight("rendr").err, "did you mean \"render\"?");
    assert_contains(footlight("check", "x.json", "--junti", "x").err, "did you mean \"--junit\"?");
}

TEST(bad_input_exits_2_names_its_cause_and_writes_nothing) {
    write_biped("biped.json", true);
    const struct {
        const char *path, *message;
    } cases[] = {
        {scratch("absent.json"), "absent.json: No such file"},
        {write_json("broken.json", "{'footlight': 1,\n'cast': {},}"), "broken.json: line 2"},
        {write_score("a.json", "'skeleton': 'gone.json'", ""), "cast.a.skeleton: there is no file"},
        {write_score("b.json", "'skeleton': 'biped.json', 'timeline': [{'clip': 'wlak'}]", ""),
         "cast.a.timeline[0].clip: unknown clip \"wlak\"; did you mean \"walk\"?"},
        {write_score("c.json",
                     "'skeleton': 'biped.json', 'roles': {'legs': [{'upper': 'thigh-l', 'lower': "
                     "'shin-l', 'foot': 'fot-l'}]}",
                     ""),
         "roles.legs[0].foot: unknown bone \"fot-l\"; did you mean \"foot-l\"?"},
        {write_score("d.json", "'skeleton': 'biped.json'", "'durration': 2"),
         "did you mean \"duration\"?"},
        {write_score("e.json", "'skeleton': 'biped.json'", "'invariants': [{'check': 'stretch'}]"),
         "needs \"max\" or \"min\""},
    };
    write_scratch("out/film.mp4", "an earlier film");
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const run_result run = footlight("render", cases[i].path, "-o", scratch("out/film.mp4"));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i].message);
        assert_int_equal(count_files("out"), 1);
    }
    assert_string_equal(read_file(scratch("out/film.mp4")).data, "an earlier film");
}

TEST(render_writes_a_film_and_its_proof_and_strict_still_writes_them) {
    write_scratch("film/x.proof/levels.json", "stale");
    const char *score = write_walk("fast.json", 1.2 * WALK_SPEED), *film = scratch("film/x.mp4");
    assert_int_equal(footlight("render", score, "-o", film, "--strict").status, 1);
    assert_int_equal(decode_film(film).frame_count, 40);
    assert_int_equal(count_files("film"), 3);
    const char *proof = read_file(scratch("film/x.proof/invariants.json")).data;
    assert_string_equal(status_of(parse_json(proof), "fast.json:a:foot-skate"), "fail");
    assert_null(strstr(proof, scratch("")));
    assert_string_equal(footlight("check", score, "--json").out.data, proof);
    assert_int_equal(
        footlight("render", score, "-o", scratch("film/part.y4m"), "--frames", "5:9").status, 0);
    assert_int_equal(decode_film(scratch("film/part.y4m")).frame_count, 5);
    assert_int_equal(count_files("film"), 4);
}

TEST(a_failure_gives_the_still_command_that_shows_it) {
    const run_result run = footlight("check", write_walk("fast.json", 1.2 * WALK_SPEED));
    assert_int_equal(run.status, 1);
    assert_contains(
        run.out.data,
        "FAIL  foot-skate  a  12.0 (6.7% H), limit 0.180: foot-l at 0.600 s (frame 12)");
    assert_contains(run.out.data, format("footlight still %s --frame 12 --overlay -o worst.png",
                                         scratch("fast.json")));
}

static int count_red(const char *path) {
    const fl_image image = load_image(path);
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++)
        count += (image.pixels[i] >> 16 & 255) > 230 && (image.pixels[i] >> 8 & 255) < 80;
    return count;
}

TEST(the_overlay_shows_slip_in_red_only_where_there_is_some) {
    for (int fast = 0; fast <= 1; fast++) {
        const char *score = write_walk("walk.json", (1 + 0.2 * fast) * WALK_SPEED),
                   *png = scratch("x.png");
        assert_int_equal(
            footlight("still", score, "--frame", "12", "--overlay", "--size", "640x480", "-o", png)
                .status,
            0);
        assert_int_equal(count_red(png) > 10, fast);
    }
    assert_int_equal(footlight("sheet", scratch("walk.json"), "--overlay", "--who", "a", "--every",
                               "8", "-o", scratch("x.png"))
                         .status,
                     0);
    assert_true(count_red(scratch("x.png")) > 10);
}

TEST(a_bare_rig_is_checked_clip_by_clip_against_its_fitted_speed) {
    const run_result run = footlight("check", write_biped("hero.json", true), "--json");
    assert_int_equal(run.status, 0);
    const json_t *report = parse_json(run.out.data),
                 *walk = row_with_id(report, "hero.json:walk:hero:foot-skate");
    assert_near(number_at(walk, "speed"), WALK_SPEED, 0.01);
    assert_string_equal(status_of(report, "hero.json:stroll:hero:floor"), "warn");
    assert_string_equal(status_of(report, "hero.json:grow:hero:bone-length"), "pass");
    assert_near(number_at(row_with_id(report, "hero.json:stride:hero:foot-skate"), "value"),
                number_at(walk, "value"), 0.01);
    assert_contains(run.out.data, "\"foot\": \"foot-l\"");
    assert_int_equal(footlight("check", scratch("hero.json"), "--strict").status, 1);
}

TEST(one_file_of_rules_gates_a_folder_and_one_bad_file_hides_nothing) {
    write_biped("cast/hero.json", true);
    write_biped("cast/extras/villain.json", true);
    write_json("cast/extras/villain.actor.json", "{'skeleton': 'villain.json', 'scale': 2}");
    const char *rules =
        write_json("cast/rules.json",
                   "{'invariants': [{'check': 'floor', 'max': '1%'},"
                   "{'check': 'floor', 'who': 'hero', 'clips': ['str*'], 'severity': 'off'}]}");
    run_result run = footlight("check", scratch("cast"), "--rules", rules, "--json", "--proof",
                               scratch("proof"));
    assert_int_equal(run.status, 1);
    assert_string_equal(status_of(parse_json(run.out.data), "hero.json:stroll:hero:floor"),
                        "absent");
    assert_string_equal(
        status_of(parse_json(run.out.data), "extras/villain.actor.json:stroll:villain:floor"),
        "fail");
    assert_true(fl_is_file(scratch("proof/extras/villain.actor.json/geometry.json")));
    assert_int_equal(count_files("proof"), 4);
    write_scratch("cast/a<b>.json", "{");
    run = footlight("check", scratch("cast"), "--json", "--junit", scratch("junit.xml"));
    assert_int_equal(run.status, 2);
    assert_string_equal(status_of(parse_json(run.out.data), "a<b>.json"), "error");
    assert_string_equal(status_of(parse_json(run.out.data), "hero.json:walk:hero:floor"), "pass");
    assert_contains(
        read_file(scratch("junit.xml")).data,
        "<testsuite name=\"a&#60;b&#62;.json\" tests=\"1\" failures=\"0\" errors=\"1\"");
}

TEST(a_baseline_fails_only_what_got_worse) {
    const char *baseline = scratch("baseline");
    assert_int_equal(footlight("check", write_walk("walk.json", 120), "--proof", baseline).status,
                     1);
    assert_int_equal(
        footlight("check", write_walk("walk.json", 120.8), "--baseline", baseline, "--strict")
            .status,
        0);
    assert_int_equal(
        footlight("check", write_walk("walk.json", 121.2), "--baseline", baseline).status, 1);
    const char *unmeasured = write_score("walk.json", "'skeleton': 'biped.json', 'at': [0, 9]", "");
    assert_int_equal(footlight("check", unmeasured).status, 0);
    assert_int_equal(footlight("check", unmeasured, "--baseline", baseline).status, 1);
}

TEST(the_html_report_holds_its_charts_and_pictures) {
    const char *score = write_walk("<i>.json", 1.2 * WALK_SPEED);
    assert_int_equal(
        footlight("check", score, "--html", scratch("report.html"), "--junit", scratch("junit.xml"))
            .status,
        1);
    const char *page = read_file(scratch("report.html")).data;
    assert_contains(page, "src=\"data:image/png;base64,iVBORw0KGgo");
    assert_contains(page, "<rect class=\"slips\"");
    assert_contains(page, "limit 0.18<");
    assert_true(!strstr(page, "<i>") && !strstr(page, "http"));
    assert_contains(read_file(scratch("junit.xml")).data, "<failure message=\"fail: 12.0");
}

TEST(the_camera_eases_between_keys_and_follows_an_actor) {
    write_biped("biped.json", true);
    const char *camera = "'camera': [{'t': 2, 'x': 100, 'height': 200, 'ease': 'smooth'}, {'t': 0, "
                         "'x': 0, 'y': 50, 'height': 400},"
                         "{'t': 3, 'follow': 'a'}, {'t': 6, 'height': 100}]";
    const fl_stage *stage = open_stage(write_score(
        "score.json", "'skeleton': 'biped.json', 'path': [{'x': 0}, {'t': 8, 'x': 800}]", camera));
    assert_near(fl_stage_camera(stage, 0.5).centre.x, 100 * (3 * 0.0625 - 2 * 0.015625), 1e-9);
    assert_near(fl_stage_camera(stage, 1).height, 300, 1e-9);
    assert_near(fl_stage_camera(stage, 7).centre.x, 700, 1e-6);
    assert_near(fl_stage_camera(stage, 7).centre.y, 50, 0);
}

TEST(layers_are_drawn_in_order_and_move_by_their_parallax) {
    const uint32_t red = 0xffff0000, blue = 0xff0000ff;
    write_page("red.png", flat_image(1, 1, red));
    write_page("blue.png", flat_image(1, 1, blue));
    const char *score = write_json(
        "layers.json", "{'footlight': 1, 'size': [100, 100], 'cast': {}, 'camera': [{'x': 40, 'y': "
                       "0, 'height': 100}],"
                       "'set': {'background': '#000', 'layers': [{'image': 'red.png', 'height': "
                       "20, 'parallax': 0.5, 'order': 1}, {'image': 'blue.png', 'height': 30}]}}");
    const fl_image image = run_still(score);
    const uint32_t *row = image.pixels + 50 * 100;
    assert_true(row[19] == blue && row[20] == red && row[39] == red && row[40] == 0xff000000);
}

static const char *write_stretched(double short_bone) {
    return write_json("rig.json", format("{'skeleton': {'spine': '4.2'}, 'bones': [{'name': "
                                         "'long', 'length': 100}, {'name': 'short', 'length': 10}],"
                                         "'animations': {'a': {'bones': {'long': {'scale': [{'x': "
                                         "1.2}]}, 'short': {'scale': [{'x': %g}]}}}}}",
                                         short_bone));
}

TEST(a_baseline_compares_stretch_by_share_and_misses_no_row) {
    const char *rules = write_json(
        "rules.json",
        "[{'check': 'stretch', 'max': '5%'}, {'check': 'stretch', 'bones': 'tail', 'max': 0}]");
    const char *baseline = scratch("stretch");
    assert_int_equal(
        footlight("check", write_stretched(1), "--rules", rules, "--proof", baseline).status, 1);
    assert_int_equal(
        footlight("check", scratch("rig.json"), "--rules", rules, "--baseline", baseline).status,
        0);
    assert_contains(footlight("check", scratch("rig.json"), "--baseline", baseline).err,
                    "no longer checked, such as rig.json:a:rig:stretch");
    assert_int_equal(
        footlight("check", write_stretched(1.5), "--rules", rules, "--baseline", baseline).status,
        1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help),
        cmocka_unit_test(bad_input_exits_2_names_its_cause_and_writes_nothing),
        cmocka_unit_test(render_writes_a_film_and_its_proof_and_strict_still_writes_them),
        cmocka_unit_test(a_failure_gives_the_still_command_that_shows_it),
        cmocka_unit_test(the_overlay_shows_slip_in_red_only_where_there_is_some),
        cmocka_unit_test(a_bare_rig_is_checked_clip_by_clip_against_its_fitted_speed),
        cmocka_unit_test(one_file_of_rules_gates_a_folder_and_one_bad_file_hides_nothing),
        cmocka_unit_test(a_baseline_fails_only_what_got_worse),
        cmocka_unit_test(the_html_report_holds_its_charts_and_pictures),
        cmocka_unit_test(the_camera_eases_between_keys_and_follows_an_actor),
        cmocka_unit_test(layers_are_drawn_in_order_and_move_by_their_parallax),
        cmocka_unit_test(a_baseline_compares_stretch_by_share_and_misses_no_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
