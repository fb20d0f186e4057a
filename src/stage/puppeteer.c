#include "stage/puppeteer.h"

// In leg lengths, how far the hips may go sideways and down over planted feet, and how far they may
// be raised before those leave the ground.
static const double most_sway = 0.4, most_sink = 0.6, most_rise = 0.02;
// How far the features and the pupils may slide, where a glance takes them to 1. Sliding is all
// that a flat head has to show a nod with.
static const fl_vec2 face_slide = {1.5, 2.8}, eye_slide = {1, 1};

// What all of an actor's takes come to at one time, but for the arms, which each steers in turn.
// The hips' move is in leg lengths.
static void gather(const fl_actor *actor, double t, double sum[FL_COLLAR_TURN]) {
    static const int groups[] = {FL_BODY_HOLD, FL_HEAD_HOLD, FL_EYES_HOLD, FL_JAW_HOLD,
                                 FL_COLLAR_TURN};
    double values[FL_SHADOW_CHANNELS];
    for (int c = 0; c < FL_COLLAR_TURN; c++)
        sum[c] = 0;
    for (int i = 0; i < actor->take_count; i++) {
        if (!fl_shadow_at(&actor->takes[i].shadow, t - actor->takes[i].t, values))
            continue;
        // The hips move at the arms' scale, so that a hand that is meant to stay put does.
        values[FL_HIPS_X] *= actor->takes[i].reach;
        values[FL_HIPS_Y] *= actor->takes[i].reach;
        for (int g = 0; g + 1 < FL_COUNT(groups); g++)
            for (int c = groups[g]; c < groups[g + 1]; c++)
                sum[c] = sum[c] * (1 - values[groups[g]]) + values[c];
    }
}

static fl_mouth mouth_for(double open) {
    if (open < 0.1)
        return FL_MOUTH_B;
    return open < 0.2 ? FL_MOUTH_C : FL_MOUTH_D;
}

// A finger's three joints curl about 4 radians in all.
static fl_hand hand_for(double index, double others) {
    if (others > 2)
        return index > 1.5 ? FL_HAND_FIST : FL_HAND_POINT;
    return fmax(index, others) < 0.5 ? FL_HAND_OPEN : FL_HAND_REST;
}

static void shape_hands(const fl_actor *actor, double t, fl_bearing *bearing) {
    double values[FL_SHADOW_CHANNELS];
    for (int i = 0; i < actor->take_count; i++) {
        const fl_performance *take = &actor->takes[i];
        const bool playing = fl_shadow_at(&take->shadow, t - take->t, values);
        for (int side = 0; playing && side < 2; side++) {
            const double *arm = &values[(ptrdiff_t)side * FL_RIGHT_ARM];
            const int index = take->arms[side];
            if (index >= 0 && index < FL_ARMS && arm[FL_FINGERS_HOLD] > 0.5)
                bearing->hands[index] = hand_for(arm[FL_INDEX_CURL] / arm[FL_FINGERS_HOLD],
                                                 arm[FL_OTHERS_CURL] / arm[FL_FINGERS_HOLD]);
        }
    }
}

// The motor's own look gives way to the take's, which levels off rather than leave the head.
static fl_vec2 look(fl_vec2 own, double hold, fl_vec2 sines, fl_vec2 most) {
    return fl_add(fl_scale(own, 1 - hold),
                  (fl_vec2){most.x * tanh(sines.x / 0.4), most.y * tanh(sines.y / 0.4)});
}

void fl_puppeteer_bearing(const fl_actor *actor, double t, fl_enactment *it) {
    double sum[FL_COLLAR_TURN];
    gather(actor, t, sum);
    fl_targets *to = &it->bearing.targets;
    const double sense = it->forward * it->facing * it->profile;
    const fl_vec2 face = {sense * sum[FL_FACE_X], sum[FL_FACE_Y]};
    // A mood's posture gives way to a take's, or hands that should stay put would wander with it.
    const double own = 1 - sum[FL_BODY_HOLD] * (1 - to->walking);
    to->hips = fl_scale(to->hips, actor->direction.jump_count ? 1 : own);
    to->lean *= own;
    to->slump *= own;
    to->shoulders *= fl_lerp(0.3, 1, own);
    to->head_pitch *= 1 - sum[FL_HEAD_HOLD];
    to->features = look(to->features, sum[FL_HEAD_HOLD], face, face_slide);
    to->eyes = look(to->eyes, fmax(sum[FL_EYES_HOLD], 0.8 * sum[FL_HEAD_HOLD]),
                    fl_add((fl_vec2){sense * sum[FL_EYES_X], sum[FL_EYES_Y]}, fl_scale(face, 0.6)),
                    eye_slide);
    to->lids = fl_lerp(to->lids, 1, sum[FL_LIDS_SHUT]);
    to->jaw = fmax(to->jaw, fmin(sum[FL_JAW_OPEN] / 0.2, 2));
    if (!it->bearing.speaks && sum[FL_JAW_OPEN] > 0.035)
        it->bearing.mouth = mouth_for(sum[FL_JAW_OPEN]);
    shape_hands(actor, t, &it->bearing);
}

// Free up to half of `most`, and never past it.
static double yield(double value, double most) {
    const double half = most / 2, over = fabs(value) - half;
    return over > 0 ? fl_sign(value) * half * (1 + tanh(over / half)) : value;
}

static bool stands_planted(const fl_actor *actor) {
    return actor->feet != FL_FEET_CLIP && actor->figure.roles.leg_count > 0;
}

fl_vec2 fl_puppeteer_travel(const fl_actor *actor, double t) {
    if (actor->take_count == 0 || !stands_planted(actor))
        return (fl_vec2){0};
    double sum[FL_COLLAR_TURN];
    gather(actor, t, sum);
    const fl_vec2 hips = {sum[FL_HIPS_X], sum[FL_HIPS_Y]};
    const fl_vec2 beyond = {fl_sign(actor->scale.x) * (hips.x - yield(hips.x, most_sway)),
                            fmax(hips.y - yield(hips.y, most_rise), 0)};
    return fl_scale(beyond, actor->figure.leg_length);
}

// Between the world and the shadow's plane, which is the skeleton's, whichever way that now faces.
static fl_mat2 plane_of(const fl_enactment *it) {
    const fl_vec2 scale = it->steering.pose->placement.scale;
    return fl_diagonal(it->forward * it->facing * fabs(scale.x), scale.y);
}

static fl_vec2 joint_at(const fl_enactment *it, int bone) {
    return fl_apply(fl_invert(plane_of(it), 0), fl_pose_world(it->steering.pose, bone)->p);
}

static void turn(const fl_enactment *it, int bone, double angle) {
    if (bone < 0 || angle == 0)
        return;
    const fl_mat2 plane = plane_of(it);
    fl_steer_seize(&it->steering, bone);
    const fl_vec2 from = fl_pose_world(it->steering.pose, bone)->m.x;
    const fl_vec2 to = fl_apply(plane, fl_rotate(fl_apply(fl_invert(plane, 0), from), angle));
    fl_steer_turn(&it->steering, bone, fl_angle_between(from, to));
}

// Leans each bone of the trunk against the screen, whatever it has inherited from those before it.
struct leaning {
    const fl_enactment *it;
    int bone; // the last that was leant
    double angle;
};

static void lean(struct leaning *last, int bone, double angle) {
    if (bone < 0)
        return;
    const bool follows =
        last->bone >= 0 && fl_bone_descends(last->it->setup->rig, bone, last->bone);
    turn(last->it, bone,
         last->it->profile * remainder(angle - (follows ? last->angle : 0), 2 * FL_PI));
    *last = (struct leaning){last->it, bone, angle};
}

static void play_trunk(const fl_actor *actor, const fl_enactment *it, const double *sum) {
    const fl_roles *roles = it->roles;
    fl_vec2 hips = {sum[FL_HIPS_X], sum[FL_HIPS_Y]};
    if (stands_planted(actor))
        hips =
            (fl_vec2){yield(hips.x, most_sway), yield(hips.y, hips.y > 0 ? most_rise : most_sink)};
    else if (roles->leg_count == 0) // with no knees to bend, it would go through the floor
        hips.y = fmax(hips.y, 0);
    if (roles->hips >= 0)
        fl_steer_move(&it->steering, roles->hips,
                      fl_apply(plane_of(it), fl_scale((fl_vec2){hips.x * it->profile, hips.y},
                                                      actor->figure.leg_length / actor->scale.y)));
    struct leaning last = {it, -1, 0};
    lean(&last, roles->hips, sum[FL_HIPS_LEAN]);
    const double arch = remainder(sum[FL_CHEST_LEAN] - sum[FL_TORSO_LEAN], 2 * FL_PI);
    for (int i = 0, count = roles->spine.count; i < count; i++)
        lean(&last, roles->spine.at[i],
             sum[FL_TORSO_LEAN] + arch * (count > 1 ? i / (count - 1.0) : 0.5));
    for (int i = 0; i < roles->neck.count; i++)
        lean(&last, roles->neck.at[i], sum[FL_NECK_LEAN]);
    lean(&last, roles->head, sum[FL_HEAD_LEAN]);
}

// The angles are the avatar's and the lengths the actor's own.
static void play_arm(const fl_enactment *it, const fl_performance *take, int side,
                     const double *values) {
    const fl_arm *arm = &it->roles->arms[take->arms[side]];
    const int wrist = take->wrists[side];
    const double hold = it->profile * values[FL_ARM_HOLD];
    turn(it, arm->shoulder, it->profile * values[FL_COLLAR_TURN]);
    if (hold == 0)
        return;
    const fl_vec2 elbow = joint_at(it, arm->lower);
    const fl_vec2 upper = fl_sub(elbow, joint_at(it, arm->upper)),
                  lower = fl_sub(joint_at(it, wrist), elbow);
    const double own = remainder(fl_angle(upper) - take->shadow.middles[side], 2 * FL_PI);
    const double swing = hold * (values[FL_ARM_SWING] - own);
    const double bend = hold * (values[FL_ARM_BEND] - fl_angle_between(upper, lower));
    turn(it, arm->upper, swing);
    turn(it, arm->lower, bend);
    turn(it, wrist, hold * values[FL_HAND_BEND]);
    if (fl_arm_wrist(it->setup->rig, arm) >= 0)
        return;
    // A hand that does not hang from the forearm must be brought along.
    const fl_vec2 to = fl_add(joint_at(it, arm->lower), fl_rotate(lower, swing + bend));
    turn(it, wrist, swing + bend);
    fl_steer_move(&it->steering, wrist, fl_apply(plane_of(it), fl_sub(to, joint_at(it, wrist))));
}

void fl_puppeteer_body(const fl_actor *actor, double t, const fl_enactment *it) {
    double values[FL_SHADOW_CHANNELS];
    if (actor->take_count == 0)
        return;
    gather(actor, t, values);
    play_trunk(actor, it, values);
    for (int i = 0; i < actor->take_count; i++) {
        const fl_performance *take = &actor->takes[i];
        const bool playing = fl_shadow_at(&take->shadow, t - take->t, values);
        for (int side = 0; playing && side < 2; side++)
            if (take->arms[side] >= 0)
                play_arm(it, take, side, &values[(ptrdiff_t)side * FL_RIGHT_ARM]);
    }
}
