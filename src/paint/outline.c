#include "paint/outline.h"

// The square's sides are where the dot product with one of these is FL_GUARD.
static const fl_vec2 sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static fl_vec2 crossing(fl_vec2 inside, fl_vec2 outside, fl_vec2 side) {
    const double from = fl_dot(inside, side), to = fl_dot(outside, side);
    const fl_vec2 point = fl_mix(inside, outside, (FL_GUARD - from) / (to - from));
    return side.x ? (fl_vec2){side.x * FL_GUARD, point.y} : (fl_vec2){point.x, side.y * FL_GUARD};
}

// One pass of Sutherland and Hodgman's clipping (1974).
static bool cut(fl_arena *arena, fl_outline *outline, fl_vec2 side, fl_error *err) {
    fl_vec2 *kept = FL_NEW(arena, fl_vec2, 2 * outline->count, err);
    if (!kept)
        return false;
    int count = 0;
    for (int i = 0; i < outline->count; i++) {
        const fl_vec2 a = outline->points[i], b = outline->points[(i + 1) % outline->count];
        const bool a_in = fl_dot(a, side) <= FL_GUARD, b_in = fl_dot(b, side) <= FL_GUARD;
        if (a_in)
            kept[count++] = a;
        if (a_in != b_in && (outline->closed || i + 1 < outline->count))
            kept[count++] = a_in ? crossing(a, b, side) : crossing(b, a, side);
    }
    outline->points = kept;
    outline->count = count;
    return true;
}

bool fl_outline_guard(fl_arena *arena, fl_outline *outline, fl_error *err) {
    bool guarded = true;
    for (int i = 0; i < outline->count; i++) {
        guarded = guarded && fl_point_is_guarded(outline->points[i]);
        if (!fl_point_is_sound(outline->points[i]))
            outline->count = 0;
    }
    for (int i = 0; !guarded && i < FL_COUNT(sides); i++)
        if (!cut(arena, outline, sides[i], err))
            return false;
    return true;
}

fl_rect fl_outline_bounds(const fl_outline *outline, double margin, int width, int height) {
    fl_box box = fl_box_empty();
    for (int i = 0; i < outline->count; i++)
        box = fl_box_add(box, outline->points[i]);
    return (fl_rect){(int)fl_clamp(floor(box.min.x - margin), 0, width),
                     (int)fl_clamp(floor(box.min.y - margin), 0, height),
                     (int)fl_clamp(ceil(box.max.x + margin), 0, width),
                     (int)fl_clamp(ceil(box.max.y + margin), 0, height)};
}
