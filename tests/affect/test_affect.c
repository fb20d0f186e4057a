// Moods, their springs, and the tuning that they compile into.
#include "affect/affect.h"
#include "support/testing.h"

static fl_mood mood_named(const char *name) {
    return fl_named_moods[index_of(FL_TABLE(fl_named_moods), name)].mood;
}

static fl_tuning tuning_named(const char *name) {
    const fl_mood mood = mood_named(name);
    return fl_compile_mood(&mood);
}

TEST(fear_is_fast_clipped_and_twitchy) {
    const fl_mood mood = mood_named("fear");
    const double *fear = mood.values;
    assert_true(fear[FL_VALENCE] == -0.7 && fear[FL_AROUSAL] == 0.8 && fear[FL_DOMINANCE] == -0.7);
    assert_true(fear[FL_TIME] > 0 && fear[FL_WEIGHT] < 0 && fear[FL_FLOW] < 0 &&
                fear[FL_SPACE] < 0);
    const fl_tuning afraid = tuning_named("fear"), calm = tuning_named("neutral");
    assert_near(afraid.frequency / calm.frequency, 1.5, 0.05);
    assert_true(afraid.damping > calm.damping);
    assert_near(calm.dart_rate, 0, 0);
    assert_near(afraid.dart_rate, 1.6, 0.01);
    assert_near(afraid.stride / calm.stride, 0.5, 0.05);
    assert_near(calm.directness, 0.7, 1e-9);
    assert_near(afraid.directness, 0, 0.01);
    assert_near(afraid.blink_rate / calm.blink_rate, 2, 0.1);
    assert_near(afraid.breath_rate / calm.breath_rate, 2, 0.1);
}

TEST(each_effort_has_its_own_multiplier) {
    const fl_tuning calm = tuning_named("neutral");
    for (int effort = FL_TIME; effort <= FL_SPACE; effort++) {
        fl_mood mood = {{0}};
        mood.values[effort] = 1;
        const fl_tuning tuning = fl_compile_mood(&mood);
        assert_int_equal(tuning.frequency > calm.frequency && tuning.response > calm.response,
                         effort == FL_TIME);
        assert_int_equal(tuning.amplitude > calm.amplitude, effort == FL_WEIGHT);
        assert_int_equal(tuning.damping < calm.damping, effort == FL_FLOW);
        assert_int_equal(tuning.curvature < calm.curvature, effort == FL_SPACE);
    }
}

TEST(any_seven_values_give_springs_and_rates_that_work) {
    for (int corner = 0; corner < 1 << FL_MOOD_VALUES; corner++) {
        fl_mood mood;
        for (int i = 0; i < FL_MOOD_VALUES; i++)
            mood.values[i] = corner >> i & 1 ? 1 : -1;
        const fl_tuning tuning = fl_compile_mood(&mood);
        require(tuning.frequency > 0.5 && tuning.damping > 0.5 && tuning.amplitude > 0.5 &&
                    tuning.stride > 0.4 && tuning.blink_rate > 0 && tuning.dart_rate >= 0,
                "corner %d", corner);
    }
}

static double valence_at(const fl_emote *emotes, int count, double t) {
    fl_error err = {0};
    fl_mood_track track;
    assert_done(fl_track_moods(&track, mood_named("neutral"), emotes, count, test_arena(), &err),
                err);
    return fl_mood_at(&track, t).values[FL_VALENCE];
}

TEST(a_mood_arrives_on_its_spring) {
    const fl_mood glad = {{1}};
    const double w = 2 * FL_PI * 0.35;
    assert_near(valence_at(&(fl_emote){2, glad, NAN}, 1, 2), 0, 0);
    for (int i = 1; i < 20; i++)
        assert_near(valence_at(&(fl_emote){2, glad, NAN}, 1, 2 + i / 4.0),
                    1 - (1 + w * i / 4) * exp(-w * i / 4), 0.01);
    assert_near(valence_at(&(fl_emote){2, glad, NAN}, 1, 100), 1, 0);
    assert_near(valence_at(&(fl_emote){2, glad, 0.5}, 1, 2.5), 1, 0.04);
    assert_near(valence_at(&(fl_emote){2, glad, 10}, 1, 2.5), 0, 0.04);
    assert_near(valence_at(&(fl_emote){2, glad, 0}, 1, 2), 1, 0);
    // One that is overtaken goes on from where it has got to.
    const fl_emote both[] = {{0, glad, NAN}, {1, {{-1}}, NAN}};
    assert_near(valence_at(both, 2, 1.01), valence_at(both, 1, 1), 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fear_is_fast_clipped_and_twitchy),
        cmocka_unit_test(each_effort_has_its_own_multiplier),
        cmocka_unit_test(any_seven_values_give_springs_and_rates_that_work),
        cmocka_unit_test(a_mood_arrives_on_its_spring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
