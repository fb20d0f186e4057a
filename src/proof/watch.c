#include "proof/watch.h"

bool fl_watch_open(fl_watch *watch, const fl_figure *figure, fl_arena *arena, fl_error *err) {
    const int bones = figure->outfit.rig->bone_count;
    *watch = (fl_watch){.has_role = FL_NEW(arena, bool, bones, err),
                        .joints = FL_NEW(arena, fl_vec3, bones, err),
                        .joints_before = FL_NEW(arena, fl_vec3, bones, err)};
    if (!watch->has_role || !watch->joints || !watch->joints_before)
        return false;
    fl_roles_mark(&figure->roles, figure->outfit.rig, watch->has_role);
    return true;
}

static void watch_joints(fl_watch *watch, const fl_actor_frame *actor) {
    const int hips = actor->figure->roles.hips;
    const fl_vec3 centre = hips < 0 ? fl_with_z(fl_xy(actor->root), 0) : fl_joint_at(actor, hips);
    fl_vec3 *spare = watch->joints_before;
    watch->joints_before = watch->joints;
    watch->joints = spare;
    for (int b = 0; b < actor->pose->rig->bone_count; b++)
        watch->joints[b] = fl_sub3(fl_joint_at(actor, b), centre);
}

void fl_watch_step(fl_watch *watch, const fl_frame *frame, const fl_actor_frame *actor,
                   const fl_treadmill *treadmill) {
    const double shift = fl_treadmill_at(treadmill, frame->time);
    const int hips = actor->figure->roles.hips;
    const fl_vec3 root = {actor->root.x + treadmill->speed * frame->time, 0, actor->root.z};
    const fl_vec3 body =
        hips < 0 ? root
                 : (fl_vec3){fl_joint_at(actor, hips).x + shift, 0, fl_joint_at(actor, hips).z};
    watch->continues = watch->seen && !frame->follows_cut;
    watch->seen = !fl_is_hidden(actor);
    watch->carried =
        watch->continues && fl_level_distance(root, watch->root) > 1e-6 * actor->figure->height;
    watch->moved = watch->continues ? fl_sub3(body, watch->body) : (fl_vec3){0};
    watch->root = root;
    watch->body = body;
    watch_joints(watch, actor);
    for (int i = 0; i < actor->figure->roles.leg_count; i++) {
        if (!watch->continues || !watch->seen)
            watch->soles[i] = (fl_sole_reading){0};
        if (watch->seen)
            fl_sole_read(&watch->soles[i], frame, actor, i, shift);
    }
}
