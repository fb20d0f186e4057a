// Creatures' feet: on any path and ground, and in the rhythms that their groups give.
#include "support/herd.h"

static const char *random_ground(fl_random *random, double size, bool stepped) {
    fl_vec2 at = {-30 * size, 0};
    const char *points = format("[%g, 0]", at.x);
    while (at.x < 30 * size) {
        const double run = size * fl_random_range(random, 1.5, 6);
        at = fl_add(
            at, (fl_vec2){run, run * fl_clamp(fl_random_range(random, -0.35, 0.35), -0.25, 0.25)});
        points = format("%s, [%.9g, %.9g]", points, at.x, at.y);
        if (stepped) {
            at.y += size * fl_random_range(random, -0.15, 0.15);
            points = format("%s, [%.9g, %.9g]", points, at.x, at.y);
        }
    }
    return format("'set': {'ground': [%s]}", points);
}

// Three stretches in any direction, as the keys of a path or as walks and a leap.
static const char *random_way(fl_random *random, double size, bool beats) {
    const char *list = beats ? "" : "{'t': 0, 'x': 0}";
    fl_vec2 at = {0, 0};
    for (int i = 1; i <= 3; i++) {
        const double speed = size * fl_random_range(random, 0.3, 3.6);
        at = fl_add(at, fl_polar(1.1 * speed, fl_random_range(random, 0, 2 * FL_PI)));
        const char *place = format("'x': %g, 'z': %g", at.x, at.y);
        const char *verb = i == 2 ? "'jump'" : format("'walk-to', 'speed': %g", speed);
        list = beats ? format("%s%s{'who': 'a', 'do': %s, 'target': {%s}}", list, i > 1 ? ", " : "",
                              verb, place)
                     : format("%s, {'t': %g, %s}", list, 1.1 * i, place);
    }
    return list;
}

TEST(any_plan_passes_the_default_checks_on_any_path_and_slope) {
    const int counts[] = {2, 4, 6, 8, 12};
    for (unsigned seed = 0; seed < 60; seed++) {
        fl_random random = {seed};
        const int legs = counts[seed % 5];
        const bool beats = seed / 15 % 2, stepped = seed >= 45, sprawls = legs > 2 && seed % 2;
        const double size = fl_random_range(&random, 5, 80);
        const char *temperament = fl_temperaments[seed % 3].name;
        const char *body = random_body(&random, legs, size, sprawls);
        const char *way = random_way(&random, size, beats);
        const fl_trial trial = try_stage(open_stage(
            write_score("score.json",
                        format("%s, 'temperament': '%s', 'path': %s", body, temperament,
                               beats ? "null" : format("[%s]", way)),
                        format("'duration': 4.5, 'fps': %d, %s, 'beats': [%s]", seed % 4 ? 24 : 60,
                               random_ground(&random, size, stepped), beats ? way : ""))));
        require_all_pass(&trial, format("seed %u, %d legs, %s", seed, legs, temperament));
    }
}

enum { FPS = 120, FIRST = FPS, LAST = 3 * FPS };

// What proof finds of a steady walk, at a speed in leg lengths a second.
static const fl_actor_record *walk(const char *creature, double pace) {
    const double leg = open_stage(write_score("score.json", creature, "'duration': 0.1"))
                           ->scene->actors->figure.leg_length;
    const fl_trial trial = try_stage(open_stage(write_score(
        "score.json", format("%s, 'path': [{'x': 0}, {'t': 4, 'x': %g}]", creature, 4 * pace * leg),
        format("'fps': %d", FPS))));
    require_all_pass(&trial, creature);
    return trial.actors;
}

// The feet that are down in a frame, as bits in the order of the legs.
static unsigned down_in(const fl_actor_record *record, int frame) {
    unsigned feet = 0;
    for (int i = 0; i < record->foot_count; i++)
        feet |= (unsigned)!isnan(record->feet[i].slips[frame]) << i;
    return feet;
}

static double share_with(const fl_actor_record *record, unsigned feet) {
    int count = 0;
    for (int frame = FIRST; frame < LAST; frame++)
        count += down_in(record, frame) == feet;
    return (double)count / (LAST - FIRST);
}

// Two sets of feet take turns, and nothing else ever happens.
static void assert_alternate(const fl_actor_record *record, unsigned one, unsigned other) {
    assert_true(share_with(record, one) > 0.2 && share_with(record, other) > 0.2);
    assert_near(share_with(record, one) + share_with(record, other) +
                    share_with(record, one | other),
                1, 1e-9);
}

// Legs are listed in pairs, left and then right.
TEST(two_groups_of_a_biped_walk) {
    assert_alternate(walk(own_actor("bird"), 1.5), 1, 2);
}

TEST(diagonal_groups_trot) {
    assert_alternate(walk(own_actor("fox"), 2), 1 | 8, 2 | 4);
}

TEST(other_groups_give_another_gait) {
    const char *pair = "{'mirror': true, 'group': ['left', 'right'], 'lengths': [11, 11], 'hip':";
    assert_alternate(
        walk(format("'body': {'legs': [%s [9, 20, 4]}, %s [-9, 20, 4]}]}", pair, pair), 2), 1 | 4,
        2 | 8);
}

TEST(six_legs_make_tripods) {
    assert_alternate(walk(own_actor("crab"), 2), 1 | 8 | 16, 2 | 4 | 32);
}

TEST(without_groups_the_legs_places_give_the_trot_and_the_tripods) {
    fl_random random = {1};
    assert_alternate(walk(random_body(&random, 4, 20, false), 2), 1 | 8, 2 | 4);
    assert_alternate(walk(random_body(&random, 6, 20, true), 2), 1 | 8 | 16, 2 | 4 | 32);
    // Listed in no order: fore right, hind left, hind right, fore left.
    const char *leg = "{'lengths': [11, 11], 'hip':";
    assert_alternate(walk(format("'body': {'legs': [%s [9, 20, -4]}, %s [-9, 20, 4]}, %s [-9, 20, "
                                 "-4]}, %s [9, 20, 4]}]}",
                                 leg, leg, leg, leg),
                          2),
                     1 | 2, 4 | 8);
}

TEST(past_half_its_top_speed_every_foot_leaves_the_ground) {
    const char *names[] = {"bird", "fox"};
    for (int i = 0; i < FL_COUNT(names); i++) {
        assert_near(share_with(walk(own_actor(names[i]), 2.3), 0), 0, 0);
        assert_true(share_with(walk(own_actor(names[i]), 4.5), 0) > 0.1);
    }
}

TEST(the_stride_opens_with_speed) {
    double strides[2];
    for (int i = 0; i < 2; i++) {
        const fl_contact *contacts = walk(own_actor("fox"), i ? 5 : 1)->feet->contacts;
        strides[i] = contacts[3].heel.x - contacts[2].heel.x;
    }
    assert_true(strides[1] > 1.8 * strides[0]);
}

TEST(a_heel_settles_while_its_toe_stays_put) {
    fl_stage *stage = open_stage(write_score(
        "score.json", format("%s, 'path': [{'x': 0}, {'t': 3, 'x': 200}]", own_actor("fox")),
        "'fps': 240"));
    int frame = 240;
    while (frame_at(stage, frame)->actors->feet[0].planted)
        frame++;
    while (!frame_at(stage, frame)->actors->feet[0].planted)
        frame++;
    const fl_vec3 toe = joint_in(stage, frame, "fore-left-toe");
    assert_true(joint_in(stage, frame, "fore-left-foot").y > 0.1);
    assert_true(joint_in(stage, frame + 30, "fore-left-foot").y < 0.05);
    for (int i = 0; i <= 30; i++)
        assert_near(fl_distance3(joint_in(stage, frame + i, "fore-left-toe"), toe), 0, 1e-9);
}

TEST(the_body_pitches_and_rolls_to_the_ground) {
    const char *slope = "'duration': 1, 'set': {'ground': [[-200, -50], [200, 50]]}";
    for (int heading = 0; heading < 360; heading += 45) {
        fl_stage *stage = open_stage(write_score(
            "score.json", format("%s, 'heading': %d", own_actor("crab"), heading), slope));
        const fl_vec3 up = frame_at(stage, 0)->actors->shape->joints->m.y;
        assert_near(up.x / up.y, -0.25, 1e-6);
        const fl_vec3 foot = joint_in(stage, 0, "back-left-foot");
        assert_near(foot.y, foot.x / 4, 1e-6);
    }
}

TEST(a_heading_offset_alone_makes_it_walk_sideways) {
    fl_stage *stage = open_stage(
        write_score("score.json",
                    format("%s, 'path': [{'x': 0}, {'t': 4, 'x': 60, 'z': 80}]", own_actor("crab")),
                    "'fps': 10"));
    assert_near(fl_dot3(frame_at(stage, 25)->actors->shape->joints->m.x, (fl_vec3){0.8, 0, -0.6}),
                1, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_plan_passes_the_default_checks_on_any_path_and_slope),
        cmocka_unit_test(two_groups_of_a_biped_walk),
        cmocka_unit_test(diagonal_groups_trot),
        cmocka_unit_test(other_groups_give_another_gait),
        cmocka_unit_test(six_legs_make_tripods),
        cmocka_unit_test(without_groups_the_legs_places_give_the_trot_and_the_tripods),
        cmocka_unit_test(past_half_its_top_speed_every_foot_leaves_the_ground),
        cmocka_unit_test(the_stride_opens_with_speed),
        cmocka_unit_test(a_heel_settles_while_its_toe_stays_put),
        cmocka_unit_test(the_body_pitches_and_rolls_to_the_ground),
        cmocka_unit_test(a_heading_offset_alone_makes_it_walk_sideways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
