#include "proof/charts.h"

#include "core/ground.h"
#include "proof/reports.h"

enum {
    WIDTH = 960,
    LEFT = 130,
    RIGHT = 16,
    TOP = 24,
    AXIS = 24,
    LANE = 24,
    PLOT = 130,
    MOST_POINTS = 800
};

// Told apart with any kind of colour vision (Okabe and Ito).
static const char *const inks[] = {"#0072b2", "#e69f00", "#009e73",
                                   "#cc79a7", "#56b4e9", "#8a6d00"};

struct chart {
    FILE *file;
    const fl_trial *trial;
    const fl_actor_record *actor;
    int height;       // of the plotting area
    double low, high; // the values at its bottom and top
};

static const char *ink_of(int foot) {
    return inks[foot % FL_COUNT(inks)];
}

static double x_of(const struct chart *chart, double frame) {
    return LEFT + (WIDTH - LEFT - RIGHT) * frame / chart->trial->frame_count;
}

static double y_of(const struct chart *chart, double value) {
    return TOP + chart->height * (1 - fl_ramp(value, chart->low, chart->high));
}

// A step of 1, 2 or 5 times a power of ten that cuts `span` into at most about `count`.
static double round_step(double span, int count) {
    const double unit = pow(10, floor(log10(span / count)));
    const double size = span / count / unit;
    return unit * (size > 5 ? 10 : 2 + 3 * (size > 2));
}

static void open_chart(const struct chart *chart, const char *title) {
    FILE *file = chart->file;
    const double duration = fl_frame_time(chart->trial->rate, chart->trial->frame_count);
    const double step = round_step(duration, 12);
    fprintf(file,
            "<svg viewBox=\"0 0 %d %d\" role=\"img\"><title>%s</title><text class=\"title\" "
            "x=\"%d\" y=\"15\">%s</text>\n",
            WIDTH, TOP + chart->height + AXIS, title, LEFT, title);
    for (int i = 0; i * step <= duration + 1e-9; i++) {
        const double x = x_of(chart, i * step * fl_rate_fps(chart->trial->rate));
        fprintf(file,
                "<path class=\"grid\" d=\"M%.1f %dv%d\"/><text class=\"middle\" x=\"%.1f\" "
                "y=\"%d\">%g s</text>\n",
                x, TOP, chart->height, x, TOP + chart->height + 15, i * step);
    }
}

static void put_scale(const struct chart *chart) {
    const double step = round_step(chart->high - chart->low, 4);
    for (int i = (int)ceil(chart->low / step); i * step <= chart->high; i++)
        fprintf(chart->file,
                "<path class=\"%s\" d=\"M%d %.1fH%d\"/><text class=\"end\" x=\"%d\" "
                "y=\"%.1f\">%g</text>\n",
                i ? "grid" : "zero", LEFT, y_of(chart, i * step), WIDTH - RIGHT, LEFT - 8,
                y_of(chart, i * step) + 4, i * step);
}

static void put_limit(const struct chart *chart, double value, const char *kind, const char *label,
                      bool under) {
    const double y = y_of(chart, value);
    fprintf(chart->file,
            "<path class=\"%s\" d=\"M%d %.1fH%d\"/><text class=\"end %s\" x=\"%d\" y=\"%.1f\">%s "
            "%.3g</text>\n",
            kind, LEFT, y, WIDTH - RIGHT, kind, WIDTH - RIGHT - 2, y + (under ? 12 : -4), label,
            fabs(value));
}

// The limit of the actor's broadest row of a check, or NAN.
static double limit_of(const struct chart *chart, fl_check check) {
    for (int i = 0; i < chart->trial->row_count; i++) {
        const fl_row *row = &chart->trial->rows[i];
        if (row->check == check && &chart->trial->actors[row->actor] == chart->actor)
            return row->worst.limit;
    }
    return NAN;
}

static void put_footfalls(struct chart chart) {
    const double limit = limit_of(&chart, FL_CHECK_FOOT_SKATE);
    chart.height = LANE * chart.actor->foot_count;
    open_chart(&chart,
               "Footfalls: a bar for each contact, outlined in red where it slips past the limit");
    for (int f = 0; f < chart.actor->foot_count; f++) {
        const fl_foot_record *foot = &chart.actor->feet[f];
        fprintf(chart.file, "<text class=\"end\" x=\"%d\" y=\"%d\" style=\"fill:%s\">", LEFT - 8,
                TOP + LANE * f + 16, ink_of(f));
        fl_put_escaped(chart.file, foot->bone);
        fputs("</text>\n", chart.file);
        for (int i = 0; i < foot->contact_count; i++) {
            const fl_contact *contact = &foot->contacts[i];
            const double x = x_of(&chart, contact->first);
            fprintf(chart.file,
                    "<rect%s x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" rx=\"3\" "
                    "fill=\"%s\"><title>frames %d to %d, slip %s</title></rect>\n",
                    contact->slip > limit ? " class=\"slips\"" : "", x, TOP + LANE * f + 4,
                    x_of(&chart, contact->last + 1) - x, LANE - 8, ink_of(f), contact->first,
                    contact->last, fl_describe_length(contact->slip, chart.actor->height).text);
        }
    }
    fputs("</svg>\n", chart.file);
}

// Long films are thinned, each point standing for the last slip, or the lowest height, of its
// frames.
static int stride_of(const struct chart *chart) {
    return 1 + chart->trial->frame_count / MOST_POINTS;
}

static void put_slip(struct chart chart) {
    const double limit = limit_of(&chart, FL_CHECK_FOOT_SKATE);
    chart.high = fmax(2 * limit, 0.001 * chart.actor->height);
    for (int f = 0; f < chart.actor->foot_count; f++)
        for (int i = 0; i < chart.actor->feet[f].contact_count; i++)
            chart.high = fmax(chart.high, fmin(1.1 * chart.actor->feet[f].contacts[i].slip, 1e12));
    open_chart(&chart, "Slip, summed through each contact (world units)");
    put_scale(&chart);
    for (int f = 0; f < chart.actor->foot_count; f++) {
        const fl_foot_record *foot = &chart.actor->feet[f];
        fprintf(chart.file, "<path class=\"line\" stroke=\"%s\" d=\"", ink_of(f));
        for (int i = 0; i < foot->contact_count; i++) {
            const fl_contact *contact = &foot->contacts[i];
            double sum = 0;
            fprintf(chart.file, "M%.1f %.1f", x_of(&chart, contact->first + 0.5), y_of(&chart, 0));
            for (int frame = contact->first; frame <= contact->last; frame++) {
                sum += foot->slips[frame];
                if (frame % stride_of(&chart) == 0 || frame == contact->last)
                    fprintf(chart.file, "L%.1f %.1f", x_of(&chart, frame + 0.5), y_of(&chart, sum));
            }
        }
        fputs("\"/>\n", chart.file);
    }
    if (!isnan(limit))
        put_limit(&chart, limit, "limit", "limit", false);
    fputs("</svg>\n", chart.file);
}

// Cut off at a tenth of H, since what matters happens near the ground.
static void put_heights(struct chart chart) {
    const double limit = limit_of(&chart, FL_CHECK_FLOOR), height = chart.actor->height;
    const int frames = chart.trial->frame_count;
    chart.high = 0.02 * height;
    for (int f = 0; f < chart.actor->foot_count; f++)
        for (int frame = 0; frame < frames; frame++)
            chart.high =
                fmax(chart.high, fmin(1.1 * chart.actor->feet[f].heights[frame], 0.1 * height));
    chart.low = -fmin(fmax(1.1 * chart.actor->depth, limit), 10 * height) - 0.15 * chart.high;
    open_chart(&chart, "Height of each sole above the ground (world units)");
    put_scale(&chart);
    for (int f = 0; f < chart.actor->foot_count; f++) {
        fprintf(chart.file, "<path class=\"line\" stroke=\"%s\" d=\"", ink_of(f));
        for (int frame = 0; frame < frames; frame += stride_of(&chart)) {
            double lowest = chart.high;
            for (int k = frame; k < fl_mini(frame + stride_of(&chart), frames); k++)
                lowest = fmin(lowest, chart.actor->feet[f].heights[k]);
            fprintf(chart.file, "%c%.1f %.1f", frame ? 'L' : 'M', x_of(&chart, frame + 0.5),
                    y_of(&chart, lowest));
        }
        fputs("\"/>\n", chart.file);
    }
    put_limit(&chart, FL_CONTACT_HEIGHT * height, "mark", "contact below", false);
    if (!isnan(limit))
        put_limit(&chart, -limit, "limit", "floor limit", true);
    fputs("</svg>\n", chart.file);
}

void fl_put_charts(FILE *file, const fl_trial *trial, int actor) {
    const struct chart chart = {
        .file = file, .trial = trial, .actor = &trial->actors[actor], .height = PLOT};
    put_footfalls(chart);
    put_slip(chart);
    put_heights(chart);
}
