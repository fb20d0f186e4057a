#include "pose.h"

#include "core/space.h"
#include "rig/two_bone.h"

static fl_vec2 turned(double x, double y, double degrees) {
    return fl_rotate((fl_vec2){x, y}, degrees * FL_PI / 180);
}

fl_vec3 turn_direction(const turn_place *place, fl_vec3 v) {
    const fl_vec2 yz = turned(v.y, v.z, place->roll);
    const fl_vec2 xy = turned(v.x, yz.x, place->pitch);
    const fl_vec2 zx = turned(yz.y, xy.x, place->yaw);
    return (fl_vec3){zx.y, xy.y, zx.x};
}

// What the parameters add to one joint.
static turn_place offset_of(const turn_sheet *sheet, const turn_values *values, int joint) {
    turn_place sum = {0};
    for (int i = 0; i < sheet->effect_count; i++) {
        const turn_effect *effect = &sheet->effects[i];
        const double value = effect->joint == joint ? values->of[effect->parameter] : 0;
        sum.at = fl_add3(sum.at, fl_scale3(effect->move, value));
        sum.yaw += value * effect->yaw;
        sum.pitch += value * effect->pitch;
        sum.roll += value * effect->roll;
        sum.swell += value * effect->swell;
        sum.release += value * effect->release;
    }
    return sum;
}

static fl_vec3 rest_between(const turn_sheet *sheet, int from, int to) {
    return fl_sub3(sheet->joints[to].at, from < 0 ? (fl_vec3){0} : sheet->joints[from].at);
}

// Places a joint as if it hung from `carrier`.
static turn_place hung(const turn_sheet *sheet, const turn_values *values, const turn_pose *pose,
                       int joint, int carrier) {
    const turn_joint *own = &sheet->joints[joint];
    const turn_place from = carrier < 0 ? (turn_place){0} : pose->joints[carrier];
    turn_place place = offset_of(sheet, values, joint);
    const fl_vec3 offset = fl_add3(rest_between(sheet, carrier, joint), place.at);
    place.at = fl_add3(from.at, turn_direction(&from, offset));
    place.yaw += own->view < 0 ? from.yaw : fl_lerp(from.yaw, values->of[own->view], own->share);
    place.pitch += from.pitch;
    place.roll += from.roll;
    return place;
}

// The side to which a knee bends: square to the leg, in the plane that the knee's own yaw gives.
static fl_vec3 knee_hint(const turn_sheet *sheet, const turn_leg *leg, const turn_pose *pose) {
    const double side = fl_sign(fl_cross(fl_xy(rest_between(sheet, leg->upper, leg->end)),
                                         fl_xy(rest_between(sheet, leg->upper, leg->lower))));
    const turn_place plane = {.yaw = pose->joints[leg->lower].yaw};
    const fl_vec3 ahead = turn_direction(&plane, (fl_vec3){1, 0, 0});
    const fl_vec3 span = fl_sub3(pose->joints[leg->end].at, pose->joints[leg->upper].at);
    return fl_scale3(fl_add3(fl_scale3(ahead, -span.y), (fl_vec3){0, fl_dot3(span, ahead), 0}),
                     side);
}

void turn_pose_put_foot(const turn_sheet *sheet, const turn_values *values, int index,
                        turn_place place, turn_pose *pose) {
    const turn_leg *leg = &sheet->legs[index];
    turn_place *foot = &pose->joints[leg->foot], *end = &pose->joints[leg->end];
    *foot = place;
    if (leg->end != leg->foot) {
        *end = hung(sheet, values, pose, leg->end, 0);
        end->at = fl_sub3(foot->at, turn_direction(end, rest_between(sheet, leg->end, leg->foot)));
    }
    const fl_limb_job job = {pose->joints[leg->upper].at, end->at, knee_hint(sheet, leg, pose),
                             fl_length3(rest_between(sheet, leg->upper, leg->lower)),
                             fl_length3(rest_between(sheet, leg->lower, leg->end))};
    pose->joints[leg->lower].at = fl_two_bone_joint(&job);
    const double miss = fl_distance3(end->at, pose->joints[leg->lower].at) -
                        fl_length3(rest_between(sheet, leg->lower, leg->end));
    pose->misses[index] = fabs(miss);
    for (int j = leg->upper + 1; j < sheet->joint_count; j++)
        if (turn_descends(sheet, j, leg->upper) && !turn_descends(sheet, leg->foot, j))
            pose->joints[j] = hung(sheet, values, pose, j, sheet->joints[j].parent);
}

void turn_pose_solve(const turn_sheet *sheet, const turn_values *values, turn_pose *pose) {
    *pose = (turn_pose){0};
    for (int j = 0; j < sheet->joint_count; j++)
        pose->joints[j] = hung(sheet, values, pose, j, sheet->joints[j].parent);
    // A foot goes with the root, not the body.
    for (int i = 0; i < sheet->leg_count; i++)
        turn_pose_put_foot(sheet, values, i, hung(sheet, values, pose, sheet->legs[i].foot, 0),
                           pose);
}
