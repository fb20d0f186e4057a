// The best pose for a goal can be far from the best for one just beside it: behind the back an arm
// reaches over the shoulder or under it, and not between. This carries it from one to the other.
#include "puppetry/solver.h"

// Metres a second that a joint may move beyond what the goals' own motion accounts for.
static const double own_speed = 1.5;

static double furthest_apart(const fl_avatar_pose *a, const fl_avatar_pose *b) {
    double most = 0;
    for (int j = 0; j < FL_JOINT_COUNT; j++)
        most = fmax(most, fl_length3(fl_sub3(a->end[j], b->end[j])));
    return most;
}

// The last pose with what the job dictates brought up to date, and the rest a share of the way to
// `best`.
static fl_avatar_pose between(const fl_avatar_job *job, const fl_avatar_pose *last,
                              const fl_avatar_pose *best, double share) {
    fl_avatar_pose pose = *best;
    const unsigned movable = fl_avatar_movable(job);
    for (int j = 1; j < FL_JOINT_COUNT; j++)
        if (movable >> j & 1)
            pose.local[j] = fl_joint_confine(j, fl_quat_mix(last->local[j], best->local[j], share),
                                             job->joints[j].slack);
    fl_avatar_build(job, &pose, FL_PELVIS);
    return pose;
}

// The most that a goal has moved against its bone, which the job may itself have carried.
static double goals_moved(const fl_avatar_trail *trail, const fl_avatar_job *job,
                          const fl_avatar_pose *carried) {
    double most = 0;
    for (int j = 1; j < FL_JOINT_COUNT; j++) {
        const fl_joint_job *was = &trail->job.joints[j];
        const fl_vec3 gap = was->has_goal ? fl_sub3(was->goal, trail->pose.end[j]) : (fl_vec3){0};
        if (job->joints[j].has_goal)
            most =
                fmax(most, fl_length3(fl_sub3(fl_sub3(job->joints[j].goal, carried->end[j]), gap)));
    }
    return most;
}

static fl_avatar_pose step_toward(const fl_avatar_trail *trail, const fl_avatar_job *job,
                                  const fl_avatar_pose *best, double dt) {
    const fl_avatar_pose carried = between(job, &trail->pose, best, 0);
    const double allowed = goals_moved(trail, job, &carried) + own_speed * dt;
    const double gap = furthest_apart(&carried, best);
    if (gap <= allowed)
        return *best;
    // The way round is longer than the gap, by no set amount, so the share is found by halving.
    double share = 0;
    for (int i = 1; i <= 10; i++) {
        const fl_avatar_pose tried = between(job, &carried, best, share + ldexp(1, -i));
        share += furthest_apart(&carried, &tried) <= allowed ? ldexp(1, -i) : 0;
    }
    // Where only an elbow has to go round, the hand can stay on its goal meanwhile.
    const fl_avatar_pose plain = between(job, &carried, best, share);
    fl_avatar_pose held = plain;
    const bool holds = fl_avatar_polish(job, 0, &held) &&
                       furthest_apart(&carried, &held) <= allowed + own_speed * dt &&
                       furthest_apart(&held, best) < gap - own_speed * dt / 4;
    return holds ? held : plain;
}

void fl_avatar_follow(fl_avatar_trail *trail, const fl_avatar_job *job, double dt) {
    fl_avatar_pose best;
    fl_avatar_solve(job, &best);
    trail->pose = trail->begun ? step_toward(trail, job, &best, dt) : best;
    trail->job = *job;
    trail->begun = true;
}
