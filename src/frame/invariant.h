// What a film promises, as plain data: the rules that proof holds its frames to.
#ifndef FL_FRAME_INVARIANT_H
#define FL_FRAME_INVARIANT_H

#include "core/file.h"
#include "frame/sound.h"
#include "rig/rig.h"

// A file that a scene was loaded from.
typedef struct fl_input {
    const char *path;
    const char *alias; // what proof calls a stock file, wherever it is installed; else NULL
    char sha256[65];   // empty for pictures, which no pose depends on
} fl_input;

typedef enum fl_check {
    FL_CHECK_BONE_LENGTH,
    FL_CHECK_FOOT_SKATE,
    FL_CHECK_FLOOR,
    FL_CHECK_REACH,
    FL_CHECK_STRETCH,
    FL_CHECK_JOINT_JUMP,
    FL_CHECK_LOOP_SEAM,
    FL_CHECK_ABOVE,
    FL_CHECK_OVERLAP,
    FL_CHECK_ONSET,
    FL_CHECK_LEVEL,
    FL_CHECK_COUNT,
    FL_POSE_CHECKS = FL_CHECK_OVERLAP,      // these read poses, and the rest pixels or sound
    FL_DEFAULT_CHECKS = FL_CHECK_REACH + 1, // these run for every actor
} fl_check;

extern const char *const fl_check_names[FL_CHECK_COUNT];

typedef enum fl_severity { FL_SEVERITY_FAIL, FL_SEVERITY_WARN, FL_SEVERITY_OFF } fl_severity;

typedef struct fl_limit {
    bool given;
    double value;
    bool percent; // of H, or for the two length checks of the bone's length; else world units
} fl_limit;

// A point for `above`: a bone's origin or tip, or a fixed place when `bone` is -1.
typedef struct fl_probe {
    int actor, bone;
    bool tip;
    fl_vec2 at;
} fl_probe;

// One rule for one actor.
typedef struct fl_invariant {
    fl_check check;
    int actor;
    const char *id; // its author's name for it, or NULL
    fl_limit max, min;
    double from, to;   // seconds; infinite when open
    const bool *bones; // which count, one flag a bone; NULL for the check's own choice
    const char *scope; // `from`, `to`, `bones`, `a` and `b` in words; empty when it has none
    fl_listing clips;  // globs; empty for every clip
    fl_severity severity;
    bool optional;    // it is written for many films, and its clips may play in none
    double reference; // `stretch`: the time to compare with, or NAN for the setup pose
    fl_probe a, b;
} fl_invariant;

// Some of an actor's pixels.
typedef struct fl_cutout {
    int actor;         // or -1 for none
    const bool *slots; // one flag a slot; NULL for all
} fl_cutout;

// One rule about the film's output: its pixels or its sound.
typedef struct fl_output_rule {
    fl_check check;
    const char *id, *scope; // as in fl_invariant
    fl_severity severity;
    double from, to; // seconds; infinite when open
    double min, max; // pixels, seconds or dBFS; infinite when open
    fl_cutout who;
    fl_cutout other;      // overlap: `with`; onset: what it must move before
    double after, before; // onset: times that it must fall strictly between
    double threshold;     // onset: in world units
    fl_bus bus;           // level
} fl_output_rule;

// A row of earlier proof.
typedef struct fl_precedent {
    const char *id;
    bool measured;
    const char *input;
    double value, limit;
} fl_precedent;

typedef struct fl_precedents {
    fl_precedent *rows;
    int count;
} fl_precedents;

// Whether a name matches any of the globs. `*` matches slashes too.
bool fl_globs_match(fl_listing globs, const char *name);

#endif
