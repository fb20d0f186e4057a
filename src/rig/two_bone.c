#include "rig/two_bone.h"

double fl_two_bone_bend(double upper, double lower, double distance) {
    // Law of cosines by atan2: acos can give NaN at full stretch.
    const double x = distance * distance - upper * upper - lower * lower;
    const double span = 2 * upper * lower;
    return atan2(sqrt(fmax(span * span - x * x, 0)), x);
}

static fl_vec3 unit_or(fl_vec3 v, fl_vec3 fallback) {
    const double length = fl_length3(v);
    return length > 1e-12 ? fl_scale3(v, 1 / length) : fallback;
}

fl_vec3 fl_two_bone_joint(const fl_limb_job *job) {
    const fl_vec3 aim = fl_sub3(job->target, job->root);
    const fl_vec3 along = unit_or(aim, (fl_vec3){0, -1, 0});
    const fl_vec3 across = fl_sub3(job->hint, fl_scale3(along, fl_dot3(job->hint, along)));
    const fl_vec3 side =
        unit_or(across, unit_or((fl_vec3){-along.y, along.x, 0}, (fl_vec3){1, 0, 0}));
    const double bend = fl_two_bone_bend(job->upper, job->lower, fl_length3(aim));
    const double lean = fl_angle(fl_add((fl_vec2){job->upper, 0}, fl_polar(job->lower, bend)));
    const fl_vec2 joint = fl_polar(job->upper, lean);
    return fl_add3(job->root, fl_add3(fl_scale3(along, joint.x), fl_scale3(side, joint.y)));
}
