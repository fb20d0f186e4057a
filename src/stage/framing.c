#include "stage/framing.h"

#include "motor/gesture.h"
#include "stage/targets.h"
#include "stage/turning.h"

// In H: what each size of shot shows round a figure.
static const struct margins {
    double headroom, below_eyes, side, look_room;
} sizes[] = {
    [FL_SHOT_WIDE] = {0.3, INFINITY, 0.2, 0.08},
    [FL_SHOT_MEDIUM] = {0.08, 0.46, 0.19, 0.07},
    [FL_SHOT_CLOSE] = {0.05, 0.23, 0.1, 0.04},
};
// In H, the ground that shows under feet; and as shares of the frame, the most of it that may, and
// how far a look moves the subject off centre.
static const double footroom = 0.24, most_ground = 0.24, off_centre = 0.11;
// Seconds before and after a gesture that room is kept for it, and over which that comes and goes:
// long, so that one framing serves a run of gestures.
static const double room_before = 1, room_after = 2.5, room_ease = 2.5;
// In arm lengths: what fingers, a lean and a spring's overshoot add to where a hand is sent.
static const double hand_size = 0.36;

// From -1 to 1: which way along x an actor looks.
static double looking(const fl_performer *performer, int index, double t) {
    const fl_actor *actor = performer->actor;
    const fl_target target = fl_told_gaze(actor, t);
    const double height = actor->figure.height;
    if (target.kind != FL_TARGET_NONE)
        return fl_clamp(
            3 * (fl_locate(performer, target, t).x - fl_head_of(performer, index, t).x) / height,
            -1, 1);
    if (actor->solid || actor->prop.is_prop)
        return fl_clamp(
            (fl_root_of(performer, index, t + 0.5).x - fl_root_of(performer, index, t).x) / height,
            -1, 1);
    const fl_facing facing = fl_facing_at(actor, t);
    return fl_is_frontal(&actor->build) ? 0 : facing.forward * facing.profile;
}

static fl_box subject_of(const fl_performer *performer, int index, fl_shot_size size, double t,
                         double rake) {
    const fl_actor *actor = performer->actor;
    const struct margins *margins = &sizes[size];
    const double height = actor->figure.height,
                 crown = fmax(height - actor->build.head.y, 0.05 * height);
    const fl_vec2 root = fl_project(fl_root_of(performer, index, t), rake);
    const fl_vec2 head = fl_project(fl_head_of(performer, index, t), rake);
    // Only an upright figure can be cut off at the waist or the chest.
    const bool whole = size == FL_SHOT_WIDE || actor->figure.extent.x > 0.9 * height ||
                       actor->figure.roles.head < 0 || actor->solid;
    const double side = margins->side * height + (whole ? actor->figure.extent.x / 2 : 0.5 * crown);
    const double below = margins->below_eyes * height + fmax(crown - 0.1 * height, 0);
    const double centre = whole ? root.x : head.x;
    return (fl_box){
        {centre - side, fmax(whole ? -INFINITY : head.y - below, root.y - footroom * height)},
        {centre + side, head.y + crown + margins->headroom * height}};
}

// About how far an order takes an arm's hand: from `shoulder`, in arm lengths.
static fl_vec2 sent_to(const fl_performer *performer, const fl_order *order, int arm,
                       fl_vec3 shoulder, double forward) {
    const fl_build *build = &performer->actor->build;
    const bool reaches = order->kind == FL_ORDER_REACH;
    if (reaches || (order->variety == FL_GESTURE_POINT && order->target.kind != FL_TARGET_NONE &&
                    order->target.kind != FL_TARGET_CAMERA)) {
        const double lands = order->t + order->phases.anticipation + order->phases.stroke;
        const fl_vec2 way = fl_xy(fl_sub3(fl_locate(performer, order->target, lands), shoulder));
        const double length = reaches ? fmin(fl_length(way) / build->arm_lengths[arm], 1) : 1;
        const fl_vec2 at = fl_polar(length, fl_angle(way));
        // A hand that goes above the shoulder swings out in front on its way.
        return at.y > 0 && forward * at.x > -0.5 ? (fl_vec2){forward * length, at.y} : at;
    }
    const fl_gesture_def *def = &fl_gestures[order->variety];
    return (fl_vec2){forward * build->outward[arm] *
                         (fmax(def->near.at.x, def->far.at.x) + fabs(def->wag.x)),
                     fmax(def->near.at.y, def->far.at.y)};
}

// Widens and heightens `box` for the hands of an actor that gestures or reaches at about this time.
static fl_box with_hands(fl_box box, const fl_performer *performer, int index, double t,
                         double rake) {
    enum { RECENT = 256 };
    const fl_directions *direction = &performer->actor->direction;
    const fl_build *build = &performer->actor->build;
    const fl_box body = box;
    const int last =
        FL_LAST_UP_TO(direction->orders, direction->order_count, t + room_before + room_ease);
    double let_go = INFINITY;
    for (int i = last; i >= 0 && i > last - RECENT; i--) {
        const fl_order *order = &direction->orders[i];
        if (order->kind == FL_ORDER_REST || order->kind == FL_ORDER_LET_GO)
            let_go = order->t;
        if (order->kind != FL_ORDER_REACH && order->kind != FL_ORDER_GESTURE)
            continue;
        const double end =
            order->kind == FL_ORDER_REACH ? let_go : order->t + fl_phases_length(order->phases);
        const double away = fmax(order->t - room_before - t, t - end - room_after);
        if (away >= room_ease)
            continue;
        const double share = 1 - fl_smooth(away, 0, room_ease), during = fl_clamp(t, order->t, end);
        const fl_facing facing = fl_facing_at(performer->actor, during);
        const fl_vec3 head = fl_head_of(performer, index, during);
        // The room goes with the actor, if it is elsewhere by now.
        const fl_vec3 moved = fl_sub3(fl_head_of(performer, index, t), head);
        for (int arm = 0; arm < build->arm_count; arm++) {
            fl_vec2 joint = fl_sub(build->aspects[facing.mirrored].shoulders[arm], build->head);
            joint.x *= facing.forward;
            const fl_vec3 shoulder = fl_add3(head, fl_with_z(joint, 0));
            const fl_vec2 hand =
                fl_add(fl_project(fl_add3(shoulder, moved), rake),
                       fl_scale(sent_to(performer, order, arm, shoulder, facing.forward),
                                build->arm_lengths[arm]));
            const double size = hand_size * build->arm_lengths[arm];
            box.min.x = fmin(box.min.x, fl_lerp(body.min.x, hand.x - size, share));
            box.max.x = fmax(box.max.x, fl_lerp(body.max.x, hand.x + size, share));
            box.max.y = fmax(box.max.y, fl_lerp(body.max.y, hand.y + size, share));
        }
    }
    return box;
}

static double within(double centre, double half, double low, double high) {
    return high - low < 2 * half ? (low + high) / 2 : fl_clamp(centre, low + half, high - half);
}

fl_camera fl_keep_within(const fl_scene *scene, fl_camera camera) {
    const fl_box bounds = scene->set.bounds;
    if (fl_box_is_empty(bounds))
        return camera;
    const double half = camera.height / 2;
    return (fl_camera){
        {within(camera.centre.x, half * scene->width / scene->height, bounds.min.x, bounds.max.x),
         within(camera.centre.y, half, bounds.min.y, bounds.max.y)},
        camera.height};
}

fl_camera fl_frame_actors(const fl_performer *company, const fl_camera_key *key, double t,
                          double rake) {
    const fl_scene *scene = company->scene;
    int shown = 0;
    for (int i = 0; i < key->framed.count; i++)
        shown += fl_presence(scene, key->framed.at[i], t) > 0;
    fl_box bodies = fl_box_empty(), box = bodies;
    double look = 0, floor = INFINITY;
    for (int i = 0; i < key->framed.count; i++) {
        const int index = key->framed.at[i];
        if (shown && fl_presence(scene, index, t) == 0)
            continue;
        const double way = looking(&company[index], index, t);
        const double room = way * sizes[key->shot].look_room * scene->actors[index].figure.height;
        fl_box own = subject_of(&company[index], index, key->shot, t, rake);
        *(room < 0 ? &own.min.x : &own.max.x) += room;
        bodies = fl_box_union(bodies, own);
        box = fl_box_union(box, key->shot == FL_SHOT_CLOSE
                                    ? own
                                    : with_hands(own, &company[index], index, t, rake));
        look += way / (shown ? shown : key->framed.count);
        floor = fmin(floor, fl_project(fl_root_of(company, index, t), rake).y);
    }
    const double aspect = (double)scene->width / scene->height;
    const fl_vec2 size = fl_sub(box.max, box.min);
    const double height = fmax(size.y, size.x / aspect), width = height * aspect;
    // Spare height goes mostly below, so that faces stay high, until too much ground would show.
    const double bottom =
        fmax(box.min.y - 0.72 * (height - size.y), fmin(floor - most_ground * height, box.min.y));
    // Hands move the camera only as far as they must.
    const double x = (bodies.min.x + bodies.max.x) / 2 +
                     look * fmin(off_centre * width, (width - (bodies.max.x - bodies.min.x)) / 2);
    return (fl_camera){
        {fmin(fmax(x, box.max.x - width / 2), box.min.x + width / 2), bottom + height / 2}, height};
}
