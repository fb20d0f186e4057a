// Damped least squares (Levenberg-Marquardt), for goals that corner FABRIK against a limit. Each
// limited angle is written as the sine of an unknown, so no step can break a limit.
#include "puppetry/solver.h"

#include "core/random.h"

#include <stddef.h>
#include <string.h>

enum { UNKNOWNS = 3 * FL_JOINT_COUNT, ERRORS = 6 * FL_JOINT_COUNT, STEPS = 60 };

static const double degree = FL_PI / 180;
static const double heading_weight = 0.1; // metres to a radian
static const double exact = 2e-5;         // metres

// A job is out of reach once this many starts have all ended about equally wide of it.
enum { CONVINCED = 4 };
static const double wide = 0.02; // metres
static const double same_cost = 1.3;

struct fit {
    const fl_avatar_job *job;
    fl_avatar_pose start;
    int joints[FL_JOINT_COUNT], count; // those that may turn; each has three unknowns
};

struct guess {
    double unknowns[UNKNOWNS], errors[ERRORS], cost;
    int error_count;
    fl_avatar_pose pose;
};

// How each error changes with each unknown near a guess, and the products of those rows.
struct linear {
    double slopes[ERRORS][UNKNOWNS], products[ERRORS][ERRORS];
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
    return which ? fl_cross3(axis, first) : first;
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
    const fl_vec3 normal = fl_cross3(axis, along), about = fl_direction_of(normal);
    const double size =
        inside(atan2(fl_length3(normal), fl_dot3(axis, along)) / (limit->cone * degree));
    for (int i = 0; i < 2; i++)
        u[i] = size * fl_dot3(about, across(axis, i));
}

static void put(double *list, int *count, fl_vec3 value) {
    list[(*count)++] = value.x;
    list[(*count)++] = value.y;
    list[(*count)++] = value.z;
}

static double dot(const double *a, const double *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

// That of a joint turned further by `by`, in which it is linear.
static fl_vec3 heading_error(const fl_avatar_pose *pose, const fl_joint_job *joint, int j,
                             fl_quat by) {
    const fl_quat off = fl_quat_times(pose->world[j], fl_quat_inverse(joint->heading));
    return fl_scale3(fl_quat_times(by, off).v, 2 * heading_weight * fl_sign(off.w));
}

static bool heeds_heading(const fl_joint_job *joint) {
    return joint->has_goal && joint->has_heading && !joint->locked;
}

// Poses the joints as the unknowns say, and measures the result.
static void judge(const struct fit *fit, struct guess *guess) {
    fl_avatar_pose *pose = &guess->pose;
    for (ptrdiff_t i = 0; i < fit->count; i++)
        pose->local[fit->joints[i]] = turn_for(fit, fit->joints[i], &guess->unknowns[3 * i]);
    fl_avatar_build(fit->job, pose, FL_PELVIS);
    guess->error_count = 0;
    for (int j = 1; j < FL_JOINT_COUNT; j++) {
        const fl_joint_job *joint = &fit->job->joints[j];
        if (joint->has_goal)
            put(guess->errors, &guess->error_count, fl_sub3(pose->end[j], joint->goal));
        if (heeds_heading(joint))
            put(guess->errors, &guess->error_count, heading_error(pose, joint, j, FL_NO_TURN));
    }
    guess->cost = dot(guess->errors, guess->errors, guess->error_count);
}

// How each error changes with one unknown, which turns all beyond its joint about one axis.
static void measure_slopes(const struct fit *fit, const struct guess *guess, int unknown,
                           double *slopes) {
    const double nudge = 1e-6;
    const fl_avatar_pose *pose = &guess->pose;
    const int turned = fit->joints[unknown / 3];
    double u[3];
    memcpy(u, &guess->unknowns[unknown - unknown % 3], sizeof u);
    u[unknown % 3] += nudge;
    const fl_quat nudged =
        fl_quat_times(pose->world[fl_joints[turned].parent], turn_for(fit, turned, u));
    const fl_quat by = fl_quat_times(nudged, fl_quat_inverse(pose->world[turned]));
    const fl_vec3 spin = fl_scale3(by.v, 2 / nudge), none = {0};
    unsigned carried = 1u << turned;
    for (int j = 1, count = 0; j < FL_JOINT_COUNT; j++) {
        const fl_joint_job *joint = &fit->job->joints[j];
        carried |= (carried >> fl_joints[j].parent & 1) << j;
        const bool moves = carried >> j & 1;
        if (joint->has_goal)
            put(slopes, &count,
                moves ? fl_cross3(spin, fl_sub3(pose->end[j], pose->tip[turned])) : none);
        if (heeds_heading(joint))
            put(slopes, &count,
                moves ? heading_error(pose, joint, j, (fl_quat){.v = fl_scale3(spin, 0.5)}) : none);
    }
}

static void linearize(const struct fit *fit, const struct guess *guess, struct linear *out) {
    const int count = 3 * fit->count;
    for (int i = 0; i < count; i++) {
        double slopes[ERRORS] = {0};
        measure_slopes(fit, guess, i, slopes);
        for (int k = 0; k < guess->error_count; k++)
            out->slopes[k][i] = slopes[k];
    }
    for (int i = 0; i < guess->error_count; i++)
        for (int k = 0; k <= i; k++)
            out->products[i][k] = dot(out->slopes[i], out->slopes[k], count);
}

// Solves the damped equations by Cholesky's method. There are usually far fewer errors than
// unknowns, so they are solved for a pull on each error.
static struct guess step_from(const struct fit *fit, const struct guess *guess,
                              const struct linear *model, double damping) {
    const int rows = guess->error_count;
    double lower[ERRORS][ERRORS], pulls[ERRORS] = {0};
    for (int i = 0; i < rows; i++) {
        for (int k = 0; k <= i; k++) {
            const double rest = model->products[i][k] - dot(lower[i], lower[k], k);
            lower[i][k] = k < i ? rest / lower[k][k] : sqrt(fmax(rest, 0) + damping);
        }
        pulls[i] = (guess->errors[i] - dot(lower[i], pulls, i)) / lower[i][i];
    }
    struct guess next = *guess;
    for (int solved = 0; solved < rows; solved++) {
        const int i = rows - 1 - solved;
        for (int k = i + 1; k < rows; k++)
            pulls[i] -= lower[k][i] * pulls[k];
        pulls[i] /= lower[i][i];
        for (int k = 0; k < 3 * fit->count; k++)
            next.unknowns[k] -= model->slopes[i][k] * pulls[i];
    }
    judge(fit, &next);
    return next;
}

static void descend(const struct fit *fit, struct guess *guess) {
    struct linear model;
    double damping = 1e-3;
    judge(fit, guess);
    linearize(fit, guess, &model);
    for (int i = 0; i < STEPS && guess->cost > exact * exact; i++) {
        const struct guess next = step_from(fit, guess, &model, damping);
        if (!(next.cost < guess->cost)) {
            damping *= 4;
            continue;
        }
        const bool stalled = next.cost > 0.995 * guess->cost;
        *guess = next;
        if (stalled)
            return;
        damping /= 4;
        linearize(fit, guess, &model);
    }
}

bool fl_avatar_polish(const fl_avatar_job *job, int restarts, fl_avatar_pose *pose) {
    const unsigned movable = fl_avatar_movable(job);
    struct fit fit = {.job = job, .start = *pose};
    for (int j = 1; j < FL_JOINT_COUNT; j++)
        if (movable >> j & 1 && !(limit_of(&fit, j) && job->joints[j].slack > 0))
            fit.joints[fit.count++] = j;
    fl_random random = {1};
    double least = INFINITY;
    for (int attempt = 0, alike = 0; fit.count > 0 && attempt <= restarts && alike < CONVINCED;
         attempt++) {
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
        if (guess.cost < least / same_cost)
            alike = 0;
        least = fmin(least, guess.cost);
        alike += guess.cost < least * same_cost && least > wide * wide;
    }
    return false;
}
