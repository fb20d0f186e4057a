#include "rig/steer.h"

#include <string.h>

void fl_steer_seize(const fl_steering *steering, int bone) {
    fl_pose *pose = steering->pose;
    const fl_rig *rig = pose->rig;
    for (int c = 0; c < rig->constraint_count; c++) {
        const fl_constraint *constraint = &rig->constraints[c];
        double *mixes = fl_values(steering->state, fl_constraint_row(rig, c));
        const int count = constraint->kind == FL_IK ? 1 : FL_PROPERTY_COUNT;
        bool holds = false;
        for (int i = 0; i < count; i++)
            holds = holds || mixes[i] != 0;
        if (!holds || !pose->outfit->constraint_active[c] || constraint->kind > FL_TRANSFORM ||
            !fl_indices_have(constraint->bones, bone))
            continue;
        for (int i = 0; i < constraint->bones.count; i++) {
            const int held = constraint->bones.at[i];
            fl_pose_world(pose, held);
            if (constraint->kind == FL_TRANSFORM)
                fl_pose_recover(pose, held);
            memcpy(fl_values(steering->state, held), fl_values(&pose->state, held),
                   FL_DEPTH * sizeof(double));
        }
        memset(mixes, 0, (size_t)count * sizeof *mixes);
    }
}

void fl_steer_turn(const fl_steering *steering, int bone, double angle) {
    if (angle == 0)
        return;
    const double *rotation = &fl_values(&steering->pose->state, bone)[FL_ROTATION];
    const fl_vec2 axis = fl_pose_world(steering->pose, bone)->m.x;
    const double before = *rotation;
    fl_pose_turn(steering->pose, bone, axis, fl_rotate(axis, angle));
    fl_values(steering->state, bone)[FL_ROTATION] += *rotation - before;
}

void fl_steer_move(const fl_steering *steering, int bone, fl_vec2 by) {
    const double *working = fl_values(&steering->pose->state, bone);
    const fl_vec2 to = fl_add(fl_pose_world(steering->pose, bone)->p, by);
    const fl_vec2 before = {working[FL_X], working[FL_Y]};
    fl_pose_move_to(steering->pose, bone, to);
    fl_values(steering->state, bone)[FL_X] += working[FL_X] - before.x;
    fl_values(steering->state, bone)[FL_Y] += working[FL_Y] - before.y;
}

bool fl_steer_show(const fl_steering *steering, const fl_shapes *shapes, int shape) {
    if (!shapes || shapes->attachments[shape] < 0)
        return false;
    fl_state_attach(steering->state, steering->pose->rig, shapes->slot, shapes->attachments[shape]);
    return true;
}

int fl_arm_wrist(const fl_rig *rig, const fl_arm *arm) {
    int bone = arm->hand;
    while (bone >= 0 && rig->bones[bone].parent != arm->lower)
        bone = rig->bones[bone].parent;
    return bone;
}
