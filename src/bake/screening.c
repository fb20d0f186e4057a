#include "bake/screening.h"

#include "bake/feed.h"
#include "bake/soundtrack.h"
#include "proof/output_rows.h"
#include "proof/tracer.h"

struct screening {
    fl_stage *stage;
    fl_trial *trial;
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

static bool open_hearing(const struct screening *it, fl_hearing *hearing) {
    const fl_scene *scene = hearing->scene;
    const double duration = fl_frame_time(scene->rate, it->trial->own_frames);
    fl_levels *levels = hearing->levels = FL_NEW(it->arena, fl_levels, 1, it->err);
    hearing->rule_levels = FL_NEW(it->arena, fl_level, scene->output_rule_count, it->err);
    if (!levels || !hearing->rule_levels)
        return false;
    for (fl_bus bus = 0; bus <= FL_BUS_MIX; bus++)
        levels->buses[bus] = fl_level_over(bus, 0, duration, duration);
    for (int i = 0; i < scene->output_rule_count; i++) {
        const fl_output_rule *rule = &scene->output_rules[i];
        if (rule->check == FL_CHECK_LEVEL)
            hearing->rule_levels[i] = fl_level_over(rule->bus, rule->from, rule->to, duration);
    }
    for (int i = 0; i < scene->beat_count; i++) {
        const fl_beat *beat = &scene->beats[i];
        if (beat->verb == FL_VERB_SAY && beat->say.heard && beat->start < duration &&
            !list_line(it, beat, levels, duration))
            return false;
    }
    return true;
}

void fl_hearing_hear(void *hearing, fl_sample *const buses[FL_BUS_COUNT + 1], int64_t first,
                     int count) {
    fl_hearing *it = hearing;
    it->heard = true;
    for (int bus = 0; bus <= FL_BUS_MIX; bus++)
        fl_level_hear(&it->levels->buses[bus], buses, first, count);
    for (int i = 0; i < it->levels->line_count; i++)
        fl_level_hear(&it->levels->lines[i].level, buses, first, count);
    for (int i = 0; i < it->scene->output_rule_count; i++)
        fl_level_hear(&it->rule_levels[i], buses, first, count);
}

static bool listen(const struct screening *it, fl_hearing *hearing) {
    fl_film_def film = {.listener = {fl_hearing_hear, hearing}};
    fl_feed feed = {.def = &film};
    const bool ok =
        fl_gather_soundtrack(it->stage, it->trial->own_frames, &film.sound, it->scratch, it->err) &&
        fl_feed_finish(&feed, it->err);
    fl_feed_close(&feed);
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

bool fl_hearing_conclude(const fl_hearing *hearing, const char *label, fl_trial *trial,
                         fl_arena *arena, fl_error *err) {
    trial->levels = hearing->heard ? hearing->levels : NULL;
    bool ok = true;
    for (int i = 0; ok && i < hearing->scene->output_rule_count; i++) {
        const fl_output_rule *rule = &hearing->scene->output_rules[i];
        const fl_evidence evidence = rule->check == FL_CHECK_LEVEL
                                         ? (fl_evidence){.level = &hearing->rule_levels[i]}
                                         : (fl_evidence){.trace = &trial->trace->rules[i]};
        ok = fl_add_output_row(trial, label, rule, evidence, arena, err);
    }
    return ok;
}

static bool screen(const struct screening *it, const char *label, const fl_proving *how) {
    const fl_scene *scene = it->stage->scene;
    bool listens = how->levels;
    for (int i = 0; i < scene->output_rule_count; i++)
        listens = listens || scene->output_rules[i].check == FL_CHECK_LEVEL;
    if ((how->trace || fl_scene_needs_pixels(scene)) && !look(it, how->trace))
        return false;
    if (listens && how->hearing && how->hearing->scene == scene)
        return open_hearing(it, how->hearing);
    fl_hearing own = {.scene = scene};
    return (!listens || (open_hearing(it, &own) && listen(it, &own))) &&
           fl_hearing_conclude(&own, label, it->trial, it->arena, it->err);
}

bool fl_screen_trial(fl_stage *stage, const char *label, const fl_proving *how, fl_trial *trial,
                     fl_arena *arena, fl_error *err) {
    fl_arena scratch = {0};
    const bool ok = screen(&(struct screening){stage, trial, arena, &scratch, err}, label, how);
    fl_arena_free(&scratch);
    return ok;
}
