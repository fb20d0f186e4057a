#include "motor/dangle.h"

#include "core/rate.h"
#include "core/space.h"

// The share of its neighbour's lag that a point chases too, which sends a wave down the chain.
static const double passed_on = 0.45;
// The sine of the most that a link turns from its rest.
static const double widest = 0.92;

void fl_dangle_reset(fl_dangle *dangle, const fl_dangle_def *def, const fl_vec3 *rest) {
    *dangle = (fl_dangle){0};
    for (int i = 0; i < def->count; i++)
        dangle->springs[i] = fl_spring3_at(rest[i]);
}

void fl_dangle_step(fl_dangle *dangle, const fl_dangle_def *def, const fl_vec3 *rest) {
    fl_vec3 *lags = dangle->lags[1];
    for (int i = 1; i < def->count; i++) {
        const fl_vec3 target = fl_along3(rest[i], lags[i - 1], passed_on);
        dangle->lags[0][i] = lags[i];
        lags[i] = fl_sub3(
            fl_spring3_step(&dangle->springs[i], def->temper, target, fl_tick_time(1)), rest[i]);
    }
}

static fl_vec3 turned_up(fl_vec3 from, fl_vec3 link, const fl_ground *ground, double clear) {
    const double length = fl_length3(link);
    for (int pass = 0; pass < 4; pass++) {
        const double floor = fl_ground_ramped(ground, from.x + link.x, length) + clear - from.y;
        if (link.y >= floor)
            break;
        const double rise = fmin(floor, length);
        link = fl_scale3(fl_unit_or((fl_vec3){link.x, 0, link.z}, (fl_vec3){1, 0, 0}),
                         sqrt(fmax(length * length - rise * rise, 0)));
        link.y = rise;
    }
    return link;
}

void fl_dangle_points(const fl_dangle *dangle, const fl_dangle_def *def, double share,
                      const fl_vec3 *rest, const fl_ground *ground, double clear, fl_vec3 *out) {
    double so_far = 0;
    out[0] = rest[0];
    for (int i = 1; i < def->count; i++) {
        fl_vec3 link = fl_sub3(rest[i], rest[i - 1]);
        const double length = fl_length3(link);
        so_far += length;
        // A link takes its share of the lag, so the root is stiffest and the chain curves.
        const fl_vec3 lag = fl_mix3(dangle->lags[0][i], dangle->lags[1][i], share);
        const double pull = def->give * fl_length3(lag) * i / (def->count - 1) / fmax(so_far, 1e-9);
        link = fl_along3(link, fl_unit_or(lag, lag), length * widest * tanh(pull / widest));
        link = fl_scale3(fl_unit_or(link, link), length);
        out[i] = fl_add3(out[i - 1], ground ? turned_up(out[i - 1], link, ground, clear) : link);
    }
}
