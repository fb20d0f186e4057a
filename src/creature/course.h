// The two bodies over the ground: the logical one, and the channels of the visible one that the
// feet must know ahead of time. They run on the fixed clock, and may be read at any time in any
// order.
#ifndef FL_CREATURE_COURSE_H
#define FL_CREATURE_COURSE_H

#include "affect/affect.h"
#include "core/random.h"
#include "creature/plan.h"
#include "gait/gait.h"
#include "gait/path.h"

// From `t`, or from when it next stands still, it turns its front to a heading. One that comes with
// a jump holds through it.
typedef struct fl_about_turn {
    double t, heading;
} fl_about_turn;

// What a creature is asked to do. All that it points to must outlive the creature's performance.
typedef struct fl_errand {
    const fl_creature *creature;
    const fl_figure *figure;
    const fl_ground *ground;
    const fl_path *path;
    bool sprung; // the path's speed is already
    fl_gait_def gait;
    double origin;  // the film's time when the creature's own clock, and its path's, is 0
    double heading; // then; NAN for the way it first goes
    double duration;
    fl_random random;
    // These three are on the film's clock. On a cue the visible body is exactly on the logical one.
    const fl_mood_track *moods;
    const double *cues;
    const fl_about_turn *facings;
    int cue_count, facing_count;
    // Says whether it has something to look at, and where. Must be a pure function of time.
    bool (*gaze)(const void *context, double t, fl_vec3 *at);
    const void *context;
} fl_errand;

// Headings are radians from +x toward +z, and continuous.
typedef struct fl_course_point {
    fl_vec3 logical, visible; // with no height
    double aim, heading;      // of the one and of the other
    fl_vec3 lean;             // level; how far its up tips for each unit of height
    double speed;
} fl_course_point;

enum { FL_HEADING_TICKS = 4 };

// Gives the heading that a path asks for over so many ticks from `t`, and says whether it travels.
bool fl_travel_heading(const fl_creature *creature, const fl_figure *figure, const fl_path *path,
                       double t, double *heading);

typedef struct fl_course fl_course;

// It keeps about 250 bytes for each second.
fl_course *fl_course_new(const fl_errand *errand, fl_arena *arena, fl_error *err);
fl_course_point fl_course_at(fl_course *course, double t);

#endif
