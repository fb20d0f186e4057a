// What a creature looks like: lofted shapes with markings, and how they follow its joints. Points
// are in the drawn pose: x forward, y up from the ground, z to its left; in world units.
#ifndef FL_FRAME_FORM_H
#define FL_FRAME_FORM_H

#include "core/arena.h"
#include "core/color.h"
#include "core/space.h"

enum { FL_RING_POINTS = 24 };

// An ellipse across a loft. Its points run from `up` round through `side`.
typedef struct fl_ring {
    fl_vec3 centre, up, side;
    double along; // the distance over the surface from the loft's first ring
    int loft;
    int bones[2];
    double share; // of the second bone
} fl_ring;

// A point of a ring.
typedef struct fl_form_point {
    fl_vec3 at;
    // Near a join it takes on this share of another point's normal, and loses as much of its line.
    int mate;
    double melt;
} fl_form_point;

typedef struct fl_loft {
    int first, count; // rings
    fl_color color;
    double line;  // the outline's width
    double girth; // the distance round it, on average
    int root;     // the first bone of its leg or its mirrored dangly, or -1
    int carrier;  // that bone's parent
    int *marks, mark_count;
} fl_loft;

// Signed distances to an outline, negative inside, on a grid over `box`.
typedef struct fl_field {
    float *distances; // NULL for one that holds everything
    int columns, rows;
    fl_box box;
    double cell;
} fl_field;

typedef enum fl_view_of { FL_VIEW_SIDE, FL_VIEW_TOP, FL_VIEW_FRONT, FL_VIEW_COUNT } fl_view_of;

typedef enum fl_humour { FL_CALM, FL_ANGRY, FL_AFRAID, FL_HUMOURS } fl_humour;

// What a face shows. Zeroed, it is calm and looks straight ahead.
typedef struct fl_countenance {
    double angry, afraid; // each from 0, and together at most 1
    fl_vec2 glance;       // -1 to 1: its pupils, to its left and upward
} fl_countenance;

static inline double fl_humour_share(const fl_countenance *face, fl_humour humour) {
    const double shares[] = {1 - face->angry - face->afraid, face->angry, face->afraid};
    return shares[humour];
}

// Paint on whatever lies within its outline in every view. Left and right are alike.
typedef struct fl_marking {
    fl_field views[FL_VIEW_COUNT]; // over (x, y), (x, |z|) and (|z|, y)
    fl_color color;
    double soft;             // the width of its edge
    bool hidden[FL_HUMOURS]; // in each
} fl_marking;

// One of a pair, painted on a loft.
typedef struct fl_eye {
    int loft;
    fl_affine3 place; // x runs toward its outer corner, y up, z out of the head
    fl_vec2 radius;
    double pupil; // as a share of its height
    fl_color iris;
} fl_eye;

typedef struct fl_form {
    fl_loft *lofts;
    fl_ring *rings;
    fl_form_point *points; // FL_RING_POINTS for each ring
    fl_marking *marks;
    fl_eye *eyes;
    int loft_count, ring_count, mark_count, eye_count;
    const fl_affine3 *drawn; // each bone in the drawn pose; the first is the body
    const bool *squashes;    // for each bone, whether what it carries squashes with the body
    bool lengthwise;         // it is long, so it stretches from nose to tail and not upward
    double brush;            // a stroke's width
    fl_color ink;
} fl_form;

typedef struct fl_growth {
    int about;    // a bone
    double extra; // 0 at the size that it is drawn
} fl_growth;

// A creature in one frame.
typedef struct fl_shown_form {
    const fl_form *form;
    const fl_affine3 *joints; // a rigid frame in the world for each bone, its x along the bone
    double stretch;           // of the drawing: below 1 it is squashed
    double shut;              // 0 to 1: its eyes
    const fl_growth *growths; // of what each bone carries; or NULL
    fl_countenance face;
} fl_shown_form;

// A ring in the world.
typedef struct fl_hoop {
    fl_vec3 centre, up, side;
} fl_hoop;

// A posed form, and how the camera sees it.
typedef struct fl_solid {
    const fl_form *form;
    const fl_hoop *hoops;  // for each ring
    const double *dimming; // 0 to 1 for each loft: far limbs are darker
    const bool *shown;     // for each loft; NULL for all
    double rake, shut;
    fl_countenance face;
} fl_solid;

// Gives its FL_RING_POINTS.
void fl_ring_points(const fl_ring *ring, fl_vec3 *out);
// Fills in the outward normals of one loft, from the points of all.
void fl_loft_normals(const fl_loft *loft, const fl_vec3 *points, fl_vec3 *normals);
// The box round its projection.
fl_box fl_form_bounds(const fl_shown_form *shown, double rake);
// The same for the lofts that are shown, with room for outlines no thinner than `line`.
fl_box fl_solid_bounds(const fl_solid *solid, double line);
bool fl_form_project(const fl_shown_form *shown, double rake, fl_solid *out, fl_arena *arena,
                     fl_error *err);

#endif
