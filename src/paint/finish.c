#include "paint/finish.h"

#include <stdint.h>

// Above, to the right and in front of the stage.
static const fl_vec3 light = {0.42, 0.74, -0.525};
// Shadow multiplies; light is laid over.
static const fl_color violet = {0.66, 0.56, 0.80, 1}, warm = {1, 0.9, 0.62, 1};
static const fl_color pupil = {0.13, 0.08, 0.12, 1}, glint = {1, 0.98, 0.92, 1};

static double lattice(int x, int y) {
    uint32_t h = (uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x85ebca77u;
    h = (h ^ h >> 15) * 0x2c1b3c6du;
    h = (h ^ h >> 13) * 0x297a2d39u;
    return (h >> 8) * 0x1p-23 - 1;
}

// Smooth value noise, from -1 to 1. Its arguments are kept positive, so a cast is a floor.
static double noise(double x, double y) {
    x = fl_clamp(x + 4096, 0, 1e9);
    y = fl_clamp(y + 4096, 0, 1e9);
    const int i = (int)x, j = (int)y;
    const double u = fl_smooth(x - i, 0, 1), v = fl_smooth(y - j, 0, 1);
    return fl_lerp(fl_lerp(lattice(i, j), lattice(i + 1, j), u),
                   fl_lerp(lattice(i, j + 1), lattice(i + 1, j + 1), u), v);
}

static fl_color toward(fl_color from, fl_color to, double share) {
    share *= to.a;
    return (fl_color){fl_lerp(from.r, to.r, share), fl_lerp(from.g, to.g, share),
                      fl_lerp(from.b, to.b, share), 1};
}

static fl_color shaded(fl_color color, double share) {
    return toward(color, (fl_color){color.r * violet.r, color.g * violet.g, color.b * violet.b, 1},
                  share);
}

// How much of a pixel lies inside an edge `width` wide.
static double inside(double distance, double width) {
    return 1 - fl_smooth(distance, -width, width);
}

static double field_at(const fl_field *field, fl_vec2 at) {
    if (!field->distances)
        return -INFINITY;
    const double x = (at.x - field->box.min.x) / field->cell,
                 y = (at.y - field->box.min.y) / field->cell;
    if (!(x >= 0 && y >= 0 && x < field->columns - 1 && y < field->rows - 1))
        return INFINITY;
    const int i = (int)x, j = (int)y;
    const float *low = field->distances + j * field->columns + i, *high = low + field->columns;
    return fl_lerp(fl_lerp(low[0], low[1], x - i), fl_lerp(high[0], high[1], x - i), y - j);
}

// `bristle` drags a soft edge out along the strokes.
static fl_color marked(const fl_form *form, const fl_spot *spot, double bristle) {
    const fl_loft *loft = &form->lofts[spot->loft];
    const fl_vec3 at = spot->drawn;
    const fl_vec2 seen[] = {{at.x, at.y}, {at.x, fabs(at.z)}, {fabs(at.z), at.y}};
    fl_color color = loft->color;
    for (int m = 0; m < loft->mark_count; m++) {
        const fl_marking *mark = &form->marks[loft->marks[m]];
        double distance = -INFINITY;
        for (int v = 0; v < FL_VIEW_COUNT && distance < INFINITY; v++) {
            const double own = field_at(&mark->views[v], seen[v]);
            distance = own > distance ? own : distance;
        }
        if (distance < INFINITY)
            color = toward(color, mark->color,
                           inside(distance + 0.6 * mark->soft * bristle,
                                  0.4 * mark->soft + 0.7 * spot->pixel));
    }
    return color;
}

// The upper lid comes down over it, and leaves a curved line when shut.
static fl_color with_eye(fl_color color, const fl_eye *eye, const fl_spot *spot, double shut) {
    const fl_vec3 at =
        fl_to_local3(&eye->place, (fl_vec3){spot->drawn.x, spot->drawn.y, fabs(spot->drawn.z)});
    const fl_vec2 p = {at.x / eye->radius.x, at.y / eye->radius.y};
    if (fabs(p.x) > 1.5 || fabs(p.y) > 1.5 || fabs(at.z) > 1.5 * eye->radius.x)
        return color;
    const double edge = 0.7 * spot->pixel / eye->radius.y, rim = fl_length(p) - 1;
    const double lid = (1 - 1.55 * shut) * sqrt(fmax(1 - p.x * p.x, 0));
    const fl_vec2 round = {at.x / eye->radius.y, p.y};
    fl_color ball = toward(eye->iris, pupil, inside(fl_length(round) - eye->pupil, edge));
    ball = toward(ball, pupil, inside(-rim - 0.14, edge));
    ball = toward(ball, glint,
                  inside(fl_distance(round, (fl_vec2){-0.22, 0.32}) - 0.24, edge) * (1 - shut));
    color = toward(color, ball, inside(fmax(rim, p.y - lid), edge) * (1 - fl_ramp(shut, 0.8, 1)));
    return toward(color, pupil, inside(fmax(fabs(p.y - lid) - 0.15, fabs(p.x) - 1.1), edge));
}

fl_color fl_finish_color(const fl_solid *solid, const fl_spot *spot) {
    const fl_form *form = solid->form;
    const double u = spot->sheet.x / form->brush + 37 * spot->loft, v = spot->sheet.y / form->brush;
    // What is finer than a pixel would only flicker.
    const double fine = fl_ramp(form->brush / spot->pixel, 2, 7);
    const double bristle = fine * noise(u / 2.2, v * 3.6 + 50);
    const double stroke = noise(u / 5.5, v * 0.8 + 0.04 * u) + 0.35 * bristle;
    const double grain = fine * noise(u * 3.3, v * 3.3 + 200), wash = noise(u / 9 + 99, v / 6);
    fl_color color = marked(form, spot, stroke + 0.5 * bristle);
    // Warm light laid evenly over a dark colour would turn it grey.
    const double pale = 0.3 + 0.7 * fl_ramp(color.r + color.g + color.b, 0.7, 1.5);
    color = toward(color, warm, 0.11 * pale * fl_smooth(stroke, 0.35, 0.5));
    color = shaded(color, 0.16 * fl_smooth(-stroke, 0.4, 0.55));

    const double lit = fl_dot3(spot->normal, light) + 0.075 * stroke + 0.03 * grain;
    color = toward(color, warm, 0.2 * pale * fl_smooth(lit, 0.8, 0.84));
    color = shaded(color, 0.62 * (1 - fl_smooth(lit, 0.2, 0.25)) +
                              0.3 * (1 - fl_smooth(lit, -0.3, -0.25)));
    color = shaded(color, 0.6 * solid->dimming[spot->loft]);
    const double paper = 1 + 0.03 * grain + 0.035 * wash;
    color = (fl_color){color.r * paper, color.g * paper, color.b * paper, 1};
    for (int i = 0; i < form->eye_count; i++)
        if (form->eyes[i].loft == spot->loft)
            color = with_eye(color, &form->eyes[i], spot, solid->shut);
    return color;
}

fl_color fl_finish_ink(const fl_solid *solid, int loft) {
    return toward(solid->form->lofts[loft].color, solid->form->ink, 0.88);
}

double fl_finish_line(const fl_form *form, int point) {
    const fl_vec3 at = fl_scale3(form->points[point].at, 0.22 / form->brush);
    const double swell = noise(at.x + 0.6 * at.z, at.y + 0.45 * at.z);
    return (1 - form->points[point].melt) * fl_smooth(swell, -0.85, -0.45) * (1 + 0.4 * swell);
}
