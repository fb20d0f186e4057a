#include "steps.h"

#include "core/space.h"
#include "curve.h"

// A foot rises by these shares of its hip's height and of the step's length.
static const double least_rise = 0.09, rise_by_length = 0.14;
// The share of a swing, at each end, in which the foot only rises or falls.
static const double upright = 0.1;
// Degrees that the toe would hang at the height of the hip.
static const double droop = 260;

static turn_place posed_foot(const turn_sheet *sheet, const turn_clip *clip, int leg, double time) {
    const turn_values values = turn_clip_values(clip, time);
    turn_pose pose;
    turn_pose_solve(sheet, &values, &pose);
    return pose.joints[sheet->legs[leg].foot];
}

static turn_place swung(const turn_sheet *sheet, const turn_pose *pose, int leg, turn_place from,
                        turn_place to, double u) {
    const turn_leg *own = &sheet->legs[leg];
    const double tall = fmax(sheet->joints[own->upper].at.y - sheet->joints[own->foot].at.y, 1e-9);
    const double room = fl_ramp(pose->joints[own->upper].at.y - from.at.y, 0, tall);
    const double length = fl_distance3(to.at, from.at);
    const double rise = room * (least_rise * tall + rise_by_length * length) * pose->raised[leg];
    const double gone = fl_smooth(u, upright, 1 - upright);
    const double slack = fl_smooth(fmin(u, 1 - u), upright, 3 * upright);
    turn_place place = pose->joints[own->foot];
    place.at = fl_add3(fl_mix3(from.at, to.at, gone), (fl_vec3){0, rise, 0});
    place.yaw = fl_lerp(from.yaw, to.yaw, gone);
    place.pitch = fl_lerp(from.pitch, to.pitch, gone) - slack * droop * rise / tall;
    return place;
}

static void take_steps(const turn_sheet *sheet, const turn_clip *clip, const turn_steps *list,
                       double time, const turn_values *values, turn_pose *pose) {
    int next = 0;
    while (next < list->count && list->steps[next].land <= time)
        next++;
    turn_place foot = posed_foot(sheet, clip, list->leg, next ? list->steps[next - 1].posed : 0);
    foot.release = pose->joints[sheet->legs[list->leg].foot].release;
    if (next < list->count && time > list->steps[next].lift) {
        const turn_step *step = &list->steps[next];
        const double u = fl_ramp(time, step->lift, step->land);
        pose->raised[list->leg] = sin(FL_PI * u);
        foot =
            swung(sheet, pose, list->leg, foot, posed_foot(sheet, clip, list->leg, step->posed), u);
    }
    turn_pose_put_foot(sheet, values, list->leg, foot, pose);
}

void turn_clip_pose(const turn_sheet *sheet, const turn_clip *clip, double time, turn_pose *pose) {
    const turn_values values = turn_clip_values(clip, time);
    turn_pose_solve(sheet, &values, pose);
    for (int i = 0; i < clip->stepper_count; i++)
        take_steps(sheet, clip, &clip->steppers[i], time, &values, pose);
}
