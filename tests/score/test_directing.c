// Scheduling: how long beats take, cues, listeners, and scripts that nothing was tuned on.
#include "core/random.h"
#include "motor/gesture.h"
#include "support/company.h"

static const char *two_hander(const char *top, const char *moods, const char *beats) {
    return write_scene(format("%s 'cast': {'a': {%s, 'at': {'x': -100}, 'mood': '%s'}, 'b': {%s, "
                              "'at': {'x': 120}, 'mood': '%s'}, 'lamp': {%s, 'at': [0, 0]}},"
                              "'beats': [%s]",
                              top, stock("josef"), moods, stock("marta"), moods, lamp(), beats));
}

TEST(a_walk_leaves_in_time_to_be_on_its_mark_on_the_cue) {
    fl_stage *stage = open_stage(
        write_monologue("'fps': 60,", "", "{'do': 'walk-to', 'target': {'x': 300}, 'arrive': 8}"));
    assert_in_range(lround(stage->scene->beats->start), 4, 5);
    assert_near(frame_near(stage, 4)->actors->root.x, 0, 0);
    assert_true(frame_near(stage, 7.5)->actors->root.x < 295);
    assert_near(frame_near(stage, 8)->actors->root.x, 300, 1e-9);
}

TEST(a_cue_that_cannot_be_met_gives_the_earliest_that_can) {
    const char *beats[] = {"{'t': 1, 'do': 'walk-to', 'target': {'x': -900}, 'arrive':",
                           "{'t': 1, 'do': 'reach', 'target': [500, 60], 'arrive':"};
    for (int i = 0; i < FL_COUNT(beats); i++) {
        const char *start = beats[i];
        const char *message =
            load_error((fl_load_def){.path = write_monologue("", "", format("%s 1.5}", start))});
        assert_contains(message, "beats[0].arrive: 1.5 s is too soon");
        const double earliest = strtod(strstr(message, "can be met is ") + 14, NULL);
        require_no_problem(open_stage(write_monologue("", "", format("%s %.2f}", start, earliest))),
                           message);
        const char *sooner = write_monologue("", "", format("%s %.2f}", start, earliest - 0.02));
        assert_contains(load_error((fl_load_def){.path = sooner}), "is too soon");
    }
}

TEST(a_walk_to_an_actor_stops_an_arms_length_short) {
    fl_stage *stage =
        open_stage(two_hander("", "neutral", "{'who': 'b', 'do': 'walk-to', 'target': 'a'}"));
    const fl_frame *last = frame_at(stage, stage->scene->frame_count - 1);
    assert_in_range(lround(last->actors[1].root.x - last->actors[0].root.x), 55, 90);
}

TEST(a_jump_is_a_parabola_of_the_height_asked_for) {
    const fl_scene *scene = load_scene((fl_load_def){
        .path = write_monologue("", "", "{'do': 'jump', 'height': 50, 'target': {'x': 120}}")});
    const fl_jump *jump = scene->actors->direction.jumps;
    for (int i = 0; i <= 10; i++) {
        const fl_vec3 at =
            fl_path_at(&scene->actors->path, fl_lerp(jump->leaves, jump->lands, i / 10.0));
        assert_near(at.x, 12 * i, 0.5);
        assert_near(at.y, 2 * i * (10 - i), 1);
    }
}

struct tallies {
    double attends, nods, glances, gestures;
};

static struct tallies listen_to_many_lines(const char *mood) {
    enum { LINES = 300 };
    const char *beats = "";
    for (int i = 0; i < LINES; i++)
        beats = format(
            "%s%s{'after': 1, 'who': 'a', 'do': 'say', 'text': 'So this is *line* %d of the lot'}",
            beats, i ? "," : "", i);
    const fl_scene *scene = load_scene((fl_load_def){.path = two_hander("", mood, beats)});
    struct tallies sum = {0};
    const fl_directions *speaker = &scene->actors[0].direction,
                        *listener = &scene->actors[1].direction;
    for (int i = 0; i < speaker->order_count; i++)
        sum.gestures += (speaker->orders[i].kind == FL_ORDER_GESTURE) / (double)LINES;
    for (const fl_order *order = listener->orders;
         order != listener->orders + listener->order_count; order++) {
        sum.attends += (order->kind == FL_ORDER_ATTEND) / (double)LINES;
        sum.glances += (order->kind == FL_ORDER_GLANCE) / (double)LINES;
        sum.nods += (order->kind == FL_ORDER_NOD) / (double)LINES;
        const fl_beat *line = &scene->beats[(int)(order->t / scene->beats->end)];
        if (order->kind == FL_ORDER_NOD)
            assert_near(order->t - line->start - line->say.lips.accents[0], 0.275, 0.125);
    }
    assert_int_equal(listener->turn_count, 1);
    return sum;
}

TEST(listeners_turn_nod_late_and_look_away_by_their_own_mood) {
    const struct tallies proud = listen_to_many_lines("proud"),
                         afraid = listen_to_many_lines("fear");
    assert_near(proud.attends, 0.9, 0.05);
    assert_near(proud.nods / proud.attends, 0.45, 0.08);
    assert_near(proud.gestures, 1.0 / 3, 0.08);
    assert_near(afraid.glances / proud.glances, 5, 1.5);
}

static const char *random_beat(fl_random *random, int index, int *holder) {
    const int who = (int)(fl_random_bits(random) % 2), pick = (int)(fl_random_bits(random) % 64);
    const double x = fl_random_range(random, -300, 300);
    const char *name = who ? "b" : "a", *other = who ? "a" : "b";
    const char *target = pick % 3 ? format("{'x': %.1f}", x) : format("'%s'", other);
    const char *const choices[] = {
        format("'walk-to', 'target': %s", target),
        format("'face', 'target': %s", target),
        format("'look-at', 'target': %s", target),
        format("'reach', 'target': [%.1f, %d], 'arrive': 'b%d.end+9'", x, 65 + pick, index - 1),
        format("'gesture', 'kind': '%s'", fl_gestures[pick % FL_GESTURE_COUNT].name),
        format("'react', 'kind': '%s'", fl_reactions[pick % FL_REACT_COUNT].name),
        "'say', 'text': 'Well, *this* is a fine mess'",
        "'rest'",
        "'jump'",
    };
    const int verb = (int)(fl_random_bits(random) % (FL_COUNT(choices) + 2));
    const char *head = format("'id': 'b%d', 'after': %g", index, pick % 4 * 0.1);
    if (verb < FL_COUNT(choices))
        return format("{%s, 'who': '%s', 'do': %s}", head, name, choices[verb]);
    const int had = *holder;
    if (had < 0) {
        *holder = who;
        return format("{%s, 'who': '%s', 'do': 'pick-up', 'prop': 'lamp'}", head, name);
    }
    *holder = who == had ? -1 : who;
    return format("{%s, 'who': '%s', 'do': %s}", head, had ? "b" : "a",
                  who == had ? "'put-down'" : format("'give', 'target': '%s'", name));
}

static const char *random_script(uint64_t seed, int count) {
    fl_random random = {seed};
    const char *beats = "{'id': 'b0', 'who': 'a', 'do': 'rest'}";
    int holder = -1;
    for (int i = 1; i <= count; i++)
        beats = format("%s, %s", beats, random_beat(&random, i, &holder));
    return beats;
}

TEST(scripts_that_nothing_was_tuned_on_pass_in_every_mood) {
    for (int i = 0; i < FL_NAMED_MOODS; i++) {
        const char *top = i % 2 ? "'fps': 24, 'set': {'ground': [[-100, -8], [0, 0], [150, -15]]},"
                                : "'fps': 12,";
        require_no_problem(
            open_stage(two_hander(top, fl_named_moods[i].name, random_script((uint64_t)i, 10))),
            fl_named_moods[i].name);
    }
}

enum { SAMPLES = 24 };

// Every bone of both actors and the prop, at each second, read in the order given.
static void sample(const char *path, bool backwards, double sums[SAMPLES]) {
    fl_stage *stage = open_stage(path);
    for (int n = 0; n < SAMPLES; n++) {
        const int i = backwards ? SAMPLES - 1 - n : n;
        const fl_frame *frame = frame_near(stage, i * 7 / 12.0);
        sums[i] = 0;
        for (const fl_actor_frame *actor = frame->actors;
             actor != frame->actors + frame->actor_count; actor++)
            for (int b = 0; b < actor->pose->rig->bone_count; b++)
                sums[i] += (b + 1) * (actor->pose->world[b].p.x + 3 * actor->pose->world[b].p.y);
    }
}

TEST(poses_agree_at_12_and_60_fps_and_from_any_first_frame) {
    const char *beats = random_script(11, 9);
    double draft[SAMPLES], final[SAMPLES];
    sample(two_hander("'fps': 12, 'duration': 14,", "joy", beats), false, draft);
    sample(two_hander("'fps': 60, 'duration': 14,", "joy", beats), true, final);
    for (int i = 0; i < SAMPLES; i++)
        assert_near(draft[i], final[i], 1e-5);
}

TEST(one_actors_beats_do_not_reshuffle_anothers_blinks) {
    const char *beats[] = {"", "{'t': 1, 'who': 'a', 'do': 'gesture', 'kind': 'wave'}"};
    double lids[2] = {0};
    for (int i = 0; i < 2; i++) {
        fl_stage *stage = open_stage(two_hander("'duration': 8,", "fear", beats[i]));
        for (int frame = 0; frame < 240; frame++)
            lids[i] += frame * joint_of(frame_at(stage, frame), 1, "left-lid").p.y;
    }
    assert_near(lids[0], lids[1], 0);
}

TEST(a_missing_role_is_one_warning_and_the_rest_goes_on) {
    write_biped("biped.json", true);
    const char *path = write_score("armless.json", "'skeleton': 'biped.json', " BIPED_ROLES,
                                   "'beats': [{'who': 'a', 'do': 'gesture', 'kind': 'wave'}, "
                                   "{'who': 'a', 'do': 'reach', 'target': [9, 90]},"
                                   "{'who': 'a', 'do': 'walk-to', 'target': {'x': 90}}]");
    load_scene((fl_load_def){.path = path});
    const char *first = strstr(load_remarks(), "warning");
    assert_contains(load_remarks(), "beats[0]: \"a\" has no \"arms\"");
    assert_null(strstr(first + 1, "warning"));
    require_no_problem(open_stage(path), "no arms");
}

TEST(mistakes_exit_2_with_the_beats_path_and_the_nearest_name) {
    const char *cases[][2] = {
        {"{'who': 'a', 'do': 'walkto', 'target': 'door'}",
         "beats[0].do: unknown verb \"walkto\"; did you mean \"walk-to\"?"},
        {"{'who': 'lamb', 'do': 'rest'}",
         "beats[0].who: unknown actor \"lamb\"; did you mean \"lamp\"?"},
        {"{'who': 'a', 'do': 'emote', 'state': 'angry'}",
         "beats[0].state: unknown mood \"angry\"; did you mean \"anger\"?"},
        {"{'who': 'a', 'do': 'face', 'target': 'dor'}",
         "beats[0].target: unknown mark or actor \"dor\"; did you mean \"door\"?"},
        {"{'who': 'a', 'do': 'emote', 'state': [1, 0]}", "beats[0].state: expected seven numbers"},
        {"{'who': 'a', 'do': 'reach', 'target': [0, 400], 'arrive': 9}",
         "beats[0]: \"a\" cannot reach [0, 400], which is too high"},
        {"{'who': 'a', 'do': 'give', 'prop': 'lamp', 'target': 'b'}",
         "beats[0].prop: \"a\" does not hold \"lamp\""},
        {"{'who': 'a', 'do': 'pick-up', 'prop': 'b'}", "beats[0].prop: expected a prop"},
        {"{'who': 'a', 'do': 'pick-up', 'prop': 'lamp'}, {'t': 0.5, 'who': 'a', 'do': 'walk-to', "
         "'target': 'door'}",
         "beats[1]: starts at 0.50 s, but \"a\" is busy with the pick-up of beats[0]"},
        {"{'id': 'x', 'who': 'a', 'do': 'walk-to', 'target': 'door', 'arrive': 'x.end'}",
         "goes in a circle"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const run_result run = footlight(
            "check", two_hander("'set': {'marks': {'door': {'x': 50}}},", "neutral", cases[i][0]));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][1]);
    }
    assert_contains(
        load_error((fl_load_def){.path = write_monologue("", "'path': [{'t': 1, 'x': 9}],",
                                                         "{'do': 'walk-to', 'target': [0, 0]}")}),
        "has a \"path\"");
}

TEST(a_small_prop_is_put_on_the_floor_and_picked_up_again) {
    const char *names[] = {"marta", "josef"};
    for (int i = 0; i < FL_COUNT(names); i++) {
        const char *score =
            write_scene(format("'cast': {'a': {'actor': 'stock:%s'},"
                               "'cup': {'image': 'stock:owl/owl.png', 'height': 20, 'at': 'a'}},"
                               "'beats': [{'who': 'a', 'do': 'put-down'},"
                               "{'after': 1, 'who': 'a', 'do': 'pick-up', 'prop': 'cup'}]",
                               names[i]));
        const run_result result = footlight("check", score, "--strict");
        require(result.status == 0, "%s: %s%s", names[i], result.out.data, result.err);
    }
}

TEST(a_leap_may_be_faster_than_the_legs_could_run) {
    fl_stage *stage = open_stage(
        write_monologue("'fps': 60,", "", "{'do': 'jump', 'height': 30, 'target': {'x': 600}}"));
    assert_near(frame_near(stage, 1)->actors->root.x, 600, 1e-6);
    require_no_problem(stage, "a long, low leap");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_leaves_in_time_to_be_on_its_mark_on_the_cue),
        cmocka_unit_test(a_cue_that_cannot_be_met_gives_the_earliest_that_can),
        cmocka_unit_test(a_walk_to_an_actor_stops_an_arms_length_short),
        cmocka_unit_test(a_jump_is_a_parabola_of_the_height_asked_for),
        cmocka_unit_test(listeners_turn_nod_late_and_look_away_by_their_own_mood),
        cmocka_unit_test(scripts_that_nothing_was_tuned_on_pass_in_every_mood),
        cmocka_unit_test(poses_agree_at_12_and_60_fps_and_from_any_first_frame),
        cmocka_unit_test(one_actors_beats_do_not_reshuffle_anothers_blinks),
        cmocka_unit_test(a_missing_role_is_one_warning_and_the_rest_goes_on),
        cmocka_unit_test(a_small_prop_is_put_on_the_floor_and_picked_up_again),
        cmocka_unit_test(mistakes_exit_2_with_the_beats_path_and_the_nearest_name),
        cmocka_unit_test(a_leap_may_be_faster_than_the_legs_could_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
