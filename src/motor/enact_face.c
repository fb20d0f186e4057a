// The face's targets, on whichever of its roles the rig has.
#include "motor/enact.h"

// In H, or radians, for a target of 1.
static const fl_vec2 features_travel = {0.009, 0.005};
static const double brow_travel = 0.006, corner_travel = 0.007, usual_eye_range = 0.005,
                    usual_lid_travel = 0.012;
static const double brow_turn = 0.42, lid_turn = 0.22, jaw_turn = 0.12;

// What takes a step on the face as it was drawn to the same step in the world.
static fl_mat2 face_frame(const fl_enactment *it, int bone) {
    const int parent = it->setup->rig->bones[bone].parent;
    const fl_mat2 now = fl_pose_parent(it->steering.pose, bone).m;
    return parent < 0 ? now : fl_multiply(now, fl_invert(it->setup->world[parent].m, 0));
}

// `by` is in skeleton units, with x along the world's.
static void slide(const fl_enactment *it, fl_indices bones, fl_vec2 by) {
    for (int i = 0; i < bones.count; i++) {
        const fl_mat2 frame = face_frame(it, bones.at[i]);
        fl_steer_move(&it->steering, bones.at[i],
                      fl_apply(frame, (fl_vec2){by.x * fl_sign(fl_det(frame)), by.y}));
    }
}

// Raises the ends that are toward the nose.
static void tilt(const fl_enactment *it, fl_indices bones, double angle) {
    double middle = 0;
    for (int i = 0; i < bones.count; i++)
        middle += it->setup->world[bones.at[i]].p.x / bones.count;
    for (int i = 0; i < bones.count; i++) {
        const double inward =
            bones.count > 1 ? fl_sign(middle - it->setup->world[bones.at[i]].p.x) : it->facing;
        fl_steer_turn(&it->steering, bones.at[i],
                      angle * inward * fl_sign(fl_det(face_frame(it, bones.at[i]))));
    }
}

// For a mouth that the rig lacks, the nearest that it has. Rhubarb's G, H and X are optional.
static void show_mouth(const fl_enactment *it) {
    static const fl_mouth stand_ins[FL_MOUTH_COUNT] = {FL_MOUTH_X, FL_MOUTH_C, FL_MOUTH_D,
                                                       FL_MOUTH_C, FL_MOUTH_C, FL_MOUTH_E,
                                                       FL_MOUTH_B, FL_MOUTH_C, FL_MOUTH_A};
    fl_mouth mouth = it->bearing.mouth;
    if (mouth == FL_MOUTH_X && !it->bearing.speaks)
        return; // the clips' own
    for (int i = 0; i < 4 && !fl_steer_show(&it->steering, it->roles->face.mouth, (int)mouth); i++)
        mouth = stand_ins[mouth];
}

void fl_enact_face(const fl_enactment *it) {
    const fl_face *face = &it->roles->face;
    const fl_targets *to = &it->bearing.targets;
    const double height = it->build->height / it->steering.pose->placement.scale.y;
    const fl_vec2 range = face->eye_range.x > 0
                              ? face->eye_range
                              : (fl_vec2){usual_eye_range * height, usual_eye_range * height};
    const double travel = face->lid_travel > 0 ? face->lid_travel : usual_lid_travel * height;
    slide(it, face->features,
          (fl_vec2){to->features.x * features_travel.x * height,
                    to->features.y * features_travel.y * height});
    slide(it, face->eyes, (fl_vec2){to->eyes.x * range.x, to->eyes.y * range.y});
    slide(it, face->lids, (fl_vec2){0, -to->lids * travel});
    slide(it, face->brows, (fl_vec2){0, to->brow_height * brow_travel * height});
    slide(it, face->corners, (fl_vec2){0, to->smile * corner_travel * height});
    tilt(it, face->brows, to->brow_tilt * brow_turn);
    tilt(it, face->lids, to->brow_tilt * lid_turn * (1 - fl_ramp(to->lids, 0.5, 1)));
    for (int i = 0; i < face->jaw.count; i++)
        fl_steer_turn(&it->steering, face->jaw.at[i],
                      -it->forward * it->profile * to->jaw * jaw_turn);
    show_mouth(it);
}

void fl_mark_sliding(const fl_roles *roles, const fl_rig *rig, bool *marked) {
    for (int i = 0; i < roles->arm_count; i++)
        marked[roles->arms[i].hand] |= fl_arm_wrist(rig, &roles->arms[i]) < 0;
    const fl_face *face = &roles->face;
    const fl_indices lists[] = {face->features, face->eyes, face->lids, face->brows, face->corners};
    for (int i = 0; i < FL_COUNT(lists); i++)
        for (int k = 0; k < lists[i].count; k++)
            marked[lists[i].at[k]] = true;
}
