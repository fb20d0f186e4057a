#include "plane.h"

#include <cairo.h>

// cairo keeps coordinates in 24.8 fixed point.
#define CAIRO_REACH 1e6

art_window art_window_around(fl_box box, double margin, art_window within) {
    const int right = within.x + within.width, bottom = within.y + within.height;
    const int x = (int)fl_clamp(floor(box.min.x - margin), within.x, right);
    const int y = (int)fl_clamp(floor(box.min.y - margin), within.y, bottom);
    return (art_window){x, y, (int)fl_clamp(ceil(box.max.x + margin), x, right) - x,
                        (int)fl_clamp(ceil(box.max.y + margin), y, bottom) - y};
}

bool art_plane_make(fl_arena *arena, art_window window, art_plane *out, fl_error *err) {
    *out = (art_plane){window, FL_NEW(arena, float, art_window_area(window), err)};
    return out->values != NULL;
}

bool art_plane_fill(art_plane plane, art_path path, fl_error *err) {
    const art_window w = plane.window;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, w.width, w.height);
    cairo_t *cr = cairo_create(surface);
    for (int i = 0; i < path.count; i++)
        cairo_line_to(cr, fl_clamp(path.points[i].at.x - w.x, -CAIRO_REACH, CAIRO_REACH),
                      fl_clamp(path.points[i].at.y - w.y, -CAIRO_REACH, CAIRO_REACH));
    cairo_fill(cr);
    cairo_surface_flush(surface);
    const bool ok = cairo_status(cr) == CAIRO_STATUS_SUCCESS || fl_fail_memory(err);
    const unsigned char *data = cairo_image_surface_get_data(surface);
    const int stride = cairo_image_surface_get_stride(surface);
    for (int y = 0; ok && y < w.height; y++)
        for (int x = 0; x < w.width; x++)
            plane.values[y * w.width + x] = (float)data[y * stride + x] / 255;
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return ok;
}

void art_plane_dab(art_plane plane, fl_vec2 centre, double radius, double value) {
    const art_window w = plane.window;
    const art_window disc = art_window_around((fl_box){centre, centre}, radius + 1, w);
    // A dab thinner than a pixel gets fainter instead.
    value *= fmin(1, 2 * radius);
    radius = fmax(radius, 0.5);
    for (int y = disc.y; y < disc.y + disc.height; y++)
        for (int x = disc.x; x < disc.x + disc.width; x++) {
            const double inside = radius + 0.5 - fl_distance(centre, (fl_vec2){x + 0.5, y + 0.5});
            float *pixel = &plane.values[(y - w.y) * w.width + x - w.x];
            *pixel = fmaxf(*pixel, (float)(value * fl_clamp(inside, 0, 1)));
        }
}

// A running mean, with the ends carried on outwards.
static void box_blur(const float *from, float *to, int count, int radius) {
    double sum = 0;
    for (int i = -radius; i <= radius; i++)
        sum += from[fl_mini(fl_maxi(i, 0), count - 1)];
    const double share = 1.0 / (2 * radius + 1);
    for (int i = 0; i < count; i++) {
        to[i] = (float)(sum * share);
        sum += from[fl_mini(i + radius + 1, count - 1)] - from[fl_maxi(i - radius, 0)];
    }
}

static void blur_run(float *values, int count, int step, int radius, float *spare) {
    float *a = spare, *b = spare + count;
    for (int i = 0; i < count; i++)
        a[i] = values[i * step];
    box_blur(a, b, count, radius);
    box_blur(b, a, count, radius);
    box_blur(a, b, count, radius);
    for (int i = 0; i < count; i++)
        values[i * step] = b[i];
}

bool art_plane_blur(fl_arena *arena, art_plane plane, double reach, fl_error *err) {
    const int width = plane.window.width, height = plane.window.height;
    const int longest = fl_maxi(width, height);
    const int radius = (int)fmin(round(reach / 3), longest);
    if (radius < 1 || width == 0 || height == 0)
        return true;
    float *spare = FL_NEW(arena, float, 2 * longest, err);
    if (!spare)
        return false;
    for (int y = 0; y < height; y++)
        blur_run(plane.values + y * width, width, 1, radius, spare);
    for (int x = 0; x < width; x++)
        blur_run(plane.values + x, height, width, radius, spare);
    return true;
}

static double lattice(uint64_t seed, uint64_t x, uint64_t y) {
    fl_random random = {seed + x * 0xd1342543de82ef95u + y * 0xaf251af3b0f025b5u};
    return fl_random_range(&random, -1, 1);
}

double art_noise(uint64_t seed, double x, double y) {
    // The offset makes truncation round down, and the clamp keeps it in range.
    x = fl_clamp(x + 1e9, 0, 2e9);
    y = fl_clamp(y + 1e9, 0, 2e9);
    const uint32_t i = (uint32_t)x, j = (uint32_t)y;
    const double u = fl_smooth(x - i, 0, 1), v = fl_smooth(y - j, 0, 1);
    return fl_lerp(fl_lerp(lattice(seed, i, j), lattice(seed, i + 1, j), u),
                   fl_lerp(lattice(seed, i, j + 1), lattice(seed, i + 1, j + 1), u), v);
}
