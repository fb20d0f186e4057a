#include "stage/stage.h"

#include "frame/draws.h"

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
    const fl_actor *actor = &stage->scene->actors[index];
    fl_performer *performer = &stage->performers[index];
    if (actor->creature)
        return (stage->animals[index] =
                    fl_animal_new(performer, stage->scene, actor, &stage->arena, err)) != NULL;
    return fl_performer_init(performer, stage->scene, actor, &stage->arena, err) &&
           fl_dangling_init(&stage->danglings[index], actor, &stage->arena, err);
}

bool fl_stage_open(fl_stage *stage, const fl_scene *scene, fl_error *err) {
    *stage = (fl_stage){.scene = scene, .action = fl_box_empty()};
    stage->performers = FL_NEW(&stage->arena, fl_performer, scene->actor_count, err);
    stage->frame =
        (fl_frame){.index = -1,
                   .ground = &scene->set.ground,
                   .actor_count = scene->actor_count,
                   .actors = FL_NEW(&stage->arena, fl_actor_frame, scene->actor_count, err)};
    stage->animals = FL_NEW(&stage->arena, fl_animal *, scene->actor_count, err);
    stage->danglings = FL_NEW(&stage->arena, fl_dangling, scene->actor_count, err);
    bool ok = stage->performers && stage->animals && stage->danglings && stage->frame.actors;
    for (int i = 0; ok && i < scene->actor_count; i++)
        ok = cast(stage, i, err);
    return ok && plan_warm_up(stage, err);
}

void fl_stage_close(fl_stage *stage) {
    fl_arena_free(&stage->arena);
    fl_arena_free(&stage->frame_arena);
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
        next = -stage->warm_frames;
    }
    const int loop = fl_maxi(loop_frames(stage->scene), 1);
    for (; next < index; next++) {
        fl_arena_reset(&stage->frame_arena);
        if (!perform(stage, actor, next < 0 ? (next + stage->warm_frames) % loop : next,
                     next == -stage->warm_frames, err))
            return false;
    }
    return true;
}

const fl_frame *fl_stage_frame(fl_stage *stage, int index, fl_error *err) {
    const fl_scene *scene = stage->scene;
    if (index == stage->frame.index && stage->frame_asks == stage->ask)
        return &stage->frame;
    for (int i = 0; i < scene->actor_count; i++)
        if (stage->performers[i].dynamics && !catch_up(stage, i, index, err))
            return NULL;
    fl_arena_reset(&stage->frame_arena);
    for (int i = 0; i < scene->actor_count; i++)
        if (!perform(stage, i, index, index == -stage->warm_frames, err))
            return NULL;
    stage->frame.index = index;
    stage->frame_asks = stage->ask;
    stage->frame.time = fl_frame_time(scene->rate, index);
    stage->frame.rake = fl_stage_rake(scene, stage->frame.time);
    return &stage->frame;
}

bool fl_stage_survey(fl_stage *stage, fl_error *err) {
    fl_arena scratch = {0};
    fl_box shown = fl_box_empty(), bones = fl_box_empty();
    bool ok = true;
    for (int index = 0; ok && index < stage->scene->frame_count; index++) {
        const fl_frame *frame = fl_stage_frame(stage, index, err);
        ok = frame != NULL;
        for (int i = 0; ok && i < frame->actor_count; i++) {
            fl_box box;
            ok = fl_actor_bounds(frame, i, &box, &scratch, err);
            shown = fl_box_union(shown, box);
            if (fl_box_is_empty(shown))
                bones = fl_box_union(bones, fl_bone_bounds(frame->actors[i].pose));
        }
    }
    fl_arena_free(&scratch);
    stage->action = fl_box_union(stage->action, fl_box_is_empty(shown) ? bones : shown);
    return ok;
}
