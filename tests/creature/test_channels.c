// The two bodies: what each channel does, in each temperament, and danglies.
#include "support/herd.h"

enum { FPS = 120 };

static fl_stage *direct(const char *name, const char *fields, const char *beats) {
    return open_stage(write_score("score.json", format("%s, %s", own_actor(name), fields),
                                  format("'fps': %d, 'duration': 4, 'beats': [%s]", FPS, beats)));
}

static const char *temperament(const char *name) {
    return format("'heading': 0, 'temperament': '%s'", name);
}

static const fl_shown_form *shape_at(fl_stage *stage, int frame) {
    return frame_at(stage, frame)->actors->shape;
}

static double heading_of(const fl_affine3 *joint) {
    return atan2(joint->m.x.z, joint->m.x.x);
}

// The least and the greatest of a measure, as a box's x, between two times.
static fl_box range_of(fl_stage *stage, double from, double to,
                       double (*measure)(const fl_shown_form *)) {
    fl_box range = fl_box_empty();
    for (int frame = (int)(from * FPS); frame < to * FPS; frame++)
        range = fl_box_add(range, (fl_vec2){measure(shape_at(stage, frame)), 0});
    return range;
}

static double body_heading(const fl_shown_form *shape) {
    return heading_of(shape->joints);
}

static double head_heading(const fl_shown_form *shape) {
    return heading_of(&shape->joints[FL_BONE_HEAD]);
}

static double head_lead(const fl_shown_form *shape) {
    return head_heading(shape) - body_heading(shape);
}

static double lean(const fl_shown_form *shape) {
    return shape->joints->m.y.x;
}

static double stretch(const fl_shown_form *shape) {
    return shape->stretch;
}

static double body_x(const fl_shown_form *shape) {
    return shape->joints->p.x;
}

static double body_y(const fl_shown_form *shape) {
    return shape->joints->p.y;
}

static const char corner[] = "'path': [{'x': 0}, {'t': 2, 'x': 70}, {'t': 4, 'z': 70}]";

TEST(a_turn_overshoots_unless_it_is_robotic) {
    const char *names[] = {"robotic", "natural", "cartoon"};
    double past[3];
    for (int i = 0; i < 3; i++) {
        fl_stage *stage = direct("bird", format("%s, %s", temperament(names[i]), corner), "");
        past[i] = range_of(stage, 1, 3.5, body_heading).max.x - FL_PI / 2;
    }
    assert_true(past[0] < 0.005 && past[1] > 0.05 && past[2] > 1.5 * past[1]);
}

TEST(the_head_turns_the_wrong_way_first_and_then_leads) {
    fl_stage *stage = direct("bird", corner, "");
    const double natural = range_of(stage, 1.2, 1.8, head_heading).min.x;
    assert_true(natural < -0.05 && range_of(stage, 1.6, 2, head_lead).max.x > 0.2);
    stage = direct("bird", format("%s, %s", temperament("cartoon"), corner), "");
    assert_true(range_of(stage, 1.2, 1.8, head_heading).min.x < 1.3 * natural);
    stage = direct(
        "bird", format("'temperament': {'preset': 'cartoon', 'head': {'r': 0}}, %s", corner), "");
    assert_true(range_of(stage, 1.2, 1.8, head_heading).min.x > -0.005);
}

static const char dash[] =
    "{'t': 0.5, 'who': 'a', 'do': 'walk-to', 'target': {'x': 90}, 'speed': 60}";

TEST(it_tips_into_a_start_and_rocks_at_a_stop) {
    fl_stage *stage = direct("bird", temperament("natural"), dash);
    const double start = range_of(stage, 0.5, 1, lean).max.x;
    assert_true(start > 0.1 && range_of(stage, 2, 2.4, lean).min.x < -0.1);
    assert_near(lean(shape_at(stage, 18 * FPS / 10)), 0, 0.01);
    stage = direct("bird", temperament("robotic"), dash);
    assert_near(range_of(stage, 0.5, 1, lean).max.x, 0.15 * start, 0.05 * start);
}

TEST(footfalls_kick_the_bob) {
    double mean[2] = {0};
    for (int i = 0; i < 2; i++) {
        fl_stage *stage = direct("fox", format("'temperament': {'bob': {'amount': %d}}", i), dash);
        assert_near(body_y(shape_at(stage, FPS / 10)), 31, 1e-6);
        for (int frame = FPS; frame < 2 * FPS; frame++)
            mean[i] += body_y(shape_at(stage, frame)) / FPS;
    }
    assert_true(mean[1] < mean[0] - 0.1);
}

TEST(a_jump_is_plain_gravity_that_stretches_and_squashes) {
    double squashed[2];
    for (int i = 0; i < 2; i++) {
        fl_stage *stage =
            direct("fox", temperament("natural"),
                   format("{'t': 1, 'who': 'a', 'do': 'jump', 'height': %d}", i ? 50 : 12));
        const fl_jump jump = stage->scene->actors->direction.jumps[0];
        const int top = (int)(FPS * (jump.leaves + jump.lands) / 2);
        const double before = body_y(shape_at(stage, top - 6)), at = body_y(shape_at(stage, top));
        const double gravity = (2 * at - before - body_y(shape_at(stage, top + 6))) / (0.05 * 0.05);
        assert_near(gravity / stage->scene->actors->figure.height, FL_GRAVITY_IN_H, 0.05);
        assert_near(at, 31 + (i ? 50 : 12), 0.5);
        assert_true(range_of(stage, jump.leaves, jump.lands, stretch).max.x > 1.08);
        assert_true(range_of(stage, jump.lands, jump.lands + 0.3, body_y).min.x < 31 - 2);
        squashed[i] = 1 - range_of(stage, jump.lands, jump.lands + 0.3, stretch).min.x;
    }
    assert_true(squashed[0] > 0.05 && squashed[1] > 1.5 * squashed[0]);
}

TEST(arrive_puts_the_visible_body_on_its_mark) {
    const char *beats[] = {"'walk-to', 'arrive': 2", "'walk-to', 'arrive': 2, 'speed': 150"};
    for (int i = 0; i < 6; i++) {
        fl_stage *stage =
            direct("fox", temperament(fl_temperaments[i % 3].name),
                   format("{'who': 'a', 'do': %s, 'target': {'x': 130, 'z': -40}}", beats[i / 3]));
        const fl_vec3 under_way = joint_in(stage, 3 * FPS / 2, "body");
        assert_true(fl_level_distance(under_way, frame_at(stage, 3 * FPS / 2)->actors->root) >
                    0.05);
        assert_near(fl_level_distance(joint_in(stage, 2 * FPS, "body"), (fl_vec3){130, 0, -40}), 0,
                    1e-3);
    }
}

TEST(a_plain_path_is_sprung_and_keeps_its_times) {
    fl_stage *stage = direct(
        "fox", "'temperament': 'robotic', 'path': [{'t': 1, 'x': 0}, {'t': 3, 'x': 200}]", "");
    for (int frame = 1; frame < 4 * FPS - 1; frame++) {
        const double before = body_x(shape_at(stage, frame - 1)),
                     at = body_x(shape_at(stage, frame));
        assert_near(body_x(shape_at(stage, frame + 1)) - 2 * at + before, 0, 600.0 / FPS / FPS);
    }
    // A follow of z 1 and r 1 trails by 1 / (2 pi f) seconds.
    assert_near(body_x(shape_at(stage, 2 * FPS)), 100 - 100 / (2 * FL_PI * 2.6), 1);
    assert_true(range_of(stage, 2, 4, body_x).max.x < 200.001);
}

TEST(it_faces_and_looks_where_it_is_told) {
    fl_stage *stage =
        direct("fox", "'heading': 0",
               "{'t': 0.2, 'who': 'a', 'do': 'face', 'target': 'camera'}, {'t': 1.5, 'who': 'a', "
               "'do': 'look-at', 'target': {'x': 1000, 'y': 44, 'z': -1000}}");
    assert_near(body_heading(shape_at(stage, 3 * FPS)), -FL_PI / 2, 0.01);
    assert_near(head_heading(shape_at(stage, 3 * FPS)), -FL_PI / 4, 0.1);
}

TEST(a_later_shot_keeps_its_facing_and_the_films_clock) {
    fl_stage *stage = open_stage(write_score(
        "score.json", format("%s, 'heading': 0", own_actor("fox")),
        format("'fps': %d, 'duration': 12, 'sets': {'one': {}}, 'cuts': [{'t': 7, 'set': 'one'}], "
               "'beats': [{'t': 3, 'who': 'a', 'do': 'face', 'target': 'camera'}, "
               "{'t': 8, 'who': 'a', 'do': 'walk-to', 'target': {'x': 90}, 'arrive': 11}]",
               FPS)));
    assert_near(body_heading(shape_at(stage, 7 * FPS)), -FL_PI / 2, 0.02);
    int footfalls = 0;
    for (int frame = 7 * FPS; frame < 11 * FPS; frame++) {
        const int count = frame_at(stage, frame)->actors->event_count;
        assert_true(count == 0 || frame > 7.7 * FPS);
        footfalls += count;
    }
    assert_true(footfalls >= 4);
    assert_near(body_x(shape_at(stage, 11 * FPS)), 90, 2);
}

TEST(every_frame_rate_and_order_gives_one_performance) {
    const char *beats = format(
        "'duration': 4, 'beats': [%s, {'who': 'a', 'do': 'jump', 'target': {'x': 40, 'z': 50}}]",
        dash);
    const char *joints[] = {"body",          "head", "tail-5", "ear-left-2", "hind-right-knee",
                            "fore-left-foot"};
    fl_vec3 draft[48][FL_COUNT(joints)];
    fl_stage *stage =
        open_stage(write_score("score.json", own_actor("fox"), format("'fps': 12, %s", beats)));
    for (int frame = 0; frame < 48; frame++)
        for (int j = 0; j < FL_COUNT(joints); j++)
            draft[frame][j] = joint_in(stage, frame, joints[j]);
    stage = open_stage(write_score("score.json", own_actor("fox"), format("'fps': 60, %s", beats)));
    for (int i = 0; i < 48; i++) {
        const int frame = (29 + 17 * i) % 48;
        for (int j = 0; j < FL_COUNT(joints); j++)
            assert_near(fl_distance3(joint_in(stage, 5 * frame, joints[j]), draft[frame][j]), 0,
                        1e-6);
    }
}

TEST(a_turn_swings_the_tail_out_of_line) {
    fl_stage *stage =
        direct("fox", "'heading': 0", "{'t': 1, 'who': 'a', 'do': 'face', 'target': 'camera'}");
    double out[2];
    for (int i = 0; i < 2; i++) {
        const int frame = i ? 13 * FPS / 10 : 9 * FPS / 10;
        const fl_vec3 tip = joint_in(stage, frame, "tail-5");
        out[i] = fl_to_local3(shape_at(stage, frame)->joints, tip).z;
    }
    assert_true(fabs(out[0]) < 7 && out[1] < -12);
}

TEST(a_rigs_dangly_trails_and_settles_with_its_lengths_kept) {
    write_json(
        "flag.json",
        "{'skeleton': {'spine': '4.2'}, 'bones': [{'name': 'root'}, {'name': 'one', 'parent': "
        "'root', 'y': 90, 'rotation': -90, 'length': 20}, {'name': 'two', 'parent': 'one', 'x': "
        "20, 'length': 20}, {'name': 'end', 'parent': 'two', 'x': 20}]}");
    const char *actor = "'skeleton': 'flag.json', 'danglies': [{'bones': ['one', 'two']}], 'path': "
                        "[{'x': 0}, {'t': 1, 'x': 150}]";
    fl_stage *stage = open_stage(write_score("score.json", actor, "'duration': 5, 'fps': 60"));
    const fl_vec3 trailing = joint_in(stage, 50, "end");
    assert_true(trailing.x < 125 - 5);
    assert_near(fl_distance3(trailing, joint_in(stage, 50, "two")), 20, 1e-9);
    assert_near(joint_in(stage, 299, "end").x, 150, 1e-3);
    assert_true(joint_in(stage, 78, "end").x > 151);
    const fl_trial trial = try_stage(stage);
    assert_int_equal(row_of(&trial, FL_CHECK_BONE_LENGTH)->verdict, FL_VERDICT_PASS);
    stage = open_stage(write_score("score.json", actor, "'duration': 5, 'fps': 12"));
    assert_near(fl_distance3(joint_in(stage, 10, "end"), trailing), 0, 1e-9);
}

TEST(a_cut_keeps_the_heading_that_it_had_unless_it_places_it_facing) {
    const char *away = "{'t': 0, 'who': 'a', 'do': 'walk-to', 'target': {'x': 0, 'z': 60}}";
    const char *told = "{'t': 0.3, 'who': 'a', 'do': 'face', 'target': 'camera'}";
    const char *later = "{'t': 10, 'who': 'a', 'do': 'walk-to', 'target': {'x': -60}}";
    const struct {
        const char *fields, *beats, *place;
        double degrees;
    } cases[] = {
        {"'heading': 0", away, "", 90},
        {"'heading': 0", away, "'a': {'x': 300}", 90},
        {"'heading': 0", away, "'a': {'x': 300, 'facing': 'left'}", 180},
        {"'heading': 0", told, "'a': {'x': 300, 'facing': 'left'}", 180},
        {"'heading': 0", format("%s, %s", away, told), "", -90},
        {"'heading': 0",
         format("%s, {'t': 1, 'who': 'a', 'do': 'walk-to', 'target': {'x': -60}}", told), "", 180},
        {"'path': [{'t': 0, 'x': 0}, {'t': 2, 'x': -50, 'z': 50}]", "", "", 135},
        {"'shadow': true", later, "", 0},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        fl_stage *stage = open_stage(write_score(
            "score.json", format("%s, %s", own_actor("fox"), cases[i].fields),
            format("'fps': 10, 'duration': 13, 'sets': {'one': {}}, 'beats': [%s], 'cuts': "
                   "[{'t': 6, 'place': {%s}}, {'t': 8}]",
                   cases[i].beats, cases[i].place)));
        for (int frame = 60; frame <= 80; frame += 20) {
            const double degrees = body_heading(shape_at(stage, frame)) * 180 / FL_PI;
            require(fabs(remainder(degrees - cases[i].degrees, 360)) < 1,
                    "case %d heads %g degrees at frame %d", i, degrees, frame);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_overshoots_unless_it_is_robotic),
        cmocka_unit_test(the_head_turns_the_wrong_way_first_and_then_leads),
        cmocka_unit_test(it_tips_into_a_start_and_rocks_at_a_stop),
        cmocka_unit_test(footfalls_kick_the_bob),
        cmocka_unit_test(a_jump_is_plain_gravity_that_stretches_and_squashes),
        cmocka_unit_test(arrive_puts_the_visible_body_on_its_mark),
        cmocka_unit_test(a_plain_path_is_sprung_and_keeps_its_times),
        cmocka_unit_test(it_faces_and_looks_where_it_is_told),
        cmocka_unit_test(a_later_shot_keeps_its_facing_and_the_films_clock),
        cmocka_unit_test(every_frame_rate_and_order_gives_one_performance),
        cmocka_unit_test(a_turn_swings_the_tail_out_of_line),
        cmocka_unit_test(a_rigs_dangly_trails_and_settles_with_its_lengths_kept),
        cmocka_unit_test(a_cut_keeps_the_heading_that_it_had_unless_it_places_it_facing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
