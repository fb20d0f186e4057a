// The paper that one part is painted on.
#ifndef FL_TOOLS_PAINT_CANVAS_H
#define FL_TOOLS_PAINT_CANVAS_H

#include "plane.h"

// Premultiplied, 0 to 1.
typedef struct art_pixel {
    float r, g, b, a;
} art_pixel;

typedef struct art_canvas {
    const art_part *part;
    art_window window;
    art_pixel *pixels;
    fl_arena *scratch; // lasts for one item
    fl_error *err;
} art_canvas;

// Moves `a` toward `b`, keeping its alpha.
static inline fl_color art_toward(fl_color a, fl_color b, double share) {
    b.a = a.a;
    return fl_color_mix(a, b, share);
}

// The height of the paper's tooth, -1 to 1.
static inline double art_paper(fl_vec2 at) {
    return art_noise(1, (0.8 * at.x + 0.6 * at.y) / 1.7, (0.8 * at.y - 0.6 * at.x) / 1.7);
}

// Lays `color`, under the item's tint, on the pixel at `at`, which must be on the canvas.
static inline void art_canvas_lay(const art_canvas *canvas, const art_item *item, fl_vec2 at,
                                  fl_color color, double cover) {
    art_pixel *p = &canvas->pixels[art_window_index(canvas->window, at)];
    const double a = cover * color.a;
    color = art_toward(color, item->tint, item->tint.a);
    *p = (art_pixel){(float)fl_lerp(p->r, color.r, a), (float)fl_lerp(p->g, color.g, a),
                     (float)fl_lerp(p->b, color.b, a), (float)fl_lerp(p->a, 1, a)};
}

#endif
