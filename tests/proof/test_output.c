// The checks on pixels and sound, each passing and failing, and the files behind them.
#include "support/blocks.h"

#include <unistd.h>

// One pixel is one unit. `b` stands to the right of `a`, whose head starts to slide at 1 s and
// reaches b's at 1.5 s. The camera is never still until then.
static const char film[] =
    "'size': [200, 100], 'fps': 20, 'duration': 3,"
    "'camera': [{'x': -40, 'y': 0, 'height': 300}, {'t': 1.5, 'x': 0, 'y': 20, 'height': 100}],"
    "'cast': {'a': {" BLOCK ", 'shadow': true, 'timeline': [{'t': 1, 'clip': 'nod'}]},"
    "         'b': {" BLOCK ", 'shadow': true, 'path': [{'t': 2.5, 'x': 25}, {'t': 3, 'x': 65}]}}";
static const char sound[] =
    ", 'beats': [{'t': 0.5, 'id': 'call', 'who': 'b', 'do': 'say', 'text': 'Here!', 'gain': 2}],"
    "'sounds': [{'effect': 'room', 'gain': -34}]";

static const char *score_with(const char *rule, const char *more) {
    return write_block_score(format("%s%s, 'invariants': [%s]", film, more, rule));
}

// The rule's row, which must have this status.
static const json_t *judge(const char *status, const char *rule, const char *more) {
    const run_result run = footlight("check", score_with(rule, more), "--json");
    require(run.status <= 1, "%s", run.err);
    const json_t *rows = json_at(parse_json(run.out.data), "invariants");
    const json_t *row = json_array_get(rows, json_array_size(rows) - 1);
    require(strcmp(text_at(row, "status"), status) == 0, "%s is %s", rule, text_at(row, "status"));
    assert_int_equal(run.status, strcmp(status, "pass") != 0 && strcmp(status, "warn") != 0);
    return row;
}

TEST(level_holds_a_bus_between_its_limits) {
    const json_t *row = judge("pass",
                              "{'check': 'level', 'bus': 'voice', 'from': 'call.start', 'to': "
                              "'call.end', 'min': -19, 'max': -17}",
                              sound);
    assert_near(number_at(row, "value"), -18, 0.05);
    assert_string_equal(text_at(row, "unit"), "dBFS");
    row = judge("fail", "{'check': 'level', 'bus': 'ambience', 'min': -50}", sound);
    assert_near(number_at(row, "value"), -54, 0.5);
    judge("warn", "{'check': 'level', 'max': -40, 'severity': 'warn'}", sound);
    judge("fail", "{'check': 'level', 'min': -60}", "");
    judge("unmeasured", "{'check': 'level', 'max': 0, 'from': 5}", sound);
}

TEST(overlap_counts_shared_pixels_but_not_shadows) {
    const json_t *row =
        judge("pass", "{'check': 'overlap', 'who': 'a', 'with': 'b', 'max': 0, 'to': 1.2}", "");
    assert_near(number_at(row, "samples"), 25, 0);
    row = judge("fail", "{'check': 'overlap', 'who': 'a', 'with': 'b', 'max': 99}", "");
    assert_near(number_at(row, "value"), 5 * 20, 0);
    assert_near(number_at(row, "worst.time"), 2, 0.051);
    judge("pass", "{'check': 'overlap', 'who': 'a', 'slots': 'body', 'with': 'b'}", "");
}

TEST(onset_is_when_the_pixels_move_whatever_the_camera_does) {
    const json_t *row =
        judge("pass", "{'check': 'onset', 'who': 'a', 'slots': 'h*', 'min': 1, 'max': 1.1}", "");
    assert_near(number_at(row, "value"), 1.05, 1e-9);
    row = judge("fail", "{'check': 'onset', 'who': 'a', 'threshold': 4.2, 'max': 1.1}", "");
    assert_near(number_at(row, "value"), 1.5, 1e-9); // the right edge lags the head by 0.5
    row =
        judge("pass", "{'check': 'onset', 'who': 'a', 'from': 1.5, 'after': 'call.start'}", sound);
    assert_near(number_at(row, "value"), 1.55, 1e-9);
    judge("fail", "{'check': 'onset', 'who': 'a', 'after': 1.05}", "");
    judge("unmeasured", "{'check': 'onset', 'who': 'a', 'slots': 'body'}", "");
}

TEST(onset_may_have_to_lead_another) {
    const json_t *row = judge("pass", "{'check': 'onset', 'who': 'a', 'before': {'who': 'b'}}", "");
    assert_near(number_at(row, "limit"), 2.55, 1e-9);
    judge("fail", "{'check': 'onset', 'who': 'b', 'before': {'who': 'a', 'slots': 'head'}}", "");
    judge("fail", "{'check': 'onset', 'who': 'b', 'slots': 'head', 'before': {'slots': 'body'}}",
          "");
    judge("fail", "{'check': 'onset', 'who': 'b', 'before': 2}", "");
}

TEST(rows_appear_in_every_report_with_their_units) {
    const char *score = score_with("{'check': 'level', 'bus': 'voice', 'max': -60}, {'check': "
                                   "'overlap', 'who': 'a', 'with': 'b'},"
                                   "{'check': 'onset', 'who': 'a', 'max': 1}",
                                   sound);
    const run_result run =
        footlight("check", score, "--junit", scratch("r.xml"), "--html", scratch("r.html"));
    const char *reports[] = {run.out.data, read_file(scratch("r.xml")).data,
                             read_file(scratch("r.html")).data};
    for (int i = 0; i < FL_COUNT(reports); i++) {
        assert_contains(reports[i], " dBFS, limit -60.00");
        assert_contains(reports[i], "100 px, limit 0");
        assert_contains(reports[i], "1.050 s, limit 1.000");
    }
}

TEST(levels_and_trace_are_written_only_when_due) {
    const char *levels = scratch("film.proof/levels.json"),
               *trace = scratch("film.proof/trace.json");
    render_blocks("film.mp4", format("%s%s", film, sound));
    assert_near(number_at(read_json(levels), "films.0.lines.0.rms"), -18, 0.05);
    assert_false(fl_is_file(trace));
    assert_int_equal(footlight("render", score_with("", ""), "-o", scratch("film.mp4"), "--proof",
                               scratch("film.proof"))
                         .status,
                     0);
    assert_false(fl_is_file(levels));
    const json_t *actor = json_at(read_json(trace), "films.0.actors.0");
    assert_near(number_at(actor, "area.59"), 800, 0);
    assert_near(number_at(actor, "x.59"), 105, 0.05);
    assert_near(number_at(actor, "y.59"), 50, 0.05);
    render_blocks("film.mp4", format("%s, 'invariants': [{'check': 'onset', 'who': 'a'}]", film));
    assert_near(number_at(read_json(trace), "films.0.invariants.0.onset"), 1.05, 1e-9);
}

TEST(check_needs_art_only_for_pixels) {
    const char *score = score_with("{'check': 'level', 'max': -10}", sound);
    assert_int_equal(unlink(scratch("block.png")), 0);
    assert_int_equal(footlight("check", score).status, 0);
    score = score_with("{'check': 'onset', 'who': 'a'}", "");
    assert_int_equal(unlink(scratch("block.png")), 0);
    assert_int_equal(footlight("check", score).status, 2);
    const char *rules = write_json("rules.json", "[{'check': 'onset', 'severity': 'off'}]");
    assert_int_equal(footlight("check", score, "--rules", rules).status, 0);
}

TEST(overlap_with_itself_is_refused_however_it_is_spelt) {
    const char *pairs[][2] = {
        {"'a'", "'a'"}, {"'a'", "{'who': 'a'}"}, {"'a'", "{}"}, {"['a']", "'a'"}};
    for (int i = 0; i < FL_COUNT(pairs); i++) {
        const char *rule =
            format("{'check': 'overlap', 'who': %s, 'with': %s}", pairs[i][0], pairs[i][1]);
        const run_result run = footlight("check", score_with(rule, ""));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, "expected another actor");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_holds_a_bus_between_its_limits),
        cmocka_unit_test(overlap_counts_shared_pixels_but_not_shadows),
        cmocka_unit_test(onset_is_when_the_pixels_move_whatever_the_camera_does),
        cmocka_unit_test(onset_may_have_to_lead_another),
        cmocka_unit_test(rows_appear_in_every_report_with_their_units),
        cmocka_unit_test(levels_and_trace_are_written_only_when_due),
        cmocka_unit_test(check_needs_art_only_for_pixels),
        cmocka_unit_test(overlap_with_itself_is_refused_however_it_is_spelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
