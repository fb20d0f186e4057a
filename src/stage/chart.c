#include "stage/chart.h"

struct pen {
    const fl_card *card;
    const fl_chart *chart;
    fl_color ink, paper;
};

static const fl_color hues[] = {
    {0.93, 0.72, 0.38, 1}, {0.90, 0.52, 0.42, 1}, {0.73, 0.60, 0.86, 1}, {0.47, 0.67, 0.88, 1},
    {0.45, 0.77, 0.71, 1}, {0.72, 0.80, 0.47, 1}, {0.92, 0.60, 0.68, 1},
};
static const fl_color on_hue = {0.09, 0.08, 0.13, 1};

static fl_color blend(fl_color a, fl_color b, double share) {
    a.a = b.a = 1;
    return fl_color_mix(a, b, share);
}

static fl_color faint(const struct pen *pen, double strength) {
    return (fl_color){pen->ink.r, pen->ink.g, pen->ink.b, strength};
}

// `at` is on the text's middle line: at its left end, or with `anchor` 0.5 at its centre.
static void put_text(const struct pen *pen, const char *text, fl_vec2 at, double anchor,
                     double size, double room, fl_color color) {
    fl_card_text(pen->card, (fl_text){text, .at = at, .anchor = {anchor, 0.5}, .size = size,
                                      .wrap = room, .shrinks = true, .color = color});
}

static void put_rule(const struct pen *pen, double x, double top, double bottom, fl_color color) {
    fl_card_box(pen->card, (fl_box){{round(x), top}, {round(x) + 2, bottom}}, color);
}

// The least of 1, 2, 5, 10 and so on that leaves the numbers room.
static double tick_interval(const fl_chart *chart) {
    const double least = 130 / chart->pace, decade = pow(10, floor(log10(least)));
    if (least <= 2 * decade)
        return 2 * decade;
    return decade * (least <= 5 * decade ? 5 : 10);
}

static void put_axis(const struct pen *pen) {
    const fl_chart *chart = pen->chart;
    const double interval = tick_interval(chart), y = chart->bottom;
    const double right = fl_chart_x(chart, chart->duration);
    fl_card_box(pen->card, (fl_box){{chart->left, y}, {right, y + 2}}, faint(pen, 0.4));
    for (int i = 0; i * interval / 5 <= chart->duration + 1e-9; i++) {
        const double t = i * interval / 5, x = fl_chart_x(chart, t);
        put_rule(pen, x, y + 2, y + (i % 5 ? 8 : 14), faint(pen, 0.4));
        if (i % 5)
            continue;
        put_rule(pen, x, chart->plot, y, faint(pen, 0.055));
        put_text(pen, fl_arena_printf(pen->card->arena, pen->card->err, "%g s", t),
                 (fl_vec2){x, y + 38}, 0.5, 22, 120, faint(pen, 0.65));
    }
}

// The part of a bar up to the time `until`, a hair short of its neighbour.
static void put_body(const struct pen *pen, const fl_chart_lane *lane, const fl_bar *bar,
                     double until, fl_color color) {
    const fl_chart *chart = pen->chart;
    const double foot = fl_chart_x(chart, bar->from), head = fl_chart_x(chart, bar->full);
    const double gap = 3, end = fl_chart_x(chart, until);
    const double head_end = fmax(fl_chart_x(chart, bar->gone) - gap, head + 1);
    const double foot_end = fmax(fl_chart_x(chart, bar->to) - gap, foot + 1);
    // Where `until` falls within the fade out, the cut meets the slope.
    const double knee = end > foot_end && end < head_end ? fl_ramp(end, foot_end, head_end) : 0;
    const fl_vec2 points[] = {
        {foot, lane->bottom},
        {head, lane->top},
        {fmin(end, head_end), lane->top},
        {fmin(end, fl_lerp(foot_end, head_end, knee)), fl_lerp(lane->bottom, lane->top, knee)},
        {fmin(end, foot_end), lane->bottom}};
    fl_card_polygon(pen->card, points, FL_COUNT(points), color);
}

static void put_bar(const struct pen *pen, const fl_chart_lane *lane, const fl_bar *bar) {
    const fl_color hue = lane->spoken ? blend(pen->ink, hues[bar->hue % FL_COUNT(hues)], 0.3)
                                      : hues[bar->hue % FL_COUNT(hues)];
    if (bar->holds < bar->gone)
        put_body(pen, lane, bar, INFINITY, blend(pen->paper, hue, 0.36));
    put_body(pen, lane, bar, bar->holds, hue);
    const double x = fl_bar_pole(pen->chart, bar);
    const double y =
        bar->tier ? lane->top + 10 - FL_CHART_TIER * bar->tier : (lane->top + lane->bottom) / 2;
    if (bar->tier > 0)
        put_rule(pen, x, y - 12, lane->top, hue);
    if (bar->tier >= 0)
        put_text(pen, bar->label, (fl_vec2){x + FL_CHART_INSET, y}, 0, FL_CHART_LABEL, bar->width,
                 bar->tier ? blend(hue, pen->ink, 0.55) : on_hue);
}

static void put_lane(const struct pen *pen, const fl_chart_lane *lane) {
    const fl_chart *chart = pen->chart;
    const fl_box bed = {{chart->left, lane->top},
                        {fl_chart_x(chart, chart->duration), lane->bottom}};
    fl_card_box(pen->card, bed, faint(pen, 0.05));
    put_text(pen, lane->name, (fl_vec2){FL_CHART_MARGIN, (lane->top + lane->bottom) / 2}, 0,
             FL_CHART_LABEL, chart->left - FL_CHART_MARGIN - 16, faint(pen, 0.65));
    for (int i = 0; i < lane->count; i++)
        put_bar(pen, lane, &lane->bars[i]);
}

void fl_draw_chart(fl_card card, const fl_scene *scene, const fl_title *title) {
    fl_chart chart;
    if (!fl_plan_chart(&chart, scene, title, card.arena, card.err))
        return;
    card.size = chart.size;
    const struct pen pen = {&card, &chart, title->color, title->background};
    const double room = chart.size.x - 2 * FL_CHART_MARGIN;
    put_text(&pen, title->text, (fl_vec2){FL_CHART_MARGIN, chart.top + 40}, 0, 72, room, pen.ink);
    // The font is the heading's. The small print stays in the face that it was measured for.
    card.font = NULL;
    put_text(&pen,
             fl_arena_printf(card.arena, card.err, "%s: track timeline",
                             scene->actors[title->timeline].figure.name),
             (fl_vec2){FL_CHART_MARGIN, chart.plot - 66}, 0, 28, room, faint(&pen, 0.65));
    put_axis(&pen);
    for (int i = 0; i < chart.lane_count; i++)
        put_lane(&pen, &chart.lanes[i]);
    put_text(&pen, "A slope is a cross-fade.    A dim bar holds its last pose.    \u21bb loops.",
             (fl_vec2){chart.left, chart.bottom + 108}, 0, 21, room, faint(&pen, 0.5));
}
