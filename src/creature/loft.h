// Builds a creature's form: smooth lofts through a few sections, tied to its bones and marked.
#ifndef FL_CREATURE_LOFT_H
#define FL_CREATURE_LOFT_H

#include "creature/plan.h"

// An ellipse across a shape. `side` is its radius along the shape's `across`.
typedef struct fl_section {
    fl_vec3 centre;
    double up, side;
} fl_section;

typedef struct fl_loft_def {
    const fl_section *sections; // at least one; neighbours are apart
    int count;
    fl_vec3 across;
    const fl_chain *chain; // that it belongs to; or NULL
    int from, to; // the bones that carry its first and last section; alike, to bend with its chain
    fl_color color;
    double line;
    double grain; // the distance between rings that is fine enough
} fl_loft_def;

bool fl_add_loft(fl_creature *creature, const fl_loft_def *def, fl_arena *arena, fl_error *err);
// Once all lofts are added.
bool fl_finish_lofts(fl_form *form, fl_arena *arena, fl_error *err);
// Melts one loft into another, within `distance` of it, so that they shade and outline as one.
bool fl_join_lofts(fl_form *form, int loft, int other, double distance, fl_arena *scratch,
                   fl_error *err);

// A point that a smooth curve passes through, unless it is a corner.
typedef struct fl_knot {
    fl_vec2 at;
    bool corner;
} fl_knot;

// The field of a closed outline; or with a `width`, of a tapered stroke. It reaches `margin`
// beyond.
bool fl_bake_field(fl_field *field, const fl_knot *knots, int count, double width, double margin,
                   fl_arena *arena, fl_arena *scratch, fl_error *err);

#endif
