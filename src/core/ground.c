#include "core/ground.h"

#include "core/search.h"

// The first point beyond x, or the count.
static int beyond(const fl_ground *ground, double x) {
    return FL_LAST_UP_TO(ground->points, ground->count, x) + 1;
}

// The same among the steps.
static int step_beyond(const fl_ground *ground, double x) {
    return FL_LAST_UP_TO(ground->steps, ground->step_count, x) + 1;
}

bool fl_ground_index(fl_ground *ground, fl_arena *arena, fl_error *err) {
    double *areas = FL_NEW(arena, double, ground->count, err);
    fl_step_face *steps = NULL;
    for (int i = 1; areas && i < ground->count; i++) {
        const fl_vec2 a = ground->points[i - 1], b = ground->points[i];
        areas[i] = areas[i - 1] + (b.x - a.x) * (a.y + b.y) / 2;
        if (a.x != b.x || a.y == b.y)
            continue;
        fl_step_face *step = FL_APPEND(arena, steps, ground->step_count, err);
        if (!step)
            return false;
        *step = (fl_step_face){a.x, b.y - a.y};
        ground->steps = steps;
    }
    ground->areas = areas;
    return areas != NULL;
}

double fl_ground_at(const fl_ground *ground, double x) {
    if (ground->count == 0)
        return 0;
    const int next = beyond(ground, x);
    if (next == 0 || next == ground->count)
        return ground->points[fl_maxi(next - 1, 0)].y;
    const fl_vec2 a = ground->points[next - 1], b = ground->points[next];
    return fl_lerp(a.y, b.y, (x - a.x) / (b.x - a.x));
}

// There must be no point between the two.
static double area_between(const fl_ground *ground, double from, double to) {
    return (to - from) * fl_ground_at(ground, (from + to) / 2);
}

double fl_ground_mean(const fl_ground *ground, double x, double radius) {
    const int first = beyond(ground, x - radius), last = beyond(ground, x + radius) - 1;
    if (first > last)
        return fl_ground_at(ground, x);
    return (area_between(ground, x - radius, ground->points[first].x) +
            (ground->areas[last] - ground->areas[first]) +
            area_between(ground, ground->points[last].x, x + radius)) /
           (2 * radius);
}

double fl_ground_ramped(const fl_ground *ground, double x, double run) {
    double ramp = 0;
    for (int i = step_beyond(ground, x - run);
         i < ground->step_count && ground->steps[i].x < x + run; i++) {
        const fl_step_face step = ground->steps[i];
        const bool climbs = (x < step.x) == (step.rise > 0);
        if (climbs && fabs(step.rise) > ramp)
            ramp = fmax(ramp, fabs(step.rise) * (1 - fl_smooth(fabs(x - step.x), 0, run)));
    }
    return fl_ground_at(ground, x) + ramp;
}

double fl_ground_sidestep(const fl_ground *ground, double low, double high) {
    const int next = step_beyond(ground, low);
    if (next == ground->step_count || ground->steps[next].x >= high)
        return 0;
    const double x = ground->steps[next].x;
    return x - low < high - x ? x - low : x - high;
}

fl_vec2 *fl_ground_outline(const fl_ground *ground, double left, double right, int spare,
                           int *count, fl_arena *arena, fl_error *err) {
    const int first = beyond(ground, left), inner = fl_maxi(beyond(ground, right) - first, 0);
    fl_vec2 *points = FL_NEW(arena, fl_vec2, inner + 2 + spare, err);
    if (!points)
        return NULL;
    points[0] = (fl_vec2){left, fl_ground_at(ground, left)};
    for (int i = 0; i < inner; i++)
        points[i + 1] = ground->points[first + i];
    points[inner + 1] = (fl_vec2){right, fl_ground_at(ground, right)};
    *count = inner + 2;
    return points;
}
