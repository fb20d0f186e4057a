#include "load/prop.h"

#include "load/acts.h"
#include "media/image.h"

// Its size in pixels.
static fl_vec2 measure(fl_json field) {
    const char *path = fl_as_path(field);
    int width = 1, height = 1;
    if (path && !fl_image_size(path, &width, &height, field.loader->err))
        fl_error_prefix(field.loader->err, "%s", fl_json_where(field));
    return (fl_vec2){width, height};
}

// The root is at the middle of the image's lower edge.
static json_t *spell_prop(const char *name, fl_vec2 size) {
    return json_pack("{s{ss} s[{ss}] s[{ss ss ss}] s[{ss s{s{s{ss sf sf sf}}}}]}", "skeleton",
                     "spine", "4.2.00", "bones", "name", "root", "slots", "name", "image", "bone",
                     "root", "attachment", "image", "skins", "name", "default", "attachments",
                     "image", "image", "path", name, "y", size.y / 2, "width", size.x, "height",
                     size.y);
}

const fl_kit *fl_read_prop_kit(fl_loader *loader, const fl_casting *casting) {
    const char *others[] = {"skeleton", "parts", "atlas", "clips"};
    const fl_json field = fl_casting_get(casting, "image");
    for (int i = 0; i < FL_COUNT(others); i++)
        if (fl_given(fl_casting_get(casting, others[i])))
            fl_json_error(fl_casting_get(casting, others[i]),
                          "a prop, which has an \"image\", takes none");
    const fl_vec2 pixels = measure(field);
    const double height = fl_as_positive(fl_casting_get(casting, "height"), pixels.y);
    const char *path = fl_as_path(field);
    fl_kit *kit = FL_LOAD(loader, fl_kit, 1);
    if (!path || !kit || !(kit->atlas = FL_LOAD(loader, fl_atlas, 1)) || !fl_loader_ok(loader))
        return NULL;
    const char *name = fl_arena_text(loader->arena, fl_path_name(path), loader->err);
    kit->atlas->path = fl_path_folder(loader->arena, path, loader->err);
    if (!name || !kit->atlas->path)
        return NULL;
    const fl_json root = {spell_prop(name, fl_scale(pixels, height / pixels.y)), loader,
                          .file = field.file};
    if (!fl_loader_keep(loader, root.value) || !fl_read_skeleton(&root, &kit->rig, &kit->library) ||
        !fl_finish_rig(loader, &kit->rig, &kit->library) ||
        !fl_add_loose_image(loader, kit->atlas, name))
        return NULL;
    fl_bind_art(&kit->rig, kit->atlas);
    return kit;
}

static fl_glow read_glow(fl_json field, double height) {
    if (!fl_given(field) || !FL_ALLOW(&field, "color", "radius"))
        return (fl_glow){0};
    return (fl_glow){fl_as_color(fl_get(&field, "color"), (fl_color){1, 0.6, 0.2, 0.25}),
                     fl_as_positive(fl_get(&field, "radius"), 3 * height)};
}

bool fl_read_prop(const fl_casting *casting, fl_actor *actor) {
    const char *fields[] = {FL_PROP_FIELDS};
    const fl_json image = fl_casting_get(casting, "image"), field = fl_casting_get(casting, "grip");
    for (int i = 0; !fl_given(image) && i < FL_COUNT(fields); i++)
        if (fl_given(fl_casting_get(casting, fields[i])))
            return fl_json_fail(fl_casting_get(casting, fields[i]),
                                "this is for a prop, with an \"image\"");
    if (!fl_given(image))
        return true;
    // In shares of the image from its top left, or in its pixels.
    const fl_vec2 pixels = measure(image), size = actor->figure.extent;
    fl_vec2 grip = fl_as_pair(field, (fl_vec2){0.5, 0.5});
    if (grip.x > 1 || grip.y > 1)
        grip = (fl_vec2){grip.x / pixels.x, grip.y / pixels.y};
    if (fmin(grip.x, grip.y) < 0 || fmax(grip.x, grip.y) > 1)
        return fl_json_fail(field,
                            "expected a point in the image, from its top left: in shares up to 1, "
                            "or in its %gx%g pixels",
                            pixels.x, pixels.y);
    actor->prop =
        (fl_prop){true,
                  {fl_sign(actor->scale.x) * (grip.x - 0.5) * size.x, (1 - grip.y) * size.y},
                  fl_as_bool(fl_casting_get(casting, "swing"), false),
                  .holder = -1,
                  .glow = read_glow(fl_casting_get(casting, "glow"), actor->figure.height)};
    actor->build.head = (fl_vec2){fl_sign(actor->scale.x) * actor->prop.grip.x, actor->prop.grip.y};
    actor->facing = 1;
    return fl_json_ok(&field);
}

fl_vec3 fl_read_prop_place(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor,
                           fl_vec3 fallback) {
    const fl_json at = fl_casting_get(casting, "at");
    const char *name = json_string_value(at.value);
    fl_prop *prop = &actor->prop;
    prop->holder = name ? fl_names_find(fl_actor_names(reader->scene), name) : -1;
    if (prop->holder < 0) {
        const fl_vec3 point = fl_as_point(reader, at, fallback);
        return fl_as_bool(fl_casting_get(casting, "hang"), false)
                   ? fl_sub3(point, fl_with_z(prop->grip, 0))
                   : point;
    }
    fl_actor *holder = &reader->scene->actors[prop->holder];
    if (holder->build.arm_count == 0)
        fl_json_error(at, "\"%s\" has no \"arms\" among its roles to hold it with", name);
    holder->acts = true;
    prop->arm = fl_as_arm(fl_casting_get(casting, "hand"), holder);
    return fallback;
}
