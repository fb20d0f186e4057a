// Where a planned foot is at any time: on its print, or on its way to the next.
#include "core/search.h"
#include "gait/steps.h"

// The shares of a swing that pass before the foot starts to travel, and by the time it has stopped.
static const double sets_off = 0.07, arrives = 0.95;
// Radians: how far the toe hangs as the foot leaves, and rises before it lands, in a full stride.
static const double toe_down = 0.75, toe_up = 0.3;

int fl_step_index(const fl_steps *list, double tick) {
    return fl_maxi(FL_LAST_BY_TICK(list->steps, list->count, tick), 0);
}

// Level speed over the middle of the swing and a short ramp at each end, so that the foot neither
// trails far behind the body nor overshoots it.
static double travelled(double u, double ramp) {
    const double s = fl_ramp(u, sets_off, arrives), edge = fmin(s, 1 - s);
    const double near = (edge < ramp ? edge * edge / (2 * ramp) : edge - ramp / 2) / (1 - ramp);
    return s < 0.5 ? near : 1 - near;
}

// The toe-up angle that one step gives its foot, before, during and after the swing.
static double pitch_of(const fl_step_plan *plan, const fl_steps *list, int index, double tick) {
    if (index < 1 || index >= list->count || list->steps[index].land == list->steps[index].lift)
        return 0;
    const fl_step *step = &list->steps[index];
    const double swing = step->land - step->lift, roll = plan->def.roll;
    const double ahead = step->facing * (step->print.heel.x - step[-1].print.heel.x);
    double before = (step->lift - step[-1].land) / swing;
    double after = index + 1 < list->count ? (step[1].lift - step->land) / swing : 1;
    double u = (tick - step->lift) / swing;
    double size = plan->def.flex * fmin(fabs(ahead) / (1.2 * plan->walker->leg_length), 1);
    if (ahead < 0) { // walking backwards is the same roll in reverse: the toe lands first
        const double kept = before;
        before = after;
        after = kept;
        u = 1 - u;
        size *= 0.6;
    }
    const double starts = fl_lerp(sets_off, -fmin(0.5, 0.4 * before), roll);
    const double ends = fl_lerp(1 - sets_off, 1 + fmin(0.28, 0.4 * after), roll);
    const double down = fl_smooth(u, starts, fl_lerp(0.33, 0.25, roll));
    const double back = fl_smooth(u, 0.22, fl_lerp(0.8, 0.92, roll));
    const double settle = 1 - fl_smooth(u, fl_lerp(0.72, 0.95, roll), ends);
    return size * step->facing * settle *
           fl_lerp(-toe_down * down, toe_up * fl_lerp(0.5, 1, roll), back);
}

// The share of its way that a foot has gone, at share `u` of a swing.
static double progress(const fl_step *step, double u) {
    const bool climbs = step->print.heel.y > step[-1].print.heel.y;
    const double spare = 0.2 * step->rush; // of the swing, left for rising or falling on the spot
    return travelled(climbs ? fl_ramp(u, spare, 1) : fl_ramp(u, 0, 1 - spare),
                     step->running ? 0.16 : 0.28);
}

// The share of its clearance that it has.
static double cleared(double u) {
    return fl_smooth(u, 0, sets_off) * fl_smooth(1 - u, 0, 1 - arrives);
}

// The print that a foot hovers over, and its height above that, at share `u` of a swing.
static fl_footprint hover(const fl_step_plan *plan, const fl_step *step, double u) {
    const fl_footprint *from = &step[-1].print, *to = &step->print;
    const bool climbs = to->heel.y > from->heel.y;
    const double s = progress(step, u);
    const double early = climbs ? fl_smooth(u, 0, 0.45) : fl_smooth(u, 0.62, 1);
    const double bump = sin(FL_PI * (u + 0.5 * u * (1 - u))); // highest a little before halfway
    fl_footprint print = {fl_mix3(from->heel, to->heel, s), fl_lerp(from->tilt, to->tilt, s),
                          fl_lerp(from->depth, to->depth, s), to->instep};
    print.heel.y = fl_lerp(from->heel.y, to->heel.y, fl_lerp(s, early, step->rush)) +
                   cleared(u) * fl_clearance(plan->walker) + step->arc * bump * sqrt(fmax(bump, 0));
    return print;
}

// Rests a foot on a print, rolling on its heel or its toe, whichever is lower.
static fl_foot_goal stand(const fl_walker *walker, const fl_leg_pose *pose, fl_footprint print,
                          double pitch) {
    const int toe = pose->sole_count - 1;
    const fl_vec3 sole = fl_sub3(pose->sole[toe], pose->sole[0]);
    const bool heel_up = pitch * sole.x < 0;
    fl_foot_goal goal = {.turn = print.tilt + pitch,
                         .toe_turn = print.tilt + (heel_up ? 0 : pitch)};
    const fl_vec3 heel_at = fl_sole_offset(pose, 0, goal.turn, goal.toe_turn);
    const fl_vec3 toe_at = fl_sole_offset(pose, toe, goal.turn, goal.toe_turn);
    const double slope = tan(print.tilt);
    const double heel_height = heel_at.y - toe_at.y - slope * (heel_at.x - toe_at.x);
    // A heel that a clip lifts only a little stays the pivot, in case the clip also resizes the
    // foot.
    const bool on_toe = heel_height > (heel_up ? 0 : 0.9 * FL_CONTACT_HEIGHT * walker->height);
    fl_vec3 ankle = fl_sub3(print.heel, heel_at);
    if (on_toe)
        ankle.x =
            print.heel.x + copysign(fl_length(fl_xy(sole)), sole.x) * cos(print.tilt) - toe_at.x;
    ankle.y = -INFINITY;
    for (int i = 0; i < pose->sole_count; i++) {
        const fl_vec3 at = fl_sole_offset(pose, i, goal.turn, goal.toe_turn);
        ankle.y = fmax(ankle.y, print.heel.y + slope * (ankle.x + at.x - print.heel.x) - at.y);
    }
    ankle.y += print.depth;
    goal.deeper = print.depth - pose->depth;
    goal.move = fl_sub3(ankle, pose->ankle);
    return goal;
}

// A foot that has swivelled has its heel elsewhere, and other ground under it.
static fl_step refitted(const fl_walker *walker, const fl_leg_pose *pose, const fl_step *step) {
    fl_step own = *step;
    if (!walker->swivels)
        return own;
    const double pivot = step->print.heel.x + step->print.instep * cos(step->print.tilt);
    for (int i = 0; i < 3; i++) {
        own.print.heel.x = pivot - fl_instep(pose) * cos(own.print.tilt);
        own.print = fl_footprint_on(walker, pose, own.print.heel);
    }
    own.print.depth = step->print.depth;
    return own;
}

fl_foot_goal fl_step_goal(const fl_step_plan *plan, int leg, double t, const fl_leg_pose *pose) {
    const fl_steps *list = &plan->legs[leg];
    const double tick = t * FL_TICK_RATE + 1e-6;
    const int index = fl_step_index(list, tick);
    const fl_step *step = &list->steps[index];
    const double pitch = (1 - pose->swivel) * (pitch_of(plan, list, index, tick) +
                                               pitch_of(plan, list, index + 1, tick));
    const fl_step ends[] = {refitted(plan->walker, pose, index > 0 ? step - 1 : step),
                            refitted(plan->walker, pose, step)};
    if (tick < step->land && index > 0)
        return stand(plan->walker, pose,
                     hover(plan, &ends[1], fl_ramp(tick, step->lift, step->land)), pitch);
    fl_foot_goal goal = stand(plan->walker, pose, ends[1].print, pitch);
    goal.planted = true;
    // A runner's leg is a spring, shortest in the middle of its stance.
    const double crouch = pose->reach - fl_length3(fl_sub3(pose->end, pose->hip));
    if (step->running && index + 1 < list->count && step[1].running)
        goal.sink = fmax(0.17 * pose->reach - crouch, 0) *
                    sin(FL_PI * fl_ramp(tick, step->land, step[1].lift));
    return goal;
}

fl_foothold fl_step_foothold(const fl_step_plan *plan, int leg, double t) {
    const fl_steps *list = &plan->legs[leg];
    const double tick = t * FL_TICK_RATE + 1e-6;
    const fl_step *step = &list->steps[fl_step_index(list, tick)];
    if (step->leaps && tick < step->lift + 2e-6) // a flight begins just after its first tick
        step--;
    if (tick >= step->land || step == list->steps)
        return (fl_foothold){step, step->print, step->heading, 1, 0, true};
    const double u = fl_ramp(tick, step->lift, step->land);
    if (step->leaps) {
        const double edge = fmin(tick - step->lift, step->land - tick);
        return (fl_foothold){
            step, step->print, step->heading, u, fl_clearance(plan->walker) * fl_ramp(edge, 0, 1),
            false};
    }
    const double turn = remainder(step->heading - step[-1].heading, 2 * FL_PI);
    return (fl_foothold){step,
                         hover(plan, step, u),
                         step[-1].heading + turn * progress(step, u),
                         u,
                         0.9 * cleared(u) * fl_clearance(plan->walker),
                         false};
}

// How far the foot is from clearing the ground, at worst, while it travels.
static double shortfall(const fl_step_plan *plan, int leg, const fl_step *step,
                        const fl_leg_pose *pose) {
    const fl_walker *walker = plan->walker;
    double worst = 0;
    const fl_steps *list = &plan->legs[leg];
    const bool overtaken = step + 1 < list->steps + list->count && step[1].lift < step->land;
    for (int half = 2 * step->lift; half < 2 * (overtaken ? step[1].lift : step->land); half++) {
        const double u = fl_ramp(half / 2.0, step->lift, step->land);
        if (u < sets_off || u > arrives)
            continue;
        const fl_foot_goal goal = fl_step_goal(plan, leg, fl_tick_time(half) / 2, pose);
        for (int i = 0; i < pose->sole_count; i++) {
            const fl_vec3 at = fl_add3(fl_add3(pose->ankle, goal.move),
                                       fl_sole_offset(pose, i, goal.turn, goal.toe_turn));
            const double ground = fl_ground_at(walker->ground, at.x) + pose->depth + goal.deeper;
            worst = fmax(worst, ground + 0.9 * fl_clearance(walker) - at.y);
        }
    }
    return worst;
}

void fl_shape_swing(fl_step_plan *plan, int leg, int index, const fl_leg_pose *pose) {
    fl_step *step = &plan->legs[leg].steps[index];
    const double length = plan->walker->leg_length;
    const double size =
        fl_ramp(fl_level_distance(step->print.heel, step[-1].print.heel), -0.4 * length, length);
    const double room = fl_ramp(pose->hip.y - pose->end.y, 0, length); // under a crouching body
    step->arc =
        plan->def.lift * length * size * (0.075 + 0.25 * room * room * fl_ramp(step->pace, 2, 5));
    for (int i = 0; i < 40 && !step->leaps && plan->walker->ground->count > 1; i++) {
        const double lack = shortfall(plan, leg, step, pose);
        if (lack <= 0)
            return;
        if (step->rush < 1 && lack > 0.03 * length)
            step->rush += 0.5;
        else
            step->arc =
                fmin(step->arc + fl_clamp(lack, 0.005 * length, 0.03 * length), 0.6 * length);
    }
}
