// The spring against the closed form of its equation, and on steps that would wreck plain Euler.
#include "core/random.h"
#include "core/spring.h"
#include "support/testing.h"

// The response to a unit step at 0, from rest. The step's own rate gives a velocity of k3 / k2.
static double step_response(fl_temper temper, double t) {
    const double w = 2 * FL_PI * temper.f, z = temper.z, v = temper.r * z * w;
    const double d = w * sqrt(fabs(1 - z * z)), lead = v - z * w;
    if (z == 1)
        return 1 + exp(-w * t) * (lead * t - 1);
    if (z < 1)
        return 1 + exp(-z * w * t) * (lead * sin(d * t) / d - cos(d * t));
    return 1 + exp(-z * w * t) * (lead * sinh(d * t) / d - cosh(d * t));
}

static double worst_error(fl_temper temper, double dt) {
    fl_spring spring = fl_spring_at(0);
    double worst = 0;
    for (int i = 0; i * dt < 3; i++)
        worst = fmax(worst,
                     fabs(fl_spring_step(&spring, temper, 1, dt) - step_response(temper, i * dt)));
    return worst;
}

TEST(it_follows_the_closed_form_and_converges_on_it) {
    const fl_temper tempers[] = {{1, 0.3, 0},   {2, 1, 0},    {1, 2, 1},
                                 {1.5, 0.5, 2}, {1, 0.5, -2}, {0.5, 0, 0}};
    for (int i = 0; i < FL_COUNT(tempers); i++) {
        const double coarse = worst_error(tempers[i], 1.0 / 240),
                     fine = worst_error(tempers[i], 1.0 / 24000);
        require(coarse < 0.045 && fine < coarse / 50,
                "temper %d is off by %g, and %g on a fine step", i, coarse, fine);
    }
}

TEST(a_negative_response_winds_up_first) {
    fl_spring spring = fl_spring_at(0);
    double lowest = 0;
    for (int i = 0; i < 2400; i++)
        lowest = fmin(lowest, fl_spring_step(&spring, (fl_temper){1, 0.5, -2}, 1, 1.0 / 240));
    assert_true(lowest < -0.2);
    assert_near(spring.value, 1, 1e-6);
}

TEST(an_impulse_rings_as_the_closed_form_does) {
    const double w = 2 * FL_PI * 2, d = w * sqrt(1 - 0.2 * 0.2), dt = 1.0 / 2400;
    fl_spring spring = fl_spring_at(5);
    fl_spring_kick(&spring, 3);
    for (int i = 1; i < 2400; i++)
        assert_near(fl_spring_step(&spring, (fl_temper){2, 0.2, 0}, 5, dt),
                    5 + 3 * exp(-0.2 * w * i * dt) * sin(d * i * dt) / d, 2e-3);
}

TEST(it_settles_on_any_step) {
    fl_random random = {1};
    for (int trial = 0; trial < 2000; trial++) {
        const fl_temper temper = {pow(10, fl_random_range(&random, -0.3, 3)),
                                  fl_random_range(&random, 0.1, 3),
                                  fl_random_range(&random, -3, 3)};
        const double dt = pow(10, fl_random_range(&random, -2, 1));
        fl_spring spring = fl_spring_at(0);
        for (int i = 0; i < 6000; i++)
            require(fabs(fl_spring_step(&spring, temper, 1, dt)) < 12, "f %g z %g dt %g reaches %g",
                    temper.f, temper.z, dt, spring.value);
        assert_near(spring.value, 1, 1e-3);
    }
}

TEST(an_angle_takes_the_short_way) {
    const double from = 170 * FL_PI / 180;
    fl_spring spring = fl_spring_at(from);
    for (int i = 0; i < 480; i++) {
        const double angle = fl_spring_step_angle(&spring, (fl_temper){2, 1, 1}, -from, 1.0 / 240);
        require(angle >= from && angle < from + 0.36, "it passes %g", angle);
    }
    assert_near(spring.value, 2 * FL_PI - from, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_the_closed_form_and_converges_on_it),
        cmocka_unit_test(a_negative_response_winds_up_first),
        cmocka_unit_test(an_impulse_rings_as_the_closed_form_does),
        cmocka_unit_test(it_settles_on_any_step),
        cmocka_unit_test(an_angle_takes_the_short_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
