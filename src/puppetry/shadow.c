// A flat limb cannot point at the viewer, and as a real one passes through that line its shadow
// swings half a turn in no time. No rule about one pose can mend that, so the whole performance is
// projected first, and each angle is then smoothed just where it is in doubt.
#include "puppetry/shadow.h"

#include "puppetry/posing.h"
#include "puppetry/series.h"
#include "rig/two_bone.h"

enum { RIGHT_EYE = 10, LEFT_EYE = 11, LEFT_LID = 23, RIGHT_LID = 25, JAW = 38 };
// From a wrist's id: three joints each of the middle, index, ring and little fingers.
enum { MIDDLE = 1, INDEX = 4, RING = 7, LITTLE = 10 };

// In radians and seconds: the most that is shown of a take that leaps.
static const fl_pace trunk_pace = {8, 70}, arm_pace = {9, 140}, hand_pace = {12, 180};
// In lengths of an arm: a walk, which feet can keep up with.
static const fl_pace hips_pace = {2.5, 30};

static const fl_vec3 forward = {1, 0, 0}, left = {0, 1, 0}, up = {0, 0, 1};
static const int leans[][2] = {{FL_HIPS_LEAN, FL_PELVIS},
                               {FL_TORSO_LEAN, FL_TORSO},
                               {FL_CHEST_LEAN, FL_CHEST},
                               {FL_NECK_LEAN, FL_NECK},
                               {FL_HEAD_LEAN, FL_SKULL}};

// What is kept of an arm until the whole performance has been seen.
struct arm_notes {
    float *aim, *sureness; // from shoulder to wrist
    float *side;           // above 0 if the elbow seems to fold counter-clockwise
    float *lift;           // of the upper arm from the aim
    float *hand[2];        // its direction less the forearm's
    float *length;         // of the forearm's shadow, as a share of the forearm
};

struct caster {
    fl_shadow *shadow;
    const fl_capture *capture;
    fl_vec3 right, toward; // the screen's x, and the way to the viewer
    float *sureness[FL_COUNT(leans)];
    struct arm_notes arms[2];
    fl_series series;
    float *
        rows[FL_SHADOW_CHANNELS + FL_COUNT(leans) + 2 * sizeof(struct arm_notes) / sizeof(float *)];
    int row_count;                    // every list of samples
    fl_avatar_trail body, whole_arms; // see fl_capture_pose
};

static fl_vec2 project(const struct caster *caster, fl_vec3 v) {
    return (fl_vec2){fl_dot3(v, caster->right), v.z};
}

static double wrap(double angle) {
    return remainder(angle, 2 * FL_PI);
}

static void put(const struct caster *caster, int channel, int i, double value) {
    caster->shadow->channels[channel][i] = (float)value;
}

// How far a joint that only turns has turned about an axis.
static double turn_of(const fl_capture *capture, int id, fl_vec3 axis, double t) {
    const fl_reading reading = fl_capture_read(capture, id, FL_POSED_ROTATION, t);
    return reading.weight > 0 ? reading.weight * fl_quat_twist(reading.value, axis) : 0;
}

static void cast_trunk(const struct caster *caster, const fl_avatar_pose *pose, int i, double t) {
    const fl_capture *capture = caster->capture;
    const fl_vec2 hips = fl_scale(project(caster, pose->tip[FL_PELVIS]), 1 / FL_AVATAR_ARM);
    const double moved = fmax(fl_capture_read(capture, 0, FL_POSED_OFFSET, t).weight,
                              fl_capture_read(capture, 0, FL_POSED_HEADING, t).weight);
    put(caster, FL_BODY_HOLD, i,
        fmax(moved, fl_capture_hold(capture, 0, fl_joints[FL_CHEST].id, t)));
    put(caster, FL_HEAD_HOLD, i,
        fl_capture_hold(capture, fl_joints[FL_NECK].id, fl_joints[FL_SKULL].id, t));
    put(caster, FL_HIPS_X, i, hips.x);
    put(caster, FL_HIPS_Y, i, hips.y);
    for (int k = 0; k < FL_COUNT(leans); k++) {
        const fl_vec2 axis = project(caster, fl_quat_apply(pose->world[leans[k][1]], up));
        put(caster, leans[k][0], i, atan2(-axis.x, axis.y));
        caster->sureness[k][i] = (float)fl_length(axis);
    }
    // What the head's lean does not already show of where the nose points.
    const fl_vec2 nose = fl_rotate(project(caster, fl_quat_apply(pose->world[FL_SKULL], forward)),
                                   -caster->shadow->channels[FL_HEAD_LEAN][i]);
    const fl_vec2 slide = fl_scale(fl_sub(nose, project(caster, forward)),
                                   fl_smooth(caster->sureness[FL_COUNT(leans) - 1][i], 0, 0.4));
    put(caster, FL_FACE_X, i, slide.x);
    put(caster, FL_FACE_Y, i, slide.y);
}

static void cast_face(const struct caster *caster, int i, double t) {
    const fl_capture *capture = caster->capture;
    const int eye = fl_capture_hold(capture, LEFT_EYE, LEFT_EYE, t) > 0 ? LEFT_EYE : RIGHT_EYE;
    const double lids = turn_of(capture, LEFT_LID, left, t) + turn_of(capture, RIGHT_LID, left, t);
    put(caster, FL_EYES_HOLD, i,
        fmax(fl_capture_hold(capture, RIGHT_EYE, LEFT_EYE, t),
             fl_capture_hold(capture, LEFT_LID, RIGHT_LID, t)));
    put(caster, FL_EYES_X, i, sin(turn_of(capture, eye, up, t)) * caster->right.y);
    put(caster, FL_EYES_Y, i, -sin(turn_of(capture, eye, left, t)));
    put(caster, FL_LIDS_SHUT, i, fl_clamp(lids / 2 / (FL_PI / 4), 0, 1));
    put(caster, FL_JAW_HOLD, i, fl_capture_read(capture, JAW, FL_POSED_ROTATION, t).weight);
    put(caster, FL_JAW_OPEN, i, fmax(turn_of(capture, JAW, left, t), 0));
}

static double curl_of(const fl_capture *capture, int finger, int arm, double t) {
    double curl = 0;
    for (int id = finger; id < finger + 3; id++)
        curl += turn_of(capture, id, fl_scale3(forward, arm ? 1 : -1), t);
    return curl;
}

static void cast_fingers(const struct caster *caster, int arm, int i, double t) {
    const fl_capture *capture = caster->capture;
    const int wrist = fl_joints[FL_WRIST + arm * FL_RIGHT].id, at = arm * FL_RIGHT_ARM;
    put(caster, at + FL_FINGERS_HOLD, i,
        fl_capture_hold(capture, wrist + MIDDLE, wrist + LITTLE + 2, t));
    put(caster, at + FL_INDEX_CURL, i, curl_of(capture, wrist + INDEX, arm, t));
    put(caster, at + FL_OTHERS_CURL, i,
        (curl_of(capture, wrist + MIDDLE, arm, t) + curl_of(capture, wrist + RING, arm, t) +
         curl_of(capture, wrist + LITTLE, arm, t)) /
            3);
}

// A collar's rise is a shrug from any side, but it shows as a turn only from the front or back.
static void cast_collar(const struct caster *caster, const fl_avatar_pose *pose, int arm, int i) {
    const fl_vec3 bone =
        fl_quat_apply(pose->local[FL_COLLAR + arm * FL_RIGHT], fl_scale3(left, arm ? -1 : 1));
    put(caster, arm * FL_RIGHT_ARM + FL_COLLAR_TURN, i,
        asin(fl_clamp(bone.z, -1, 1)) * (arm ? -1 : 1) * caster->right.y);
}

// A straight arm stays straight. A bent one bends further, to put its wrist where the shadow's is.
static void cast_arm(const struct caster *caster, const fl_avatar_pose *pose, int arm, int i) {
    const struct arm_notes *notes = &caster->arms[arm];
    const int shoulder = FL_SHOULDER + arm * FL_RIGHT;
    const fl_vec3 upper = fl_sub3(pose->tip[shoulder + 1], pose->tip[shoulder]);
    const fl_vec3 lower = fl_sub3(pose->tip[shoulder + 2], pose->tip[shoulder + 1]);
    const double a = fl_length3(upper), b = fl_length3(lower), whole = fmax(a + b, 1e-9);
    const fl_vec2 reach = project(caster, fl_add3(upper, lower));
    const double bent = atan2(fl_length3(fl_cross3(upper, lower)), fl_dot3(upper, lower));
    const double folded = fmin(fl_two_bone_bend(a, b, fl_length(reach)), fmax(bent, 2.4));
    const double bend = fl_lerp(bent, folded, fl_smooth(bent, 0.15, 1.1));
    put(caster, arm * FL_RIGHT_ARM + FL_ARM_BEND, i, bend);
    notes->lift[i] = (float)atan2(b * sin(bend), a + b * cos(bend));
    // With nothing to choose between directions, it hangs.
    const double sureness = fl_length(reach) / whole;
    notes->aim[i] =
        (float)atan2(reach.y / whole - 0.1 * (1 - fl_smooth(sureness, 0, 0.2)), reach.x / whole);
    notes->sureness[i] = (float)sureness;

    // Seen edge on, an elbow goes down and away from the body.
    const fl_vec3 hinge =
        fl_add3(fl_cross3(fl_direction_of(upper), fl_direction_of(lower)),
                fl_quat_apply(pose->world[shoulder], fl_scale3(up, arm ? 0.02 : -0.02)));
    const fl_vec2 usual = project(caster, (fl_vec3){-0.5, arm ? -0.5 : 0.5, -1});
    notes->side[i] = (float)(fl_dot3(fl_direction_of(hinge), caster->toward) +
                             0.2 * fl_cross(usual, reach) / whole);

    const fl_vec2 forearm = project(caster, fl_direction_of(lower));
    const fl_vec2 hand =
        project(caster, fl_direction_of(fl_sub3(pose->end[shoulder + 2], pose->tip[shoulder + 2])));
    notes->hand[0][i] = (float)(hand.x - forearm.x);
    notes->hand[1][i] = (float)(hand.y - forearm.y);
    notes->length[i] = (float)fl_length(forearm);
}

static void cast_moment(struct caster *caster, int i) {
    const double t = (double)i / FL_SERIES_RATE, dt = 1.0 / FL_SERIES_RATE;
    fl_capture_pose(caster->capture, t, dt, false, &caster->body);
    cast_trunk(caster, &caster->body.pose, i, t);
    cast_face(caster, i, t);
    bool fading = false;
    for (int arm = 0; arm < 2; arm++) {
        const double hold = fl_capture_arm_hold(caster->capture, arm * FL_RIGHT, t);
        put(caster, arm * FL_RIGHT_ARM + FL_ARM_HOLD, i, hold);
        cast_collar(caster, &caster->body.pose, arm, i);
        cast_fingers(caster, arm, i, t);
        fading = fading || (hold > 0 && hold < 1);
    }
    if (fading)
        fl_capture_pose(caster->capture, t, dt, true, &caster->whole_arms);
    else
        caster->whole_arms = caster->body;
    for (int arm = 0; arm < 2; arm++)
        cast_arm(caster, &caster->whole_arms.pose, arm, i);
}

static bool is_silent(const fl_capture *capture, int i) {
    return fl_arrivals_read(&capture->any, (double)i / FL_SERIES_RATE).weight == 0;
}

// Through a silence the avatar rests, and need not be solved again.
static void repeat_moment(struct caster *caster, int i) {
    for (int r = 0; r < caster->row_count; r++)
        caster->rows[r][i] = caster->rows[r][i - 1];
}

static void finish_trunk(const struct caster *caster) {
    const fl_series *series = &caster->series;
    float *const *channels = caster->shadow->channels;
    for (int k = 0; k < FL_COUNT(leans); k++)
        fl_steady(series, channels[leans[k][0]], caster->sureness[k]);
    fl_round_off(series, channels[FL_HIPS_X], hips_pace);
    const int solved[] = {
        FL_TORSO_LEAN, FL_CHEST_LEAN, FL_NECK_LEAN,   FL_HEAD_LEAN,
        FL_FACE_X,     FL_FACE_Y,     FL_COLLAR_TURN, FL_RIGHT_ARM + FL_COLLAR_TURN};
    for (int k = 0; k < FL_COUNT(solved); k++)
        fl_round_off(series, channels[solved[k]], trunk_pace);
}

// Where an arm is not held its samples mean nothing. They take their nearest held neighbours', so
// that the filters see no jump as it is taken up or let go.
static void fill_gaps(float *values, const float *hold, int count) {
    for (int first = 0, last = 0; first < count; first = ++last) {
        if (hold[first] > 0)
            continue;
        while (last + 1 < count && hold[last + 1] == 0)
            last++;
        for (int i = first; i <= last; i++) {
            const bool early = first > 0 && (last + 1 == count || i - first < last - i);
            values[i] = values[early ? first - 1 : fl_mini(last + 1, count - 1)];
        }
    }
}

// Each bone is paced against the screen. Paced against their parents, their speeds would add up at
// the hand, like a whip's.
static void pace_arm(const fl_series *series, float *const *channels) {
    for (int c = FL_ARM_BEND; c <= FL_HAND_BEND; c++)
        for (int i = 0; i < series->count; i++)
            channels[c][i] += channels[c - 1][i];
    for (int c = FL_ARM_SWING; c <= FL_HAND_BEND; c++)
        fl_round_off(series, channels[c], c == FL_HAND_BEND ? hand_pace : arm_pace);
    for (int c = FL_HAND_BEND; c >= FL_ARM_BEND; c--)
        for (int i = 0; i < series->count; i++)
            channels[c][i] -= channels[c - 1][i];
}

static void finish_arm(const struct caster *caster, int arm) {
    const fl_series *series = &caster->series;
    const struct arm_notes *notes = &caster->arms[arm];
    float *const *channels = caster->shadow->channels + (ptrdiff_t)arm * FL_RIGHT_ARM;
    float *upper = channels[FL_ARM_SWING], *bend = channels[FL_ARM_BEND];
    const float *hold = channels[FL_ARM_HOLD];
    float *const rows[] = {notes->aim, notes->sureness, notes->side, notes->lift, bend};
    for (int k = 0; k < FL_COUNT(rows); k++)
        fill_gaps(rows[k], hold, series->count);
    fl_steady(series, notes->aim, notes->sureness);
    fl_choose_sides(series, notes->side, hold);
    for (int i = 0; i < series->count; i++) {
        upper[i] = notes->aim[i] - notes->side[i] * notes->lift[i];
        bend[i] *= notes->side[i];
        const fl_vec2 hand =
            fl_rotate((fl_vec2){notes->hand[0][i], notes->hand[1][i]}, -upper[i] - bend[i]);
        channels[FL_HAND_BEND][i] =
            (float)atan2(hand.y, fmax(hand.x + fmaxf(notes->length[i], 0.3f), 0.25));
    }
    pace_arm(series, channels);

    const double outward = fl_sign(project(caster, (fl_vec3){1.01, arm ? -1 : 1, 0}).x);
    const double middle = caster->shadow->middles[arm] = -FL_PI / 2 + outward * FL_PI / 3;
    double turns = 0;
    for (int i = 0; i < series->count; i++) {
        // A fade goes one way round from its start to its end.
        if (i == 0 || hold[i] == 1 || hold[i - 1] == 0)
            turns = upper[i] - middle - wrap(upper[i] - middle);
        upper[i] = (float)(upper[i] - middle - turns);
    }
}

static float *add_row(struct caster *caster, fl_arena *arena, fl_error *err) {
    return caster->rows[caster->row_count++] = FL_NEW(arena, float, caster->shadow->count, err);
}

static bool make_room(struct caster *caster, fl_arena *arena, fl_arena *scratch, fl_error *err) {
    const int count = caster->shadow->count;
    for (int c = 0; c < FL_SHADOW_CHANNELS; c++)
        caster->shadow->channels[c] = add_row(caster, arena, err);
    for (int k = 0; k < FL_COUNT(leans); k++)
        caster->sureness[k] = add_row(caster, scratch, err);
    for (struct arm_notes *arm = caster->arms; arm < caster->arms + 2; arm++) {
        float **rows[] = {&arm->aim,     &arm->sureness, &arm->side,  &arm->lift,
                          &arm->hand[0], &arm->hand[1],  &arm->length};
        for (int k = 0; k < FL_COUNT(rows); k++)
            *rows[k] = add_row(caster, scratch, err);
    }
    caster->series = (fl_series){count, FL_NEW(scratch, double, 2 * count, err)};
    return err->status == FL_OK;
}

bool fl_shadow_cast(fl_shadow *shadow, const fl_capture *capture, double view, fl_arena *arena,
                    fl_error *err) {
    // A second to spare, so that the smoothing of a loop's last lap sees the next.
    *shadow = (fl_shadow){.count = (int)((capture->end + 1) * FL_SERIES_RATE),
                          .end = capture->end,
                          .period = capture->period};
    struct caster caster = {.shadow = shadow,
                            .capture = capture,
                            .right = {sin(view), cos(view), 0},
                            .toward = {cos(view), -sin(view), 0}};
    fl_arena scratch = {0};
    const bool ok = make_room(&caster, arena, &scratch, err);
    for (int i = 0; ok && i < shadow->count; i++)
        (i > 0 && is_silent(capture, i - 1) && is_silent(capture, i) ? repeat_moment
                                                                     : cast_moment)(&caster, i);
    if (ok)
        finish_trunk(&caster);
    for (int arm = 0; ok && arm < 2; arm++)
        finish_arm(&caster, arm);
    fl_arena_free(&scratch);
    return ok;
}

bool fl_shadow_at(const fl_shadow *shadow, double t, double values[FL_SHADOW_CHANNELS]) {
    if (shadow->period > 0 && t > shadow->end)
        t = shadow->end - shadow->period + fmod(t - shadow->end, shadow->period);
    if (!(t > 0 && t <= shadow->end))
        return false;
    const int i = (int)(t * FL_SERIES_RATE);
    const double share = t * FL_SERIES_RATE - i;
    for (int c = 0; c < FL_SHADOW_CHANNELS; c++) {
        const float *pair = shadow->channels[c] + i;
        // Only a swing steps this far, by a whole turn, and only while it is wholly held.
        values[c] = pair[0] + share * wrap(pair[1] - pair[0]);
    }
    for (int k = 0; k < FL_COUNT(leans); k++)
        values[leans[k][0]] = wrap(values[leans[k][0]]);
    return true;
}
