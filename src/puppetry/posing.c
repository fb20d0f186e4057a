#include "puppetry/posing.h"

double fl_capture_hold(const fl_capture *capture, int first_id, int last_id, double t) {
    double hold = 0;
    for (int id = first_id; id <= last_id; id++) {
        const double goal = fl_capture_read(capture, id, FL_POSED_GOAL, t).weight;
        hold = fmax(hold, fmax(goal, fl_capture_read(capture, id, FL_POSED_ROTATION, t).weight));
    }
    return hold;
}

double fl_capture_arm_hold(const fl_capture *capture, int side, double t) {
    return fl_capture_hold(capture, fl_joints[side + FL_SHOULDER].id, fl_joints[side + FL_WRIST].id,
                           t);
}

struct readings {
    fl_reading of[FL_JOINT_COUNT][FL_POSED_COUNT];
};

// Returns whether any is part of the way in.
static bool read_joints(const fl_capture *capture, double t, bool whole_arms,
                        struct readings *out) {
    bool fading = false;
    for (int j = 0; j < FL_JOINT_COUNT; j++) {
        const int side = fl_joint_is_right(j) ? FL_RIGHT : 0;
        const bool whole = whole_arms && j - side >= FL_SHOULDER && j - side <= FL_WRIST;
        const double hold = whole ? fl_capture_arm_hold(capture, side, t) : 1;
        for (int what = 0; what < FL_POSED_COUNT; what++) {
            fl_reading *reading = &out->of[j][what];
            *reading = fl_capture_read(capture, fl_joints[j].id, (fl_posed)what, t);
            reading->weight = hold > 0 ? fmin(reading->weight / hold, 1) : 0;
            fading = fading || (reading->weight > 0 && reading->weight < 1);
        }
    }
    return fading;
}

static fl_quat turned_toward(fl_quat from, fl_reading reading) {
    return fl_quat_mix(from, reading.value, reading.weight);
}

static fl_vec3 moved_toward(fl_vec3 from, fl_reading reading) {
    return fl_mix3(from, reading.value.v, reading.weight);
}

// What is fading starts from the pose `without` it. With none, it is left out.
static fl_avatar_job job_of(const struct readings *readings, const fl_avatar_pose *without) {
    fl_avatar_job job = fl_avatar_standing();
    for (int j = 0; j < FL_JOINT_COUNT; j++) {
        const fl_reading *read = readings->of[j];
        fl_joint_job *joint = &job.joints[j];
        joint->offset = moved_toward(joint->offset, read[FL_POSED_OFFSET]);
        joint->slack = fl_clamp(read[FL_POSED_SLACK].weight * read[FL_POSED_SLACK].value.v.x, 0, 1);
        if (j == FL_PELVIS) {
            joint->offset = moved_toward(joint->offset, read[FL_POSED_GOAL]);
            joint->rotation = turned_toward(turned_toward(FL_NO_TURN, read[FL_POSED_HEADING]),
                                            read[FL_POSED_ROTATION]);
            continue;
        }
        const double least = without ? 1e-9 : 1;
        joint->locked = read[FL_POSED_ROTATION].weight >= least;
        joint->has_goal = read[FL_POSED_GOAL].weight >= least;
        joint->has_heading = read[FL_POSED_HEADING].weight >= least;
        if (joint->locked)
            joint->rotation =
                turned_toward(without ? without->local[j] : FL_NO_TURN, read[FL_POSED_ROTATION]);
        joint->goal = moved_toward(without ? without->end[j] : (fl_vec3){0}, read[FL_POSED_GOAL]);
        joint->heading =
            turned_toward(without ? without->world[j] : FL_NO_TURN, read[FL_POSED_HEADING]);
    }
    return job;
}

void fl_capture_pose(const fl_capture *capture, double t, double dt, bool whole_arms,
                     fl_avatar_trail *trail) {
    struct readings readings;
    const bool fading = read_joints(capture, t, whole_arms, &readings);
    fl_avatar_job job = job_of(&readings, NULL);
    if (fading) {
        fl_avatar_pose without;
        fl_avatar_solve(&job, &without);
        job = job_of(&readings, &without);
    }
    fl_avatar_follow(trail, &job, dt);
}
