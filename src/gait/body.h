// A walking body as the planner sees it, whatever it is made of. World units; x and z are level.
#ifndef FL_GAIT_BODY_H
#define FL_GAIT_BODY_H

#include "core/arena.h"
#include "core/ground.h"
#include "core/limits.h"
#include "core/rate.h"

// One leg as the clips pose it, before any planning.
typedef struct fl_leg_pose {
    fl_vec3 hip, ankle;
    fl_vec3 end;  // of the two bones that IK solves: the ankle, or a hock above it
    fl_vec3 ball; // where the toes hinge
    fl_vec3 sole[FL_MAX_SOLE_POINTS]; // heel first
    int sole_count, foot_points;      // the points after `foot_points` are on the toes
    double reach;                     // the two bones' length
    double depth;                     // of its ground above the ground line
    double stepped, locked;           // 0 to 1: how far each kind of planning holds it
    double stance;                    // 0 to 1: how far the playing clips have it down
    double swivel;                    // 0 to 1: how far it must stay flat, to turn on its heel
    fl_vec3 carried;                  // how far the body's pitch has moved all these points
} fl_leg_pose;

// The whole body at one time, its root on the ground whatever its lift.
typedef struct fl_body {
    fl_vec3 root;
    fl_vec3 forward; // level, and of length 1
    fl_leg_pose *legs;
    double pitch; // radians about z, by which it lies along the ground
    fl_vec2 pivot;
    bool leaping;         // it is in the air, so its speed asks nothing of the legs
    double stride, tempo; // a mood's multipliers of the gait's threshold and tempo; 0 for none
} fl_body;

// Where a leg comes in the rota.
typedef struct fl_leg_place {
    int girdle; // numbered from the rear
    int seat;   // within the girdle, from 0: left before right
    int group;  // -1 to have it worked out
} fl_leg_place;

// Ticks between which the whole body is off the ground, and the planner still has its feet. A body
// whose clips can hold its legs in the air has no flights: it lets `stepped` fall to 0.
typedef struct fl_flight {
    int lift, land;
} fl_flight;

typedef struct fl_walker {
    const fl_ground *ground;
    double height;     // H
    double leg_length; // the mean reach, which scales every stride and speed
    int leg_count;
    fl_leg_place places[FL_MAX_LEGS];
    // The film's time when the planner's is 0, for messages.
    double origin;
    // Must be a pure function of time.
    void (*look)(void *context, double t, fl_body *out);
    void *context;
    fl_flight *flights; // in time order; every foot leaps with each
    int flight_count;
    bool swivels; // its feet may turn round where they stand
} fl_walker;

// The first flight that has not begun by `tick`, or their count.
int fl_next_flight(const fl_walker *walker, double tick);
// The flight that `tick` is within, or -1.
int fl_flight_at(const fl_walker *walker, double tick);

// What planning asks of one foot: a rigid motion from where it is posed.
typedef struct fl_foot_goal {
    fl_vec3 move;          // of the ankle
    double turn, toe_turn; // radians about z
    double sink;           // how far this leg would have the hips give
    bool planted;
    double deeper; // the depth of its ground, less the posed one
} fl_foot_goal;

// A place on the ground for a foot, and the line that its sole rests on there.
typedef struct fl_footprint {
    fl_vec3 heel;
    double tilt;   // radians
    double depth;  // a foot keeps the depth that it landed at, whatever the clips then key
    double instep; // along x, from the heel to the sole point that the foot would swivel on
} fl_footprint;

// The height at which a foot is safely out of contact, and may travel.
static inline double fl_clearance(const fl_walker *walker) {
    return 1.3 * FL_CONTACT_HEIGHT * walker->height;
}

// A knee near straight moves ever faster for each bit of reach, so a planned leg stops at this
// share.
#define FL_MOST_REACH 0.991

// How long a leg may be asked to be: short of straight, unless it is posed straighter.
static inline double fl_easy_reach(const fl_leg_pose *leg) {
    return fl_clamp(fl_length3(fl_sub3(leg->end, leg->hip)), FL_MOST_REACH * leg->reach,
                    leg->reach);
}

// A sole point's offset from the ankle, once the foot and its toes are turned.
fl_vec3 fl_sole_offset(const fl_leg_pose *leg, int point, double turn, double toe_turn);
// Lays a foot on the ground with its heel near `heel`, clear of any step's edge.
fl_footprint fl_footprint_at(const fl_walker *walker, const fl_leg_pose *leg, fl_vec3 heel);

// From the heel to the sole point that is nearest to being under the ankle, along x.
double fl_instep(const fl_leg_pose *leg);
// As fl_footprint_at, with its heel exactly there.
fl_footprint fl_footprint_on(const fl_walker *walker, const fl_leg_pose *leg, fl_vec3 heel);

// Tilts a body of several girdles, by `share` of the way, to the slope between its first and last.
void fl_body_pitch(const fl_walker *walker, double share, fl_body *body);

// The body on the fixed clock, remembered for a while so that planners can look ahead and back.
typedef struct fl_survey {
    const fl_walker *walker;
    int last; // tick
    int size;
    int *ticks;
    fl_body *bodies;
} fl_survey;

bool fl_survey_init(fl_survey *survey, const fl_walker *walker, double duration, fl_arena *arena,
                    fl_error *err);
// Ticks are clamped to the survey. The result is good until the next call.
const fl_body *fl_survey_at(const fl_survey *survey, int tick);

static inline int fl_ticks(double seconds) {
    return (int)lround(seconds * FL_TICK_RATE);
}

#endif
