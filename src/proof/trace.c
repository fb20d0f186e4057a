#include "proof/trace.h"

#include "proof/json.h"

bool fl_report_has_trace(const fl_report *report) {
    for (int s = 0; s < report->count; s++)
        for (int t = 0; t < report->subjects[s].trial_count; t++)
            if (report->subjects[s].trials[t].trace)
                return true;
    return false;
}

// In steps of 1 / `steps`. What is not finite is null.
static json_t *series_json(const fl_trace_series *series, double steps) {
    json_t *list = json_array();
    for (int i = 0; i < series->count; i++) {
        const double value = round(series->values[i] * steps) / steps;
        if (!isfinite(value))
            list = fl_json_then(list, json_null());
        else
            list =
                fl_json_then(list, steps == 1 ? json_integer((json_int_t)value) : json_real(value));
    }
    return list;
}

static json_t *with_onset(json_t *object, const fl_trace_series *travel, double threshold,
                          fl_rate rate) {
    const double time = fl_series_moved(travel, threshold)
                            ? fl_frame_time(rate, travel->first + travel->count - 1)
                            : NAN;
    return fl_json_with(fl_json_with(object, "onset", fl_json_seconds(time)), "travel",
                        series_json(travel, pow(10, 2 - floor(log10(threshold)))));
}

static json_t *rule_json(const fl_rule_trace *rule, fl_rate rate) {
    json_t *object = json_pack("{so ss si}", "id", fl_json_text(rule->id), "check",
                               fl_check_names[rule->check], "first-frame", rule->own.first);
    if (rule->check == FL_CHECK_OVERLAP)
        return fl_json_with(object, "pixels", series_json(&rule->own, 1));
    object =
        fl_json_with(object, "threshold", fl_json_length(rule->threshold, 100 * rule->threshold));
    object = with_onset(object, &rule->own, rule->threshold, rate);
    if (rule->other.count == 0)
        return object;
    return fl_json_with(object, "before",
                        with_onset(json_object(), &rule->other, rule->threshold, rate));
}

static json_t *film_json(const fl_subject *subject, const fl_trial *trial) {
    const fl_trace *trace = trial->trace;
    json_t *rules = json_array(), *actors = json_array();
    for (int i = 0; i < trace->rule_count; i++)
        if (trace->rules[i].check != FL_CHECK_LEVEL)
            rules = fl_json_then(rules, rule_json(&trace->rules[i], trial->rate));
    for (int i = 0; i < trace->actor_count; i++) {
        const fl_actor_trace *actor = &trace->actors[i];
        actors = fl_json_then(
            actors, json_pack("{so so so so}", "who", fl_json_text(trial->actors[i].name), "area",
                              series_json(&actor->area, 1), "x", series_json(&actor->x, 10), "y",
                              series_json(&actor->y, 10)));
    }
    return json_pack("{so so s[ii] so si so so}", "input", fl_json_text(subject->label), "clip",
                     fl_json_text(trial->clip), "size", trace->width, trace->height, "fps",
                     fl_json_seconds(fl_rate_fps(trial->rate)), "frames", trial->own_frames,
                     "invariants", rules, "actors", actors);
}

json_t *fl_trace_json(const fl_report *report) {
    json_t *films = json_array();
    for (int s = 0; s < report->count; s++)
        for (int t = 0; t < report->subjects[s].trial_count; t++)
            if (report->subjects[s].trials[t].trace)
                films = fl_json_then(
                    films, film_json(&report->subjects[s], &report->subjects[s].trials[t]));
    return json_pack("{si so}", "footlight", 1, "films", films);
}
