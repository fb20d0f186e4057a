#include "frame/draws.h"

#include "rig/skinning.h"

#include <stdlib.h>

fl_draw *fl_picture_add(fl_picture *picture, fl_draw_kind kind, fl_arena *arena, fl_error *err) {
    fl_draw *draw = FL_APPEND(arena, picture->draws, picture->draw_count, err);
    if (draw)
        *draw = (fl_draw){.kind = kind, .parallax = 1, .actor = -1, .slot = -1};
    return draw;
}

bool fl_picture_add_shape(fl_picture *picture, fl_shape shape, fl_arena *arena, fl_error *err) {
    shape.points =
        fl_arena_copy(arena, shape.points, (size_t)shape.count, sizeof *shape.points, err);
    fl_draw *draw = shape.points ? fl_picture_add(picture, FL_DRAW_SHAPE, arena, err) : NULL;
    if (draw)
        draw->shape = shape;
    return draw != NULL;
}

fl_draw *fl_picture_add_image(fl_picture *picture, const fl_image *image, fl_vec2 centre,
                              fl_vec2 size, fl_arena *arena, fl_error *err) {
    static const fl_vec2 uvs[] = {{0, 1}, {0, 0}, {1, 0}, {1, 1}};
    static const uint16_t triangles[] = {0, 1, 2, 2, 3, 0};
    fl_vec2 *corners = FL_NEW(arena, fl_vec2, 4, err);
    fl_draw *draw = corners ? fl_picture_add(picture, FL_DRAW_MESH, arena, err) : NULL;
    if (!draw)
        return NULL;
    for (int i = 0; i < 4; i++)
        corners[i] =
            fl_add(centre, (fl_vec2){(uvs[i].x - 0.5) * size.x, (0.5 - uvs[i].y) * size.y});
    draw->mesh = (fl_mesh){.image = image,
                           .positions = corners,
                           .uvs = uvs,
                           .triangles = triangles,
                           .vertex_count = 4,
                           .triangle_count = 2,
                           .light = {1, 1, 1, 1}};
    return draw;
}

static int left_to_right(const void *a, const void *b) {
    const fl_vec2 *p = a, *q = b;
    return p->x != q->x ? (p->x > q->x) - (p->x < q->x) : (p->y > q->y) - (p->y < q->y);
}

// Andrew's monotone chain. `hull` needs room for twice the points, which get sorted.
static int convex_hull(fl_vec2 *points, int count, fl_vec2 *hull) {
    qsort(points, (size_t)count, sizeof *points, left_to_right);
    int size = 0;
    for (int side = 0; side < 2; side++) {
        const int base = size;
        for (int i = 0; i < count; i++) {
            const fl_vec2 next = points[side ? count - 1 - i : i];
            while (size >= base + 2 && fl_cross(fl_sub(hull[size - 1], hull[size - 2]),
                                                fl_sub(next, hull[size - 1])) <= 0)
                size--;
            hull[size++] = next;
        }
        size--;
    }
    return size;
}

static const fl_mask *open_mask(const fl_pose *pose, int slot, const fl_attachment *clipping,
                                fl_arena *arena, fl_error *err) {
    const int count = clipping->vertices.count;
    fl_mask *mask = FL_NEW(arena, fl_mask, 1, err);
    fl_vec2 *points = FL_NEW(arena, fl_vec2, 3 * count, err);
    if (!mask || !points)
        return NULL;
    fl_skin_vertices(pose, slot, points);
    *mask = (fl_mask){points, count, clipping->inverse};
    if (clipping->convex || clipping->inverse)
        *mask = (fl_mask){points + count, convex_hull(points, count, points + count),
                          clipping->inverse};
    return mask;
}

static bool add_slot(fl_picture *picture, const fl_pose *pose, int actor, int slot,
                     const fl_mask *mask, fl_arena *arena, fl_error *err) {
    const fl_attachment *attachment = fl_slot_shows(pose, slot);
    if (!attachment || !fl_attachment_draws(attachment) || fl_slot_light(pose, slot).a <= 0)
        return true;
    const fl_sprite *sprite = fl_slot_sprite(pose, slot);
    fl_vec2 *positions = FL_NEW(arena, fl_vec2, fl_vertex_count(attachment), err);
    fl_draw *draw = positions ? fl_picture_add(picture, FL_DRAW_MESH, arena, err) : NULL;
    if (!draw)
        return false;
    fl_skin_vertices(pose, slot, positions);
    draw->actor = actor;
    draw->slot = slot;
    draw->mesh = (fl_mesh){
        .image = sprite->uvs ? &sprite->region->page->image : NULL,
        .positions = positions,
        .uvs = sprite->uvs,
        .triangles = attachment->triangles,
        .vertex_count = fl_vertex_count(attachment),
        .triangle_count = attachment->triangle_count,
        .light = fl_slot_light(pose, slot),
        .dark = fl_slot_dark(pose, slot),
        .blend = pose->rig->slots[slot].blend,
        .mask = mask,
    };
    return true;
}

bool fl_picture_add_pose(fl_picture *picture, const fl_pose *pose, int actor, fl_arena *arena,
                         fl_error *err) {
    const fl_mask *mask = NULL;
    int end = -1;
    for (int i = 0; i < pose->rig->slot_count; i++) {
        const int slot = pose->state.order[i];
        const fl_attachment *shown = fl_slot_shows(pose, slot);
        if (!shown || shown->kind != FL_ATTACH_CLIPPING) {
            if (!add_slot(picture, pose, actor, slot, mask, arena, err))
                return false;
            mask = slot == end ? NULL : mask;
            continue;
        }
        // Ranges do not nest. From 4.3, though, one may begin on the slot where the last ends.
        const bool free = !mask || (slot == end && pose->rig->dialect >= FL_SPINE_43);
        if (!free || shown->vertices.count < 3)
            continue;
        mask = open_mask(pose, slot, shown, arena, err);
        end = shown->end_slot;
        if (!mask)
            return false;
    }
    return true;
}

static bool raise_points(const fl_vec2 **points, int count, double by, fl_arena *arena,
                         fl_error *err) {
    fl_vec2 *raised = FL_NEW(arena, fl_vec2, count, err);
    for (int i = 0; raised && i < count; i++)
        raised[i] = fl_add((*points)[i], (fl_vec2){0, by});
    *points = raised;
    return raised != NULL;
}

// Raises the meshes from `first` on, with the masks that they share.
static bool raise_meshes(fl_picture *picture, int first, double by, fl_arena *arena,
                         fl_error *err) {
    const fl_mask *last = NULL;
    fl_mask *raised = NULL;
    for (int i = first; by != 0 && i < picture->draw_count; i++) {
        fl_mesh *mesh = &picture->draws[i].mesh;
        if (!raise_points(&mesh->positions, mesh->vertex_count, by, arena, err))
            return false;
        if (mesh->mask && mesh->mask != last) {
            last = mesh->mask;
            raised = fl_arena_copy(arena, last, 1, sizeof *last, err);
            if (!raised || !raise_points(&raised->points, raised->count, by, arena, err))
                return false;
        }
        mesh->mask = mesh->mask ? raised : NULL;
    }
    return true;
}

bool fl_picture_add_actor(fl_picture *picture, const fl_frame *frame, int actor, fl_arena *arena,
                          fl_error *err) {
    const fl_actor_frame *own = &frame->actors[actor];
    const int first = picture->draw_count;
    if (!own->shape)
        return fl_picture_add_pose(picture, own->pose, actor, arena, err) &&
               raise_meshes(picture, first, frame->rake * own->root.z, arena, err);
    fl_draw *draw = fl_picture_add(picture, FL_DRAW_SOLID, arena, err);
    if (draw)
        draw->actor = actor;
    return draw && fl_form_project(own->shape, frame->rake, &draw->solid, arena, err);
}

bool fl_actor_bounds(const fl_frame *frame, int actor, fl_box *out, fl_arena *scratch,
                     fl_error *err) {
    const fl_actor_frame *own = &frame->actors[actor];
    if (own->shape) {
        *out = fl_form_bounds(own->shape, frame->rake);
        return true;
    }
    const bool ok = fl_pose_bounds(own->pose, out, scratch, err);
    out->min.y += frame->rake * own->root.z;
    out->max.y += frame->rake * own->root.z;
    return ok;
}

static fl_box box_around(const fl_vec2 *points, int count) {
    fl_box box = fl_box_empty();
    for (int i = 0; i < count; i++)
        if (isfinite(points[i].x + points[i].y))
            box = fl_box_add(box, points[i]);
    return box;
}

bool fl_pose_bounds(const fl_pose *pose, fl_box *out, fl_arena *scratch, fl_error *err) {
    fl_arena_reset(scratch);
    fl_picture picture = {0};
    *out = fl_box_empty();
    if (!fl_picture_add_pose(&picture, pose, 0, scratch, err))
        return false;
    for (int i = 0; i < picture.draw_count; i++) {
        const fl_mesh *mesh = &picture.draws[i].mesh;
        fl_box box = box_around(mesh->positions, mesh->vertex_count);
        if (mesh->mask && !mesh->mask->inverse) {
            const fl_box window = box_around(mesh->mask->points, mesh->mask->count);
            box = (fl_box){{fmax(box.min.x, window.min.x), fmax(box.min.y, window.min.y)},
                           {fmin(box.max.x, window.max.x), fmin(box.max.y, window.max.y)}};
        }
        if (box.min.x < box.max.x && box.min.y < box.max.y)
            *out = fl_box_union(*out, box);
    }
    return true;
}

fl_box fl_bone_bounds(const fl_pose *pose) {
    fl_box box = fl_box_empty();
    for (int b = 0; b < pose->rig->bone_count; b++) {
        const fl_vec2 ends[] = {pose->world[b].p, fl_pose_tip(pose, b)};
        if (pose->outfit->bone_active[b])
            box = fl_box_union(box, box_around(ends, 2));
    }
    return box;
}
