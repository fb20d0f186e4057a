#include "core/random.h"
#include "core/space.h"
#include "puppetry/solver.h"
#include "support/testing.h"

static const double degree = FL_PI / 180, span = 2 * FL_AVATAR_UNIT;
static const fl_vec3 y_axis = {0, 1, 0}, z_axis = {0, 0, 1};
static unsigned poses = 1000; // of each kind, unless the command line says

static fl_vec3 anywhere(fl_random *random, double reach) {
    const double x = fl_random_range(random, -reach, reach),
                 y = fl_random_range(random, -reach, reach);
    return (fl_vec3){x, y, fl_random_range(random, -reach, reach)};
}

static double degrees_between(fl_vec3 a, fl_vec3 b) {
    return atan2(fl_length3(fl_cross3(a, b)), fl_dot3(a, b)) / degree;
}

// Any pose within the limits, made from their figures.
static fl_avatar_pose legal_pose(fl_random *random) {
    const fl_avatar_job job = fl_avatar_standing();
    fl_avatar_pose pose = {.local[FL_PELVIS] = FL_NO_TURN};
    for (int j = 1; j < FL_JOINT_COUNT; j++) {
        const fl_joint_limit *limit = fl_joints[j].limit;
        pose.local[j] = fl_quat_unpack(anywhere(random, 0.5));
        if (!limit)
            continue;
        const fl_vec3 axis = fl_direction_of(limit->axis),
                      about = fl_direction_of(fl_across(anywhere(random, 1), axis));
        const fl_quat swing =
            limit->cone > 0
                ? fl_quat_about(about, fl_random_range(random, 0, limit->cone) * degree)
                : fl_quat_about(limit->hinge,
                                fl_random_range(random, limit->bend[0], limit->bend[1]) * degree);
        const fl_quat turn = fl_quat_times(
            swing, fl_quat_about(axis, fl_random_range(random, limit->twist[0], limit->twist[1]) *
                                           degree));
        pose.local[j] = fl_joint_is_right(j) ? fl_quat_mirror(turn) : turn;
    }
    fl_avatar_build(&job, &pose, FL_PELVIS);
    return pose;
}

// The viewer's figures, written out again.
static void assert_sound(const fl_avatar_job *job, const fl_avatar_pose *pose, unsigned seed) {
    const struct {
        int joint;
        fl_vec3 axis;
        double swing, low, high;
    } limits[] = {{FL_TORSO, z_axis, 0.9, -0.9, 0.9},
                  {FL_CHEST, z_axis, 3.6, -3.6, 3.6},
                  {FL_NECK, z_axis, 45, -45, 45},
                  {FL_SKULL, z_axis, 45, -45, 45},
                  {FL_COLLAR, fl_direction_of(fl_joints[FL_COLLAR].tip), 9, -18, 18},
                  {FL_SHOULDER, y_axis, 90, -72, 103},
                  {FL_ELBOW, y_axis, 157.5, -45, 135},
                  {FL_WRIST, y_axis, 45, -2.9, 2.9}};
    for (int i = 0; i < 2 * FL_COUNT(limits); i++) {
        const int left = limits[i / 2].joint,
                  j = left + (i % 2 && left >= FL_COLLAR ? FL_RIGHT : 0);
        const fl_quat turn = j == left ? pose->local[j] : fl_quat_mirror(pose->local[j]);
        const fl_vec3 axis = limits[i / 2].axis, along = fl_quat_apply(turn, axis);
        const double twist = fl_quat_twist(turn, axis) / degree;
        require(degrees_between(axis, along) < limits[i / 2].swing + 1e-6 &&
                    twist > limits[i / 2].low - 1e-6 && twist < limits[i / 2].high + 1e-6,
                "seed %u: joint %d is past its limit", seed, j);
        require(left != FL_ELBOW || (fabs(along.z) < 1e-9 && along.x > -1e-9),
                "seed %u: an elbow is off its hinge", seed);
    }
    for (int j = 1; j < FL_JOINT_COUNT; j++) {
        assert_near(fl_distance3(pose->tip[j], pose->end[j]), fl_length3(fl_joints[j].end), 1e-9);
        assert_near(fl_distance3(pose->tip[j], pose->tip[fl_joints[j].parent]),
                    fl_length3(fl_joints[j].tip), 1e-9);
    }
    assert_near(fl_distance3(pose->tip[FL_PELVIS], job->joints[FL_PELVIS].offset), 0, 0);
}

TEST(reachable_goals_are_met) {
    const struct {
        int joints[3];
        bool headed;
    } kinds[] = {{{FL_SHOULDER}, false},
                 {{FL_ELBOW}, false},
                 {{FL_RIGHT + FL_WRIST}, false},
                 {{FL_SKULL}, false},
                 {{FL_ANKLE}, false},
                 {{FL_WRIST}, true},
                 {{FL_WRIST, FL_RIGHT + FL_ELBOW, FL_SKULL}, false},
                 // These pin both ends of a bone, which can corner FABRIK against a limit.
                 {{FL_SKULL}, true},
                 {{FL_SHOULDER, FL_ELBOW}, false},
                 {{FL_ELBOW, FL_WRIST}, false}};
    for (unsigned seed = 0; seed < poses * FL_COUNT(kinds); seed++) {
        fl_random random = {seed};
        const int kind = (int)(seed % FL_COUNT(kinds)), *joints = kinds[kind].joints;
        const fl_avatar_pose wanted = legal_pose(&random);
        fl_avatar_job job = fl_avatar_standing();
        for (int i = 0; i < 3 && joints[i]; i++)
            job.joints[joints[i]] =
                (fl_joint_job){fl_joints[joints[i]].tip, job.joints[joints[i]].rotation,
                               wanted.end[joints[i]],    wanted.world[joints[i]],
                               .has_goal = true,         .has_heading = kinds[kind].headed};
        fl_avatar_pose pose;
        fl_avatar_solve(&job, &pose);
        assert_sound(&job, &pose, seed);
        for (int i = 0; i < 3 && joints[i]; i++) {
            const double miss = fl_distance3(pose.end[joints[i]], wanted.end[joints[i]]) / span;
            require(miss < 0.001, "seed %u: joint %d misses by %g of the span", seed, joints[i],
                    miss);
        }
    }
}

TEST(any_goals_at_all_leave_a_sound_pose) {
    for (unsigned seed = 0; seed < 200; seed++) {
        fl_random random = {seed};
        fl_avatar_job job = fl_avatar_standing();
        fl_avatar_pose pose;
        fl_avatar_solve(&job, &pose);
        for (int j = 1; j < FL_JOINT_COUNT; j++) {
            const uint64_t bits = fl_random_bits(&random);
            job.joints[j].has_goal = bits % 4 == 0;
            job.joints[j].has_heading = bits / 4 % 2;
            // Some lie on a joint itself.
            job.joints[j].goal = bits / 8 % 4 ? anywhere(&random, seed % 2 ? 0.7 : 7)
                                              : pose.tip[j - (int)(bits / 32 % 2)];
            job.joints[j].heading = fl_quat_unpack(anywhere(&random, 1));
        }
        assert_true(isfinite(fl_avatar_solve(&job, &pose)));
        assert_sound(&job, &pose, seed);
    }
}

TEST(out_of_reach_the_arm_is_straight_and_steady) {
    fl_avatar_pose pose, before;
    for (int i = 0; i <= 200; i++) {
        fl_avatar_job job = fl_avatar_standing();
        const double angle = (i - 100) * 0.5 * degree;
        const fl_vec3 goal = job.joints[FL_WRIST].goal =
            (fl_vec3){0.5, 1.4 * cos(angle), 0.45 + 1.4 * sin(angle)};
        job.joints[FL_WRIST].has_goal = true;
        fl_avatar_solve(&job, &pose);
        for (int j = FL_SHOULDER; j <= FL_WRIST; j++) {
            assert_near(degrees_between(fl_sub3(pose.end[j], pose.tip[j]),
                                        fl_sub3(goal, pose.tip[FL_SHOULDER])),
                        0, 0.1);
            assert_true(i == 0 || fl_distance3(pose.end[j], before.end[j]) < 0.008);
        }
        before = pose;
    }
}

// Goals wander all round the body, where the best pose leaps by as much as the arm is long.
TEST(a_moving_goal_is_followed_without_a_leap) {
    double longest_leap = 0;
    for (unsigned seed = 0; seed < 20; seed++) {
        fl_random random = {seed};
        fl_avatar_job job = fl_avatar_standing();
        fl_joint_job *hand = &job.joints[seed % 2 ? FL_WRIST : FL_ELBOW];
        const fl_vec3 from = anywhere(&random, 0.7), to = anywhere(&random, 0.7);
        fl_avatar_trail trail = {0};
        fl_avatar_pose best = {0};
        hand->has_goal = true;
        for (int i = 0; i < 100; i++) {
            const fl_avatar_pose before = trail.pose, best_before = best;
            hand->goal = fl_mix3(from, to, fmin(i / 60.0, 1));
            fl_avatar_follow(&trail, &job, 1 / 60.0);
            fl_avatar_solve(&job, &best);
            assert_sound(&job, &trail.pose, seed);
            for (int j = FL_SHOULDER; i > 0 && j <= FL_WRIST; j++) {
                // No faster than the goal, and 3 m/s.
                assert_near(fl_distance3(trail.pose.end[j], before.end[j]), 0,
                            (fl_distance3(from, to) + 3) / 60);
                longest_leap = fmax(longest_leap, fl_distance3(best.end[j], best_before.end[j]));
            }
        }
        assert_memory_equal(&trail.pose, &best, sizeof best);
    }
    assert_true(longest_leap > 0.2);
}

TEST(a_lock_and_a_lifted_limit_overrule_the_table) {
    fl_avatar_job job = fl_avatar_standing();
    fl_avatar_pose pose;
    job.joints[FL_NECK].locked = true;
    job.joints[FL_NECK].rotation = fl_quat_about(z_axis, 2);
    job.joints[FL_SHOULDER].has_goal = true;
    job.joints[FL_SHOULDER].goal = (fl_vec3){0.09, -0.05, 0.454}; // across the chest
    assert_true(fl_avatar_solve(&job, &pose) > 0.05);
    job.joints[FL_SHOULDER].slack = 1;
    assert_true(fl_avatar_solve(&job, &pose) < 0.001 * span);
    assert_near(fl_quat_twist(pose.local[FL_NECK], z_axis), 2, 1e-12);
}

int main(int argc, char **argv) {
    if (argc > 1)
        poses = (unsigned)strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reachable_goals_are_met),
        cmocka_unit_test(any_goals_at_all_leave_a_sound_pose),
        cmocka_unit_test(out_of_reach_the_arm_is_straight_and_steady),
        cmocka_unit_test(a_moving_goal_is_followed_without_a_leap),
        cmocka_unit_test(a_lock_and_a_lifted_limit_overrule_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
