#include "gait/legs.h"

#include "rig/two_bone.h"

static bool moves(const fl_constraint *constraint, int bone) {
    return fl_indices_have(constraint->bones, bone) || fl_indices_have(constraint->below, bone);
}

static void find_constraints(fl_limb *limb, const fl_outfit *outfit, const bool *ik_is_used) {
    const fl_rig *rig = outfit->rig;
    limb->ik = limb->after = -1;
    for (int c = 0; c < rig->constraint_count; c++) {
        const fl_constraint *constraint = &rig->constraints[c];
        if (!outfit->constraint_active[c] || !moves(constraint, limb->role->lower))
            continue;
        limb->after = c;
        if (constraint->kind == FL_IK && constraint->bones.count == 2 && ik_is_used[c] &&
            constraint->bones.at[0] == limb->role->upper &&
            constraint->bones.at[1] == limb->role->lower)
            limb->ik = c;
    }
}

static bool steers(const fl_limb *limb, const fl_rig *rig, int bone) {
    for (int c = 0; c < rig->constraint_count; c++) {
        const fl_constraint *constraint = &rig->constraints[c];
        if (constraint->kind != FL_IK || constraint->target != bone)
            continue;
        const int first = constraint->bones.at[0];
        if (c == limb->ik ||
            fl_bone_descends(rig, first, limb->end < 0 ? limb->role->foot : limb->end))
            return !fl_bone_descends(rig, bone, limb->role->upper) &&
                   !fl_bone_descends(rig, limb->role->upper, bone);
    }
    return false;
}

// A toe that the roles do not name: a bone that carries on from the tip of the foot.
static bool is_toe(const fl_leg *role, const fl_pose *setup, int bone) {
    const fl_bone *bones = setup->rig->bones;
    if (role->toes.count)
        return fl_indices_have(role->toes, bone);
    return bones[bone].parent == role->foot && bones[bone].length > 0 &&
           fl_distance(setup->world[bone].p, fl_pose_tip(setup, role->foot)) <
               0.25 * bones[role->foot].length * fl_length(setup->world[role->foot].m.x);
}

static bool list_bones(fl_limb *limb, const fl_pose *setup, fl_arena *arena, fl_error *err) {
    const fl_rig *rig = setup->rig;
    const fl_leg *role = limb->role;
    bool ok = true;
    for (int b = 0; ok && b < rig->bone_count; b++) {
        const bool on_foot = b != role->foot && fl_bone_descends(rig, b, role->foot);
        const bool leads_to_foot =
            limb->end >= 0 && b >= limb->end && fl_bone_descends(rig, role->foot, b);
        const bool toe = on_foot && is_toe(role, setup, b);
        if (b == role->foot || leads_to_foot || toe ||
            (on_foot && rig->bones[b].inherit != FL_INHERIT_NORMAL))
            ok = fl_indices_add(arena, &limb->held, b, err);
        if (ok && toe)
            ok = fl_indices_add(arena, &limb->toes, b, err);
        if (ok && steers(limb, rig, b))
            ok = fl_indices_add(arena, &limb->targets, b, err);
    }
    return ok;
}

bool fl_limbs_init(fl_limbs *limbs, const fl_roles *roles, const fl_pose *setup, double facing,
                   const bool *ik_is_used, fl_arena *arena, fl_error *err) {
    const fl_rig *rig = setup->rig;
    *limbs = (fl_limbs){.count = roles->leg_count, .hips = roles->hips};
    for (int i = 0; i < roles->leg_count; i++) {
        const fl_leg *role = &roles->legs[i];
        fl_limb *limb = &limbs->limbs[i];
        *limb = (fl_limb){.role = role, .end = -1, .bend = role->bend};
        const int carrier = rig->bones[role->upper].parent;
        limbs->hips =
            limbs->hips < 0 && i == 0 ? carrier : fl_common_ancestor(rig, limbs->hips, carrier);
        for (int b = role->foot; b > role->lower && fl_bone_descends(rig, b, role->lower);
             b = rig->bones[b].parent)
            limb->end = b;
        find_constraints(limb, setup->outfit, ik_is_used);
        // A leg drawn straight has its knee in front.
        const double fold = fl_limb_fold(limb, setup);
        if (limb->bend == 0)
            limb->bend = (int)(fabs(fold) > 0.2 ? fl_sign(fold) : -facing);
        if (!list_bones(limb, setup, arena, err))
            return false;
    }
    return true;
}

void fl_limbs_place(const fl_limbs *limbs, const fl_pose *setup, double facing,
                    fl_leg_place *places) {
    int order[FL_MAX_LEGS];
    double ahead[FL_MAX_LEGS];
    for (int i = 0; i < limbs->count; i++) {
        int at = i;
        ahead[i] = facing * setup->world[limbs->limbs[i].role->upper].p.x;
        for (; at > 0 && ahead[order[at - 1]] > ahead[i]; at--)
            order[at] = order[at - 1];
        order[at] = i;
    }
    int girdles = 0, unpaired = -1;
    for (int k = 0; k < limbs->count; k++) {
        const int leg = order[k], named = limbs->limbs[leg].role->girdle;
        int mate = named < 0 ? unpaired : -1;
        for (int j = 0; named >= 0 && j < k; j++)
            mate = limbs->limbs[order[j]].role->girdle == named ? order[j] : mate;
        if (named < 0)
            unpaired = mate < 0 ? leg : -1;
        places[leg] = (fl_leg_place){mate < 0 ? girdles++ : places[mate].girdle, 0,
                                     limbs->limbs[leg].role->group};
    }
    for (int i = 0; i < limbs->count; i++)
        for (int j = 0; j < limbs->count; j++) {
            const fl_side own = limbs->limbs[i].role->side, other = limbs->limbs[j].role->side;
            places[i].seat +=
                places[j].girdle == places[i].girdle && (other != own ? other < own : j < i);
        }
}

// Where the two bones end, in a finished pose.
static fl_vec2 end_of(const fl_limb *limb, const fl_pose *pose) {
    return limb->end >= 0 ? pose->world[limb->end].p : fl_pose_tip(pose, limb->role->lower);
}

// Where they should end. A foot that hangs from the IK target goes with it, in reach or not.
static fl_vec2 posed_end(const fl_limb *limb, const fl_pose *pose) {
    const int target = limb->ik < 0 ? -1 : pose->rig->constraints[limb->ik].target;
    if (limb->end < 0 && target >= 0 && fl_bone_descends(pose->rig, limb->role->foot, target))
        return pose->world[target].p;
    return end_of(limb, pose);
}

static fl_vec3 lowered(fl_vec2 at, double lift) {
    return (fl_vec3){at.x, at.y - lift, 0};
}

void fl_limb_read(const fl_limb *limb, const fl_pose *pose, double lift, fl_leg_pose *out) {
    const fl_leg *role = limb->role;
    const fl_vec2 hip = pose->world[role->upper].p, knee = pose->world[role->lower].p;
    *out = (fl_leg_pose){
        .hip = lowered(hip, lift),
        .end = lowered(posed_end(limb, pose), lift),
        .ankle = lowered(pose->world[role->foot].p, lift),
        .ball = lowered(pose->world[limb->toes.count ? limb->toes.at[0] : role->foot].p, lift),
        .sole_count = role->sole_count,
        .reach = fl_distance(hip, knee) + fl_distance(knee, end_of(limb, pose)),
        .depth = fl_values(&pose->state, role->foot)[FL_DEPTH] * fabs(pose->placement.scale.y),
    };
    for (int i = 0; i < role->sole_count; i++) {
        out->sole[i] = lowered(fl_sole_at(pose->world, &role->sole[i]), lift);
        out->foot_points += role->sole[i].bone == role->foot;
    }
}

double fl_limb_mix(const fl_limb *limb, const fl_pose *pose) {
    if (limb->ik < 0)
        return 1;
    const double mix = fl_values(&pose->state, fl_constraint_row(pose->rig, limb->ik))[FL_MIX];
    return mix > 1 - 1e-9 ? 1 : fmax(mix, 0);
}

static double mirror_of(const fl_limb *limb, const fl_pose *pose) {
    const int parent = pose->rig->bones[limb->role->upper].parent;
    return fl_sign(parent < 0 ? pose->placement.scale.x : fl_det(pose->world[parent].m));
}

double fl_limb_fold(const fl_limb *limb, const fl_pose *pose) {
    const fl_vec2 hip = pose->world[limb->role->upper].p, knee = pose->world[limb->role->lower].p;
    return mirror_of(limb, pose) *
           sin(fl_angle_between(fl_sub(knee, hip), fl_sub(end_of(limb, pose), knee)));
}

// 1 if the knee must fold counter-clockwise in the world, else -1.
static double world_bend(const fl_limb *limb, const fl_pose *posed) {
    double bend = limb->bend;
    if (limb->ik >= 0)
        bend = fl_held(&posed->state, fl_constraint_row(posed->rig, limb->ik))[FL_BEND_POSITIVE]
                   ? 1
                   : -1;
    // While a clip is taking the leg over, the knee stays on the side that the clip has it.
    if (fl_limb_mix(limb, posed) < 1 && fabs(fl_limb_fold(limb, posed)) > 1e-3)
        bend = fl_sign(fl_limb_fold(limb, posed));
    return bend * mirror_of(limb, posed);
}

static fl_vec2 current_end(const fl_limb *limb, fl_pose *pose) {
    fl_pose_world(pose, limb->end >= 0 ? limb->end : limb->role->lower);
    return end_of(limb, pose);
}

// Only turns bones. Under uneven scale a turn changes world lengths, hence the repeats.
static void reach(const fl_limb *limb, fl_pose *pose, fl_vec2 target, double bend) {
    const fl_leg *role = limb->role;
    for (int i = 0; i < 12; i++) {
        const fl_vec2 hip = fl_pose_world(pose, role->upper)->p, end = current_end(limb, pose);
        fl_vec2 knee = fl_pose_world(pose, role->lower)->p;
        if (i > 0 && fl_distance(end, target) <= 1e-7 * fl_distance(hip, knee))
            return;
        const fl_limb_job job = {fl_with_z(hip, 0), fl_with_z(target, 0),
                                 fl_with_z(fl_scale(fl_perp(fl_sub(target, hip)), -bend), 0),
                                 fl_distance(hip, knee), fl_distance(knee, end)};
        fl_pose_turn(pose, role->upper, fl_sub(knee, hip),
                     fl_sub(fl_xy(fl_two_bone_joint(&job)), hip));
        knee = fl_pose_world(pose, role->lower)->p;
        fl_pose_turn(pose, role->lower, fl_sub(current_end(limb, pose), knee),
                     fl_sub(target, knee));
    }
}

// The leg's own target goes with the ankle; those of the foot turn with the foot as well.
static void move_targets(const fl_limb *limb, const fl_pose *posed, const fl_foot_goal *goal,
                         fl_pose *pose) {
    const fl_vec2 ankle = posed->world[limb->role->foot].p;
    for (int i = 0; i < limb->targets.count; i++) {
        const int bone = limb->targets.at[i];
        const bool own = limb->ik >= 0 && pose->rig->constraints[limb->ik].target == bone;
        const fl_vec2 offset = fl_rotate(fl_sub(posed->world[bone].p, ankle), own ? 0 : goal->turn);
        fl_pose_move_to(pose, bone, fl_add(fl_add(ankle, fl_xy(goal->move)), offset));
    }
}

static void hold_foot(const fl_limb *limb, const fl_pose *posed, const fl_foot_goal *goal,
                      fl_pose *pose) {
    const int foot = limb->role->foot;
    if (limb->end < 0)
        fl_pose_move_to(pose, foot, fl_add(posed->world[foot].p, fl_xy(goal->move)));
    for (int i = 0; i < limb->held.count; i++) {
        const int bone = limb->held.at[i];
        double turn = bone < foot ? 0 : goal->turn;
        if (limb->toes.count && fl_bone_descends(pose->rig, bone, limb->toes.at[0]))
            turn = goal->toe_turn;
        // The whole matrix is held, since a squashed shin would shear the foot as the knee bends.
        fl_pose_orient(pose, bone, fl_multiply(fl_rotation(turn), posed->world[bone].m));
    }
}

static void carry_hips(const fl_limbs *limbs, fl_pose *pose) {
    const fl_affine hips = *fl_pose_world(pose, limbs->hips);
    const fl_vec2 arm = fl_sub(hips.p, limbs->pivot),
                  swung = fl_sub(fl_rotate(arm, limbs->pitch), arm);
    if (limbs->rise != 0 || limbs->pitch != 0)
        fl_pose_move_to(pose, limbs->hips,
                        fl_add(hips.p, (fl_vec2){swung.x, swung.y + limbs->rise}));
    if (limbs->pitch != 0)
        fl_pose_turn(pose, limbs->hips, hips.m.x, fl_rotate(hips.m.x, limbs->pitch));
}

void fl_limbs_hook(void *context, fl_pose *pose, int constraint) {
    const fl_limbs *limbs = context;
    if (constraint < 0 && limbs->hips >= 0)
        carry_hips(limbs, pose);
    for (int i = 0; i < limbs->count; i++) {
        const fl_limb *limb = &limbs->limbs[i];
        const fl_foot_goal *goal = &limbs->goals[i];
        if (!limbs->holds[i])
            continue;
        if (constraint < 0)
            move_targets(limb, limbs->posed, goal, pose);
        // The rig's IK aims the shin's tip, and may be soft. This puts the joint itself on the
        // mark.
        if (constraint == limb->after)
            reach(limb, pose, fl_add(posed_end(limb, limbs->posed), fl_xy(goal->move)),
                  world_bend(limb, limbs->posed));
        if (constraint == limb->after || constraint == pose->rig->constraint_count - 1)
            hold_foot(limb, limbs->posed, goal, pose);
    }
}
