// A finished tally's verdict.
#include "proof/measures.h"

#include <stdlib.h>

static const char *why_unmeasured(const fl_tally *tally, const fl_figure *figure) {
    const fl_check check = tally->rule.check;
    const bool needs_legs =
        check == FL_CHECK_FOOT_SKATE || check == FL_CHECK_FLOOR || check == FL_CHECK_REACH;
    if (needs_legs && figure->roles.leg_count == 0)
        return figure->roles.doubt ? figure->roles.doubt : "its roles name no legs";
    if (!tally->applied && check != FL_CHECK_LOOP_SEAM)
        return "none of its clips plays";
    if (check == FL_CHECK_LOOP_SEAM)
        return "no clip that it covers comes round";
    if (tally->last_frame < 0)
        return "no frame falls within it";
    if (tally->left_out)
        return "its legs are left out throughout, by an IK mix below 1 or an airborne entry";
    if (check == FL_CHECK_FOOT_SKATE)
        return "no foot that it covers is ever in contact";
    return check == FL_CHECK_REACH ? "no foot is planted by the planner"
                                   : "it covers no bone that can be measured";
}

static int by_size(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

void fl_tally_judge(fl_tally *tally, const fl_figure *figure, fl_row *row) {
    const fl_extreme *binding = &tally->binding, *lenient = &tally->lenient;
    const bool excusable = !tally->declared && !(binding->any && binding->excess > 0);
    const fl_extreme *worst =
        !binding->any || (lenient->any && lenient->excess > binding->excess) ? lenient : binding;
    row->worst = worst->finding;
    row->reason = worst->reason;
    if (tally->samples == 0 || !worst->any) {
        row->samples = 0;
        row->verdict = FL_VERDICT_UNMEASURED;
        row->reason = why_unmeasured(tally, figure);
        row->worst.is_minimum = !tally->rule.max.given;
        const fl_limit limit = row->worst.is_minimum ? tally->rule.min : tally->rule.max;
        row->worst.limit =
            fl_round_for(limit.value * (limit.percent ? figure->height / 100 : 1), figure->height);
        row->fails = tally->declared && tally->rule.severity == FL_SEVERITY_FAIL;
    } else if (worst->excess > 0) {
        row->fails =
            isnan(worst->finding.value) || (!excusable && tally->rule.severity == FL_SEVERITY_FAIL);
        row->verdict = row->fails ? FL_VERDICT_FAIL : FL_VERDICT_WARN;
    }
    if (tally->slip_count) {
        qsort(tally->slips, (size_t)tally->slip_count, sizeof *tally->slips, by_size);
        row->slip_p99 = tally->slips[(int)ceil(0.99 * tally->slip_count) - 1];
        row->slip_max = tally->slips[tally->slip_count - 1];
    }
}
