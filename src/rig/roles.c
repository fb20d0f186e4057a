#include "rig/roles.h"

const char *const fl_side_names[] = {"", "left", "right"};
const char *const fl_mouth_names[] = {"A", "B", "C", "D", "E", "F", "G", "H", "X"};
const char *const fl_hand_names[] = {"rest", "open", "point", "fist", "curl"};

static void add_sole_point(fl_leg *leg, const fl_pose *setup, int bone, double x) {
    if (leg->sole_count < FL_MAX_SOLE_POINTS)
        leg->sole[leg->sole_count++] =
            (fl_sole_point){bone, fl_to_local(&setup->world[bone], (fl_vec2){x, leg->depth})};
}

void fl_leg_find_sole(fl_leg *leg, const fl_pose *setup) {
    if (leg->says_sole)
        return;
    leg->sole_count = 0;
    add_sole_point(leg, setup, leg->foot, setup->world[leg->foot].p.x);
    add_sole_point(leg, setup, leg->foot, fl_pose_tip(setup, leg->foot).x);
    for (int i = 0; i < leg->toes.count; i++)
        add_sole_point(leg, setup, leg->toes.at[i], fl_pose_tip(setup, leg->toes.at[i]).x);
}

static bool comes_before(const fl_leg *leg, const fl_pose *setup, double facing,
                         const fl_sole_point *a, const fl_sole_point *b) {
    if ((a->bone == leg->foot) != (b->bone == leg->foot))
        return a->bone == leg->foot;
    return facing * fl_sole_at(setup->world, a).x < facing * fl_sole_at(setup->world, b).x;
}

void fl_leg_order_sole(fl_leg *leg, const fl_pose *setup, double facing) {
    for (int i = 1; i < leg->sole_count; i++) {
        const fl_sole_point point = leg->sole[i];
        int at = i;
        for (; at > 0 && comes_before(leg, setup, facing, &point, &leg->sole[at - 1]); at--)
            leg->sole[at] = leg->sole[at - 1];
        leg->sole[at] = point;
    }
}

static void mark_limb(const fl_rig *rig, int upper, int lower, int end, bool *marked) {
    marked[upper] = marked[lower] = marked[end] = true;
    for (int b = end; b > upper && fl_bone_descends(rig, b, upper); b = rig->bones[b].parent)
        marked[b] = true;
}

void fl_roles_mark(const fl_roles *roles, const fl_rig *rig, bool *marked) {
    if (roles->hips >= 0)
        marked[roles->hips] = true;
    if (roles->head >= 0)
        marked[roles->head] = true;
    for (int i = 0; i < roles->spine.count; i++)
        marked[roles->spine.at[i]] = true;
    for (int i = 0; i < roles->leg_count; i++) {
        const fl_leg *leg = &roles->legs[i];
        mark_limb(rig, leg->upper, leg->lower, leg->foot, marked);
        for (int t = 0; t < leg->toes.count; t++)
            marked[leg->toes.at[t]] = true;
    }
    for (int i = 0; i < roles->arm_count; i++)
        mark_limb(rig, roles->arms[i].upper, roles->arms[i].lower, roles->arms[i].hand, marked);
}
