// Colours as stored sRGB values, 0 to 1, not premultiplied.
#ifndef FL_CORE_COLOR_H
#define FL_CORE_COLOR_H

#include "core/vec.h"

#include <stdbool.h>

typedef struct fl_color {
    double r, g, b, a;
} fl_color;

static inline fl_color fl_color_mix(fl_color a, fl_color b, double share) {
    return (fl_color){fl_lerp(a.r, b.r, share), fl_lerp(a.g, b.g, share), fl_lerp(a.b, b.b, share),
                      fl_lerp(a.a, b.a, share)};
}

// How a source pixel (S, Sa) meets the destination (D, Da), both premultiplied.
typedef enum fl_blend {
    FL_BLEND_NORMAL,   // S + D (1 - Sa)
    FL_BLEND_ADDITIVE, // min(1, S + D)
    FL_BLEND_MULTIPLY, // S D + D (1 - Sa)
    FL_BLEND_SCREEN,   // S + D (1 - S)
} fl_blend;

// Reads rgb, rgba, rrggbb or rrggbbaa in hex, with or without "#"; or "transparent", "black" or
// "white". Leaves `out` alone on failure.
bool fl_color_parse(const char *text, fl_color *out);

#endif
