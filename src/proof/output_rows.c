#include "proof/output_rows.h"

// How one value stands against one limit.
struct standing {
    double limit, excess; // the excess is above 0 when past it
    bool is_minimum;
    const char *reason; // if it is past
};

const char *fl_check_unit(fl_check check) {
    static const char *const units[FL_CHECK_COUNT] = {
        [FL_CHECK_OVERLAP] = "px", [FL_CHECK_ONSET] = "s", [FL_CHECK_LEVEL] = "dBFS"};
    return units[check];
}

static struct standing worse(struct standing a, struct standing b) {
    return b.excess > a.excess ? b : a;
}

static struct standing against_range(const fl_output_rule *rule, double value) {
    return worse((struct standing){rule->max, value - rule->max - 1e-9, false, NULL},
                 (struct standing){rule->min, rule->min - value - 1e-9, true, NULL});
}

static void conclude(fl_row *row, const fl_output_rule *rule, struct standing standing) {
    row->worst.limit = standing.limit;
    row->worst.is_minimum = standing.is_minimum;
    if (!(standing.excess > 0))
        return;
    row->fails = rule->severity == FL_SEVERITY_FAIL;
    row->verdict = row->fails ? FL_VERDICT_FAIL : FL_VERDICT_WARN;
    row->reason = standing.reason;
}

static void leave_unmeasured(fl_row *row, const fl_output_rule *rule, const char *reason) {
    row->samples = 0;
    row->verdict = FL_VERDICT_UNMEASURED;
    row->reason = reason;
    row->fails = rule->severity == FL_SEVERITY_FAIL;
    row->worst.is_minimum = isinf(rule->max) && isfinite(rule->min);
    row->worst.limit = row->worst.is_minimum ? rule->min : rule->max;
}

static fl_finding at_frame(fl_rate rate, int frame, double value) {
    return (fl_finding){value, .frame = frame, .time = fl_frame_time(rate, frame)};
}

static void judge_overlap(fl_row *row, const fl_output_rule *rule, const fl_trace_series *pixels,
                          fl_rate rate) {
    struct standing worst = {.excess = -INFINITY};
    for (int i = 0; i < pixels->count; i++) {
        const struct standing now = against_range(rule, pixels->values[i]);
        if (now.excess > worst.excess)
            row->worst = at_frame(rate, pixels->first + i, pixels->values[i]);
        worst = worse(worst, now);
    }
    conclude(row, rule, worst);
}

// `after` and `before` are strict: what moves on the same frame as another has not led it.
static void judge_onset(fl_row *row, const fl_output_rule *rule, const fl_rule_trace *seen,
                        fl_rate rate) {
    if (!fl_series_moved(&seen->own, rule->threshold)) {
        leave_unmeasured(row, rule, "it never moves further than the threshold");
        return;
    }
    const int frame = seen->own.first + seen->own.count - 1;
    const double time = fl_frame_time(rate, frame);
    const double before = fl_series_moved(&seen->other, rule->threshold)
                              ? fl_frame_time(rate, seen->other.first + seen->other.count - 1)
                              : rule->before;
    const struct standing early = {rule->after, rule->after - time + 1e-9, true,
                                   "it moves no later than \"after\""};
    const struct standing late = {before, time - before + 1e-9, false,
                                  "it moves no sooner than \"before\""};
    row->worst = at_frame(rate, frame, time);
    conclude(row, rule, worse(against_range(rule, time), worse(early, late)));
}

static void judge_level(fl_row *row, const fl_output_rule *rule, const fl_level *level,
                        fl_rate rate) {
    const double from = fl_sample_time(level->first);
    row->worst = (fl_finding){fl_level_rms(level), .frame = (int)(from * fl_rate_fps(rate) + 1e-6),
                              .time = from};
    conclude(row, rule, against_range(rule, row->worst.value));
}

bool fl_add_output_row(fl_trial *trial, const char *label, const fl_output_rule *rule,
                       fl_evidence evidence, fl_arena *arena, fl_error *err) {
    const int actor = rule->who.actor;
    const char *who = actor < 0 ? fl_bus_names[rule->bus] : trial->actors[actor].name;
    const char *detail = fl_arena_text(arena, rule->id ? rule->id : rule->scope, err);
    fl_row *row =
        detail ? fl_trial_add_row(trial, label, who, rule->check, detail, arena, err) : NULL;
    if (!row)
        return false;
    row->actor = actor;
    row->declared = true;
    row->detail = detail;
    row->height = actor < 0 ? NAN : trial->actors[actor].height;
    if (evidence.trace)
        evidence.trace->id = row->id;
    row->samples = evidence.trace ? evidence.trace->own.count
                                  : (int)(evidence.level->end - evidence.level->first);
    if (row->samples == 0)
        leave_unmeasured(row, rule, "no part of the film falls within it");
    else if (!evidence.trace)
        judge_level(row, rule, evidence.level, trial->rate);
    else if (rule->check == FL_CHECK_ONSET)
        judge_onset(row, rule, evidence.trace, trial->rate);
    else
        judge_overlap(row, rule, &evidence.trace->own, trial->rate);
    return true;
}
