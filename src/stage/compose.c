// A frame's picture: the set, shadows and cast, back to front.
#include "frame/draws.h"
#include "rig/skinning.h"
#include "rig/steer.h"
#include "stage/lighting.h"
#include "stage/stage.h"

#include <stdlib.h>
#include <string.h>

// A layer, the ground or an actor, with what it is sorted by.
struct item {
    double order, z;
    enum { LAYER, GROUND, ACTOR } kind;
    int index;
};

struct composer {
    const fl_scene *scene;
    const fl_frame *frame;
    double presence; // the least that an actor must have to be drawn
    fl_picture *picture;
    fl_arena *arena;
    fl_error *err;
};

static int back_to_front(const void *a, const void *b) {
    const struct item *p = a, *q = b;
    if (p->order != q->order)
        return p->order < q->order ? -1 : 1;
    if (p->z != q->z)
        return p->z > q->z ? -1 : 1;
    return p->kind != q->kind ? (int)p->kind - (int)q->kind : p->index - q->index;
}

static bool add_layer(const struct composer *c, const fl_layer *layer) {
    fl_draw *draw =
        fl_picture_add_image(c->picture, &layer->image, layer->at, layer->size, c->arena, c->err);
    if (draw)
        draw->parallax = layer->parallax;
    return draw != NULL;
}

static bool add_ground(const struct composer *c) {
    const fl_set *set = &c->scene->set;
    if (set->ground_color.a == 0)
        return true;
    const fl_camera camera = c->picture->camera;
    const double half = camera.height * fmax((double)c->scene->width / c->scene->height, 4);
    fl_shape shape = {.closed = true, .fill = set->ground_color};
    fl_vec2 *points = fl_ground_outline(&set->ground, camera.centre.x - half,
                                        camera.centre.x + half, 2, &shape.count, c->arena, c->err);
    if (!points)
        return false;
    double bottom = camera.centre.y - camera.height;
    for (int i = 0; i < shape.count; i++)
        bottom = fmin(bottom, points[i].y);
    points[shape.count] = (fl_vec2){points[shape.count - 1].x, bottom};
    points[shape.count + 1] = (fl_vec2){points[0].x, bottom};
    shape.points = points;
    shape.count += 2;
    return fl_picture_add_shape(c->picture, shape, c->arena, c->err);
}

static bool add_figure(const struct composer *c, int index, bool shadow) {
    const fl_actor_frame *actor = &c->frame->actors[index];
    fl_picture *picture = c->picture;
    if (shadow && !fl_add_shadow(&(fl_lighting){c->frame, picture, c->arena, c->err}, actor))
        return false;
    const int first = picture->draw_count;
    if (!fl_picture_add_actor(picture, c->frame, index, c->arena, c->err))
        return false;
    for (int i = first; i < picture->draw_count; i++) {
        fl_draw *draw = &picture->draws[i];
        if (draw->kind != FL_DRAW_MESH || draw->mesh.image)
            continue;
        const fl_rig *rig = actor->pose->rig;
        if (!c->scene->skip_missing)
            return fl_fail(c->err,
                           "%s: frame %d draws the region \"%s\" (skin %s, slot %s), which the art "
                           "lacks; --skip-missing goes on without it",
                           rig->path, c->frame->index,
                           fl_slot_sprite(actor->pose, draw->slot)->name,
                           rig->skins[fl_slot_shows(actor->pose, draw->slot)->skin].name,
                           rig->slots[draw->slot].name);
        *draw = (fl_draw){.kind = FL_DRAW_SHAPE, .actor = -1, .slot = -1}; // of no points
    }
    return true;
}

static bool is_drawn(const struct composer *c, int index) {
    return !fl_is_hidden(&c->frame->actors[index]) &&
           1 - c->frame->actors[index].faded >= c->presence;
}

// Moves the draws from `from` on, which are a prop's, to just behind the hand that holds it.
static void tuck_in(const struct composer *c, const fl_hold *hold, int first, int from) {
    const fl_actor_frame *holder = &c->frame->actors[hold->holder];
    const fl_rig *rig = holder->pose->rig;
    const fl_arm *arm = &holder->figure->roles.arms[hold->arm];
    const int wrist = fl_arm_wrist(rig, arm);
    fl_draw *draws = c->picture->draws;
    int at = from;
    for (int i = first; i < from; i++) {
        const int bone = draws[i].actor == hold->holder && draws[i].slot >= 0
                             ? rig->slots[draws[i].slot].bone
                             : 0;
        if (fl_bone_descends(rig, bone, wrist < 0 ? arm->hand : wrist)) {
            at = i;
            break;
        }
        at = fl_bone_descends(rig, bone, arm->upper) ? i + 1 : at;
    }
    for (; from < c->picture->draw_count; from++, at++) {
        const fl_draw draw = draws[from];
        memmove(&draws[at + 1], &draws[at], (size_t)(from - at) * sizeof *draws);
        draws[at] = draw;
    }
}

// With the props that it holds.
static bool add_actor(const struct composer *c, int index) {
    const fl_hold *own = fl_hold_at(&c->scene->actors[index], c->frame->time);
    const int first = c->picture->draw_count;
    if (!is_drawn(c, index) || (own && own->holder >= 0))
        return true;
    if (!add_figure(c, index, c->scene->actors[index].shadow))
        return false;
    for (int i = 0; c->scene->actors[index].acts && i < c->scene->actor_count; i++) {
        const fl_hold *hold = fl_hold_at(&c->scene->actors[i], c->frame->time);
        const int from = c->picture->draw_count;
        if (!hold || hold->holder != index || !is_drawn(c, i))
            continue;
        if (!add_figure(c, i, false))
            return false;
        tuck_in(c, hold, first, from);
    }
    return true;
}

bool fl_stage_picture(const fl_stage *stage, fl_camera camera, fl_picture *out, fl_arena *arena,
                      fl_error *err) {
    return fl_stage_picture_of(stage, camera, 0, out, arena, err);
}

bool fl_stage_picture_of(const fl_stage *stage, fl_camera camera, double presence, fl_picture *out,
                         fl_arena *arena, fl_error *err) {
    const fl_scene *scene = stage->shot;
    // Painters keep images by address, and a shot's copy of its set does not last.
    const fl_set *set = scene->set_count ? &scene->sets[scene->set.index] : &scene->set;
    const struct composer c = {scene, &stage->frame, presence, out, arena, err};
    *out = (fl_picture){.background = set->background,
                        .backdrop = set->backdrop.pixels ? &set->backdrop : NULL,
                        .camera = camera};
    struct item *items = FL_NEW(arena, struct item, set->layer_count + scene->actor_count + 1, err);
    if (!items)
        return false;
    int count = 0;
    for (int i = 0; i < set->layer_count; i++)
        items[count++] = (struct item){set->layers[i].order, 0, LAYER, i};
    items[count++] = (struct item){0, INFINITY, GROUND, 0};
    for (int i = 0; i < scene->actor_count; i++)
        items[count++] =
            (struct item){scene->actors[i].order, stage->frame.actors[i].root.z, ACTOR, i};
    qsort(items, (size_t)count, sizeof *items, back_to_front);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        if (items[i].kind == ACTOR)
            ok = add_actor(&c, items[i].index);
        else
            ok = items[i].kind == GROUND ? add_ground(&c)
                                         : add_layer(&c, &set->layers[items[i].index]);
    }
    const fl_lighting lighting = {c.frame, out, arena, err};
    for (int i = 0; ok && i < scene->actor_count; i++)
        ok = !is_drawn(&c, i) ||
             fl_add_glow(&lighting, &c.frame->actors[i], scene->actors[i].prop.glow);
    return ok;
}
