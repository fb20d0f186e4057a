#include "proof/silhouette.h"

static const double edge_share = 0.05;

// Pixels from `left` and `top` up to but not including `right` and `bottom`.
struct window {
    int left, top, right, bottom;
};

static bool belongs(const fl_draw *draw, fl_cutout cutout) {
    if (draw->kind == FL_DRAW_SOLID)
        return draw->actor == cutout.actor;
    if (draw->kind != FL_DRAW_MESH || draw->actor != cutout.actor || draw->slot < 0)
        return false;
    return cutout.slots
               ? cutout.slots[draw->slot]
               : draw->mesh.blend != FL_BLEND_ADDITIVE && draw->mesh.blend != FL_BLEND_SCREEN;
}

fl_picture fl_cut_out(const fl_picture *picture, fl_cutout cutout, fl_arena *arena, fl_error *err) {
    fl_picture part = {.camera = picture->camera};
    for (int i = 0; i < picture->draw_count; i++) {
        if (!belongs(&picture->draws[i], cutout))
            continue;
        fl_draw *draw = FL_APPEND(arena, part.draws, part.draw_count, err);
        if (!draw)
            break;
        *draw = picture->draws[i];
        if (draw->kind == FL_DRAW_SOLID)
            draw->solid.shown = cutout.slots;
        else
            draw->mesh.blend = FL_BLEND_NORMAL;
    }
    return part;
}

fl_box fl_cutout_bounds(const fl_picture *picture) {
    fl_box box = fl_box_empty();
    for (int i = 0; i < picture->draw_count; i++) {
        const fl_draw *draw = &picture->draws[i];
        if (draw->kind == FL_DRAW_SOLID)
            box = fl_box_union(box, fl_solid_bounds(&draw->solid, 0));
        for (int v = 0; draw->kind == FL_DRAW_MESH && v < draw->mesh.vertex_count; v++)
            box = fl_box_add(box, draw->mesh.positions[v]);
    }
    return box;
}

void fl_easel_free(fl_easel *easel) {
    fl_painter_free(easel->painter);
    easel->painter = NULL;
}

static bool paint(fl_easel *easel, const fl_picture *picture, fl_image *out, fl_error *err) {
    if (!easel->painter)
        easel->painter = fl_painter_new(easel->width, easel->height, easel->textures, err);
    return easel->painter && fl_painter_paint(easel->painter, picture, out, err);
}

static int pixel_within(double value, int size) {
    return (int)fmin(fmax(value, 0), size);
}

// All the pixels that a cutout can touch.
static struct window window_of(const fl_easel *easel, const fl_picture *cutout) {
    const fl_box box = fl_cutout_bounds(cutout);
    if (fl_box_is_empty(box))
        return (struct window){0};
    const double scale = easel->height / cutout->camera.height;
    const fl_vec2 low = fl_scale(fl_sub(box.min, cutout->camera.centre), scale);
    const fl_vec2 high = fl_scale(fl_sub(box.max, cutout->camera.centre), scale);
    return (struct window){pixel_within(easel->width / 2.0 + low.x - 1, easel->width),
                           pixel_within(easel->height / 2.0 - high.y - 1, easel->height),
                           pixel_within(easel->width / 2.0 + high.x + 2, easel->width),
                           pixel_within(easel->height / 2.0 - low.y + 2, easel->height)};
}

static bool is_empty(struct window window) {
    return window.left >= window.right || window.top >= window.bottom;
}

// The mean place of the first `mass` of a profile, walked from `first` by `step`.
static double mean_of_first(const uint32_t *profile, int first, int step, double mass) {
    double sum = 0;
    for (double left = mass; left > 0; first += step) {
        const double taken = fmin(profile[first], left);
        sum += taken * (first + 0.5);
        left -= taken;
    }
    return sum / mass;
}

static fl_silhouette summarise(const uint32_t *columns, const uint32_t *rows, struct window in) {
    double mass = 0;
    for (int y = in.top; y < in.bottom; y++)
        mass += rows[y];
    if (mass == 0)
        return (fl_silhouette){0};
    const double edge = edge_share * mass;
    return (fl_silhouette){
        mass / 255,
        {mean_of_first(columns, in.left, 1, mass), mean_of_first(rows, in.top, 1, mass)},
        {{mean_of_first(columns, in.left, 1, edge), mean_of_first(rows, in.top, 1, edge)},
         {mean_of_first(columns, in.right - 1, -1, edge),
          mean_of_first(rows, in.bottom - 1, -1, edge)}}};
}

bool fl_measure_silhouette(fl_easel *easel, const fl_picture *cutout, fl_silhouette *out,
                           fl_arena *scratch, fl_error *err) {
    const struct window window = window_of(easel, cutout);
    *out = (fl_silhouette){0};
    if (is_empty(window))
        return true;
    uint32_t *columns = FL_NEW(scratch, uint32_t, easel->width, err);
    uint32_t *rows = FL_NEW(scratch, uint32_t, easel->height, err);
    fl_image image;
    if (!columns || !rows || !paint(easel, cutout, &image, err))
        return false;
    for (int y = window.top; y < window.bottom; y++) {
        const uint32_t *row = image.pixels + y * image.width;
        uint32_t sum = 0;
        for (int x = window.left; x < window.right; x++) {
            const uint32_t alpha = row[x] >> 24;
            columns[x] += alpha;
            sum += alpha;
        }
        rows[y] = sum;
    }
    *out = summarise(columns, rows, window);
    return true;
}

double fl_silhouette_travel(const fl_silhouette *from, const fl_silhouette *to) {
    if ((from->area > 0) != (to->area > 0))
        return INFINITY;
    const fl_vec2 low = fl_sub(to->edges.min, from->edges.min);
    const fl_vec2 high = fl_sub(to->edges.max, from->edges.max);
    return fmax(fl_distance(from->centre, to->centre),
                fmax(fmax(fabs(low.x), fabs(low.y)), fmax(fabs(high.x), fabs(high.y))));
}

bool fl_measure_overlap(fl_easel easels[2], const fl_picture cutouts[2], int *out, fl_error *err) {
    const struct window a = window_of(&easels[0], &cutouts[0]),
                        b = window_of(&easels[1], &cutouts[1]);
    const struct window both = {fl_maxi(a.left, b.left), fl_maxi(a.top, b.top),
                                fl_mini(a.right, b.right), fl_mini(a.bottom, b.bottom)};
    *out = 0;
    if (is_empty(both))
        return true;
    fl_image first, second;
    if (!paint(&easels[0], &cutouts[0], &first, err) ||
        !paint(&easels[1], &cutouts[1], &second, err))
        return false;
    int count = 0;
    for (int y = both.top; y < both.bottom; y++)
        for (int i = y * first.width + both.left; i < y * first.width + both.right; i++)
            count += first.pixels[i] >> 24 && second.pixels[i] >> 24;
    *out = count;
    return true;
}
