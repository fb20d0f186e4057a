#include "proof/baseline.h"

#include <string.h>

static const double worsening = 0.05;

static void rejudge(fl_row *row, const fl_precedent *before) {
    if (row->verdict == FL_VERDICT_UNMEASURED) {
        row->fails = before->measured;
        row->reason =
            before->measured ? "the baseline measured it, and now nothing does" : row->reason;
    } else if (row->verdict != FL_VERDICT_PASS && before->measured && !isnan(row->worst.value)) {
        // The length checks hold each bone to a limit of its own, so they compare in shares of
        // that.
        const bool by_bone =
            (row->check == FL_CHECK_STRETCH || row->check == FL_CHECK_BONE_LENGTH) &&
            before->limit > 0;
        const double earlier =
            by_bone ? before->value * row->worst.limit / before->limit : before->value;
        const double change = (row->worst.is_minimum ? -1 : 1) * (row->worst.value - earlier);
        row->fails = change > worsening * fabs(earlier);
        row->excused = !row->fails;
        row->verdict = row->fails ? FL_VERDICT_FAIL : FL_VERDICT_WARN;
        row->reason = row->fails ? "over 5% worse than the baseline" : "no worse than the baseline";
    }
}

int fl_apply_baseline(const fl_report *report, fl_precedents precedents) {
    int found = 0;
    for (fl_row_cursor at = {0}; fl_report_next(report, &at);) {
        const int index = fl_names_find(FL_NAMES(precedents.rows, precedents.count), at.row->id);
        found += index >= 0;
        if (index >= 0)
            rejudge(at.row, &precedents.rows[index]);
    }
    return found;
}

const char *fl_first_lost_row(const fl_report *report, fl_precedents precedents, int *count) {
    const char *first = NULL;
    *count = 0;
    for (int i = 0; i < precedents.count; i++) {
        const fl_precedent *before = &precedents.rows[i];
        bool lost = before->measured && strcmp(before->input, report->subjects->label) == 0;
        for (fl_row_cursor at = {0}; lost && fl_report_next(report, &at);)
            lost = strcmp(at.row->id, before->id) != 0;
        if (lost && (*count)++ == 0)
            first = before->id;
    }
    return first;
}
