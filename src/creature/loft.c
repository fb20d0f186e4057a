#include "creature/loft.h"

enum { CAP_RINGS = 5, LEAST_RINGS = 2, MOST_RINGS = 8 }; // the last two, between sections

static fl_section mix_sections(fl_section a, fl_section b, double share) {
    return (fl_section){fl_mix3(a.centre, b.centre, share), fl_lerp(a.up, b.up, share),
                        fl_lerp(a.side, b.side, share)};
}

static double gap_after(const fl_loft_def *def, int i) {
    return i < 0 || i + 1 >= def->count
               ? 0
               : fl_distance3(def->sections[i].centre, def->sections[i + 1].centre);
}

// A Bezier's control point, `distance` on from a section along the line of its neighbours.
static fl_section handle(const fl_loft_def *def, int i, double distance) {
    const fl_section own = def->sections[i], before = def->sections[fl_maxi(i - 1, 0)],
                     after = def->sections[fl_mini(i + 1, def->count - 1)];
    const double k = distance / (gap_after(def, i - 1) + gap_after(def, i));
    return (fl_section){fl_along3(own.centre, fl_sub3(after.centre, before.centre), k),
                        fmax(own.up + k * (after.up - before.up), own.up / 4),
                        fmax(own.side + k * (after.side - before.side), own.side / 4)};
}

static fl_section section_at(const fl_loft_def *def, int span, double t, fl_vec3 *tangent) {
    *tangent = (fl_vec3){1, 0, 0};
    if (def->count == 1)
        return def->sections[0];
    const double third = gap_after(def, span) / 3;
    const fl_section out = handle(def, span, third), in = handle(def, span + 1, -third);
    const fl_section middle = mix_sections(out, in, t);
    const fl_section a = mix_sections(mix_sections(def->sections[span], out, t), middle, t);
    const fl_section b = mix_sections(middle, mix_sections(in, def->sections[span + 1], t), t);
    *tangent = fl_unit_or(fl_sub3(b.centre, a.centre), *tangent);
    return mix_sections(a, b, t);
}

// Ties a ring to the nearest link of a chain, and within its own girth of a joint to both there.
static void tie_to_chain(fl_ring *ring, const fl_creature *creature, const fl_chain *chain) {
    const fl_bone *bones = creature->rig.bones;
    double least = INFINITY, along = 0;
    int bone = chain->first;
    for (int b = chain->first; b < chain->first + chain->count - 1; b++) {
        const fl_vec3 at = fl_to_local3(&creature->drawn[b], ring->centre);
        const double away = fl_distance3(at, (fl_vec3){fl_clamp(at.x, 0, bones[b].length), 0, 0});
        if (bones[b].length > 0 && away < least) {
            least = away;
            along = at.x;
            bone = b;
        }
    }
    const double length = bones[bone].length;
    const bool ends = bone + 2 >= chain->first + chain->count || bones[bone + 1].length == 0;
    const int joint = along > length / 2 && !ends ? bone + 1 : bone, parent = bones[joint].parent;
    const double girth = 1.3 * fmax(fl_length3(ring->up), fl_length3(ring->side));
    const double before = joint == chain->first ? girth : fmin(girth, bones[parent].length / 2);
    ring->bones[0] = parent;
    ring->bones[1] = joint;
    ring->share = fl_smooth(joint == bone ? along : along - length, -before,
                            fmin(girth, bones[joint].length / 2));
}

// `progress` runs from 0 to 1 over the sections.
static fl_ring ring_at(const fl_creature *creature, const fl_loft_def *def, fl_section section,
                       fl_vec3 tangent, double progress) {
    const fl_mat3 axes = fl_aim3(tangent, def->across);
    fl_ring ring = {.centre = section.centre,
                    .up = fl_scale3(axes.y, section.up),
                    .side = fl_scale3(axes.z, section.side),
                    .loft = creature->form.loft_count - 1,
                    .bones = {def->from, def->to},
                    .share = def->from == def->to ? 0 : fl_smooth(progress, 0, 1)};
    if (def->chain && def->from == def->to)
        tie_to_chain(&ring, creature, def->chain);
    return ring;
}

static bool add_ring(fl_form *form, fl_ring ring, fl_arena *arena, fl_error *err) {
    if (!FL_APPEND(arena, form->rings, form->ring_count, err))
        return false;
    fl_loft *loft = &form->lofts[ring.loft];
    if (loft->count++) {
        const fl_ring *last = &form->rings[form->ring_count - 2];
        ring.along = last->along + hypot(fl_distance3(ring.centre, last->centre),
                                         fl_length3(ring.up) - fl_length3(last->up));
    }
    loft->girth +=
        (FL_PI * (fl_length3(ring.up) + fl_length3(ring.side)) - loft->girth) / loft->count;
    form->rings[form->ring_count - 1] = ring;
    return true;
}

// Rounds off the first end, or the last. Where the loft tapers, the cap takes up the taper.
static bool add_cap(fl_creature *creature, const fl_loft_def *def, bool last, fl_arena *arena,
                    fl_error *err) {
    fl_vec3 tangent;
    const fl_section end = section_at(def, last ? fl_maxi(def->count - 2, 0) : 0, last, &tangent);
    const fl_ring rim = ring_at(creature, def, end, tangent, last);
    const double depth = def->count == 1 ? end.up : fmin(end.up, end.side);
    double taper = 0;
    if (def->count > 1) {
        const fl_section inner = def->sections[last ? def->count - 2 : 1];
        taper = atan2(fmin(inner.up, inner.side) - depth, fl_distance3(inner.centre, end.centre));
        taper = fl_clamp(taper, 0, 1);
    }
    for (int i = 0; i <= CAP_RINGS; i++) {
        const double angle =
            fl_lerp(taper, FL_PI / 2 - 1e-3, (last ? i : CAP_RINGS - i) / (double)CAP_RINGS);
        fl_ring ring = rim;
        ring.centre = fl_along3(rim.centre, tangent,
                                (last ? depth : -depth) * (sin(angle) - sin(taper)) / cos(taper));
        ring.up = fl_scale3(rim.up, cos(angle) / cos(taper));
        ring.side = fl_scale3(rim.side, cos(angle) / cos(taper));
        if ((i > 0 || !last || def->count > 1) && !add_ring(&creature->form, ring, arena, err))
            return false;
    }
    return true;
}

bool fl_add_loft(fl_creature *creature, const fl_loft_def *def, fl_arena *arena, fl_error *err) {
    fl_form *form = &creature->form;
    fl_loft *loft = FL_APPEND(arena, form->lofts, form->loft_count, err);
    if (!loft)
        return false;
    const bool on_limb = def->chain && (def->chain->side || !form->squashes[def->chain->first]);
    *loft = (fl_loft){.first = form->ring_count,
                      .color = def->color,
                      .line = def->line,
                      .root = on_limb ? def->chain->first : -1,
                      .carrier = on_limb ? creature->rig.bones[def->chain->first].parent : 0};
    bool ok = add_cap(creature, def, false, arena, err);
    for (int span = 0; span + 1 < def->count; span++) {
        const int rings =
            (int)fl_clamp(ceil(gap_after(def, span) / def->grain), LEAST_RINGS, MOST_RINGS);
        for (int i = span == 0; ok && i < rings; i++) {
            const double t = (double)i / rings;
            fl_vec3 tangent;
            const fl_section section = section_at(def, span, t, &tangent);
            ok = add_ring(form,
                          ring_at(creature, def, section, tangent, (span + t) / (def->count - 1)),
                          arena, err);
        }
    }
    return ok && add_cap(creature, def, true, arena, err);
}

bool fl_finish_lofts(fl_form *form, fl_arena *arena, fl_error *err) {
    form->points = FL_NEW(arena, fl_form_point, form->ring_count * FL_RING_POINTS, err);
    for (int r = 0; form->points && r < form->ring_count; r++) {
        fl_vec3 points[FL_RING_POINTS];
        fl_ring_points(&form->rings[r], points);
        for (int i = 0; i < FL_RING_POINTS; i++)
            form->points[r * FL_RING_POINTS + i].at = points[i];
    }
    return form->points != NULL;
}

bool fl_join_lofts(fl_form *form, int loft, int other, double distance, fl_arena *scratch,
                   fl_error *err) {
    const fl_loft *own = &form->lofts[loft], *host = &form->lofts[other];
    const int first = host->first * FL_RING_POINTS, count = host->count * FL_RING_POINTS;
    fl_vec3 *points = FL_NEW(scratch, fl_vec3, count, err);
    fl_vec3 *normals = FL_NEW(scratch, fl_vec3, count, err);
    if (!points || !normals)
        return false;
    for (int i = 0; i < count; i++)
        points[i] = form->points[first + i].at;
    fl_loft_normals(&(fl_loft){.count = host->count}, points, normals);
    for (int i = 0; i < own->count * FL_RING_POINTS; i++) {
        fl_form_point *point = &form->points[own->first * FL_RING_POINTS + i];
        double least = INFINITY;
        int nearest = 0;
        for (int k = 0; k < count; k++) {
            const fl_vec3 gap = fl_sub3(point->at, points[k]);
            if (fl_dot3(gap, gap) < least) {
                least = fl_dot3(gap, gap);
                nearest = k;
            }
        }
        const double out = fl_dot3(fl_sub3(point->at, points[nearest]), normals[nearest]);
        point->mate = first + nearest;
        point->melt = 1 - fl_smooth(out, 0, distance);
    }
    return true;
}
