// Attachments. Each is bound to the bones as they stand in the view that it was drawn for, with its
// pivot on its slot's joint.
#include "bake.h"

enum { MOST_CELLS = 32 };

static fl_vec2 from_pivot(const turn_drawing *drawing, fl_vec2 at) {
    const fl_vec2 offset = fl_sub(at, drawing->pivot);
    return (fl_vec2){drawing->mirrored ? -offset.x : offset.x, offset.y};
}

static void write_region(turn_writer *w, const turn_drawing *drawing, const fl_affine *bone) {
    const double angle = fl_angle(bone->m.x), scale = 1 / fl_length(bone->m.y);
    const fl_vec2 at = fl_scale(fl_rotate(from_pivot(drawing, drawing->centre), -angle), scale);
    turn_unless(w, "x", at.x, 3, 0);
    turn_unless(w, "y", at.y, 3, 0);
    turn_unless(w, "rotation", -angle * 180 / FL_PI, 2, 0);
    turn_unless(w, "scaleX", drawing->mirrored ? -scale : scale, 3, 1);
    turn_unless(w, "scaleY", scale, 3, 1);
    turn_number(w, "width", drawing->size.x, 3);
    turn_number(w, "height", drawing->size.y, 3);
}

// How far along the chain of pins a point lies: 1.5 is halfway from the second to the third.
static double along_pins(const turn_drawing *drawing, fl_vec2 at) {
    double along = 0;
    for (int i = 0; i + 1 < drawing->pin_count; i++) {
        const fl_vec2 from = drawing->pins[i].at, span = fl_sub(drawing->pins[i + 1].at, from);
        along += fl_clamp(fl_dot(fl_sub(at, from), span) / fl_dot(span, span), 0, 1);
    }
    return round(along * 100) / 100;
}

static void write_vertex(turn_writer *w, const turn_drawing *drawing, const turn_flat *bind,
                         fl_vec2 origin, fl_vec2 at) {
    const double along = along_pins(drawing, at), share = along - floor(along);
    const int count = share > 0 ? 2 : 1;
    turn_number(w, NULL, count, 0);
    for (int i = 0; i < count; i++) {
        const int joint = drawing->pins[(int)along + i].joint;
        const fl_vec2 local =
            fl_to_local(&bind->bones[joint].world, fl_add(origin, from_pivot(drawing, at)));
        turn_number(w, NULL, joint, 0);
        turn_number(w, NULL, local.x, 2);
        turn_number(w, NULL, local.y, 2);
        turn_number(w, NULL, i ? share : 1 - share, 2);
    }
}

static void write_triangles(turn_writer *w, int columns, int rows) {
    const int corners[] = {0, 1, columns + 1, 1, columns + 2, columns + 1};
    turn_open(w, "triangles", "[");
    for (int cell = 0; cell < columns * rows; cell++)
        for (int i = 0; i < FL_COUNT(corners); i++) {
            const int vertex = cell + cell / columns + corners[i];
            turn_number(w, NULL, vertex, 0);
        }
    turn_close(w);
}

static fl_vec2 grid_uv(int vertex, int columns, int rows) {
    const int row = vertex / (columns + 1), column = vertex % (columns + 1);
    return (fl_vec2){(double)column / columns, (double)row / rows};
}

static void write_mesh(turn_writer *w, const turn_drawing *drawing, const turn_flat *bind,
                       fl_vec2 origin, double cell) {
    const int columns = (int)fl_clamp(ceil(drawing->size.x / cell), 1, MOST_CELLS);
    const int rows = (int)fl_clamp(ceil(drawing->size.y / cell), 1, MOST_CELLS);
    const int count = (columns + 1) * (rows + 1);
    turn_text(w, "type", "mesh");
    turn_open(w, "uvs", "[");
    for (int v = 0; v < count; v++) {
        turn_number(w, NULL, grid_uv(v, columns, rows).x, 3);
        turn_number(w, NULL, grid_uv(v, columns, rows).y, 3);
    }
    turn_close(w);
    write_triangles(w, columns, rows);
    turn_open(w, "vertices", "[");
    for (int v = 0; v < count; v++) {
        const fl_vec2 uv = grid_uv(v, columns, rows);
        const fl_vec2 offset = {(uv.x - 0.5) * drawing->size.x, (0.5 - uv.y) * drawing->size.y};
        write_vertex(w, drawing, bind, origin, fl_add(drawing->centre, offset));
    }
    turn_close(w);
}

void turn_write_drawings(turn_writer *w, const turn_sheet *sheet, const turn_slot *slot) {
    turn_open(w, slot->name, "{\n");
    for (int i = 0; i < slot->drawing_count; i++) {
        const turn_drawing *drawing = &slot->drawings[i];
        if (!drawing->name)
            continue;
        const turn_values values = turn_facing(sheet, drawing->pose, drawing->view);
        turn_flat bind;
        turn_flatten(sheet, &values, &bind);
        const fl_affine *bone = &bind.bones[slot->joint].world;
        turn_open(w, drawing->name, "{");
        if (drawing->mirrored)
            turn_text(w, "path", drawing->region);
        if (drawing->pin_count)
            write_mesh(w, drawing, &bind, bone->p, sheet->cell);
        else
            write_region(w, drawing, bone);
        turn_close(w);
    }
    turn_close(w);
}
