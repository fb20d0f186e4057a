#include "bake/trial.h"

#include "bake/screening.h"
#include "bake/still.h"
#include "bake/take.h"
#include "proof/reports.h"
#include "proof/witness.h"

enum { PICTURE_WIDTH = 720, PICTURE_HEIGHT = 480 };

// Whether a scene is one clip played on the spot, and so measured against a moving ground.
static bool is_on_the_spot(const fl_scene *scene) {
    const fl_actor *actor = scene->actors;
    return scene->bare && actor->play_count <= 1 && actor->path.count == 1 && !actor->clips_travel;
}

static bool study(const fl_actor *actor, const fl_clip *clip, fl_cycle *cycle, fl_arena *arena,
                  fl_error *err) {
    const fl_cycle_job job = fl_actor_cycle_job(actor, clip);
    return fl_study_cycle(cycle, &job, arena, err);
}

static bool wants_seams(const fl_scene *scene, int actor) {
    bool wanted = scene->bare;
    for (int i = 0; i < scene->invariant_count; i++)
        wanted = wanted || (scene->invariants[i].actor == actor &&
                            scene->invariants[i].check == FL_CHECK_LOOP_SEAM);
    return wanted;
}

// Shows the witness each looping clip's seam, and sets a bare clip's ground moving.
static bool show_cycles(const fl_scene *scene, int index, fl_witness *witness, fl_trial *trial,
                        fl_arena *scratch, fl_error *err) {
    const fl_actor *actor = &scene->actors[index];
    for (int i = 0; wants_seams(scene, index) && i < actor->play_count; i++) {
        const fl_entry *entry = &actor->plays[i].entry;
        fl_cycle cycle;
        if (!entry->clip || !(entry->loop || trial->bare) || entry->speed == 0)
            continue;
        if (!study(actor, entry->clip, &cycle, scratch, err))
            return false;
        for (int b = 0; b < actor->figure.outfit.rig->bone_count; b++)
            cycle.seams[b] *= actor->scale.y;
        const double period = cycle.duration / entry->speed, pace = actor->scale.x * entry->speed;
        const bool replaced =
            i + 1 < actor->play_count && actor->plays[i + 1].entry.track == entry->track;
        const double end = replaced ? actor->plays[i + 1].entry.t : fl_scene_duration(scene);
        fl_witness_seam(witness, index,
                        &(fl_seam){entry->clip->name, cycle.seams, entry->t, end, period});
        if (!trial->bare)
            continue;
        trial->treadmill =
            (fl_treadmill){cycle.speed * pace, cycle.travel * actor->scale.x, period, cycle.closes};
        for (int leg = 0; leg < actor->figure.roles.leg_count; leg++)
            trial->actors[index].feet[leg].speed = cycle.foot_speeds[leg] * pace;
    }
    return true;
}

static bool show_references(fl_stage *stage, fl_witness *witness, fl_error *err) {
    const fl_scene *scene = stage->scene;
    for (int i = 0; i < scene->invariant_count; i++) {
        const double time = scene->invariants[i].reference;
        if (isnan(time))
            continue;
        const int index =
            fl_mini((int)lround(time * fl_rate_fps(scene->rate)), scene->frame_count - 1);
        const fl_frame *frame = fl_stage_frame(stage, index, err);
        if (!frame || !fl_witness_refer(witness, i, frame))
            return false;
    }
    return true;
}

static bool witness_run(fl_stage *stage, const char *label, fl_trial *trial, fl_arena *arena,
                        fl_arena *scratch, fl_error *err) {
    const fl_scene *scene = stage->scene;
    const fl_figure **figures = FL_NEW(scratch, const fl_figure *, scene->actor_count, err);
    for (int i = 0; figures && i < scene->actor_count; i++)
        figures[i] = &scene->actors[i].figure;
    const fl_witness_def def = {label, figures, scene->invariants, scene->actor_count,
                                scene->invariant_count};
    fl_witness *witness = figures ? fl_witness_new(&def, trial, arena, scratch, err) : NULL;
    bool ok = witness && show_references(stage, witness, err);
    for (int i = 0; ok && i < scene->actor_count; i++)
        ok = show_cycles(scene, i, witness, trial, scratch, err);
    for (int i = 0; ok && i < scene->frame_count; i++) {
        const fl_frame *frame = fl_stage_frame(stage, i, err);
        ok = frame && fl_witness_see(witness, frame);
    }
    return ok && fl_witness_finish(witness);
}

bool fl_run_trial(fl_stage *stage, const char *label, int own_frames, fl_trial *out,
                  fl_arena *arena, fl_error *err) {
    const fl_scene *scene = stage->scene;
    *out = (fl_trial){.bare = is_on_the_spot(scene),
                      .rate = scene->rate,
                      .frame_count = scene->frame_count,
                      .own_frames = own_frames};
    const fl_clip *clip =
        out->bare && scene->actors->play_count ? scene->actors->plays->entry.clip : NULL;
    if (clip && !(out->clip = fl_arena_text(arena, clip->name, err)))
        return false;
    fl_arena scratch = {0};
    stage->ask = true;
    const bool ok = witness_run(stage, label, out, arena, &scratch, err);
    stage->ask = false;
    fl_arena_free(&scratch);
    return ok;
}

static bool picture_row(fl_stage *stage, const fl_trial *trial, fl_row *row, fl_arena *arena,
                        fl_error *err) {
    fl_take take = {
        .stage = stage, .overlay = trial, .aspect = (double)PICTURE_WIDTH / PICTURE_HEIGHT};
    fl_arena scratch = {0};
    fl_picture picture;
    const bool ok =
        fl_take_crop(&take, row->actor, &row->worst.frame, 1, err) &&
        fl_take_picture(&take, row->worst.frame, &scratch, &picture, err) &&
        fl_still_encode(&picture, PICTURE_WIDTH, PICTURE_HEIGHT, &row->picture, arena, err);
    fl_arena_free(&scratch);
    return ok;
}

static bool add_trial(fl_stage *stage, int own_frames, const fl_proving *how, fl_subject *subject,
                      fl_arena *arena, fl_error *err) {
    fl_trial trial;
    bool ok = fl_run_trial(stage, subject->label, own_frames, &trial, arena, err) &&
              fl_screen_trial(stage, subject->label, how, &trial, arena, err);
    for (int i = 0; ok && how->pictures && i < trial.row_count; i++)
        if (fl_row_is_problem(&trial.rows[i]) && fl_row_can_be_shown(&trial.rows[i]))
            ok = picture_row(stage, &trial, &trial.rows[i], arena, err);
    if (!ok || !FL_APPEND(arena, subject->trials, subject->trial_count, err))
        return false;
    subject->trials[subject->trial_count - 1] = trial;
    return true;
}

static bool try_scene(const fl_scene *scene, int own_frames, const fl_proving *how,
                      fl_subject *subject, fl_arena *arena, fl_error *err) {
    fl_stage stage;
    const bool ok = fl_stage_open(&stage, scene, err) &&
                    add_trial(&stage, own_frames, how, subject, arena, err);
    fl_stage_close(&stage);
    return ok;
}

// A clip is played on the spot with its legs left alone. A cycle that steps is played twice over,
// so that the contact across its seam is seen whole.
static bool try_clip(const fl_scene *original, const fl_clip *clip, const fl_proving *how,
                     fl_subject *subject, fl_arena *arena, fl_error *err) {
    fl_scene scene = *original;
    fl_actor actor = *original->actors;
    scene.actors = &actor;
    scene.rate = how->bare_rate;
    actor.path.count = 1;
    actor.clips_travel = false;
    actor.feet = FL_FEET_CLIP;
    fl_arena scratch = {0};
    fl_cycle cycle = {0};
    bool ok =
        (!clip || study(&actor, clip, &cycle, &scratch, err)) &&
        fl_scene_play(&scene, clip, (fl_playback){.duration = how->bare_duration}, &scratch, err);
    const int own_frames = scene.frame_count;
    if (cycle.speed != 0 && how->bare_duration == 0)
        scene.frame_count *= 2;
    ok = ok && try_scene(&scene, own_frames, how, subject, arena, err);
    fl_arena_free(&scratch);
    return ok;
}

static bool list_inputs(const fl_scene *scene, const char *base, fl_subject *subject,
                        fl_arena *arena, fl_error *err) {
    for (int i = 0; i < scene->input_count; i++) {
        fl_input input = scene->inputs[i];
        if (!input.sha256[0])
            continue;
        input.path = input.alias ? fl_arena_text(arena, input.alias, err)
                                 : fl_path_from(arena, base, input.path, err);
        if (!input.path || !FL_APPEND(arena, subject->inputs, subject->input_count, err))
            return false;
        subject->inputs[subject->input_count - 1] = input;
    }
    return true;
}

bool fl_prove(const fl_scene *scene, fl_stage *stage, const fl_proving *how, fl_subject *subject,
              fl_arena *arena, fl_error *err) {
    const fl_actor *actor = scene->actors;
    bool ok = list_inputs(scene, how->base, subject, arena, err);
    // The turn is never played alone: the stage mirrors half of it, and steps the feet round.
    const fl_clip *turn = scene->bare ? actor->build.turn : NULL;
    if (scene->bare && how->every_clip && actor->library->count > (turn != NULL)) {
        for (int i = 0; ok && i < actor->library->count; i++)
            if (&actor->library->clips[i] != turn)
                ok = try_clip(scene, &actor->library->clips[i], how, subject, arena, err);
        return ok;
    }
    if (is_on_the_spot(scene))
        return ok && try_clip(scene, actor->play_count ? actor->plays->entry.clip : NULL, how,
                              subject, arena, err);
    return ok && (stage ? add_trial(stage, scene->frame_count, how, subject, arena, err)
                        : try_scene(scene, scene->frame_count, how, subject, arena, err));
}
