#include "copy.h"

#include "path.h"

enum { MOST_ITEMS = 100000, MOST_TRIES = 10000, DEEPEST = 16 };

// The one tint that does what `under` and then `over` do.
static fl_color both_tints(fl_color under, fl_color over) {
    const double alpha = over.a + under.a * (1 - over.a);
    fl_color both = fl_color_mix(under, over, alpha > 0 ? over.a / alpha : 0);
    both.a = alpha;
    return both;
}

static bool erases(const art_part *part) {
    for (int i = 0; i < part->item_count; i += 1 + part->items[i].members)
        if (part->items[i].kind == ART_CUT || part->items[i].kind == ART_FEATHER)
            return true;
    return false;
}

static bool open_group(fl_arena *arena, const art_part *from, art_part *to, fl_error *err) {
    const bool needed = erases(from);
    to->depth = fl_maxi(to->depth, from->depth + needed);
    if (to->depth > DEEPEST)
        return fl_fail(err, "copies that cut or feather may be at most %d deep", DEEPEST);
    if (!needed)
        return true;
    art_item *group = FL_APPEND(arena, to->items, to->item_count, err);
    if (group)
        *group = (art_item){.kind = ART_GROUP, .members = from->item_count};
    return group != NULL;
}

static bool copy_items(fl_arena *arena, const art_part *from, const art_copy *copy, uint64_t reseed,
                       art_part *to, fl_error *err) {
    if (to->item_count + from->item_count > MOST_ITEMS)
        return fl_fail(err, "a part may hold at most %d items", MOST_ITEMS);
    if (!open_group(arena, from, to, err))
        return false;
    const fl_mat2 m =
        fl_multiply(fl_rotation(copy->turn * FL_PI / 180),
                    fl_diagonal(copy->flip ? -copy->scale : copy->scale, copy->scale));
    const fl_affine move = {m, fl_sub(fl_add(from->pivot, copy->at), fl_apply(m, from->pivot))};
    for (int i = 0; i < from->item_count; i++) {
        art_item *item = FL_APPEND(arena, to->items, to->item_count, err);
        if (!item)
            return false;
        *item = from->items[i];
        item->place = (fl_affine){fl_multiply(m, item->place.m), fl_to_world(&move, item->place.p)};
        item->tint = both_tints(item->tint, copy->tint);
        item->random.state ^= reseed;
    }
    return true;
}

bool art_copy_once(fl_arena *arena, const art_part *from, const art_copy *copy, art_part *to,
                   fl_error *err) {
    return copy_items(arena, from, copy, 0, to, err);
}

static bool encloses(art_path path, fl_vec2 point) {
    bool inside = false;
    for (int i = 1; i < path.count; i++) {
        const fl_vec2 a = path.points[i - 1].at, b = path.points[i].at;
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < fl_lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y)))
            inside = !inside;
    }
    return inside;
}

static bool point_inside(art_path path, fl_random *random, fl_vec2 *out, fl_error *err) {
    const fl_box box = art_path_box(path, &(fl_affine){.m = fl_diagonal(1, 1)});
    for (int i = 0; i < MOST_TRIES; i++) {
        out->x = fl_random_range(random, box.min.x, box.max.x);
        out->y = fl_random_range(random, box.min.y, box.max.y);
        if (encloses(path, *out))
            return true;
    }
    return fl_fail(err, "the path encloses too little to scatter in; `strew` follows a line");
}

bool art_copy_many(fl_arena *arena, const art_part *from, const art_copy *copy, art_path path,
                   bool inside, fl_random random, art_part *to, fl_error *err) {
    const int count = (int)copy->count;
    for (int i = 0; i < count; i++) {
        fl_vec2 spot;
        // One to each stretch of a line, so that there are neither heaps nor long gaps.
        if (!inside)
            spot = art_path_at(path, (i + fl_random_range(&random, 0, 1)) / count);
        else if (!point_inside(path, &random, &spot, err))
            return false;
        art_copy one = *copy;
        one.at = fl_add(copy->at, fl_sub(spot, from->pivot));
        one.scale *= 1 + fl_random_range(&random, -copy->vary, copy->vary);
        one.turn += fl_random_range(&random, -copy->spin, copy->spin);
        if (!copy_items(arena, from, &one, fl_random_bits(&random), to, err))
            return false;
    }
    return true;
}
