#include "stage/targets.h"

#include "motor/gesture.h"
#include "stage/turning.h"

// No order that still matters is further back than this many.
enum { RECENT = 256 };

fl_vec3 fl_root_of(const fl_performer *from, int actor, double t) {
    const fl_actor *own = &from->scene->actors[actor];
    const fl_hold *hold = fl_hold_at(own, t);
    if (hold && hold->holder < 0)
        return fl_sub3(hold->grip, fl_with_z(own->prop.grip, 0));
    const int mover = hold ? hold->holder : actor;
    const fl_actor *carrier = &from->scene->actors[mover];
    const fl_path *planned = &from->company[mover].path;
    fl_vec3 root = fl_path_at(planned->count ? planned : &carrier->path, t);
    root.y += fl_ground_at(fl_ground_of(from->scene, t), root.x);
    if (!hold)
        return root;
    const fl_facing facing = fl_facing_at(carrier, t);
    const fl_vec2 hand = {0.16 * facing.forward * facing.profile * carrier->figure.height,
                          carrier->build.waist.y};
    return fl_add3(root, fl_with_z(fl_sub(hand, own->prop.grip), 0));
}

// How far its latest reach has it stooping.
static fl_stoop stoop_at(const fl_directions *direction, double t) {
    const int last = FL_LAST_UP_TO(direction->orders, direction->order_count, t);
    double ended = INFINITY;
    fl_stoop sum = {0};
    for (int i = last; i >= 0 && i > last - RECENT; i--) {
        const fl_order *order = &direction->orders[i];
        fl_phases phases = order->phases;
        phases.hold =
            fmin(phases.hold, fmax(ended - order->t - phases.anticipation - phases.stroke, 0));
        if (order->kind == FL_ORDER_REACH) {
            sum.crouch =
                fmax(sum.crouch, order->stoop.crouch * fl_envelope_share(phases, t - order->t));
            sum.lean = fmax(sum.lean, order->stoop.lean * fl_envelope_share(phases, t - order->t));
        }
        if (order->kind == FL_ORDER_REACH || order->kind == FL_ORDER_REST ||
            order->kind == FL_ORDER_LET_GO)
            ended = order->t;
    }
    return sum;
}

fl_vec3 fl_head_of(const fl_performer *from, int actor, double t) {
    const fl_actor *own = &from->scene->actors[actor];
    const fl_build *build = &own->build;
    fl_vec2 head = {own->solid ? 0 : build->head.x, build->head.y};
    if (own->acts && !own->solid) {
        const fl_mood mood = fl_mood_at(&own->direction.moods, t);
        const fl_tuning tuning = fl_compile_mood(&mood);
        const fl_stoop stoop = stoop_at(&own->direction, t);
        const fl_vec2 hips = {
            -fl_stoop_setback(build, stoop.crouch, stoop.lean) / build->leg_length, -stoop.crouch};
        head = fl_carried(build, head, hips, stoop.lean + tuning.lean + 0.8 * tuning.slump);
    }
    const fl_facing facing = fl_facing_at(own, t);
    return fl_add3(fl_root_of(from, actor, t),
                   (fl_vec3){facing.forward * facing.profile * facing.width * head.x, head.y, 0});
}

fl_vec3 fl_locate(const fl_performer *from, fl_target target, double t) {
    if (target.kind == FL_TARGET_CAMERA)
        return fl_add3(fl_performer_root(from, t),
                       fl_scale3((fl_vec3){0, 0.2, -1}, 20 * from->actor->figure.height));
    if (target.kind == FL_TARGET_ACTOR)
        return fl_add3(fl_head_of(from, target.index, t), target.at);
    return fl_scene_locate(from->scene, target, t);
}

fl_target fl_told_gaze(const fl_actor *actor, double t) {
    const fl_directions *direction = &actor->direction;
    const int last = FL_LAST_UP_TO(direction->orders, direction->order_count, t);
    for (int i = last; i >= 0 && i > last - RECENT && direction->orders[i].kind != FL_ORDER_REST;
         i--) {
        const fl_order *order = &direction->orders[i];
        if (order->kind == FL_ORDER_LOOK || (order->kind == FL_ORDER_ATTEND && t < order->until))
            return order->target;
    }
    return (fl_target){FL_TARGET_NONE};
}
