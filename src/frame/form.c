#include "frame/form.h"

void fl_ring_points(const fl_ring *ring, fl_vec3 *out) {
    const fl_mat2 step = fl_rotation(2 * FL_PI / FL_RING_POINTS);
    fl_vec2 turn = {1, 0};
    for (int i = 0; i < FL_RING_POINTS; i++) {
        out[i] = fl_along3(fl_along3(ring->centre, ring->up, turn.x), ring->side, turn.y);
        turn = fl_apply(step, turn);
    }
}

// Squash keeps the volume, about the body's joint.
static fl_vec3 squashed(const fl_shown_form *shown, int bone, fl_vec3 v) {
    if (!shown->form->squashes[bone])
        return v;
    const fl_mat3 *body = &shown->joints[0].m;
    // Along a long body, the same share would carry its ends far from its legs.
    const bool along = shown->form->lengthwise && shown->stretch > 1;
    const double stretch = along ? sqrt(shown->stretch) : shown->stretch, girth = 1 / sqrt(stretch);
    const fl_vec3 axis = along ? body->x : body->y;
    return fl_along3(fl_scale3(v, girth), axis, (stretch - girth) * fl_dot3(v, axis));
}

static fl_hoop carried_by(const fl_shown_form *shown, const fl_ring *ring, int bone) {
    const fl_affine3 *from = &shown->form->drawn[bone], *to = &shown->joints[bone];
    const fl_vec3 body = shown->joints[0].p;
    const fl_growth growth = shown->growths ? shown->growths[bone] : (fl_growth){0};
    fl_vec3 centre = fl_to_world3(to, fl_to_local3(from, ring->centre));
    centre = fl_along3(centre, fl_sub3(centre, shown->joints[growth.about].p), growth.extra);
    const fl_vec3 up = fl_scale3(fl_unapply3(from->m, ring->up), 1 + growth.extra),
                  side = fl_scale3(fl_unapply3(from->m, ring->side), 1 + growth.extra);
    return (fl_hoop){.centre = fl_add3(body, squashed(shown, bone, fl_sub3(centre, body))),
                     .up = squashed(shown, bone, fl_apply3(to->m, up)),
                     .side = squashed(shown, bone, fl_apply3(to->m, side))};
}

// A plain mix would pinch at a bent joint.
static fl_vec3 mix_radius(fl_vec3 a, fl_vec3 b, double share) {
    return fl_scale3(fl_unit_or(fl_mix3(a, b, share), a),
                     fl_lerp(fl_length3(a), fl_length3(b), share));
}

static fl_hoop posed_ring(const fl_shown_form *shown, const fl_ring *ring) {
    const fl_hoop a = carried_by(shown, ring, ring->bones[0]);
    if (ring->share <= 0)
        return a;
    const fl_hoop b = carried_by(shown, ring, ring->bones[1]);
    return (fl_hoop){.centre = fl_mix3(a.centre, b.centre, ring->share),
                     .up = mix_radius(a.up, b.up, ring->share),
                     .side = mix_radius(a.side, b.side, ring->share)};
}

static fl_box hoop_bounds(fl_hoop hoop, double rake, double margin) {
    const fl_vec2 centre = fl_project(hoop.centre, rake), up = fl_project(hoop.up, rake),
                  side = fl_project(hoop.side, rake);
    const fl_vec2 half = {fl_length((fl_vec2){up.x, side.x}) + margin,
                          fl_length((fl_vec2){up.y, side.y}) + margin};
    return (fl_box){fl_sub(centre, half), fl_add(centre, half)};
}

fl_box fl_form_bounds(const fl_shown_form *shown, double rake) {
    fl_box box = fl_box_empty();
    for (int r = 0; r < shown->form->ring_count; r++)
        box = fl_box_union(box, hoop_bounds(posed_ring(shown, &shown->form->rings[r]), rake, 0));
    return box;
}

fl_box fl_solid_bounds(const fl_solid *solid, double line) {
    fl_box box = fl_box_empty();
    for (int l = 0; l < solid->form->loft_count; l++) {
        const fl_loft *loft = &solid->form->lofts[l];
        const double margin = 2 * fmax(loft->line, line);
        for (int r = loft->first;
             (!solid->shown || solid->shown[l]) && r < loft->first + loft->count; r++)
            box = fl_box_union(box, hoop_bounds(solid->hoops[r], solid->rake, margin));
    }
    return box;
}

void fl_loft_normals(const fl_loft *loft, const fl_vec3 *points, fl_vec3 *normals) {
    enum { N = FL_RING_POINTS };
    const int last = loft->first + loft->count - 1;
    for (int r = loft->first; r <= last; r++) {
        const fl_vec3 *before = points + N * fl_maxi(r - 1, loft->first), *own = points + N * r,
                      *after = points + N * fl_mini(r + 1, last);
        for (int i = 0; i < N; i++) {
            const fl_vec3 round = fl_sub3(own[(i + 1) % N], own[(i + N - 1) % N]);
            const fl_vec3 along = fl_sub3(after[i], before[i]);
            normals[N * r + i] =
                fl_unit_or(fl_cross3(fl_unit_or(round, round), along), (fl_vec3){0, 1, 0});
        }
    }
}

static double dimming_of(const fl_shown_form *shown, const fl_loft *loft) {
    if (loft->root < 0)
        return 0;
    const double out = shown->form->drawn[loft->root].p.z;
    return out == 0 ? 0 : fl_smooth(fl_sign(out) * shown->joints[loft->carrier].m.z.z, 0.1, 0.9);
}

bool fl_form_project(const fl_shown_form *shown, double rake, fl_solid *out, fl_arena *arena,
                     fl_error *err) {
    const fl_form *form = shown->form;
    fl_hoop *hoops = FL_NEW(arena, fl_hoop, form->ring_count, err);
    double *dimming = FL_NEW(arena, double, form->loft_count, err);
    if (!hoops || !dimming)
        return false;
    for (int r = 0; r < form->ring_count; r++)
        hoops[r] = posed_ring(shown, &form->rings[r]);
    for (int i = 0; i < form->loft_count; i++)
        dimming[i] = dimming_of(shown, &form->lofts[i]);
    *out = (fl_solid){form, hoops, dimming, NULL, rake, shown->shut, shown->face};
    return true;
}
