// The report as JUnit XML: a suite for each input, and a case for each row.
#include "proof/reports.h"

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
