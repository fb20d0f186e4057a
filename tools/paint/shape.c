#include "shape.h"

#include "form.h"

// Where the bands begin, as the surface's lean toward the light.
#define SHADOW_FROM (-0.13)
#define DEEP_FROM (-0.55)
#define LIGHT_FROM 0.4
// Unevenness is laid in whole steps of this size: paint lies in flat patches, and files stay small.
#define TONE_STEP 0.022

typedef struct shape {
    art_trace trace;
    art_plane cover, ink;
    art_plane drawn_shade;
    art_form form;
    art_pixel *colors; // before shading; not premultiplied
} shape;

bool art_cover_make(const art_canvas *canvas, const art_trace *trace, art_window window,
                    art_plane *out) {
    return art_plane_make(canvas->scratch, window, out, canvas->err) &&
           art_plane_fill(*out, trace->path, canvas->err) &&
           art_plane_blur(canvas->scratch, *out, trace->style.soft, canvas->err);
}

double art_span_share(const art_trace *trace, fl_vec2 at) {
    const fl_vec2 from = trace->path.points[0].at, span = fl_sub(trace->path.points[1].at, from);
    return fl_smooth(fl_dot(fl_sub(at, from), span), 0, fl_dot(span, span));
}

// Breaks up a blend with the brush, leaving its two ends pure.
static double brushed(const shape *s, int index, double share) {
    const double ragged = 1.1 * s->trace.style.strokes * s->form.brush.values[index];
    return fl_clamp(share + ragged * share * (1 - share), 0, 1);
}

static void recolor(shape *s, int index, fl_color color, double share) {
    art_pixel *p = &s->colors[index];
    const double k = brushed(s, index, share) * color.a;
    *p = (art_pixel){(float)fl_lerp(p->r, color.r, k), (float)fl_lerp(p->g, color.g, k),
                     (float)fl_lerp(p->b, color.b, k), p->a};
}

static bool add_within(const art_canvas *canvas, const art_item *item, shape *s) {
    const art_window whole = s->cover.window;
    art_trace trace;
    if (!art_trace_make(canvas->scratch, item, canvas->part, &trace, canvas->err))
        return false;
    if (item->kind == ART_GRADIENT) {
        for (int i = 0; i < art_window_area(whole); i++)
            recolor(s, i, item->color, art_span_share(&trace, art_window_centre(whole, i)));
        return true;
    }
    art_plane cover;
    if (!art_cover_make(canvas, &trace, art_window_around(trace.box, 0, whole), &cover))
        return false;
    for (int i = 0; i < art_window_area(cover.window); i++) {
        const int index = art_window_index(whole, art_window_centre(cover.window, i));
        if (item->kind == ART_MARK)
            recolor(s, index, item->color, cover.values[i]);
        else
            s->drawn_shade.values[index] = fmaxf(s->drawn_shade.values[index], cover.values[i]);
    }
    return true;
}

static fl_color in_shadow(fl_color c, const art_style *style, double share) {
    // A little of the shadow's own colour is added, or shadows on yellow would only go brown.
    const fl_color s = style->shadow;
    const fl_color dark = {(0.9 * c.r + 0.04) * s.r, (0.9 * c.g + 0.04) * s.g,
                           (0.9 * c.b + 0.1) * s.b, 1};
    return art_toward(c, dark, share);
}

static fl_color in_light(fl_color c, const art_style *style, double share) {
    const fl_color w = style->warm;
    // Mostly a gain, so that dark colours brighten without going grey. Green and blue rise less as
    // they near the top, or pale colours would turn lemon once red is full.
    const fl_color bright = {fmin(1, c.r + w.r * (0.3 * c.r + 0.3)),
                             fmin(1, c.g + w.g * w.g * (1.1 * c.g + 0.22) * (1 - c.g)),
                             fmin(1, c.b + w.b * w.b * (0.6 * c.b + 0.1) * (1 - c.b)), 1};
    return art_toward(c, bright, share);
}

static double wash(const art_trace *trace, fl_vec2 at) {
    const fl_vec2 p = fl_scale(at, 1 / (7 * trace->style.brush));
    return 0.7 * art_noise(trace->seed, p.x, p.y) +
           0.3 * art_noise(~trace->seed, 2.7 * p.x, 2.7 * p.y);
}

static fl_color finish(const shape *s, int index, fl_vec2 at, double paper) {
    const art_style *style = &s->trace.style;
    const art_pixel p = s->colors[index];
    const double brush = style->strokes * s->form.brush.values[index];
    const double tooth = style->grain * paper;
    const double lit = s->form.lit.values[index] + 0.4 * brush + 0.1 * tooth;
    const double shadow = fmax(fl_smooth(-lit, -SHADOW_FROM - 0.03, -SHADOW_FROM + 0.03),
                               brushed(s, index, s->drawn_shade.values[index]));
    const double deep = fl_smooth(-lit, -DEEP_FROM - 0.03, -DEEP_FROM + 0.03);
    const double light = fl_smooth(lit, LIGHT_FROM - 0.03, LIGHT_FROM + 0.03) * (1 - shadow);
    fl_color c = {p.r, p.g, p.b, p.a};
    c = in_shadow(c, style, style->shade * (0.7 * shadow + 0.3 * deep));
    c = in_light(c, style, style->shine * light);
    const double uneven = 0.17 * brush + 0.11 * style->wash * wash(&s->trace, at) + 0.07 * tooth;
    const double tone = 1 + TONE_STEP * round(uneven / TONE_STEP);
    // Thin paint is warmer and thick paint cooler, so blue changes least.
    return (fl_color){c.r * tone, c.g * tone, c.b * fl_lerp(1, tone, 0.6), c.a};
}

static void lay(const art_canvas *canvas, const art_item *item, const shape *s) {
    const art_style *style = &s->trace.style;
    for (int i = 0; i < art_window_area(s->cover.window); i++) {
        if (s->cover.values[i] <= 0 && s->ink.values[i] <= 0)
            continue;
        const fl_vec2 at = art_window_centre(s->cover.window, i);
        const double paper = art_paper(at);
        const fl_color color = finish(s, i, at, paper);
        const double cover = s->cover.values[i];
        art_canvas_lay(canvas, item, at, color, style->soft > 0 ? brushed(s, i, cover) : cover);
        // The line picks up some of the paint under it, and skips the hollows of the paper.
        if (s->ink.values[i] > 0)
            art_canvas_lay(canvas, item, at, art_toward(style->ink, color, 0.12),
                           s->ink.values[i] * (1 - style->grain * fl_ramp(paper, 0, 1)));
    }
}

bool art_shape_paint(const art_canvas *canvas, const art_item *items, int count) {
    fl_arena *scratch = canvas->scratch;
    fl_error *err = canvas->err;
    shape s;
    if (!art_trace_make(scratch, items, canvas->part, &s.trace, err))
        return false;
    const art_window window = art_window_around(s.trace.box, 0, canvas->window);
    if (art_window_area(window) == 0)
        return true;
    s.colors = FL_NEW(scratch, art_pixel, art_window_area(window), err);
    if (!s.colors || !art_cover_make(canvas, &s.trace, window, &s.cover) ||
        !art_plane_make(scratch, window, &s.ink, err) ||
        !art_plane_make(scratch, window, &s.drawn_shade, err) ||
        !art_form_make(scratch, &s.trace, s.cover, &s.form, err))
        return false;
    const fl_color base = items->color;
    for (int i = 0; i < art_window_area(window); i++)
        s.colors[i] = (art_pixel){(float)base.r, (float)base.g, (float)base.b, (float)base.a};
    for (int i = 1; i < count; i++)
        if (!add_within(canvas, &items[i], &s))
            return false;
    if (s.trace.style.line > 0.01)
        art_trace_outline(&s.trace, s.ink);
    lay(canvas, items, &s);
    return true;
}
