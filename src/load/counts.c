#include "load/counts.h"

#include "core/limits.h"

enum { LONGEST_PATH = 4 };

// All the lists or objects at a path, where "*" is any key or index, share the limit.
struct bound {
    const char *what;
    int limit;
    const char *path[LONGEST_PATH + 1];
};

static const struct bound score_bounds[] = {
    {"actors", FL_MAX_CAST, {"cast"}},
    {"sets", FL_MAX_SETS, {"sets"}},
    {"cuts", FL_MAX_CUTS, {"cuts"}},
    {"camera keys", FL_MAX_KEYS, {"camera"}},
    {"sounds", FL_MAX_SOUNDS, {"sounds"}},
    {"titles", FL_MAX_TITLES, {"titles"}},
    {"invariants", FL_MAX_INVARIANTS, {"invariants"}},
};

static const struct bound set_bounds[] = {
    {"layers", FL_MAX_LAYERS, {"layers"}},
    {"points of ground", FL_MAX_KEYS, {"ground"}},
};

static const struct bound actor_bounds[] = {
    {"path keys", FL_MAX_KEYS, {"path"}},
    {"libraries", FL_MAX_ACTOR_FILES, {"clips"}},
    {"takes", FL_MAX_ACTOR_FILES, {"take"}},
    {"invariants", FL_MAX_INVARIANTS, {"invariants"}},
};

static const struct bound rig_bounds[] = {
    {"bones", FL_MAX_BONES, {"bones"}},
    {"slots", FL_MAX_SLOTS, {"slots"}},
    {"skins", FL_MAX_SKINS, {"skins"}},
    {"attachments", FL_MAX_ATTACHMENTS, {"skins", "*", "attachments", "*"}},
};

// Adds the items under `at` to `count`, and reports the list that takes it past the limit.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the path is long
static void tally(const fl_json *at, const struct bound *bound, int depth, size_t *count) {
    const char *step = bound->path[depth];
    if (!step) {
        *count += json_array_size(at->value) + json_object_size(at->value);
        if (*count > (size_t)bound->limit)
            fl_json_error(*at, "more than the limit of %d %s", bound->limit, bound->what);
    } else if (*step == '*' && (json_is_object(at->value) || json_is_array(at->value))) {
        fl_json item = json_is_object(at->value) ? fl_json_first_field(at) : fl_item(at, 0);
        for (; item.value; fl_json_step(&item))
            tally(&item, bound, depth + 1, count);
    } else if (json_is_object(at->value)) {
        const fl_json field = fl_get(at, step);
        tally(&field, bound, depth + 1, count);
    }
}

static bool fits(const fl_json *root, const struct bound *bounds, int count) {
    for (int i = 0; i < count; i++)
        tally(root, &bounds[i], 0, &(size_t){0});
    return fl_json_ok(root);
}

bool fl_score_fits(const fl_json *root) {
    const fl_json titles = fl_get(root, "titles");
    FL_EACH (item, &titles) {
        const fl_json text = fl_get(&item, "text");
        if (json_string_length(text.value) > FL_MAX_TITLE_BYTES)
            fl_json_error(text, "longer than the limit of %d bytes", FL_MAX_TITLE_BYTES);
    }
    return fits(root, score_bounds, FL_COUNT(score_bounds));
}

bool fl_set_fits(const fl_json *root, int earlier_marks) {
    static const struct bound marks = {"marks", FL_MAX_MARKS, {"marks"}};
    tally(root, &marks, 0, &(size_t){(size_t)earlier_marks});
    return fits(root, set_bounds, FL_COUNT(set_bounds));
}

bool fl_actor_fits(const fl_json *root) {
    return fits(root, actor_bounds, FL_COUNT(actor_bounds));
}

bool fl_rig_fits(const fl_json *root) {
    // Before 3.8, a skin is no more than its attachments.
    static const struct bound old = {"attachments", FL_MAX_ATTACHMENTS, {"skins", "*", "*"}};
    return fits(root, rig_bounds, FL_COUNT(rig_bounds)) &&
           fits(root, &old, json_is_object(json_object_get(root->value, "skins")));
}
