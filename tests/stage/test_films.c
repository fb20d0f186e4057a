// Props, entrances, cuts, dissolves and shots.
#include "proof/reports.h"
#include "support/blocks.h"
#include "support/company.h"
#include "support/pictures.h"

static const char *pair(const char *top, const char *prop, const char *beats) {
    return write_scene(format("%s 'cast': {'a': {%s, 'at': {'x': -100}}, 'b': {%s, 'at': {'x': "
                              "150}, 'flip': true}, 'lamp': {%s, %s}}, 'beats': [%s]",
                              top, stock("josef"), stock("marta"), lamp(), prop, beats));
}

static fl_vec2 grip_in(const fl_frame *frame) {
    return fl_to_world(frame->actors[2].pose->world, (fl_vec2){0, 30});
}

TEST(a_prop_changes_hands_with_no_jump_and_reach_measures_each_change) {
    fl_stage *stage = open_stage(pair("'fps': 60,", "'at': [-250, 0], 'swing': true",
                                      "{'who': 'a', 'do': 'pick-up', 'prop': 'lamp', 'hand': "
                                      "'right'}, {'who': 'a', 'do': 'give', 'target': 'b'},"
                                      "{'who': 'b', 'do': 'put-down', 'target': [260, 80]}"));
    const fl_beat *beats = stage->scene->beats;
    fl_vec2 before = {-250, 30}, velocity = {0, 0};
    double swung = 0;
    int cues = 0;
    for (int i = 0; i < stage->scene->frame_count; i++) {
        const fl_frame *frame = frame_at(stage, i);
        const fl_vec2 moved = fl_sub(grip_in(frame), before);
        require(fl_distance(moved, velocity) < 2, "it jumps %g at frame %d",
                fl_distance(moved, velocity), i);
        before = grip_in(frame);
        velocity = moved;
        swung = fmax(swung, fabs(frame->actors[2].pose->world->m.x.y));
        for (int hand = 0; hand < 4; hand++)
            cues += frame->actors[hand / 2].hands[hand % 2].cued;
        if (frame->time > beats[0].end && frame->time < beats[1].act.meets)
            assert_near(fl_distance(before, joint_of(frame, 0, "right-palm").p), 0, 1e-9);
    }
    assert_point(before, 260, 110);
    assert_int_equal(cues, 4);
    assert_true(swung > 0.05 && swung < 0.6);
    require_no_problem(stage, "a hand-over");
}

// Where among a picture's draws an actor's slot comes.
static int depth_of(const fl_picture *picture, const fl_frame *frame, int actor, const char *slot) {
    const int index = index_of(fl_slot_names(frame->actors[actor].pose->rig), slot);
    for (int i = 0; i < picture->draw_count; i++)
        if (picture->draws[i].actor == actor && picture->draws[i].slot == index)
            return i;
    require(false, "%s is not drawn", slot);
    return -1;
}

TEST(a_prop_is_drawn_at_the_depth_of_its_hand) {
    const char *hands[] = {"left", "right"};
    for (int near = 0; near < 2; near++) {
        fl_error err = {0};
        fl_stage stage;
        fl_picture picture;
        const fl_scene *scene = load_scene((fl_load_def){
            .path = pair("", format("'at': 'a', 'hand': '%s'", hands[near]), ""), .pixels = true});
        assert_done(
            fl_stage_open(&stage, scene, &err) && fl_stage_frame(&stage, 0, &err) &&
                fl_stage_picture(&stage, (fl_camera){{0, 0}, 100}, &picture, test_arena(), &err),
            err);
        const int prop = depth_of(&picture, &stage.frame, 2, "image");
        assert_int_equal(prop + 1,
                         depth_of(&picture, &stage.frame, 0, format("%s-hand", hands[near])));
        assert_int_equal(prop > depth_of(&picture, &stage.frame, 0, "torso"), near);
        fl_stage_close(&stage);
    }
}

TEST(a_glow_adds_its_colour_round_a_prop_while_that_shows) {
    const char *score = write_scene(format(
        "'duration': 2, 'size': [200, 200], 'set': {'background': '#202020'}, 'camera': [{'x': 0, "
        "'y': 315, 'height': 200}],"
        "'cast': {'lamp': {%s, 'at': [0, 300], 'glow': {'color': '#ff000080', 'radius': 80}}},"
        "'beats': [{'t': 1, 'who': 'lamp', 'do': 'hide'}]",
        lamp()));
    for (int hidden = 0; hidden < 2; hidden++) {
        const fl_image image = run_still(score, "--time", hidden ? "1.5" : "0.5");
        assert_pixel(pixel_at(&image, 107, 100), hidden ? 0xff202020 : 0xff9e2020, 2);
        assert_pixel(pixel_at(&image, 60, 100), pixel_at(&image, 100, 60), 1);
        assert_pixel(pixel_at(&image, 182, 100), 0xff202020, 0);
    }
}

static uint32_t pixel_of(const char *fields, const char *time, int x, int y) {
    const fl_image image = run_still(write_block_score(fields), "--size", "64x64", "--time", time);
    return pixel_at(&image, x, y);
}

TEST(an_actor_fades_as_one_picture_and_is_not_framed_while_hidden) {
    const char *fields = "'fps': 10, 'set': {'background': '#000'}, 'cast': {'a': {" BLOCK
                         ", 'hidden': true}, 'far': {" BLOCK ", 'at': [900, 0], 'hidden': true}},"
                         "'beats': [{'t': 1, 'who': 'a', 'do': 'show', 'fade': 2}, {'t': 4, 'who': "
                         "'a', 'do': 'hide'}], 'duration': 5";
    assert_pixel(pixel_of(fields, "0.9", 32, 20), 0xff000000, 0);
    assert_pixel(pixel_of(fields, "1.5", 32, 20), 0xff404040, 1);
    assert_pixel(pixel_of(fields, "3.9", 32, 20), 0xffffffff, 0);
    assert_pixel(pixel_of(fields, "4", 32, 20), 0xff000000, 0);
}

TEST(a_hidden_actor_is_not_measured) {
    for (int shown = 0; shown < 2; shown++) {
        const fl_trial trial = try_stage(open_stage(write_scene(
            format("'duration': 2, 'cast': {'a': {%s, 'at': [0, -50], 'feet': 'clip', 'hidden': "
                   "true}}, 'beats': [%s]",
                   stock("josef"), shown ? "{'t': 1, 'who': 'a', 'do': 'show'}" : ""))));
        int problems = 0;
        for (int i = 0; i < trial.row_count; i++)
            problems += fl_row_is_problem(&trial.rows[i]) && trial.rows[i].worst.frame >= 30;
        assert_int_equal(problems, shown);
    }
}

TEST(a_cut_changes_the_set_and_a_dissolve_mixes_the_two) {
    const char *fields = "'fps': 10, 'duration': 5, 'sets': {'red': {'background': '#f00'}, "
                         "'blue': {'background': '#00f'}}, 'cast': {'a': {" BLOCK "}},"
                         "'cuts': [{'t': 3, 'set': 'red', 'fade': 1}, {'t': 1, 'set': 'blue'}]";
    assert_pixel(pixel_of(fields, "0.9", 1, 1), 0xffff0000, 0);
    assert_pixel(pixel_of(fields, "1", 1, 1), 0xff0000ff, 0);
    assert_pixel(pixel_of(fields, "3.5", 1, 1), 0xff800080, 1);
    assert_pixel(pixel_of(fields, "4", 1, 1), 0xffff0000, 0);
    assert_contains(load_error((fl_load_def){
                        .path = write_block_score("'sets': {'yard': {}}, 'cast': {'a': {" BLOCK
                                                  "}}, 'cuts': [{'t': 1, 'set': 'yrad'}]")}),
                    "cuts[0].set: unknown set \"yrad\"; did you mean \"yard\"?");
}

TEST(no_check_is_tripped_by_a_cut_in_mid_stride) {
    fl_stage *stage = open_stage(write_scene(
        format("'sets': {'in': {'marks': {'door': {'x': 400}}}, 'out': {'ground': [[0, 50], [900, "
               "140]], 'marks': {'door': {'x': 700}}}},"
               "'cast': {'a': {%s}, 'b': {%s, 'path': [{'t': 0, 'x': 0}, {'t': 6, 'x': 500}]}, "
               "'c': {%s}, 'lamp': {%s, 'at': 'a'}},"
               "'cuts': [{'t': 2.013, 'id': 'cut', 'set': 'out', 'fade': 0.5, 'place': {'a': "
               "{'at': 'door', 'facing': 'left'}, 'b': {'x': 300}, 'c': {'x': -300}}}],"
               "'beats': [{'who': 'a', 'do': 'walk-to', 'target': 'door'}, {'t': 0, 'who': 'c', "
               "'do': 'walk-to', 'target': 'door'},"
               "  {'t': 'cut.start', 'who': 'a', 'do': 'walk-to', 'target': {'x': 600}}],"
               "'invariants': [{'check': 'joint-jump', 'who': 'a', 'max': 25}]",
               stock("josef"), stock("marta"), stock("fox"), lamp())));
    assert_near(frame_at(stage, 60)->actors->root.x, 210, 40);
    const fl_frame *after = frame_at(stage, 61);
    assert_near(after->actors->root.y, 50 + after->actors->root.x / 10, 1e-3);
    assert_near(after->actors[0].root.x, 700, 1);
    assert_near(after->actors[1].root.x, 300, 2);
    assert_near(after->actors[3].root.x, joint_of(after, 0, "right-palm").p.x, 1e-9);
    assert_true(fl_det(joint_of(after, 0, "root").m) < 0);
    require_no_problem(stage, "a cut");
}

TEST(an_actor_placed_at_a_high_mark_stands_under_it) {
    const char *places[] = {"'hook'", "{'at': 'hook', 'facing': 'left'}"};
    for (int i = 0; i < FL_COUNT(places); i++) {
        fl_stage *stage = open_stage(write_scene(
            format("'duration': 1, 'set': {'marks': {'hook': [80, 150]}}, 'cast': {'a': {%s}},"
                   "'cuts': [{'t': 0.5, 'place': {'a': %s}}]",
                   stock("josef"), places[i])));
        assert_point(fl_xy(frame_at(stage, 20)->actors->root), 80, 0);
    }
}

// In shares of the frame from its bottom left.
static fl_vec2 on_screen(const fl_stage *stage, fl_vec2 at) {
    const fl_camera camera = fl_stage_camera(stage, stage->frame.time);
    const double width = camera.height * stage->scene->width / stage->scene->height;
    return (fl_vec2){0.5 + (at.x - camera.centre.x) / width,
                     0.5 + (at.y - camera.centre.y) / camera.height};
}

TEST(shots_have_headroom_and_room_to_look_into_at_any_aspect) {
    const char *sizes[] = {"[1920, 1080]", "[1080, 1920]", "[1000, 1000]", "[2400, 1000]"},
               *shots[] = {"wide", "medium", "close"};
    for (int i = 0; i < FL_COUNT(sizes); i++) {
        double wider = INFINITY;
        for (int shot = 0; shot < FL_COUNT(shots); shot++) {
            fl_stage *stage =
                open_stage(pair(format("'size': %s, 'camera': [{'frame': 'b', 'shot': '%s'}],",
                                       sizes[i], shots[shot]),
                                "'at': [0, 0]", ""));
            const fl_vec2 crown = on_screen(stage, (fl_vec2){150, 163});
            require(crown.y > 0.68 && crown.y < 0.93 && crown.x > 0.52 && crown.x < 0.75,
                    "%s %s: the crown is at %g, %g", sizes[i], shots[shot], crown.x, crown.y);
            assert_true(shot > 0 || on_screen(stage, (fl_vec2){150, 0}).y > 0.05);
            assert_true(fl_stage_camera(stage, 0).height < wider);
            wider = fl_stage_camera(stage, 0).height;
            stage = open_stage(
                pair(format("'size': %s, 'camera': [{'frame': ['a', 'b'], 'shot': '%s'}],",
                            sizes[i], shots[shot]),
                     "'at': [0, 0]", ""));
            assert_true(on_screen(stage, (fl_vec2){-110, 182}).x > 0 &&
                        on_screen(stage, (fl_vec2){160, 163}).x < 1);
            assert_true(on_screen(stage, (fl_vec2){-100, 182}).y < 0.95);
        }
    }
}

TEST(a_medium_shot_keeps_gesturing_hands_in_the_picture) {
    const char *sizes[] = {"[1080, 1920]", "[1920, 1080]"}, *cast[] = {"a", "b"},
               *beats[] = {"'do': 'gesture', 'kind': 'wave'", "'do': 'gesture', 'kind': 'shrug'",
                           "'do': 'gesture', 'kind': 'point', 'hold': 9",
                           "'do': 'gesture', 'kind': 'point', 'target': [0, 900]",
                           "'do': 'reach', 'target': [25, 150]"};
    for (int i = 0; i < 4 * FL_COUNT(beats); i++) {
        const int who = i % 2;
        const char *size = sizes[i / 2 % 2], *beat = beats[i / 4];
        fl_stage *stage = open_stage(
            pair(format("'size': %s, 'fps': 8, 'camera': [{'frame': '%s', 'shot': 'medium'}],",
                        size, cast[who]),
                 "'at': [0, 0]", format("{'t': 5, 'who': '%s', %s}", cast[who], beat)));
        for (int f = 0; f < 2 * stage->scene->frame_count; f++) {
            const fl_frame *frame = frame_at(stage, f / 2);
            const fl_affine palm = joint_of(frame, who, f % 2 ? "left-palm" : "right-palm");
            const fl_vec2 tip = on_screen(stage, fl_to_world(&palm, (fl_vec2){10, 0}));
            require(tip.x > 0 && tip.x < 1 && tip.y < 1, "%s %s %s: a hand is at %g, %g at %g s",
                    size, cast[who], beat, tip.x, tip.y, frame->time);
        }
    }
}

TEST(a_shot_keeps_within_the_sets_bounds) {
    const fl_stage *stage =
        open_stage(pair("'set': {'bounds': [[-150, -10], [900, 900]]}, 'camera': [{'frame': 'a'}],",
                        "'at': [0, 0]", ""));
    assert_point(on_screen(stage, (fl_vec2){-150, -10}), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prop_changes_hands_with_no_jump_and_reach_measures_each_change),
        cmocka_unit_test(a_prop_is_drawn_at_the_depth_of_its_hand),
        cmocka_unit_test(a_glow_adds_its_colour_round_a_prop_while_that_shows),
        cmocka_unit_test(an_actor_fades_as_one_picture_and_is_not_framed_while_hidden),
        cmocka_unit_test(a_hidden_actor_is_not_measured),
        cmocka_unit_test(a_cut_changes_the_set_and_a_dissolve_mixes_the_two),
        cmocka_unit_test(an_actor_placed_at_a_high_mark_stands_under_it),
        cmocka_unit_test(no_check_is_tripped_by_a_cut_in_mid_stride),
        cmocka_unit_test(shots_have_headroom_and_room_to_look_into_at_any_aspect),
        cmocka_unit_test(a_medium_shot_keeps_gesturing_hands_in_the_picture),
        cmocka_unit_test(a_shot_keeps_within_the_sets_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
