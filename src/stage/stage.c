#include "stage/stage.h"

#include "frame/draws.h"
#include "score/shots.h"

// Seconds of a bare loop that settle its physics into the cycle.
static const double usual_warm_up = 8;

// The frames in one play of a bare scene's clip, or 0 if it does not loop.
static int loop_frames(const fl_scene *scene) {
    const fl_actor *actor = scene->actors;
    if (!scene->bare || actor->play_count != 1 || !actor->plays->entry.loop ||
        !actor->plays->entry.clip)
        return 0;
    const fl_entry *entry = &actor->plays->entry;
    return entry->speed > 0
               ? (int)fmin(round(entry->clip->duration / entry->speed * fl_rate_fps(scene->rate)),
                           1e6)
               : 0;
}

// A warm-up is whole plays of the loop, so that physics arrives at frame 0 as it will at the end.
static bool plan_warm_up(fl_stage *stage, fl_error *err) {
    const fl_scene *scene = stage->scene;
    const int frames = loop_frames(scene);
    if (frames == 0 || !stage->performers->dynamics)
        return true;
    double seconds = scene->warm_up;
    if (isnan(seconds)) {
        const fl_actor *actor = scene->actors;
        const fl_cycle_job job = fl_actor_cycle_job(actor, actor->plays->entry.clip);
        fl_cycle cycle;
        if (!fl_study_cycle(&cycle, &job, &stage->frame_arena, err))
            return false;
        seconds = cycle.closes && cycle.travel == 0 ? usual_warm_up : 0;
    }
    stage->warm_frames = frames * (int)ceil(seconds * fl_rate_fps(scene->rate) / frames);
    return true;
}

static bool cast(fl_stage *stage, int index, fl_error *err) {
    const fl_actor *actor = &stage->shot->actors[index];
    fl_performer *performer = &stage->performers[index];
    fl_arena *arena = &stage->shot_arena;
    stage->memories[index].arena = &stage->arena;
    if (actor->creature)
        return (stage->animals[index] = fl_animal_new(performer, stage->shot, actor, arena, err)) !=
               NULL;
    return fl_performer_init(performer, stage->shot, actor, &stage->memories[index], arena, err) &&
           fl_dangling_init(&stage->danglings[index], actor, arena, err);
}

bool fl_stage_enter(fl_stage *stage, int shot, fl_error *err) {
    const int count = stage->scene->actor_count;
    fl_arena *arena = &stage->shot_arena;
    if (shot == stage->shot_index)
        return true;
    if (!stage->memories && !(stage->memories = FL_NEW(&stage->arena, fl_memory, count, err)))
        return false;
    fl_arena_reset(arena);
    stage->shot_index = -1;
    if (!(stage->shot = fl_scene_shot(stage->scene, shot, arena, err)))
        return false;
    stage->performers = FL_NEW(arena, fl_performer, count, err);
    stage->frame = (fl_frame){.index = -1,
                              .ground = &stage->shot->set.ground,
                              .actor_count = count,
                              .actors = FL_NEW(arena, fl_actor_frame, count, err)};
    stage->animals = FL_NEW(arena, fl_animal *, count, err);
    stage->danglings = FL_NEW(arena, fl_dangling, count, err);
    bool ok = stage->performers && stage->animals && stage->danglings && stage->frame.actors;
    for (int i = 0; ok && i < count; i++)
        ok = cast(stage, i, err);
    stage->shot_index = ok ? shot : -1;
    return ok;
}

bool fl_stage_open(fl_stage *stage, const fl_scene *scene, fl_error *err) {
    *stage = (fl_stage){.scene = scene, .shot_index = -1, .action = fl_box_empty()};
    return fl_stage_enter(stage, fl_shot_at(scene, 0), err) && plan_warm_up(stage, err);
}

static void free_arenas(fl_stage *stage) {
    fl_arena_free(&stage->shot_arena);
    fl_arena_free(&stage->frame_arena);
    fl_arena_free(&stage->arena);
}

void fl_stage_close(fl_stage *stage) {
    if (stage->leaving)
        free_arenas(stage->leaving);
    free_arenas(stage);
}

static int first_frame(const fl_stage *stage) {
    return (int)ceil((stage->shot->begins - 1e-6) * fl_rate_fps(stage->scene->rate)) -
           stage->warm_frames;
}

// Once whoever holds it is posed, puts a prop's grip in that hand; or else where it was left.
static void hold_prop(fl_stage *stage, int index, double t) {
    const fl_actor *prop = &stage->shot->actors[index];
    const fl_hold *hold = fl_hold_at(prop, t);
    if (!hold)
        return;
    fl_vec3 grip = hold->grip;
    fl_mat2 swung = fl_rotation(0);
    if (hold->holder >= 0) {
        const fl_actor_frame *holder = &stage->frame.actors[hold->holder];
        grip = fl_with_z(holder->pose->world[holder->figure->roles.arms[hold->arm].hand].p,
                         holder->root.z);
        swung = fl_rotation(prop->prop.swings ? holder->hands[hold->arm].dangle : 0);
    }
    fl_affine *root = stage->performers[index].pose.world;
    *root = (fl_affine){fl_multiply(swung, fl_diagonal(prop->scale.x, prop->scale.y)),
                        fl_sub(fl_xy(grip), fl_apply(swung, prop->prop.grip))};
    stage->frame.actors[index].root = fl_with_z(root->p, grip.z);
}

// Poses one actor. `fresh` says that no frame comes before this one.
static bool perform(fl_stage *stage, int actor, int index, bool fresh, fl_error *err) {
    const fl_rate rate = stage->scene->rate;
    fl_interval span = {.from = index ? fl_frame_time(rate, index - 1) : -INFINITY,
                        .to = fl_frame_time(rate, index),
                        .elapsed = fresh ? 0 : fl_frame_time(rate, 1)};
    if (index == 0 && stage->warm_frames && !fresh) {
        const fl_entry *entry = &stage->scene->actors->plays->entry;
        span.lap_from = fl_frame_time(rate, loop_frames(stage->scene) - 1);
        span.lap_to = entry->clip->duration / entry->speed;
    }
    fl_actor_frame *out = &stage->frame.actors[actor];
    if (stage->animals[actor])
        return fl_animal_perform(stage->animals[actor], span, out, &stage->frame_arena, err);
    if (!fl_perform(&stage->performers[actor], span, stage->ask, out, &stage->frame_arena, err))
        return false;
    fl_dangling_apply(&stage->danglings[actor], &stage->performers[actor], span.to);
    return true;
}

// Brings an actor's physics up to the frame before `index`.
static bool catch_up(fl_stage *stage, int actor, int index, fl_error *err) {
    int next = stage->frame.index + 1;
    if (next == 0 || next > index) {
        fl_dynamics_reset(stage->performers[actor].dynamics, -1);
        next = first_frame(stage);
    }
    const int loop = fl_maxi(loop_frames(stage->scene), 1);
    for (; next < index; next++) {
        fl_arena_reset(&stage->frame_arena);
        if (!perform(stage, actor, next < 0 ? (next + stage->warm_frames) % loop : next,
                     next == first_frame(stage), err))
            return false;
    }
    return true;
}

const fl_frame *fl_stage_frame(fl_stage *stage, int index, fl_error *err) {
    const fl_scene *scene = stage->scene;
    const double t = fl_frame_time(scene->rate, index);
    if (!stage->lingers && !fl_stage_enter(stage, fl_shot_at(scene, t), err))
        return NULL;
    if (index == stage->frame.index && stage->frame_asks == stage->ask)
        return &stage->frame;
    for (int i = 0; i < scene->actor_count; i++)
        if (stage->performers[i].dynamics && !catch_up(stage, i, index, err))
            return NULL;
    fl_arena_reset(&stage->frame_arena);
    for (int i = 0; i < scene->actor_count; i++)
        if (!perform(stage, i, index, index == first_frame(stage), err))
            return NULL;
    for (int i = 0; i < scene->actor_count; i++) {
        fl_actor_frame *actor = &stage->frame.actors[i];
        hold_prop(stage, i, t);
        actor->faded = 1 - fl_presence(stage->shot, i, t);
        actor->event_count = fl_is_hidden(actor) ? 0 : actor->event_count;
    }
    stage->frame.index = index;
    stage->frame.follows_cut = index > 0 && index == first_frame(stage);
    stage->frame_asks = stage->ask;
    stage->frame.time = t;
    stage->frame.rake = fl_stage_rake(stage->shot, t);
    return &stage->frame;
}

// Extends `action` over the frames of one shot, from `*index`, which it leaves at the next shot's
// first.
static bool survey_shot(fl_stage *stage, int *index, fl_box *action, fl_arena *scratch,
                        fl_error *err) {
    const fl_scene *scene = stage->scene;
    const int shot = fl_shot_at(scene, fl_frame_time(scene->rate, *index));
    fl_box shown = fl_box_empty(), bones = fl_box_empty();
    for (; *index < scene->frame_count &&
           fl_shot_at(scene, fl_frame_time(scene->rate, *index)) == shot;
         ++*index) {
        const fl_frame *frame = fl_stage_frame(stage, *index, err);
        if (!frame)
            return false;
        for (int i = 0; i < frame->actor_count; i++) {
            fl_box box;
            if (fl_is_hidden(&frame->actors[i]))
                continue;
            if (!fl_actor_bounds(frame, i, &box, scratch, err))
                return false;
            shown = fl_box_union(shown, box);
            if (fl_box_is_empty(shown))
                bones = fl_box_union(bones, fl_bone_bounds(frame->actors[i].pose));
        }
    }
    *action = fl_box_union(*action, fl_box_is_empty(shown) ? bones : shown);
    return true;
}

bool fl_stage_survey(fl_stage *stage, fl_error *err) {
    const fl_scene *scene = stage->scene;
    fl_arena scratch = {0};
    stage->later_actions = FL_NEW(&stage->arena, fl_box, scene->cut_count, err);
    bool ok = stage->later_actions != NULL;
    for (int i = 0; ok && i < scene->cut_count; i++)
        stage->later_actions[i] = fl_box_empty();
    for (int index = 0; ok && index < scene->frame_count;) {
        const int shot = fl_shot_at(scene, fl_frame_time(scene->rate, index));
        ok = survey_shot(stage, &index, shot ? &stage->later_actions[shot - 1] : &stage->action,
                         &scratch, err);
    }
    fl_arena_free(&scratch);
    return ok;
}
