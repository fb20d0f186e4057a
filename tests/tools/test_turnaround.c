// footlight-turnaround, through its command line and the poses that footlight makes of its output.
#include "support/poses.h"

#define turnaround(...) run_program("footlight-turnaround", __VA_ARGS__)

// A pair of legs, whose bones are 3-4-5 triangles, under a beam that points at its nose.
#define LEGGED                                                                                     \
    "'atlas': 'art.atlas.json', 'tilt': 0.25, 'fps': 10, 'cell': 10, 'joints': ["                  \
    "{'name': 'root', 'view': 'view'},"                                                            \
    "{'name': 'hips', 'parent': 'root', 'at': [0, 8]},"                                            \
    "{'name': 'beam', 'parent': 'hips', 'at': [0, 8], 'aim': 'nose'},"                             \
    "{'name': 'nose', 'parent': 'beam', 'at': [20, 8]},"                                           \
    "{'name': '*-hip', 'parent': 'hips', 'at': [0, 8, 2]},"                                        \
    "{'name': '*-knee', 'parent': '*-hip', 'at': [3, 4, 2]},"                                      \
    "{'name': '*-foot', 'parent': '*-knee', 'at': [0, 0, 2]}],"                                    \
    "'legs': [{'name': '*-leg', 'joints': ['*-hip', '*-knee', '*-foot']}],"                        \
    "'parameters': {'sink': {'hips': {'move': [0, -1]}}, 'free': {'*-foot': {'release': 1}},"      \
    " 'blink': {}},"
#define CREATURE                                                                                   \
    LEGGED                                                                                         \
    "'slots': [{'name': '*-hip', 'drawings': [{'region': 'side'}]},"                               \
    "{'name': 'body', 'joint': 'beam', 'drawings': ["                                              \
    " {'region': 'side', 'pins': {'root': [0, 0], 'nose': [20, 0]}}]},"                            \
    "{'name': 'nose', 'bias': 100, 'drawings': [{'when': {'blink': 0.5}},"                         \
    " {'region': 'side', 'mirror': true}, {'region': 'back', 'view': 90}]}]"

static run_result try_sheet(const char *text) {
    write_json("art.atlas.json",
               "{'regions': [{'name': 'side', 'at': [10, 0], 'width': 20, 'height': 4},"
               " {'name': 'back', 'at': [0, 0], 'width': 4, 'height': 4}]}");
    return turnaround(write_json("a.sheet.json", text), "-o", scratch("a.json"));
}

static run_result try_clip(const char *fields) {
    return try_sheet(format("{" CREATURE ", 'clips': {'act': {'duration': 1, %s}}}", fields));
}

// Bakes a clip and returns it.
static json_t *baked(const char *fields) {
    const run_result result = try_clip(fields);
    require(result.status == 0, "exit %d: %s", result.status, result.err);
    const json_t *library = read_json(scratch("a.clips.json"));
    json_t *clip = json_object_get(json_object_get(library, "animations"), "act");
    require(clip, "the library has no clip");
    return clip;
}

static json_t *timeline(const json_t *clip, const char *kind, const char *owner, const char *name) {
    json_t *found = json_object_get(json_object_get(clip, kind), owner);
    return name ? json_object_get(found, name) : found;
}

static json_t *key_field(json_t *keys, size_t index, const char *name) {
    return json_object_get(json_array_get(keys, index), name);
}

// The actor's part of the pose line that footlight gives for the baked clip, at a tenth of a
// second.
static const json_t *posed(int tenth) {
    const json_t *poses = run_pose(
        write_json("score.json", "{'footlight': 1, 'fps': 10, 'duration': 1.1, 'cast': {'a': {"
                                 "'skeleton': 'a.json', 'clips': 'a.clips.json',"
                                 "'timeline': [{'t': 0, 'clip': 'act'}]}}}"),
        "--vertices");
    return posed_actor(poses, tenth, "a");
}

static void assert_joint(const json_t *pose, const char *name, double x, double y) {
    json_t *bone = timeline(pose, "bones", name, NULL);
    assert_near(json_number_value(json_array_get(bone, 4)), x, 0.08);
    assert_near(json_number_value(json_array_get(bone, 5)), y, 0.08);
}

TEST(a_turn_puts_each_joint_where_the_camera_would_see_it) {
    baked("'keys': {'view': [[0, 0], [1, 150]]}");
    for (int tenth = 0; tenth <= 10; tenth += 2) {
        const double view = 150 * fl_smooth(tenth, 0, 10) * FL_PI / 180;
        const double c = cos(view), s = sin(view);
        const json_t *pose = posed(tenth);
        assert_joint(pose, "nose", 20 * c, 8 + 0.25 * 20 * s);
        assert_joint(pose, "right-foot", 2 * s, -0.25 * 2 * c);
        assert_joint(pose, "left-knee", 3 * c - 2 * s, 4 + 0.25 * (3 * s + 2 * c));
    }
}

TEST(a_knee_bends_to_keep_its_foot_with_or_without_ik) {
    for (int free = 0; free <= 1; free++) {
        json_t *clip = baked(format("'keys': {'sink': 2, 'free': %d}", free));
        json_t *mix = key_field(timeline(clip, "ik", "right-leg", NULL), 0, "mix");
        assert_near(mix ? json_number_value(mix) : 1, 1 - free, 0);
        const json_t *pose = posed(0);
        assert_joint(pose, "right-knee", 4, 3 - 0.5);
        assert_joint(pose, "right-foot", 0, -0.5);
    }
}

TEST(a_turn_swaps_drawings_sides_and_depths) {
    json_t *clip = baked("'keys': {'view': [[0, 0], [1, 180]]}");
    json_t *swaps = timeline(clip, "slots", "nose", "attachment");
    const char *names[] = {"side", "back", "side-mirrored"};
    assert_int_equal(json_array_size(swaps), 3);
    for (size_t i = 0; i < 3; i++)
        assert_string_equal(json_string_value(key_field(swaps, i, "name")), names[i]);
    assert_near(json_number_value(key_field(swaps, 1, "time")), 0.35, 1e-9); // 39 to 63 degrees
    json_t *orders = json_object_get(clip, "drawOrder");
    json_t *last = key_field(orders, json_array_size(orders) - 1, "slots");
    assert_string_equal(json_string_value(json_array_get(key_field(orders, 0, "slots"), 0)),
                        "left-hip");
    assert_string_equal(json_string_value(json_array_get(last, 0)), "right-hip");
    json_t *depths = timeline(clip, "bones", "right-foot", "depth");
    assert_near(json_number_value(key_field(depths, 0, "value")), -0.5, 0);
    assert_near(json_number_value(key_field(depths, json_array_size(depths) - 1, "value")), 0.5, 0);
}

TEST(what_steps_is_keyed_midway_between_samples) {
    json_t *clip = baked("'keys': {'view': [[0, 0], [1, 170]]}");
    json_t *timelines[] = {timeline(clip, "slots", "nose", "attachment"),
                           timeline(clip, "ik", "right-leg", NULL),
                           json_object_get(clip, "drawOrder")};
    for (int i = 0; i < FL_COUNT(timelines); i++) {
        assert_true(!key_field(timelines[i], 0, "time"));
        assert_near(fmod(json_number_value(key_field(timelines[i], 1, "time")), 0.1), 0.05, 1e-9);
    }
}

TEST(a_mesh_is_weighted_between_its_pins) {
    baked("'keys': {'sink': 2}");
    json_t *slots = json_object_get(posed(0), "slots");
    assert_string_equal(json_string_value(key_field(slots, 1, "name")), "body");
    json_t *vertices = key_field(slots, 1, "vertices");
    // The top edge, 2 above the beam: with the root, halfway, and with the sunken nose.
    const double expected[] = {0, 10, 10, 9, 20, 8};
    for (size_t i = 0; i < 6; i++)
        assert_near(json_number_value(json_array_get(vertices, i)), expected[i], 0.02);
}

TEST(a_still_value_takes_one_key_and_the_clip_keeps_its_length) {
    json_t *clip = baked("'only': 'nose', 'keys': {'blink': 1}, 'events': [[0.5, 'sniff']]");
    assert_int_equal(json_object_size(json_object_get(clip, "bones")), 1);
    assert_int_equal(json_array_size(timeline(clip, "bones", "nose", "translate")), 1);
    json_t *turns = timeline(clip, "bones", "nose", "rotate");
    assert_near(json_number_value(key_field(turns, 1, "time")), 1, 0);
    assert_true(json_is_null(key_field(timeline(clip, "slots", "nose", "attachment"), 0, "name")));
    assert_string_equal(json_string_value(key_field(json_object_get(clip, "events"), 0, "name")),
                        "sniff");
}

TEST(a_wave_adds_to_where_the_clip_before_ended) {
    const run_result result = try_sheet(
        "{" CREATURE ", 'clips': {'first': {'duration': 1, 'keys': {'sink': [[1, 2]]}}, 'act': {"
        "'duration': 1, 'after': 'first', 'waves': {'sink': {'size': 1, 'period': 0.8}}}}}");
    assert_int_equal(result.status, 0);
    assert_joint(posed(2), "nose", 20, 5);
    assert_joint(posed(6), "nose", 20, 7);
}

TEST(a_stepping_foot_keeps_its_print_and_lands_where_it_is_posed) {
    json_t *clip = baked("'keys': {'view': [[0, 0], [1, 90]]}, 'events': [[0.5, 'sniff']],"
                         "'steps': {'left-leg': [], 'right-leg': [[0.2, 0.4], [0.6, 0.8]]}");
    assert_joint(posed(2), "right-foot", 0, -0.5);
    json_t *raised = timeline(posed(3), "bones", "right-foot", NULL);
    assert_true(json_number_value(json_array_get(raised, 5)) > 0);
    for (int tenth = 4; tenth <= 6; tenth++) // as posed in mid-stance, at 45 degrees
        assert_joint(posed(tenth), "right-foot", sqrt(2), -0.25 * sqrt(2));
    assert_joint(posed(8), "right-foot", 2, 0);
    assert_joint(posed(10), "left-foot", 0, 0.5);
    const char *names[] = {"touch-down", "sniff", "touch-down"};
    for (size_t i = 0; i < 3; i++)
        assert_string_equal(
            json_string_value(key_field(json_object_get(clip, "events"), i, "name")), names[i]);
    baked("'keys': {'view': [[0, 0], [1, 90]]}, 'steps': {'right-leg': [[0, 0.2, 0.5]]}");
    assert_joint(posed(10), "right-foot", sqrt(2), -0.25 * sqrt(2));
}

static run_result try_condition(const char *when) {
    return try_sheet(format(
        "{" LEGGED "'slots': [{'name': '*-foot', 'drawings': [{'region': 'back', 'when': %s},"
        " {'region': 'side'}]}], 'clips': {'act': {'duration': 1,"
        " 'steps': {'left-leg': [], 'right-leg': [[0.2, 0.8]]}}}}",
        when));
}

TEST(a_drawing_can_wait_for_its_leg_to_rise) {
    assert_int_equal(try_condition("{'*-leg': 0.8}").status, 0);
    json_t *clip = timeline(read_json(scratch("a.clips.json")), "animations", "act", NULL);
    // The height is a half sine, so it is over 0.8 from 0.38 s to 0.62 s.
    json_t *swaps = timeline(clip, "slots", "right-foot", "attachment");
    assert_int_equal(json_array_size(swaps), 3);
    assert_string_equal(json_string_value(key_field(swaps, 1, "name")), "back");
    assert_near(json_number_value(key_field(swaps, 1, "time")), 0.35, 1e-9);
    assert_near(json_number_value(key_field(swaps, 2, "time")), 0.65, 1e-9);
    json_t *held = timeline(clip, "slots", "left-foot", "attachment");
    assert_int_equal(json_array_size(held), 1);
    assert_string_equal(json_string_value(key_field(held, 0, "name")), "side");
}

static void assert_refused(run_result result, const char *message) {
    assert_int_equal(result.status, 2);
    assert_contains(result.err, message);
}

TEST(mistakes_are_named_and_leave_the_last_files_alone) {
    baked("'keys': {}");
    const fl_bytes before = read_file(scratch("a.clips.json"));
    assert_refused(try_clip("'keys': {'sunk': 1}"), "did you mean \"sink\"");
    assert_refused(try_clip("'keys': {'sink': [[1, 0], [0.5, 1]]}"), "clips.act.keys.sink[1]");
    assert_refused(try_clip("'keys': {'sink': [[1, -3]]}"),
                   "at 1.00 s the leg \"left-leg\" misses its foot by 1.00");
    assert_refused(try_clip("'only': 'noze'"), "did you mean \"nose\"");
    assert_refused(try_clip("'steps': {'left-lag': []}"), "did you mean \"left-leg\"");
    assert_refused(try_clip("'steps': {'left-leg': [[0.5]]}"), "expected [lift, land]");
    assert_refused(try_clip("'steps': {'left-leg': [[0.5, 0.5]]}"), "land later");
    assert_refused(try_clip("'steps': {'left-leg': [[0, 0.5], [0.4, 1]]}"), "left-leg[1][0]");
    assert_refused(try_condition("{'*-lag': 1}"), "did you mean \"left-leg\"");
    assert_refused(try_condition("{'blank': 1}"), "did you mean \"blink\"");
    assert_refused(try_condition("{'*-leg': 1, 'blink': 1}"), "expected one parameter or leg");
    assert_refused(try_clip("'after': 'act'"), "unknown earlier clip");
    assert_refused(try_sheet("{'joints': []}"), "at least one joint");
    assert_refused(try_sheet("{'joints': [{'name': 'a'}, {'name': 'a', 'parent': 'a'}]}"), "taken");
    assert_refused(try_sheet("{'joints': [{'name': 'a', 'aim': 'a'}]}"), "not a child");
    assert_refused(try_sheet("{'atlas': 'art.atlas.json', 'joints': [{'name': 'a'}],"
                             " 'slots': [{'name': 'a', 'drawings': [{'region': 'top'}]}]}"),
                   "no region \"top\"");
    assert_string_equal(read_file(scratch("a.clips.json")).data, before.data);
}

TEST(the_command_line_explains_itself) {
    assert_contains(turnaround("--help").out.data, "--joints VIEW");
    assert_refused(turnaround("--joint", "0"), "did you mean \"--joints\"");
    baked("'keys': {}");
    const char *sheet = scratch("a.sheet.json");
    assert_refused(turnaround(sheet, "-o", sheet), "would replace the sheet");
    assert_refused(turnaround(sheet, "-o", scratch("art.atlas.json")), "art.atlas.json");
    assert_contains(turnaround(sheet, "--joints", "60").out.data, "10.00    12.33   -17.32");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_puts_each_joint_where_the_camera_would_see_it),
        cmocka_unit_test(a_knee_bends_to_keep_its_foot_with_or_without_ik),
        cmocka_unit_test(a_turn_swaps_drawings_sides_and_depths),
        cmocka_unit_test(what_steps_is_keyed_midway_between_samples),
        cmocka_unit_test(a_mesh_is_weighted_between_its_pins),
        cmocka_unit_test(a_still_value_takes_one_key_and_the_clip_keeps_its_length),
        cmocka_unit_test(a_wave_adds_to_where_the_clip_before_ended),
        cmocka_unit_test(a_stepping_foot_keeps_its_print_and_lands_where_it_is_posed),
        cmocka_unit_test(a_drawing_can_wait_for_its_leg_to_rise),
        cmocka_unit_test(mistakes_are_named_and_leave_the_last_files_alone),
        cmocka_unit_test(the_command_line_explains_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
