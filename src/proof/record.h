// What proof has found, as plain data that outlives the scenes that it came from.
#ifndef FL_PROOF_RECORD_H
#define FL_PROOF_RECORD_H

#include "core/rate.h"
#include "frame/invariant.h"

typedef enum fl_verdict {
    FL_VERDICT_PASS,
    FL_VERDICT_WARN,
    FL_VERDICT_FAIL,
    FL_VERDICT_UNMEASURED,
    FL_VERDICT_ERROR,
    FL_VERDICT_COUNT,
} fl_verdict;

extern const char *const fl_verdict_names[FL_VERDICT_COUNT];

// The sample that came nearest to a limit, or went furthest past it. World units, unless its
// check has a unit of its own.
typedef struct fl_finding {
    double value, limit;
    bool is_minimum; // the limit is a `min`
    int frame;
    double time;
    const char *bone; // or NULL
} fl_finding;

// One invariant's verdict for one actor.
typedef struct fl_row {
    const char *id, *who;
    const char *detail; // of a row about pixels or sound: its id or scope, perhaps empty
    int actor;          // in its trial, or -1 when `who` is a bus
    fl_check check;
    fl_verdict verdict;
    const char *reason; // or NULL
    bool declared;
    bool fails;   // the run
    bool excused; // by a baseline
    int samples;
    fl_finding worst; // if there are samples
    double low, high; // of all the samples
    double height;    // H
    // foot-skate and reach: the share of samples that were not left out.
    double counted;
    double slip_p99, slip_max; // foot-skate: in one frame
    fl_bytes picture;          // a PNG of the worst frame, if one was asked for
} fl_row;

typedef struct fl_contact {
    int first, last; // frames
    double slip;
    fl_vec3 heel, toe; // the sole's ends as it landed, on the ground's own measure
} fl_contact;

typedef struct fl_foot_record {
    const char *bone;
    float *heights; // of the lowest sole point above its ground, for each frame
    float *slips;   // since the frame before; NAN out of contact
    fl_contact *contacts;
    int contact_count;
    double speed; // a bare cycle's, by this foot alone
} fl_foot_record;

typedef struct fl_actor_record {
    const char *name;
    double height;
    const char *roles; // as JSON
    bool guessed;
    const char *doubt;
    fl_foot_record *feet;
    int foot_count;
    double air;         // seconds with no foot in contact
    double depth;       // the furthest below the ground that any sole goes
    fl_finding stretch; // the greatest change from a setup length, as a share of it
    fl_finding seam;    // the widest among its looping clips, or of a bare one
} fl_actor_record;

// How the ground is taken to move under a bare clip. World units and seconds.
typedef struct fl_treadmill {
    double speed;  // of the actor over the ground, toward +x
    double travel; // what the clip itself covers of that in one period
    double period;
    bool closes;
} fl_treadmill;

// One run through a score, or through one clip of a bare rig.
typedef struct fl_trial {
    const char *clip; // or NULL
    bool bare;
    fl_treadmill treadmill;
    fl_rate rate;
    int frame_count; // a cycle is played twice over to see whole contacts; this counts both
    int own_frames;  // those of its first play
    fl_actor_record *actors;
    fl_row *rows;
    int actor_count, row_count;
    const struct fl_levels *levels; // NULL if it is silent, or was not listened to
    struct fl_trace *trace;         // NULL if its pixels were not measured
} fl_trial;

// One input: a score or a bare rig.
typedef struct fl_subject {
    const char *label; // its name in reports, which is never an absolute path
    const char *path;  // as it was given
    const char *error; // why it could not be checked, or NULL
    int warnings;      // from loading it
    fl_input *inputs;  // their paths are labels too
    fl_trial *trials;
    int input_count, trial_count;
} fl_subject;

typedef struct fl_report {
    fl_subject *subjects;
    int count;
    bool strict;         // warnings fail too
    const char *options; // to repeat in a `still` command so that it shows the same frames
} fl_report;

// Visits each row of a report, with its subject and trial.
typedef struct fl_row_cursor {
    const fl_subject *subject;
    const fl_trial *trial;
    fl_row *row;
    int s, t, r;
} fl_row_cursor;

// Appends a row that has only its id, `who` and check; or returns NULL. The id is
// label[:clip]:who:check[:detail], numbered if need be. `who` must last as long as the trial.
fl_row *fl_trial_add_row(fl_trial *trial, const char *label, const char *who, fl_check check,
                         const char *detail, fl_arena *arena, fl_error *err);

// Start with a zeroed cursor.
bool fl_report_next(const fl_report *report, fl_row_cursor *at);
bool fl_row_fails(const fl_report *report, const fl_row *row);
bool fl_report_ok(const fl_report *report);
// A report of one of its subjects.
fl_report fl_report_only(const fl_report *report, int subject);

// The distance that the ground has moved under a bare clip by time `t`.
double fl_treadmill_at(const fl_treadmill *treadmill, double t);
// Rounds a length to about a millionth of H, so that proof diffs cleanly.
double fl_round_for(double value, double height);

#endif
