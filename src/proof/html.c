// The report as one page, with no scripts and nothing fetched.
#include "media/digest.h"
#include "proof/charts.h"
#include "proof/reports.h"

static const char style[] =
    "body{font:15px/1.5 "
    "system-ui,sans-serif;color:#23202b;background:#faf8f4;max-width:1000px;margin:2em "
    "auto;padding:0 1em}"
    "h1{font-size:1.6em;margin:0}h2{font-size:1.25em;margin:1.8em 0 "
    ".3em;overflow-wrap:anywhere}h3{font-size:1em;margin:1.2em 0 .2em}"
    "details{background:#fff;border:1px solid #e2ddd3;border-radius:8px;margin:.5em 0;padding:.5em "
    "1em}"
    "summary{cursor:pointer}p{margin:.4em 0}.facts,.roles{color:#645f6e}"
    "table{border-collapse:collapse;width:100%;margin:.6em 0}td,th{text-align:left;padding:.25em "
    ".8em .25em 0;"
    "border-top:1px solid "
    "#eee9df;vertical-align:top}td:nth-child(-n+3){white-space:nowrap}th{color:#645f6e;font-weight:"
    "500;border:0}"
    "code{font:12.5px ui-monospace,monospace;overflow-wrap:anywhere}"
    ".badge{border-radius:4px;padding:.1em "
    ".55em;font-size:.85em;font-weight:600;color:#fff;background:#7b7684}"
    ".pass{background:#1f7a4d}.warn{background:#a86400}.fail,.error{background:#c2281f}"
    ".pictures{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(420px,100%),1fr));"
    "gap:1em}"
    "figure{margin:0}img{width:100%;border-radius:6px}figcaption code{display:block;color:#645f6e}"
    "svg{display:block;width:100%;margin:.4em 0}svg text{font-size:12px;fill:#645f6e}svg "
    ".title{fill:#23202b;font-weight:600}"
    ".middle{text-anchor:middle}.end{text-anchor:end}svg "
    "path{fill:none}.grid{stroke:#eee9df}.zero{stroke:#a39eab}"
    ".line{stroke-width:2;stroke-linejoin:round;stroke-linecap:round}path.limit{stroke:#c2281f;"
    "stroke-dasharray:5 4}"
    "path.mark{stroke:#7b7684;stroke-dasharray:2 3}svg text.limit{fill:#c2281f}"
    "text.limit,text.mark{paint-order:stroke;stroke:#fff;stroke-width:3}.slips{stroke:#c2281f;"
    "stroke-width:2.5}";

static void put_tagged(FILE *file, const char *open, const char *text, const char *close) {
    fputs(open, file);
    fl_put_escaped(file, text);
    fputs(close, file);
}

static void put_badge(FILE *file, fl_verdict verdict) {
    fprintf(file, "<span class=\"badge %s\">%s</span> ", fl_verdict_names[verdict],
            fl_verdict_names[verdict]);
}

static fl_verdict verdict_of(const fl_report *report, const fl_trial *trial) {
    fl_verdict worst = FL_VERDICT_PASS;
    for (int i = 0; i < trial->row_count; i++) {
        if (fl_row_fails(report, &trial->rows[i]))
            return FL_VERDICT_FAIL;
        worst = fl_row_is_problem(&trial->rows[i]) ? FL_VERDICT_WARN : worst;
    }
    return worst;
}

static void put_facts(FILE *file, const fl_trial *trial) {
    const fl_actor_record *actor = trial->actors;
    fprintf(file, " <span class=\"facts\">%.2f s", fl_frame_time(trial->rate, trial->own_frames));
    if (trial->treadmill.speed != 0)
        fprintf(file, " &middot; %.4g units/s", trial->treadmill.speed);
    if (trial->bare && actor->foot_count)
        fprintf(file, " &middot; %.2f s in the air", actor->air);
    if (trial->bare)
        fprintf(file, " &middot; stretch %+.0f%% &middot; loop seam %s", 100 * actor->stretch.value,
                fl_describe_length(actor->seam.value, actor->height).text);
    fputs("</span>", file);
}

static void put_rows(FILE *file, const fl_trial *trial) {
    fputs("<table><tr><th>Status<th>Check<th>Actor<th>Worst<th>Samples\n", file);
    for (int i = 0; i < trial->row_count; i++) {
        const fl_row *row = &trial->rows[i];
        fputs("<tr><td>", file);
        put_badge(file, row->verdict);
        put_tagged(file, "<td title=\"", row->id, "\">");
        fputs(fl_check_names[row->check], file);
        put_tagged(file, "<td>", row->who, "<td>");
        fl_put_escaped(file, fl_describe_row(row).text);
        fprintf(file, "<td>%d\n", row->samples);
    }
    fputs("</table>\n", file);
}

static void put_pictures(FILE *file, const fl_report *report, const fl_subject *subject,
                         const fl_trial *trial) {
    fputs("<div class=\"pictures\">", file);
    for (int i = 0; i < trial->row_count; i++) {
        const fl_row_cursor at = {.subject = subject, .trial = trial, .row = &trial->rows[i]};
        if (at.row->picture.size == 0)
            continue;
        put_tagged(file, "<figure><img alt=\"The worst frame of ", at.row->id,
                   "\" src=\"data:image/png;base64,");
        fl_put_base64(file, at.row->picture.data, at.row->picture.size);
        fprintf(file, "\"><figcaption><b>%s</b> ", fl_check_names[at.row->check]);
        fl_put_escaped(file, fl_describe_row(at.row).text);
        put_tagged(file, "<code>", fl_command_to_show(report, &at).text,
                   "</code></figcaption></figure>\n");
    }
    fputs("</div>\n", file);
}

static void put_trial(FILE *file, const fl_report *report, const fl_subject *subject,
                      const fl_trial *trial) {
    const fl_verdict verdict = verdict_of(report, trial);
    const bool open =
        verdict == FL_VERDICT_FAIL || subject->trial_count == 1 || trial->treadmill.speed != 0;
    fprintf(file, "<details%s><summary>", open ? " open" : "");
    put_badge(file, verdict);
    put_tagged(file, "<b>", trial->clip ? trial->clip : subject->label, "</b>");
    put_facts(file, trial);
    fputs("</summary>\n", file);
    put_rows(file, trial);
    put_pictures(file, report, subject, trial);
    for (int a = 0; a < trial->actor_count; a++) {
        if (trial->actors[a].foot_count == 0)
            continue;
        put_tagged(file, "<h3>", trial->actors[a].name,
                   trial->frame_count > trial->own_frames ? ", over two cycles</h3>" : "</h3>");
        fl_put_charts(file, trial, a);
    }
    fputs("</details>\n", file);
}

static void put_subject(FILE *file, const fl_report *report, const fl_subject *subject) {
    put_tagged(file, "<h2>", subject->label, "</h2>\n");
    if (subject->error) {
        fputs("<p>", file);
        put_badge(file, FL_VERDICT_ERROR);
        put_tagged(file, "", subject->error, "</p>\n");
    }
    for (int a = 0; subject->trial_count && a < subject->trials->actor_count; a++) {
        const fl_actor_record *actor = &subject->trials->actors[a];
        put_tagged(file, "<p class=\"roles\"><b>", actor->name, "</b>: ");
        fprintf(file, "H %.4g; roles %s%s%s: ", actor->height, actor->guessed ? "guessed" : "given",
                actor->doubt ? ", but " : "", actor->doubt ? actor->doubt : "");
        put_tagged(file, "<code>", actor->roles, "</code></p>\n");
    }
    for (int t = 0; t < subject->trial_count; t++)
        put_trial(file, report, subject, &subject->trials[t]);
}

bool fl_write_html(const fl_report *report, const char *path, fl_error *err) {
    fl_output output;
    if (!fl_output_open(&output, path, err))
        return false;
    FILE *file = output.file;
    fprintf(file,
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
            "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">"
            "<title>footlight check</title><style>%s</style>\n<h1>footlight check</h1><p>",
            style);
    put_badge(file, fl_report_ok(report) ? FL_VERDICT_PASS : FL_VERDICT_FAIL);
    fprintf(file, "%s</p>\n", fl_describe_counts(report).text);
    for (int s = 0; s < report->count; s++)
        put_subject(file, report, &report->subjects[s]);
    fputs("</html>\n", file);
    return fl_output_commit(&output, err);
}
