// How a creature carries itself: through a jump, and standing in profile.
#include "support/herd.h"

enum { FPS = 120 };

static fl_stage *direct(const char *actor, const char *beats, const char *set) {
    return open_stage(write_score(
        "score.json", actor,
        format("'fps': %d, 'duration': 4, 'set': {%s}, 'beats': [%s]", FPS, set, beats)));
}

static const char leap[] = "{'t': 1, 'who': 'a', 'do': 'jump', 'target': {'x': 110}}";

static fl_jump jump_of(const fl_stage *stage) {
    return stage->scene->actors->direction.jumps[0];
}

static int top_of(const fl_stage *stage) {
    return (int)(FPS * (jump_of(stage).leaves + jump_of(stage).lands) / 2);
}

// The frame nearest to the top of the jump, before or after it, in which a foot is down.
static int down_from_top(fl_stage *stage, int leg, int way) {
    int frame = top_of(stage);
    while (!frame_at(stage, frame)->actors->feet[leg].planted)
        frame += way;
    return frame;
}

// A leg's length from hip to foot, as a share of its reach.
static double extension(fl_stage *stage, int frame, int index) {
    const fl_creature_leg *leg = &stage->scene->actors->creature->legs[index];
    const fl_affine3 *joints = frame_at(stage, frame)->actors->shape->joints;
    return fl_distance3(joints[leg->chain.first].p, joints[fl_foot_bone(leg)].p) / leg->reach;
}

static const char *quadruped(void) {
    const char *pair = "{'mirror': true, 'lengths': [17, 17], 'hip':";
    return format("'body': {'legs': [%s [16, 30, 4]}, %s [-16, 30, 4]}]}", pair, pair);
}

// Legs 0 and 2 are a fore and a hind leg.
TEST(hind_legs_push_until_straight_and_fore_legs_land_first) {
    const char *actors[] = {own_actor("fox"), quadruped()};
    for (int i = 0; i < FL_COUNT(actors); i++) {
        fl_stage *stage = direct(actors[i], leap, "");
        const int leaves = down_from_top(stage, 2, -1);
        assert_true(leaves > FPS * jump_of(stage).leaves + 2);
        assert_true(leaves > down_from_top(stage, 0, -1) + 3);
        assert_true(extension(stage, leaves + 8, 2) > 0.9);
        assert_true(down_from_top(stage, 0, 1) + 2 < down_from_top(stage, 2, 1));
        const fl_trial trial = try_stage(stage);
        require_all_pass(&trial, actors[i]);
    }
}

TEST(a_running_jump_leaves_from_the_ground_at_any_phase_of_the_stride) {
    for (int i = 0; i < 8; i++) {
        fl_stage *stage =
            direct(own_actor("fox"),
                   format("{'who': 'a', 'do': 'walk-to', 'target': {'x': 400}, 'speed': 120}, "
                          "{'t': %g, 'who': 'a', 'do': 'jump', 'target': {'x': 290}}",
                          1 + 0.05 * i),
                   "");
        const int last = fl_maxi(down_from_top(stage, 2, -1), down_from_top(stage, 3, -1));
        assert_true(last >= FPS * jump_of(stage).leaves);
        const fl_trial trial = try_stage(stage);
        require_all_pass(&trial, "a running jump");
    }
}

TEST(a_very_long_body_keeps_its_ends_off_the_ground) {
    for (unsigned seed = 0; seed < 6; seed++) {
        fl_random random = {seed};
        const char *actor =
            format("%s, 'temperament': 'cartoon'", random_body(&random, 12, 25, seed % 2));
        const fl_trial trial = try_stage(direct(actor, leap, ""));
        require_all_pass(&trial, actor);
    }
}

TEST(an_arc_that_grazes_the_ground_lands_once) {
    fl_stage *stage = direct(
        format("%s, 'path': [{'t': 1, 'x': 0}, {'t': 1.2, 'x': 20, 'lift': 15}, {'t': 1.4, 'x': "
               "40, 'lift': 0}, {'t': 1.42, 'x': 42, 'lift': 1}, {'t': 1.45, 'x': 45, 'lift': 0}]",
               own_actor("fox")),
        "", "");
    int landings = 0;
    for (int frame = FPS; frame < 2 * FPS; frame++) {
        const fl_actor_frame *actor = frame_at(stage, frame)->actors;
        for (int i = 0; i < actor->event_count; i++)
            landings += strcmp(actor->events[i].name, "landing") == 0;
    }
    assert_int_equal(landings, 1);
}

TEST(a_film_may_begin_and_end_in_the_air) {
    const char *path =
        "[{'x': 0, 'lift': 60}, {'t': 0.6, 'x': 50, 'lift': 0}, {'t': 3.7}, {'t': 9, 'lift': 300}]";
    fl_stage *stage = direct(format("%s, 'path': %s", own_actor("fox"), path), "", "");
    assert_true(joint_in(stage, 0, "fore-left-foot").y > 40);
    assert_true(joint_in(stage, 4 * FPS - 1, "hind-left-foot").y > 5);
    const fl_trial trial = try_stage(stage);
    require_all_pass(&trial, path);
}

TEST(no_leg_folds_flat_in_a_jump_even_beside_a_drop) {
    const char *names[] = {"bird", "fox"};
    const char *gap = "'ground': [[24, 0], [24, -60], [66, -60], [66, 0]]";
    for (int i = 0; i < 6; i++) {
        fl_stage *stage = direct(
            format("%s, 'temperament': '%s'", own_actor(names[i / 3]), fl_temperaments[i % 3].name),
            leap, gap);
        for (int frame = FPS; frame < 3 * FPS; frame++)
            for (int leg = 0; leg < stage->scene->actors->creature->leg_count; leg++)
                require(!frame_at(stage, frame)->actors->feet[leg].planted ||
                            extension(stage, frame, leg) > 0.5,
                        "case %d folds leg %d at frame %d", i, leg, frame);
    }
}

TEST(each_temperament_makes_more_of_a_jump_than_the_last) {
    const char *names[] = {"robotic", "natural", "cartoon"};
    double crouch[3], tuck[3], spread[3] = {0};
    for (int i = 0; i < 3; i++) {
        fl_stage *stage =
            direct(format("%s, 'temperament': '%s'", own_actor("bird"), names[i]), leap, "");
        const double tall = joint_in(stage, 0, "body").y;
        const fl_vec3 folded = joint_in(stage, 0, "wing-left-2");
        crouch[i] = tall - joint_in(stage, (int)(FPS * (jump_of(stage).leaves - 0.08)), "body").y;
        tuck[i] = tall - joint_in(stage, top_of(stage), "body").y +
                  joint_in(stage, top_of(stage), "leg-left-foot").y;
        for (int frame = top_of(stage) - FPS / 6; frame < top_of(stage) + FPS / 6; frame++) {
            const fl_vec3 tip = joint_in(stage, frame, "wing-left-2");
            const fl_affine3 *body = frame_at(stage, frame)->actors->shape->joints;
            spread[i] = fmax(spread[i], fl_to_local3(body, tip).y - (folded.y - tall));
        }
    }
    const double *measures[] = {crouch, tuck, spread};
    for (int i = 0; i < FL_COUNT(measures); i++)
        require(measures[i][1] > 2 * measures[i][0] && measures[i][2] > 1.1 * measures[i][1],
                "measure %d is %g, %g and %g", i, measures[i][0], measures[i][1], measures[i][2]);
}

TEST(only_a_cartoon_pedals_in_the_air) {
    for (int i = 0; i < FL_COUNT(fl_temperaments); i++) {
        const char *name = fl_temperaments[i].name;
        fl_stage *stage =
            direct(format("%s, 'temperament': '%s'", own_actor("bird"), name), leap, "");
        bool crosses = false;
        for (int frame = top_of(stage) - FPS / 5; frame < top_of(stage) + FPS / 5; frame++)
            crosses |= joint_in(stage, frame, "leg-left-foot").x <
                       joint_in(stage, frame, "leg-right-foot").x;
        assert_int_equal(crosses, strcmp(name, "cartoon") == 0);
    }
}

TEST(a_dangly_swings_aloft_and_back_without_a_snap) {
    fl_stage *stage =
        direct("'body': {'legs': [{'hip': [0, 20], 'lengths': [11, 11]}], 'danglies': [{'name': "
               "'arm', 'give': 0, 'points': [[0, 30], [10, 30]], 'aloft': [[0, 30], [-10, 31]]}]}",
               "{'t': 1, 'who': 'a', 'do': 'jump', 'height': 30}", "");
    double before = 0, widest = 0;
    for (int frame = 0; frame < 3 * FPS; frame += FPS / 30) {
        const fl_vec3 way =
            fl_sub3(joint_in(stage, frame, "arm-1"), joint_in(stage, frame, "arm-0"));
        const double angle = acos(fl_clamp(way.x / 10, -1, 1));
        assert_near(angle, before, 0.5);
        widest = fmax(widest, before = angle);
    }
    assert_true(widest > 2.9);
}

static const char long_flight[] =
    "{'t': 1, 'who': 'a', 'do': 'jump', 'target': {'x': 150}, 'height': 38}";

static const char *winged(const char *body, const char *wing) {
    return format("'body': {%s 'legs': [{'name': 'leg', 'hip': [0, 20], 'lengths': [11, 11]}], "
                  "'danglies': [{'name': 'wing', 'give': 0, 'points': [[0, 20, 3], [-10, 20, 3]], "
                  "'aloft': [[0, 20, 3], [0, 10, 3]], %s}]}",
                  body, wing);
}

static fl_vec3 in_trunk(fl_stage *stage, int frame, const char *joint) {
    const fl_vec3 at = joint_in(stage, frame, joint);
    return fl_to_local3(frame_at(stage, frame)->actors->shape->joints, at);
}

TEST(wings_beat_below_and_above_the_body_a_whole_number_of_times) {
    fl_stage *stage =
        direct(winged("", "'mirror': true, 'flap': 3, 'stroke': [30, 150]"), long_flight, "");
    const fl_jump jump = jump_of(stage);
    const int lands = (int)(FPS * jump.lands);
    int beats = 0;
    bool down = false;
    for (int frame = (int)(FPS * jump.leaves); frame <= lands; frame++) {
        const fl_vec3 left = in_trunk(stage, frame, "wing-left-1");
        assert_true(left.z > 5);
        assert_near(in_trunk(stage, frame, "wing-right-1").z, -left.z, 1e-6);
        beats += !down && left.y < -6;
        down = down ? left.y < 6 : left.y < -6;
    }
    assert_int_equal(beats, lround(3 * (jump.lands - jump.leaves)));
    assert_true(in_trunk(stage, lands, "wing-left-1").y > 6);
    assert_near(in_trunk(stage, 4 * FPS - 1, "wing-left-1").x, -10, 0.01);
    const fl_trial trial = try_stage(stage);
    require_all_pass(&trial, "wings");
}

// From a plain wing's first ring to its last.
static double drawn_span(fl_stage *stage, int frame) {
    const fl_shown_form *shape = frame_at(stage, frame)->actors->shape;
    const fl_loft *wing = &shape->form->lofts[shape->form->loft_count - 1];
    fl_solid solid;
    fl_error err = {0};
    assert_done(fl_form_project(shape, 0, &solid, test_arena(), &err), err);
    return fl_distance3(solid.hoops[wing->first].centre,
                        solid.hoops[wing->first + wing->count - 1].centre);
}

TEST(a_dangly_grows_aloft_in_its_drawing_alone) {
    double folded[2], open[2];
    fl_vec3 tips[2];
    for (int i = 0; i < 2; i++) {
        fl_stage *stage = direct(winged("", format("'grow': %d", 1 + i)), long_flight, "");
        folded[i] = drawn_span(stage, 0);
        open[i] = drawn_span(stage, top_of(stage));
        tips[i] = joint_in(stage, top_of(stage), "wing-1");
    }
    assert_near(folded[1], folded[0], 1e-9);
    assert_near(open[1] / open[0], 2, 0.1);
    assert_near(fl_distance3(tips[0], tips[1]), 0, 1e-9);
}

TEST(a_creature_soars_only_in_a_long_flight) {
    const char *soars = winged("'soar': 30,", "'flap': 0");
    const char *hop = "{'t': 1, 'who': 'a', 'do': 'jump', 'height': 38}";
    const char *cases[][2] = {
        {soars, long_flight}, {soars, hop}, {winged("", "'flap': 0"), long_flight}};
    for (int i = 0; i < FL_COUNT(cases); i++) {
        fl_stage *stage = direct(cases[i][0], cases[i][1], "");
        const int top = top_of(stage);
        assert_near(frame_at(stage, top)->actors->shape->joints->m.x.y, i ? 0 : -0.5, 0.1);
        assert_int_equal(in_trunk(stage, top, "leg-foot").x < -15, i == 0);
        const fl_trial trial = try_stage(stage);
        require_all_pass(&trial, "soaring");
    }
}

TEST(a_stroke_needs_a_pair_and_two_rising_angles) {
    const char *cases[][2] = {{"'stroke': [30, 150]", "only a dangly with"},
                              {"'mirror': true, 'stroke': [150, 30]", "the lower angle first"},
                              {"'mirror': true, 'stroke': [30, 200]", "180"}};
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const run_result run =
            footlight("check", write_score("score.json", winged("", cases[i][0]), "'duration': 1"));
        require(run.status == 2 && strstr(run.err, cases[i][1]), "%s", run.err);
    }
}

TEST(a_long_body_lands_on_bent_hind_legs) {
    fl_stage *stage = direct(quadruped(), leap, "");
    for (int frame = top_of(stage); frame <= down_from_top(stage, 2, 1); frame++)
        require(extension(stage, frame, 2) < 0.91, "%g at frame %d", extension(stage, frame, 2),
                frame);
}

TEST(a_slower_squash_peaks_later_and_no_deeper) {
    double least[2] = {1, 1};
    int when[2] = {0};
    for (int i = 0; i < 2; i++) {
        fl_stage *stage = direct(
            format("%s, 'temperament': {'squash': {'f': %g}}", own_actor("bird"), i ? 2.5 : 5),
            leap, "");
        for (int frame = (int)(FPS * jump_of(stage).lands); frame < 3 * FPS; frame++) {
            const double stretch = frame_at(stage, frame)->actors->shape->stretch;
            when[i] = stretch < least[i] ? frame : when[i];
            least[i] = fmin(least[i], stretch);
        }
    }
    assert_true(when[1] > when[0] + 4);
    assert_near(least[1], least[0], 0.04);
}

TEST(a_head_stays_nearly_level_on_a_slope) {
    for (int heading = 0; heading >= -180; heading -= 90) {
        fl_stage *stage = direct(format("%s, 'heading': %d", own_actor("fox"), heading), "",
                                 "'ground': [[-200, -50], [200, 50]]");
        const fl_affine3 *joints = frame_at(stage, 0)->actors->shape->joints;
        assert_true(fabs(joints[FL_BONE_BODY].m.y.x) > 0.2);
        assert_true(fabs(joints[FL_BONE_HEAD].m.y.x) < 0.1);
    }
}

TEST(both_of_a_pair_show_from_the_side) {
    for (int heading = 0; heading >= -180; heading -= 20) {
        fl_stage *stage = direct(format("%s, 'heading': %d", own_actor("bird"), heading), "", "");
        assert_true(fabs(joint_in(stage, 0, "leg-left-foot").x -
                         joint_in(stage, 0, "leg-right-foot").x) > 4);
        stage = direct(format("%s, 'heading': %d", own_actor("fox"), heading), "", "");
        assert_true(fabs(joint_in(stage, 0, "ear-left-2").x - joint_in(stage, 0, "ear-right-2").x) >
                    6);
    }
    const char *legs = "'body': {'legs': [{'mirror': true, 'hip': [0, 20, 3], 'lengths': [12, 12]";
    assert_near(joint_in(direct(format("%s}]}", legs), "", ""), 0, "leg1-left-foot").x, 2, 1e-9);
    fl_stage *square = direct(format("%s, 'stagger': 0}]}", legs), "", "");
    assert_near(joint_in(square, 0, "leg1-left-foot").x, 0, 1e-9);
}

TEST(close_set_feet_do_not_cross_in_a_turn) {
    fl_stage *stage =
        direct(own_actor("fox"),
               "{'t': 0.5, 'who': 'a', 'do': 'face', 'target': {'x': -200, 'z': -20}}", "");
    for (int frame = 0; frame < 3 * FPS; frame++) {
        const fl_vec3 hips = fl_sub3(joint_in(stage, frame, "fore-left-hip"),
                                     joint_in(stage, frame, "fore-right-hip"));
        const fl_vec3 feet = fl_sub3(joint_in(stage, frame, "fore-left-foot"),
                                     joint_in(stage, frame, "fore-right-foot"));
        require(fl_dot3(hips, feet) > 0, "they have crossed by %g at frame %d",
                -fl_dot3(hips, feet) / fl_length3(hips), frame);
    }
}

TEST(a_shape_may_run_from_the_trunk_to_a_shin) {
    fl_stage *stage = direct(
        "'body': {'legs': [{'name': 'peg', 'hip': [0, 20], 'knee': [5, 10], 'foot': [0, 0]}], "
        "'shapes': [{'on': ['body', 'peg'], 'sections': [[-6, 20, 0, 0.01], [0, 0, 0, 0.01]]}]}",
        "{'t': 0, 'who': 'a', 'do': 'walk-to', 'target': {'x': 60}}", "");
    for (int frame = 0; frame < FPS; frame += 10) {
        const fl_vec3 foot = joint_in(stage, frame, "peg-foot");
        const fl_shown_form *shape = frame_at(stage, frame)->actors->shape;
        fl_solid solid;
        fl_error err = {0};
        assert_done(fl_form_project(shape, 0, &solid, test_arena(), &err), err);
        const fl_vec3 rump = fl_to_world3(shape->joints, (fl_vec3){-6, 0, 0});
        assert_near(fl_distance3(solid.hoops[0].centre, rump), 0, 0.1);
        assert_near(fl_distance3(solid.hoops[shape->form->lofts->count - 1].centre, foot), 0, 0.1);
    }
}

TEST(a_face_given_with_a_jump_holds_through_it) {
    const char *back = "{'t': 1, 'who': 'a', 'do': 'jump', 'target': {'x': -40}, 'height': 20}";
    const char *actor = format("%s, 'heading': 0", own_actor("fox"));
    for (int held = 0; held < 2; held++) {
        fl_stage *stage =
            direct(actor,
                   format("%s, {'t': %g, 'who': 'a', 'do': 'face', 'target': {'x': 200}}", back,
                          held ? 1 : 0.2),
                   "");
        double least = 1;
        for (int frame = FPS; frame < 3 * FPS; frame++)
            least = fmin(least, frame_at(stage, frame)->actors->shape->joints->m.x.x);
        assert_true(held ? least > 0.9 : least < 0);
        const fl_trial trial = try_stage(stage);
        require_all_pass(&trial, "a leap backward");
    }
}

TEST(no_temperament_beats_a_wing_below_its_stroke) {
    for (int i = 0; i < 3; i += 2) {
        fl_stage *stage =
            direct(format("%s, 'temperament': '%s'",
                          winged("", "'mirror': true, 'flap': 3, 'stroke': [90, 150]"),
                          fl_temperaments[i].name),
                   long_flight, "");
        for (int frame = (int)(FPS * jump_of(stage).leaves); frame < FPS * jump_of(stage).lands;
             frame++)
            assert_true(in_trunk(stage, frame, "wing-left-1").y > -0.5);
    }
}

// Its fore legs are all but straight, so they need a dip at each stride, and its hind legs none.
TEST(each_end_of_a_long_body_dips_for_its_own_legs) {
    fl_stage *stage =
        direct("'body': {'bob': 0, 'legs': [{'name': 'fore', 'mirror': true, 'hip': [18, 30, 4], "
               "'lengths': [15.5, 15.5]}, {'name': 'hind', 'mirror': true, 'hip': [-18, 30, 4], "
               "'lengths': [19, 19]}]}",
               "{'who': 'a', 'do': 'walk-to', 'target': {'x': 400}, 'speed': 70}", "");
    double fore = 0, hind = 0;
    for (int frame = 2 * FPS; frame < 3 * FPS; frame++) {
        fore = fmax(fore, 30 - joint_in(stage, frame, "fore-left-hip").y);
        hind = fmax(hind, 30 - joint_in(stage, frame, "hind-left-hip").y);
    }
    require(fore > 1 && hind < fore / 2, "they dip by %g and %g", fore, hind);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hind_legs_push_until_straight_and_fore_legs_land_first),
        cmocka_unit_test(a_running_jump_leaves_from_the_ground_at_any_phase_of_the_stride),
        cmocka_unit_test(a_very_long_body_keeps_its_ends_off_the_ground),
        cmocka_unit_test(an_arc_that_grazes_the_ground_lands_once),
        cmocka_unit_test(a_film_may_begin_and_end_in_the_air),
        cmocka_unit_test(no_leg_folds_flat_in_a_jump_even_beside_a_drop),
        cmocka_unit_test(each_temperament_makes_more_of_a_jump_than_the_last),
        cmocka_unit_test(only_a_cartoon_pedals_in_the_air),
        cmocka_unit_test(a_dangly_swings_aloft_and_back_without_a_snap),
        cmocka_unit_test(wings_beat_below_and_above_the_body_a_whole_number_of_times),
        cmocka_unit_test(a_dangly_grows_aloft_in_its_drawing_alone),
        cmocka_unit_test(a_creature_soars_only_in_a_long_flight),
        cmocka_unit_test(a_stroke_needs_a_pair_and_two_rising_angles),
        cmocka_unit_test(a_long_body_lands_on_bent_hind_legs),
        cmocka_unit_test(a_slower_squash_peaks_later_and_no_deeper),
        cmocka_unit_test(a_head_stays_nearly_level_on_a_slope),
        cmocka_unit_test(both_of_a_pair_show_from_the_side),
        cmocka_unit_test(a_shape_may_run_from_the_trunk_to_a_shin),
        cmocka_unit_test(a_face_given_with_a_jump_holds_through_it),
        cmocka_unit_test(no_temperament_beats_a_wing_below_its_stroke),
        cmocka_unit_test(close_set_feet_do_not_cross_in_a_turn),
        cmocka_unit_test(each_end_of_a_long_body_dips_for_its_own_legs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
