#include "stage/dangling.h"

bool fl_dangling_init(fl_dangling *dangling, const fl_actor *actor, fl_arena *arena,
                      fl_error *err) {
    *dangling = (fl_dangling){0};
    return actor->dangly_count == 0 ||
           (dangling->dangles = FL_NEW(arena, fl_dangle, actor->dangly_count, err)) != NULL;
}

// Each bone's origin, and then the last one's tip.
static fl_vec2 point_of(const fl_rig_dangly *dangly, const fl_pose *pose, int i) {
    return i + 1 < dangly->def.count ? pose->world[dangly->bones[i]].p
                                     : fl_pose_tip(pose, dangly->bones[i - 1]);
}

static void read_rest(const fl_rig_dangly *dangly, const fl_pose *pose, fl_vec3 *rest) {
    for (int i = 0; i < dangly->def.count; i++)
        rest[i] = fl_with_z(point_of(dangly, pose, i), 0);
}

static void turn_with_descendants(fl_pose *pose, int bone, double angle) {
    const fl_mat2 turn = fl_rotation(angle);
    const fl_vec2 pivot = pose->world[bone].p;
    for (int b = bone; b < pose->rig->bone_count; b++)
        if (pose->outfit->bone_active[b] && fl_bone_descends(pose->rig, b, bone))
            pose->world[b] =
                (fl_affine){fl_multiply(turn, pose->world[b].m),
                            fl_add(pivot, fl_apply(turn, fl_sub(pose->world[b].p, pivot)))};
}

void fl_dangling_apply(fl_dangling *dangling, fl_performer *performer, double t) {
    const fl_actor *actor = performer->actor;
    const int tick = (int)ceil(t * FL_TICK_RATE - 1e-6);
    fl_vec3 rest[FL_MAX_DANGLE_POINTS], bent[FL_MAX_DANGLE_POINTS];
    const int first = fl_first_tick(performer->scene);
    if (tick + 1 < dangling->next || dangling->next < first)
        dangling->next = first;
    for (; dangling->dangles && dangling->next <= tick; dangling->next++) {
        const double then = fl_tick_time(dangling->next);
        fl_performer_pose_clips(performer, then, fl_performer_root(performer, then));
        for (int d = 0; d < actor->dangly_count; d++) {
            read_rest(&actor->danglies[d], &performer->posed, rest);
            (dangling->next > first ? fl_dangle_step : fl_dangle_reset)(
                &dangling->dangles[d], &actor->danglies[d].def, rest);
        }
    }
    for (int d = 0; d < actor->dangly_count; d++) {
        const fl_rig_dangly *dangly = &actor->danglies[d];
        fl_pose *pose = &performer->pose;
        read_rest(dangly, pose, rest);
        fl_dangle_points(&dangling->dangles[d], &dangly->def,
                         fl_ramp(t * FL_TICK_RATE, tick - 1, tick), rest, NULL, 0, bent);
        for (int i = 0; i + 1 < dangly->def.count; i++) {
            const fl_vec2 link = fl_sub(point_of(dangly, pose, i + 1), point_of(dangly, pose, i));
            turn_with_descendants(pose, dangly->bones[i],
                                  fl_angle_between(link, fl_xy(fl_sub3(bent[i + 1], bent[i]))));
        }
    }
}
