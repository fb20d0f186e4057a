// The proof folder, and JUnit.
#include "proof/json.h"
#include "proof/levels.h"
#include "proof/reports.h"
#include "proof/trace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct proof_file {
    const char *name;
    json_t *(*make)(const fl_report *report);
    bool (*is_due)(const fl_report *report); // NULL if it always is
} proof_files[] = {
    {"invariants.json", fl_invariants_json, NULL},
    {"geometry.json", fl_geometry_json, NULL},
    {"levels.json", fl_levels_json, fl_report_has_levels},
    {"trace.json", fl_trace_json, fl_report_has_trace},
};

_Static_assert(FL_COUNT(proof_files) == FL_COUNT((fl_proof_texts){0}.files), "one text a file");

bool fl_print_proof(const fl_report *report, fl_proof_texts *out, fl_arena *arena, fl_error *err) {
    *out = (fl_proof_texts){0};
    bool ok = true;
    for (int i = 0; ok && i < FL_COUNT(proof_files); i++) {
        if (proof_files[i].is_due && !proof_files[i].is_due(report))
            continue;
        fl_bytes text = {0};
        FILE *file = open_memstream(&text.data, &text.size);
        ok = file && fl_json_print(proof_files[i].make(report), file, err);
        ok = ((file && fclose(file) == 0) || fl_fail_memory(err)) && ok;
        out->files[i] = (fl_bytes){ok ? fl_arena_text(arena, text.data, err) : NULL, text.size};
        ok = out->files[i].data != NULL;
        free(text.data);
    }
    return ok;
}

bool fl_proof_spares(const char *folder, const fl_input *inputs, int count, fl_error *err) {
    for (int i = 0; i < FL_COUNT(proof_files); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, proof_files[i].name);
        for (int k = 0; k < count; k++)
            if (!fl_output_spares(path, inputs[k].path, err))
                return false;
    }
    return true;
}

bool fl_draft_proof(fl_proof_draft *draft, const fl_proof_texts *texts, const char *folder,
                    fl_error *err) {
    bool ok = fl_make_folder(folder, err);
    for (int i = 0; ok && i < FL_COUNT(proof_files); i++) {
        char *path = draft->paths[i];
        fl_output *output = &draft->outputs[i];
        const fl_bytes text = texts->files[i];
        snprintf(path, sizeof draft->paths[i], "%s/%s", folder, proof_files[i].name);
        if (text.size)
            ok = fl_output_open(output, path, err) &&
                 ((fwrite(text.data, text.size, 1, output->file) == 1 &&
                   fflush(output->file) == 0) ||
                  fl_fail_machine(err, "cannot write %s: %s", path, strerror(errno)));
    }
    return ok;
}

bool fl_settle_proof(fl_proof_draft *draft, bool keep, fl_error *err) {
    for (int i = 0; i < FL_COUNT(proof_files); i++) {
        const char *path = draft->paths[i];
        if (keep && draft->outputs[i].file)
            keep = fl_output_commit(&draft->outputs[i], err);
        else if (keep && *path && unlink(path) != 0 && errno != ENOENT)
            keep = fl_fail_machine(err, "cannot remove %s: %s", path, strerror(errno));
        fl_output_discard(&draft->outputs[i]);
    }
    return keep;
}

// All are written before any takes its name, so that a full disk leaves the earlier proof whole.
static bool save_proof(const fl_proof_texts *texts, const char *folder, fl_error *err) {
    fl_proof_draft draft = {0};
    return fl_settle_proof(&draft, fl_draft_proof(&draft, texts, folder, err), err);
}

bool fl_write_proof(const fl_report *report, const char *folder, fl_error *err) {
    fl_arena arena = {0};
    fl_proof_texts texts;
    const bool ok = fl_print_proof(report, &texts, &arena, err) && save_proof(&texts, folder, err);
    fl_arena_free(&arena);
    return ok;
}

static void put_case(FILE *file, const char *suite, const char *name, const char *element,
                     const char *message, const char *body) {
    fputs("    <testcase classname=\"", file);
    fl_put_escaped(file, suite);
    fputs("\" name=\"", file);
    fl_put_escaped(file, name);
    fputs("\">", file);
    if (element) {
        fprintf(file, "<%s message=\"", element);
        fl_put_escaped(file, message);
        fputs("\">", file);
        fl_put_escaped(file, body);
        fprintf(file, "</%s>", element);
    } else {
        fputs("<system-out>", file);
        fl_put_escaped(file, message);
        fputs("</system-out>", file);
    }
    fputs("</testcase>\n", file);
}

static const char *element_of(const fl_report *report, const fl_row *row) {
    if (fl_row_fails(report, row))
        return "failure";
    return row->samples ? NULL : "skipped";
}

static void put_totals(FILE *file, const fl_report *report) {
    int tests = 0, failures = 0, skipped = 0, errors = 0;
    for (fl_row_cursor at = {0}; fl_report_next(report, &at); tests++) {
        failures += fl_row_fails(report, at.row);
        skipped += !fl_row_fails(report, at.row) && at.row->samples == 0;
    }
    for (int s = 0; s < report->count; s++) {
        const bool warned = report->strict && report->subjects[s].warnings;
        errors += report->subjects[s].error != NULL;
        failures += warned;
        tests += warned + (report->subjects[s].error != NULL);
    }
    fprintf(file, " tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\">\n", tests, failures,
            errors, skipped);
}

static void put_suite(FILE *file, const fl_report *report) {
    const fl_subject *subject = report->subjects;
    fputs("  <testsuite name=\"", file);
    fl_put_escaped(file, subject->label);
    fputc('"', file);
    put_totals(file, report);
    if (subject->error)
        put_case(file, subject->label, subject->label, "error", subject->error, subject->error);
    if (report->strict && subject->warnings)
        put_case(file, subject->label, "warnings", "failure", "loading it gave warnings", "");
    for (fl_row_cursor at = {0}; fl_report_next(report, &at);) {
        char message[sizeof(fl_words) + 16];
        snprintf(message, sizeof message, "%s: %s", fl_verdict_names[at.row->verdict],
                 fl_describe_row(at.row).text);
        const fl_words command =
            fl_row_can_be_shown(at.row) ? fl_command_to_show(report, &at) : (fl_words){""};
        put_case(file, subject->label, at.row->id, element_of(report, at.row), message,
                 command.text);
    }
    fputs("  </testsuite>\n", file);
}

bool fl_write_junit(const fl_report *report, const char *path, fl_error *err) {
    fl_output output;
    if (!fl_output_open(&output, path, err))
        return false;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"footlight\"",
          output.file);
    put_totals(output.file, report);
    for (int s = 0; s < report->count; s++) {
        const fl_report one = fl_report_only(report, s);
        put_suite(output.file, &one);
    }
    fputs("</testsuites>\n", output.file);
    return fl_output_commit(&output, err);
}
