#include "puppetry/avatar.h"

#include "core/names.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
const char *const fl_avatar_names[FL_AVATAR_IDS] = {
    "mPelvis", "mSpine1", "mSpine2", "mTorso", "mSpine3", "mSpine4", "mChest", "mNeck", "mHead",
    "mSkull", "mEyeRight", "mEyeLeft", "mFaceRoot", "mFaceEyeAltRight", "mFaceEyeAltLeft",
    "mFaceForeheadLeft", "mFaceForeheadRight", "mFaceEyebrowOuterLeft", "mFaceEyebrowCenterLeft",
    "mFaceEyebrowInnerLeft", "mFaceEyebrowOuterRight", "mFaceEyebrowCenterRight",
    "mFaceEyebrowInnerRight", "mFaceEyeLidUpperLeft", "mFaceEyeLidLowerLeft",
    "mFaceEyeLidUpperRight", "mFaceEyeLidLowerRight", "mFaceEar1Left", "mFaceEar2Left",
    "mFaceEar1Right", "mFaceEar2Right", "mFaceNoseLeft", "mFaceNoseCenter", "mFaceNoseRight",
    "mFaceCheekLowerLeft", "mFaceCheekUpperLeft", "mFaceCheekLowerRight", "mFaceCheekUpperRight",
    "mFaceJaw", "mFaceChin", "mFaceTeethLower", "mFaceLipLowerLeft", "mFaceLipLowerRight",
    "mFaceLipLowerCenter", "mFaceTongueBase", "mFaceTongueTip", "mFaceJawShaper",
    "mFaceForeheadCenter", "mFaceNoseBase", "mFaceTeethUpper", "mFaceLipUpperLeft",
    "mFaceLipUpperRight", "mFaceLipCornerLeft", "mFaceLipCornerRight", "mFaceLipUpperCenter",
    "mFaceEyecornerInnerLeft", "mFaceEyecornerInnerRight", "mFaceNoseBridge", "mCollarLeft",
    "mShoulderLeft", "mElbowLeft", "mWristLeft", "mHandMiddle1Left", "mHandMiddle2Left",
    "mHandMiddle3Left", "mHandIndex1Left", "mHandIndex2Left", "mHandIndex3Left", "mHandRing1Left",
    "mHandRing2Left", "mHandRing3Left", "mHandPinky1Left", "mHandPinky2Left", "mHandPinky3Left",
    "mHandThumb1Left", "mHandThumb2Left", "mHandThumb3Left", "mCollarRight", "mShoulderRight",
    "mElbowRight", "mWristRight", "mHandMiddle1Right", "mHandMiddle2Right", "mHandMiddle3Right",
    "mHandIndex1Right", "mHandIndex2Right", "mHandIndex3Right", "mHandRing1Right",
    "mHandRing2Right", "mHandRing3Right", "mHandPinky1Right", "mHandPinky2Right",
    "mHandPinky3Right", "mHandThumb1Right", "mHandThumb2Right", "mHandThumb3Right", "mWingsRoot",
    "mWing1Left", "mWing2Left", "mWing3Left", "mWing4Left", "mWing4FanLeft", "mWing1Right",
    "mWing2Right", "mWing3Right", "mWing4Right", "mWing4FanRight", "mHipRight", "mKneeRight",
    "mAnkleRight", "mFootRight", "mToeRight", "mHipLeft", "mKneeLeft", "mAnkleLeft", "mFootLeft",
    "mToeLeft", "mTail1", "mTail2", "mTail3", "mTail4", "mTail5", "mTail6", "mGroin",
    "mHindLimbsRoot", "mHindLimb1Left", "mHindLimb2Left", "mHindLimb3Left", "mHindLimb4Left",
    "mHindLimb1Right", "mHindLimb2Right", "mHindLimb3Right", "mHindLimb4Right",
};
// clang-format on

// The limits that the viewer has in its code.
static const fl_joint_limit torso = {{0, 0, 1}, .cone = 0.9, .twist = {-0.9, 0.9}};
static const fl_joint_limit chest = {{0, 0, 1}, .cone = 3.6, .twist = {-3.6, 3.6}};
static const fl_joint_limit neck = {{0, 0, 1}, .cone = 45, .twist = {-45, 45}};
static const fl_joint_limit collar = {{-0.021, 0.085, 0.165}, .cone = 9, .twist = {-18, 18}};
static const fl_joint_limit shoulder = {{0, 1, 0}, .cone = 90, .twist = {-72, 103}};
static const fl_joint_limit elbow = {
    {0, 1, 0}, .hinge = {0, 0, 1}, .bend = {-157.5, 0}, .twist = {-45, 135}};
static const fl_joint_limit wrist = {{0, 1, 0}, .cone = 45, .twist = {-2.9, 2.9}};

const fl_joint fl_joints[FL_JOINT_COUNT] = {
    {0, -1, {0, 0, 0}, {0, 0, 0.084}, NULL},
    {3, FL_PELVIS, {0, 0, 0.084}, {-0.015, 0, 0.205}, &torso},
    {6, FL_TORSO, {-0.015, 0, 0.205}, {-0.01, 0, 0.25}, &chest},
    {7, FL_CHEST, {-0.01, 0, 0.251}, {0, 0, 0.077}, &neck},
    {8, FL_NECK, {0, 0, 0.076}, {0, 0, 0.079}, &neck},

    {58, FL_CHEST, {-0.021, 0.085, 0.165}, {0, 0.079, 0}, &collar},
    {59, FL_COLLAR, {0, 0.079, 0}, {0, 0.247, 0}, &shoulder},
    {60, FL_SHOULDER, {0, 0.248, 0}, {0, 0.205, 0}, &elbow},
    {61, FL_ELBOW, {0, 0.205, 0}, {0, 0.06, 0}, &wrist},
    {112, FL_PELVIS, {0.034, 0.127, -0.041}, {-0.001, -0.046, -0.491}, NULL},
    {113, FL_HIP, {-0.001, -0.046, -0.491}, {-0.029, 0.001, -0.469}, NULL},
    {114, FL_KNEE, {-0.029, 0.001, -0.468}, {0.112, 0, -0.061}, NULL},
    {115, FL_ANKLE, {0.112, 0, -0.061}, {0.105, 0.008, 0.001}, NULL},

    {77, FL_CHEST, {-0.021, -0.085, 0.165}, {0, -0.079, 0}, &collar},
    {78, FL_RIGHT + FL_COLLAR, {0, -0.079, 0}, {0, -0.247, 0}, &shoulder},
    {79, FL_RIGHT + FL_SHOULDER, {0, -0.248, 0}, {0, -0.205, 0}, &elbow},
    {80, FL_RIGHT + FL_ELBOW, {0, -0.205, 0}, {0, -0.06, 0}, &wrist},
    {107, FL_PELVIS, {0.034, -0.127, -0.041}, {-0.001, 0.046, -0.491}, NULL},
    {108, FL_RIGHT + FL_HIP, {-0.001, 0.046, -0.491}, {-0.029, -0.001, -0.469}, NULL},
    {109, FL_RIGHT + FL_KNEE, {-0.029, -0.001, -0.468}, {0.112, 0, -0.061}, NULL},
    {110, FL_RIGHT + FL_ANKLE, {0.112, 0, -0.061}, {0.105, -0.008, 0.001}, NULL},
};

int fl_avatar_id(const char *key) {
    if (!*key || key[strspn(key, "0123456789")])
        return fl_names_find(FL_TABLE(fl_avatar_names), key);
    const long id = strtol(key, NULL, 10);
    return id < FL_AVATAR_IDS ? (int)id : -1;
}

static const double degree = FL_PI / 180;

// Outside its range, an angle goes to the end that is nearer round the circle.
static double confine(double angle, const double range[2], double slack) {
    const double middle = (range[0] + range[1]) / 2 * degree;
    const double half = fl_lerp((range[1] - range[0]) / 2 * degree, FL_PI, slack);
    return middle + fl_clamp(remainder(angle - middle, 2 * FL_PI), -half, half);
}

static fl_quat confine_left(const fl_joint_limit *limit, fl_quat turn, double slack) {
    const fl_vec3 axis = fl_direction_of(limit->axis), along = fl_quat_apply(turn, axis);
    const double twist = fl_quat_twist(turn, axis);
    fl_quat swing;
    if (limit->cone > 0) {
        const fl_vec3 normal = fl_cross3(axis, along);
        const double angle = atan2(fl_length3(normal), fl_dot3(axis, along));
        swing = fl_quat_about(fl_direction_of(normal),
                              fmin(angle, fl_lerp(limit->cone * degree, FL_PI, slack)));
    } else {
        const double bend = fl_angle_about(limit->hinge, axis, along);
        swing = fl_quat_mix(fl_quat_about(limit->hinge, confine(bend, limit->bend, slack)),
                            fl_quat_arc(axis, along), slack);
    }
    return fl_quat_unit(
        fl_quat_times(swing, fl_quat_about(axis, confine(twist, limit->twist, slack))));
}

fl_quat fl_joint_confine(int joint, fl_quat turn, double slack) {
    const fl_joint_limit *limit = fl_joints[joint].limit;
    if (!limit || slack >= 1)
        return turn;
    return fl_joint_is_right(joint)
               ? fl_quat_mirror(confine_left(limit, fl_quat_mirror(turn), slack))
               : confine_left(limit, turn, slack);
}
