#include "creature/tread.h"

#include "creature/leap.h"

#include <string.h>

// The share of a leg's reach that planning may use. The rest is for the bob.
static const double easy_reach = 0.975;
// From half its top speed, a foot may lift when the last is this far through its swing.
static const double overlap_share = 0.6;
// Leg lengths: how far one end of a long body may dip before the other goes with it.
static const double spared = 0.2;

// The ground under the body, between its outermost feet.
struct footing {
    double height, tilt;
};

// It does not sink toward a drop that it stands at the edge of.
double fl_tread_ground(const fl_tread *tread, double x) {
    const fl_walker *walker = &tread->walker;
    const double radius = 0.4 * walker->leg_length;
    return fmax(fl_ground_mean(walker->ground, x, radius),
                fl_ground_ramped(walker->ground, x, radius) - 0.07 * walker->height);
}

static struct footing footing_at(const fl_tread *tread, const fl_course_point *bearing) {
    const fl_creature *creature = tread->errand->creature;
    const fl_mat3 yaw = fl_yaw(bearing->heading);
    const double radius = 0.4 * tread->walker.leg_length, x = bearing->visible.x;
    double low = -radius / 2, high = radius / 2;
    for (int i = 0; i < creature->leg_count; i++) {
        const double out = fl_apply3(yaw, creature->legs[i].foot).x;
        low = fmin(low, out);
        high = fmax(high, out);
    }
    const double left = fl_tread_ground(tread, x + low), right = fl_tread_ground(tread, x + high);
    // A biped stays nearly upright on a hill.
    const double share = creature->leg_count > 2 ? 1 : 0.35;
    return (struct footing){fl_lerp(left, right, -low / (high - low)),
                            share * fl_clamp(atan2(right - left, high - low), -0.7, 0.7)};
}

static fl_mat3 attitude(const fl_tread *tread, const fl_course_point *bearing, double tilt) {
    const fl_mat3 yaw = fl_yaw(bearing->heading);
    const fl_vec3 lean = fl_unapply3(yaw, bearing->lean);
    const fl_vec3 up =
        fl_unit_or((fl_vec3){lean.x * tread->uprightness, 1, tread->narrowness * lean.z}, yaw.y);
    const fl_mat3 tipped = {fl_swing3((fl_vec3){1, 0, 0}, yaw.y, up), up,
                            fl_swing3((fl_vec3){0, 0, 1}, yaw.y, up)};
    return fl_multiply3(fl_pitch(tilt), fl_multiply3(yaw, tipped));
}

// How much wider a foot stands in a turn of `swept` radians. A long body's ends sweep sideways over
// their feet, which would cross if they were as close as they are in a walk.
static double brace(const fl_creature *creature, const fl_creature_leg *leg, double swept) {
    const double out = fabs(leg->foot.z) / leg->reach;
    const double sweep =
        fmin(0.6 * swept * fabs(leg->foot.x - creature->centre.x), 0.13 * leg->reach);
    return copysign(sweep * fl_ramp(out, 0, 0.02) * (1 - fl_ramp(out, 0.2, 0.4)), leg->foot.z);
}

// Fills in the planner's view, and returns the trunk in it. The carriage evens out the ground under
// the root, so that is left out here.
static fl_affine3 survey_body(const fl_tread *tread, double t, fl_body *out) {
    const fl_creature *creature = tread->errand->creature;
    const fl_ground *ground = tread->walker.ground;
    const fl_course_point bearing = fl_course_at(tread->course, t);
    const struct footing footing = footing_at(tread, &bearing);
    const fl_mat3 yaw = fl_yaw(bearing.heading);
    out->root = bearing.logical;
    out->root.y = fl_ground_at(ground, out->root.x);
    out->forward = yaw.x;
    out->leaping = fl_flight_at(&tread->walker, t * FL_TICK_RATE) >= 0;
    fl_affine3 trunk = {attitude(tread, &bearing, footing.tilt), bearing.visible};
    trunk.p.y = creature->centre.y + footing.height + out->root.y -
                fl_ground_mean(ground, out->root.x, 0.4 * tread->walker.leg_length);
    const fl_mat3 tilted = fl_multiply3(fl_pitch(footing.tilt), yaw);
    const double swept = fabs(fl_course_at(tread->course, t + 0.15).heading -
                              fl_course_at(tread->course, t - 0.15).heading);
    for (int i = 0; i < creature->leg_count; i++) {
        const fl_creature_leg *leg = &creature->legs[i];
        const fl_vec3 hip = fl_sub3(leg->hip, creature->centre);
        // In profile the far foot of a pair stands ahead, whichever way it faces.
        fl_vec3 down = fl_sub3(fl_leg_home(leg), leg->hip);
        down.x += leg->stagger * yaw.x.x;
        down.z += brace(creature, leg, swept);
        const fl_vec3 heel =
            fl_add3(fl_add3(trunk.p, fl_apply3(tilted, hip)), fl_apply3(yaw, down));
        out->legs[i] = (fl_leg_pose){
            .hip = fl_to_world3(&trunk, hip),
            .ankle = heel,
            .end = heel,
            .ball = heel,
            .sole = {heel, fl_add3(heel, fl_apply3(yaw, fl_sub3(leg->toe, leg->foot)))},
            .sole_count = 2,
            .foot_points = 2,
            .reach = easy_reach * leg->reach,
            .stepped = 1};
    }
    return trunk;
}

static void look(void *context, double t, fl_body *out) {
    survey_body(context, t, out);
}

static void find_goals(const void *context, double t, const fl_body *body, fl_foot_goal *goals) {
    const fl_tread *tread = context;
    // A foot in a leap rises with the body over any edge, and asks nothing of its height.
    const double leg = tread->walker.leg_length;
    const double aloft =
        fl_ground_mean(tread->walker.ground, body->root.x, 0.4 * leg) - body->root.y + 0.2 * leg;
    for (int i = 0; i < tread->walker.leg_count; i++) {
        const fl_foothold hold = fl_step_foothold(&tread->steps, i, t);
        goals[i] = (fl_foot_goal){.move.y = aloft};
        if (!body->leaping && (hold.planted || !hold.step->leaps))
            goals[i].move = fl_sub3(hold.print.heel, body->legs[i].end);
    }
}

static bool is_jointed(const fl_tread *tread) {
    return tread->girdles[1] > tread->girdles[0];
}

// The legs at the other end ask less of this one's height.
static void spare_end(const fl_tread *tread, int end, fl_foot_goal *goals) {
    const double middle = (tread->girdles[0] + tread->girdles[1]) / 2;
    for (int i = 0; is_jointed(tread) && i < tread->walker.leg_count; i++)
        if ((tread->errand->creature->legs[i].hip.x > middle) != end)
            goals[i].move.y +=
                fmin(spared * tread->walker.leg_length, 2 * fl_length3(goals[i].move));
}

static void find_hind_goals(const void *context, double t, const fl_body *body,
                            fl_foot_goal *goals) {
    find_goals(context, t, body, goals);
    spare_end(context, 0, goals);
}

static void find_fore_goals(const void *context, double t, const fl_body *body,
                            fl_foot_goal *goals) {
    find_goals(context, t, body, goals);
    spare_end(context, 1, goals);
}

// Each end of a long body dips for its own legs, so that a stretch at one does not fold the other.
static fl_affine3 standing_trunk(const fl_tread *tread, double t, double *pitch) {
    fl_leg_pose legs[FL_MAX_LEGS];
    fl_foot_goal found[FL_MAX_LEGS] = {0}, goals[FL_MAX_LEGS];
    fl_body body = {.legs = legs};
    fl_affine3 trunk = survey_body(tread, t, &body);
    find_goals(tread, t, &body, found);
    double rises[2] = {0};
    for (int end = 0; end <= is_jointed(tread); end++) {
        memcpy(goals, found, sizeof goals);
        spare_end(tread, end, goals);
        rises[end] = fl_carriage_rise(&tread->carriages[end], t, &body, goals, 0);
    }
    trunk.p.y += rises[0];
    *pitch = 0;
    if (is_jointed(tread)) {
        const double slope = (rises[1] - rises[0]) / (tread->girdles[1] - tread->girdles[0]);
        trunk.p.y -= slope * tread->girdles[0];
        *pitch = atan(slope);
        trunk.m = fl_multiply3(trunk.m, fl_pitch(*pitch));
    }
    return trunk;
}

static double logical_height(const fl_errand *errand, double t) {
    const fl_vec3 at = fl_path_at(errand->path, t);
    return fl_ground_at(errand->ground, at.x) + at.y;
}

// Nothing sprung comes between a flight and the logical body's own arc.
fl_affine3 fl_tread_trunk(const fl_tread *tread, double t) {
    double pitch;
    fl_affine3 trunk = standing_trunk(tread, t, &pitch);
    const int index = fl_flight_at(&tread->walker, t * FL_TICK_RATE);
    if (index < 0)
        return trunk;
    const fl_flight *flight = &tread->walker.flights[index];
    const fl_flight_ends *ends = &tread->ends[index];
    const fl_course_point bearing = fl_course_at(tread->course, t);
    const double u = fl_ramp(t * FL_TICK_RATE, flight->lift, flight->land);
    const double height = tread->errand->figure->height;
    trunk.p.y =
        fmax(logical_height(tread->errand, t) + fl_lerp(ends->heights[0], ends->heights[1], u),
             trunk.p.y - 0.1 * height * sin(FL_PI * u));
    trunk.m =
        attitude(tread, &bearing, fl_lerp(ends->tilts[0], ends->tilts[1], fl_smooth(u, 0, 1)));
    trunk.m = fl_multiply3(trunk.m, fl_pitch(fl_lerp(ends->pitches[0], ends->pitches[1], u)));
    return trunk;
}

// An arc that grazes the ground just after its start or before its end is still one flight.
static void join_grazes(fl_walker *walker) {
    const int moment = fl_ticks(0.1);
    int kept = 0;
    for (int i = 0; i < walker->flight_count; i++) {
        const fl_flight flight = walker->flights[i];
        fl_flight *last = &walker->flights[fl_maxi(kept - 1, 0)];
        if (kept && flight.lift - last->land < moment &&
            fl_mini(flight.land - flight.lift, last->land - last->lift) < moment)
            last->land = flight.land;
        else
            walker->flights[kept++] = flight;
    }
    walker->flight_count = kept;
}

// A flight is any stretch of the path with lift. One that the film cuts off runs on for a second.
static bool find_flights(fl_tread *tread, fl_arena *arena, fl_error *err) {
    const int last = fl_ticks(tread->errand->duration);
    fl_walker *walker = &tread->walker;
    fl_flight *flight = NULL;
    for (int tick = 0; tick <= last; tick++) {
        if (fl_path_at(tread->errand->path, fl_tick_time(tick)).y <= 1e-9 * walker->height) {
            flight = NULL;
            continue;
        }
        if (!flight) {
            if (!(flight = FL_APPEND(arena, walker->flights, walker->flight_count, err)))
                return false;
            flight->lift = tick ? tick - 1 : -FL_TICK_RATE;
        }
        flight->land = tick + (tick < last ? 1 : FL_TICK_RATE);
    }
    join_grazes(walker);
    return (tread->ends = FL_NEW(arena, fl_flight_ends, walker->flight_count, err)) != NULL;
}

static void measure_flights(fl_tread *tread) {
    const fl_errand *errand = tread->errand;
    for (int i = 0; i < tread->walker.flight_count; i++)
        for (int end = 0; end < 2; end++) {
            const fl_flight *flight = &tread->walker.flights[i];
            const double t = fl_tick_time(end ? flight->land : flight->lift);
            const double inward = fl_tick_time(end ? -1 : 1);
            const fl_course_point bearing = fl_course_at(tread->course, t);
            tread->ends[i].heights[end] =
                standing_trunk(tread, t, &tread->ends[i].pitches[end]).p.y -
                fl_ground_at(errand->ground, fl_path_at(errand->path, t).x);
            tread->ends[i].tilts[end] = footing_at(tread, &bearing).tilt;
            tread->ends[i].speeds[end] =
                FL_TICK_RATE *
                fabs(logical_height(errand, t + 2 * inward) - logical_height(errand, t + inward));
        }
}

static fl_gait_def gait_of(const fl_tread *tread) {
    const fl_gait_def given = tread->errand->gait;
    fl_gait_def def = fl_gait_resolve(given, &tread->walker);
    def.overlap = given.overlap > 0 ? given.overlap : def.top_speed / 2;
    def.overlap_share = overlap_share;
    def.bound = 1.6;         // so that a run has a flight, however quick its steps
    def.flex = def.roll = 0; // its feet pitch on springs of their own
    return def;
}

static void find_girdles(fl_tread *tread) {
    const fl_creature *creature = tread->errand->creature;
    double hind = 0, fore = 0;
    for (int i = 0; i < creature->leg_count; i++) {
        hind = fmin(hind, creature->legs[i].hip.x);
        fore = fmax(fore, creature->legs[i].hip.x);
    }
    if (creature->form.lengthwise && fmin(fore, -hind) > tread->walker.leg_length / 4) {
        tread->girdles[0] = hind;
        tread->girdles[1] = fore;
    }
}

bool fl_plan_tread(fl_tread *tread, const fl_errand *errand, fl_arena *arena, fl_error *err) {
    const fl_creature *creature = errand->creature;
    *tread = (fl_tread){.errand = errand,
                        .course = fl_course_new(errand, arena, err),
                        .walker = {.ground = errand->ground,
                                   .height = errand->figure->height,
                                   .leg_length = errand->figure->leg_length,
                                   .leg_count = creature->leg_count,
                                   .origin = errand->origin,
                                   .look = look,
                                   .context = tread}};
    double half_length = 0;
    tread->narrowness = 0.6;
    for (int i = 0; i < creature->leg_count; i++) {
        const fl_creature_leg *leg = &creature->legs[i];
        half_length = fmax(half_length, fabs(leg->hip.x));
        tread->narrowness =
            fmin(tread->narrowness, 0.6 * leg->hip.y / fmax(fabs(leg->foot.z), 1e-9));
    }
    find_girdles(tread);
    tread->uprightness = 1 / (1 + 3 * half_length / tread->walker.leg_length);
    fl_place_legs(creature, tread->walker.places);
    fl_arena scratch = {0};
    fl_survey survey;
    bool ok = tread->course && find_flights(tread, arena, err) &&
              fl_survey_init(&survey, &tread->walker, errand->duration, &scratch, err) &&
              fl_check_speed(&survey, errand->gait, err) &&
              fl_plan_steps(&tread->steps, &survey, gait_of(tread), arena, &scratch, err);
    if (ok)
        fl_gather_feet(tread, &survey);
    const fl_goals_fn goals[] = {find_hind_goals, find_fore_goals};
    for (int end = 0; ok && end <= is_jointed(tread); end++)
        ok = fl_plan_carriage(&tread->carriages[end], &survey, goals[end], tread, arena, &scratch,
                              err);
    fl_arena_free(&scratch);
    if (ok) {
        measure_flights(tread);
        fl_time_pushes(tread);
    }
    return ok;
}
