// Earlier proof, for use as a baseline.
#include "load/score.h"

bool fl_read_precedents(const char *path, fl_precedents *out, fl_arena *arena, fl_error *err) {
    fl_loader loader = {.arena = arena, .err = err};
    fl_json root;
    *out = (fl_precedents){0};
    if (fl_json_open(&loader, path, &root) && fl_check_version(&root)) {
        const fl_json rows = fl_need(&root, "invariants");
        FL_EACH (row, &rows) {
            const fl_json value = fl_get(&row, "value");
            const fl_precedent precedent = {
                fl_as_text(fl_need(&row, "id"), ""), fl_given(value),
                fl_as_text(fl_get(&row, "input"), ""), fl_as_within(value, 0, -INFINITY, INFINITY),
                fl_as_within(fl_get(&row, "limit"), 0, -INFINITY, INFINITY)};
            if (FL_ADD(&loader, out->rows, out->count))
                out->rows[out->count - 1] = precedent;
        }
    }
    fl_loader_close(&loader);
    return fl_loader_ok(&loader);
}
