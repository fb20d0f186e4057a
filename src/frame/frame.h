// One finished frame, as plain data for painting, printing and proof.
#ifndef FL_FRAME_FRAME_H
#define FL_FRAME_FRAME_H

#include "core/ground.h"
#include "frame/form.h"
#include "rig/roles.h"

// What does not change about an actor.
typedef struct fl_figure {
    const char *name;
    fl_outfit outfit;
    fl_roles roles;
    double height;     // H, in world units
    fl_vec2 extent;    // of what shows in the setup pose, in world units
    double leg_length; // the mean reach of its legs, in world units; half of H if it has none
    double *lengths;   // of each bone in the setup pose, in world units
} fl_figure;

typedef enum fl_footing {
    FL_FOOTING_CLIP,     // only clips drive the leg
    FL_FOOTING_HELD,     // the planner has all of it
    FL_FOOTING_RELEASED, // the planner would, but a clip keys its IK mix below 1
} fl_footing;

typedef struct fl_foot_frame {
    fl_footing footing;
    double depth; // of its ground above the ground line
    // While it is held on the ground: where its foot bone, and the end of its two bones, were sent.
    bool planted;
    fl_vec2 target, end_target;
    double target_z, end_z; // a creature's
    int end;                // the bone whose origin is that end, or -1 for the tip of `lower`
} fl_foot_frame;

// The lengths that the clips and the rig's own constraints ask of one bone, or NAN where it is
// theirs, or the planner's, to change.
typedef struct fl_asked {
    double length; // from its origin to its tip
    double offset; // from its parent's origin to its own
} fl_asked;

typedef struct fl_hand_frame {
    bool cued; // this is the frame in which it should be on `target`
    fl_vec2 target;
    double dangle; // radians by which what it holds has swung
} fl_hand_frame;

typedef struct fl_event_frame {
    const char *name;
    double time;
    const fl_event *event; // NULL for a touch-down
    double volume, balance;
    int leg; // of a touch-down
} fl_event_frame;

typedef struct fl_actor_frame {
    const fl_figure *figure;
    const fl_pose *pose;
    const fl_shown_form *shape; // a creature's, of which `pose` is the side view; else NULL
    fl_vec3 root;
    double faded;     // 0 if it shows in full, 1 if it is hidden
    bool airborne;    // on purpose: lifted, or playing an `airborne` entry
    bool leaves_feet; // it plays an `airborne` entry, in which the legs are left alone
    fl_foot_frame feet[FL_MAX_LEGS];
    fl_hand_frame hands[FL_ARMS];
    const fl_asked *asked;  // one a bone, if the stage was told to ask
    const char **clips;     // those that are playing
    fl_event_frame *events; // fired since the frame before
    int clip_count, event_count;
} fl_actor_frame;

typedef struct fl_frame {
    int index;
    double time;
    const fl_ground *ground;
    bool follows_cut; // so nothing carries over from the frame before
    double rake;      // the sine of the camera's pitch
    fl_actor_frame *actors;
    int actor_count;
} fl_frame;

static inline bool fl_is_hidden(const fl_actor_frame *actor) {
    return actor->faded >= 1;
}

// A point fixed in a bone. Flat actors are measured in their own plane, at z = 0.
static inline fl_vec3 fl_bone_point(const fl_actor_frame *actor, int bone, fl_vec2 at) {
    return actor->shape ? fl_to_world3(&actor->shape->joints[bone], fl_with_z(at, 0))
                        : fl_with_z(fl_to_world(&actor->pose->world[bone], at), 0);
}

static inline fl_vec3 fl_joint_at(const fl_actor_frame *actor, int bone) {
    return actor->shape ? actor->shape->joints[bone].p : fl_with_z(actor->pose->world[bone].p, 0);
}

static inline fl_vec3 fl_tip_at(const fl_actor_frame *actor, int bone) {
    return fl_bone_point(actor, bone, (fl_vec2){actor->pose->rig->bones[bone].length, 0});
}

static inline fl_vec3 fl_sole_point_at(const fl_actor_frame *actor, const fl_sole_point *point) {
    return fl_bone_point(actor, point->bone, point->at);
}

static inline double fl_bone_length(const fl_actor_frame *actor, int bone) {
    return actor->shape ? fl_distance3(fl_joint_at(actor, bone), fl_tip_at(actor, bone))
                        : fl_pose_length(actor->pose, bone);
}

// Where such a point shows.
static inline fl_vec2 fl_seen_at(const fl_frame *frame, const fl_actor_frame *actor, fl_vec3 at) {
    return fl_project(fl_with_z(fl_xy(at), actor->shape ? at.z : actor->root.z), frame->rake);
}

// How high a point is above the ground that one of an actor's legs stands on.
static inline double fl_height_above(const fl_frame *frame, const fl_foot_frame *foot, fl_vec2 at) {
    return at.y - fl_ground_at(frame->ground, at.x) - foot->depth;
}

#endif
