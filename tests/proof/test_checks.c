// Each check, on a pose that is right and on one that is wrong on purpose.
#include "proof/reports.h"
#include "proof/witness.h"
#include "stage/asked.h"
#include "support/walkers.h"

static const char walking[] = "'feet': 'clip', 'timeline': [{'clip': 'walk', 'loop': true}]";

static fl_stage *stage_of(const char *fields, const char *invariants) {
    write_biped("biped.json", true);
    return open_stage(
        write_score("score.json", format("'skeleton': 'biped.json', " BIPED_ROLES ", %s", fields),
                    format("'duration': 3, 'fps': 20, 'invariants': [%s]", invariants)));
}

static fl_row judge(const char *fields, fl_check check, const char *more) {
    const fl_trial trial =
        try_stage(stage_of(fields, format("{'check': '%s'%s}", fl_check_names[check], more)));
    for (int i = 0; i < trial.row_count; i++)
        if (trial.rows[i].declared)
            return trial.rows[i];
    require(false, "no declared row");
    return (fl_row){0};
}

static const char *at_speed(double speed, const char *fields) {
    return format("%s, 'path': [{'x': 0}, {'t': 3, 'x': %g}]", fields, 3 * speed);
}

TEST(a_speed_off_by_a_fifth_skates_by_a_fifth_of_the_stance) {
    assert_int_equal(judge(at_speed(WALK_SPEED, walking), FL_CHECK_FOOT_SKATE, "").verdict,
                     FL_VERDICT_PASS);
    const fl_row row = judge(at_speed(1.2 * WALK_SPEED, walking), FL_CHECK_FOOT_SKATE, "");
    assert_true(row.verdict == FL_VERDICT_FAIL && row.fails);
    assert_near(row.worst.value, 0.2 * WALK_SPEED * 0.6, 0.01);
    assert_near(row.worst.limit, 0.001 * BIPED_HEIGHT, 1e-4);
    assert_near(row.slip_max, 0.2 * WALK_SPEED / 20, 0.01);
}

TEST(undeclared_it_only_warns_of_legs_that_clips_drive) {
    const fl_trial trial = try_stage(stage_of(at_speed(1.2 * WALK_SPEED, walking), ""));
    const fl_row *row = row_of(&trial, FL_CHECK_FOOT_SKATE);
    assert_true(row->verdict == FL_VERDICT_WARN && !row->fails);
    assert_true(row_of(&trial, FL_CHECK_REACH)->verdict == FL_VERDICT_UNMEASURED &&
                !row_of(&trial, FL_CHECK_REACH)->fails);
}

TEST(legs_frozen_while_travelling_skate_the_whole_way) {
    const fl_row row = judge(at_speed(50, "'feet': 'clip'"), FL_CHECK_FOOT_SKATE, "");
    assert_int_equal(row.verdict, FL_VERDICT_FAIL);
    assert_near(row.worst.value, 50 * 59 / 20.0, 1e-3);
}

TEST(an_actor_sunk_by_a_twentieth_fails_floor) {
    assert_int_equal(judge(walking, FL_CHECK_FLOOR, "").verdict, FL_VERDICT_PASS);
    const fl_row row = judge(format("%s, 'at': [0, -9]", walking), FL_CHECK_FLOOR, "");
    assert_int_equal(row.verdict, FL_VERDICT_FAIL);
    assert_near(row.worst.value, 9, 1e-3);
}

TEST(an_actor_raised_by_a_twentieth_never_passes) {
    const fl_row row = judge(format("%s, 'at': [0, 9]", walking), FL_CHECK_FOOT_SKATE, "");
    assert_true(row.verdict == FL_VERDICT_UNMEASURED && row.fails);
    write_json("raise.json", "{'raise': {'bones': {'root': {'translate': [{'y': 9}]}}}}");
    const char *raised = "'clips': 'raise.json', 'feet': 'clip', 'timeline': [{'clip': 'walk', "
                         "'loop': true}, {'track': 1, 'clip': 'raise'}]";
    const fl_row adrift = judge(at_speed(WALK_SPEED, raised), FL_CHECK_FOOT_SKATE, "");
    assert_int_equal(adrift.verdict, FL_VERDICT_FAIL);
    assert_contains(adrift.reason, "no foot in contact");
}

TEST(a_shin_scaled_by_a_clip_is_stretch_and_not_a_fault_of_ours) {
    const char *fields = "'timeline': [{'clip': 'grow'}]";
    const fl_row row = judge(fields, FL_CHECK_STRETCH, ", 'max': '10%', 'bones': 'shin-*'");
    assert_int_equal(row.verdict, FL_VERDICT_FAIL);
    assert_near(row.worst.value, 9, 1e-3);
    assert_near(row.worst.limit, 4.5, 1e-3);
    assert_string_equal(row.worst.bone, "shin-l");
    assert_int_equal(judge(fields, FL_CHECK_BONE_LENGTH, "").verdict, FL_VERDICT_PASS);
    assert_int_equal(judge(fields, FL_CHECK_STRETCH, ", 'max': '10%', 'to': 0.4").verdict,
                     FL_VERDICT_PASS);
    assert_int_equal(judge(fields, FL_CHECK_STRETCH,
                           ", 'max': '1%', 'from': 1, 'reference': 2, 'bones': 'shin-l'")
                         .verdict,
                     FL_VERDICT_PASS);
}

// Watches a planned walk whose 30th frame `spoil` has been at, as a faulty solver might.
static fl_trial watch_spoilt(void (*spoil)(fl_pose *pose, int shin)) {
    fl_stage *stage = stage_of(at_speed(80, "'feet': 'step'"), "");
    fl_performer *performer = stage->performers;
    const fl_figure *figure = &stage->scene->actors->figure;
    fl_trial trial = {.rate = stage->scene->rate, .frame_count = 60, .own_frames = 60};
    fl_error err = {0};
    fl_witness *witness =
        fl_witness_new(&(fl_witness_def){.label = "test", .figures = &figure, .actor_count = 1},
                       &trial, test_arena(), test_arena(), &err);
    assert_done(witness, err);
    stage->ask = true;
    for (int i = 0; i < trial.frame_count; i++) {
        const fl_frame *frame = frame_at(stage, i);
        if (i == 30)
            spoil(&performer->pose, figure->roles.legs[!frame->actors->feet[0].planted].lower);
        fl_ask_lengths(&performer->posed, &performer->pose, performer->elastic, performer->asked);
        assert_done(fl_witness_see(witness, frame), err);
    }
    assert_done(fl_witness_finish(witness), err);
    return trial;
}

static void rebuild_from(fl_pose *pose, int shin) {
    fl_pose_rebuild(pose, shin);
    fl_pose_rebuild(pose, shin + 1);
}

static void lengthen(fl_pose *pose, int shin) {
    fl_values(&pose->state, shin)[FL_SCALE_X] *= 1.01;
    rebuild_from(pose, shin);
}

static void dislocate(fl_pose *pose, int shin) {
    fl_values(&pose->state, shin)[FL_X] += 0.5;
    rebuild_from(pose, shin);
}

static void miss(fl_pose *pose, int shin) {
    fl_values(&pose->state, shin)[FL_ROTATION] += 2;
    rebuild_from(pose, shin);
}

static void poison(fl_pose *pose, int shin) {
    pose->world[shin].p.x = NAN;
}

TEST(a_shin_scaled_or_moved_by_a_faulty_solver_fails_bone_length) {
    fl_trial trial = watch_spoilt(lengthen);
    const fl_row *row = row_of(&trial, FL_CHECK_BONE_LENGTH);
    assert_true(row->verdict == FL_VERDICT_FAIL && row->worst.frame == 30);
    assert_near(row->worst.value, 0.45, 1e-3);
    trial = watch_spoilt(dislocate);
    assert_near(row_of(&trial, FL_CHECK_BONE_LENGTH)->worst.value, 0.5, 1e-3);
}

TEST(a_foot_off_its_mark_fails_reach_and_skate) {
    const fl_trial trial = watch_spoilt(miss);
    assert_int_equal(row_of(&trial, FL_CHECK_BONE_LENGTH)->verdict, FL_VERDICT_PASS);
    assert_int_equal(row_of(&trial, FL_CHECK_REACH)->verdict, FL_VERDICT_FAIL);
    assert_near(row_of(&trial, FL_CHECK_REACH)->worst.value, 90 * sin(FL_PI / 180), 1e-3);
    assert_int_equal(row_of(&trial, FL_CHECK_FOOT_SKATE)->verdict, FL_VERDICT_FAIL);
}

TEST(a_nan_fails_every_check) {
    const fl_trial trial = watch_spoilt(poison);
    for (fl_check check = 0; check < FL_DEFAULT_CHECKS; check++) {
        assert_true(row_of(&trial, check)->fails && row_of(&trial, check)->worst.frame == 30);
        assert_contains(row_of(&trial, check)->reason, "not finite");
    }
}

TEST(rolling_from_heel_to_toe_is_not_slip) {
    write_json("foot.json",
               "{'skeleton': {'spine': '4.2'}, 'bones': [{'name': 'root'},"
               "{'name': 'thigh', 'parent': 'root', 'y': 90, 'rotation': -90, 'length': 45}, "
               "{'name': 'shin', 'parent': 'thigh', 'x': 45, 'length': 45},"
               "{'name': 'foot', 'parent': 'root', 'length': 20}], 'animations': {'roll': "
               "{'bones': {'foot': {"
               "'rotate': [{'value': 40}, {'time': 1, 'value': -60}], 'translate': [{}, {'time': "
               "1, 'x': 10, 'y': 17.3205}]}}}}}");
    const char *actor = "'skeleton': 'foot.json', 'timeline': [{'clip': 'roll'}], 'roles': "
                        "{'legs': [{'upper': 'thigh', 'lower': 'shin', 'foot': 'foot'}]}";
    const fl_trial trial =
        try_stage(open_stage(write_score("score.json", actor, "'fps': 1, 'duration': 2")));
    assert_int_equal(row_of(&trial, FL_CHECK_FOOT_SKATE)->samples, 2);
    assert_near(row_of(&trial, FL_CHECK_FOOT_SKATE)->worst.value, 0, 1e-3);
}

TEST(joint_jump_sees_a_cut_and_not_the_travel) {
    const char *cut = "'feet': 'clip', 'timeline': [{'clip': 'idle'}, {'t': 1, 'clip': 'walk'}]";
    const fl_row row = judge(cut, FL_CHECK_JOINT_JUMP, ", 'max': 20, 'bones': ['foot-l']");
    assert_true(row.verdict == FL_VERDICT_FAIL && row.worst.frame == 20);
    assert_near(row.worst.value, hypot(30, 9), 1e-2);
    assert_near(
        judge(at_speed(500, "'feet': 'clip'"), FL_CHECK_JOINT_JUMP, ", 'max': 1").worst.value, 0,
        0);
}

TEST(loop_seam_compares_a_loop_with_its_start) {
    assert_int_equal(judge(walking, FL_CHECK_LOOP_SEAM, ", 'max': '0.1%'").verdict,
                     FL_VERDICT_PASS);
    const fl_row row = judge("'timeline': [{'clip': 'grow', 'loop': true}]", FL_CHECK_LOOP_SEAM,
                             ", 'max': '0.1%'");
    assert_true(row.verdict == FL_VERDICT_FAIL && row.worst.frame == 19);
    assert_int_equal(
        judge("'timeline': [{'clip': 'grow'}]", FL_CHECK_LOOP_SEAM, ", 'max': 1").verdict,
        FL_VERDICT_UNMEASURED);
}

TEST(above_holds_a_height_between_two_limits) {
    const char *hop = "'timeline': [{'clip': 'hop'}]";
    assert_int_equal(
        judge(hop, FL_CHECK_ABOVE, ", 'a': 'head', 'b': 'hips', 'min': 59, 'max': 61").verdict,
        FL_VERDICT_PASS);
    fl_row row =
        judge(hop, FL_CHECK_ABOVE, ", 'a': {'bone': 'head', 'tip': true}, 'b': [0, 200], 'max': 0");
    assert_true(row.verdict == FL_VERDICT_FAIL && row.worst.frame == 8);
    assert_near(row.worst.value, 40, 1e-3);
    row = judge(hop, FL_CHECK_ABOVE, ", 'a': 'hips', 'b': [0, 0], 'min': 110, 'severity': 'warn'");
    assert_true(row.verdict == FL_VERDICT_WARN && row.worst.is_minimum && !row.fails);
}

TEST(an_above_that_is_off_exempts_only_its_own_two_points) {
    const fl_trial trial = try_stage(
        stage_of(walking, "{'check': 'above', 'a': 'head', 'b': 'hips', 'max': 0},"
                          "{'check': 'above', 'a': 'hips', 'b': [0, 0], 'max': 0},"
                          "{'check': 'above', 'a': 'head', 'b': 'hips', 'severity': 'off'}"));
    assert_int_equal(trial.row_count, FL_DEFAULT_CHECKS + 1);
    assert_contains(trial.rows[FL_DEFAULT_CHECKS].id, "a=hips");
    assert_true(trial.rows[FL_DEFAULT_CHECKS].fails);
}

TEST(an_unmeasured_row_gives_its_only_limit) {
    const fl_row row =
        judge(walking, FL_CHECK_ABOVE, ", 'a': 'head', 'b': 'hips', 'min': 7, 'clips': 'run'");
    assert_true(row.verdict == FL_VERDICT_UNMEASURED && row.worst.is_minimum);
    assert_near(row.worst.limit, 7, 0);
}

TEST(a_row_says_when_samples_were_left_out) {
    fl_row row = judge("'feet': 'clip', 'timeline': [{'clip': 'idle'}, "
                       "{'t': 1.5, 'clip': 'idle', 'airborne': true}]",
                       FL_CHECK_FOOT_SKATE, "");
    assert_near(row.counted, 0.5, 0.05); // the feet are let go a little ahead of the entry
    assert_contains(fl_describe_row(&row).text,
                    format("; %d%% of samples counted", (int)(100 * row.counted)));
    row = judge("'feet': 'clip'", FL_CHECK_FOOT_SKATE, "");
    assert_null(strstr(fl_describe_row(&row).text, "counted"));
}

TEST(the_last_whole_rule_wins_and_a_narrow_one_runs_beside_it) {
    const char *rules = "{'check': 'foot-skate', 'max': 1}, {'check': 'foot-skate', 'max': 50},"
                        "{'check': 'foot-skate', 'max': 1, 'from': 1, 'to': 1.2}, {'check': "
                        "'floor', 'severity': 'off'}";
    const fl_trial trial = try_stage(stage_of(at_speed(1.2 * WALK_SPEED, walking), rules));
    assert_int_equal(trial.row_count, 4);
    assert_string_equal(trial.rows[2].id, "test:a:foot-skate");
    assert_true(trial.rows[2].verdict == FL_VERDICT_PASS && trial.rows[2].worst.limit == 50);
    assert_string_equal(trial.rows[3].id, "test:a:foot-skate:from=1.0 to=1.2");
    assert_near(trial.rows[3].worst.value, 0.2 * WALK_SPEED * 0.2, 0.01);
}

TEST(a_rule_for_some_clips_holds_only_while_they_play) {
    const char *fields = "'feet': 'clip', 'timeline': [{'clip': 'walk'}, {'t': 1, 'clip': "
                         "'stroll'}, {'t': 2, 'clip': 'walk'}]";
    fl_trial trial = try_stage(stage_of(at_speed(WALK_SPEED, fields), "{'check': 'floor'}"));
    assert_int_equal(row_of(&trial, FL_CHECK_FLOOR)->verdict, FL_VERDICT_FAIL);
    trial = try_stage(
        stage_of(at_speed(WALK_SPEED, fields),
                 "{'check': 'floor'}, {'check': 'floor', 'clips': 'str?ll', 'severity': 'off'}"));
    assert_int_equal(row_of(&trial, FL_CHECK_FLOOR)->verdict, FL_VERDICT_PASS);
}

TEST(gliding_by_a_clip_is_travel_too) {
    write_json("glide.json", "{'glide': {'bones': {'root': {'translate': [{}, {'time': 0.2, 'y': "
                             "9}, {'time': 2, 'x': 300, 'y': 9}]}}}}");
    assert_contains(
        judge("'clips': 'glide.json', 'timeline': [{'clip': 'glide'}]", FL_CHECK_FOOT_SKATE, "")
            .reason,
        "no foot in contact");
    assert_int_equal(judge("'timeline': [{'clip': 'hop'}]", FL_CHECK_FOOT_SKATE, "").verdict,
                     FL_VERDICT_PASS);
}

TEST(a_rule_whose_clips_never_play_is_unmeasured_and_one_that_is_off_exempts_its_time) {
    const fl_row row = judge(walking, FL_CHECK_FLOOR, ", 'clips': 'run'");
    assert_true(row.verdict == FL_VERDICT_UNMEASURED && row.fails);
    const char *fields =
        "'timeline': [{'clip': 'walk'}, {'t': 1, 'clip': 'stroll'}, {'t': 2, 'clip': 'walk'}]";
    const fl_trial trial = try_stage(stage_of(
        fields, "{'check': 'floor'}, {'check': 'floor', 'from': 1, 'to': 2, 'severity': 'off'}"));
    assert_int_equal(row_of(&trial, FL_CHECK_FLOOR)->verdict, FL_VERDICT_PASS);
}

TEST(loop_seam_finds_the_wrap_within_its_window) {
    const fl_row row = judge("'timeline': [{'clip': 'grow', 'loop': true}]", FL_CHECK_LOOP_SEAM,
                             ", 'max': 1, 'from': 1.5, 'to': 2.5");
    assert_near(row.worst.time, 2, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_speed_off_by_a_fifth_skates_by_a_fifth_of_the_stance),
        cmocka_unit_test(undeclared_it_only_warns_of_legs_that_clips_drive),
        cmocka_unit_test(legs_frozen_while_travelling_skate_the_whole_way),
        cmocka_unit_test(an_actor_sunk_by_a_twentieth_fails_floor),
        cmocka_unit_test(an_actor_raised_by_a_twentieth_never_passes),
        cmocka_unit_test(a_shin_scaled_by_a_clip_is_stretch_and_not_a_fault_of_ours),
        cmocka_unit_test(a_shin_scaled_or_moved_by_a_faulty_solver_fails_bone_length),
        cmocka_unit_test(a_foot_off_its_mark_fails_reach_and_skate),
        cmocka_unit_test(a_nan_fails_every_check),
        cmocka_unit_test(rolling_from_heel_to_toe_is_not_slip),
        cmocka_unit_test(joint_jump_sees_a_cut_and_not_the_travel),
        cmocka_unit_test(loop_seam_compares_a_loop_with_its_start),
        cmocka_unit_test(above_holds_a_height_between_two_limits),
        cmocka_unit_test(an_above_that_is_off_exempts_only_its_own_two_points),
        cmocka_unit_test(an_unmeasured_row_gives_its_only_limit),
        cmocka_unit_test(a_row_says_when_samples_were_left_out),
        cmocka_unit_test(the_last_whole_rule_wins_and_a_narrow_one_runs_beside_it),
        cmocka_unit_test(a_rule_for_some_clips_holds_only_while_they_play),
        cmocka_unit_test(gliding_by_a_clip_is_travel_too),
        cmocka_unit_test(
            a_rule_whose_clips_never_play_is_unmeasured_and_one_that_is_off_exempts_its_time),
        cmocka_unit_test(loop_seam_finds_the_wrap_within_its_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
