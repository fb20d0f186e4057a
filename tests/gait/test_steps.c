#include "core/random.h"
#include "gait/carriage.h"
#include "gait/steps.h"
#include "support/walkers.h"

static fl_stage *walk(bool ik, const char *fields, const char *top) {
    write_biped("biped.json", ik);
    return open_stage(write_score(
        "score.json", format("'skeleton': 'biped.json', " BIPED_ROLES ", %s", fields), top));
}

static const char *steady(double speed) {
    return format("'path': [{'t': 0.5, 'x': 0}, {'t': 6.5, 'x': %g}]", 6 * speed);
}

static fl_trial walk_on(int legs, double speed) {
    const char *roles;
    write_many_legs("beast.json", legs, &roles);
    return try_stage(open_stage(
        write_score("score.json", format("'skeleton': 'beast.json', %s, %s", roles, steady(speed)),
                    "'fps': 120")));
}

// The feet that are off the ground in a frame, as bits.
static unsigned aloft(const fl_trial *trial, int frame) {
    unsigned feet = 0;
    for (int i = 0; i < trial->actors->foot_count; i++)
        feet |= isnan(trial->actors->feet[i].slips[frame]) ? 1u << i : 0;
    return feet;
}

// Each set of feet that is ever off the ground together while the walk is steady, as bits of bits.
static uint64_t patterns(const fl_trial *trial) {
    uint64_t seen = 0;
    for (int frame = trial->frame_count / 3; frame < 5 * trial->frame_count / 6; frame++)
        seen |= (uint64_t)1 << aloft(trial, frame);
    return seen;
}

static const char *random_ground(fl_random *random, double unit, bool stairs) {
    const char *points = "";
    double x = -8 * unit, y = 0;
    for (int i = 0; i < 12; i++) {
        const double run = fl_random_range(random, 0.8, 2.5) * unit;
        points = format("%s%s[%g, %g]", points, i ? "," : "", x, y);
        x = round(x + run);
        if (stairs)
            points = format("%s, [%g, %g]", points, x, y);
        y += fl_random_range(random, -1, 1) * (stairs ? 0.1 * unit : 0.25 * run);
    }
    return format("'set': {'ground': [%s]}", points);
}

static const char *random_path(fl_random *random, double unit) {
    const char *keys = "{'x': 0}";
    double t = 0, x = 0;
    while (t < 4) {
        const double seconds = fl_random_range(random, 0.2, 2);
        t += seconds;
        x += fl_random_bits(random) % 4 ? seconds * fl_random_range(random, -2, 3.5) * unit : 0;
        keys = format("%s, {'t': %g, 'x': %g, 'ease': '%s'}", keys, t, x,
                      fl_random_bits(random) % 2 ? "smooth" : "linear");
    }
    return format("'path': [%s]", keys);
}

TEST(a_biped_passes_every_check_on_any_path_and_ground) {
    for (unsigned seed = 1; seed <= 40; seed++) {
        fl_random random = {seed};
        const double scale = seed % 5 ? 1 : 0.01;
        const char *fields = format("%s, 'scale': %g, 'flip': %s, 'gait': {'roll': %u}",
                                    random_path(&random, BIPED_LEG * scale), scale,
                                    seed % 3 ? "false" : "true", seed / 2 % 2);
        const bool stairs = scale == 1 && seed % 4 == 0;
        const fl_trial trial = try_stage(
            walk(seed % 2, fields, scale == 1 ? random_ground(&random, BIPED_LEG, stairs) : ""));
        require_all_pass(&trial, format("seed %u", seed));
    }
}

TEST(so_does_any_number_of_legs) {
    for (unsigned seed = 1; seed <= 16; seed++) {
        fl_random random = {seed};
        const char *roles;
        write_many_legs("beast.json", 2 + 2 * (int)(seed % 4), &roles);
        const char *fields =
            format("'skeleton': 'beast.json', %s, %s", roles, random_path(&random, 50));
        const fl_trial trial = try_stage(open_stage(
            write_score("score.json", fields, "'set': {'ground': [[0, 0], [300, 30]]}")));
        require_all_pass(&trial, format("seed %u", seed));
    }
}

TEST(a_walk_takes_full_even_strides_with_a_foot_always_down) {
    const fl_trial trial = try_stage(walk(false, steady(1.5 * BIPED_LEG), "'fps': 120"));
    assert_false(patterns(&trial) >> 3);
    const fl_contact *left = trial.actors->feet[0].contacts,
                     *right = trial.actors->feet[1].contacts;
    const double stride = left[4].heel.x - left[3].heel.x;
    assert_in_range(stride, 1.2 * BIPED_LEG, 1.8 * BIPED_LEG);
    assert_near(abs(right[3].first - left[3].first), (left[4].first - left[3].first) / 2.0, 1.5);
}

TEST(the_stride_opens_with_speed_and_a_run_leaves_the_ground) {
    double last = 0;
    for (int pace = 1; pace <= 5; pace += 2) {
        const fl_trial trial = try_stage(walk(true, steady(pace * BIPED_LEG), "'fps': 120"));
        const fl_contact *contacts = trial.actors->feet[0].contacts;
        assert_true(contacts[3].heel.x - contacts[2].heel.x > 1.15 * last);
        last = contacts[3].heel.x - contacts[2].heel.x;
        if (pace != 3)
            assert_int_equal(patterns(&trial) >> 3, pace == 5);
    }
}

TEST(four_legs_walk_one_of_a_girdle_at_a_time_and_trot_in_diagonals) {
    enum { HIND = 3, FORE = 12, ONE_DIAGONAL = 9, THE_OTHER = 6 };
    fl_trial trial = walk_on(4, 30);
    require_all_pass(&trial, "walk");
    for (int frame = 0; frame < trial.frame_count; frame++)
        assert_true((aloft(&trial, frame) & HIND) != HIND && (aloft(&trial, frame) & FORE) != FORE);
    assert_true(patterns(&trial) & 1 << 1);
    trial = walk_on(4, 100);
    assert_int_equal(patterns(&trial), 1 | 1 << ONE_DIAGONAL | 1 << THE_OTHER);
}

TEST(six_legs_move_in_tripods) {
    const fl_trial trial = walk_on(6, 60);
    assert_int_equal(patterns(&trial), 1 | (uint64_t)1 << 0x19 | (uint64_t)1 << 0x26);
}

TEST(a_planted_foot_does_not_move_at_all_and_lies_along_the_slope) {
    fl_stage *stage =
        walk(true, steady(BIPED_LEG), "'set': {'ground': [[-500, -75], [1500, 225]]}");
    fl_affine before = {0};
    bool was_planted = false;
    int compared = 0;
    for (int i = 0; i < stage->scene->frame_count; i++) {
        const fl_frame *frame = frame_at(stage, i);
        const fl_affine foot = bone_in(frame, "foot-l");
        const bool planted = frame->actors->feet[0].planted;
        if (planted)
            assert_near(foot.m.x.y / foot.m.x.x, 0.15, 1e-4);
        if (planted && was_planted && ++compared)
            assert_near(fl_distance(foot.p, before.p), 0, 1e-4);
        before = foot;
        was_planted = planted;
    }
    assert_true(compared > 80);
}

static double knee_angle(const fl_frame *frame) {
    return fl_angle_between(bone_in(frame, "thigh-l").m.x, bone_in(frame, "shin-l").m.x) * 180 /
           FL_PI;
}

TEST(a_knee_neither_flips_nor_snaps_and_the_walker_stands_tall) {
    fl_stage *stage = walk(
        false, "'path': [{'t': 0.5, 'x': 0}, {'t': 4, 'x': 450}, {'t': 5}, {'t': 8, 'x': 200}]",
        "'fps': 240, 'duration': 9");
    double before = knee_angle(frame_at(stage, 0)), lowest = INFINITY, tallest = 0;
    for (int i = 1; i < stage->scene->frame_count; i++) {
        const fl_frame *frame = frame_at(stage, i);
        assert_true(knee_angle(frame) < -10);
        assert_near(knee_angle(frame), before, 4);
        before = knee_angle(frame);
        lowest = fmin(lowest, bone_in(frame, "hips").p.y);
        tallest = frame->time > 2 && frame->time < 3 ? fmax(tallest, bone_in(frame, "hips").p.y)
                                                     : tallest;
    }
    assert_true(lowest > 86 && lowest < 96 && tallest > 98);
}

TEST(the_feet_come_home_at_rest) {
    for (int distance = 15; distance < 400; distance += 47) {
        fl_stage *stage =
            walk(false, format("'path': [{'x': 0}, {'t': 2, 'x': %d}]", distance), "'duration': 4");
        const fl_frame *frame = frame_at(stage, stage->scene->frame_count - 1);
        assert_near(bone_in(frame, "foot-l").p.x, distance - 3, 1e-3);
        assert_near(bone_in(frame, "foot-r").p.x, distance + 3, 1e-3);
        assert_near(bone_in(frame, "hips").p.y, 100, 1e-3);
    }
}

TEST(every_frame_rate_and_order_of_frames_shows_one_performance) {
    fl_vec2 slow[60];
    fl_stage *stage = walk(true, steady(130), "'fps': 12");
    for (int i = 0; i < FL_COUNT(slow); i++)
        slow[i] = bone_in(frame_at(stage, i), "shin-r").p;
    stage = walk(true, steady(130), "'fps': 60");
    for (int i = FL_COUNT(slow) - 1; i >= 0; i--)
        assert_near(fl_distance(bone_in(frame_at(stage, 5 * i), "shin-r").p, slow[i]), 0, 1e-6);
}

TEST(each_touch_down_is_an_event) {
    fl_stage *stage = walk(true, steady(120), "'duration': 8");
    const fl_trial trial = try_stage(stage);
    int events[2] = {0};
    for (int i = 0; i < stage->scene->frame_count; i++) {
        const fl_actor_frame *actor = frame_at(stage, i)->actors;
        for (int e = 0; e < actor->event_count; e++) {
            assert_string_equal(actor->events[e].name, "touch-down");
            assert_true(actor->feet[actor->events[e].leg].planted);
            events[actor->events[e].leg]++;
        }
    }
    for (int leg = 0; leg < 2; leg++)
        assert_int_equal(events[leg], trial.actors->feet[leg].contact_count - 1);
}

TEST(a_clip_takes_a_leg_over_and_gives_it_back_without_a_pop) {
    const char *fields =
        "'path': [{'x': 0}, {'t': 1, 'x': 100}], 'timeline': [{'t': 1.2, 'clip': 'fold'}]";
    const char *top = "'fps': 120, 'duration': 3.5";
    const double by_the_clip =
        fastest(walk(true, format("%s, 'feet': 'clip'", fields), top), "foot-l");
    fl_stage *stage = walk(true, fields, top);
    // The clip's own fold grows as the square of time, and the hand-over makes that a cube.
    assert_near(fastest(stage, "foot-l"), 1.5 * by_the_clip, 0.1 * by_the_clip);
    const fl_frame *folded = frame_at(stage, 240);
    assert_near(fl_angle(bone_in(folded, "thigh-l").m.x) * 180 / FL_PI, -12, 1e-3);
    const fl_trial trial = try_stage(stage);
    require_all_pass(&trial, "fold");
    assert_true(row_of(&trial, FL_CHECK_FOOT_SKATE)->counted < 0.9);
}

TEST(a_lifted_body_takes_its_feet_along) {
    const char *path =
        "'path': [{'x': 0}, {'t': 1, 'x': 100}, {'t': 1.5, 'x': 200, 'lift': 60, 'ease': 'out'},"
        "{'t': 2, 'x': 300, 'lift': 0, 'ease': 'in'}, {'t': 3, 'x': 400}]";
    fl_stage *stage = walk(true, path, "");
    assert_near(bone_in(frame_at(stage, 45), "foot-l").p.y, 70.876, 1e-3);
    const fl_trial trial = try_stage(stage);
    require_all_pass(&trial, "leap");
}

TEST(a_path_too_fast_is_refused_with_the_time_and_the_speed_that_would_do) {
    write_biped("biped.json", true);
    const char *actor = "'skeleton': 'biped.json', " BIPED_ROLES
                        ", 'path': [{'x': 0}, {'t': 2, 'x': 200}, {'t': 3, 'x': 1200}]";
    const run_result run = footlight("check", write_score("fast.json", actor, ""));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "cast.a.path: too fast for the legs from 2.00 s");
    assert_contains(run.err, "at most 720");
}

// A body that is no rig at all: four straight legs carried round a circle in x and z.
static void circle(void *context, double t, fl_body *out) {
    const fl_vec2 centre = fl_polar(150, 0.4 * t), ahead = fl_perp(fl_polar(1, 0.4 * t));
    (void)context;
    out->root = (fl_vec3){centre.x, 0, centre.y};
    out->forward = (fl_vec3){ahead.x, 0, ahead.y};
    for (int i = 0; i < 4; i++) {
        const fl_vec2 at = fl_add(centre, fl_add(fl_scale(ahead, i < 2 ? -25 : 25),
                                                 fl_scale(fl_perp(ahead), i % 2 ? -12 : 12)));
        const fl_vec3 foot = {at.x, 0, at.y};
        out->legs[i] = (fl_leg_pose){.hip = {at.x, 42, at.y},
                                     .ankle = foot,
                                     .end = foot,
                                     .sole = {foot},
                                     .sole_count = 1,
                                     .foot_points = 1,
                                     .reach = 50,
                                     .stepped = 1};
    }
}

TEST(the_planner_works_in_three_dimensions) {
    const fl_ground level = {0};
    const fl_walker walker = {
        &level, 60, 50, 4, {{0, 0, -1}, {0, 1, -1}, {1, 0, -1}, {1, 1, -1}}, .look = circle};
    fl_error err = {0};
    fl_survey survey;
    fl_step_plan plan;
    assert_done(
        fl_survey_init(&survey, &walker, 8, test_arena(), &err) &&
            fl_plan_steps(&plan, &survey, fl_gait_default_def(), test_arena(), test_arena(), &err),
        err);
    fl_vec3 before[4] = {{0}};
    for (int tick = 0; tick < 7 * FL_TICK_RATE; tick++)
        for (int leg = 0; leg < 4; leg++) {
            const fl_leg_pose *pose = &fl_survey_at(&survey, tick)->legs[leg];
            const fl_vec3 foot =
                fl_add3(pose->ankle, fl_step_goal(&plan, leg, fl_tick_time(tick), pose).move);
            assert_true(fl_level_distance(foot, pose->hip) < 30);
            if (tick && fmax(foot.y, before[leg].y) < FL_CONTACT_HEIGHT * walker.height)
                assert_near(fl_level_distance(foot, before[leg]), 0, 1e-9);
            before[leg] = foot;
        }
    assert_true(before[0].z > 20 && plan.legs[0].count > 6);
}

TEST(a_long_body_lies_along_a_slope) {
    const char *roles;
    write_many_legs("beast.json", 4, &roles);
    fl_stage *stage = open_stage(
        write_score("score.json", format("'skeleton': 'beast.json', %s, %s", roles, steady(50)),
                    "'set': {'ground': [[-100, 40], [500, -200]]}"));
    const fl_vec2 back = bone_in(frame_at(stage, 90), "body").m.x;
    assert_near(back.y / back.x, -0.4, 1e-6);
    const fl_trial trial = try_stage(stage);
    require_all_pass(&trial, "descent");
}

TEST(a_keyed_depth_is_reached_by_a_step_and_not_by_sliding) {
    write_json("away.json",
               "{'away': {'bones': {'foot-l': {'depth': [{}, {'time': 1, 'value': 12}]}}}}");
    fl_stage *stage =
        walk(true, "'feet': 'step', 'clips': 'away.json', 'timeline': [{'clip': 'away'}]",
             "'fps': 120, 'duration': 3");
    double before = bone_in(frame_at(stage, 0), "foot-l").p.y;
    bool was_planted = true;
    for (int i = 1; i < stage->scene->frame_count; i++) {
        const fl_frame *frame = frame_at(stage, i);
        if (was_planted && frame->actors->feet[0].planted)
            assert_near(bone_in(frame, "foot-l").p.y, before, 1e-4);
        before = bone_in(frame, "foot-l").p.y;
        was_planted = frame->actors->feet[0].planted;
    }
    assert_near(before, 10.876 + 12, 0.16 * BIPED_LEG / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_biped_passes_every_check_on_any_path_and_ground),
        cmocka_unit_test(so_does_any_number_of_legs),
        cmocka_unit_test(a_walk_takes_full_even_strides_with_a_foot_always_down),
        cmocka_unit_test(the_stride_opens_with_speed_and_a_run_leaves_the_ground),
        cmocka_unit_test(four_legs_walk_one_of_a_girdle_at_a_time_and_trot_in_diagonals),
        cmocka_unit_test(six_legs_move_in_tripods),
        cmocka_unit_test(a_planted_foot_does_not_move_at_all_and_lies_along_the_slope),
        cmocka_unit_test(a_knee_neither_flips_nor_snaps_and_the_walker_stands_tall),
        cmocka_unit_test(the_feet_come_home_at_rest),
        cmocka_unit_test(every_frame_rate_and_order_of_frames_shows_one_performance),
        cmocka_unit_test(each_touch_down_is_an_event),
        cmocka_unit_test(a_clip_takes_a_leg_over_and_gives_it_back_without_a_pop),
        cmocka_unit_test(a_lifted_body_takes_its_feet_along),
        cmocka_unit_test(a_path_too_fast_is_refused_with_the_time_and_the_speed_that_would_do),
        cmocka_unit_test(the_planner_works_in_three_dimensions),
        cmocka_unit_test(a_long_body_lies_along_a_slope),
        cmocka_unit_test(a_keyed_depth_is_reached_by_a_step_and_not_by_sliding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
