#include "puppetry/solver.h"

#include <stddef.h>

enum { REACHINGS = 8, SETTLINGS = 24, SWEEPS = 4, RESTARTS = 12 };

// Metres. Far under what can be seen, because a nearly straight arm bends a lot for a little.
static const double tolerance = 2e-5;
// What FABRIK leaves this far off is out of reach, and not worth polishing.
static const double hopeless = 0.25;

struct solve {
    fl_avatar_job job;
    fl_avatar_pose *pose;
    unsigned goals[FL_JOINT_COUNT]; // a bit for each joint with a goal, at or beyond this one
    bool at_odds;                   // two goals disagreed about a bone's length
};

fl_avatar_job fl_avatar_standing(void) {
    fl_avatar_job job = {0};
    for (int j = 0; j < FL_JOINT_COUNT; j++)
        job.joints[j] = (fl_joint_job){.offset = fl_joints[j].tip, .rotation = FL_NO_TURN};
    job.joints[FL_SHOULDER].rotation = fl_quat_about((fl_vec3){1, 0, 0}, -1.4);
    job.joints[FL_RIGHT + FL_SHOULDER].rotation = fl_quat_mirror(job.joints[FL_SHOULDER].rotation);
    return job;
}

void fl_avatar_build(const fl_avatar_job *job, fl_avatar_pose *pose, int joint) {
    unsigned moved = 0;
    for (int j = joint; j < FL_JOINT_COUNT; j++) {
        const int parent = fl_joints[j].parent;
        if (j != joint && !(moved >> parent & 1))
            continue;
        moved |= 1u << j;
        const fl_quat frame = parent < 0 ? FL_NO_TURN : pose->world[parent];
        pose->tip[j] = fl_add3(parent < 0 ? (fl_vec3){0} : pose->tip[parent],
                               fl_quat_apply(frame, job->joints[j].offset));
        pose->world[j] = fl_quat_times(frame, pose->local[j]);
        pose->end[j] = fl_add3(pose->tip[j], fl_quat_apply(pose->world[j], fl_joints[j].end));
    }
}

unsigned fl_avatar_movable(const fl_avatar_job *job) {
    unsigned wanted = 0, locked = 1u << FL_PELVIS;
    for (int j = FL_JOINT_COUNT - 1; j > 0; j--) {
        if (job->joints[j].has_goal || wanted >> j & 1)
            wanted |= 1u << j | 1u << fl_joints[j].parent;
        locked |= (unsigned)job->joints[j].locked << j;
    }
    return wanted & ~locked;
}

// Gives a joint a rotation in the root frame, as nearly as its limit allows.
static void orient(struct solve *solve, int j, fl_quat world) {
    fl_avatar_pose *pose = solve->pose;
    const fl_quat local = fl_quat_times(fl_quat_inverse(pose->world[fl_joints[j].parent]), world);
    pose->local[j] = fl_joint_confine(j, fl_quat_unit(local), solve->job.joints[j].slack);
    fl_avatar_build(&solve->job, pose, j);
}

static bool is_free(const struct solve *solve, int j) {
    const fl_joint_job *joint = &solve->job.joints[j];
    return solve->goals[j] && !joint->locked && !joint->has_heading;
}

static void take_headings(struct solve *solve) {
    fl_avatar_pose *pose = solve->pose;
    for (int j = 1; j < FL_JOINT_COUNT; j++) {
        if (!solve->job.joints[j].has_heading)
            continue;
        // The forearm twists for the wrist, and the neck for the head.
        const int parent = fl_joints[j].parent;
        const fl_joint_limit *limit = fl_joints[parent].limit;
        const fl_quat heading = solve->job.joints[j].heading;
        if (limit && (limit->cone == 0 || parent == FL_NECK) && is_free(solve, parent)) {
            const double twist = fl_quat_twist(
                fl_quat_times(fl_quat_inverse(pose->world[parent]), heading), limit->axis);
            orient(solve, parent,
                   fl_quat_times(pose->world[parent], fl_quat_about(limit->axis, twist)));
        }
        orient(solve, j, heading);
    }
}

// Pulls on one joint. Their sum is a turn, and for one pull it is exactly the least that aims it.
static void add_pull(fl_quat *sum, fl_vec3 pivot, fl_vec3 point, fl_vec3 target) {
    const fl_vec3 from = fl_sub3(point, pivot), to = fl_sub3(target, pivot);
    sum->v = fl_add3(sum->v, fl_cross3(from, to));
    sum->w += fl_length3(from) * fl_length3(to) + fl_dot3(from, to);
}

static void turn(struct solve *solve, int j, fl_quat by) {
    orient(solve, j, fl_quat_times(fl_quat_unit(by), solve->pose->world[j]));
}

// Where a tip goes when a point of its bone is dragged to a target.
static fl_vec3 dragged(fl_vec3 tip, fl_vec3 point, fl_vec3 target, bool swings) {
    const fl_vec3 bone = fl_sub3(point, tip);
    return fl_sub3(
        target, swings ? fl_scale3(fl_direction_of(fl_sub3(target, tip)), fl_length3(bone)) : bone);
}

// FABRIK's inward pass: where each tip would be if the ends were at their goals. Where chains meet,
// it takes their centroid.
static void reach_inward(const struct solve *solve, fl_vec3 *wanted) {
    const fl_avatar_pose *pose = solve->pose;
    int claims[FL_JOINT_COUNT] = {0};
    for (int j = FL_JOINT_COUNT - 1; j > 0; j--) {
        const fl_joint_job *joint = &solve->job.joints[j];
        const int parent = fl_joints[j].parent;
        if (!solve->goals[j])
            continue;
        wanted[j] = joint->has_goal
                        ? dragged(pose->tip[j], pose->end[j], joint->goal, is_free(solve, j))
                        : fl_scale3(wanted[j], 1.0 / claims[j]);
        wanted[parent] = fl_add3(wanted[parent], dragged(pose->tip[parent], pose->tip[j], wanted[j],
                                                         is_free(solve, parent)));
        claims[parent]++;
    }
}

// The outward pass: from the pelvis, each bone aims at what is wanted of it, within its limit.
static void reach_outward(struct solve *solve, const fl_vec3 *wanted) {
    const fl_avatar_pose *pose = solve->pose;
    for (int j = 1; j < FL_JOINT_COUNT; j++) {
        if (!is_free(solve, j))
            continue;
        fl_quat pull = {0};
        if (solve->job.joints[j].has_goal)
            add_pull(&pull, pose->tip[j], pose->end[j], solve->job.joints[j].goal);
        for (int child = j + 1; child < FL_JOINT_COUNT; child++)
            if (fl_joints[child].parent == j && solve->goals[child])
                add_pull(&pull, pose->tip[j], pose->tip[child], wanted[child]);
        turn(solve, j, pull);
    }
    take_headings(solve);
}

// Turns a joint toward all the goals beyond it: freely, or with `axis` only about that.
static void settle_joint(struct solve *solve, int j, const fl_vec3 *axis) {
    const fl_avatar_pose *pose = solve->pose;
    fl_quat pull = {0};
    for (int k = j; k < FL_JOINT_COUNT; k++) {
        if (!(solve->goals[j] >> k & 1))
            continue;
        const fl_joint_job *joint = &solve->job.joints[k];
        const fl_vec3 point = joint->has_heading ? pose->tip[k] : pose->end[k];
        const fl_vec3 from = fl_sub3(point, pose->tip[j]);
        const fl_vec3 to = fl_add3(from, fl_sub3(joint->goal, pose->end[k]));
        add_pull(&pull, (fl_vec3){0}, axis ? fl_across(from, *axis) : from,
                 axis ? fl_across(to, *axis) : to);
    }
    turn(solve, j, pull);
}

// FABRIK stalls against limits, as it knows of them only afterwards. Turning one joint at a time
// slides along them.
static void settle(struct solve *solve) {
    const fl_avatar_pose *pose = solve->pose;
    for (int j = FL_JOINT_COUNT - 1; j > 0; j--) {
        const fl_joint_limit *limit = fl_joints[j].limit;
        if (!is_free(solve, j))
            continue;
        if (limit && limit->cone == 0 && solve->job.joints[j].slack < 1) {
            const fl_vec3 hinge = fl_quat_apply(pose->world[fl_joints[j].parent], limit->hinge);
            settle_joint(solve, j, &hinge);
        } else {
            settle_joint(solve, j, NULL);
        }
        if (limit && solve->goals[j] != 1u << j) {
            const fl_vec3 own = {limit->axis.x,
                                 fl_joint_is_right(j) ? -limit->axis.y : limit->axis.y,
                                 limit->axis.z};
            const fl_vec3 along = fl_quat_apply(pose->world[j], fl_direction_of(own));
            settle_joint(solve, j, &along);
        }
    }
    take_headings(solve);
}

// The root of the summed squares of the distances from the goals; with `worst`, the greatest.
static double miss(const struct solve *solve, bool worst) {
    double total = 0;
    for (int j = 1; j < FL_JOINT_COUNT; j++) {
        const fl_vec3 gap = fl_sub3(solve->pose->end[j], solve->job.joints[j].goal);
        if (solve->job.joints[j].has_goal)
            total = worst ? fmax(total, fl_dot3(gap, gap)) : total + fl_dot3(gap, gap);
    }
    return sqrt(total);
}

// Now that the shoulders have moved, the closed form may finish what iteration only creeps toward.
static void try_arms_afresh(struct solve *solve) {
    for (int shoulder = FL_SHOULDER; shoulder < FL_JOINT_COUNT; shoulder += FL_RIGHT) {
        const fl_avatar_pose before = *solve->pose;
        const double missed = miss(solve, false);
        if (!fl_avatar_place_arm(&solve->job, solve->pose, shoulder))
            continue;
        take_headings(solve);
        if (miss(solve, false) > missed)
            *solve->pose = before;
    }
}

// Settling along a limit takes many small steps in one direction, so go on that way while it helps.
static void hurry(struct solve *solve, const fl_avatar_pose *from) {
    for (int doubling = 0; doubling < 6; doubling++) {
        const fl_avatar_pose before = *solve->pose;
        const double missed = miss(solve, false);
        for (int j = 1; j < FL_JOINT_COUNT; j++)
            if (is_free(solve, j))
                solve->pose->local[j] = fl_joint_confine(
                    j, fl_quat_mix(from->local[j], before.local[j], 2), solve->job.joints[j].slack);
        fl_avatar_build(&solve->job, solve->pose, FL_PELVIS);
        take_headings(solve);
        settle(solve);
        if (miss(solve, false) >= missed) {
            *solve->pose = before;
            return;
        }
    }
}

// Two goals on one bone must agree about its length, and the outer one wins. Some bones end a
// millimetre from where the next begins, so that much either way is no disagreement.
static void reconcile(struct solve *solve, int j) {
    const fl_joint_job *joint = &solve->job.joints[j];
    fl_joint_job *parent = &solve->job.joints[fl_joints[j].parent];
    const fl_vec3 bone = fl_joints[j].end;
    const fl_vec3 seam = fl_sub3(fl_joints[j].tip, fl_joints[fl_joints[j].parent].end);
    if (!joint->has_goal || !parent->has_goal || fl_length3(seam) > 0.002)
        return;
    const fl_vec3 agreed =
        joint->has_heading ? fl_sub3(joint->goal, fl_quat_apply(joint->heading, bone))
                           : dragged(parent->goal, fl_add3(parent->goal, bone), joint->goal, true);
    if (fl_length3(fl_sub3(agreed, parent->goal)) > fl_length3(seam) + FL_AVATAR_MET) {
        parent->goal = agreed;
        solve->at_odds = true;
    }
}

// A lone goal does not corner the solver, so only several, or a rotation, are worth fresh starts.
static void polish(struct solve *solve) {
    int demands = 0;
    for (int j = 1; j < FL_JOINT_COUNT; j++)
        demands += solve->job.joints[j].has_goal + solve->job.joints[j].has_heading;
    fl_avatar_polish(&solve->job, demands > 1 && !solve->at_odds ? RESTARTS : 0, solve->pose);
}

static void prepare(struct solve *solve) {
    for (int j = FL_JOINT_COUNT - 1; j > 0; j--) {
        fl_joint_job *joint = &solve->job.joints[j];
        joint->has_heading = joint->has_heading && joint->has_goal && !joint->locked;
        solve->goals[j] |= (unsigned)joint->has_goal << j;
        solve->goals[fl_joints[j].parent] |= solve->goals[j];
        solve->pose->local[j] =
            joint->locked ? joint->rotation : fl_joint_confine(j, joint->rotation, joint->slack);
        reconcile(solve, j);
    }
    solve->pose->local[FL_PELVIS] = solve->job.joints[FL_PELVIS].rotation;
    fl_avatar_build(&solve->job, solve->pose, FL_PELVIS);
}

double fl_avatar_solve(const fl_avatar_job *job, fl_avatar_pose *pose) {
    struct solve solve = {.job = *job, .pose = pose};
    prepare(&solve);
    fl_avatar_place_arm(&solve.job, pose, FL_SHOULDER);
    fl_avatar_place_arm(&solve.job, pose, FL_RIGHT + FL_SHOULDER);
    take_headings(&solve);
    for (int i = 0; i < REACHINGS && miss(&solve, true) > tolerance; i++) {
        fl_vec3 wanted[FL_JOINT_COUNT] = {0};
        reach_inward(&solve, wanted);
        reach_outward(&solve, wanted);
    }
    for (int i = 0; i < SETTLINGS && miss(&solve, true) > tolerance; i++) {
        const double missed = miss(&solve, false);
        try_arms_afresh(&solve);
        settle(&solve);
        const fl_avatar_pose from = *pose;
        for (int sweep = 1; sweep < SWEEPS; sweep++)
            settle(&solve);
        hurry(&solve, &from);
        if (fabs(missed - miss(&solve, false)) < tolerance / 10)
            break;
    }
    if (miss(&solve, true) > FL_AVATAR_MET && miss(&solve, true) < hopeless)
        polish(&solve);
    return miss(&solve, true);
}
