// Takes in a score, through the real command line.
#include "core/random.h"
#include "support/poses.h"
#include "support/walkers.h"

static const double degree = FL_PI / 180;

static const char *line(double t, const char *data) {
    return format("{'t': %.4f, 'message': {'pump': 'puppetry', 'data': %s}}\n", t, data);
}

static const char *set(const char *sections) {
    return format("{'command': 'set', 'data': {%s}}", sections);
}

// One message, ten times a second for two seconds.
static const char *held(const char *data) {
    const char *text = "";
    for (int i = 0; i <= 20; i++)
        text = format("%s%s", text, line(i / 10.0, data));
    return write_json("take.jsonl", text);
}

static const char *score_of(const char *actor, const char *fields, const char *rest) {
    return write_json("score.json", format("{'footlight': 1, 'cast': {'a': {%s, %s}}%s}",
                                           own_actor(actor), fields, rest));
}

// Without breath or sway, so that the take is all that moves.
static const char *still_mime(const char *take) {
    return score_of("mime", format("'acts': false, 'take': %s", take), "");
}

static const json_t *pose_for(const char *data) {
    held(data);
    return posed_actor(run_pose(still_mime("{'file': 'take.jsonl'}"), "--frames", "45:45"), 0,
                       NULL);
}

static double angle_of(const json_t *actor, const char *bone) {
    return fl_angle(posed_bone(actor, bone).m.x) / degree;
}

static const char *shown(const json_t *actor, const char *slot) {
    return text_at(posed_slot(actor, slot), "attachment");
}

TEST(every_spelling_of_a_message_gives_one_pose) {
    const json_t *verbose =
        pose_for(set("'inverse_kinematics': {'mWristLeft': {'position': [0.1, 0.6, 1], 'rotation': "
                     "[0.9, 0, 0], 'disable_constraint': true}},"
                     "'joint_state': {'mHead': {'rotation': [0.1, 0, 0]}}"));
    const char *sections = "{'i': {'61': {'p': [0.1, 0.6, 1], 'r': [0.9, 0, 0], 'd': false}}, 'j': "
                           "{'8': {'r': [0.1, 0, 0]}}}";
    const char *old = "{'command': 'move', 'mHead': {'local_rot': [0.1, 0, 0]}, "
                      "'mWristLeft': {'pos': [0.1, 0.6, 1], 'rot': [0.9, 0, 0], 'no_constraint': ";
    assert_true(json_equal(verbose, pose_for(format("{'command': 'set', 'd': %s}", sections))));
    assert_true(json_equal(verbose, pose_for(format("{'command': 'set', 's': %s}", sections))));
    assert_true(json_equal(verbose, pose_for(format("%strue}}", old))));
    assert_false(json_equal(verbose, pose_for(format("%sfalse}}", old))));
    write_scratch("take.log", format("%sTrue}, 'time': '2020-12-31 23:59:59+00:00'}\n"
                                     "%sTrue}, 'time': '2021-01-01 00:00:01+00:00'}\n",
                                     old, old));
    const json_t *poses = run_pose(still_mime("'take.log'"));
    assert_int_equal(pose_count(poses), 60);
    assert_true(json_equal(verbose, posed_actor(poses, 45, NULL)));
    assert_near(angle_of(verbose, "head"), 90 + 2 * asin(0.1) / degree, 0.01);
    assert_near(angle_of(verbose, "left-hand"), 2 * asin(0.9) / degree, 2);
}

TEST(angles_in_the_plane_are_copied_and_a_flip_mirrors_them) {
    // The arm is raised 30 degrees and rolled, so that its elbow folds upward by 60.
    const json_t *actor = pose_for(set("'j': {'mShoulderLeft': {'r': [0.18301, -0.68301, "
                                       "-0.18301]}, 'mElbowLeft': {'r': [0, 0, -0.5]}}"));
    assert_near(angle_of(actor, "left-upper-arm"), 30, 0.05);
    assert_near(angle_of(actor, "left-forearm"), 90, 0.05);
    const json_t *flipped =
        run_pose(score_of("mime", "'acts': false, 'flip': true, 'take': 'take.jsonl'", ""),
                 "--frames", "45:45");
    assert_near(angle_of(posed_actor(flipped, 0, NULL), "left-upper-arm"), 150, 0.05);
}

TEST(a_hand_stays_on_its_goal_while_the_pelvis_moves) {
    const char *goal = "'mElbowRight': {'p': [-0.05, -0.6, 0.8]}";
    const json_t *a = pose_for(set(format("'i': {%s, 'mPelvis': {'p': [0, 0, -0.05]}}", goal)));
    const json_t *b = pose_for(set(format("'i': {%s, 'mPelvis': {'p': [0, 0.1, -0.15]}}", goal)));
    assert_near(posed_bone(b, "hips").p.x - posed_bone(a, "hips").p.x, 0.1 * 0.677 * 49.3 / 0.453,
                0.01);
    assert_near(fl_distance(posed_bone(a, "right-hand").p, posed_bone(b, "right-hand").p), 0, 0.1);
    assert_near(fl_distance(posed_bone(a, "left-foot").p, posed_bone(b, "left-foot").p), 0, 1e-4);
}

TEST(a_jaw_opens_the_mouth_and_fingers_shape_the_hand) {
    const json_t *shut =
        pose_for(set("'j': {'mFaceJaw': {'r': [0, 0, 0]}, '65': {'r': [0, 0, 0]}}"));
    const json_t *open = pose_for(
        set("'j': {'mFaceJaw': {'r': [0, 0.15, 0]}, '62': {'r': [-0.9, 0, 0]}, '68': {'r': [-0.9, "
            "0, 0]}, '71': {'r': [-0.9, 0, 0]}, 'mHead': {'r': [0, 0.2, 0]}}"));
    assert_string_equal(shown(shut, "mouth"), "X");
    assert_string_equal(shown(open, "mouth"), "D");
    assert_string_equal(shown(shut, "left-hand"), "open");
    assert_string_equal(shown(open, "left-hand"), "point");
    assert_string_equal(shown(open, "right-hand"), "rest");
    assert_true(posed_bone(open, "face").p.y < posed_bone(shut, "face").p.y - 1);
}

TEST(it_starts_at_its_time_and_eases_back) {
    // Within the arm's own reach, so the trunk takes no part, and half the hold is half the angle.
    held(set("'i': {'mElbowLeft': {'p': [-0.053, 0.75, 0.95]}}"));
    const json_t *poses =
        run_pose(still_mime("{'file': 'take.jsonl', 't': 1}"), "--duration", "7", "--fps", "10");
    const double rest = angle_of(posed_actor(poses, 0, NULL), "left-upper-arm");
    const double full = angle_of(posed_actor(poses, 30, NULL), "left-upper-arm"),
                 half = (rest + full) / 2;
    assert_true(full - rest > 60);
    const double expected[][2] = {{10, rest}, {15, half}, {20, full},
                                  {50, full}, {55, half}, {60, rest}};
    for (int i = 0; i < FL_COUNT(expected); i++)
        assert_near(angle_of(posed_actor(poses, (int)expected[i][0], NULL), "left-upper-arm"),
                    expected[i][1], 0.01);
}

TEST(a_loop_repeats_and_a_later_take_takes_over) {
    const char *text = "";
    for (int i = 0; i < 20; i++)
        text = format("%s%s", text,
                      line(i / 10.0, set(format("'j': {'mHead': {'r': [%f, 0, 0]}}",
                                                0.2 * sin(i * FL_PI / 10)))));
    write_json("sway.jsonl", text);
    held(set("'j': {'mHead': {'r': [0.1, 0, 0]}}"));
    const json_t *poses = run_pose(
        still_mime("[{'file': 'take.jsonl', 't': 20}, {'file': 'sway.jsonl', 'loop': true}]"),
        "--fps", "4");
    assert_int_equal(pose_count(poses), 88);
    for (int frame = 4; frame < 88; frame++)
        if (frame <= 80 || frame >= 84)
            assert_near(angle_of(posed_actor(poses, frame, NULL), "head"),
                        90 + 2 * asin(frame > 80 ? 0.1 : 0.2 * sin(frame * FL_PI / 4)) / degree,
                        0.3);
}

// A straight arm swings from low to high through the line of sight, or just beside it.
TEST(a_limb_that_points_at_the_viewer_does_not_pop) {
    const double misses[] = {0, 0.004, -0.05};
    for (int k = 0; k < FL_COUNT(misses); k++) {
        const char *text = "";
        for (int i = 0; i <= 30; i++)
            text =
                format("%s%s", text,
                       line(i / 10.0, set(format("'i': {'mElbowLeft': {'p': [3, %f, %f]}}",
                                                 0.242 + 3 * misses[k], 0.671 + 0.3 * (i - 15)))));
        write_json("take.jsonl", text);
        const json_t *poses = run_pose(still_mime("'take.jsonl'"), "--fps", "60");
        for (int frame = 1; frame < pose_count(poses); frame++) {
            const json_t *now = posed_actor(poses, frame, NULL),
                         *then = posed_actor(poses, frame - 1, NULL);
            assert_near(
                remainder(angle_of(now, "left-forearm") - angle_of(then, "left-forearm"), 360), 0,
                10);
        }
        assert_near(angle_of(posed_actor(poses, 179, NULL), "left-forearm"), 90, 8);
    }
}

static const char *wander(fl_random *random, double *at, double reach) {
    for (int i = 0; i < 3; i++)
        at[i] = fl_clamp(at[i] + 0.5 * reach * fl_random_range(random, -1, 1), -reach, reach);
    return format("[%f, %f, %f]", at[0], at[1], at[2]);
}

TEST(any_take_on_any_actor_passes_the_checks) {
    const char *actors[] = {"mime", "walker", "josef"},
               *views[] = {"'front'", "'side'", "150", "'three-quarter'"};
    for (unsigned seed = 0; seed < 6; seed++) {
        fl_random random = {seed};
        double at[5][3] = {{0}};
        const char *text = "";
        for (int i = 0; i < 8; i++) {
            const char *v[5];
            for (int k = 0; k < 5; k++)
                v[k] = wander(&random, at[k], k < 2 ? 1.2 : 0.25);
            text = format("%s%s", text,
                          line(0.5 * i, set(format("'i': {'61': {'p': %s}, '79': {'p': %s}, '0': "
                                                   "{'p': %s, 'r': %s}}, 'j': {'8': {'r': %s}}",
                                                   v[0], v[1], v[2], v[3], v[4]))));
        }
        write_json("take.jsonl", text);
        const run_result run = footlight(
            "check",
            score_of(actors[seed % 3],
                     format("'take': {'file': 'take.jsonl', 'view': %s}", views[seed % 4]),
                     ", 'duration': 7, 'fps': 60, 'invariants': [{'check': 'joint-jump', 'max': "
                     "'7%'}]"),
            "--strict");
        require(run.status == 0, "seed %u: %s%s", seed, run.out.data, run.err);
    }
}

TEST(a_pelvis_that_goes_far_takes_the_feet_along) {
    const char *text = "";
    for (int i = 0; i <= 40; i++)
        text = format("%s%s", text,
                      line(i / 10.0, set(format("'i': {'mPelvis': {'p': [0, %f, %f]}}",
                                                i > 15 ? 2.0 : 0.0, 0.5 * fl_smooth(i, 32, 38)))));
    write_json("take.jsonl", text);
    const char *score = score_of("mime", "'take': 'take.jsonl'", "");
    const run_result run = footlight("check", score, "--strict");
    require(run.status == 0, "%s%s", run.out.data, run.err);
    const json_t *last = posed_actor(run_pose(score, "--frames", "119:119"), 0, NULL);
    assert_near(posed_bone(last, "hips").p.x, 2 * 73.7, 1);
    assert_true(posed_bone(last, "left-foot").p.x > 110 && posed_bone(last, "left-foot").p.y > 35);
}

TEST(unknown_joints_make_one_warning) {
    held(set("'i': {'mWristLef': {'p': [0, 1, 1]}, '133': {'p': [0, 1, 1]}}, 'j': {'mHead': {'r': "
             "[{'$real': 'nan'}, 0, 0]}}"));
    const run_result run = footlight("check", still_mime("'take.jsonl'"));
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "skipped 2 unknown joints, named 42 times: \"mWristLef\" and others; "
                             "did you mean \"mWristLeft\"?");
    assert_null(strstr(strstr(run.err, "warning") + 1, "warning"));
}

TEST(bad_takes_are_explained) {
    const char *cases[][3] = {
        {format("%s%s", line(1, "{}"), line(0.5, "{}")), "'take.jsonl'",
         "take.jsonl: line 2: t: expected seconds from 1"},
        {"\n{'t': 1}", "'take.jsonl'", "line 2: expected {\"t\": SECONDS"},
        {"{'t': 1, 'mess", "'take.jsonl'", "line 1: column"},
        {"{'t': 1,}", "'take.jsonl'", "no comma after the last item"},
        {"{'t': '1'}", "'take.jsonl'", "line 1: t: expected a number, found the text"},
        {"[\n{'t': 1}]", "'take.jsonl'", "a message on each line"},
        {"{'t': 1, 'message': {'pump': 'p'}}\r \r{}", "'take.jsonl'", "line 3: expected {"},
        {"22:{}", "'take.jsonl'", "raw output"},
        {"", "{'file': 'take.jsonl', 'veiw': 1}", "did you mean \"view\"?"},
        {"", "[{'file': 'take.jsonl', 'view': 'sied'}]", "take[0].view"},
        {"", "{'t': 1}", "\"file\""},
        {"", "7", "cast.a.take"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        write_json("take.jsonl", cases[i][0]);
        const run_result run = footlight("pose", still_mime(cases[i][1]));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_message_gives_one_pose),
        cmocka_unit_test(angles_in_the_plane_are_copied_and_a_flip_mirrors_them),
        cmocka_unit_test(a_hand_stays_on_its_goal_while_the_pelvis_moves),
        cmocka_unit_test(a_jaw_opens_the_mouth_and_fingers_shape_the_hand),
        cmocka_unit_test(it_starts_at_its_time_and_eases_back),
        cmocka_unit_test(a_loop_repeats_and_a_later_take_takes_over),
        cmocka_unit_test(a_limb_that_points_at_the_viewer_does_not_pop),
        cmocka_unit_test(any_take_on_any_actor_passes_the_checks),
        cmocka_unit_test(a_pelvis_that_goes_far_takes_the_feet_along),
        cmocka_unit_test(unknown_joints_make_one_warning),
        cmocka_unit_test(bad_takes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
