// The ways of writing a report down.
#ifndef FL_PROOF_REPORTS_H
#define FL_PROOF_REPORTS_H

#include "core/file.h"
#include "proof/record.h"

// The files of a proof folder. One that is not due has a size of 0.
typedef struct fl_proof_texts {
    fl_bytes files[4];
} fl_proof_texts;

// Those files under temporary names. Starts zeroed.
typedef struct fl_proof_draft {
    fl_output outputs[4];
    char paths[4][PATH_MAX];
} fl_proof_draft;

// Writes each file of proof that the report has anything for, and removes the others from the
// folder, which is made if need be.
bool fl_write_proof(const fl_report *report, const char *folder, fl_error *err);
// The same in steps, so that a film takes its name only once its proof is on the disk.
bool fl_print_proof(const fl_report *report, fl_proof_texts *out, fl_arena *arena, fl_error *err);
bool fl_draft_proof(fl_proof_draft *draft, const fl_proof_texts *texts, const char *folder,
                    fl_error *err);
// Gives the files their names if `keep`, and otherwise removes them. Returns whether they are kept.
bool fl_settle_proof(fl_proof_draft *draft, bool keep, fl_error *err);
// Fails if proof in `folder` would replace or remove one of the inputs.
bool fl_proof_spares(const char *folder, const fl_input *inputs, int count, fl_error *err);
bool fl_write_junit(const fl_report *report, const char *path, fl_error *err);
// One self-contained page.
bool fl_write_html(const fl_report *report, const char *path, fl_error *err);
// The table for a terminal.
void fl_print_report(const fl_report *report, FILE *file);
// Only the rows that warn or fail, each with the command that shows it.
void fl_print_problems(const fl_report *report, FILE *file);

// What the writers share.

typedef struct fl_words {
    char text[2048];
} fl_words;

// A row's finding in words: its size against its limit, its bone and its time; or why it has none.
fl_words fl_describe_row(const fl_row *row);
// The shell command that pictures a row's worst frame.
fl_words fl_command_to_show(const fl_report *report, const fl_row_cursor *at);
// As one word for a POSIX shell.
fl_words fl_shell_word(const char *text);
// A length to about three figures, and its share of H.
fl_words fl_describe_length(double value, double height);
// The rows, and unreadable inputs, by verdict, as in "12 pass, 1 fail".
fl_words fl_describe_counts(const fl_report *report);
// Writes text so that XML and HTML read it as text, in an element or an attribute.
void fl_put_escaped(FILE *file, const char *text);

// Whether a picture of its worst frame would tell anything.
static inline bool fl_row_can_be_shown(const fl_row *row) {
    return row->samples > 0 && row->actor >= 0;
}

static inline bool fl_row_is_problem(const fl_row *row) {
    return row->fails || row->verdict == FL_VERDICT_WARN || row->verdict == FL_VERDICT_FAIL;
}

#endif
