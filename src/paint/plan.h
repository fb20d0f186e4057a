// A picture sorted into bands and cells, with a fingerprint of all that shows in each cell.
#ifndef FL_PAINT_PLAN_H
#define FL_PAINT_PLAN_H

#include "paint/kernels.h"
#include "paint/lettering.h"
#include "paint/solid.h"
#include "paint/stencil.h"

typedef enum fl_item_kind {
    FL_ITEM_MESH,
    FL_ITEM_SHAPE,
    FL_ITEM_SPRITE,
    FL_ITEM_RELIEF
} fl_item_kind;

// A draw in pixels. The backdrop and blots are meshes too.
typedef struct fl_item {
    fl_item_kind kind;
    uint64_t hash;
    union {
        struct {
            fl_shader shader;
            const fl_stencil *stencil; // or NULL
        };
        fl_shape shape; // its points and width are in pixels
        fl_stamp sprite;
        fl_relief relief;
    };
} fl_item;

// The part of an item, or of one of its triangles, that lies in a run of one band's cells.
typedef struct fl_piece {
    int item, triangle;
    int first, end; // columns
} fl_piece;

typedef struct fl_pieces {
    fl_piece *items; // in drawing order
    int count, capacity;
} fl_pieces;

typedef struct fl_cell {
    uint64_t hash; // equal hashes mean equal pixels
    int cover;     // the last item that hides all behind it here, or -1
} fl_cell;

// Good until the next fl_plan_begin.
typedef struct fl_plan {
    int width, height, columns, bands;
    uint32_t background;
    uint64_t bare;     // the hash of a cell with only the background in it
    fl_cell *cells;    // row by row
    fl_pieces *pieces; // for each band
    fl_item *items;
    int item_count, item_capacity;
    fl_triangle *triangles;
    int triangle_count, triangle_capacity;
    // The leading items that are as they were in the plan before, and each cell's hash after them.
    int steady_count;
    uint64_t *steady_hashes;
    int previous_count; // of the last plan's items, while all so far have matched them; else -1
} fl_plan;

// On failure the plan must still be freed.
bool fl_plan_init(fl_plan *plan, int width, int height, fl_error *err);
void fl_plan_free(fl_plan *plan);

// Items are added back to front between these two. `background` is premultiplied.
void fl_plan_begin(fl_plan *plan, uint32_t background);
void fl_plan_end(fl_plan *plan);

bool fl_plan_add_item(fl_plan *plan, const fl_item *item, fl_error *err);
// Each says where the newest item lies: a mesh by its triangles, any other by its bounds.
bool fl_plan_add_triangle(fl_plan *plan, const fl_triangle *triangle, fl_error *err);
bool fl_plan_add_bounds(fl_plan *plan, fl_rect bounds, fl_error *err);

#endif
