// Damped least squares (Levenberg-Marquardt), for goals that corner FABRIK against a limit. Each
// limited angle is written as the sine of an unknown, so no step can break a limit.
#include "puppetry/solver.h"

#include "core/random.h"

#include <stddef.h>

enum { MOST = 3 * FL_JOINT_COUNT, STEPS = 60 };

static const double degree = FL_PI / 180;
static const double heading_weight = 0.1; // metres to a radian
static const double exact = 2e-5;         // metres

struct fit {
    const fl_avatar_job *job;
    fl_avatar_pose start;
    int joints[FL_JOINT_COUNT], count; // those that may turn; each has three unknowns
};

struct guess {
    double unknowns[MOST], errors[2 * MOST], cost;
    int error_count;
    fl_avatar_pose pose;
};

static const fl_joint_limit *limit_of(const struct fit *fit, int j) {
    return fit->job->joints[j].slack < 1 ? fl_joints[j].limit : NULL;
}

static double angle_in(const double range[2], double unknown) {
    return fl_lerp(range[0], range[1], (1 + sin(unknown)) / 2) * degree;
}

// A little inside the limit, since on it the sine is flat and nothing would move.
static double inside(double share) {
    return asin(fl_clamp(share, -0.98, 0.98));
}

static double unknown_for(const double range[2], double angle) {
    return inside(2 * (angle / degree - range[0]) / (range[1] - range[0]) - 1);
}

// With the limit's axis, these two make a frame.
static fl_vec3 across(fl_vec3 axis, int which) {
    const fl_vec3 first = fl_direction_of(fl_across((fl_vec3){1, 0, 0}, axis));
    return which ? fl_normal_of(axis, first) : first;
}

static fl_quat turn_for(const struct fit *fit, int j, const double *u) {
    const fl_joint_limit *limit = limit_of(fit, j);
    if (!limit) {
        const fl_vec3 by = {u[0], u[1], u[2]};
        return fl_quat_times(fl_quat_about(fl_direction_of(by), fl_length3(by)),
                             fit->start.local[j]);
    }
    const fl_vec3 axis = fl_direction_of(limit->axis);
    const fl_vec3 by = fl_add3(fl_scale3(across(axis, 0), u[0]), fl_scale3(across(axis, 1), u[1]));
    const fl_quat swing =
        limit->cone > 0
            ? fl_quat_about(fl_direction_of(by), limit->cone * degree * sin(fl_length3(by)))
            : fl_quat_about(limit->hinge, angle_in(limit->bend, u[0]));
    const fl_quat turn = fl_quat_times(swing, fl_quat_about(axis, angle_in(limit->twist, u[2])));
    return fl_joint_is_right(j) ? fl_quat_mirror(turn) : turn;
}

static void read_unknowns(const struct fit *fit, int j, double *u) {
    const fl_joint_limit *limit = limit_of(fit, j);
    if (!limit)
        return;
    const fl_quat own = fit->start.local[j],
                  turn = fl_joint_is_right(j) ? fl_quat_mirror(own) : own;
    const fl_vec3 axis = fl_direction_of(limit->axis), along = fl_quat_apply(turn, axis);
    u[2] = unknown_for(limit->twist, fl_quat_twist(turn, axis));
    if (limit->cone == 0) {
        u[0] = unknown_for(limit->bend, fl_angle_about(limit->hinge, axis, along));
        return;
    }
    const fl_vec3 normal = fl_normal_of(axis, along), about = fl_direction_of(normal);
    const double size =
        inside(atan2(fl_length3(normal), fl_dot3(axis, along)) / (limit->cone * degree));
    for (int i = 0; i < 2; i++)
        u[i] = size * fl_dot3(about, across(axis, i));
}

static void add_error(struct guess *guess, fl_vec3 error) {
    guess->errors[guess->error_count++] = error.x;
    guess->errors[guess->error_count++] = error.y;
    guess->errors[guess->error_count++] = error.z;
    guess->cost += fl_dot3(error, error);
}

// Poses the joints from `first` up to `last` as the unknowns say, and measures the result.
static void judge(const struct fit *fit, struct guess *guess, int first, int last) {
    fl_avatar_pose *pose = &guess->pose;
    for (ptrdiff_t i = first; i <= last; i++)
        pose->local[fit->joints[i]] = turn_for(fit, fit->joints[i], &guess->unknowns[3 * i]);
    fl_avatar_build(fit->job, pose, first == last ? fit->joints[first] : FL_PELVIS);
    guess->cost = guess->error_count = 0;
    for (int j = 1; j < FL_JOINT_COUNT; j++) {
        const fl_joint_job *joint = &fit->job->joints[j];
        if (joint->has_goal)
            add_error(guess, fl_sub3(pose->end[j], joint->goal));
        if (joint->has_goal && joint->has_heading && !joint->locked) {
            const fl_quat off = fl_quat_times(pose->world[j], fl_quat_inverse(joint->heading));
            add_error(guess, fl_scale3(off.v, 2 * heading_weight * fl_sign(off.w)));
        }
    }
}

static double dot(const double *a, const double *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

// How each error changes with each unknown.
static void measure_slopes(const struct fit *fit, const struct guess *guess,
                           double slopes[][2 * MOST]) {
    const double nudge = 1e-6;
    for (int i = 0; i < 3 * fit->count; i++) {
        struct guess nudged = *guess;
        nudged.unknowns[i] += nudge;
        judge(fit, &nudged, i / 3, i / 3);
        for (int k = 0; k < guess->error_count; k++)
            slopes[i][k] = (nudged.errors[k] - guess->errors[k]) / nudge;
    }
}

// Solves the damped normal equations by Cholesky's method.
static struct guess step_from(const struct fit *fit, const struct guess *guess,
                              double slopes[][2 * MOST], double damping) {
    const int count = 3 * fit->count, rows = guess->error_count;
    double lower[MOST][MOST] = {{0}}, step[MOST] = {0};
    for (int i = 0; i < count; i++) {
        for (int k = 0; k <= i; k++) {
            const double rest = dot(slopes[i], slopes[k], rows) - dot(lower[i], lower[k], k);
            lower[i][k] = k < i ? rest / lower[k][k] : sqrt(fmax(rest, 0) + damping);
        }
        step[i] = (dot(slopes[i], guess->errors, rows) - dot(lower[i], step, i)) / lower[i][i];
    }
    struct guess next = *guess;
    for (int i = count - 1; i >= 0; i--) {
        for (int k = i + 1; k < count; k++)
            step[i] -= lower[k][i] * step[k];
        step[i] /= lower[i][i];
        next.unknowns[i] -= step[i];
    }
    judge(fit, &next, 0, fit->count - 1);
    return next;
}

static void descend(const struct fit *fit, struct guess *guess) {
    double slopes[MOST][2 * MOST], damping = 1e-3;
    judge(fit, guess, 0, fit->count - 1);
    measure_slopes(fit, guess, slopes);
    for (int i = 0; i < STEPS && guess->cost > exact * exact; i++) {
        const struct guess next = step_from(fit, guess, slopes, damping);
        if (!(next.cost < guess->cost)) {
            damping *= 4;
            continue;
        }
        const bool stalled = next.cost > 0.995 * guess->cost;
        *guess = next;
        if (stalled)
            return;
        damping /= 4;
        measure_slopes(fit, guess, slopes);
    }
}

bool fl_avatar_polish(const fl_avatar_job *job, int restarts, fl_avatar_pose *pose) {
    const unsigned movable = fl_avatar_movable(job);
    struct fit fit = {.job = job, .start = *pose};
    for (int j = 1; j < FL_JOINT_COUNT; j++)
        if (movable >> j & 1 && !(limit_of(&fit, j) && job->joints[j].slack > 0))
            fit.joints[fit.count++] = j;
    fl_random random = {1};
    for (int attempt = 0; fit.count > 0 && attempt <= restarts; attempt++) {
        struct guess guess = {.pose = *pose};
        for (ptrdiff_t i = 0; i < fit.count; i++)
            read_unknowns(&fit, fit.joints[i], &guess.unknowns[3 * i]);
        for (int i = 0; attempt > 0 && i < 3 * fit.count; i++)
            guess.unknowns[i] = fl_random_range(&random, -1, 1);
        descend(&fit, &guess);
        if (guess.cost < FL_AVATAR_MET * FL_AVATAR_MET) {
            *pose = guess.pose;
            return true;
        }
    }
    return false;
}
