#include "trace.h"

#include "path.h"

enum { MOST_POINTS = 200000 };

static fl_affine to_pixels(const art_item *item, const art_part *part) {
    const fl_mat2 m = fl_diagonal(part->resolution, -part->resolution);
    return (fl_affine){fl_multiply(m, item->place.m),
                       fl_apply(m, fl_sub(item->place.p, part->pivot))};
}

static art_style style_in_pixels(art_style style, fl_mat2 m) {
    const double scale = fl_length(m.x);
    style.round *= scale;
    style.brush = fmax(style.brush * scale, 2);
    style.rough *= scale;
    style.soft *= scale;
    style.line *= scale;
    style.width *= scale;
    // Strokes turn with a copy, but the light stays where it is.
    style.flow = fl_angle(fl_apply(m, fl_polar(1, style.flow * FL_PI / 180)));
    style.light *= -FL_PI / 180;
    return style;
}

fl_box art_item_box(const art_item *item, const art_part *part) {
    const fl_affine place = to_pixels(item, part);
    const art_style style = style_in_pixels(item->style, place.m);
    fl_box box = art_path_box(item->path, &place);
    double margin = style.rough + style.soft + (item->kind == ART_LINE ? style.width : style.line);
    if (item->kind == ART_GLOW) {
        margin = fl_distance(box.min, box.max);
        box.min = box.max = fl_to_world(&place, item->path.points[0].at);
    }
    const fl_vec2 grow = {margin + 2, margin + 2};
    return (fl_box){fl_sub(box.min, grow), fl_add(box.max, grow)};
}

// Fills `out` with points at equal steps along `path`, from its first to its last.
static void resample(art_path path, art_path out) {
    const double step = art_path_length(path) / (out.count - 1);
    double start = 0;
    int segment = 1;
    for (int i = 0; i < out.count; i++) {
        const art_point *to = &path.points[segment];
        double length = fl_distance(to[-1].at, to->at);
        while (start + length < i * step && segment < path.count - 1) {
            start += length;
            to = &path.points[++segment];
            length = fl_distance(to[-1].at, to->at);
        }
        const double share = fl_ramp(i * step, start, start + length);
        out.points[i] = (art_point){fl_mix(to[-1].at, to->at, share), to->open};
    }
}

// Noise by position, not by distance along the path, so that a closed path still closes.
static fl_vec2 wander(const art_trace *trace, fl_vec2 at) {
    const fl_vec2 p = fl_scale(at, 1 / (5 * trace->style.rough));
    double shift[2];
    for (unsigned axis = 0; axis < 2; axis++)
        shift[axis] = 0.7 * art_noise(trace->seed + axis, p.x, p.y) +
                      0.3 * art_noise(trace->seed + axis + 2, 3.1 * p.x, 3.1 * p.y);
    return fl_add(at, fl_scale((fl_vec2){shift[0], shift[1]}, trace->style.rough));
}

bool art_trace_make(fl_arena *arena, const art_item *item, const art_part *part, art_trace *out,
                    fl_error *err) {
    const fl_affine place = to_pixels(item, part);
    *out = (art_trace){.style = style_in_pixels(item->style, place.m),
                       .box = art_item_box(item, part),
                       .seed = item->random.state};
    const bool span = art_is_span(item->kind);
    const double length = art_path_length(item->path) * fl_length(place.m.x);
    out->path.count = span ? 2 : (int)fl_clamp(1.25 * length, 12, MOST_POINTS);
    out->path.points = FL_NEW(arena, art_point, out->path.count, err);
    if (!out->path.points)
        return false;
    resample(item->path, out->path);
    for (int i = 0; i < out->path.count; i++) {
        fl_vec2 *at = &out->path.points[i].at;
        *at = fl_to_world(&place, *at);
        if (!span && out->style.rough > 0.01)
            *at = wander(out, *at);
    }
    return true;
}

// 1 or -1: what turns the left-hand normal of a closed path outwards.
static double outwards(art_path path) {
    double area = 0;
    for (int i = 1; i < path.count; i++)
        area += fl_cross(path.points[i - 1].at, path.points[i].at);
    return -fl_sign(area);
}

// 0 at a join, rising to 1 at `reach` points from the nearest.
static double clear_of_joins(art_path path, int index, int reach) {
    for (int away = 0; away < reach; away++)
        if (path.points[(index + away) % path.count].open ||
            path.points[(index + path.count - away) % path.count].open)
            return (double)away / reach;
    return 1;
}

void art_trace_outline(const art_trace *trace, art_plane ink) {
    const art_path path = trace->path;
    const double width = trace->style.line, side = outwards(path);
    const int reach = (int)fl_clamp(8 * width, 1, fmin(path.count, 200));
    for (int i = 1; i < path.count; i++) {
        const fl_vec2 at = path.points[i].at, along = fl_sub(at, path.points[i - 1].at);
        const double facing = side * cos(fl_angle(fl_perp(along)) - trace->style.light);
        const fl_vec2 p = fl_scale(at, 1 / width);
        const double pressure = art_noise(trace->seed, p.x / 11, p.y / 11) +
                                0.5 * art_noise(~trace->seed, p.x / 3, p.y / 3) - 0.35 * facing;
        const double radius = width * (0.48 + 0.2 * pressure) * clear_of_joins(path, i, reach);
        art_plane_dab(ink, at, fmax(radius, 0), fl_smooth(pressure, -1.15, -0.25));
    }
}

void art_trace_stroke(const art_trace *trace, art_plane ink) {
    const art_style *style = &trace->style;
    // Dabs closer than a tenth of their width add nothing but time.
    const int step = (int)fl_clamp(style->width / 10, 1, 1 + trace->path.count / 100.0);
    for (int i = 0; style->width > 0 && i < trace->path.count; i += step) {
        const fl_vec2 at = trace->path.points[i].at, p = fl_scale(at, 1 / (5 * style->width));
        const double t = (double)i / (trace->path.count - 1);
        const double belly = fl_lerp(1, pow(4 * t * (1 - t), 0.7), style->taper);
        const double pressure = 1 + 0.18 * art_noise(trace->seed, p.x, p.y);
        art_plane_dab(ink, at, style->width / 2 * belly * pressure, 1);
    }
}
