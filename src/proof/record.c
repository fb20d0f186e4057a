#include "proof/record.h"

const char *const fl_verdict_names[] = {"pass", "warn", "fail", "unmeasured", "error"};

fl_row *fl_trial_add_row(fl_trial *trial, const char *label, const char *who, fl_check check,
                         const char *detail, fl_arena *arena, fl_error *err) {
    const char *plain = fl_arena_printf(arena, err, "%s:%s%s%s:%s%s%s", label,
                                        trial->clip ? trial->clip : "", trial->clip ? ":" : "", who,
                                        fl_check_names[check], *detail ? ":" : "", detail);
    const char *id = plain;
    for (int n = 2; id && fl_names_find(FL_NAMES(trial->rows, trial->row_count), id) >= 0; n++)
        id = fl_arena_printf(arena, err, "%s#%d", plain, n);
    fl_row *row = id ? FL_APPEND(arena, trial->rows, trial->row_count, err) : NULL;
    if (row)
        *row = (fl_row){.id = id, .who = who, .check = check};
    return row;
}

bool fl_report_next(const fl_report *report, fl_row_cursor *at) {
    for (; at->s < report->count; at->s++, at->t = 0) {
        at->subject = &report->subjects[at->s];
        for (; at->t < at->subject->trial_count; at->t++, at->r = 0) {
            at->trial = &at->subject->trials[at->t];
            if (at->r < at->trial->row_count) {
                at->row = &at->trial->rows[at->r++];
                return true;
            }
        }
    }
    return false;
}

bool fl_row_fails(const fl_report *report, const fl_row *row) {
    return row->fails || (report->strict && row->verdict == FL_VERDICT_WARN && !row->excused);
}

bool fl_report_ok(const fl_report *report) {
    for (int i = 0; i < report->count; i++)
        if (report->subjects[i].error || (report->strict && report->subjects[i].warnings))
            return false;
    for (fl_row_cursor at = {0}; fl_report_next(report, &at);)
        if (fl_row_fails(report, at.row))
            return false;
    return true;
}

fl_report fl_report_only(const fl_report *report, int subject) {
    return (fl_report){&report->subjects[subject], 1, report->strict, report->options};
}

double fl_treadmill_at(const fl_treadmill *treadmill, double t) {
    if (treadmill->period <= 0)
        return 0;
    const double laps = floor((t + FL_KEY_TOLERANCE) / treadmill->period);
    return treadmill->speed * t + treadmill->travel * (laps - t / treadmill->period);
}

double fl_round_for(double value, double height) {
    const double scale = pow(10, 6 - floor(log10(height)));
    return round(value * scale) / scale + 0.0; // adding 0 turns -0 into 0
}
