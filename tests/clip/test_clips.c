// Keys and curves, the track mixer, and clip libraries.
#include "core/random.h"
#include "rig/angles.h"
#include "rig/skinning.h"
#include "support/rigs.h"

// A bone set up at x = 10, with three slots; the first can show two regions, a mesh or a sequence.
static const char *body_with(const char *clips) {
    return format(
        "'bones': [{'name': 'root'}, {'name': 'b', 'parent': 'root', 'x': 10}],"
        "'slots': [{'name': 's', 'bone': 'b', 'attachment': 'one'},"
        "{'name': 't', 'bone': 'root', 'attachment': 'mesh'},"
        "{'name': 'u', 'bone': 'root', 'attachment': 'f'}],"
        "'skins': [{'name': 'default', 'attachments': {'s': {'one': {}, 'two': {}},"
        "'t': {'mesh': {'type': 'mesh', 'uvs': [0, 0], 'triangles': [], 'vertices': [0, 0]}},"
        "'u': {'f': {'sequence': {'count': 3, 'start': 0}}}}}],"
        "'animations': {%s}",
        clips);
}

static const fl_scene *play(const char *version, const char *clip) {
    return solo(version, body_with(format("'go': {%s}", clip)),
                "'timeline': [{'t': 0, 'clip': 'go'}]");
}

static double x_at(const fl_scene *scene, double t) {
    return bone_at(scene, t, "b").p.x;
}

static void assert_angle(const fl_scene *scene, double t, double degrees) {
    const double angle = angle_at(scene, t, "b");
    require(fabs(fl_fold(angle - degrees)) < 1e-3, "%g degrees at %g s, expected %g", angle, t,
            degrees);
}

TEST(a_timeline_waits_for_its_first_key_and_holds_its_last) {
    const fl_scene *scene = play(
        "4.2",
        "'bones': {'b': {'translate': ["
        "{'time': 1, 'x': 4, 'curve': 'stepped'}, {'time': 2, 'x': 8}, {'time': 3, 'x': 20}]}}");
    assert_near(x_at(scene, 0.9), 10, 1e-9);
    assert_near(x_at(scene, 1.9), 14, 1e-9);
    assert_near(x_at(scene, 2.5), 24, 1e-9);
    assert_near(x_at(scene, 7), 30, 1e-9);
}

TEST(a_bezier_is_ten_straight_pieces_in_every_spelling) {
    const char *spellings[][2] = {{"4.2", "[1, 0, 2, 0, 1, 0, 2, 0]"},
                                  {"3.8", "0.33333333, 'c3': 0.66666667, 'c4': 0"},
                                  {"3.7", "[0.33333333, 0, 0.66666667, 0]"}};
    for (int i = 0; i < FL_COUNT(spellings); i++) {
        // The true curve is 1000 (t / 3)^3, which is 1 at 0.3 s and 8 at 0.6 s.
        const fl_scene *scene =
            play(spellings[i][0],
                 format("'bones': {'b': {'translate': [{'curve': %s}, {'time': 3, 'x': 1000}]}}",
                        spellings[i][1]));
        assert_near(x_at(scene, 0.45), 10 + 4.5, 1e-4);
    }
}

TEST(a_colour_that_overshoots_is_clamped_before_it_is_mixed) {
    const fl_scene *scene =
        solo("4.2",
             body_with(
                 "'go': {'slots': {'s': {'alpha': [{'curve': [0.3, -5, 0.7, -5]}, {'time': 1}]}}}"),
             "'timeline': [{'t': 0, 'clip': 'go', 'alpha': 0.5}]");
    assert_near(fl_slot_light(actor_at(scene, 0.5)->pose, 0).a, 0.5, 1e-9);
}

TEST(each_sequence_mode) {
    const char *modes[][2] = {{"hold", "000000"},           {"once", "012222"},
                              {"loop", "012012"},           {"pingpong", "012101"},
                              {"onceReverse", "210000"},    {"loopReverse", "210210"},
                              {"pingpongReverse", "210121"}};
    for (int i = 0; i < FL_COUNT(modes); i++) {
        const fl_scene *scene =
            play("4.1", format("'attachments': {'default': {'u': {'f': {'sequence':"
                               "[{'mode': '%s', 'delay': 0.1}, {'time': 1}]}}}}",
                               modes[i][0]));
        for (int k = 0; k < 6; k++)
            assert_string_equal(shown_at(scene, 0.1 * k, "u"), format("f%c", modes[i][1][k]));
    }
}

TEST(a_draw_order_folder_reorders_only_its_own_places) {
    const fl_scene *scene =
        play("4.3", "'drawOrder': [{'offsets': [{'slot': 't', 'offset': 1}]}, {'time': 2}],"
                    "'drawOrderFolder': [{'slots': ['s', 't'],"
                    "'keys': [{'time': 1, 'offsets': [{'slot': 's', 'offset': 1}]}]}]");
    assert_string_equal(order_at(scene, 0), "s,u,t");
    assert_string_equal(order_at(scene, 1), "t,u,s");
    assert_string_equal(order_at(scene, 2), "t,s,u");
}

TEST(rounded_key_times_land_on_their_frames) {
    const char *path = write_skeleton(
        "muzzle.json", "4.2",
        body_with(
            "'go': {'slots': {'s': {'attachment': [{'time': 0.0333, 'name': 'two'},"
            "{'time': 0.0667, 'name': 'one'}, {'time': 0.1, 'name': 'two'}, {'time': 0.1333},"
            "{'time': 0.1667, 'name': 'one'}]}}, 'events': [{'time': 0.0667, 'name': 'bang'}],"
            "'bones': {'b': {'translate': [{'curve': 'stepped'}, {'time': 0.0667, 'x': 5}]}},"
            "'drawOrder': [{'time': 0.2667}]}"));
    const char *shown[] = {"one", "two", "one", "two", "", "one", "one", "one"};
    const fl_scene *scene =
        load_scene((fl_load_def){.path = path, .clip = "go", .playback.loops = 50});
    assert_int_equal(scene->frame_count, 50 * 8);
    for (int i = 0; i < scene->frame_count; i++) {
        assert_string_equal(shown_at(scene, i / 30.0, "s"), shown[i % 8]);
        assert_string_equal(events_at(scene, i / 30.0), i % 8 == 2 ? "bang" : "");
        assert_near(x_at(scene, i / 30.0), i % 8 < 2 ? 10 : 15, 1e-9);
    }
}

TEST(a_sequence_at_the_frame_rate_shows_a_new_image_every_frame) {
    const fl_scene *scene =
        play("4.2", "'attachments': {'default': {'u': {'f': {'sequence':"
                    "[{'time': 5, 'mode': 'loop', 'delay': 0.0167}, {'time': 10}]}}}}");
    for (int i = 0; i < 300; i++)
        assert_string_equal(shown_at(scene, 5 + i / 60.0, "u"), format("f%d", i % 3));
}

TEST(omitted_times_are_0_and_omitted_scales_1) {
    const fl_scene *scene = play("4.2", "'bones': {'b': {'scale': [{}, {'time': 1, 'x': 2}]}}");
    assert_point(bone_at(scene, 0, "b").m.x, 1, 0);
    assert_point(bone_at(scene, 0.5, "b").m.x, 1.5, 0);
    assert_point(bone_at(scene, 0.5, "b").m.y, 0, 1);
}

TEST(rotation_takes_the_short_way_only_before_4_0) {
    assert_angle(play("3.8",
                      "'bones': {'b': {'rotate': [{}, {'time': 1, 'angle': -90},"
                      "{'time': 2, 'angle': -180}, {'time': 3, 'angle': -270}, {'time': 4}]}}"),
                 3.5, -315);
    assert_angle(play("4.2",
                      "'bones': {'b': {'rotate': [{}, {'time': 1, 'value': -90},"
                      "{'time': 2, 'value': -180}, {'time': 3, 'value': -270}, {'time': 4}]}}"),
                 3.5, -135);
}

static const fl_scene *mixing(const char *timeline) {
    const char *clips =
        "'near': {'bones': {'b': {'translatex': [{'value': 100}], 'rotate': [{'value': 90}]}}},"
        "'far': {'bones': {'b': {'translatex': [{'value': 200}], 'rotate': [{'value': 90}]}}},"
        "'rise': {'bones': {'b': {'translatey': [{}, {'time': 1, 'value': 60}]}}},"
        "'left': {'bones': {'b': {'rotate': [{'value': 170}]}}},"
        "'right': {'bones': {'b': {'rotate': [{'value': -170}]}}},"
        "'spin': {'bones': {'b': {'rotate': [{}, {'time': 1, 'value': 360}]}}},"
        "'back': {'bones': {'b': {'rotate': [{'value': 30}, {'time': 2, 'value': -690}]}}},"
        "'swap': {'slots': {'s': {'attachment': [{'name': 'two'}]}},"
        "'drawOrder': [{'offsets': [{'slot': 's', 'offset': 2}]}],"
        "'attachments': {'default': {'t': {'mesh': {'deform': [{'vertices': [8, 0]}]}}}}},"
        "'tick': {'events': [{'name': 'open'}, {'time': 0.5, 'name': 'half'}, {'time': 1, 'name': "
        "'close'}]}";
    return solo("4.2", body_with(clips), format("'timeline': [%s]", timeline));
}

TEST(a_cross_fade_is_linear_and_lets_go_of_what_it_does_not_key) {
    const fl_scene *scene =
        mixing("{'t': 0, 'clip': 'near'}, {'t': 1, 'clip': 'rise', 'mix': 0.5}");
    assert_point(bone_at(scene, 1, "b").p, 110, 0);
    assert_point(bone_at(scene, 1.125, "b").p, 85, 0.25 * 7.5);
    assert_point(bone_at(scene, 1.5, "b").p, 10, 30);
    assert_point(bone_at(scene, 5, "b").p, 10, 60);
}

TEST(a_bone_that_both_clips_key_does_not_dip) {
    const fl_scene *scene = mixing("{'t': 0, 'clip': 'near'}, {'t': 1, 'clip': 'far', 'mix': 0.5}");
    for (int i = 0; i <= 20; i++)
        assert_angle(scene, 0.1 * i, 90);
}

TEST(an_interrupted_fade_goes_on_beneath_the_next) {
    const fl_scene *scene = mixing("{'t': 0, 'clip': 'near'}, {'t': 1, 'clip': 'far', 'mix': 1},"
                                   "{'t': 1.5, 'clip': 'rise', 'mix': 1}");
    assert_near(x_at(scene, 1.5), 10 + 150, 1e-5);
    assert_near(x_at(scene, 1.75), 10 + 175 * 0.75, 1e-5);
    assert_near(x_at(scene, 2.25), 10 + 200 * 0.25, 1e-5);
}

TEST(a_track_fades_in_and_out_over_those_below) {
    const fl_scene *scene = mixing("{'t': 0, 'clip': 'near'}, {'t': 0, 'track': 1, 'clip': 'rise'},"
                                   "{'t': 1, 'track': 2, 'clip': 'far', 'mix': 1}, {'t': 3, "
                                   "'track': 2, 'clip': null, 'mix': 2}");
    assert_point(bone_at(scene, 1.25, "b").p, 135, 60);
    assert_point(bone_at(scene, 3.5, "b").p, 185, 60);
    assert_point(bone_at(scene, 5, "b").p, 110, 60);
}

TEST(alpha_weighs_a_clip_and_speed_scales_its_time) {
    const fl_scene *scene = mixing(
        "{'t': 0, 'clip': 'near'}, {'t': 1, 'track': 1, 'clip': 'far', 'alpha': 0.4, 'mix': 1},"
        "{'t': 1, 'track': 2, 'clip': 'rise', 'speed': 2.5, 'loop': true}");
    assert_point(bone_at(scene, 1.5, "b").p, 130, 15);
    assert_point(bone_at(scene, 3, "b").p, 150, 0);
}

TEST(attachments_and_draw_order_switch_half_way_while_deforms_blend) {
    const fl_scene *scene =
        mixing("{'t': 1, 'clip': 'swap', 'mix': 1}, {'t': 3, 'clip': null, 'mix': 1}");
    const double times[] = {1.49, 1.5, 3.49, 3.5};
    for (int i = 0; i < FL_COUNT(times); i++) {
        const bool swapped = i == 1 || i == 2;
        assert_string_equal(shown_at(scene, times[i], "s"), swapped ? "two" : "one");
        assert_string_equal(order_at(scene, times[i]), swapped ? "t,u,s" : "s,t,u");
    }
    assert_point(vertex_at(scene, 1.25, "t", 0), 2, 0);
    assert_point(vertex_at(scene, 3.25, "t", 0), 6, 0);
}

TEST(rotation_fades_by_the_short_arc) {
    const fl_scene *scene = mixing("{'t': 0, 'clip': 'left'}, {'t': 1, 'clip': 'right', 'mix': 1}");
    assert_angle(scene, 1.25, 175);
    assert_angle(scene, 1.75, 185);
}

TEST(the_arc_is_chosen_once_and_a_loop_is_unwound) {
    const fl_scene *scene =
        mixing("{'t': 0, 'clip': 'spin', 'loop': true}, {'t': 0.875, 'clip': 'near', 'mix': 2}");
    // The spin is at 315 degrees when the fade starts, so the nearest 90 is 450.
    for (int i = 0; i <= 16; i++)
        assert_angle(scene, 0.875 + i / 8.0, fl_lerp(315 + 45 * i, 450, i / 16.0));
}

TEST(events_fire_once_each_until_the_next_entry_starts) {
    const fl_scene *scene =
        mixing("{'t': 0, 'clip': 'tick', 'loop': true}, {'t': 2.25, 'clip': 'near', 'mix': 1},"
               "{'t': 4, 'track': 1, 'clip': 'tick', 'speed': 2}");
    const char *heard = "";
    for (int i = 0; i < 6 * 120; i++)
        if (*events_at(scene, i / 120.0))
            heard = format("%s%g:%s ", heard, i / 120.0, events_at(scene, i / 120.0));
    assert_string_equal(
        heard, "0:open 0.5:half 1:close,open 1.5:half 2:close,open 4:open 4.25:half 4.5:close ");
}

static const char *random_timeline(fl_random *random) {
    const char *clips[] = {"'near'", "'far'", "'left'", "'right'", "'spin'", "'back'", "null"};
    const char *timeline = "";
    for (int i = 0; i < 8; i++) {
        const int clip = (int)fl_random_range(random, 0, FL_COUNT(clips));
        const int track = (int)fl_random_range(random, 0, 3);
        const double mix = fl_random_range(random, 0.5, 2);
        const double alpha = fmin(fl_random_range(random, 0.2, 2), 1);
        timeline =
            format("%s%s{'t': %g, 'track': %d, 'clip': %s, 'loop': true, 'mix': %g, 'alpha': %g}",
                   timeline, i ? "," : "", 0.4 * i + fl_random_range(random, 0, 0.4), track,
                   clips[clip], mix, alpha);
    }
    return timeline;
}

// A flip is a jump of some share of a turn. Honest motion shrinks with the step, and a jump does
// not.
TEST(no_mix_of_fades_ever_jumps) {
    for (unsigned seed = 1; seed <= 60; seed++) {
        fl_random random = {seed};
        const fl_scene *scene = mixing(random_timeline(&random));
        double before = 0, last = 0;
        for (int i = 0; i < 6 * 120; i++) {
            const double angle = angle_at(scene, i / 120.0, "b"), step = fl_fold(angle - last);
            require(fabs(step - before) < 20, "seed %u: jumps %g degrees at frame %d", seed, step,
                    i);
            before = step;
            last = angle;
        }
    }
}

static const char *score_with_library(const char *library) {
    write_json("solo/clips.json", library);
    return write_solo(
        "4.2",
        "'bones': [{'name': 'root'}, {'name': 'thigh', 'parent': 'root'}, {'name': 'shin', "
        "'parent': 'thigh', 'x': 5},"
        "{'name': 'b', 'parent': 'shin', 'x': 5, 'rotation': 20, 'scaleX': 2}],"
        "'slots': [{'name': 's', 'bone': 'b'}, {'name': 't', 'bone': 'b'}, {'name': 'u', 'bone': "
        "'b'}],"
        "'animations': {'go': {'bones': {'root': {'translate': [{'y': 999}]}}}}",
        "'clips': 'clips.json', 'timeline': [{'t': 0, 'clip': 'go'}], 'scale': 2,"
        "'roles': {'legs': [{'upper': 'thigh', 'lower': 'shin', 'foot': 'b', 'depth': 3}]}");
}

static const fl_scene *with_library(const char *library) {
    return load_scene((fl_load_def){.path = score_with_library(library)});
}

#define KEYS                                                                                       \
    "'bones': {'b': {'translate': [{'x': 7}], 'rotate': [{'value': 70}], 'scale': [{'x': 3}]}}"

TEST(a_library_is_relative_to_the_setup_pose_and_replaces_a_clip_of_its_name) {
    const fl_affine bone = bone_at(with_library("{'note': 'bare', 'go': {" KEYS "}}"), 0, "b");
    assert_point(bone.p, 2 * 17, 0);
    assert_point(bone.m.x, 0, 2 * 6);
}

TEST(a_library_may_be_absolute_whether_bare_or_wrapped) {
    const char *libraries[] = {
        "{'values': 'absolute', 'go': {" KEYS "}}",
        "{'footlight': 1, 'values': 'absolute', 'animations': {'note': '', 'go': {" KEYS "}}}"};
    for (int i = 0; i < FL_COUNT(libraries); i++) {
        const fl_scene *scene = with_library(libraries[i]);
        assert_point(bone_at(scene, 0, "b").p, 2 * 12, 0);
        assert_near(fl_length(bone_at(scene, 0, "b").m.x), 2 * 3, 1e-6);
        assert_angle(scene, 0, 70);
    }
}

TEST(a_library_may_list_the_whole_draw_order_and_key_depth) {
    const fl_scene *scene =
        with_library("{'go': {'drawOrder': [{'slots': ['u', 's', 't']}, {'time': 1}],"
                     "'bones': {'note': 'steps back', 'b': {'depth': [{'time': 1}, {'time': 2, "
                     "'value': 10}]}}}}");
    assert_string_equal(order_at(scene, 0), "u,s,t");
    assert_string_equal(order_at(scene, 1), "s,t,u");
    assert_near(actor_at(scene, 0)->feet[0].depth, 2 * 3, 1e-9);
    assert_near(actor_at(scene, 1.5)->feet[0].depth, 2 * 5, 1e-9);
}

TEST(a_library_refuses_what_it_would_otherwise_misread) {
    const char *cases[][2] = {
        {"{'value': 'absolute', 'go': {}}", "clips.json: value: expected an object"},
        {"{'values': 'absolut', 'go': {}}", "did you mean \"absolute\""},
        {"{'go': {'bone': {}}}", "did you mean \"bones\""},
        {"{'go': {'bones': {'b': {'rotat': []}}}}", "did you mean \"rotate\""},
        {"{'go': {'bones': {'b': {'rotate': [{'valeu': 1}]}}}}", "go.bones.b.rotate[0].valeu"},
        {"{'go': {'drawOrder': [{'slots': ['u', 's']}]}}", "expected all 3 slots"},
        {"{'go': {'drawOrder': [{'slots': ['u', 's', 's']}]}}", "slots[2]"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const char *message = load_error((fl_load_def){.path = score_with_library(cases[i][0])});
        assert_contains(message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timeline_waits_for_its_first_key_and_holds_its_last),
        cmocka_unit_test(a_bezier_is_ten_straight_pieces_in_every_spelling),
        cmocka_unit_test(a_colour_that_overshoots_is_clamped_before_it_is_mixed),
        cmocka_unit_test(each_sequence_mode),
        cmocka_unit_test(a_draw_order_folder_reorders_only_its_own_places),
        cmocka_unit_test(rounded_key_times_land_on_their_frames),
        cmocka_unit_test(a_sequence_at_the_frame_rate_shows_a_new_image_every_frame),
        cmocka_unit_test(omitted_times_are_0_and_omitted_scales_1),
        cmocka_unit_test(rotation_takes_the_short_way_only_before_4_0),
        cmocka_unit_test(a_cross_fade_is_linear_and_lets_go_of_what_it_does_not_key),
        cmocka_unit_test(a_bone_that_both_clips_key_does_not_dip),
        cmocka_unit_test(an_interrupted_fade_goes_on_beneath_the_next),
        cmocka_unit_test(a_track_fades_in_and_out_over_those_below),
        cmocka_unit_test(alpha_weighs_a_clip_and_speed_scales_its_time),
        cmocka_unit_test(attachments_and_draw_order_switch_half_way_while_deforms_blend),
        cmocka_unit_test(rotation_fades_by_the_short_arc),
        cmocka_unit_test(the_arc_is_chosen_once_and_a_loop_is_unwound),
        cmocka_unit_test(events_fire_once_each_until_the_next_entry_starts),
        cmocka_unit_test(no_mix_of_fades_ever_jumps),
        cmocka_unit_test(a_library_is_relative_to_the_setup_pose_and_replaces_a_clip_of_its_name),
        cmocka_unit_test(a_library_may_be_absolute_whether_bare_or_wrapped),
        cmocka_unit_test(a_library_may_list_the_whole_draw_order_and_key_depth),
        cmocka_unit_test(a_library_refuses_what_it_would_otherwise_misread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
