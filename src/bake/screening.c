#include "bake/screening.h"

#include "bake/soundtrack.h"
#include "proof/output_rows.h"
#include "proof/tracer.h"

enum { CHUNK = 2048 };

struct screening {
    fl_stage *stage;
    fl_trial *trial;
    fl_level *rule_levels; // one for each output rule; empty spans for those that are not `level`
    fl_arena *arena, *scratch;
    fl_error *err;
};

static bool list_line(const struct screening *it, const fl_beat *beat, fl_levels *levels,
                      double duration) {
    fl_line_level *line = FL_APPEND(it->arena, levels->lines, levels->line_count, it->err);
    if (line)
        *line = (fl_line_level){*beat->id ? fl_arena_text(it->arena, beat->id, it->err) : NULL,
                                it->trial->actors[beat->actor].name,
                                fl_arena_text(it->arena, beat->say.text, it->err),
                                fl_level_over(FL_BUS_VOICE, beat->start, beat->end, duration)};
    return it->err->status == FL_OK;
}

static fl_levels *open_levels(const struct screening *it, double duration) {
    const fl_scene *scene = it->stage->scene;
    fl_levels *levels = FL_NEW(it->arena, fl_levels, 1, it->err);
    for (fl_bus bus = 0; levels && bus <= FL_BUS_MIX; bus++)
        levels->buses[bus] = fl_level_over(bus, 0, duration, duration);
    for (int i = 0; levels && i < scene->beat_count; i++) {
        const fl_beat *beat = &scene->beats[i];
        if (beat->verb == FL_VERB_SAY && beat->say.heard && beat->start < duration &&
            !list_line(it, beat, levels, duration))
            return NULL;
    }
    return levels;
}

static void hear(const struct screening *it, fl_levels *levels, fl_sample *const *buses,
                 int64_t first) {
    for (int bus = 0; bus <= FL_BUS_MIX; bus++)
        fl_level_hear(&levels->buses[bus], buses, first, CHUNK);
    for (int i = 0; i < levels->line_count; i++)
        fl_level_hear(&levels->lines[i].level, buses, first, CHUNK);
    for (int i = 0; i < it->stage->scene->output_rule_count; i++)
        fl_level_hear(&it->rule_levels[i], buses, first, CHUNK);
}

static bool listen(const struct screening *it) {
    fl_soundtrack track;
    if (!fl_gather_soundtrack(it->stage, it->trial->own_frames, &track, it->scratch, it->err))
        return false;
    if (track.count == 0)
        return true;
    fl_sample *buses[FL_BUS_COUNT + 1];
    for (int bus = 0; bus <= FL_BUS_MIX; bus++)
        buses[bus] = FL_NEW(it->scratch, fl_sample, CHUNK, it->err);
    fl_levels *levels = open_levels(it, track.duration);
    fl_mixdown *mix =
        levels && it->err->status == FL_OK ? fl_mixdown_new(&track, 0, it->err) : NULL;
    bool ok = mix != NULL;
    for (int64_t first = 0; ok && first < fl_sample_at(track.duration); first += CHUNK) {
        ok = fl_mixdown_read(mix, buses, CHUNK, it->err);
        hear(it, levels, buses, first);
    }
    fl_mixdown_free(mix);
    it->trial->levels = levels;
    return ok;
}

static bool show_frame(const struct screening *it, fl_tracer *tracer, int index, fl_arena *arena) {
    const fl_frame *frame = fl_stage_frame(it->stage, index, it->err);
    fl_picture picture;
    fl_arena_reset(arena);
    return frame &&
           fl_stage_picture(it->stage, fl_stage_camera(it->stage, frame->time), &picture, arena,
                            it->err) &&
           fl_tracer_see(tracer, index, &picture);
}

static bool look(const struct screening *it, bool every_actor) {
    const fl_scene *scene = it->stage->scene;
    const fl_tracer_def def = {scene->width,
                               scene->height,
                               scene->rate,
                               scene->output_rules,
                               scene->output_rule_count,
                               every_actor ? scene->actor_count : 0};
    fl_trace *trace = it->trial->trace = FL_NEW(it->arena, fl_trace, 1, it->err);
    fl_tracer *tracer = trace ? fl_tracer_new(&def, trace, it->arena, it->err) : NULL;
    fl_arena arena = {0};
    bool ok = tracer && fl_stage_prepare_camera(it->stage, it->err);
    for (int i = 0; ok && i < it->trial->own_frames; i++)
        ok = !fl_tracer_wants(tracer, i) || show_frame(it, tracer, i, &arena);
    fl_arena_free(&arena);
    fl_tracer_free(tracer);
    return ok;
}

static bool screen(const struct screening *it, const char *label, const fl_proving *how) {
    const fl_scene *scene = it->stage->scene;
    const double duration = fl_frame_time(scene->rate, it->trial->own_frames);
    bool listens = how->levels;
    for (int i = 0; i < scene->output_rule_count; i++) {
        const fl_output_rule *rule = &scene->output_rules[i];
        if (rule->check != FL_CHECK_LEVEL)
            continue;
        it->rule_levels[i] = fl_level_over(rule->bus, rule->from, rule->to, duration);
        listens = true;
    }
    bool ok = (!listens || listen(it)) &&
              (!(how->trace || fl_scene_needs_pixels(scene)) || look(it, how->trace));
    for (int i = 0; ok && i < scene->output_rule_count; i++) {
        const fl_output_rule *rule = &scene->output_rules[i];
        const fl_evidence evidence = {&it->rule_levels[i], rule->check == FL_CHECK_LEVEL
                                                               ? NULL
                                                               : &it->trial->trace->rules[i]};
        ok = fl_add_output_row(it->trial, label, rule, evidence, it->arena, it->err);
    }
    return ok;
}

bool fl_screen_trial(fl_stage *stage, const char *label, const fl_proving *how, fl_trial *trial,
                     fl_arena *arena, fl_error *err) {
    fl_arena scratch = {0};
    fl_level *levels = FL_NEW(&scratch, fl_level, stage->scene->output_rule_count, err);
    const struct screening it = {stage, trial, levels, arena, &scratch, err};
    const bool ok = levels && screen(&it, label, how);
    fl_arena_free(&scratch);
    return ok;
}
