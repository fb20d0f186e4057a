// The report on a terminal.
#include "core/plain.h"
#include "proof/reports.h"

#include <string.h>

static void print_problem(const fl_report *report, const fl_row_cursor *at, FILE *file) {
    const fl_row *row = at->row;
    const char *verdict = fl_row_fails(report, row) ? "FAIL" : fl_verdict_names[row->verdict];
    fl_print_plain(file, "  %-4s  %s  %s%s%s  %s%s\n", verdict, fl_check_names[row->check],
                   row->who, at->trial->clip ? ", " : "", at->trial->clip ? at->trial->clip : "",
                   row->samples ? "" : "unmeasured: ", fl_describe_row(row).text);
    if (fl_row_can_be_shown(row))
        fl_print_plain(file, "        %s\n", fl_command_to_show(report, at).text);
}

void fl_print_problems(const fl_report *report, FILE *file) {
    for (fl_row_cursor at = {0}; fl_report_next(report, &at);)
        if (fl_row_is_problem(at.row))
            print_problem(report, &at, file);
}

// The worst of a trial's rows of one check, as a share of H.
static void print_share(const fl_trial *trial, fl_check check, FILE *file) {
    double worst = NAN;
    for (int i = 0; i < trial->row_count; i++)
        if (trial->rows[i].check == check && trial->rows[i].samples)
            worst = fmax(worst, 100 * trial->rows[i].worst.value / trial->rows[i].height);
    if (isnan(worst))
        fl_print_plain(file, " %7s", "-");
    else
        fl_print_plain(file, " %6.1f%%", worst);
}

static void print_clip(const fl_trial *trial, int width, FILE *file) {
    const fl_actor_record *actor = trial->actors;
    fl_print_plain(file, "  %-*s %6.2f s", width, trial->clip ? trial->clip : "(setup)",
                   trial->treadmill.period);
    print_share(trial, FL_CHECK_FOOT_SKATE, file);
    print_share(trial, FL_CHECK_FLOOR, file);
    fl_print_plain(file, " %+6.0f%% %6.1f%%", 100 * actor->stretch.value,
                   100 * actor->seam.value / actor->height);
    if (actor->foot_count)
        fl_print_plain(file, " %5.2f s", actor->air);
    if (trial->treadmill.speed != 0)
        fl_print_plain(file, "  %.*f", actor->height < 50 ? 2 : 0, trial->treadmill.speed);
    for (int i = 0; trial->treadmill.speed != 0 && i < actor->foot_count; i++)
        fl_print_plain(file, "%s%s %.*f%s", i ? ", " : " (", actor->feet[i].bone,
                       actor->height < 50 ? 2 : 0, actor->feet[i].speed,
                       i + 1 == actor->foot_count ? ")" : "");
    fputc('\n', file);
}

static void print_clips(const fl_subject *subject, FILE *file) {
    int width = 7;
    for (int t = 0; t < subject->trial_count; t++)
        if (subject->trials[t].clip)
            width = fl_maxi(width, (int)strnlen(subject->trials[t].clip, 40));
    fl_print_plain(file, "  %-*s %8s %7s %7s %7s %7s %7s  %s\n", width, "clip", "length", "slip",
                   "floor", "stretch", "seam", "air", "speed, units/s");
    for (int t = 0; t < subject->trial_count; t++)
        print_clip(&subject->trials[t], width, file);
}

static void print_actors(const fl_trial *trial, FILE *file) {
    for (int a = 0; a < trial->actor_count; a++) {
        const fl_actor_record *actor = &trial->actors[a];
        fl_print_plain(file, "  %s: H %.4g, ", actor->name, actor->height);
        if (actor->foot_count == 0)
            fl_print_plain(file, "feet unmeasured: %s",
                           actor->doubt ? actor->doubt : "its roles name no legs");
        else
            fl_print_plain(file, "feet %s:", actor->guessed ? "guessed" : "given");
        for (int i = 0; i < actor->foot_count; i++)
            fl_print_plain(file, "%s %s", i ? "," : "", actor->feet[i].bone);
        fputc('\n', file);
    }
}

// An actor has feet and yet their slip is unmeasured: that is worth a line, though it fails
// nothing.
static bool hides_feet(const fl_row_cursor *at) {
    return at->row->check == FL_CHECK_FOOT_SKATE && at->trial->actors[at->row->actor].foot_count;
}

static void print_subject(const fl_report *report, FILE *file) {
    const fl_subject *subject = report->subjects;
    fl_print_plain(file, "%s\n", subject->path);
    if (subject->error)
        fl_print_plain(file, "  ERROR %s\n", subject->error);
    if (subject->trial_count == 0)
        return;
    print_actors(subject->trials, file);
    if (subject->trials->bare)
        print_clips(subject, file);
    for (fl_row_cursor at = {0}; !subject->trials->bare && fl_report_next(report, &at);)
        if (!fl_row_is_problem(at.row) && (at.row->samples || hides_feet(&at)))
            fl_print_plain(file, "  %-4s  %-11s  %s  %s%s\n", at.row->samples ? "pass" : "-",
                           fl_check_names[at.row->check], at.row->who,
                           at.row->samples ? "" : "unmeasured: ", fl_describe_row(at.row).text);
    fl_print_problems(report, file);
    if (report->strict && subject->warnings)
        fl_print_plain(file, "  FAIL  loading it gave %d warning%s\n", subject->warnings,
                       subject->warnings == 1 ? "" : "s");
}

void fl_print_report(const fl_report *report, FILE *file) {
    for (int s = 0; s < report->count; s++) {
        const fl_report one = fl_report_only(report, s);
        print_subject(&one, file);
        fputc('\n', file);
    }
    fl_print_plain(file, "%s: %s\n", fl_report_ok(report) ? "ok" : "FAILED",
                   fl_describe_counts(report).text);
}
