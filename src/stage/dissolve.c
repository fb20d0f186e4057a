// Fades and dissolves, as whole pictures mixed, so that an actor's own parts never show through it.
#include "stage/stage.h"

// Mixes one more picture in, as `weight` of the whole, after others that come to `before`.
static fl_picture *mix_in(fl_picture *last, double before, double weight, fl_arena *arena,
                          fl_error *err) {
    fl_picture *next = last->next = FL_NEW(arena, fl_picture, 1, err);
    last->next_share = weight / (before + weight);
    return next;
}

// The next degree of presence above `level` that anyone has.
static double next_level(const fl_frame *frame, double level) {
    double next = 1;
    for (int i = 0; i < frame->actor_count; i++)
        if (1 - frame->actors[i].faded > level)
            next = fmin(next, 1 - frame->actors[i].faded);
    return next;
}

static fl_stage *leaving_stage(fl_stage *stage, fl_error *err) {
    fl_stage *leaving = stage->leaving;
    if (!leaving) {
        leaving = stage->leaving = FL_NEW(&stage->arena, fl_stage, 1, err);
        if (!leaving)
            return NULL;
        *leaving = (fl_stage){.scene = stage->scene, .shot_index = -1, .lingers = true};
    }
    leaving->action = stage->action;
    leaving->later_actions = stage->later_actions;
    return fl_stage_enter(leaving, stage->shot_index - 1, err) &&
                   fl_stage_frame(leaving, stage->frame.index, err)
               ? leaving
               : NULL;
}

bool fl_stage_dissolve(fl_stage *stage, fl_picture *picture, fl_arena *arena, fl_error *err) {
    const fl_frame *frame = &stage->frame;
    const fl_camera camera = picture->camera;
    fl_picture *last = picture;
    for (double level = next_level(frame, 0); level < 1;) {
        const double next = next_level(frame, level);
        last = mix_in(last, level, next - level, arena, err);
        if (!last || !fl_stage_picture_of(stage, camera, next, last, arena, err))
            return false;
        level = next;
    }
    const fl_cut *cut = stage->shot_index > 0 ? &stage->scene->cuts[stage->shot_index - 1] : NULL;
    const double arrived =
        cut && cut->t > 0 ? fl_smooth(frame->time + 1e-6, cut->t, cut->t + cut->fade) : 1;
    if (arrived == 1)
        return true;
    const fl_stage *leaving = leaving_stage(stage, err);
    last = leaving ? mix_in(last, arrived, 1 - arrived, arena, err) : NULL;
    return last && fl_stage_picture_of(leaving, fl_stage_camera(leaving, frame->time), 0.5, last,
                                       arena, err);
}
