#include "proof/tracer.h"

#include "proof/silhouette.h"

#include <stdlib.h>

// Pixels a side of the view in which movement is watched for.
enum { CLOSE_UP = 640 };

// One cutout, waiting to move. It has a camera of its own that stands still, so the film's camera
// neither moves it nor hides it.
struct vigil {
    fl_camera camera;
    fl_silhouette rest;
};

struct fl_tracer {
    fl_tracer_def def;
    fl_trace *trace;
    struct vigil (*vigils)[2]; // for each rule: its own, and the other's
    fl_textures *textures;
    fl_easel film[2], close_up;
    fl_arena *arena, own, scratch;
    fl_error *err;
};

fl_tracer *fl_tracer_new(const fl_tracer_def *def, fl_trace *trace, fl_arena *arena,
                         fl_error *err) {
    fl_tracer *tracer = calloc(1, sizeof *tracer);
    if (!tracer) {
        fl_fail_memory(err);
        return NULL;
    }
    *tracer =
        (fl_tracer){*def, trace, .textures = fl_textures_new(err), .arena = arena, .err = err};
    tracer->vigils =
        fl_arena_calloc(&tracer->own, (size_t)def->rule_count, sizeof *tracer->vigils, err);
    tracer->film[0] = tracer->film[1] = (fl_easel){def->width, def->height, tracer->textures, NULL};
    tracer->close_up = (fl_easel){CLOSE_UP, CLOSE_UP, tracer->textures, NULL};
    *trace = (fl_trace){def->width,
                        def->height,
                        FL_NEW(arena, fl_rule_trace, def->rule_count, err),
                        FL_NEW(arena, fl_actor_trace, def->actor_count, err),
                        def->rule_count,
                        def->actor_count};
    if (!tracer->textures || !tracer->vigils || !trace->rules || !trace->actors) {
        fl_tracer_free(tracer);
        return NULL;
    }
    for (int i = 0; i < def->rule_count; i++)
        trace->rules[i] =
            (fl_rule_trace){.check = def->rules[i].check, .threshold = def->rules[i].threshold};
    return tracer;
}

void fl_tracer_free(fl_tracer *tracer) {
    if (!tracer)
        return;
    fl_easel_free(&tracer->film[0]);
    fl_easel_free(&tracer->film[1]);
    fl_easel_free(&tracer->close_up);
    fl_textures_free(tracer->textures);
    fl_arena_free(&tracer->own);
    fl_arena_free(&tracer->scratch);
    free(tracer);
}

// An onset starts from the frame that is showing at `from`, so that it can fall on the very next.
static bool covers(const fl_tracer *tracer, const fl_output_rule *rule, int frame) {
    const double time = fl_frame_time(tracer->def.rate, frame);
    const double next = fl_frame_time(tracer->def.rate, frame + 1);
    if (rule->check == FL_CHECK_LEVEL || time > rule->to + 1e-9)
        return false;
    return rule->check == FL_CHECK_ONSET ? next > rule->from + 1e-9 : time >= rule->from - 1e-9;
}

static bool is_waiting(const fl_output_rule *rule, fl_cutout cutout,
                       const fl_trace_series *travel) {
    return cutout.actor >= 0 && !fl_series_moved(travel, rule->threshold);
}

bool fl_tracer_wants(const fl_tracer *tracer, int frame) {
    for (int i = 0; i < tracer->def.rule_count; i++) {
        const fl_output_rule *rule = &tracer->def.rules[i];
        const fl_rule_trace *seen = &tracer->trace->rules[i];
        if (covers(tracer, rule, frame) &&
            (rule->check == FL_CHECK_OVERLAP || is_waiting(rule, rule->who, &seen->own) ||
             is_waiting(rule, rule->other, &seen->other)))
            return true;
    }
    return tracer->def.actor_count > 0;
}

static bool note(fl_tracer *tracer, fl_trace_series *series, int frame, double value) {
    if (!FL_APPEND(tracer->arena, series->values, series->count, tracer->err))
        return false;
    series->values[series->count - 1] = (float)value;
    series->first = frame + 1 - series->count;
    return true;
}

static fl_picture cut_out(fl_tracer *tracer, const fl_picture *picture, fl_cutout cutout) {
    return fl_cut_out(picture, cutout, &tracer->scratch, tracer->err);
}

static fl_camera camera_on(const fl_picture *cutout, double threshold) {
    const fl_box box = fl_cutout_bounds(cutout);
    if (fl_box_is_empty(box))
        return cutout->camera;
    const double size = fmax(box.max.x - box.min.x, box.max.y - box.min.y);
    return (fl_camera){fl_mix(box.min, box.max, 0.5), 1.1 * size + 4 * threshold};
}

static bool watch(fl_tracer *tracer, struct vigil *vigil, fl_picture cutout, double threshold,
                  fl_trace_series *travel, int frame) {
    // What does not show yet is looked for wherever it may appear.
    if (vigil->rest.area == 0)
        vigil->camera = camera_on(&cutout, threshold);
    cutout.camera = vigil->camera;
    fl_silhouette now;
    if (!fl_measure_silhouette(&tracer->close_up, &cutout, &now, &tracer->scratch, tracer->err))
        return false;
    if (travel->count == 0)
        vigil->rest = now;
    return note(tracer, travel, frame,
                fl_silhouette_travel(&vigil->rest, &now) * vigil->camera.height / CLOSE_UP);
}

static bool see_rule(fl_tracer *tracer, int index, int frame, const fl_picture *picture) {
    const fl_output_rule *rule = &tracer->def.rules[index];
    fl_rule_trace *seen = &tracer->trace->rules[index];
    const fl_picture cutouts[] = {cut_out(tracer, picture, rule->who),
                                  cut_out(tracer, picture, rule->other)};
    if (rule->check == FL_CHECK_OVERLAP) {
        int pixels;
        return fl_measure_overlap(tracer->film, cutouts, &pixels, tracer->err) &&
               note(tracer, &seen->own, frame, pixels);
    }
    struct vigil *vigils = tracer->vigils[index];
    return (!is_waiting(rule, rule->who, &seen->own) ||
            watch(tracer, &vigils[0], cutouts[0], rule->threshold, &seen->own, frame)) &&
           (!is_waiting(rule, rule->other, &seen->other) ||
            watch(tracer, &vigils[1], cutouts[1], rule->threshold, &seen->other, frame));
}

static bool see_actor(fl_tracer *tracer, int index, int frame, const fl_picture *picture) {
    fl_actor_trace *actor = &tracer->trace->actors[index];
    const fl_picture cutout = cut_out(tracer, picture, (fl_cutout){index, NULL});
    fl_silhouette seen;
    return fl_measure_silhouette(&tracer->film[index % 2], &cutout, &seen, &tracer->scratch,
                                 tracer->err) &&
           note(tracer, &actor->area, frame, seen.area) &&
           note(tracer, &actor->x, frame, seen.area > 0 ? seen.centre.x : NAN) &&
           note(tracer, &actor->y, frame, seen.area > 0 ? seen.centre.y : NAN);
}

bool fl_tracer_see(fl_tracer *tracer, int frame, const fl_picture *picture) {
    fl_arena_reset(&tracer->scratch);
    bool ok = true;
    for (int i = 0; ok && i < tracer->def.rule_count; i++)
        ok = !covers(tracer, &tracer->def.rules[i], frame) || see_rule(tracer, i, frame, picture);
    for (int i = 0; ok && i < tracer->def.actor_count; i++)
        ok = see_actor(tracer, i, frame, picture);
    return ok && tracer->err->status == FL_OK;
}
