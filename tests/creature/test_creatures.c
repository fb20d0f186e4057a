// Creatures as a user meets them: bad plans, poses, proof and pictures.
#include "proof/witness.h"
#include "support/herd.h"
#include "support/pictures.h"

TEST(a_bad_plan_exits_2_and_says_what_is_wrong) {
    const char *leg = "'legs': [{'name': 'peg', 'hip': [0, 20], 'lengths': [11, 11]}]";
    const char *ball = format("%s, 'shapes': [{'name': 'ball', 'sections': [[0, 22, 0, 5]]}]", leg);
    const char *cases[][2] = {
        {"'body': {'legs': [{'hip': [5, 20], 'lengths': [11, 11]}, {'name': 'stump', 'hip': [-5, "
         "20], 'lengths': [8, 9]}]}",
         "cast.a.body.legs[1]: leg \"stump\" cannot reach the ground: it reaches 17, and its "
         "foot's place there is 20"},
        {"'body': {'legs': [{'hip': [0, 20], 'knee': [1, 14], 'foot': [0, 8]}]}",
         "leg \"leg1\" cannot reach the ground"},
        {"'body': {'legs': [{'hip': [0, 20], 'lengths': [40, 4]}]}", "cannot fold"},
        {"'body': {'legs': [{'hip': [0, 20]}]}", "either a \"knee\""},
        {"'body': {'legs': []}", "at least one leg"},
        {"'body': {'legs': [{'hip': [0, 20], 'lengths': [11, 11], 'mirror': true}]}", "z above 0"},
        {"'body': {'legs': [{'hip': [0, 20, 2], 'lengths': [11, 11], 'mirror': true, 'group': 1}]}",
         "two groups"},
        {format("'body': {%s}, 'temperament': 'cartoony'", leg), "did you mean \"cartoon\""},
        {format("'body': {%s}, 'temperament': {'bob': {'f': 0}}", leg), "temperament.bob.f"},
        {format("'body': {%s}, 'timeline': []", leg), "a creature takes no \"timeline\""},
        {format("'body': {%s}, 'path': [{'x': 0}, {'t': 1, 'x': 900}]", leg),
         "too fast for the legs"},
        {format("'body': {%s, 'shapes': [{'on': 'pig', 'sections': [[0, 0, 0, 1]]}]}", leg),
         "did you mean \"peg\""},
        {format("'body': {%s, 'shapes': [{'sections': [[0, 0, 0]]}]}", leg),
         "sections[0]: expected [x, y, z, radius]"},
        {format("'body': {%s, 'danglies': [{'points': [[0, 9], [0, 9]]}]}", leg),
         "apart from the one before"},
        {format(
             "'body': {%s, 'markings': [{'on': 'ball', 'color': '#fff', 'side': '0,0 1;1 2,0'}]}",
             ball),
         "at \"1;1 2,0\""},
        {format("'body': {%s, 'colors': {'rust': '#a40'}, 'markings': [{'on': 'ball', 'color': "
                "'rusty'}]}",
                ball),
         "did you mean \"rust\""},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const run_result run =
            footlight("check", write_score("bad.json", cases[i][0], "'duration': 1"));
        assert_contains(run.err, cases[i][1]);
        assert_int_equal(run.status, 2);
    }
}

TEST(pose_prints_joints_and_the_events_of_a_jump) {
    const json_t *poses = run_pose(write_score(
        "score.json", format("%s, 'scale': 2, 'at': {'x': 5, 'z': 30}", own_actor("fox")),
        "'fps': 10, 'beats': [{'t': 0.5, 'who': 'a', 'do': 'jump'}]"));
    assert_near(number_at(posed_actor(poses, 0, "a"), "joints.body.1"), 62, 1e-3);
    assert_near(number_at(posed_actor(poses, 0, "a"), "joints.fore-left-foot.2"), 38, 1e-3);
    assert_string_equal(text_at(posed_actor(poses, 8, "a"), "events.0"), "take-off");
    assert_string_equal(text_at(posed_actor(poses, 13, "a"), "events.0"), "landing");
    // The fore feet touch down with the landing, and the hind feet after it.
    assert_int_equal(json_array_size(json_at(posed_actor(poses, 13, "a"), "events")), 3);
    assert_int_equal(json_array_size(json_at(posed_actor(poses, 14, "a"), "events")), 2);
}

// Proves a fox that stands still, with these of its joints moved by `by` from the tenth frame on.
static unsigned failures_with(const char *glob, fl_vec3 by) {
    fl_stage *stage = open_stage(write_score("score.json", own_actor("fox"), "'duration': 0.5"));
    const fl_figure *figure = &stage->scene->actors->figure;
    fl_error err = {0};
    fl_trial trial = {.rate = stage->scene->rate, .frame_count = 15, .own_frames = 15};
    fl_witness *witness =
        fl_witness_new(&(fl_witness_def){.label = "test", .figures = &figure, .actor_count = 1},
                       &trial, test_arena(), test_arena(), &err);
    fl_affine3 *joints = TEST_NEW(fl_affine3, figure->outfit.rig->bone_count);
    for (int index = 0; index < trial.frame_count; index++) {
        fl_frame frame = *frame_at(stage, index);
        fl_actor_frame actor = frame.actors[0];
        fl_shown_form shape = *actor.shape;
        for (int b = 0; b < figure->outfit.rig->bone_count; b++) {
            joints[b] = shape.joints[b];
            if (index >= 10 &&
                fl_globs_match((fl_listing){&glob, 1}, figure->outfit.rig->bones[b].name))
                joints[b].p = fl_add3(joints[b].p, by);
        }
        shape.joints = joints;
        actor.shape = &shape;
        frame.actors = &actor;
        assert_done(fl_witness_see(witness, &frame), err);
    }
    assert_done(fl_witness_finish(witness), err);
    unsigned failed = 0;
    for (int i = 0; i < trial.row_count; i++)
        failed |= (unsigned)(trial.rows[i].verdict != FL_VERDICT_PASS) << trial.rows[i].check;
    return failed;
}

// A move in z alone cannot be seen from the side.
TEST(each_default_check_fails_a_wrong_pose_in_three_dimensions) {
    assert_int_equal(failures_with("*", (fl_vec3){0}), 0);
    assert_int_equal(failures_with("fore-left-knee", (fl_vec3){0, 0, 2}),
                     1 << FL_CHECK_BONE_LENGTH);
    assert_int_equal(failures_with("tail-3", (fl_vec3){0, 0, 2}), 1 << FL_CHECK_BONE_LENGTH);
    assert_int_equal(failures_with("*", (fl_vec3){0, 0, 0.2}),
                     1 << FL_CHECK_FOOT_SKATE | 1 << FL_CHECK_REACH);
    assert_int_equal(failures_with("*", (fl_vec3){0, 0.2, 0}), 1 << FL_CHECK_REACH);
    assert_int_equal(failures_with("*", (fl_vec3){0, -1, 0}),
                     1 << FL_CHECK_FLOOR | 1 << FL_CHECK_REACH);
    assert_int_equal(failures_with("head", (fl_vec3){0, 0, NAN}), (1 << FL_DEFAULT_CHECKS) - 1);
}

// A red ball of radius 10 at y = 30, with a blue nose and a green cap, on one leg.
static const char clown[] =
    "'shadow': false, 'body': {'center': 30, 'legs': [{'hip': [0, 24], 'lengths': [13, 13]}], "
    "'line': 0, 'shapes': ["
    "{'color': '#f00', 'sections': [[0, 30, 0, 10]]}, {'name': 'nose', 'color': '#00f', "
    "'sections': [[11, 30, 0, 3]]}],"
    "'markings': [{'on': 'body', 'color': '#0f0', 'side': '-20,36! 20,36! 20,50! -20,50!'}]}";

// A pixel to a unit, with the world's origin at (50, 90).
static fl_image picture_of(const char *actor, int pitch) {
    const char *score = write_score(
        "score.json", actor,
        format("'size': [100, 100], 'duration': 1, 'set': {'background': 'transparent'}, 'camera': "
               "[{'x': 0, 'y': 40, 'height': 100, 'pitch': %d}]",
               pitch));
    const run_result run = footlight("still", score, "-o", scratch("still.png"));
    require(run.status == 0, "%s", run.err);
    return load_image(scratch("still.png"));
}

// 'r', 'g' or 'b' for the strongest channel at a world point, or ' ' for nothing.
static char hue_at(const fl_image *image, int x, int y) {
    const uint32_t pixel = pixel_at(image, 50 + x, 90 - y);
    const uint32_t r = pixel >> 16 & 255, g = pixel >> 8 & 255, b = pixel & 255;
    if (pixel >> 24 == 0)
        return ' ';
    return "rgb"[r > g && r > b ? 0 : 1 + (b > g)];
}

TEST(it_is_painted_in_depth_order_at_every_heading) {
    const struct {
        int heading, x;
        char hue;
    } cases[] = {{0, 12, 'b'}, {0, -12, ' '}, {180, -12, 'b'}, {-90, 0, 'b'},
                 {90, 0, 'r'}, {-45, 7, 'b'}, {45, 7, 'r'}};
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const fl_image image = picture_of(format("%s, 'heading': %d", clown, cases[i].heading), 0);
        assert_int_equal(hue_at(&image, cases[i].x, 30), cases[i].hue);
        assert_int_equal(hue_at(&image, 0, 38), 'g');
        assert_int_equal(hue_at(&image, 0, 42), ' ');
    }
}

static int top_of(fl_image image) {
    int first = 0;
    while (first < image.width * image.height - 1 && image.pixels[first] >> 24 < 128)
        first++;
    return first / image.width;
}

TEST(pitch_raises_what_is_far_whether_solid_or_flat) {
    const char *actors[] = {clown, format("%s, 'scale': 0.5", own_actor("owl"))};
    for (int i = 0; i < FL_COUNT(actors); i++) {
        const char *far = format("%s, 'at': {'x': 0, 'z': 40}", actors[i]);
        assert_near(top_of(picture_of(actors[i], 30)) - top_of(picture_of(far, 30)), 20, 0);
        assert_near(top_of(picture_of(actors[i], 0)) - top_of(picture_of(far, 0)), 0, 0);
    }
}

TEST(overlap_sees_a_creature_pass_a_flat_actor) {
    const char *score = write_json(
        "score.json",
        format(
            "{'footlight': 1, 'size': [240, 120], 'fps': 4, 'cast': {'owl': {%s, 'at': [150, 10]},"
            "'fox': {%s, 'path': [{'x': 0}, {'t': 2, 'x': 150}]}}, 'invariants': ["
            "{'id': 'apart', 'check': 'overlap', 'who': 'fox', 'with': 'owl', 'to': 0.5},"
            "{'id': 'tail', 'check': 'overlap', 'who': 'fox', 'slots': 'tail', 'with': 'owl', "
            "'to': 1.75},"
            "{'id': 'met', 'check': 'overlap', 'who': 'fox', 'with': 'owl', 'from': 1.5, 'to': "
            "1.75}]}",
            own_actor("owl"), own_actor("fox")));
    const json_t *rows = json_at(
        parse_json((const char *)footlight("check", score, "--json").out.data), "invariants");
    for (size_t i = 1; i <= 3; i++) {
        const json_t *row = json_array_get(rows, json_array_size(rows) - i);
        assert_string_equal(text_at(row, "check"), "overlap");
        assert_string_equal(text_at(row, "status"),
                            strstr(text_at(row, "id"), "met") ? "fail" : "pass");
    }
}

TEST(a_bare_creature_renders_and_is_inspected) {
    const char *fox = "actors/fox/fox.actor.json";
    assert_int_equal(footlight("render", fox, "--size", "96x64", "--fps", "2", "--overlay",
                               "--strict", "-o", scratch("fox.mp4"))
                         .status,
                     0);
    assert_int_equal(
        footlight("sheet", fox, "--who", "fox", "--frames", "0:0", "-o", scratch("fox.png")).status,
        0);
    const json_t *facts = parse_json((const char *)footlight("inspect", fox, "--json").out.data);
    assert_string_equal(text_at(facts, "kind"), "creature");
    assert_near(number_at(facts, "temperament.follow.r"), 1.8, 0);
    assert_string_equal(text_at(facts, "rota.0.1"), "hind-right-foot");
}

TEST(the_camera_follows_it_into_the_distance) {
    fl_stage *stage = open_stage(
        write_score("score.json", format("%s, 'at': {'x': 70, 'z': 200}", own_actor("bird")),
                    "'duration': 1, 'camera': [{'follow': 'a', 'pitch': 30}]"));
    const fl_camera camera = fl_stage_camera(stage, 0.5);
    assert_near(camera.centre.x, 70, 1e-6);
    assert_near(camera.centre.y, 100 + stage->scene->actors->figure.height / 2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_plan_exits_2_and_says_what_is_wrong),
        cmocka_unit_test(pose_prints_joints_and_the_events_of_a_jump),
        cmocka_unit_test(each_default_check_fails_a_wrong_pose_in_three_dimensions),
        cmocka_unit_test(it_is_painted_in_depth_order_at_every_heading),
        cmocka_unit_test(pitch_raises_what_is_far_whether_solid_or_flat),
        cmocka_unit_test(overlap_sees_a_creature_pass_a_flat_actor),
        cmocka_unit_test(a_bare_creature_renders_and_is_inspected),
        cmocka_unit_test(the_camera_follows_it_into_the_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
