#include "proof/json.h"

#include "proof/output_rows.h"

#include <stdlib.h>
#include <string.h>

json_t *fl_json_with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *fl_json_then(json_t *list, json_t *value) {
    if (json_array_append_new(list, value) == 0)
        return list;
    json_decref(list);
    return NULL;
}

json_t *fl_json_text(const char *text) {
    if (!text)
        return json_null();
    json_t *value = json_string(text);
    char *plain = value ? NULL : strdup(text);
    for (char *c = plain; c && *c; c++)
        if ((unsigned char)*c > 127)
            *c = '?';
    if (plain)
        value = json_string(plain);
    free(plain);
    return value;
}

json_t *fl_json_length(double value, double height) {
    const double rounded = fl_round_for(value, height);
    return isfinite(rounded) ? json_real(rounded) : json_null();
}

json_t *fl_json_seconds(double value) {
    return fl_json_length(value, 100);
}

bool fl_json_print(json_t *document, FILE *file, fl_error *err) {
    if (!document)
        return fl_fail_memory(err);
    json_dumpf(document, file, JSON_INDENT(2) | JSON_REAL_PRECISION(FL_JSON_DIGITS));
    fputc('\n', file);
    json_decref(document);
    return true;
}

static json_t *place_json(const fl_finding *finding) {
    return json_pack("{si so so}", "frame", finding->frame, "time", fl_json_seconds(finding->time),
                     "bone", fl_json_text(finding->bone));
}

static json_t *foot_speeds_json(const fl_actor_record *actor) {
    json_t *object = json_object();
    for (int i = 0; i < actor->foot_count; i++)
        object = fl_json_with(object, actor->feet[i].bone,
                              fl_json_length(actor->feet[i].speed, actor->height));
    return object;
}

// What a bare clip's feet imply.
static json_t *with_treadmill(json_t *object, const fl_trial *trial, const fl_actor_record *actor) {
    if (!trial->bare || actor->foot_count == 0)
        return object;
    object = fl_json_with(object, "speed", fl_json_length(trial->treadmill.speed, actor->height));
    object = fl_json_with(object, "foot-speeds", foot_speeds_json(actor));
    return fl_json_with(object, "travel", fl_json_length(trial->treadmill.travel, actor->height));
}

static json_t *row_json(const fl_row_cursor *at) {
    const fl_row *row = at->row;
    const bool measured = row->samples > 0;
    const char *unit = fl_check_unit(row->check);
    const double scale = unit ? 100 : row->height; // to round for
    json_t *object =
        json_pack("{so so so ss so ss so so si so so}", "id", fl_json_text(row->id), "input",
                  fl_json_text(at->subject->label), "clip", fl_json_text(at->trial->clip), "check",
                  fl_check_names[row->check], "who", fl_json_text(row->who), "status",
                  fl_verdict_names[row->verdict], "value",
                  fl_json_length(measured ? row->worst.value : NAN, scale), "limit",
                  fl_json_length(row->worst.limit, scale), "samples", row->samples, "worst",
                  measured ? place_json(&row->worst) : json_null(), "H",
                  fl_json_length(row->height, row->height));
    if (unit)
        object = fl_json_with(object, "unit", json_string(unit));
    if (row->worst.is_minimum)
        object = fl_json_with(object, "bound", json_string("min"));
    if (row->reason)
        object = fl_json_with(object, "reason", fl_json_text(row->reason));
    if (measured && row->check == FL_CHECK_ABOVE)
        object = fl_json_with(object, "range",
                              json_pack("[oo]", fl_json_length(row->low, row->height),
                                        fl_json_length(row->high, row->height)));
    if (measured && (row->check == FL_CHECK_FOOT_SKATE || row->check == FL_CHECK_REACH))
        object = fl_json_with(object, "counted", fl_json_seconds(row->counted));
    if (row->check != FL_CHECK_FOOT_SKATE)
        return object;
    const fl_actor_record *actor = &at->trial->actors[row->actor];
    if (measured)
        object =
            fl_json_with(object, "per-frame",
                         json_pack("{so so}", "p99", fl_json_length(row->slip_p99, row->height),
                                   "max", fl_json_length(row->slip_max, row->height)));
    if (actor->foot_count)
        object = fl_json_with(object, "air", fl_json_seconds(actor->air));
    return with_treadmill(object, at->trial, actor);
}

static json_t *error_json(const fl_subject *subject) {
    return json_pack("{so so sn sn sn ss sn sn si sn so}", "id", fl_json_text(subject->label),
                     "input", fl_json_text(subject->label), "clip", "check", "who", "status",
                     "error", "value", "limit", "samples", 0, "worst", "reason",
                     fl_json_text(subject->error));
}

static json_t *figure_json(const fl_subject *subject, const fl_actor_record *actor) {
    json_t *object =
        json_pack("{so so so so sb}", "input", fl_json_text(subject->label), "who",
                  fl_json_text(actor->name), "H", fl_json_length(actor->height, actor->height),
                  "roles", json_loads(actor->roles, 0, NULL), "guessed", actor->guessed);
    return actor->doubt ? fl_json_with(object, "doubt", fl_json_text(actor->doubt)) : object;
}

static json_t *with_digest(json_t *inputs, const fl_input *input) {
    json_t *name = fl_json_text(input->path);
    inputs =
        fl_json_with(inputs, json_string_value(name), json_sprintf("sha256:%s", input->sha256));
    json_decref(name);
    return inputs;
}

json_t *fl_invariants_json(const fl_report *report) {
    json_t *inputs = json_object(), *figures = json_array(), *rows = json_array();
    for (int s = 0; s < report->count; s++) {
        const fl_subject *subject = &report->subjects[s];
        const fl_report one = fl_report_only(report, s);
        for (int i = 0; i < subject->input_count; i++)
            inputs = with_digest(inputs, &subject->inputs[i]);
        for (int i = 0; subject->trial_count && i < subject->trials->actor_count; i++)
            figures = fl_json_then(figures, figure_json(subject, &subject->trials->actors[i]));
        if (subject->error)
            rows = fl_json_then(rows, error_json(subject));
        for (fl_row_cursor at = {0}; fl_report_next(&one, &at);)
            rows = fl_json_then(rows, row_json(&at));
    }
    return json_pack("{si sb so so so}", "footlight", 1, "ok", fl_report_ok(report), "inputs",
                     inputs, "actors", figures, "invariants", rows);
}

static json_t *foot_json(const fl_trial *trial, const fl_foot_record *foot, double height) {
    json_t *contacts = json_array();
    double lowest = INFINITY, highest = -INFINITY;
    for (int i = 0; i < trial->own_frames; i++) {
        lowest = fmin(lowest, foot->heights[i]);
        highest = fmax(highest, foot->heights[i]);
    }
    for (int i = 0; i < foot->contact_count && foot->contacts[i].first < trial->own_frames; i++) {
        const fl_contact *contact = &foot->contacts[i];
        contacts = fl_json_then(
            contacts, json_pack("{so so so so}", "start",
                                fl_json_seconds(fl_frame_time(trial->rate, contact->first)), "end",
                                fl_json_seconds(fl_frame_time(trial->rate, contact->last)), "x",
                                fl_json_length(contact->heel.x, 100 * height), "slip",
                                fl_json_length(contact->slip, height)));
    }
    return json_pack("{so so so so}", "bone", fl_json_text(foot->bone), "lowest",
                     fl_json_length(lowest, 100 * height), "highest",
                     fl_json_length(highest, 100 * height), "contacts", contacts);
}

static json_t *fact_json(const fl_finding *finding, double height) {
    return fl_json_with(place_json(finding), "value", fl_json_length(finding->value, height));
}

static json_t *measures_json(const fl_subject *subject, const fl_trial *trial,
                             const fl_actor_record *actor) {
    json_t *object = fl_json_with(figure_json(subject, actor), "clip", fl_json_text(trial->clip)),
           *feet = json_array();
    object = fl_json_with(fl_json_with(object, "fps", fl_json_seconds(fl_rate_fps(trial->rate))),
                          "frames", json_integer(trial->own_frames));
    if (trial->bare)
        object = fl_json_with(object, "cycle", json_boolean(trial->treadmill.closes));
    if (actor->foot_count)
        object = fl_json_with(fl_json_with(object, "air", fl_json_seconds(actor->air)), "floor",
                              fl_json_length(actor->depth, actor->height));
    object = fl_json_with(with_treadmill(object, trial, actor), "stretch",
                          fact_json(&actor->stretch, 100));
    for (int i = 0; i < actor->foot_count; i++)
        feet = fl_json_then(feet, foot_json(trial, &actor->feet[i], actor->height));
    return fl_json_with(fl_json_with(object, "loop-seam", fact_json(&actor->seam, actor->height)),
                        "feet", feet);
}

json_t *fl_geometry_json(const fl_report *report) {
    json_t *list = json_array();
    for (int s = 0; s < report->count; s++) {
        const fl_subject *subject = &report->subjects[s];
        for (int t = 0; t < subject->trial_count; t++)
            for (int a = 0; a < subject->trials[t].actor_count; a++)
                list = fl_json_then(list, measures_json(subject, &subject->trials[t],
                                                        &subject->trials[t].actors[a]));
    }
    return json_pack("{si so}", "footlight", 1, "actors", list);
}
