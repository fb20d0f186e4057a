// One finished frame, as plain data for painting, printing and proof.
#ifndef FL_FRAME_FRAME_H
#define FL_FRAME_FRAME_H

#include "core/ground.h"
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
    int end; // the bone whose origin is that end, or -1 for the tip of `lower`
} fl_foot_frame;

// The lengths that the clips and the rig's own constraints ask of one bone, or NAN where it is
// theirs, or the planner's, to change.
typedef struct fl_asked {
    double length; // from its origin to its tip
    double offset; // from its parent's origin to its own
} fl_asked;

// In the frame of its cue: where a hand should be.
typedef struct fl_hand_frame {
    bool cued;
    fl_vec2 target;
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
    fl_vec3 root;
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
    fl_actor_frame *actors;
    int actor_count;
} fl_frame;

// How high a point is above the ground that one of an actor's legs stands on.
static inline double fl_height_above(const fl_frame *frame, const fl_foot_frame *foot, fl_vec2 at) {
    return at.y - fl_ground_at(frame->ground, at.x) - foot->depth;
}

#endif
