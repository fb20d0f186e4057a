#include "stage/lighting.h"

#include "frame/draws.h"

static bool put_blot(const fl_lighting *c, fl_blot blot) {
    fl_draw *draw = fl_picture_add(c->picture, FL_DRAW_BLOT, c->arena, c->err);
    if (draw)
        draw->blot = blot;
    return draw != NULL;
}

// A soft patch on the ground under the span from `left` to `right`, at most `thickness` each way.
// It lies mostly behind its caster, which would otherwise seem to hover over it.
static bool add_blot(const fl_lighting *c, double left, double right, double depth, double strength,
                     double thickness) {
    const fl_ground *ground = c->frame->ground;
    const double x = (left + right) / 2, radius = (right - left) / 2;
    const double rise =
        fl_ground_mean(ground, right, radius) - fl_ground_mean(ground, left, radius);
    const double across = fmin(0.25 * radius, thickness);
    return put_blot(c, (fl_blot){.centre = {x, fl_ground_at(ground, x) + depth + 0.15 * across},
                                 .radius = {radius, across},
                                 .angle = atan2(rise, right - left),
                                 .color = {0.1, 0.06, 0.16, strength}});
}

// One broad shadow under the body, a tighter one under each foot that is near the ground, and a
// dark seam where it touches.
static bool add_shadow(const fl_lighting *c, const fl_actor_frame *actor) {
    const fl_roles *roles = &actor->figure->roles;
    const double height = actor->figure->height, far = c->frame->rake * actor->root.z;
    fl_box all = fl_box_add(fl_box_empty(), fl_xy(actor->root));
    for (int i = 0; i < roles->leg_count; i++) {
        fl_box foot = fl_box_empty();
        double gap = INFINITY;
        for (int p = 0; p < roles->legs[i].sole_count; p++) {
            const fl_vec2 at = fl_sole_at(actor->pose->world, &roles->legs[i].sole[p]);
            foot = fl_box_add(foot, at);
            gap = fmin(gap, fl_height_above(c->frame, &actor->feet[i], at));
        }
        all = fl_box_add(fl_box_union(all, foot), actor->pose->world[roles->legs[i].upper].p);
        const double depth = far + actor->feet[i].depth;
        if (!add_blot(c, foot.min.x - 0.05 * height, foot.max.x + 0.05 * height, depth,
                      0.45 * (1 - fl_smooth(gap, 0, 0.08 * height)), 0.06 * height) ||
            !add_blot(c, foot.min.x - 0.04 * height, foot.max.x + 0.04 * height, depth,
                      0.85 * (1 - fl_smooth(gap, 0, 0.025 * height)), 0.009 * height))
            return false;
    }
    const double lift = actor->root.y - fl_ground_at(c->frame->ground, actor->root.x);
    return add_blot(c, all.min.x - 0.2 * height, all.max.x + 0.2 * height, far,
                    0.38 * (1 - fl_smooth(lift, 0, 1.5 * height)), 0.06 * height);
}

// A round patch that lies on the ground under a point, and fades as that rises past `fade`.
static bool add_pool(const fl_lighting *c, fl_vec3 at, double radius, double strength,
                     double fade) {
    const fl_ground *ground = c->frame->ground;
    // What is well above a step crosses it gradually.
    const double above = fl_clamp(at.y - fl_ground_at(ground, at.x), radius / 100, radius / 2);
    const double floor = fl_ground_mean(ground, at.x, above), rake = c->frame->rake;
    const double rise = fl_ground_mean(ground, at.x + radius, radius) -
                        fl_ground_mean(ground, at.x - radius, radius);
    return put_blot(c, (fl_blot){.centre = fl_project((fl_vec3){at.x, floor, at.z}, rake),
                                 .radius = {radius, radius * fmax(rake, 0.15)},
                                 .angle = atan(fl_clamp(rise / (2 * radius), -0.3, 0.3)),
                                 .color = {0.16, 0.08, 0.28,
                                           strength * (1 - fl_smooth(at.y - floor, 0, fade))}});
}

// A creature's lies under each foot and knee and under its head, so it turns as the creature does.
static bool add_pools(const fl_lighting *c, const fl_actor_frame *actor) {
    const fl_roles *roles = &actor->figure->roles;
    const double height = actor->figure->height;
    bool ok = add_pool(c, fl_joint_at(actor, roles->hips), 0.48 * height, 0.3, 2.5 * height) &&
              (roles->head < 0 ||
               add_pool(c, fl_joint_at(actor, roles->head), 0.3 * height, 0.16, 2.5 * height));
    for (int i = 0; ok && i < roles->leg_count; i++) {
        const fl_leg *leg = &roles->legs[i];
        const fl_vec3 foot =
            fl_mix3(fl_joint_at(actor, leg->foot), fl_tip_at(actor, leg->foot), 0.5);
        ok = add_pool(c, fl_joint_at(actor, leg->lower), 0.36 * height,
                      0.9 / (roles->leg_count + 4), 2.5 * height) &&
             add_pool(c, foot, 0.11 * height + fl_bone_length(actor, leg->foot) / 2, 0.5,
                      0.25 * height);
    }
    return ok;
}

bool fl_add_shadow(const fl_lighting *c, const fl_actor_frame *actor) {
    return (actor->shape ? add_pools : add_shadow)(c, actor);
}

// A disc round the middle of its image, and a pool on the ground as far as that reaches.
bool fl_add_glow(const fl_lighting *c, const fl_actor_frame *actor, fl_glow glow) {
    if (glow.radius == 0)
        return true;
    const fl_affine *root = actor->pose->world;
    const fl_vec2 up = fl_polar(actor->figure->height / 2, fl_angle(root->m.y));
    const fl_vec2 middle = fl_add(root->p, up);
    const double floor = fl_ground_mean(c->frame->ground, middle.x, glow.radius / 2) +
                         c->frame->rake * actor->root.z;
    fl_blot blots[] = {
        {middle, {glow.radius, glow.radius}, 0, glow.color, FL_BLEND_ADDITIVE},
        {{middle.x, floor}, {glow.radius, glow.radius / 6}, 0, glow.color, FL_BLEND_ADDITIVE}};
    blots[1].color.a *= 1 - fl_smooth(fabs(middle.y - floor), 0, 2 * glow.radius);
    return put_blot(c, blots[0]) && put_blot(c, blots[1]);
}
