// Rectangles of one number a pixel, and the noise that roughens them.
// Pixel coordinates count from a part's pivot, x to the right and y down.
#ifndef FL_TOOLS_PAINT_PLANE_H
#define FL_TOOLS_PAINT_PLANE_H

#include "drawing.h"

typedef struct art_window {
    int x, y, width, height;
} art_window;

typedef struct art_plane {
    art_window window;
    float *values;
} art_plane;

// The pixels of `within` that `box` touches once grown by `margin`. It may have no size.
art_window art_window_around(fl_box box, double margin, art_window within);

static inline int art_window_area(art_window window) {
    return window.width * window.height;
}

// The index of the pixel under a point, or -1.
static inline int art_window_index(art_window window, fl_vec2 at) {
    const double x = at.x - window.x, y = at.y - window.y;
    if (!(x >= 0 && y >= 0 && x < window.width && y < window.height))
        return -1;
    return (int)y * window.width + (int)x;
}

static inline fl_vec2 art_window_centre(art_window window, int index) {
    const int row = index / window.width;
    return (fl_vec2){window.x + index % window.width + 0.5, window.y + row + 0.5};
}

// All zeros.
bool art_plane_make(fl_arena *arena, art_window window, art_plane *out, fl_error *err);
// Sets each pixel to how much of it the closed path covers.
bool art_plane_fill(art_plane plane, art_path path, fl_error *err);
// Raises the pixels under an antialiased disc to `value`.
void art_plane_dab(art_plane plane, fl_vec2 centre, double radius, double value);
// Nearly Gaussian, reaching about `reach` pixels each way.
bool art_plane_blur(fl_arena *arena, art_plane plane, double reach, fl_error *err);

// Smooth noise from -1 to 1, with features one unit across.
double art_noise(uint64_t seed, double x, double y);

#endif
