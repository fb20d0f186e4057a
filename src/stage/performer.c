#include "stage/performer.h"

#include "stage/acting.h"
#include "stage/asked.h"
#include "stage/footwork.h"
#include "stage/puppeteer.h"
#include "stage/travel.h"
#include "stage/turning.h"

fl_vec3 fl_performer_root(const fl_performer *performer, double t) {
    fl_vec3 at = fl_add3(fl_path_at(&performer->path, t),
                         fl_with_z(fl_puppeteer_travel(performer->actor, t), 0));
    at.y += fl_ground_at(&performer->scene->set.ground, at.x);
    return at;
}

static double distance_along(const void *context, double t) {
    const fl_performer *performer = context;
    return fl_distance_unturned(performer->actor, performer->unturnings, t);
}

static bool has_physics(const fl_outfit *outfit) {
    for (int c = 0; c < outfit->rig->constraint_count; c++)
        if (outfit->constraint_active[c] && outfit->rig->constraints[c].kind == FL_PHYSICS)
            return true;
    return false;
}

bool fl_performer_init(fl_performer *performer, const fl_scene *scene, const fl_actor *actor,
                       fl_memory *memory, fl_arena *arena, fl_error *err) {
    const fl_outfit *outfit = &actor->figure.outfit;
    const fl_rig *rig = outfit->rig;
    *performer = (fl_performer){
        .scene = scene,
        .actor = actor,
        .company = performer - (actor - scene->actors),
        .memory = memory,
        .path = actor->path,
        .entries = FL_NEW(arena, fl_entry, actor->play_count, err),
        .cycles = FL_NEW(arena, const fl_cycle *, actor->play_count, err),
        .elastic = FL_NEW(arena, bool, rig->bone_count, err),
        .asked = FL_NEW(arena, fl_asked, rig->bone_count, err),
    };
    if (!performer->entries || !performer->cycles || !performer->elastic || !performer->asked ||
        !fl_state_init(&performer->state, rig, arena, err) ||
        !fl_pose_init(&performer->posed, outfit, arena, err) ||
        !fl_pose_init(&performer->pose, outfit, arena, err) ||
        (has_physics(outfit) && !(performer->dynamics = fl_dynamics_new(rig, arena, err))))
        return false;
    for (int i = 0; i < actor->play_count; i++)
        performer->entries[i] = actor->plays[i].entry;
    if (!fl_study_entries(performer, err) ||
        !(performer->unturnings = fl_unturnings(actor, arena, err)))
        return false;
    const fl_window window = {fl_tick_time(fl_first_tick(scene)),
                              fl_scene_duration(scene) + FL_FORESIGHT + 1};
    performer->mixer = fl_mixer_new(outfit, performer->entries, actor->play_count, window,
                                    (fl_odometer){distance_along, performer}, arena, err);
    if (!performer->mixer || (actor->clips_travel && !fl_travel_by_clips(performer, arena, err)) ||
        !fl_footwork_plan(performer, arena, err) || !fl_acting_init(performer, arena, err))
        return false;
    if (performer->footwork || performer->acting)
        fl_mark_elastic(outfit, performer->elastic);
    if (performer->footwork)
        fl_footwork_mark_moved(performer->footwork, performer->elastic);
    if (actor->take_count > 0 && actor->figure.roles.hips >= 0)
        performer->elastic[actor->figure.roles.hips] = true;
    if (performer->acting)
        fl_mark_sliding(&actor->figure.roles, rig, performer->elastic);
    return true;
}

static fl_placement placement_at(const fl_performer *performer, double t, fl_vec3 root) {
    const fl_actor *actor = performer->actor;
    const fl_facing facing = fl_facing_at(actor, t);
    const double sense = facing.mirrored == (actor->scale.x < 0) ? 1 : -1;
    return (fl_placement){{root.x - sense * fl_travel_in_clips(performer, t), root.y},
                          {sense * actor->scale.x, actor->scale.y}};
}

// Makes a foot point the other way, at the same slope. Uses performer->posed as scratch.
static void mirror_foot(fl_performer *performer, int foot) {
    const fl_solve_hooks hooks = fl_library_hooks(performer->actor->library);
    const fl_steering steering = {&performer->posed, &performer->state};
    fl_pose_solve(steering.pose, steering.state, (fl_placement){.scale = {1, 1}}, &hooks);
    fl_steer_seize(&steering, foot);
    const double slope = remainder(fl_angle(fl_pose_world(steering.pose, foot)->m.x), FL_PI);
    fl_steer_turn(&steering, foot, -2 * slope);
    fl_values(steering.state, foot)[FL_SCALE_X] *= -1;
}

// Gives a foot the shape and drawings that it has at its own point in the turn.
static void turn_foot(fl_performer *performer, const fl_state *mixed, int leg, double t) {
    const fl_actor *actor = performer->actor;
    const fl_rig *rig = performer->pose.rig;
    const int foot = actor->figure.roles.legs[leg].foot;
    const double own = fl_tread_at(actor, leg, t).turned;
    fl_state *state = &performer->state, *spare = &performer->posed.state;
    fl_state_copy(spare, mixed, rig);
    fl_clip_apply(actor->build.turn, own * actor->build.turn->duration, FL_CLIP_WHOLLY,
                  &actor->figure.outfit, spare);
    for (int b = foot; b < rig->bone_count; b++)
        for (int axis = FL_SCALE_X; axis <= FL_SCALE_Y && fl_bone_descends(rig, b, foot); axis++)
            fl_values(state, b)[axis] = fl_values(spare, b)[axis];
    if ((own > 0.5) != fl_facing_at(actor, t).mirrored)
        mirror_foot(performer, foot);
    for (int s = 0; s < rig->slot_count; s++)
        if (fl_bone_descends(rig, rig->slots[s].bone, foot))
            fl_state_attach(state, rig, s, fl_held(spare, fl_slot_row(rig, s))[FL_ATTACHMENT]);
}

// A knee that bends toward us does not swing aside: its leg only looks shorter.
static void foreshorten(fl_performer *performer, int leg, double t) {
    const fl_actor *actor = performer->actor;
    const double lift = fl_tread_at(actor, leg, t).lift * fl_tread_height(actor);
    const double hidden = 0.8; // less than all, so that the other leg sets the hips' height
    fl_values(&performer->state, actor->figure.roles.legs[leg].upper)[FL_SCALE_X] *=
        1 - fmin(hidden * lift / actor->build.leg_length, 0.25);
}

// The mix of the clips, with the rig's turn over it. `own` asks for a state that may be changed.
static const fl_state *clips_state(fl_performer *performer, double t, bool own) {
    const fl_actor *actor = performer->actor;
    const fl_state *mixed = fl_mixer_pose(performer->mixer, t);
    const fl_clip *turn = actor->build.turn;
    const double turned = turn ? fl_facing_at(actor, t).turned : 0;
    if (!own && turned == 0)
        return mixed;
    fl_state_copy(&performer->state, mixed, performer->pose.rig);
    if (turn && turned > 0)
        fl_clip_apply(turn, turned * turn->duration, FL_CLIP_WHOLLY, &actor->figure.outfit,
                      &performer->state);
    for (int leg = 0; turn && turned > 0 && turned < 1 && actor->build.rear_leg >= 0 && leg < 2;
         leg++) {
        foreshorten(performer, leg, t);
        turn_foot(performer, mixed, leg, t);
    }
    return &performer->state;
}

const fl_state *fl_performer_pose_clips(fl_performer *performer, double t, fl_vec3 root) {
    const fl_solve_hooks hooks = fl_library_hooks(performer->actor->library);
    const fl_state *state = clips_state(performer, t, performer->acting != NULL);
    fl_pose_solve(&performer->posed, state, placement_at(performer, t, root), &hooks);
    return state;
}

// Clips, then motor skills and takes, then feet; and last the hands, which must know where the feet
// have left the shoulders. Physics waits for the last solve.
static const fl_state *pose_layers(fl_performer *performer, double t, double lift,
                                   fl_actor_frame *out) {
    const fl_placement placement = placement_at(performer, t, out->root);
    fl_solve_hooks hooks = fl_library_hooks(performer->actor->library);
    fl_footwork *footwork = performer->footwork;
    fl_pose *pose = &performer->pose;
    fl_enactment *motor = performer->acting ? fl_acting_at(performer->acting, t) : NULL;
    const fl_state *state = footwork || motor ? fl_performer_pose_clips(performer, t, out->root)
                                              : clips_state(performer, t, false);
    fl_footwork_job job = {.lift = lift};
    if (motor) {
        fl_pose_solve(pose, state, placement, &hooks);
        motor->steering = (fl_steering){pose, &performer->state};
        motor->planted = footwork ? fl_footwork_hold(footwork, t) : 0;
        fl_puppeteer_bearing(performer->actor, t, motor);
        fl_enact_body(motor);
        fl_puppeteer_body(performer->actor, t, motor);
        fl_enact_face(motor);
        job = (fl_footwork_job){lift, pose, motor->planted,
                                motor->planted * motor->bearing.targets.tuck};
    }
    if (footwork)
        fl_footwork_apply(footwork, t, job, &hooks, out);
    if (motor) {
        fl_pose_solve(pose, state, placement, &hooks);
        fl_enact_hands(motor);
    }
    hooks.dynamics = performer->dynamics;
    fl_pose_solve(pose, state, placement, &hooks);
    return state;
}

// A card flip narrows the finished pose, and with it the lengths that were asked for.
static void narrow(fl_performer *performer, double width, double middle) {
    fl_pose *pose = &performer->pose;
    const fl_mat2 squeeze = fl_diagonal(width, 1);
    for (int b = pose->rig->bone_count - 1; width < 1 && b >= 0; b--) {
        fl_affine *world = &pose->world[b];
        const int parent = pose->rig->bones[b].parent;
        const fl_vec2 link = parent < 0 ? world->m.x : fl_sub(world->p, pose->world[parent].p);
        if (!pose->outfit->bone_active[b])
            continue;
        performer->asked[b].length *=
            fl_length(fl_apply(squeeze, fl_polar(1, fl_angle(world->m.x))));
        performer->asked[b].offset *= fl_length(fl_apply(squeeze, fl_polar(1, fl_angle(link))));
        *world = (fl_affine){fl_multiply(squeeze, world->m),
                             {fl_lerp(middle, world->p.x, width), world->p.y}};
    }
}

struct listener {
    const fl_performer *performer;
    fl_actor_frame *out;
    fl_arena *arena;
    fl_error *err;
};

static void hear_reset(void *context, const fl_cue *cue, double t) {
    const fl_performer *performer = ((const struct listener *)context)->performer;
    (void)t;
    if (cue->is_reset && performer->dynamics)
        fl_dynamics_reset(performer->dynamics, cue->index);
}

static void hear_cue(void *context, const fl_cue *cue, double t) {
    const struct listener *listener = context;
    const fl_performer *performer = listener->performer;
    fl_actor_frame *out = listener->out;
    if (cue->is_reset) {
        hear_reset(context, cue, t);
        return;
    }
    const fl_event *event = &performer->pose.rig->events[cue->index];
    if (FL_APPEND(listener->arena, out->events, out->event_count, listener->err))
        out->events[out->event_count - 1] =
            (fl_event_frame){event->name, t, event, cue->volume, cue->balance, -1};
}

static double note_clip(const void *context, const fl_entry *entry, double t) {
    const struct listener *listener = context;
    fl_actor_frame *out = listener->out;
    (void)t;
    if (FL_APPEND(listener->arena, out->clips, out->clip_count, listener->err))
        out->clips[out->clip_count - 1] = entry->clip->name;
    return NAN;
}

bool fl_perform(fl_performer *performer, fl_interval span, bool ask, fl_actor_frame *out,
                fl_arena *arena, fl_error *err) {
    const fl_actor *actor = performer->actor;
    const double t = span.to, hop = fl_facing_at(actor, t).hop,
                 lift = fl_path_at(&performer->path, t).y + fl_puppeteer_travel(actor, t).y + hop;
    *out = (fl_actor_frame){.figure = &actor->figure,
                            .pose = &performer->pose,
                            .root = fl_performer_root(performer, t),
                            .leaves_feet = fl_plays_airborne(performer, t)};
    out->root.y += hop;
    out->airborne = lift > 0 || out->leaves_feet;
    if (performer->dynamics && span.elapsed > 0)
        fl_dynamics_advance(performer->dynamics, span.elapsed);
    struct listener listener = {performer, out, arena, err};
    if (span.lap_to > span.lap_from)
        fl_mixer_cues(performer->mixer, span.lap_from, span.lap_to, hear_reset, &listener);
    fl_mixer_cues(performer->mixer, span.from, t, hear_cue, &listener);
    fl_mixer_average(performer->mixer, t, 0, 0, note_clip, &listener);

    fl_footwork *footwork = performer->footwork;
    const fl_state *state = pose_layers(performer, t, lift, out);
    for (int i = 0; i < actor->figure.roles.leg_count; i++)
        out->feet[i].depth +=
            fl_values(state, actor->figure.roles.legs[i].foot)[FL_DEPTH] * actor->scale.y;
    if (ask) {
        fl_ask_lengths(footwork || performer->acting ? &performer->posed : &performer->pose,
                       &performer->pose, performer->elastic, performer->asked);
        out->asked = performer->asked;
    }
    if (performer->acting) {
        fl_enact_girth(fl_acting_at(performer->acting, t), &performer->pose);
        fl_acting_cues(performer->acting, span, out);
    }
    narrow(performer, fl_facing_at(actor, t).width, out->root.x);
    return err->status == FL_OK &&
           (!footwork || fl_footwork_events(footwork, span, out, arena, err));
}
