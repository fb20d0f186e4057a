#include "stage/asked.h"

void fl_mark_elastic(const fl_outfit *outfit, bool *elastic) {
    const fl_rig *rig = outfit->rig;
    for (int c = 0; c < rig->constraint_count; c++) {
        const fl_constraint *constraint = &rig->constraints[c];
        if (!outfit->constraint_active[c] || constraint->kind == FL_IK)
            continue;
        for (int i = 0; i < constraint->bones.count; i++)
            elastic[constraint->bones.at[i]] = true;
    }
}

// Whether IK may stretch or compress a bone in this pose.
static bool ik_resizes(const fl_pose *pose, int bone) {
    const fl_rig *rig = pose->rig;
    for (int c = 0; c < rig->constraint_count; c++) {
        const int *held = fl_held(&pose->state, fl_constraint_row(rig, c));
        if (rig->constraints[c].kind == FL_IK && rig->constraints[c].bones.at[0] == bone &&
            (held[FL_STRETCH] || held[FL_COMPRESS]))
            return true;
    }
    return false;
}

// Under an unevenly scaled parent, turning a bone changes its length in the world. So a link may
// keep its length either there or in its parent's coordinates.
static double carried(fl_mat2 posed_parent, fl_vec2 posed, fl_mat2 parent, fl_vec2 link) {
    const double now = fl_length(fl_apply(fl_invert(parent, 1e-12), link));
    const double then = fl_length(fl_apply(fl_invert(posed_parent, 1e-12), posed));
    const double length = fl_length(link), plain = fl_length(posed);
    const double inherited = now > 1e-12 ? length * then / now : plain;
    return fabs(inherited - length) < fabs(plain - length) ? inherited : plain;
}

void fl_ask_lengths(const fl_pose *posed, const fl_pose *final, const bool *elastic,
                    fl_asked *out) {
    const fl_rig *rig = final->rig;
    for (int b = 0; b < rig->bone_count; b++) {
        const int parent = rig->bones[b].parent;
        out[b] = (fl_asked){NAN, NAN};
        if (elastic[b] || !final->outfit->bone_active[b])
            continue;
        const fl_affine *was = &posed->world[b], *is = &final->world[b];
        const int inherit = fl_held(&final->state, b)[FL_INHERIT];
        if (parent < 0 || inherit == FL_INHERIT_ONLY_TRANSLATION || inherit >= FL_INHERIT_NO_SCALE)
            out[b].length = rig->bones[b].length * fl_length(was->m.x);
        else if (inherit == FL_INHERIT_NORMAL)
            out[b].length = rig->bones[b].length * carried(posed->world[parent].m, was->m.x,
                                                           final->world[parent].m, is->m.x);
        if (posed != final && ik_resizes(final, b))
            out[b].length = NAN;
        if (parent >= 0)
            out[b].offset = carried(posed->world[parent].m, fl_sub(was->p, posed->world[parent].p),
                                    final->world[parent].m, fl_sub(is->p, final->world[parent].p));
    }
}
