// A parts file once read: parts, each a stack of items to paint in order.
// Lengths are in the drawing's own units, y is up, and angles are degrees counter-clockwise.
#ifndef FL_TOOLS_PAINT_DRAWING_H
#define FL_TOOLS_PAINT_DRAWING_H

#include "core/arena.h"
#include "core/color.h"
#include "core/random.h"
#include "core/vec.h"

typedef struct art_point {
    fl_vec2 at;
    bool open; // the stretch that arrives here is a join: no outline, and no edge to the shading
} art_point;

// A curve, flattened. One that is closed repeats its first point at the end.
typedef struct art_path {
    art_point *points;
    int count;
} art_path;

// The finish. The table in options.c says what each field means.
typedef struct art_style {
    double light, shade, shine, round;
    double brush, strokes, flow; // flow is NAN to follow the form
    double wash, grain, rough, soft;
    double line, width, taper;
    fl_color ink, shadow, warm;
} art_style;

typedef enum art_kind {
    ART_SHAPE,
    ART_MARK, // this and the next two lie within the shape before them
    ART_SHADE,
    ART_GRADIENT,
    ART_LINE,
    ART_GLOW,
    ART_CUT,
    ART_FEATHER,
    ART_GROUP, // a copy that erases, painted apart so that it erases only itself
} art_kind;

static inline bool art_is_within_shape(art_kind kind) {
    return kind == ART_MARK || kind == ART_SHADE || kind == ART_GRADIENT;
}

// Whether its path is just two points.
static inline bool art_is_span(art_kind kind) {
    return kind == ART_GRADIENT || kind == ART_GLOW || kind == ART_FEATHER;
}

typedef struct art_item {
    art_kind kind;
    art_path path;
    fl_affine place; // from the path to the drawing: a turn, an even scale, perhaps a mirror
    art_style style; // lengths are scaled by `place`
    fl_color color;
    fl_color tint; // laid over the finished item by its alpha
    fl_random random;
    int members; // of a group: how many of the items after it
} art_item;

typedef enum art_role {
    ART_PART,    // a region of the atlas
    ART_PICTURE, // a PNG of its own
    ART_MOTIF,   // only for others to copy
} art_role;

typedef struct art_part {
    const char *name;
    art_role role;
    int line;          // where it starts in the file
    double resolution; // pixels to a unit
    double frame;      // the side of the square about the pivot that the atlas declares, or 0
    fl_vec2 pivot;
    fl_vec2 tip;    // for a puppet, or NAN
    bool outline;   // whether to write out the path of its first shape
    fl_box crop;    // or empty
    bool alternate; // left out of a preview unless named
    art_item *items;
    int item_count;
    int depth; // of groups within groups
} art_part;

typedef struct art_drawing {
    const char *file;
    art_part *parts;
    int part_count;
} art_drawing;

#endif
