// A creature as data: its body plan and its temperament. Points are in the drawn pose: x forward, y
// up from the ground, z to its left; in world units.
#ifndef FL_CREATURE_PLAN_H
#define FL_CREATURE_PLAN_H

#include "frame/frame.h"
#include "gait/body.h"
#include "motor/dangle.h"

typedef enum fl_channel {
    FL_CHANNEL_SPEED,
    FL_CHANNEL_FOLLOW,
    FL_CHANNEL_HEADING,
    FL_CHANNEL_LEAN,
    FL_CHANNEL_HEAD,
    FL_CHANNEL_BOB,
    FL_CHANNEL_SQUASH,
    FL_CHANNEL_DANGLE,
    FL_CHANNEL_FOOT,
    FL_CHANNEL_COUNT,
} fl_channel;

extern const char *const fl_channel_names[FL_CHANNEL_COUNT];
extern const char *const fl_humour_names[FL_HUMOURS];

typedef struct fl_temperament {
    const char *name;
    fl_temper tempers[FL_CHANNEL_COUNT];
    double amounts[FL_CHANNEL_COUNT]; // how much shows, from FL_CHANNEL_LEAN on
} fl_temperament;

// The first is the default.
extern const fl_temperament fl_temperaments[3];

// A run of bones, each the parent of the next.
typedef struct fl_chain {
    const char *name;
    int side; // 1 or -1 for the left or right of a mirrored pair, else 0
    int first, count;
} fl_chain;

typedef struct fl_creature_leg {
    fl_chain chain;                      // hip, knee, ankle if it has one, foot, toe
    fl_vec3 hip, knee, ankle, foot, toe; // with no ankle, that is at the foot
    fl_vec3 bend;                        // the way that the knee points
    double stagger;                      // how far ahead of its home it stands, facing right
    int group;                           // or -1
    // Worked out from those.
    double upper, lower;
    fl_vec2 pastern; // from foot to ankle: toward the hip, and toward the bend
    double reach;    // from hip to foot, with the knee straight
} fl_creature_leg;

typedef struct fl_creature_dangly {
    fl_chain chain;
    int parent; // a bone
    fl_vec3 points[FL_MAX_DANGLE_POINTS];
    fl_vec3 aloft[FL_MAX_DANGLE_POINTS];             // its rest in a jump
    fl_vec3 moods[FL_HUMOURS][FL_MAX_DANGLE_POINTS]; // its rest in each, if it is `moved` by it
    bool moved[FL_HUMOURS];
    double beat;    // Hz, between the two or through its stroke; or 0
    fl_vec2 stroke; // a wing's lowest and highest roll outward, in radians; else both 0
    double grow;    // the size that it is drawn at when aloft
    double sway;    // radians each way, as it idles
    fl_dangle_def def;
} fl_creature_dangly;

typedef struct fl_creature {
    fl_vec3 centre;
    bool has_head;
    fl_vec3 neck, head;
    fl_creature_leg *legs;
    fl_creature_dangly *danglies;
    int leg_count, dangly_count;
    double bob, squash;
    double cheat;          // radians that its head turns toward the camera, in profile
    double soar;           // radians that it tips forward in a long flight; 0 if it only jumps
    double heading_offset; // radians to its right of the way that it travels
    double heading;        // at first, in radians from +x toward +z; NAN for the way it first goes
    fl_temperament temperament;
    // Worked out from those.
    fl_rig rig; // names its joints, for all that addresses bones
    fl_affine3 *drawn;
    fl_asked *lengths;
    fl_form form;
} fl_creature;

// Its rig's events.
enum { FL_EVENT_TAKE_OFF, FL_EVENT_LANDING, FL_CREATURE_EVENTS };

// The bones of the trunk. The last two are there only with a head.
enum { FL_BONE_BODY, FL_BONE_NECK, FL_BONE_HEAD };

static inline bool fl_has_ankle(const fl_creature_leg *leg) {
    return fl_distance3(leg->ankle, leg->foot) > 0;
}

static inline int fl_foot_bone(const fl_creature_leg *leg) {
    return leg->chain.first + leg->chain.count - 2;
}

// Where a foot stands at rest.
static inline fl_vec3 fl_leg_home(const fl_creature_leg *leg) {
    return (fl_vec3){leg->foot.x, 0, leg->foot.z};
}

static inline fl_vec3 fl_hip_at(const fl_creature *creature, int leg, const fl_affine3 *trunk) {
    return fl_to_world3(trunk, fl_sub3(creature->legs[leg].hip, creature->centre));
}

// Works out a leg's lengths from its points and its bend.
void fl_measure_leg(fl_creature_leg *leg);
// The frames of a leg's bones, from its hip, knee, ankle, foot and toe. `across` is at right angles
// to the plane that it bends in, and `sole` is the foot's own rotation.
void fl_leg_frames(const fl_creature_leg *leg, const fl_vec3 joints[5], fl_vec3 across,
                   fl_mat3 sole, fl_affine3 *out);
// The length that scales its strides and speeds: less than its legs' if they have little to spare.
double fl_stride_scale(const fl_creature *creature);
// Seats each leg by where its foot stands.
void fl_place_legs(const fl_creature *creature, fl_leg_place *places);
// Makes its bones, and the roles that name them.
bool fl_build_skeleton(fl_creature *creature, fl_roles *roles, fl_arena *arena, fl_error *err);

#endif
