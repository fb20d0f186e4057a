#include "proof/baseline.h"

static const double worsening = 0.05;

static void rejudge(fl_row *row, const fl_precedent *before) {
    if (row->verdict == FL_VERDICT_UNMEASURED) {
        row->fails = before->measured;
        row->reason =
            before->measured ? "the baseline measured it, and now nothing does" : row->reason;
    } else if (row->verdict != FL_VERDICT_PASS && before->measured && !isnan(row->worst.value)) {
        const double change = (row->worst.is_minimum ? -1 : 1) * (row->worst.value - before->value);
        row->fails = change > worsening * fabs(before->value);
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
