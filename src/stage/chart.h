// The end card: a chart of one actor's track timeline, under the film's spoken lines.
#ifndef FL_STAGE_CHART_H
#define FL_STAGE_CHART_H

#include "score/scene.h"
#include "stage/card.h"

// Lengths are pixels of a 1920x1080 frame, or of a larger one if the chart needs more room.
enum {
    FL_CHART_MARGIN = 110,
    FL_CHART_LABEL = 24, // the em of a bar's label
    FL_CHART_TIER = 36,  // from one row of raised labels to the next
    FL_CHART_INSET = 10, // of a label from its bar's edge or its pole
};

// An entry or a line. Its sides slope where it fades, so the top edge is later than the bottom.
typedef struct fl_bar {
    const char *label;
    double from, full; // seconds: it starts, and has faded in
    double to, gone;   // the next starts, and has faded in
    double holds;      // its clip ends
    int hue;           // the same for the same clip or speaker
    double width;      // allowed for its label
    int tier;          // 0 if the label is inside; above it from 1; -1 if there is no room at all
} fl_bar;

typedef struct fl_chart_lane {
    const char *name;
    bool spoken;
    fl_bar *bars; // in time order
    int count;
    double top, bottom; // of its bars
} fl_chart_lane;

typedef struct fl_chart {
    fl_vec2 size;
    fl_chart_lane *lanes;
    int lane_count;
    double duration;          // seconds on the axis
    double left, pace;        // x at 0 s, and for each second
    double top, plot, bottom; // y of the heading, of the first lane's labels, and of the axis
} fl_chart;

// Lays the chart out so that no label touches another, or another's pole.
bool fl_plan_chart(fl_chart *chart, const fl_scene *scene, const fl_title *title, fl_arena *arena,
                   fl_error *err);
// The card's size is set here.
void fl_draw_chart(fl_card card, const fl_scene *scene, const fl_title *title);

static inline double fl_chart_x(const fl_chart *chart, double t) {
    return chart->left + chart->pace * fmin(t, chart->duration);
}

// Where a raised label's pole stands: on the bar's top left corner.
static inline double fl_bar_pole(const fl_chart *chart, const fl_bar *bar) {
    return fl_chart_x(chart, bar->full);
}

#endif
