#include "support/walkers.h"

static fl_stage *play(const char *fields, const char *top) {
    write_biped("biped.json", true);
    return open_stage(
        write_score("score.json", format("'skeleton': 'biped.json', %s", fields), top));
}

static fl_cycle study(const char *name) {
    const fl_actor *actor = play("'feet': 'clip'", "")->scene->actors;
    const fl_cycle_job job = fl_actor_cycle_job(
        actor, &actor->library->clips[index_of(fl_clip_names(actor->library), name)]);
    fl_error err = {0};
    fl_cycle cycle;
    assert_done(fl_study_cycle(&cycle, &job, test_arena(), &err), err);
    return cycle;
}

TEST(a_cycle_gives_its_ground_speed_and_its_stances) {
    const fl_cycle walk = study("walk");
    assert_near(walk.speed, WALK_SPEED, 0.01);
    assert_near(walk.foot_speeds[1], WALK_SPEED, 0.01);
    assert_true(fl_cycle_is_down(&walk, 0, 0.3) && !fl_cycle_is_down(&walk, 1, 0.3));
    assert_near(study("run").speed, RUN_SPEED, 0.1);
    assert_near(study("idle").speed, 0, 0);
    assert_near(study("hop").speed, 0, 0);
}

TEST(travel_may_be_keyed_on_the_hips) {
    const fl_cycle stride = study("stride");
    assert_near(stride.travel, WALK_SPEED, 1e-3);
    assert_near(stride.speed, WALK_SPEED, 0.01);
    fl_stage *stage =
        play("'path': 'clip', 'timeline': [{'clip': 'stride', 'loop': true}]", "'duration': 3");
    for (int i = 0; i < 90; i += 7)
        assert_near(bone_in(frame_at(stage, i), "hips").p.x, WALK_SPEED * i / 30.0, 0.05);
    const fl_trial trial = try_stage(stage);
    require_all_pass(&trial, "stride");
}

TEST(the_clips_carry_the_actor_at_their_speed_scale_and_direction) {
    const char *fields = "'path': 'clip', 'at': [40, 0], 'scale': 0.5, 'flip': true, 'timeline': "
                         "[{'clip': 'walk', 'loop': true, 'speed': 1.5}]";
    assert_near(frame_at(play(fields, "'duration': 3"), 60)->actors->root.x,
                40 - 2 * 0.5 * 1.5 * WALK_SPEED, 0.05);
}

TEST(locking_mends_a_cycle_that_slips_and_sinks) {
    const char *timeline = "'path': 'clip', 'timeline': [{'clip': 'stroll', 'loop': true}]";
    fl_trial trial = try_stage(play(format("%s, 'feet': 'clip'", timeline), "'duration': 4"));
    assert_true(row_of(&trial, FL_CHECK_FOOT_SKATE)->worst.value > 0.03 * BIPED_HEIGHT);
    assert_int_equal(row_of(&trial, FL_CHECK_FLOOR)->verdict, FL_VERDICT_WARN);
    trial = try_stage(
        play(timeline, "'duration': 4, 'set': {'ground': [[50, 0], [200, 30], [350, 0]]}"));
    require_all_pass(&trial, "locked");
    assert_int_equal(trial.actors->feet[1].contact_count, 5);
    assert_near(trial.actors->air, 0, 0);
}

TEST(a_cycle_that_does_not_slip_is_left_nearly_as_it_is) {
    const char *timeline = "'path': 'clip', 'timeline': [{'clip': 'walk', 'loop': true}]";
    fl_vec2 own[60];
    fl_stage *stage = play(format("%s, 'feet': 'clip'", timeline), "'duration': 2");
    for (int i = 0; i < FL_COUNT(own); i++)
        own[i] = bone_in(frame_at(stage, i), "foot-r").p;
    stage = play(timeline, "'duration': 2");
    for (int i = 0; i < FL_COUNT(own); i++)
        assert_near(fl_distance(bone_in(frame_at(stage, i), "foot-r").p, own[i]), 0,
                    0.015 * BIPED_HEIGHT);
}

TEST(a_path_retimes_the_cycle_to_the_distance_covered) {
    const char *fields =
        "'feet': 'lock', 'timeline': [{'clip': 'walk', 'loop': true}],"
        "'path': [{'x': 0}, {'t': 3, 'x': 530, 'ease': 'smooth'}, {'t': 5, 'x': 330}]";
    const fl_trial trial = try_stage(play(fields, ""));
    require_all_pass(&trial, "retimed");
    const fl_contact *contacts = trial.actors->feet[0].contacts;
    for (int i = 1; i < 5; i++)
        assert_near(contacts[i + 1].heel.x - contacts[i].heel.x, WALK_SPEED, 2);
}

TEST(a_lock_holds_through_fades_at_any_phase) {
    for (int i = 0; i < 10; i++) {
        const char *fields = format("'path': 'clip', 'timeline': [{'clip': 'idle', 'loop': true},"
                                    "{'t': 0.5, 'clip': 'stroll', 'loop': true, 'mix': 0.3}, {'t': "
                                    "%g, 'clip': 'run', 'loop': true, 'mix': 0.3},"
                                    "{'t': %g, 'clip': 'idle', 'loop': true, 'mix': 0.4}]",
                                    2 + 0.1 * i, 4 + 0.17 * i);
        const fl_trial trial = try_stage(play(fields, "'duration': 7"));
        require_all_pass(&trial, fields);
    }
}

TEST(an_airborne_entry_is_left_alone) {
    const char *timeline = "'path': 'clip', 'timeline': [{'clip': 'stroll', 'loop': true}, {'t': "
                           "1, 'clip': 'hop', 'airborne': true},"
                           "{'t': 1.8, 'clip': 'stroll', 'loop': true, 'mix': 0.2}]";
    fl_vec2 own[24];
    fl_stage *stage = play(format("%s, 'feet': 'clip'", timeline), "'duration': 3");
    for (int i = 0; i < FL_COUNT(own); i++)
        own[i] = bone_in(frame_at(stage, 30 + i), "foot-l").p;
    stage = play(timeline, "'duration': 3");
    for (int i = 0; i < FL_COUNT(own); i++)
        assert_near(fl_distance(bone_in(frame_at(stage, 30 + i), "foot-l").p, own[i]), 0, 1e-9);
    const fl_trial trial = try_stage(stage);
    assert_int_equal(row_of(&trial, FL_CHECK_FOOT_SKATE)->verdict, FL_VERDICT_PASS);
}

TEST(a_foot_steps_across_between_stepping_and_locking) {
    for (int i = 0; i < 6; i++) {
        const char *fields = format(
            BIPED_ROLES
            ", 'path': [{'x': 0}, {'t': 5, 'x': 500}], 'timeline': [{'clip': 'idle', 'loop': true},"
            "{'t': %g, 'clip': 'walk', 'loop': true, 'mix': 0.3, 'feet': 'lock'}, {'t': %g, "
            "'clip': 'idle', 'loop': true, 'mix': 0.3}]",
            1 + 0.15 * i, 3 + 0.2 * i);
        const fl_trial trial = try_stage(play(fields, ""));
        require_all_pass(&trial, fields);
    }
}

TEST(stepping_over_a_cycle_warns_that_lock_would_keep_it) {
    write_biped("biped.json", true);
    const char *actor =
        "'skeleton': 'biped.json', " BIPED_ROLES
        ", 'path': [{'x': 0}, {'t': 2, 'x': 200}], 'timeline': [{'clip': 'walk', 'loop': true}]";
    assert_contains(footlight("inspect", write_score("score.json", actor, "")).err,
                    "\"walk\" has steps of its own");
}

TEST(a_locked_foot_goes_over_a_kerb_without_a_jump) {
    fl_stage *stage = play("'path': 'clip', 'timeline': [{'clip': 'walk', 'loop': true}]",
                           "'fps': 240, 'duration': 3, 'set': {'ground': [[175, 0], [175, 15]]}");
    double before = bone_in(frame_at(stage, 0), "foot-l").p.y;
    for (int i = 1; i < stage->scene->frame_count; i++) {
        assert_near(bone_in(frame_at(stage, i), "foot-l").p.y, before, 2);
        before = bone_in(frame_at(stage, i), "foot-l").p.y;
    }
    assert_true(before > 25);
}

TEST(cuts_change_nothing_of_where_the_clips_have_carried_it) {
    const char *fields = "'path': 'clip', 'timeline': [{'clip': 'walk', 'loop': true}, {'t': 2, "
                         "'clip': 'run', 'loop': true, 'mix': 1}, {'t': 5, 'clip': 'walk', 'loop': "
                         "true, 'mix': 3}]";
    const int frames[] = {290, 200, 100, 250, 170};
    double whole[FL_COUNT(frames)];
    fl_stage *stage = play(fields, "'duration': 10");
    for (int i = 0; i < FL_COUNT(frames); i++)
        whole[i] = frame_at(stage, frames[i])->actors->root.x;
    const double placed = frame_at(stage, 180)->actors->root.x;
    stage = play(fields, "'duration': 10, 'sets': {'one': {}}, 'cuts': [{'t': 3}, {'t': 6, "
                         "'place': {'a': {'x': -50}}}, {'t': 8}, {'t': 9.5}]");
    for (int i = 0; i < FL_COUNT(frames); i++)
        assert_near(frame_at(stage, frames[i])->actors->root.x,
                    whole[i] - (frames[i] >= 180 ? placed + 50 : 0), 1e-6);
}

TEST(a_stance_that_is_dragged_for_minutes_is_broken_into_steps) {
    fl_stage *stage = play("'feet': 'lock', 'path': [{'t': 0, 'x': 0}, {'t': 120, 'x': 3000}], "
                           "'timeline': [{'clip': 'idle', 'loop': true}]",
                           "'fps': 24");
    const fl_trial trial = try_stage(stage);
    require_all_pass(&trial, "a dragged idle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cycle_gives_its_ground_speed_and_its_stances),
        cmocka_unit_test(travel_may_be_keyed_on_the_hips),
        cmocka_unit_test(the_clips_carry_the_actor_at_their_speed_scale_and_direction),
        cmocka_unit_test(locking_mends_a_cycle_that_slips_and_sinks),
        cmocka_unit_test(a_cycle_that_does_not_slip_is_left_nearly_as_it_is),
        cmocka_unit_test(a_path_retimes_the_cycle_to_the_distance_covered),
        cmocka_unit_test(a_lock_holds_through_fades_at_any_phase),
        cmocka_unit_test(an_airborne_entry_is_left_alone),
        cmocka_unit_test(a_foot_steps_across_between_stepping_and_locking),
        cmocka_unit_test(stepping_over_a_cycle_warns_that_lock_would_keep_it),
        cmocka_unit_test(a_locked_foot_goes_over_a_kerb_without_a_jump),
        cmocka_unit_test(cuts_change_nothing_of_where_the_clips_have_carried_it),
        cmocka_unit_test(a_stance_that_is_dragged_for_minutes_is_broken_into_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
