#include "part.h"

#include "shape.h"

// Rounding outwards may add two pixels to a side.
enum { LONGEST_SIDE = 8188, MOST_PIXELS = 24 << 20, FARTHEST = 1 << 28 };

static bool paint_line(const art_canvas *canvas, const art_item *item, const art_trace *trace) {
    art_plane ink;
    const art_window window = art_window_around(trace->box, 0, canvas->window);
    if (!art_plane_make(canvas->scratch, window, &ink, canvas->err))
        return false;
    art_trace_stroke(trace, ink);
    if (!art_plane_blur(canvas->scratch, ink, trace->style.soft, canvas->err))
        return false;
    for (int i = 0; i < art_window_area(window); i++) {
        if (ink.values[i] <= 0)
            continue;
        const fl_vec2 at = art_window_centre(window, i);
        const double skip = 0.7 * trace->style.grain * fl_ramp(art_paper(at), 0, 1);
        art_canvas_lay(canvas, item, at, item->color, ink.values[i] * (1 - skip));
    }
    return true;
}

static void paint_glow(const art_canvas *canvas, const art_item *item, const art_trace *trace) {
    const art_window window = art_window_around(trace->box, 0, canvas->window);
    const fl_vec2 centre = trace->path.points[0].at;
    const double radius = fl_distance(centre, trace->path.points[1].at);
    for (int i = 0; i < art_window_area(window); i++) {
        const fl_vec2 at = art_window_centre(window, i);
        const double out = fl_ramp(fl_distance(at, centre), 0, radius);
        // A bright core with a long skirt, which meets nothing without an edge.
        const double strength = pow(1 - out * out, 2) / (1 + 9 * out * out);
        art_canvas_lay(canvas, item, at, item->color, strength);
    }
}

static void keep_share(art_pixel *p, double share) {
    const float k = (float)share;
    *p = (art_pixel){p->r * k, p->g * k, p->b * k, p->a * k};
}

static bool cut(const art_canvas *canvas, const art_trace *trace) {
    art_plane hole;
    if (!art_cover_make(canvas, trace, art_window_around(trace->box, 0, canvas->window), &hole))
        return false;
    for (int i = 0; i < art_window_area(hole.window); i++) {
        const int index = art_window_index(canvas->window, art_window_centre(hole.window, i));
        keep_share(&canvas->pixels[index], 1 - hole.values[i]);
    }
    return true;
}

static void feather(const art_canvas *canvas, const art_trace *trace) {
    for (int i = 0; i < art_window_area(canvas->window); i++)
        keep_share(&canvas->pixels[i],
                   1 - art_span_share(trace, art_window_centre(canvas->window, i)));
}

static bool paint_loose_item(const art_canvas *canvas, const art_item *item) {
    art_trace trace;
    if (!art_trace_make(canvas->scratch, item, canvas->part, &trace, canvas->err))
        return false;
    if (item->kind == ART_LINE)
        return paint_line(canvas, item, &trace);
    if (item->kind == ART_CUT)
        return cut(canvas, &trace);
    if (item->kind == ART_GLOW)
        paint_glow(canvas, item, &trace);
    else
        feather(canvas, &trace);
    return true;
}

static fl_box painted_box(const art_part *part, const art_item *items, int count) {
    fl_box box = fl_box_empty();
    for (int i = 0; i < count; i++)
        if (items[i].kind == ART_SHAPE || items[i].kind == ART_LINE || items[i].kind == ART_GLOW)
            box = fl_box_union(box, art_item_box(&items[i], part));
    return box;
}

static void lay_over(const art_canvas *over, const art_canvas *under) {
    for (int i = 0; i < art_window_area(over->window); i++) {
        const int index = art_window_index(under->window, art_window_centre(over->window, i));
        const art_pixel s = over->pixels[i];
        art_pixel *d = &under->pixels[index];
        keep_share(d, 1 - s.a);
        *d = (art_pixel){d->r + s.r, d->g + s.g, d->b + s.b, d->a + s.a};
    }
}

static bool paint_items(const art_canvas *canvas, const art_item *items, int count);

// NOLINTBEGIN(misc-no-recursion): copy.c bounds how deep groups go.
static bool paint_group(const art_canvas *canvas, const art_item *items, int count) {
    fl_arena paper = {0};
    art_canvas apart = *canvas;
    apart.window = art_window_around(painted_box(canvas->part, items, count), 0, canvas->window);
    apart.pixels = FL_NEW(&paper, art_pixel, art_window_area(apart.window), canvas->err);
    const bool ok = apart.pixels && paint_items(&apart, items, count);
    if (ok)
        lay_over(&apart, canvas);
    fl_arena_free(&paper);
    return ok;
}

static bool paint_items(const art_canvas *canvas, const art_item *items, int count) {
    bool ok = true;
    for (int i = 0, taken; ok && i < count; i += taken) {
        taken = 1 + items[i].members;
        while (i + taken < count && art_is_within_shape(items[i + taken].kind))
            taken++;
        if (items[i].kind == ART_GROUP)
            ok = paint_group(canvas, &items[i + 1], items[i].members);
        else if (items[i].kind == ART_SHAPE)
            ok = art_shape_paint(canvas, &items[i], taken);
        else
            ok = paint_loose_item(canvas, &items[i]);
        fl_arena_reset(canvas->scratch);
    }
    return ok;
}
// NOLINTEND(misc-no-recursion)

static fl_vec2 nearest_corner(const art_part *part, fl_vec2 at) {
    const fl_vec2 p = fl_scale(fl_sub(at, part->pivot), part->resolution);
    return (fl_vec2){round(p.x), round(-p.y)};
}

static fl_box pixel_box(const art_part *part) {
    if (fl_box_is_empty(part->crop))
        return painted_box(part, part->items, part->item_count);
    const fl_vec2 corner = nearest_corner(part, part->crop.min);
    return fl_box_add((fl_box){corner, corner}, nearest_corner(part, part->crop.max));
}

int art_frame_reach(const art_part *part) {
    return part->role == ART_PART ? (int)ceil(part->frame * part->resolution / 2) : 0;
}

static bool find_window(const art_part *part, art_window *out, fl_error *err) {
    const fl_box box = pixel_box(part);
    if (fl_box_is_empty(box) || part->item_count == 0)
        return fl_fail(err, "nothing is drawn");
    const double reach = fmax(fmax(-box.min.x, box.max.x), fmax(-box.min.y, box.max.y));
    const fl_vec2 size = fl_sub(box.max, box.min);
    if (!(fmax(size.x, size.y) <= LONGEST_SIDE && size.x * size.y <= MOST_PIXELS &&
          fmin(size.x, size.y) >= 1))
        return fl_fail(err,
                       "%.0f by %.0f pixels is outside 1 to %d a side and %d million in all; "
                       "change its resolution",
                       size.x, size.y, LONGEST_SIDE, MOST_PIXELS >> 20);
    if (reach > FARTHEST)
        return fl_fail(err, "it is too far from its pivot");
    if (art_frame_reach(part) && reach > art_frame_reach(part))
        return fl_fail(err, "it reaches outside its frame; frame=%.0f would hold it",
                       ceil(2 * reach / part->resolution));
    *out =
        art_window_around(box, 0, (art_window){-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST});
    return true;
}

// Opaque paint keeps every third level. Grain hides the steps, and the files are a third smaller.
static uint32_t pack(art_pixel p) {
    const long alpha = lround(255 * fl_clamp(p.a, 0, 1)), step = alpha == 255 ? 3 : 1;
    const double channels[] = {p.r, p.g, p.b};
    uint32_t packed = (uint32_t)alpha;
    for (int i = 0; i < FL_COUNT(channels); i++) {
        const double level = fl_clamp(255 * channels[i], 0, (double)alpha);
        packed = packed << 8 | (uint32_t)(step * lround(level / (double)step));
    }
    return packed;
}

bool art_part_paint(fl_arena *arena, const art_part *part, art_painted *out, fl_error *err) {
    art_window window;
    if (!find_window(part, &window, err))
        return false;
    const int area = art_window_area(window);
    fl_arena paper = {0}, scratch = {0};
    const art_canvas canvas = {part, window, FL_NEW(&paper, art_pixel, area, err), &scratch, err};
    uint32_t *pixels = FL_NEW(arena, uint32_t, area, err);
    const bool ok = canvas.pixels && pixels && paint_items(&canvas, part->items, part->item_count);
    for (int i = 0; ok && i < area; i++)
        pixels[i] = pack(canvas.pixels[i]);
    *out = (art_painted){part, window, {window.width, window.height, pixels, FL_FILTER_LINEAR}};
    fl_arena_free(&scratch);
    fl_arena_free(&paper);
    return ok;
}

fl_box art_painted_box(const art_painted *painted) {
    const art_window w = painted->window;
    const double unit = 1 / painted->part->resolution;
    const fl_vec2 pivot = painted->part->pivot;
    return (fl_box){fl_add(pivot, fl_scale((fl_vec2){w.x, -(w.y + w.height)}, unit)),
                    fl_add(pivot, fl_scale((fl_vec2){w.x + w.width, -w.y}, unit))};
}
