#include "creature/leap.h"

// Seconds: the crouch before a flight and the recovery after; and the same for the trunk's pitch.
static const double crouching = 0.32, recovering = 0.5, rearing = 0.2, levelling = 0.24;
// The share of the crouch in which it rises again.
static const double pushing = 0.42;
// Seconds: a swing that would have less than this before a take-off becomes part of the leap.
static const double quickest_swing = 0.1;
// In the air: the share of its height at rest that a leg draws up to, and the share of its reach by
// which each of a pair parts from the other in profile.
static const double tucked = 0.68, parted = 0.14;
static const double pedalling = 3; // Hz
// The least share of its height at rest that a hip sinks to. A long body's belly hides more of a
// folded leg.
static const double lowest_hip = 0.64, lowest_long_hip = 0.73;

// How much it makes of a crouch or a tuck. Legs fold only so far, so it grows slowly past 1.
static double verve_of(const fl_creature *creature) {
    const double amount = creature->temperament.amounts[FL_CHANNEL_SQUASH];
    return fmin(amount, sqrt(amount));
}

// The length at which a leg has pushed all that it can: less than straight, if it stands well bent.
static double pushed_length(const fl_creature_leg *leg) {
    return fmin(0.98 * leg->reach, fl_distance3(leg->hip, leg->foot) + 0.2 * leg->reach);
}

// From -1 for a hind leg to 1 for a fore leg.
static double fore_of(const fl_creature_leg *leg) {
    return fl_clamp(leg->hip.x / (0.4 * leg->reach), -1, 1);
}

// 0 to 1: a long body's hind legs stay bent, and wait for its rump to come down.
static double lateness_of(const fl_creature *creature, const fl_creature_leg *leg) {
    return creature->form.lengthwise ? fmax(-fore_of(leg), 0) : 0;
}

static double force_of(const fl_tread *tread, int flight, int end) {
    return fl_ramp(tread->ends[flight].speeds[end], 0, FL_FULL_IMPACT * tread->walker.height);
}

double fl_crouch_at(const fl_tread *tread, double t) {
    const fl_walker *walker = &tread->walker;
    const int next = fl_next_flight(walker, t * FL_TICK_RATE);
    double coming = 0, past = 0, held = 1;
    if (next < walker->flight_count) {
        const double left = (fl_tick_time(walker->flights[next].lift) - t) / crouching;
        coming = force_of(tread, next, 0) * (1 - fl_smooth(left, pushing, 1));
        held = sin(FL_PI / 2 * fl_ramp(left, 0, pushing));
    }
    if (next > 0) {
        const double since = (t - fl_tick_time(walker->flights[next - 1].land)) / recovering;
        past = force_of(tread, next - 1, 1) * fl_smooth(since, 0, 0.25) *
               (1 - fl_smooth(since, 0.25, 1));
    }
    return held * fmax(coming, past);
}

// A long body points along its arc, so it leaves from its hind legs and lands on its fore legs. An
// upright one leans into the leap, and back to land.
static double steepest(const fl_tread *tread, int index) {
    const fl_errand *errand = tread->errand;
    const fl_flight *flight = &tread->walker.flights[index];
    const double lift = fl_tick_time(flight->lift), land = fl_tick_time(flight->land);
    const fl_vec3 way = fl_sub3(fl_path_at(errand->path, land), fl_path_at(errand->path, lift));
    const double ahead = fl_course_at(tread->course, land).aim + errand->creature->heading_offset;
    // A leap backward is as level as a jump on the spot.
    const double speed = fl_dot3(way, fl_yaw(ahead).x) / (land - lift);
    const double onward = fl_lerp(0.4 * fabs(cos(errand->creature->heading_offset)), 1,
                                  fl_ramp(speed, 0, 1.5 * tread->walker.height));
    const double pitch = fl_lerp(0.5, -0.15, fl_smooth(tread->uprightness, 0.6, 0.9)) * onward *
                         fmin(force_of(tread, index, 0), force_of(tread, index, 1)) *
                         errand->creature->temperament.amounts[FL_CHANNEL_LEAN];
    // However long it is, its ends rise and dip by only a part of their legs.
    double most = 0.6;
    for (int i = 0; i < errand->creature->leg_count; i++) {
        const fl_vec3 hip = errand->creature->legs[i].hip;
        most = fmin(most, 0.3 * hip.y / fmax(hypot(hip.x, hip.z), 1e-9));
    }
    return most * tanh(pitch / most);
}

// How much of a flight is flown: none of a short hop, or of a jump on the spot.
static double flown(const fl_tread *tread, int index) {
    const fl_errand *errand = tread->errand;
    if (index < 0 || errand->creature->soar == 0)
        return 0;
    const fl_flight *flight = &tread->walker.flights[index];
    const double lift = fl_tick_time(flight->lift), land = fl_tick_time(flight->land);
    const double way =
        fl_level_distance(fl_path_at(errand->path, lift), fl_path_at(errand->path, land));
    return fl_smooth(way / tread->walker.height, 0.7, 2) * fl_smooth(land - lift, 0.3, 0.65) *
           fmin(errand->creature->temperament.amounts[FL_CHANNEL_LEAN], 1);
}

double fl_soar_at(const fl_tread *tread, double t) {
    const int index = fl_flight_at(&tread->walker, t * FL_TICK_RATE);
    if (index < 0)
        return 0;
    const fl_flight *flight = &tread->walker.flights[index];
    return flown(tread, index) * fl_smooth(t - fl_tick_time(flight->lift), 0.02, 0.22) *
           fl_smooth(fl_tick_time(flight->land) - t, 0.06, 0.3);
}

double fl_rear_at(const fl_tread *tread, double t) {
    const fl_walker *walker = &tread->walker;
    double pitch = -tread->errand->creature->soar * fl_soar_at(tread, t);
    for (int i = fl_next_flight(walker, (t + rearing) * FL_TICK_RATE) - 1; i >= 0; i--) {
        const double lift = fl_tick_time(walker->flights[i].lift),
                     land = fl_tick_time(walker->flights[i].land);
        if (t > land + levelling)
            break;
        pitch += steepest(tread, i) * fl_smooth(t, lift - rearing, lift + 0.03) *
                 cos(FL_PI * fl_ramp(t, lift, land)) *
                 (1 - fl_smooth(t, land - 0.05, land + levelling));
    }
    return pitch;
}

// How far the trunk may sink before a hip is at its lowest; below 0 if one is lower.
static double room_under(const fl_tread *tread, const fl_affine3 *trunk) {
    const fl_creature *creature = tread->errand->creature;
    const double lowest = creature->form.lengthwise ? lowest_long_hip : lowest_hip;
    double room = INFINITY;
    for (int i = 0; i < creature->leg_count; i++) {
        const fl_vec3 hip = fl_hip_at(creature, i, trunk);
        const double rest = creature->legs[i].hip.y;
        room = fmin(room, fmin(hip.y - fl_tread_ground(tread, hip.x), rest) - lowest * rest);
    }
    return room;
}

fl_affine3 fl_leap_trunk(const fl_tread *tread, fl_affine3 trunk, double bob, double t) {
    const fl_creature *creature = tread->errand->creature;
    const double pitch = fl_rear_at(tread, t), least = 0.08 * creature->legs->hip.y;
    double room = room_under(tread, &trunk);
    if (pitch != 0) {
        const double way = fl_course_at(tread->course, t).heading + creature->heading_offset;
        trunk.m = fl_multiply3(
            fl_multiply3(fl_yaw(way), fl_multiply3(fl_pitch(pitch), fl_yaw(-way))), trunk.m);
        // Once its lower end has no more room, it pivots about that.
        const double level = room;
        room = room_under(tread, &trunk);
        trunk.p.y += fmax(fmin(least, level) - room, 0);
        room = fmax(room, fmin(least, level));
    }
    // A ridge under its middle holds it up.
    trunk.p.y += fmax(-lowest_hip / 2 * creature->legs->hip.y - room, 0);
    room = fmax(room, least);
    const double depth = 0.9 * verve_of(creature);
    trunk.p.y += room * tanh(bob / room - depth * fl_crouch_at(tread, t));
    return trunk;
}

void fl_gather_feet(fl_tread *tread, const fl_survey *survey) {
    for (int leg = 0; leg < tread->walker.leg_count; leg++) {
        fl_steps *list = &tread->steps.legs[leg];
        int kept = 1;
        for (int i = 1; i < list->count; i++) {
            const fl_step step = list->steps[i];
            fl_step *last = &list->steps[kept - 1];
            const bool overtakes = kept > 1 && step.leaps && !last->leaps && last->land > step.lift;
            if (overtakes && step.lift - last->lift < fl_ticks(quickest_swing)) {
                const int lift = last->lift;
                *last = step;
                last->lift = lift;
                continue;
            }
            list->steps[kept++] = step;
            if (overtakes)
                last->land = step.lift - 1;
        }
        list->count = kept;
        for (int i = 1; i + 1 < kept; i++)
            if (!list->steps[i].leaps && list->steps[i + 1].leaps)
                fl_shape_swing(&tread->steps, leg, i,
                               &fl_survey_at(survey, list->steps[i].lift)->legs[leg]);
    }
}

// From a hip to a heel, in the trunk's own frame.
static fl_vec3 hang_at(const fl_tread *tread, int leg, fl_vec3 heel, double t) {
    const fl_affine3 trunk = fl_leap_trunk(tread, fl_tread_trunk(tread, t), 0, t);
    return fl_unapply3(trunk.m, fl_sub3(heel, fl_hip_at(tread->errand->creature, leg, &trunk)));
}

// The last tick on the way from one to another at which a leg still reaches a print.
static int last_in_reach(const fl_tread *tread, int leg, fl_vec3 heel, double reach, int from,
                         int to) {
    const int way = to > from ? 1 : -1;
    while (from != to && fl_length3(hang_at(tread, leg, heel, fl_tick_time(from + way))) < reach)
        from += way;
    return from;
}

void fl_time_pushes(fl_tread *tread) {
    const int margin = fl_ticks(0.06);
    for (int leg = 0; leg < tread->walker.leg_count; leg++) {
        const fl_steps *list = &tread->steps.legs[leg];
        const fl_creature_leg *own = &tread->errand->creature->legs[leg];
        const double hind = lateness_of(tread->errand->creature, own);
        const double pushed = pushed_length(own);
        const double landed = fl_lerp(pushed, 0.9 * fl_distance3(own->hip, own->foot), hind);
        const int wait = (int)(margin * (1 + hind));
        for (int i = 1; i < list->count; i++) {
            fl_step *step = &list->steps[i];
            if (!step->leaps)
                continue;
            const fl_flight *flight =
                &tread->walker.flights[fl_next_flight(&tread->walker, step->land - 0.5) - 1];
            const int most = fl_mini((flight->land - flight->lift) / 4, 2 * margin);
            const int next = i + 1 < list->count ? step[1].lift - margin : step->land + wait;
            const int soonest = fl_maxi(fl_mini(step->lift, flight->lift - margin), step[-1].land);
            if (flight->lift >= 0)
                step->lift = last_in_reach(tread, leg, step[-1].print.heel, pushed, soonest,
                                           flight->lift + most);
            step->land = last_in_reach(tread, leg, step->print.heel, landed,
                                       fl_maxi(fl_mini(step->land + wait, next), step->land),
                                       step->land - most);
        }
    }
}

// A leg that hangs draws up, a fore leg to the front; one that sprawls spreads out.
static fl_vec3 drawn_up(const fl_creature_leg *leg, double fore, double far, double verve) {
    const fl_vec3 rest = fl_sub3(fl_leg_home(leg), leg->hip);
    const double sprawl = fl_smooth(hypot(rest.x, rest.z) / fl_length3(rest), 0.4, 0.8);
    const fl_vec3 under = {tucked * rest.x + leg->reach * (fore > 0 ? 0.3 : 0.1) * fore,
                           (tucked - 0.1 * fmax(fore, 0)) * rest.y, rest.z};
    const fl_vec3 out = {rest.x, 0.6 * rest.y, rest.z};
    const fl_vec3 spread = fl_scale3(fl_unit_or(out, out), pushed_length(leg));
    fl_vec3 hang = fl_mix3(rest, fl_mix3(under, spread, sprawl), fmin(verve, 1.4));
    hang.x += (1 - sprawl) * parted * far * leg->reach;
    return hang;
}

// A leg that has pushed stays straight, and hangs clear of the trunk.
static fl_vec3 trailing(const fl_creature_leg *leg, fl_vec3 pushed, double far, double share) {
    const fl_vec3 rest = fl_sub3(fl_leg_home(leg), leg->hip);
    const double length = fmax(fl_length3(pushed), pushed_length(leg));
    const double ahead = (pushed.x - rest.x) / leg->reach;
    const double out = ahead < 0 ? 0.95 * tanh(4 * ahead) : ahead;
    const fl_vec3 way = {rest.x + leg->reach * (out + parted * far), fmin(pushed.y, 0.8 * rest.y),
                         pushed.z};
    return fl_mix3(pushed, fl_scale3(fl_unit_or(way, way), length), share);
}

// A leg makes ready as it will land. One that lands late swings under the body, toward its print.
static fl_vec3 reached(const fl_tread *tread, int leg, fl_vec3 heel, double land, double t) {
    const fl_creature_leg *own = &tread->errand->creature->legs[leg];
    const fl_vec3 last = hang_at(tread, leg, heel, land);
    const double late = lateness_of(tread->errand->creature, own);
    if (late == 0)
        return last;
    const fl_vec3 now = hang_at(tread, leg, heel, t);
    const double most = fmax(fl_length3(last), 0.82 * fl_distance3(own->hip, own->foot));
    return fl_mix3(last, fl_scale3(fl_unit_or(now, now), fmin(fl_length3(now), most)), late);
}

// In a flight that is flown, a leg lies back under the tail.
static fl_vec3 streamed(const fl_creature_leg *leg, double far, double verve) {
    const fl_vec3 way = {-1, -0.5 / fmax(verve, 1) - 0.1 * far, 0};
    return fl_scale3(fl_unit_or(way, way), 0.92 * leg->reach);
}

fl_foothold fl_foot_aloft(const fl_tread *tread, int leg, fl_foothold hold, double t,
                          const fl_affine3 *trunk) {
    const fl_creature *creature = tread->errand->creature;
    const fl_creature_leg *own = &creature->legs[leg];
    const double lift = fl_tick_time(hold.step->lift), land = fl_tick_time(hold.step->land);
    const fl_foothold from = fl_step_foothold(&tread->steps, leg, lift),
                      to = fl_step_foothold(&tread->steps, leg, land);
    // Hind legs trail for longer, and fore legs reach out sooner.
    const double fore = fore_of(own);
    const double far = own->chain.side * trunk->m.x.x; // 1 for the far leg of a pair in profile
    const double span = fmin(land - lift, 0.7);
    // A short hop has no time for a tuck.
    const double verve = verve_of(creature) * fl_smooth(span, 0.15, 0.6);
    const double trails = fmin(verve, 1) * fl_smooth(t - lift, 0, 0.08);
    const double folded =
        fl_smooth((t - lift) / span, 0.12 - 0.12 * fore, 0.5 - 0.2 * fore + 0.1 * far);
    const double reaching = 1 - fl_smooth((land - t) / span, 0.03, 0.4 + 0.1 * fore);
    // With verve to spare, it pedals.
    const double pedal = 5.5 * fl_clamp(verve - 1, 0, 0.6) * own->chain.side *
                         sin(2 * FL_PI * pedalling * (t - lift));
    fl_vec3 hang =
        fl_mix3(fl_mix3(trailing(own, hang_at(tread, leg, from.print.heel, lift), far, trails),
                        drawn_up(own, fore, far + pedal, verve), folded),
                reached(tread, leg, to.print.heel, land, t), reaching);
    hang = fl_mix3(hang, streamed(own, far, verve), fl_soar_at(tread, t));
    // It leaves a print straight upward, and comes straight down on the next.
    const fl_foothold *end = hold.swing < 0.5 ? &from : &to;
    const double edge = fmin(t - lift, land - t);
    hold.print.heel = fl_mix3(end->print.heel,
                              fl_add3(fl_hip_at(creature, leg, trunk), fl_apply3(trunk->m, hang)),
                              fl_smooth(edge, fl_tick_time(1), fmin(0.03, span / 2)));
    const double free = fl_smooth(edge, 0, fmin(0.22, span / 2));
    const double heading = atan2(trunk->m.x.z, trunk->m.x.x);
    hold.print.tilt = end->print.tilt * (1 - free);
    hold.heading = end->heading + free * remainder(heading - end->heading, 2 * FL_PI);
    return hold;
}
