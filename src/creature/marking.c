// An outline as a field of distances, which gives a marking a clean edge at any size.
#include "creature/loft.h"

enum { STEPS = 6, CELLS = 140 }; // from one knot to the next; along a field's longer side

static fl_knot knot_at(const fl_knot *knots, int count, int i, bool closed) {
    return knots[closed ? (i + count) % count : fl_maxi(0, fl_mini(i, count - 1))];
}

// The control point on the way from `own` to `next`.
static fl_vec2 handle(fl_knot before, fl_knot own, fl_knot next) {
    const double ahead = fl_distance(own.at, next.at);
    const double both = fmax(ahead + fl_distance(before.at, own.at), 1e-12);
    return own.corner ? fl_mix(own.at, next.at, 1.0 / 3)
                      : fl_add(own.at, fl_scale(fl_sub(next.at, before.at), 0.38 * ahead / both));
}

static int flatten(const fl_knot *knots, int count, bool closed, fl_vec2 *out) {
    int used = 0;
    out[used++] = knots[0].at;
    for (int i = 0; i < count - !closed; i++) {
        const fl_knot a = knots[i], b = knot_at(knots, count, i + 1, closed);
        const fl_vec2 control[] = {a.at, handle(knot_at(knots, count, i - 1, closed), a, b),
                                   handle(knot_at(knots, count, i + 2, closed), b, a), b.at};
        const int steps = closed && a.corner && b.corner ? 1 : STEPS;
        fl_vec2 tangent;
        for (int k = 1; k <= steps; k++)
            out[used++] = fl_cubic_at(control, (double)k / steps, &tangent);
    }
    return used;
}

static double distance_to(const fl_vec2 *line, int count, double width, fl_vec2 at) {
    double least = INFINITY, place = 0;
    bool within = false;
    for (int i = 0; i + 1 < count; i++) {
        const fl_vec2 way = fl_sub(line[i + 1], line[i]), from = fl_sub(at, line[i]);
        const double t = fl_clamp(fl_dot(from, way) / (fl_dot(way, way) + 1e-30), 0, 1);
        const fl_vec2 gap = fl_sub(from, fl_scale(way, t));
        if (fl_dot(gap, gap) < least) {
            least = fl_dot(gap, gap);
            place = (i + t) / (count - 1);
        }
        if ((line[i].y > at.y) != (line[i + 1].y > at.y) &&
            (fl_cross(way, from) > 0) == (way.y > 0))
            within = !within;
    }
    if (width > 0)
        return sqrt(least) - width / 2 * (0.35 + 0.65 * sin(FL_PI * place));
    return within ? -sqrt(least) : sqrt(least);
}

bool fl_bake_field(fl_field *field, const fl_knot *knots, int count, double width, double margin,
                   fl_arena *arena, fl_arena *scratch, fl_error *err) {
    fl_vec2 *line = FL_NEW(scratch, fl_vec2, STEPS * count + 1, err);
    if (!line)
        return false;
    const int used = flatten(knots, count, width == 0, line);
    const fl_vec2 pad = {margin + width, margin + width};
    fl_box box = fl_box_empty();
    for (int i = 0; i < used; i++)
        box = fl_box_union(box, (fl_box){fl_sub(line[i], pad), fl_add(line[i], pad)});
    const fl_vec2 size = fl_sub(box.max, box.min);
    *field = (fl_field){.box = box, .cell = fmax(size.x, size.y) / CELLS};
    field->columns = (int)(size.x / field->cell) + 2;
    field->rows = (int)(size.y / field->cell) + 2;
    field->distances = FL_NEW(arena, float, field->columns * field->rows, err);
    for (int y = 0; field->distances && y < field->rows; y++)
        for (int x = 0; x < field->columns; x++)
            field->distances[y * field->columns + x] = (float)distance_to(
                line, used, width, fl_add(box.min, fl_scale((fl_vec2){x, y}, field->cell)));
    return field->distances != NULL;
}
