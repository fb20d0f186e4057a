// The motor skills, seen in finished poses.
#include "affect/affect.h"
#include "motor/motor.h"
#include "stage/targets.h"
#include "support/company.h"

static fl_stage *monologue(const char *top, const char *entry, const char *beats) {
    return open_stage(write_monologue(top, entry, beats));
}

static fl_vec2 place(fl_stage *stage, double t, const char *bone) {
    return joint_of(frame_near(stage, t), 0, bone).p;
}

TEST(a_standing_puppet_is_never_quite_still_and_its_feet_are) {
    fl_stage *stage = monologue("'duration': 10,", "", "");
    fl_box head = fl_box_empty();
    for (int i = 0; i < 300; i += 5)
        head = fl_box_add(head, bone_in(frame_at(stage, i), "head").p);
    assert_in_range(lround(head.max.x - head.min.x), 1, 8);
    assert_near(fastest(stage, "left-foot"), 0, 1e-6);
}

TEST(a_hand_is_on_its_target_on_the_cue_and_has_not_snapped_there) {
    const fl_vec2 targets[] = {{55, 150}, {40, 190}, {45, 4}, {300, 120}, {-90, 100}};
    for (int i = 0; i < FL_COUNT(targets); i++) {
        fl_stage *stage =
            monologue("'fps': 60,", i % 2 ? "'mood': 'fear'," : "'mood': 'sad',",
                      format("{'do': 'reach', 'hand': 'left', 'target': [%g, %g], 'arrive': 7}",
                             targets[i].x, targets[i].y));
        assert_near(fl_distance(place(stage, 7, "left-palm"), targets[i]), 0, 0.01);
        assert_true(fl_distance(place(stage, 6.3, "left-palm"), targets[i]) > 5);
        assert_true(fastest(stage, "left-palm") < 9);
        require_no_problem(stage, "a reach");
    }
}

TEST(a_mood_keeps_its_posture_through_a_reach_with_length_to_spare) {
    const char *beats[] = {"", "{'do': 'reach', 'hand': 'left', 'target': [55, 125], 'arrive': 2}"};
    double chests[2][2];
    for (int sad = 0; sad < 2; sad++)
        for (int i = 0; i < 2; i++)
            chests[sad][i] =
                place(monologue("'duration': 3,", sad ? "'mood': 'sad'," : "", beats[i]), 2.9,
                      "neck")
                    .x;
    assert_true(chests[1][0] - chests[0][0] > 5);
    assert_near(chests[1][1] - chests[0][1], chests[1][0] - chests[0][0], 2);
}

TEST(a_far_elbow_stays_ahead_of_its_shoulder_as_the_hand_rises) {
    fl_stage *stage = monologue(
        "'fps': 60,", "", "{'do': 'reach', 'hand': 'left', 'target': [50, 160], 'arrive': 2}");
    int raised = 0;
    for (int i = 0; i <= 120; i++) {
        const double t = i / 60.0;
        const fl_vec2 elbow = place(stage, t, "left-forearm");
        if (place(stage, t, "left-hand").y < elbow.y - 5)
            continue;
        raised++;
        assert_true(elbow.x > place(stage, t, "left-upper-arm").x + 5);
    }
    assert_true(raised > 10);
}

TEST(a_walk_has_even_steps_and_each_thigh_trails_behind_its_hip) {
    fl_stage *stage = monologue("'fps': 60,", "", "{'do': 'walk-to', 'target': {'x': 700}}");
    fl_box apart = fl_box_empty();
    double trails[2] = {0};
    for (int i = 120; i < 270; i++) {
        const double t = i / 60.0;
        apart =
            fl_box_add(apart, fl_sub(place(stage, t, "left-foot"), place(stage, t, "right-foot")));
        trails[0] =
            fmax(trails[0], place(stage, t, "left-thigh").x - place(stage, t, "left-shin").x);
        trails[1] =
            fmax(trails[1], place(stage, t, "right-thigh").x - place(stage, t, "right-shin").x);
    }
    assert_near(-apart.min.x / apart.max.x, 1, 0.12);
    assert_true(trails[0] > 3 && trails[1] > 3);
}

TEST(a_body_that_a_clip_holds_low_rises_to_a_high_reach) {
    write_json("low.json",
               "{'low': {'bones': {'hips': {'translate': [{'y': -9}, {'time': 1, 'y': -9}]}}}}");
    fl_stage *stage = monologue(
        "", "'clips': 'low.json', 'feet': 'step', 'timeline': [{'clip': 'low', 'loop': true}],",
        "{'do': 'reach', 'hand': 'left', 'target': [18, 201], 'arrive': 3}");
    assert_near(fl_distance(place(stage, 3, "left-palm"), (fl_vec2){18, 201}), 0, 0.01);
    require_no_problem(stage, "a high reach");
}

TEST(a_hand_keeps_to_a_moving_mark) {
    fl_stage *stage =
        monologue("'duration': 4, 'set': {'marks': {'moth': [{'t': 0, 'x': 50, 'y': 110}, {'t': 4, "
                  "'y': 170}]}},",
                  "", "{'do': 'reach', 'hand': 'left', 'target': 'moth', 'arrive': 1.5}");
    assert_point(place(stage, 2, "left-palm"), 50, 140);
    assert_point(place(stage, 3, "left-palm"), 50, 155);
}

TEST(a_beat_can_reverse_an_elbow) {
    const char *bends[] = {"natural", "reverse"};
    for (int i = 0; i < 2; i++) {
        fl_stage *stage = monologue(
            "'fps': 60,", "",
            format(
                "{'do': 'reach', 'hand': 'left', 'target': [55, 135], 'arrive': 2, 'bend': '%s'}",
                bends[i]));
        assert_int_equal(place(stage, 2, "left-forearm").y > 140, i);
        assert_point(place(stage, 2, "left-palm"), 55, 135);
        assert_true(fastest(stage, "left-forearm") < 6);
    }
}

TEST(a_reaching_hand_closes_only_as_it_arrives) {
    fl_stage *stage = monologue("'fps': 60,", "",
                                "{'do': 'reach', 'hand': 'left', 'target': [55, 135], 'arrive': 2,"
                                " 'shape': 'fist'}");
    assert_contains(shown_by(frame_near(stage, 1.7), 0, "left-hand"), "rest");
    int curled = 0;
    for (int i = 102; i < 120; i++)
        curled += strstr(shown_by(frame_at(stage, i), 0, "left-hand"), "curl") != NULL;
    assert_in_range(curled, 5, 8);
    assert_contains(shown_by(frame_near(stage, 2), 0, "left-hand"), "fist");
}

TEST(each_gesture_moves_a_hand_smoothly_and_brings_it_back) {
    for (int kind = 0; kind < FL_GESTURE_COUNT; kind++) {
        fl_stage *stage = monologue(
            "'fps': 60, 'duration': 'g.end+1',", "",
            format(
                "{'t': 0.5, 'id': 'g', 'do': 'gesture', 'kind': '%s', 'hand': 'left', 'hold': 1}",
                fl_gestures[kind].name));
        const fl_vec2 home = place(stage, 0.4, "left-palm");
        assert_true(place(stage, 1.4, "left-palm").y > home.y + 25);
        assert_near(fl_distance(place(stage, stage->scene->beats->end + 0.9, "left-palm"), home), 0,
                    6);
        require(fastest(stage, "left-palm") < 11, "%s: the hand moves %g in a frame",
                fl_gestures[kind].name, fastest(stage, "left-palm"));
    }
}

TEST(an_elbow_that_crosses_the_body_changes_sides_with_no_jump) {
    fl_stage *stage = monologue(
        "'fps': 60, 'duration': 6,", "'mood': 'anger',",
        "{'t': 0.5, 'do': 'gesture', 'kind': 'arms-fold', 'hold': 1},"
        "{'t': 1.6, 'do': 'gesture', 'kind': 'hand-to-heart', 'hand': 'left', 'hold': 2}");
    assert_true(place(stage, 1.5, "left-palm").x < place(stage, 1.5, "left-forearm").x - 20);
    require(fastest(stage, "left-forearm") < 3.5, "the elbow moves %g in a frame",
            fastest(stage, "left-forearm"));
}

TEST(a_point_is_at_its_target) {
    fl_stage *stage = monologue(
        "", "", "{'do': 'gesture', 'kind': 'point', 'hand': 'left', 'target': [400, 400]}");
    const fl_vec2 shoulder = place(stage, 1.1, "left-upper-arm");
    assert_near(fl_angle_between(fl_sub(place(stage, 1.1, "left-palm"), shoulder),
                                 fl_sub((fl_vec2){400, 400}, shoulder)),
                0, 0.05);
    assert_contains(shown_by(frame_near(stage, 1.1), 0, "left-hand"), "point");
}

TEST(the_envelope_draws_back_first_and_space_bends_its_stroke) {
    const fl_phases phases = {0.2, 0.4, 1, 0.5};
    const fl_vec2 places[] = {{0, -1}, {1, 0}, {0, -1}}, way = {1, 1};
    assert_true(fl_envelope_at(phases, 0.2, places, 0).x < 0);
    assert_point(fl_envelope_at(phases, 1, places, 1), 1, 0);
    assert_point(fl_envelope_at(phases, 2.1, places, 1), 0, -1);
    const double direct = fl_cross(fl_sub(fl_envelope_at(phases, 0.4, places, 0), places[0]), way);
    assert_true(fl_cross(fl_sub(fl_envelope_at(phases, 0.4, places, 1), places[0]), way) >
                direct + 0.2);
}

static fl_vec3 as_given(void *context, fl_target target, double t) {
    (void)context;
    (void)t;
    return target.at;
}

TEST(eyes_lead_and_then_turn_against_the_head) {
    const fl_build build = {.height = 180, .leg_length = 85, .head = {0, 165}};
    const fl_order orders[] = {
        {0, FL_ORDER_LOOK, .target = {FL_TARGET_POINT, .at = {200, 165, 0}}},
        {1, FL_ORDER_LOOK, .target = {FL_TARGET_POINT, .at = {200, 310, 0}}}};
    fl_senses senses = {
        .tuning = fl_compile_mood(&(fl_mood){{0}}), .forward = 1, .profile = 1, .locate = as_given};
    senses.tuning.blink_rate = 0;
    fl_motor motor;
    fl_motor_init(&motor, &build, orders, 2, (fl_random){3}, &senses);
    fl_targets seen[3 * FL_TICK_RATE];
    for (int tick = 0; tick < FL_COUNT(seen); tick++) {
        senses.t = fl_tick_time(tick);
        fl_motor_tick(&motor, &senses);
        seen[tick] = motor.bearing.targets;
    }
    const fl_targets *early = &seen[fl_ticks(1.08)], *late = &seen[fl_ticks(2.9)];
    assert_true(early->eyes.y > 0.85 && early->head_pitch < 0.25 * late->head_pitch);
    assert_true(late->eyes.y < 0.65 && late->head_pitch > 0.3);
    // So large a shift brings a blink.
    assert_true(seen[fl_ticks(0.9)].lids < 0.1 && early->lids > 0.95);
}

TEST(arms_swing_against_the_legs) {
    fl_stage *stage = monologue("", "", "{'do': 'walk-to', 'target': {'x': 700}}");
    double product = 0;
    for (int i = 45; i < 150; i++) {
        const fl_frame *frame = frame_at(stage, i);
        product += (bone_in(frame, "right-palm").p.x - bone_in(frame, "left-palm").p.x + 25) *
                   (bone_in(frame, "right-foot").p.x - bone_in(frame, "left-foot").p.x + 12) / 105;
    }
    assert_true(product < -400);
}

TEST(a_mood_changes_the_same_walk) {
    const char *moods[] = {"neutral", "fear", "sad"};
    double strides[3], heads[3];
    for (int i = 0; i < 3; i++) {
        fl_stage *stage = monologue("", format("'mood': '%s',", moods[i]),
                                    "{'do': 'walk-to', 'target': {'x': 500}}");
        const fl_trial trial = try_stage(stage);
        strides[i] =
            trial.actors->feet->contacts[3].heel.x - trial.actors->feet->contacts[2].heel.x;
        heads[i] = place(stage, 0, "head").x;
    }
    assert_near(strides[1] / strides[0], 0.55, 0.12);
    assert_true(heads[2] > heads[0] + 8);
}

TEST(a_turn_passes_a_front_view_with_no_jump) {
    fl_stage *stage =
        monologue("'fps': 120,", "", "{'t': 0.5, 'do': 'face', 'target': {'x': -100}}");
    assert_true(fl_det(joint_of(frame_near(stage, 0.5), 0, "root").m) > 0);
    assert_contains(shown_by(frame_near(stage, 0.9), 0, "head"), "front");
    assert_true(fl_det(joint_of(frame_near(stage, 1.1), 0, "root").m) < 0);
    const char *bones[] = {"head",      "left-palm",  "right-palm",
                           "left-shin", "right-shin", "right-foot"};
    for (int i = 0; i < FL_COUNT(bones); i++)
        require(fastest(stage, bones[i]) < 3, "%s jumps %g", bones[i], fastest(stage, bones[i]));
    require_no_problem(stage, "a turn");
}

TEST(a_turn_takes_three_steps_and_no_knee_swings_aside) {
    fl_stage *stage = monologue("'fps': 120,", "",
                                "{'t': 0.5, 'do': 'face', 'target': {'x': -100}},"
                                "{'t': 2, 'do': 'face', 'target': {'x': 100}}");
    const char *sides[] = {"right", "left"};
    const double ankle = place(stage, 0, "right-foot").y;
    char steps[16] = "";
    bool up[2] = {0};
    for (int frame = 0; frame < 2 * 400 && strlen(steps) < 15; frame++) {
        const int leg = frame % 2;
        const double t = (frame - leg) / 240.0;
        const fl_vec2 foot = place(stage, t, format("%s-foot", sides[leg]));
        const fl_vec2 hip = place(stage, t, format("%s-thigh", sides[leg]));
        const fl_vec2 knee = place(stage, t, format("%s-shin", sides[leg]));
        if (foot.y > ankle + 1 && !up[leg])
            steps[strlen(steps)] = sides[leg][0];
        up[leg] = foot.y > ankle + 1;
        if (strstr(shown_by(frame_near(stage, t), 0, "head"), "front"))
            assert_near(knee.x, (hip.x + foot.x) / 2, 4);
    }
    assert_string_equal(steps, "rlrlrl");
}

TEST(a_rig_with_no_front_view_flips_on_a_hop) {
    write_biped("biped.json", true);
    fl_stage *stage = open_stage(write_score(
        "flip.json", "'skeleton': 'biped.json', " BIPED_ROLES,
        "'fps': 60, 'beats': [{'t': 1, 'who': 'a', 'do': 'walk-to', 'target': {'x': -200}}]"));
    const fl_affine middle = joint_of(frame_near(stage, 1.23), 0, "root");
    assert_true(fabs(fl_det(middle.m)) < 0.3 && middle.p.y > 5);
    assert_near(fl_det(joint_of(frame_near(stage, 1.5), 0, "root").m), -1, 1e-6);
    require_no_problem(stage, "a flip");
}

TEST(the_mouth_is_shut_on_m_b_and_p_at_any_frame_rate) {
    const int rates[] = {12, 24, 60};
    for (int i = 0; i < FL_COUNT(rates); i++) {
        fl_stage *stage = open_stage(
            write_scene(format("'fps': %d, 'cast': {'a': {%s, 'mood': 'joy'}}, 'beats': [{'t': "
                               "0.3, 'who': 'a', 'do': 'say',"
                               "'text': 'A map, a baby and a *copper* hammer.'}]",
                               rates[i], own_actor("marta"))));
        const fl_speech *speech = &stage->scene->beats->say.speech;
        int closures = 0;
        for (const fl_phoneme *p = speech->phonemes; p != speech->phonemes + speech->phoneme_count;
             p++) {
            if (p->name[1] || !strchr("mbp", p->name[0]))
                continue;
            const int before = (int)((0.3 + (p->start + p->end) / 2) * rates[i]);
            bool shut = false;
            for (int frame = before; frame <= before + 1; frame++)
                shut =
                    shut || strrchr(shown_by(frame_at(stage, frame), 0, "mouth"), '\0')[-1] == 'A';
            require(shut, "open on the %s at %g s, at %d fps", p->name, p->start, rates[i]);
            closures++;
        }
        assert_int_equal(closures, 6);
    }
}

TEST(a_point_at_a_near_actor_stops_short_with_the_forearm_aimed_at_it) {
    const char *moods[] = {"neutral", "anger"};
    for (int i = 0; i < 2 * FL_COUNT(moods); i++) {
        const double way = i % 2 ? -1 : 1;
        fl_stage *stage = open_stage(write_scene(
            format("'cast': {'a': {%s, 'mood': '%s'}, 'b': {%s, 'at': {'x': %g}}}, 'beats': ["
                   "{'who': 'a', 'do': 'walk-to', 'target': 'b'}, {'t': 4, 'who': 'a', 'do': "
                   "'gesture', 'kind': 'point', 'hand': 'left', 'target': 'b'}]",
                   stock("josef"), moods[i / 2], stock("marta"), 150 * way)));
        const fl_vec2 eyes = fl_xy(fl_head_of(stage->performers, 1, 5));
        for (int frame = 120; frame < 170; frame++)
            assert_true(fl_distance(place(stage, frame / 30.0, "left-palm"), eyes) > 25);
        const fl_vec2 elbow = place(stage, 5, "left-forearm");
        assert_near(
            fl_angle_between(fl_sub(place(stage, 5, "left-palm"), elbow), fl_sub(eyes, elbow)), 0,
            0.25);
    }
}

TEST(a_turn_clip_slides_no_foot_whatever_the_feet_are_like) {
    write_json("turn.json", "{'footlight': 1, 'animations': {'turn': {'bones': {'root': "
                            "{'translate': [{}, {'time': 1}]}}}}}");
    const char *legs = "";
    for (int i = 0; i < 4; i++)
        legs = format("%s, {'name': 'thigh%d', 'parent': 'hips', 'x': %d, 'rotation': -80, "
                      "'length': 42}, {'name': 'shin%d', 'parent': 'thigh%d', 'x': 42, 'rotation': "
                      "-20, 'length': 42}, {'name': 'foot%d', 'parent': 'shin%d', 'x': 42, "
                      "'rotation': 85, 'length': 20}",
                      legs, i, 40 * (i / 2) + 8 * (i % 2) - 4, i, i, i, i);
    write_json("sloping.json", format("{'skeleton': {'spine': '4.2'}, 'bones': [{'name': 'root'}, "
                                      "{'name': 'hips', 'parent': 'root', 'y': 88}%s]}",
                                      legs));
    const char *roles = "";
    for (int i = 0; i < 4; i++) {
        roles = format("%s%s{'upper': 'thigh%d', 'lower': 'shin%d', 'foot': 'foot%d'}", roles,
                       i ? "," : "", i, i, i);
        if (i % 2 == 0)
            continue;
        fl_stage *stage = open_stage(write_score(
            "score.json",
            format("'skeleton': 'sloping.json', 'clips': ['turn.json'], 'height': 178, 'roles': "
                   "{'hips': 'hips', 'turn': 'turn', 'legs': [%s]}",
                   roles),
            "'fps': 60, 'beats': [{'who': 'a', 'do': 'walk-to', 'target': {'x': -100}}, "
            "{'who': 'a', 'do': 'face', 'target': {'x': 100}}]"));
        require_no_problem(stage, format("%d legs", i + 1));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_standing_puppet_is_never_quite_still_and_its_feet_are),
        cmocka_unit_test(a_hand_is_on_its_target_on_the_cue_and_has_not_snapped_there),
        cmocka_unit_test(a_mood_keeps_its_posture_through_a_reach_with_length_to_spare),
        cmocka_unit_test(a_far_elbow_stays_ahead_of_its_shoulder_as_the_hand_rises),
        cmocka_unit_test(a_walk_has_even_steps_and_each_thigh_trails_behind_its_hip),
        cmocka_unit_test(a_body_that_a_clip_holds_low_rises_to_a_high_reach),
        cmocka_unit_test(a_hand_keeps_to_a_moving_mark),
        cmocka_unit_test(a_beat_can_reverse_an_elbow),
        cmocka_unit_test(a_reaching_hand_closes_only_as_it_arrives),
        cmocka_unit_test(each_gesture_moves_a_hand_smoothly_and_brings_it_back),
        cmocka_unit_test(an_elbow_that_crosses_the_body_changes_sides_with_no_jump),
        cmocka_unit_test(a_point_is_at_its_target),
        cmocka_unit_test(the_envelope_draws_back_first_and_space_bends_its_stroke),
        cmocka_unit_test(eyes_lead_and_then_turn_against_the_head),
        cmocka_unit_test(arms_swing_against_the_legs),
        cmocka_unit_test(a_mood_changes_the_same_walk),
        cmocka_unit_test(a_turn_passes_a_front_view_with_no_jump),
        cmocka_unit_test(a_turn_takes_three_steps_and_no_knee_swings_aside),
        cmocka_unit_test(a_rig_with_no_front_view_flips_on_a_hop),
        cmocka_unit_test(the_mouth_is_shut_on_m_b_and_p_at_any_frame_rate),
        cmocka_unit_test(a_point_at_a_near_actor_stops_short_with_the_forearm_aimed_at_it),
        cmocka_unit_test(a_turn_clip_slides_no_foot_whatever_the_feet_are_like),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
