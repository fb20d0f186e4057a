#include "tween.h"

static bool tween_item(fl_arena *arena, const art_item *from, const art_item *to, double share,
                       art_item *out, fl_error *err) {
    const art_item *nearer = share > 0.5 ? to : from;
    *out = *nearer;
    out->random = from->random;
    out->color = fl_color_mix(from->color, to->color, share);
    out->tint = fl_color_mix(from->tint, to->tint, share);
    out->place = (fl_affine){{fl_mix(from->place.m.x, to->place.m.x, share),
                              fl_mix(from->place.m.y, to->place.m.y, share)},
                             fl_mix(from->place.p, to->place.p, share)};
    out->path.points = FL_NEW(arena, art_point, out->path.count, err);
    for (int i = 0; out->path.points && i < out->path.count; i++)
        out->path.points[i] =
            (art_point){fl_mix(from->path.points[i].at, to->path.points[i].at, share),
                        nearer->path.points[i].open};
    return out->path.points != NULL;
}

static bool correspond(const art_item *a, const art_item *b) {
    return a->kind == b->kind && a->members == b->members && a->path.count == b->path.count &&
           fl_dot(a->place.m.x, b->place.m.x) >= 0 && fl_det(a->place.m) * fl_det(b->place.m) >= 0;
}

bool art_tween(fl_arena *arena, const art_part *from, const art_part *to, double share,
               art_part *out, fl_error *err) {
    if (from->item_count != to->item_count)
        return fl_fail(err, "\"%s\" has %d items, but \"%s\" has %d", from->name, from->item_count,
                       to->name, to->item_count);
    *out = *from;
    out->pivot = fl_mix(from->pivot, to->pivot, share);
    out->items = FL_NEW(arena, art_item, from->item_count, err);
    for (int i = 0; out->items && i < from->item_count; i++) {
        if (!correspond(&from->items[i], &to->items[i]))
            return fl_fail(err,
                           "item %d of \"%s\" and of \"%s\" must be of one kind and face one way, "
                           "with as many points and the same straight edges",
                           i + 1, from->name, to->name);
        if (!tween_item(arena, &from->items[i], &to->items[i], share, &out->items[i], err))
            return false;
    }
    return out->items != NULL;
}
