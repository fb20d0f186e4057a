#include "core/random.h"
#include "puppetry/jitter.h"
#include "support/testing.h"

static double wave(double t) {
    return sin(2 * t);
}

static void add(fl_arrivals *track, double t, fl_quat value) {
    fl_error err = {0};
    assert_done(fl_arrivals_add(track, t, value, test_arena(), &err), err);
}

static void settle(fl_arrivals *track) {
    fl_error err = {0};
    assert_done(fl_arrivals_settle(track, 3, test_arena(), &err), err);
}

// The wave's greatest speed and acceleration, the usual gap, and the most that one is early or
// late.
static const double speed = 2, bend = 4, gap = 0.1, jitter = 0.035;

// A curve that may not overshoot cuts off a crest that falls between two values, as a chord would.
static double sag(double longest_gap) {
    return bend * longest_gap * longest_gap / 8;
}

// It also comes to rest at the value nearest a crest, where the wave's speed is up to bend * long
// / 2. A cubic makes up a speed e over a short gap with an acceleration of 4 e / short.
static double sharpest(const fl_arrivals *track, double t) {
    double longest = 0, shortest = INFINITY;
    for (int i = 1; i + 1 < track->count; i++) {
        const fl_arrival *at = &track->at[i];
        if (at[-1].t <= t && t <= at[1].t) {
            longest = fmax(longest, fmax(at[1].t - at->t, at->t - at[-1].t));
            shortest = fmin(shortest, fmin(at[1].t - at->t, at->t - at[-1].t));
        }
    }
    return bend * (1 + 2 * longest / shortest);
}

static void assert_follows(fl_arrivals *track, double error) {
    settle(track);
    double x[3] = {0};
    for (int frame = 58; frame < 420; frame++) {
        x[0] = x[1];
        x[1] = x[2];
        x[2] = fl_arrivals_read(track, frame / 60.0).value.v.x;
        assert_near(x[2], wave(frame / 60.0), error);
        if (frame >= 60)
            assert_near((x[0] - 2 * x[1] + x[2]) * 3600, 0, sharpest(track, (frame - 1) / 60.0));
    }
}

TEST(steady_arrivals_are_not_delayed) {
    fl_arrivals track = {0};
    for (int i = 0; i < 80; i++)
        add(&track, i / 10.0, (fl_quat){.v.x = wave(i / 10.0)});
    assert_follows(&track, sag(gap));
}

TEST(uneven_delivery_is_evened_and_uneven_sampling_is_kept) {
    // Of an evened time: a mean of uniform errors, with weights 1, 2 ... 6 ... 2, 1. Four are
    // allowed.
    const double deviation = jitter / sqrt(3) * sqrt(146) / 36;
    for (unsigned seed = 0; seed < 50; seed++) {
        fl_random random = {seed};
        fl_arrivals delivered = {0}, sampled = {0};
        for (int i = 0; i < 80; i++) {
            const double t = 0.1 * i + (i ? fl_random_range(&random, -jitter, jitter) : 0);
            add(&delivered, t, (fl_quat){.v.x = wave(0.1 * i)});
            add(&sampled, t, (fl_quat){.v.x = wave(t)});
        }
        assert_follows(&delivered, sag(gap) + speed * 4 * deviation);
        assert_follows(&sampled, sag(gap + 2 * jitter));
        // Two neighbouring means differ by six times that are added and six that are taken away.
        for (int i = 6; i < 75; i++)
            assert_near(delivered.at[i].t - delivered.at[i - 1].t, gap, 12 * jitter / 36);
    }
}

TEST(a_bunch_goes_back_into_the_stall_before_it) {
    fl_arrivals stalled = {0}, paired = {0};
    for (int i = 0; i < 80; i++) {
        const fl_quat value = {.v.x = wave(i / 10.0)};
        add(&stalled, i > 30 && i < 38 ? 3.8 : i / 10.0, value);
        add(&paired, (i + i % 2) / 10.0, value);
    }
    assert_follows(&stalled, sag(gap));
    assert_follows(&paired, sag(gap));
}

TEST(lost_messages_are_bridged) {
    fl_arrivals track = {0};
    for (int i = 0; i < 80; i++)
        if (i <= 30 || i >= 35)
            add(&track, i / 10.0, (fl_quat){.v.x = wave(i / 10.0)});
    // A cubic's own error over the hole, and that of the speeds at its ends, which are parabolas'.
    const double hole = 5 * gap;
    assert_follows(&track, 16 * pow(hole, 4) / 384 + hole / 4 * (8 * gap * hole / 6));
}

TEST(a_step_does_not_overshoot) {
    fl_arrivals track = {0};
    for (int i = 0; i < 20; i++)
        add(&track, i / 10.0, (fl_quat){.v.x = i >= 10});
    settle(&track);
    for (int i = 0; i < 200; i++)
        assert_near(fl_arrivals_read(&track, i / 100.0).value.v.x, fl_smooth(i, 90, 100), 1e-9);
}

TEST(a_joint_is_held_then_let_go_and_may_come_back) {
    fl_arrivals track = {0};
    add(&track, 2, (fl_quat){.v.x = 1});
    add(&track, 10, (fl_quat){.v.x = 2});
    add(&track, 13.9, (fl_quat){.v.x = 3});
    settle(&track);
    const double weights[][2] = {{1, 0},     {1.5, 0.5}, {2, 1},  {5, 1},
                                 {5.5, 0.5}, {6, 0},     {10, 1}, {14, 1}};
    for (int i = 0; i < FL_COUNT(weights); i++)
        assert_near(fl_arrivals_read(&track, weights[i][0]).weight, weights[i][1], 1e-9);
    for (int i = 1200; i < 1500; i++) {
        const fl_reading a = fl_arrivals_read(&track, i / 100.0),
                         b = fl_arrivals_read(&track, (i + 1) / 100.0);
        assert_near(a.value.v.x, b.value.v.x, 0.03);
        assert_near(a.weight, b.weight, 0.02);
    }
}

TEST(rotations_go_the_short_way) {
    fl_arrivals track = {.turns = true};
    add(&track, 1, fl_quat_unpack((fl_vec3){0.99, 0, 0}));
    add(&track, 2, fl_quat_unpack((fl_vec3){-0.99, 0, 0}));
    settle(&track);
    assert_near(fl_arrivals_read(&track, 1.5).value.w, 0, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_arrivals_are_not_delayed),
        cmocka_unit_test(uneven_delivery_is_evened_and_uneven_sampling_is_kept),
        cmocka_unit_test(a_bunch_goes_back_into_the_stall_before_it),
        cmocka_unit_test(lost_messages_are_bridged),
        cmocka_unit_test(a_step_does_not_overshoot),
        cmocka_unit_test(a_joint_is_held_then_let_go_and_may_come_back),
        cmocka_unit_test(rotations_go_the_short_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
