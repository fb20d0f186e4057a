#include "form.h"

#define FAR 1e6f

// A vector at each pixel.
typedef struct field {
    art_plane x, y;
} field;

static bool field_make(fl_arena *arena, art_window window, field *out, fl_error *err) {
    return art_plane_make(arena, window, &out->x, err) &&
           art_plane_make(arena, window, &out->y, err);
}

static fl_vec2 field_at(field f, int index) {
    return (fl_vec2){f.x.values[index], f.y.values[index]};
}

static void field_set(field f, int index, fl_vec2 value) {
    f.x.values[index] = (float)value.x;
    f.y.values[index] = (float)value.y;
}

// Takes the nearest edge of the neighbour at (dx, dy), if that is nearer than the pixel's own.
static void borrow(field to_edge, int x, int y, int dx, int dy) {
    const art_window w = to_edge.x.window;
    if (x + dx < 0 || x + dx >= w.width || y + dy < 0 || y + dy >= w.height)
        return;
    const int index = y * w.width + x;
    const fl_vec2 own = field_at(to_edge, index);
    const fl_vec2 other = fl_add(field_at(to_edge, index + dy * w.width + dx), (fl_vec2){dx, dy});
    if (fl_dot(other, other) < fl_dot(own, own))
        field_set(to_edge, index, other);
}

// The way from each pixel to the nearest edge that is not a join, by sweeps down and up
// (Danielsson's vector distance map).
static void find_edges(art_path path, field to_edge) {
    const art_window w = to_edge.x.window;
    for (int i = 0; i < art_window_area(w); i++)
        field_set(to_edge, i, (fl_vec2){FAR, FAR});
    for (int i = 0; i < path.count; i++) {
        const int index = art_window_index(w, path.points[i].at);
        if (index >= 0 && !path.points[i].open)
            field_set(to_edge, index, (fl_vec2){0, 0});
    }
    for (int pass = 0; pass < 2 * w.height; pass++) {
        const bool down = pass < w.height;
        const int y = down ? pass : 2 * w.height - 1 - pass;
        for (int x = 0; x < w.width; x++) {
            borrow(to_edge, x, y, 0, down ? -1 : 1);
            borrow(to_edge, x, y, -1, 0);
        }
        for (int x = w.width - 1; x >= 0; x--)
            borrow(to_edge, x, y, 1, 0);
    }
}

// How far in from the edge the surface goes on curving.
static double roundness(const art_style *style, field to_edge, art_plane cover) {
    if (style->round > 0)
        return style->round;
    double deepest = 1;
    for (int i = 0; i < art_window_area(cover.window); i++)
        if (cover.values[i] > 0.5)
            deepest = fmax(deepest, fl_length(field_at(to_edge, i)));
    return deepest;
}

// Treats the section as a quarter circle. The blur, which counts only pixels inside the shape,
// takes out the creases where two edges are equally near.
static bool light_form(fl_arena *arena, const art_style *style, field to_edge, double radius,
                       art_plane cover, art_plane lit, fl_error *err) {
    art_plane weight;
    if (!art_plane_make(arena, cover.window, &weight, err))
        return false;
    const fl_vec2 light = fl_polar(1, style->light);
    for (int i = 0; i < art_window_area(cover.window); i++) {
        const fl_vec2 way = field_at(to_edge, i);
        const double depth = fl_length(way);
        weight.values[i] = depth > 0.5 ? cover.values[i] : 0;
        if (weight.values[i] > 0)
            lit.values[i] = (float)(weight.values[i] * fl_dot(way, light) / depth *
                                    fmax(1 - depth / radius, 0));
    }
    const double reach = fmax(0.6 * radius, 3);
    if (!art_plane_blur(arena, lit, reach, err) || !art_plane_blur(arena, weight, reach, err))
        return false;
    for (int i = 0; i < art_window_area(cover.window); i++)
        lit.values[i] /= fmaxf(weight.values[i], 1e-3f);
    return true;
}

// Turns the ways to the edge into a smooth grain. Angles are doubled for the blur, so that the two
// sides of a limb agree instead of cancelling.
static bool smooth_grain(fl_arena *arena, field f, double radius, fl_error *err) {
    for (int i = 0; i < art_window_area(f.x.window); i++) {
        const fl_vec2 v = field_at(f, i);
        const fl_vec2 doubled = {v.y * v.y - v.x * v.x, -2 * v.x * v.y};
        field_set(f, i, fl_scale(doubled, 1 / fmax(fl_dot(v, v), 1)));
    }
    return art_plane_blur(arena, f.x, radius, err) && art_plane_blur(arena, f.y, radius, err);
}

static fl_vec2 heading(const art_style *style, field grain, int index) {
    return fl_polar(1, isnan(style->flow) ? fl_angle(field_at(grain, index)) / 2 : style->flow);
}

// A row of bristles dragged along the grain, each running dry in its own time.
static void drag_brush(const art_style *style, field grain, fl_vec2 at, fl_random *random,
                       art_plane brush) {
    const double half = fmin(style->brush, 500) * fl_random_range(random, 0.3, 0.7);
    const double length = half * fl_random_range(random, 7, 16);
    const double tone = fl_random_range(random, -1, 1),
                 slant = fl_random_range(random, -0.14, 0.14);
    const uint64_t seed = fl_random_bits(random);
    const double bristle = fmax(1.5, half / 4), step = 0.7;
    fl_vec2 way = fl_polar(1, fl_random_range(random, 0, 2 * FL_PI));
    for (int i = 0; i * step < length; i++) {
        const int under = art_window_index(brush.window, at);
        if (under >= 0) {
            const fl_vec2 next = fl_rotate(heading(style, grain, under), slant);
            way = fl_scale(next, fl_sign(fl_dot(next, way)));
        }
        at = fl_add(at, fl_scale(way, step));
        const double t = i * step / length;
        const int reach = (int)(half * fmin(1, 0.3 + 3 * sqrt(t * (1 - t))) / step);
        for (int j = -reach; j <= reach; j++) {
            const int index =
                art_window_index(brush.window, fl_add(at, fl_scale(fl_perp(way), j * step)));
            if (index < 0)
                continue;
            const double wet = art_noise(seed, j * step / bristle, 2.5 * t) + 0.7 - 1.3 * t;
            brush.values[index] =
                (float)fl_lerp(brush.values[index], tone, 0.6 * fl_ramp(wet, 0, 0.4));
        }
    }
}

static void lay_strokes(const art_trace *trace, field grain, art_plane cover, art_plane brush) {
    const art_window w = cover.window;
    fl_random random = {trace->seed};
    const int count = 2 + (int)(art_window_area(w) / (3.5 * pow(trace->style.brush, 2)));
    for (int i = 0; i < count; i++) {
        fl_vec2 at;
        at.x = w.x + fl_random_range(&random, 0, w.width);
        at.y = w.y + fl_random_range(&random, 0, w.height);
        const int index = art_window_index(w, at);
        if (index >= 0 && cover.values[index] > 0)
            drag_brush(&trace->style, grain, at, &random, brush);
    }
}

bool art_form_make(fl_arena *arena, const art_trace *trace, art_plane cover, art_form *out,
                   fl_error *err) {
    const art_style *style = &trace->style;
    field f;
    if (!art_plane_make(arena, cover.window, &out->lit, err) ||
        !art_plane_make(arena, cover.window, &out->brush, err) ||
        !field_make(arena, cover.window, &f, err))
        return false;
    const bool shaded = style->shade > 0 || style->shine > 0;
    const bool follows_form = style->strokes > 0 && isnan(style->flow);
    if (shaded || follows_form) {
        find_edges(trace->path, f);
        const double radius = roundness(style, f, cover);
        if ((shaded && !light_form(arena, style, f, radius, cover, out->lit, err)) ||
            (follows_form && !smooth_grain(arena, f, radius, err)))
            return false;
    }
    if (style->strokes > 0)
        lay_strokes(trace, f, cover, out->brush);
    return true;
}
