#include "core/ground.h"

#include "core/search.h"

// The first point beyond x, or the count.
static int beyond(const fl_ground *ground, double x) {
    return FL_LAST_UP_TO(ground->points, ground->count, x) + 1;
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

double fl_ground_mean(const fl_ground *ground, double x, double radius) {
    const double end = x + radius;
    double area = 0, from = x - radius;
    for (int i = beyond(ground, from); from < end; i++) {
        const double to = i < ground->count ? fmin(ground->points[i].x, end) : end;
        area += (to - from) * fl_ground_at(ground, (from + to) / 2);
        from = to;
    }
    return radius > 0 ? area / (2 * radius) : fl_ground_at(ground, x);
}

double fl_ground_ramped(const fl_ground *ground, double x, double run) {
    double height = fl_ground_at(ground, x);
    for (int i = beyond(ground, x - run); i + 1 < ground->count && ground->points[i].x < x + run;
         i++) {
        const fl_vec2 a = ground->points[i], b = ground->points[i + 1];
        if (a.x == b.x && (x < a.x) == (a.y < b.y))
            height = fmax(height, fl_ground_at(ground, x) +
                                      fabs(b.y - a.y) * (1 - fl_smooth(fabs(x - a.x), 0, run)));
    }
    return height;
}

double fl_ground_sidestep(const fl_ground *ground, double low, double high) {
    for (int i = beyond(ground, low); i + 1 < ground->count && ground->points[i].x < high; i++) {
        const fl_vec2 a = ground->points[i], b = ground->points[i + 1];
        if (a.x == b.x && a.y != b.y)
            return a.x - low < high - a.x ? a.x - low : a.x - high;
    }
    return 0;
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
