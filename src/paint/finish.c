#include "paint/finish.h"

// Above, to the right and in front of the stage.
static const fl_vec3 light = {0.42, 0.74, -0.525};
// Shadow multiplies; light is laid over.
static const fl_color violet = {0.66, 0.56, 0.80, 1}, warm = {1, 0.9, 0.62, 1};
static const fl_color pupil = {0.13, 0.08, 0.12, 1}, glint = {1, 0.98, 0.92, 1};

struct colors {
    fl_floats r, g, b;
};

FL_LANE_WISE fl_floats lattice(fl_words h) {
    h = (h ^ h >> 15) * 0x2c1b3c6du;
    h = (h ^ h >> 13) * 0x297a2d39u;
    return fl_floats_of((fl_ints)(h >> 8));
}

// Smooth value noise, from -1 to 1. Its arguments are kept positive, so a cast is a floor.
FL_LANE_WISE fl_floats noise(fl_floats x, fl_floats y) {
    const uint32_t across = 0x9e3779b1u, up = 0x85ebca77u;
    x = fl_within(x + 4096, 0, 1e9);
    y = fl_within(y + 4096, 0, 1e9);
    const fl_ints i = fl_ints_of(x), j = fl_ints_of(y);
    const fl_floats s = x - fl_floats_of(i), t = y - fl_floats_of(j);
    const fl_floats u = s * s * (3 - 2 * s), v = t * t * (3 - 2 * t);
    const fl_words h = (fl_words)i * across + (fl_words)j * up;
    const fl_floats low = fl_between(lattice(h), lattice(h + across), u);
    const fl_floats high = fl_between(lattice(h + up), lattice(h + across + up), u);
    return fl_between(low, high, v) * 0x1p-23f - 1;
}

FL_LANE_WISE struct colors colors_of(fl_color color) {
    return (struct colors){fl_all(color.r), fl_all(color.g), fl_all(color.b)};
}

FL_LANE_WISE struct colors mixed(struct colors from, struct colors to, fl_floats share) {
    return (struct colors){fl_between(from.r, to.r, share), fl_between(from.g, to.g, share),
                           fl_between(from.b, to.b, share)};
}

FL_LANE_WISE struct colors toward(struct colors from, fl_color to, fl_floats share) {
    return mixed(from, colors_of(to), share * (float)to.a);
}

FL_LANE_WISE struct colors shaded(struct colors color, fl_floats share) {
    return (struct colors){color.r * (1 - share * (float)(1 - violet.r)),
                           color.g * (1 - share * (float)(1 - violet.g)),
                           color.b * (1 - share * (float)(1 - violet.b))};
}

// How much of a pixel lies inside an edge `width` wide.
FL_LANE_WISE fl_floats inside(fl_floats distance, double width) {
    return 1 - fl_eased(distance, -width, width);
}

// Raises `distance` to the field's. False if every lane is off its grid, and so infinitely far.
FL_LANE_WISE bool bound_by(const fl_field *field, fl_floats across, fl_floats up,
                           fl_floats *distance) {
    if (!field->distances)
        return true;
    const float density = (float)(1 / field->cell);
    const fl_floats zero = {0};
    fl_floats x = (across - (float)field->box.min.x) * density;
    fl_floats y = (up - (float)field->box.min.y) * density;
    const fl_ints held =
        (x >= 0) & (y >= 0) & (x < (float)(field->columns - 1)) & (y < (float)(field->rows - 1));
    if (!fl_signs(held))
        return false;
    x = fl_choose(held, x, zero);
    y = fl_choose(held, y, zero);
    const fl_ints i = fl_ints_of(x), j = fl_ints_of(y), cells = j * field->columns + i;
    const float *low = field->distances, *high = low + field->columns;
    const fl_floats share = x - fl_floats_of(i);
    const fl_floats own = fl_between(fl_read_between(low, cells, share),
                                     fl_read_between(high, cells, share), y - fl_floats_of(j));
    *distance = fl_most(*distance, fl_choose(held, own, fl_all(INFINITY)));
    return true;
}

// One marking is all but gone before that of another mood comes.
static float presence_of(const fl_marking *mark, const fl_countenance *face) {
    double hidden = 0;
    for (int i = 0; i < FL_HUMOURS; i++)
        hidden += mark->hidden[i] ? fl_humour_share(face, (fl_humour)i) : 0;
    return (float)(1 - fl_smooth(hidden, 0.35, 0.65));
}

// `bristle` drags a soft edge out along the strokes.
FL_LANE_WISE struct colors marked(const fl_solid *solid, const fl_loft *loft, fl_points at,
                                  double pixel, fl_floats bristle) {
    struct colors color = colors_of(loft->color);
    for (int m = 0; m < loft->mark_count; m++) {
        const fl_marking *mark = &solid->form->marks[loft->marks[m]];
        const float presence = presence_of(mark, &solid->face);
        fl_floats distance = fl_all(-INFINITY);
        if (presence > 0 && bound_by(&mark->views[FL_VIEW_SIDE], at.x, at.y, &distance) &&
            bound_by(&mark->views[FL_VIEW_TOP], at.x, at.z, &distance) &&
            bound_by(&mark->views[FL_VIEW_FRONT], at.z, at.y, &distance))
            color = toward(color, mark->color,
                           presence * inside(distance + (float)(0.6 * mark->soft) * bristle,
                                             0.4 * mark->soft + 0.7 * pixel));
    }
    return color;
}

FL_LANE_WISE fl_floats lengths(fl_floats x, fl_floats y) {
    return fl_roots(x * x + y * y);
}

// The upper lid comes down over it, and leaves a curved line when shut. Anger slants it, and fear
// shrinks the pupil. The right eye is the left one mirrored, so `sides` is -1 there, and else 1.
FL_LANE_WISE struct colors with_eye(struct colors color, const fl_eye *eye, fl_points drawn,
                                    fl_floats sides, double pixel, const fl_solid *solid) {
    const fl_countenance *face = &solid->face;
    const double shut = solid->shut;
    const fl_affine3 *place = &eye->place;
    const fl_points at = {drawn.x - (float)place->p.x, drawn.y - (float)place->p.y,
                          drawn.z - (float)place->p.z};
    const fl_floats x = fl_dots(at, place->m.x) * (float)(1 / eye->radius.x);
    const fl_floats y = fl_dots(at, place->m.y) * (float)(1 / eye->radius.y);
    const fl_ints near = (fl_sizes(x) <= 1.5f) & (fl_sizes(y) <= 1.5f) &
                         (fl_sizes(fl_dots(at, place->m.z)) <= (float)(1.5 * eye->radius.x));
    if (!fl_signs(near))
        return color;
    const double edge = 0.7 * pixel / eye->radius.y;
    const fl_floats zero = {0}, rim = lengths(x, y) - 1;
    const fl_floats scowl = (float)fl_lerp(1.1, 0.36, face->angry) + (float)(0.6 * face->angry) * x;
    const fl_floats lid =
        fl_least((float)(1 - 1.55 * shut) * fl_roots(fl_most(1 - x * x, zero)), scowl);
    const double wide = eye->radius.x / eye->radius.y,
                 size = eye->pupil * (1 - 0.25 * face->afraid);
    const fl_floats round = x * (float)wide - sides * (float)(face->glance.x * place->m.x.z * 0.8 *
                                                              fmax(wide - size, 0));
    const fl_floats high = y - (float)(face->glance.y * 0.8 * fmax(1 - size, 0));
    // The glint stays within a small pupil, and the lines round it are finer too.
    const float fine = (float)fl_clamp(size / 0.7, 0.5, 1);
    struct colors ball = colors_of(eye->iris);
    ball = toward(ball, pupil, inside(lengths(round, high) - (float)size, edge));
    ball = toward(ball, pupil, inside(-rim - 0.14f * fine * fine, edge));
    ball = toward(
        ball, glint,
        inside(lengths(round + 0.22f * fine, high - 0.32f * fine * fine) - 0.24f * fine, edge) *
            (float)(1 - shut));
    const fl_floats open = inside(fl_most(rim, y - lid), edge) * (float)(1 - fl_ramp(shut, 0.8, 1));
    const fl_floats lash = inside(fl_most(fl_sizes(y - lid) - 0.15f, fl_sizes(x) - 1.1f), edge);
    return toward(mixed(color, ball, fl_choose(near, open, zero)), pupil,
                  fl_choose(near, lash, zero));
}

FL_LANE_WISE fl_words byte_of(fl_floats channel) {
    return (fl_words)fl_ints_of(fl_within(channel, 0, 1) * 255 + 0.5f);
}

FL_LANE_WISE fl_words packed(struct colors color) {
    return 0xff000000u | byte_of(color.r) << 16 | byte_of(color.g) << 8 | byte_of(color.b);
}

void FL_TWIN(fl_finish_colors)(const fl_solid *solid, int loft, double pixel, const fl_spots *spots,
                               uint32_t out[FL_LANES]) {
    const fl_form *form = solid->form;
    const float strokes = (float)(1 / form->brush);
    const fl_floats u = spots->along * strokes + (float)(37 * loft), v = spots->round * strokes;
    // What is finer than a pixel would only flicker.
    const float fine = (float)fl_ramp(form->brush / pixel, 2, 7);
    const fl_floats bristle = fine * noise(u * (1 / 2.2f), v * 3.6f + 50);
    const fl_floats stroke = noise(u * (1 / 5.5f), v * 0.8f + 0.04f * u) + 0.35f * bristle;
    const fl_floats grain = fine * noise(u * 3.3f, v * 3.3f + 200);
    const fl_floats wash = noise(u * (1 / 9.0f) + 99, v * (1 / 6.0f));
    const fl_points at = {spots->drawn.x, spots->drawn.y, fl_sizes(spots->drawn.z)};
    struct colors color = marked(solid, &form->lofts[loft], at, pixel, stroke + 0.5f * bristle);
    // Warm light laid evenly over a dark colour would turn it grey.
    const fl_floats pale =
        0.3f + 0.7f * fl_within((color.r + color.g + color.b - 0.7f) * 1.25f, 0, 1);
    color = toward(color, warm, 0.11f * pale * fl_eased(stroke, 0.35, 0.5));
    color = shaded(color, 0.16f * fl_eased(-stroke, 0.4, 0.55));

    const fl_floats lit = fl_dots(spots->normal, light) + 0.075f * stroke + 0.03f * grain;
    color = toward(color, warm, 0.2f * pale * fl_eased(lit, 0.8, 0.84));
    color = shaded(color, 0.62f * (1 - fl_eased(lit, 0.2, 0.25)) +
                              0.3f * (1 - fl_eased(lit, -0.3, -0.25)));
    color = shaded(color, fl_all(0.6 * solid->dimming[loft]));
    const fl_floats paper = 1 + 0.03f * grain + 0.035f * wash;
    color = (struct colors){color.r * paper, color.g * paper, color.b * paper};
    for (int i = 0; i < form->eye_count; i++)
        if (form->eyes[i].loft == loft)
            color = with_eye(color, &form->eyes[i], at,
                             fl_choose(spots->drawn.z < 0, fl_all(-1), fl_all(1)), pixel, solid);
    *(fl_words *)out = packed(color);
}

uint32_t FL_TWIN(fl_finish_ink)(const fl_form *form, int loft) {
    return packed(toward(colors_of(form->lofts[loft].color), form->ink, fl_all(0.88)))[0];
}

void FL_TWIN(fl_finish_line)(const fl_form *form, const fl_points *drawn, fl_floats *out) {
    const double scale = 0.22 / form->brush;
    const fl_floats swell = noise(fl_dots(*drawn, (fl_vec3){scale, 0, 0.6 * scale}),
                                  fl_dots(*drawn, (fl_vec3){0, scale, 0.45 * scale}));
    *out = fl_eased(swell, -0.85, -0.45) * (1 + (float)(FL_WIDEST_LINE - 1) * swell);
}
