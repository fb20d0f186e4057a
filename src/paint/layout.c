#include "paint/layout.h"

#include "paint/hash.h"

typedef struct job {
    fl_textures *textures;
    fl_lettering *lettering;
    fl_arena *arena;
    fl_plan *plan;
    fl_error *err;
    fl_view view; // of the draw in hand
    // The last mask used, the view that it was seen in, and what it became.
    const fl_mask *mask;
    uint64_t mask_view;
    const fl_stencil *stencil;
} job;

static const fl_vec2 quad_uvs[] = {{0, 1}, {0, 0}, {1, 0}, {1, 1}};
static const uint16_t quad_triangles[] = {0, 1, 2, 0, 2, 3};

// From 0 to 1; NaN is 0.
static double unit(double value) {
    return value > 0 ? fl_clamp(value, 0, 1) : 0;
}

static int16_t level(double value, int full) {
    return (int16_t)((int)(value * 2 * full + 1) / 2);
}

static uint32_t premultiplied(fl_color color) {
    const double channels[] = {color.b, color.g, color.r, 1};
    uint32_t pixel = 0;
    for (int c = 0; c < 4; c++)
        pixel |= (uint32_t)level(unit(channels[c]) * unit(color.a), 255) << 8 * c;
    return pixel;
}

static fl_view frame_view(const fl_plan *plan) {
    return (fl_view){{0, 0}, {plan->width, -plan->height}, {0, plan->height}};
}

static fl_view camera_view(const fl_plan *plan, const fl_camera *camera, double parallax) {
    const double scale = plan->height / camera->height;
    return (fl_view){fl_scale(camera->centre, parallax),
                     {scale, -scale},
                     {plan->width / 2.0, plan->height / 2.0}};
}

static const fl_vec2 *project(job *work, const fl_vec2 *points, int count) {
    fl_vec2 *pixels = FL_NEW(work->arena, fl_vec2, count, work->err);
    for (int i = 0; pixels && i < count; i++)
        pixels[i] = fl_view_point(&work->view, points[i]);
    return pixels;
}

static bool project_outline(job *work, fl_outline *outline) {
    outline->points = project(work, outline->points, outline->count);
    return outline->points && fl_outline_guard(work->arena, outline, work->err);
}

static uint64_t hash_points(uint64_t hash, const fl_vec2 *points, int count) {
    return fl_hash_bytes(hash, points, (size_t)count * sizeof *points);
}

static const fl_stencil *stencil_of(job *work, const fl_mask *mask) {
    const uint64_t view = fl_hash_bytes(0, &work->view, sizeof work->view);
    if (mask == work->mask && view == work->mask_view)
        return work->stencil;
    fl_outline polygon = {mask->points, mask->count, true};
    if (!project_outline(work, &polygon))
        return NULL;
    work->mask = mask;
    work->mask_view = view;
    return work->stencil = fl_stencil_make(work->arena, &polygon, mask->inverse, work->plan->width,
                                           work->plan->height, work->err);
}

static void gather(const fl_vec2 *vertices, const uint16_t *indices, fl_vec2 out[3]) {
    for (int i = 0; i < 3; i++)
        out[i] = vertices[indices[i]];
}

static double area(const fl_vec2 *vertices, const fl_mesh *mesh) {
    double sum = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        fl_vec2 c[3];
        gather(vertices, mesh->triangles + 3 * i, c);
        sum += fabs(fl_cross(fl_sub(c[1], c[0]), fl_sub(c[2], c[0])));
    }
    return sum;
}

// One level for the whole mesh, so that its triangles match. It leans to the sharper: a pixel
// spans 0.84 to 1.68 of the level's texels.
static int mip_level(const fl_mesh *mesh, const fl_vec2 *pixels) {
    if (mesh->image->filter != FL_FILTER_MIPMAP)
        return 0;
    const double texels = area(mesh->uvs, mesh) * mesh->image->width * mesh->image->height;
    const double ratio = texels / area(pixels, mesh);
    return ratio > 1 ? (int)fmin(log2(ratio) / 2 + 0.25, 16) : 0;
}

static fl_shader tints_of(const fl_mesh *mesh) {
    const double light[] = {mesh->light.b, mesh->light.g, mesh->light.r, 1};
    const double dark[] = {mesh->dark.b, mesh->dark.g, mesh->dark.r, 0};
    fl_shader shader = {.blend = mesh->blend};
    for (int c = 0; c < 4; c++) {
        shader.light[c] = level(unit(light[c]) * unit(mesh->light.a), 256);
        shader.dark[c] = level(unit(dark[c]) * unit(mesh->light.a), 256);
    }
    return shader;
}

static uint64_t hash_mesh(const fl_item *item, const fl_mesh *mesh, const fl_vec2 *pixels) {
    const fl_shader *shader = &item->shader;
    uint64_t hash = fl_hash_word(item->stencil ? item->stencil->hash : 0, shader->blend);
    hash = fl_hash_word(hash, (uintptr_t)shader->texture);
    hash = fl_hash_bytes(hash, shader->light, sizeof shader->light);
    hash = fl_hash_bytes(hash, shader->dark, sizeof shader->dark);
    hash =
        hash_points(hash_points(hash, pixels, mesh->vertex_count), mesh->uvs, mesh->vertex_count);
    return fl_hash_bytes(hash, mesh->triangles, (size_t)mesh->triangle_count * sizeof(uint16_t[3]));
}

// `part` is the whole triangle, or a piece of it that lies within the guard square.
static bool add_part(job *work, const fl_vec2 part[3], const fl_vec2 whole[3], const fl_vec2 uvs[3],
                     const fl_texture *texture) {
    fl_triangle triangle;
    return !fl_triangle_place(&triangle, part, work->plan->width, work->plan->height) ||
           !fl_triangle_map(&triangle, whole, uvs, texture) ||
           fl_plan_add_triangle(work->plan, &triangle, work->err);
}

static bool add_triangle(job *work, const fl_vec2 corners[3], const fl_vec2 uvs[3],
                         const fl_texture *texture) {
    if (fl_point_is_guarded(corners[0]) && fl_point_is_guarded(corners[1]) &&
        fl_point_is_guarded(corners[2]))
        return add_part(work, corners, corners, uvs, texture);
    fl_outline cut = {corners, 3, true};
    if (!fl_outline_guard(work->arena, &cut, work->err))
        return false;
    for (int i = 2; i < cut.count; i++) {
        const fl_vec2 part[] = {cut.points[0], cut.points[i - 1], cut.points[i]};
        if (!add_part(work, part, corners, uvs, texture))
            return false;
    }
    return true;
}

static bool is_parallelogram(const fl_vec2 c[4], double tolerance) {
    return fl_distance(fl_add(c[0], c[2]), fl_add(c[1], c[3])) < tolerance;
}

// A plain image is two triangles that map it alike. As one shape, its rows are twice as long, and
// no diagonal crosses the cells that it covers.
static bool join_halves(const job *work, const fl_mesh *mesh, const fl_vec2 *pixels,
                        const fl_texture *texture, fl_triangle *out) {
    if (mesh->triangle_count != 2)
        return false;
    const uint16_t *t = mesh->triangles;
    const int last = t[3] == t[0] && t[4] == t[2] ? t[5] : t[3] == t[2] && t[5] == t[0] ? t[4] : -1;
    if (last < 0)
        return false;
    fl_vec2 corners[4] = {[3] = pixels[last]}, uvs[4] = {[3] = mesh->uvs[last]};
    gather(pixels, t, corners);
    gather(mesh->uvs, t, uvs);
    for (int i = 0; i < 4; i++)
        if (!fl_point_is_guarded(corners[i]))
            return false;
    return is_parallelogram(corners, 1e-6) && is_parallelogram(uvs, 1e-9) &&
           fl_parallelogram_place(out, corners, work->plan->width, work->plan->height) &&
           fl_triangle_map(out, corners, uvs, texture);
}

static bool add_mesh(job *work, const fl_mesh *mesh) {
    fl_item item = {.kind = FL_ITEM_MESH, .shader = tints_of(mesh)};
    if (item.shader.light[3] == 0)
        return true;
    const fl_vec2 *pixels = project(work, mesh->positions, mesh->vertex_count);
    if (!pixels || (mesh->mask && !(item.stencil = stencil_of(work, mesh->mask))))
        return false;
    item.shader.texture =
        fl_textures_get(work->textures, mesh->image, mip_level(mesh, pixels), work->err);
    item.hash = hash_mesh(&item, mesh, pixels);
    if (!item.shader.texture || !fl_plan_add_item(work->plan, &item, work->err))
        return false;
    fl_triangle whole;
    if (join_halves(work, mesh, pixels, item.shader.texture, &whole))
        return fl_plan_add_triangle(work->plan, &whole, work->err);
    for (int i = 0; i < mesh->triangle_count; i++) {
        fl_vec2 corners[3], uvs[3];
        gather(pixels, mesh->triangles + 3 * i, corners);
        gather(mesh->uvs, mesh->triangles + 3 * i, uvs);
        if (!add_triangle(work, corners, uvs, item.shader.texture))
            return false;
    }
    return true;
}

// The corners run from the image's bottom left to its top left, top right and bottom right.
static bool add_quad(job *work, const fl_image *image, const fl_vec2 corners[4], fl_color tint,
                     fl_blend blend) {
    return add_mesh(work, &(fl_mesh){.image = image,
                                     .positions = corners,
                                     .uvs = quad_uvs,
                                     .triangles = quad_triangles,
                                     .vertex_count = 4,
                                     .triangle_count = 2,
                                     .light = tint,
                                     .blend = blend});
}

static bool add_backdrop(job *work, const fl_image *backdrop) {
    static const fl_vec2 frame[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    work->view = frame_view(work->plan);
    return add_quad(work, backdrop, frame, (fl_color){1, 1, 1, 1}, FL_BLEND_NORMAL);
}

static bool add_blot(job *work, const fl_blot *blot) {
    fl_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        const fl_vec2 offset = {(2 * quad_uvs[i].x - 1) * blot->radius.x,
                                (1 - 2 * quad_uvs[i].y) * blot->radius.y};
        corners[i] = fl_add(blot->centre, fl_rotate(offset, blot->angle));
    }
    return add_quad(work, fl_textures_blot(work->textures), corners, blot->color, blot->blend);
}

static bool add_shape(job *work, const fl_shape *shape) {
    fl_plan *plan = work->plan;
    fl_outline outline = {shape->points, shape->count, shape->closed};
    if (!project_outline(work, &outline))
        return false;
    const double pen = shape->stroke.a > 0 ? unit(shape->width / 2) * 2 * plan->height : 0;
    fl_item item = {
        .kind = FL_ITEM_SHAPE,
        .shape = {outline.points, outline.count, shape->closed, shape->fill, shape->stroke, pen}};
    item.hash = fl_hash_bytes(shape->closed, &pen, sizeof pen);
    item.hash = fl_hash_bytes(item.hash, &shape->fill, sizeof shape->fill);
    item.hash = fl_hash_bytes(item.hash, &shape->stroke, sizeof shape->stroke);
    item.hash = hash_points(item.hash, outline.points, outline.count);
    const fl_rect bounds = fl_outline_bounds(&outline, pen / 2 + 1, plan->width, plan->height);
    return fl_plan_add_item(plan, &item, work->err) && fl_plan_add_bounds(plan, bounds, work->err);
}

static bool add_text(job *work, const fl_text *text) {
    fl_plan *plan = work->plan;
    fl_item item = {.kind = FL_ITEM_SPRITE};
    if (!fl_lettering_set(work->lettering, text, fl_view_point(&work->view, text->at), plan->width,
                          plan->height, &item.sprite, work->err))
        return false;
    item.hash = item.sprite.hash;
    return fl_plan_add_item(plan, &item, work->err) &&
           fl_plan_add_bounds(plan, item.sprite.bounds, work->err);
}

static bool add_solid(job *work, const fl_solid *solid) {
    fl_plan *plan = work->plan;
    fl_item item = {.kind = FL_ITEM_RELIEF};
    if (!fl_kernels_best()->make_relief(&item.relief, solid, &work->view, plan->width, plan->height,
                                        work->arena, work->err))
        return false;
    item.hash = item.relief.hash;
    return fl_plan_add_item(plan, &item, work->err) &&
           fl_plan_add_bounds(plan, item.relief.bounds, work->err);
}

static bool add_draw(job *work, const fl_camera *camera, const fl_draw *draw) {
    work->view =
        draw->fixed ? frame_view(work->plan) : camera_view(work->plan, camera, draw->parallax);
    switch (draw->kind) {
    case FL_DRAW_SHAPE:
        return add_shape(work, &draw->shape);
    case FL_DRAW_BLOT:
        return add_blot(work, &draw->blot);
    case FL_DRAW_SOLID:
        return add_solid(work, &draw->solid);
    case FL_DRAW_TEXT:
        return add_text(work, &draw->text);
    default:
        return add_mesh(work, &draw->mesh);
    }
}

bool fl_layout_picture(const fl_picture *picture, fl_textures *textures, fl_lettering *lettering,
                       fl_arena *arena, fl_plan *plan, fl_error *err) {
    job work = {
        .textures = textures, .lettering = lettering, .arena = arena, .plan = plan, .err = err};
    fl_lettering_sweep(lettering);
    fl_plan_begin(plan, premultiplied(picture->background));
    bool ok = !picture->backdrop || add_backdrop(&work, picture->backdrop);
    for (int i = 0; ok && i < picture->draw_count; i++)
        ok = add_draw(&work, &picture->camera, &picture->draws[i]);
    fl_plan_end(plan);
    return ok;
}
