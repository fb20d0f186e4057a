#include "stage/footwork.h"

#include "gait/carriage.h"
#include "gait/legs.h"
#include "gait/lock.h"
#include "gait/steps.h"
#include "stage/travel.h"
#include "stage/turning.h"

// Seconds over which the planner takes or lets go of the legs, when the entries' own fade is less.
static const double handover = 0.12;
// The same between stepping and locking, which takes a step of each foot in turn.
static const double changeover = 0.5;

struct fl_footwork {
    fl_performer *performer;
    fl_walker walker;
    fl_limbs limbs;
    bool steps, locks;
    int origin; // the film's tick at which the planner's clock starts
    fl_step_plan step_plan;
    fl_lock_plan lock_plan;
    fl_carriage carriage;
    fl_foot_goal goals[FL_MAX_LEGS];
    bool holds[FL_MAX_LEGS];
};

struct feet_query {
    const fl_performer *performer;
    fl_feet feet;
};

static double asks_for(const void *context, const fl_entry *entry, double t) {
    const struct feet_query *query = context;
    const fl_play *play = fl_play_of(query->performer, entry);
    (void)t;
    if (play->feet == FL_FEET_UNSAID && !play->airborne)
        return NAN;
    return !play->airborne && play->feet == query->feet;
}

static double is_airborne(const void *context, const fl_entry *entry, double t) {
    (void)t;
    return fl_play_of(context, entry)->airborne ? 1 : NAN;
}

// The planner lets go ahead of time, so that an airborne entry is left alone from its start.
static double airborne_share(const fl_performer *performer, double t) {
    return fmax(
        fl_mixer_average(performer->mixer, t, handover, 0, is_airborne, performer),
        fl_mixer_average(performer->mixer, t + handover, handover, 0, is_airborne, performer));
}

bool fl_plays_airborne(const fl_performer *performer, double t) {
    return airborne_share(performer, t) > 0;
}

static double share_of(const fl_footwork *work, fl_feet feet, double t) {
    const fl_performer *performer = work->performer;
    if (!(feet == FL_FEET_STEP ? work->steps : work->locks))
        return 0;
    const double share = fl_mixer_average(
        performer->mixer, t, work->steps && work->locks ? changeover : handover,
        performer->actor->feet == feet, asks_for, &(struct feet_query){performer, feet});
    return fl_ramp(fmin(share, 1 - airborne_share(performer, t)), 1e-9, 1 - 1e-9);
}

// Reads the body off performer->posed, as if it had no lift.
static void read_body(const fl_footwork *work, double t, double lift, double grip, fl_body *out) {
    const fl_performer *performer = work->performer;
    const fl_actor *actor = performer->actor;
    const double locked = share_of(work, FL_FEET_LOCK, t),
                 both = locked + share_of(work, FL_FEET_STEP, t);
    const double held = fl_smooth(both, 0, 1 - 1e-6) * (1 - fl_aloft_share(actor, t));
    const fl_mood mood = fl_mood_at(&actor->direction.moods, t);
    const fl_tuning tuning = fl_compile_mood(&mood);
    out->leaping = fl_is_leaping(actor, t);
    const double swivel = fl_swivel_share(actor, t);
    out->stride = tuning.stride;
    out->tempo = tuning.tempo;
    out->root = fl_performer_root(performer, t);
    out->root.y = fl_ground_at(work->walker.ground, out->root.x);
    out->forward = (fl_vec3){fl_facing_at(actor, t).forward, 0, 0};
    for (int i = 0; i < work->limbs.count; i++) {
        fl_leg_pose *leg = &out->legs[i];
        fl_limb_read(&work->limbs.limbs[i], &performer->posed, lift, leg);
        const int turn = (work->walker.places[i].girdle + work->walker.places[i].seat) % 2;
        leg->locked = locked > 0 ? held * fl_ramp(2 * locked / both, turn, turn + 1) : 0;
        leg->stepped = (held - leg->locked) * fl_limb_mix(&work->limbs.limbs[i], &performer->posed);
        leg->swivel = swivel;
        leg->stance = locked > 0 ? fl_stance_in_clips(performer, i, t) : 0;
    }
    fl_body_pitch(&work->walker, grip, out);
}

static void look(void *context, double t, fl_body *out) {
    const fl_footwork *work = context;
    t += fl_tick_time(work->origin);
    fl_vec3 root = fl_performer_root(work->performer, t);
    root.y = fl_ground_at(work->walker.ground, root.x);
    fl_performer_pose_clips(work->performer, t, root);
    read_body(work, t, 0, 1, out);
}

static void add_goal(fl_foot_goal *sum, fl_foot_goal goal, double weight) {
    sum->move = fl_add3(sum->move, fl_scale3(goal.move, weight));
    sum->turn += weight * goal.turn;
    sum->toe_turn += weight * goal.toe_turn;
    sum->sink += weight * goal.sink;
    sum->deeper += weight * goal.deeper;
    sum->planted = weight >= 1 && goal.planted;
}

// Between the two kinds of planning a foot does not slide, but steps from the one's place to the
// other's.
static fl_foot_goal change_over(const fl_footwork *work, fl_foot_goal stepped, fl_foot_goal locked,
                                double u) {
    const double edge = 0.15, share = fl_smooth(u, edge, 1 - edge);
    fl_foot_goal goal = {0};
    add_goal(&goal, stepped, 1 - share);
    add_goal(&goal, locked, share);
    goal.move.y += 1.5 * fl_clearance(&work->walker) * fl_smooth(fmin(u, 1 - u), 0, edge) +
                   0.12 * fl_level_distance(stepped.move, locked.move) * sin(FL_PI * u);
    goal.planted = false;
    return goal;
}

static void find_goals(const void *context, double t, const fl_body *body, fl_foot_goal *goals) {
    const fl_footwork *work = context;
    for (int i = 0; i < work->limbs.count; i++) {
        const fl_leg_pose *leg = &body->legs[i];
        const double hold = leg->stepped + leg->locked;
        fl_foot_goal goal =
            leg->stepped > 0 ? fl_step_goal(&work->step_plan, i, t, leg) : (fl_foot_goal){0};
        if (leg->locked > 0) {
            const fl_foot_goal locked = fl_lock_goal(&work->lock_plan, i, t, body);
            goal = leg->stepped > 0 ? change_over(work, goal, locked, leg->locked / hold) : locked;
        }
        goals[i] = (fl_foot_goal){0};
        add_goal(&goals[i], goal, hold);
        const fl_actor *actor = work->performer->actor;
        const double tread = fl_tread_at(actor, i, t + fl_tick_time(work->origin)).lift;
        goals[i].move.y += tread * fl_tread_height(actor);
        goals[i].planted = goals[i].planted && tread <= 0;
    }
}

static bool uses(const fl_actor *actor, fl_feet feet) {
    bool used = actor->feet == feet;
    for (int i = 0; i < actor->play_count; i++)
        used = used || actor->plays[i].feet == feet;
    return used;
}

// A constraint that is off in the setup pose, and that no clip in the timeline turns on, is not
// what drives the leg.
static bool *find_used_ik(const fl_performer *performer, fl_arena *scratch, fl_error *err) {
    const fl_rig *rig = performer->posed.rig;
    const fl_library *library = performer->actor->library;
    bool *used = FL_NEW(scratch, bool, rig->constraint_count, err);
    bool *seen = FL_NEW(scratch, bool, library->count, err);
    if (!used || !seen)
        return NULL;
    for (int c = 0; c < rig->constraint_count; c++)
        used[c] = rig->constraints[c].setup[FL_MIX] >= 1;
    for (int i = 0; i < performer->actor->play_count; i++) {
        const fl_clip *clip = performer->entries[i].clip;
        if (!clip || seen[clip - library->clips])
            continue;
        seen[clip - library->clips] = true;
        for (int c = 0; c < rig->constraint_count; c++)
            used[c] = used[c] || fl_clip_keys(clip, fl_constraint_row(rig, c), FL_MIX);
    }
    return used;
}

// Where nothing says which way a knee bends, it bends the way that the clips mostly have it.
static void learn_bends(fl_footwork *work) {
    enum { LOOKS = 97 };
    fl_performer *performer = work->performer;
    double folds[FL_MAX_LEGS] = {0};
    for (int k = 0; k < LOOKS; k++) {
        fl_performer_pose_clips(performer, fl_scene_duration(performer->scene) * k / LOOKS,
                                (fl_vec3){0});
        for (int i = 0; i < work->limbs.count; i++)
            folds[i] += fl_limb_fold(&work->limbs.limbs[i], &performer->posed) / LOOKS;
    }
    for (int i = 0; i < work->limbs.count; i++)
        if (work->limbs.limbs[i].role->bend == 0 && fabs(folds[i]) > 0.2)
            work->limbs.limbs[i].bend = (int)fl_sign(folds[i]);
}

static bool bind(fl_footwork *work, fl_arena *arena, fl_arena *scratch, fl_error *err) {
    fl_performer *performer = work->performer;
    const fl_actor *actor = performer->actor;
    const fl_figure *figure = &actor->figure;
    fl_pose *setup = &performer->posed;
    const bool *used = find_used_ik(performer, scratch, err);
    if (!used)
        return false;
    const fl_solve_hooks hooks = fl_library_hooks(actor->library);
    fl_pose_solve(setup, &figure->outfit.setup, (fl_placement){.scale = {1, 1}}, &hooks);
    if (!fl_limbs_init(&work->limbs, &figure->roles, setup, actor->facing, used, arena, err))
        return false;
    work->walker = (fl_walker){.ground = &performer->scene->set.ground,
                               .height = figure->height,
                               .leg_count = work->limbs.count,
                               .origin = fl_tick_time(work->origin),
                               .look = look,
                               .context = work,
                               .swivels = actor->build.turn && actor->direction.turn_count};
    fl_limbs_place(&work->limbs, setup, actor->facing, work->walker.places);
    for (int i = 0; i < work->limbs.count; i++) {
        fl_leg_pose leg;
        fl_limb_read(&work->limbs.limbs[i], setup, 0, &leg);
        work->walker.leg_length += leg.reach * actor->scale.y / work->limbs.count;
    }
    learn_bends(work);
    return true;
}

static bool plan(fl_footwork *work, fl_arena *arena, fl_arena *scratch, fl_error *err) {
    const fl_actor *actor = work->performer->actor;
    const double duration =
        fmax(fl_scene_duration(work->performer->scene) - fl_tick_time(work->origin), 0) +
        FL_FORESIGHT;
    fl_survey survey;
    if (!bind(work, arena, scratch, err) ||
        !fl_survey_init(&survey, &work->walker, duration, scratch, err))
        return false;
    if ((work->steps || !actor->clips_travel) && !fl_check_speed(&survey, actor->gait, err)) {
        fl_error_prefix(err, "%s", actor->path_where);
        return false;
    }
    return (!work->steps ||
            fl_plan_steps(&work->step_plan, &survey, actor->gait, arena, scratch, err)) &&
           (!work->locks || fl_plan_locks(&work->lock_plan, &survey, arena, scratch, err)) &&
           fl_plan_carriage(&work->carriage, &survey, find_goals, work, arena, scratch, err);
}

bool fl_footwork_plan(fl_performer *performer, fl_arena *arena, fl_error *err) {
    const bool steps = uses(performer->actor, FL_FEET_STEP),
               locks = uses(performer->actor, FL_FEET_LOCK);
    if (!steps && !locks)
        return true;
    fl_footwork *work = performer->footwork = FL_NEW(arena, fl_footwork, 1, err);
    if (!work)
        return false;
    *work = (fl_footwork){.performer = performer,
                          .steps = steps,
                          .locks = locks,
                          .origin = fl_first_tick(performer->scene)};
    fl_arena scratch = {0};
    const bool ok = plan(work, arena, &scratch, err);
    fl_arena_free(&scratch);
    return ok;
}

static fl_footing footing_of(const fl_footwork *work, const fl_leg_pose *leg, double t) {
    if (leg->stepped + leg->locked > 1 - 1e-12)
        return FL_FOOTING_HELD;
    return share_of(work, FL_FEET_STEP, t) >= 1 ? FL_FOOTING_RELEASED : FL_FOOTING_CLIP;
}

double fl_footwork_hold(const fl_footwork *work, double t) {
    double mix = 1;
    for (int i = 0; i < work->limbs.count; i++)
        mix = fmin(mix, fl_limb_mix(&work->limbs.limbs[i], &work->performer->posed));
    return fl_smooth(share_of(work, FL_FEET_LOCK, t) + mix * share_of(work, FL_FEET_STEP, t), 0,
                     1 - 1e-6);
}

double fl_footwork_feel(const fl_footwork *work, int tick, double *ahead) {
    const double share = share_of(work, FL_FEET_STEP, fl_tick_time(tick)) / work->walker.leg_length;
    double landing = 0, middle = 0;
    tick -= work->origin;
    for (int leg = 0; leg < work->limbs.count; leg++) {
        ahead[leg] = 0;
        if (share == 0)
            continue;
        const fl_steps *list = &work->step_plan.legs[leg];
        const fl_step *step = &list->steps[fl_step_index(list, tick)];
        const fl_step *before = step > list->steps ? step - 1 : step;

        ahead[leg] = share * fl_lerp(before->print.heel.x, step->print.heel.x,
                                     fl_smooth(tick, step->lift, step->land));
        middle += ahead[leg] / work->limbs.count;
        if (step->land == tick && step->land > step->lift)
            landing = fmax(landing, fmax(step->pace, 0.4));
    }
    for (int leg = 0; leg < work->limbs.count; leg++)
        ahead[leg] -= middle;
    return landing;
}

// How far a foot that is stepping round must come down for its leg to be straight in the front
// view.
static double slack_in_turn(const fl_footwork *work, int leg, double t, double slack) {
    const fl_actor *actor = work->performer->actor;
    const double lift = fl_tread_at(actor, leg, t).lift * fl_tread_height(actor);
    return fl_clamp(slack, 0, 0.4 * lift) * (1 - fl_smooth(fl_facing_at(actor, t).profile, 0.3, 1));
}

void fl_footwork_apply(fl_footwork *work, double t, fl_footwork_job job, fl_solve_hooks *hooks,
                       fl_actor_frame *out) {
    const double lift = job.lift;
    fl_leg_pose legs[FL_MAX_LEGS] = {0};
    fl_body body = {.legs = legs};
    // A body that is lifted takes its feet along, and lets them go once they are clear.
    const double clearance = fl_clearance(&work->walker);
    const double grip = 1 - fl_smooth(lift, clearance, clearance + work->walker.leg_length / 3);
    read_body(work, t, fmax(lift, 0), grip, &body);
    fl_foot_goal goals[FL_MAX_LEGS] = {0};
    const double planned_time = t - fl_tick_time(work->origin);
    find_goals(work, planned_time, &body, goals);
    const fl_pose *posed = &work->performer->posed;
    // Knees change sides in a turn, which they can do unseen only if they are straight.
    const double tall = fl_swivel_share(work->performer->actor, t);
    for (int i = 0; job.acted && i < work->limbs.count; i++) {
        const int upper = work->limbs.limbs[i].role->upper;
        // The plan did not know of this shift of the hips, which must not snap a knee straight.
        legs[i].reach = fl_lerp(fl_easy_reach(&legs[i]), legs[i].reach, tall);
        legs[i].hip = fl_add3(
            legs[i].hip,
            fl_with_z(fl_sub(fl_pose_world(job.acted, upper)->p, posed->world[upper].p), 0));
    }
    work->limbs.rise = grip * fl_carriage_rise(&work->carriage, planned_time, &body, goals, tall);
    for (int i = 0; i < work->limbs.count; i++) {
        goals[i].move.y -=
            slack_in_turn(work, i, t, fl_most_rise(&legs[i], &goals[i]) - work->limbs.rise);
        work->goals[i] = (fl_foot_goal){0};
        add_goal(&work->goals[i], goals[i], grip);
        const fl_vec2 planned = fl_xy(work->goals[i].move);
        work->goals[i].move = fl_add3(work->goals[i].move, legs[i].carried);
        work->goals[i].move.y += job.tuck * 0.3 * work->walker.leg_length;
        work->holds[i] = grip * (legs[i].stepped + legs[i].locked) > 0 || job.hold > 0;
        const fl_vec2 move = fl_add(planned, (fl_vec2){0, fmax(lift, 0)});
        out->feet[i] = (fl_foot_frame){.footing = footing_of(work, &legs[i], t),
                                       .depth = work->goals[i].deeper,
                                       .planted = work->goals[i].planted,
                                       .target = fl_add(fl_xy(legs[i].ankle), move),
                                       .end_target = fl_add(fl_xy(legs[i].end), move),
                                       .end = work->limbs.limbs[i].end};
    }
    work->limbs.pitch = body.pitch;
    work->limbs.pivot = fl_add(body.pivot, (fl_vec2){0, fmax(lift, 0)});
    work->limbs.posed = &work->performer->posed;
    work->limbs.goals = work->goals;
    work->limbs.holds = work->holds;
    hooks->after = fl_limbs_hook;
    hooks->context = &work->limbs;
}

static bool touch_down(const fl_footwork *work, fl_interval span, int tick, int leg,
                       fl_actor_frame *out, fl_arena *arena, fl_error *err) {
    const double time = fl_tick_time(work->origin + tick);
    if (tick == 0 || time <= span.from + 1e-9 || time > span.to + 1e-9)
        return true;
    fl_event_frame *event = FL_APPEND(arena, out->events, out->event_count, err);
    if (event)
        *event = (fl_event_frame){.name = "touch-down", .time = time, .volume = 1, .leg = leg};
    return event != NULL;
}

bool fl_footwork_events(fl_footwork *work, fl_interval span, fl_actor_frame *out, fl_arena *arena,
                        fl_error *err) {
    const bool stepping = share_of(work, FL_FEET_STEP, span.to) >= 0.5;
    const double from = span.from * FL_TICK_RATE - work->origin,
                 to = span.to * FL_TICK_RATE - work->origin + 1;
    bool ok = true;
    for (int leg = 0; leg < work->limbs.count && !out->airborne; leg++) {
        if (out->feet[leg].footing != FL_FOOTING_HELD)
            continue;
        const fl_steps *steps = &work->step_plan.legs[leg];
        const fl_stances *stances = &work->lock_plan.legs[leg];
        for (int i = stepping ? fl_step_index(steps, from) : steps->count;
             ok && i < steps->count && steps->steps[i].lift <= to; i++)
            if (steps->steps[i].land > steps->steps[i].lift)
                ok = touch_down(work, span, steps->steps[i].land, leg, out, arena, err);
        for (int i = fl_maxi(FL_LAST_BY_TICK(stances->stances, stances->count, from), 0);
             ok && !stepping && i < stances->count && stances->stances[i].first.tick <= to; i++)
            ok = touch_down(work, span, fl_stance_touches(&stances->stances[i]), leg, out, arena,
                            err);
    }
    return ok;
}

void fl_footwork_mark_moved(const fl_footwork *work, bool *moved) {
    if (work->limbs.hips >= 0)
        moved[work->limbs.hips] = true;
    for (int i = 0; i < work->limbs.count; i++) {
        const fl_limb *limb = &work->limbs.limbs[i];
        for (int k = 0; k < limb->targets.count; k++)
            moved[limb->targets.at[k]] = true;
        if (limb->end < 0)
            moved[limb->role->foot] = true;
    }
}
