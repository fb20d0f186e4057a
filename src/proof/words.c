// Findings in words, for every kind of report.
#include "core/plain.h"
#include "proof/output_rows.h"
#include "proof/reports.h"

#include <stdarg.h>
#include <string.h>

FL_PRINTF(2, 3) static void add(fl_words *words, const char *format, ...) {
    const size_t used = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words->text + used, sizeof words->text - used, format, arguments);
    va_end(arguments);
}

static void add_figure(fl_words *words, double value) {
    const int decimals =
        value == 0 || !isfinite(value) ? 0 : (int)fl_clamp(2 - floor(log10(fabs(value))), 0, 6);
    add(words, "%.*f", decimals, value);
}

fl_words fl_describe_length(double value, double height) {
    fl_words words = {""};
    add_figure(&words, fl_round_for(value, height));
    if (fabs(value) >= 0.00005 * height)
        add(&words, " (%.*f%% H)", fabs(value) < 0.01 * height ? 2 : 1, 100 * value / height);
    return words;
}

// A row about pixels or sound, in its check's own unit.
static fl_words describe_output(const fl_row *row, const char *unit) {
    fl_words words = {""};
    const fl_finding *worst = &row->worst;
    const int decimals = row->check == FL_CHECK_ONSET ? 3 : 2 * (row->check == FL_CHECK_LEVEL);
    if (row->samples)
        add(&words, "%.*f %s", decimals, worst->value, unit);
    if (row->samples && isfinite(worst->limit))
        add(&words, ", %s %.*f", worst->is_minimum ? "at least" : "limit", decimals, worst->limit);
    if (row->samples && row->check == FL_CHECK_ONSET)
        add(&words, " (frame %d)", worst->frame);
    if (row->samples && row->check == FL_CHECK_OVERLAP &&
        (fl_row_is_problem(row) || worst->value > 0))
        add(&words, ": at %.3f s (frame %d)", worst->time, worst->frame);
    if (row->reason)
        add(&words, "%s%s", *words.text ? "; " : "", row->reason);
    if (*row->detail)
        add(&words, " [%s]", row->detail);
    return words;
}

fl_words fl_describe_row(const fl_row *row) {
    if (fl_check_unit(row->check))
        return describe_output(row, fl_check_unit(row->check));
    fl_words words = {""};
    const fl_finding *worst = &row->worst;
    if (row->samples && !isnan(worst->value)) {
        add(&words, "%s, %s ", fl_describe_length(worst->value, row->height).text,
            worst->is_minimum ? "at least" : "limit");
        add_figure(&words, worst->limit);
    }
    if (row->samples && (fl_row_is_problem(row) || worst->value != 0))
        add(&words, "%s%s%sat %.3f s (frame %d)", *words.text ? ": " : "",
            worst->bone ? worst->bone : "", worst->bone ? " " : "", worst->time, worst->frame);
    if (row->samples && row->counted < 1)
        add(&words, "; %.0f%% of samples counted", floor(100 * row->counted));
    if (row->reason)
        add(&words, "%s%s", *words.text ? "; " : "", row->reason);
    return words;
}

fl_words fl_shell_word(const char *text) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@";
    const char *quote = *text && strspn(text, plain) == strlen(text) ? "" : "'";
    fl_words words = {""};
    add(&words, "%s", quote);
    for (const char *c = text; *c; c++) {
        const int control = fl_control_length(c);
        if (control == 0)
            add(&words, *c == '\'' ? "%c\\''" : "%c", *c);
        for (int i = 0; i < control; i++)
            add(&words, "'$'\\%03o''", (unsigned char)c[i]);
        c += control == 2;
    }
    add(&words, "%s", quote);
    return words;
}

fl_words fl_command_to_show(const fl_report *report, const fl_row_cursor *at) {
    fl_words words = {""};
    const fl_trial *trial = at->trial;
    add(&words, "footlight still %s", fl_shell_word(at->subject->path).text);
    if (trial->clip)
        add(&words, " --clip %s", fl_shell_word(trial->clip).text);
    add(&words, "%s", report->options ? report->options : "");
    if (trial->bare && !strstr(words.text, " --fps "))
        add(&words, " --fps %g", fl_rate_fps(trial->rate));
    add(&words, " --frame %d --overlay -o worst.png", at->row->worst.frame);
    return words;
}

fl_words fl_describe_counts(const fl_report *report) {
    int counts[FL_VERDICT_COUNT] = {0}, failing = 0;
    for (fl_row_cursor at = {0}; fl_report_next(report, &at);) {
        counts[at.row->verdict]++;
        failing += at.row->fails && at.row->verdict == FL_VERDICT_UNMEASURED;
    }
    for (int i = 0; i < report->count; i++)
        counts[FL_VERDICT_ERROR] += report->subjects[i].error != NULL;
    fl_words words = {""};
    for (int v = 0; v < FL_VERDICT_COUNT; v++)
        if (counts[v] || v == FL_VERDICT_PASS)
            add(&words, "%s%d %s", v ? ", " : "", counts[v], fl_verdict_names[v]);
    if (failing)
        add(&words, "; %d of the unmeasured should not be", failing);
    return words;
}

// The length of the well-formed UTF-8 character at `c` that XML allows, or 0.
static int character_length(const unsigned char *c) {
    if (c[0] < 0x80)
        return c[0] >= ' ' || c[0] == '\n' || c[0] == '\t';
    const int length = 2 + (c[0] >= 0xe0) + (c[0] >= 0xf0);
    for (int i = 1; i < length; i++)
        if ((c[i] & 0xc0) != 0x80)
            return 0;
    const int start = c[0] << 8 | c[1];
    const bool overlong =
        c[0] < 0xc2 || (c[0] == 0xe0 && c[1] < 0xa0) || (c[0] == 0xf0 && c[1] < 0x90);
    const bool barred = (start >= 0xeda0 && start <= 0xedbf) || (start == 0xefbf && c[2] >= 0xbe) ||
                        start > 0xf48f; // surrogates, U+FFFE and U+FFFF, and beyond Unicode
    return overlong || barred ? 0 : length;
}

void fl_put_escaped(FILE *file, const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        const int length = character_length(c);
        if (length == 0)
            fputc('?', file);
        else if (strchr("<>&\"'", *c))
            fprintf(file, "&#%d;", *c);
        else
            fprintf(file, "%.*s", length, (const char *)c);
        c += fl_maxi(length, 1);
    }
}
