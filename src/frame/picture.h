// What one frame shows, as plain data: a camera and a list of things to draw, back to front.
#ifndef FL_FRAME_PICTURE_H
#define FL_FRAME_PICTURE_H

#include "core/color.h"
#include "core/image.h"
#include "frame/form.h"

#include <stdint.h>

// The world point at the centre of the frame, and the world height in view. Pixels are square.
typedef struct fl_camera {
    fl_vec2 centre;
    double height;
} fl_camera;

// A simple polygon, concave or not, of either winding, in its draw's space.
typedef struct fl_mask {
    const fl_vec2 *points;
    int count;
    bool inverse; // draw only outside it
} fl_mask;

// Textured triangles of either winding. With the premultiplied texel (C, A), the source pixel is
// light.a * (C * light + (A - C) * dark), with alpha light.a * A. Positions may be non-finite or
// far off the frame.
typedef struct fl_mesh {
    const fl_image *image; // outlives every picture that uses it, and never changes
    const fl_vec2 *positions;
    const fl_vec2 *uvs; // (0, 0) is the image's top left corner and (1, 1) its bottom right
    const uint16_t *triangles;
    int vertex_count, triangle_count;
    fl_color light, dark;
    fl_blend blend;
    const fl_mask *mask; // or NULL; neighbouring draws under one mask share the pointer
} fl_mesh;

// A polygon or a line through points, antialiased. One stroked point is a dot.
typedef struct fl_shape {
    const fl_vec2 *points;
    int count;
    bool closed;
    fl_color fill, stroke;
    double width; // of the stroke, as a share of the frame's height; ends and joins are round
} fl_shape;

// An ellipse that fades from `color` at its centre to nothing at its edge.
typedef struct fl_blot {
    fl_vec2 centre, radius;
    double angle; // radians
    fl_color color;
    fl_blend blend;
} fl_blot;

// Plain UTF-8, never markup.
typedef struct fl_text {
    const char *text;
    const char *font; // as paint/fonts.h takes it; NULL for DejaVu Sans
    fl_vec2 at;
    fl_vec2 anchor; // the point of the text's box that lies at `at`: (0, 0) bottom left, (1, 1) top
                    // right
    double size;    // the em, as a share of the frame's height
    double wrap;    // the greatest width, as a share of the frame's; 0 for no wrapping
    bool shrinks;   // to fit that width, in place of wrapping
    fl_color color, outline;
    fl_color plate; // a rounded box behind it, half an em wider each side
} fl_text;

typedef enum fl_draw_kind {
    FL_DRAW_MESH,
    FL_DRAW_SHAPE,
    FL_DRAW_BLOT,
    FL_DRAW_TEXT,
    FL_DRAW_SOLID
} fl_draw_kind;

typedef struct fl_draw {
    fl_draw_kind kind;
    // Points are in the world, seen from parallax * camera.centre; or, when `fixed`, in shares of
    // the frame from its bottom left corner.
    bool fixed;
    double parallax;
    int actor, slot; // whose it is, or -1
    union {
        fl_mesh mesh;
        fl_shape shape;
        fl_blot blot;
        fl_text text;
        fl_solid solid;
    };
} fl_draw;

typedef struct fl_picture {
    fl_color background;
    const fl_image *backdrop; // stretched over the frame, above the background; or NULL
    fl_camera camera;
    fl_draw *draws;
    int draw_count;
    // For a dissolve: another picture, which is `next_share` of its mix with this and all before.
    struct fl_picture *next;
    double next_share;
} fl_picture;

#endif
