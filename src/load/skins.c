// A skeleton's skins and their attachments.
#include "core/limits.h"
#include "load/spine.h"
#include "rig/angles.h"

#include <string.h>

static void read_weighted(const fl_json *list, const fl_rig *rig, fl_vertices *out) {
    const int length = fl_length_of(*list);
    int *ends = FL_LOAD(list->loader, int, out->count);
    fl_influence *influences = FL_LOAD(list->loader, fl_influence, length / 4);
    int at = 0, v = 0;
    for (; ends && influences && v < out->count && at < length && fl_json_ok(list); v++) {
        int count = fl_as_int(fl_item(list, at), 0, 0, (length - at - 1) / 4);
        for (at++; count > 0; count--, at += 4)
            influences[out->influence_count++] = (fl_influence){
                fl_as_int(fl_item(list, at), 0, 0, rig->bone_count - 1),
                {fl_as_number(fl_item(list, at + 1), 0), fl_as_number(fl_item(list, at + 2), 0)},
                fl_as_number(fl_item(list, at + 3), 0)};
        ends[v] = out->influence_count;
    }
    if (v < out->count || at < length)
        fl_json_error(*list, "expected %d vertices, as pairs or with weights", out->count);
    out->ends = ends;
    out->influences = influences;
}

static fl_vertices read_vertices(const fl_json *item, const fl_rig *rig, int count) {
    const fl_json list = fl_need(item, "vertices");
    fl_vertices vertices = {.count = count};
    if (fl_length_of(list) != 2 * count) {
        read_weighted(&list, rig, &vertices);
        return vertices;
    }
    fl_influence *influences = FL_LOAD(item->loader, fl_influence, count);
    for (int i = 0; influences && i < count; i++)
        influences[i] = (fl_influence){
            -1,
            {fl_as_number(fl_item(&list, 2 * i), 0), fl_as_number(fl_item(&list, 2 * i + 1), 0)},
            1};
    return (fl_vertices){count, count, NULL, influences};
}

static void read_outline(const fl_json *item, const fl_rig *rig, fl_attachment *out) {
    const int pairs = fl_mini(fl_length_of(fl_get(item, "vertices")) / 2, FL_MAX_VERTICES);
    out->vertices =
        read_vertices(item, rig, fl_as_int(fl_get(item, "vertexCount"), pairs, 0, FL_MAX_VERTICES));
}

static void read_sprites(const fl_json *item, fl_attachment *out) {
    fl_loader *loader = item->loader;
    const fl_json sequence = fl_get(item, "sequence");
    const char *path = fl_as_text(fl_get(item, "path"), out->name);
    const int count = fl_as_int(fl_get(&sequence, "count"), 1, 1, FL_MAX_SEQUENCE);
    const int start = fl_as_int(fl_get(&sequence, "start"), 1, 0, 1 << 24);
    const int digits = fl_as_int(fl_get(&sequence, "digits"), 0, 0, 16);
    out->color = fl_as_color(fl_get(item, "color"), (fl_color){1, 1, 1, 1});
    out->is_sequence = fl_given(sequence);
    out->setup_sprite = fl_as_int(fl_get(&sequence, "setup"), 0, 0, 1 << 24);
    if ((loader->sprite_count += count) > FL_MAX_SPRITES)
        fl_json_error(*item, "more than the limit of %d images in a skeleton", FL_MAX_SPRITES);
    out->sprites = FL_LOAD(loader, fl_sprite, count);
    for (int i = 0; out->sprites && i < count; i++)
        out->sprites[out->sprite_count++].name =
            out->is_sequence
                ? fl_arena_printf(loader->arena, loader->err, "%s%0*d", path, digits, start + i)
                : path;
}

static void read_region(const fl_json *item, const fl_rig *rig, fl_attachment *out) {
    static const uint16_t quad[] = {0, 1, 2, 2, 3, 0};
    (void)rig;
    const fl_mat2 size = fl_diagonal(fl_number(item, "width", 0) * fl_number(item, "scaleX", 1),
                                     fl_number(item, "height", 0) * fl_number(item, "scaleY", 1));
    out->place = (fl_affine){fl_turned(size, fl_number(item, "rotation", 0)),
                             {fl_number(item, "x", 0), fl_number(item, "y", 0)}};
    out->triangles = quad;
    out->triangle_count = 2;
    read_sprites(item, out);
}

static bool is_link(const fl_json *item) {
    return fl_given(fl_get_either(item, "parent", "source"));
}

static void read_mesh(const fl_json *item, const fl_rig *rig, fl_attachment *out) {
    read_sprites(item, out);
    if (is_link(item))
        return;
    const fl_json uv_list = fl_need(item, "uvs"), corners = fl_need(item, "triangles");
    const int count = fl_length_of(uv_list) / 2;
    if (count > FL_MAX_VERTICES || fl_length_of(uv_list) % 2)
        fl_json_error(uv_list, "expected pairs of numbers, %d at most", FL_MAX_VERTICES);
    if (fl_length_of(corners) % 3)
        fl_json_error(corners, "expected three vertices for each triangle");
    fl_vec2 *uvs = FL_LOAD(item->loader, fl_vec2, count);
    uint16_t *triangles = FL_LOAD(item->loader, uint16_t, fl_length_of(corners));
    if (!uvs || !triangles)
        return;
    FL_EACH (number, &uv_list) {
        fl_vec2 *uv = &uvs[number.index / 2];
        *(number.index % 2 ? &uv->y : &uv->x) = fl_as_number(number, 0);
    }
    FL_EACH (corner, &corners) {
        triangles[corner.index] = (uint16_t)fl_as_int(corner, 0, 0, count - 1);
    }
    out->uvs = uvs;
    out->triangles = triangles;
    out->triangle_count = fl_length_of(corners) / 3;
    out->vertices = read_vertices(item, rig, count);
}

static void read_path(const fl_json *item, const fl_rig *rig, fl_attachment *out) {
    read_outline(item, rig, out);
    out->closed = fl_flag(item, "closed", false);
    out->constant_speed = fl_flag(item, "constantSpeed", true);
    const int knots = out->vertices.count / 3, curves = knots - !out->closed;
    if (out->vertices.count % 3)
        fl_json_error(*item, "a path needs three vertices for each knot");
    const fl_json list = fl_get(item, "lengths");
    if (!out->constant_speed && fl_length_of(list) < curves)
        fl_json_error(list, "expected %d lengths", curves);
    double *lengths = FL_LOAD(item->loader, double, knots);
    for (int i = 0; lengths && i < knots; i++)
        lengths[i] = fl_as_number(fl_item(&list, i), 0);
    out->lengths = lengths;
}

static void read_clipping(const fl_json *item, const fl_rig *rig, fl_attachment *out) {
    read_outline(item, rig, out);
    out->end_slot = fl_as_name(fl_get(item, "end"), fl_slot_names(rig), "slot", -1);
    out->convex = fl_flag(item, "convex", false);
    out->inverse = fl_flag(item, "inverse", false);
}

static const struct attachment_type {
    const char *name;
    fl_attachment_kind kind;
    void (*read)(const fl_json *item, const fl_rig *rig, fl_attachment *out);
} types[] = {
    {"region", FL_ATTACH_REGION, read_region},
    {"mesh", FL_ATTACH_MESH, read_mesh},
    {"linkedmesh", FL_ATTACH_MESH, read_mesh},
    {"path", FL_ATTACH_PATH, read_path},
    {"clipping", FL_ATTACH_CLIPPING, read_clipping},
    {"boundingbox", FL_ATTACH_BOX, read_outline},
    {"point", FL_ATTACH_POINT, NULL},
    // Before 3.3.
    {"skinnedmesh", FL_ATTACH_MESH, read_mesh},
    {"weightedmesh", FL_ATTACH_MESH, read_mesh},
    {"weightedlinkedmesh", FL_ATTACH_MESH, read_mesh},
};

static int intern_key(fl_loader *loader, fl_rig *rig, int slot, const char *name) {
    const int known = fl_rig_find_key(rig, slot, name);
    if (known >= 0)
        return known;
    fl_indices *keys = &rig->slots[slot].keys;
    const char *copy = fl_arena_text(loader->arena, name, loader->err);
    if (!copy || !FL_ADD(loader, rig->keys, rig->key_count) ||
        !FL_ADD(loader, keys->at, keys->count))
        return -1;
    rig->keys[rig->key_count - 1] = (fl_skin_key){copy, slot};
    return keys->at[keys->count - 1] = rig->key_count - 1;
}

static void add_attachment(const fl_json *item, fl_rig *rig, int skin, int slot) {
    const struct attachment_type *type =
        &types[fl_as_keyword(fl_get(item, "type"), FL_TABLE(types), 0)];
    const int key = intern_key(item->loader, rig, slot, item->key);
    fl_attachment *out =
        key < 0 ? NULL : FL_ADD(item->loader, rig->attachments, rig->attachment_count);
    if (!out)
        return;
    *out = (fl_attachment){
        .name = fl_as_text(fl_get(item, "name"), rig->keys[key].name),
        .kind = type->kind,
        .skin = skin,
        .key = key,
        .follows = rig->attachment_count - 1,
    };
    if (rig->skins[skin].attachment_count++ == 0)
        rig->skins[skin].first_attachment = rig->attachment_count - 1;
    if (type->read)
        type->read(item, rig, out);
}

// Gives a linked mesh the shape of the mesh that it names.
static void link_attachment(const fl_json *item, fl_rig *rig, int skin, int slot) {
    fl_attachment *link =
        &rig->attachments[fl_skin_find(rig, skin, fl_rig_find_key(rig, slot, item->key))];
    if (link->kind != FL_ATTACH_MESH || !is_link(item))
        return;
    const fl_json name = fl_get_either(item, "parent", "source");
    const int home = fl_as_name(fl_get(item, "skin"), fl_skin_names(rig), "skin",
                                fl_names_find(fl_skin_names(rig), "default"));
    const int key =
        fl_rig_find_key(rig, fl_as_name(fl_get(item, "slot"), fl_slot_names(rig), "slot", slot),
                        fl_as_string(name, ""));
    const int index = home < 0 ? -1 : fl_skin_find(rig, home, key);
    if (index < 0 || !rig->attachments[index].uvs) {
        fl_json_error(name, "there is no mesh \"%s\" to link to", fl_as_string(name, ""));
        return;
    }
    const fl_attachment *mesh = &rig->attachments[index];
    link->vertices = mesh->vertices;
    link->uvs = mesh->uvs;
    link->triangles = mesh->triangles;
    link->triangle_count = mesh->triangle_count;
    if (fl_as_bool(fl_get_either(item, "timelines", "deform"), fl_flag(item, "ffd", true)))
        link->follows = index;
}

// Before 3.8, `skins` is an object from each name straight to its attachments.
static fl_json first_skin(const fl_json *skins) {
    return json_is_object(skins->value) ? fl_json_first_field(skins) : fl_item(skins, 0);
}

static void each_attachment(const fl_json *skins, fl_rig *rig,
                            void (*visit)(const fl_json *, fl_rig *, int skin, int slot)) {
    for (fl_json skin = first_skin(skins); skin.value; fl_json_step(&skin)) {
        const fl_json slots = skin.key ? skin : fl_get(&skin, "attachments");
        FL_EACH_FIELD (keys, &slots) {
            const int slot = fl_key_as_name(keys, fl_slot_names(rig), "slot");
            FL_EACH_FIELD (item, &keys) {
                visit(&item, rig, skin.index, slot);
            }
        }
    }
}

static void add_skin(const fl_json *item, fl_rig *rig) {
    fl_loader *loader = item->loader;
    fl_skin *skin = FL_ADD(loader, rig->skins, rig->skin_count);
    if (!skin)
        return;
    if (item->key) {
        skin->name = fl_arena_text(loader->arena, item->key, loader->err);
        return;
    }
    skin->name = fl_as_text(fl_need(item, "name"), "");
    skin->bones = fl_as_bones(fl_get(item, "bones"), rig);
    for (fl_constraint_kind kind = FL_IK; kind < FL_CONSTRAINT_KINDS; kind++) {
        const fl_json names = fl_get(item, fl_constraint_kind_names[kind]);
        FL_EACH (name, &names) {
            int *index = FL_ADD(loader, skin->constraints.at, skin->constraints.count);
            if (index)
                *index = fl_find_constraint(name, fl_as_string(name, ""), rig, kind);
        }
    }
}

static void size_buffers(fl_rig *rig) {
    for (int i = 0; i < rig->attachment_count; i++) {
        const fl_attachment *attachment = &rig->attachments[i];
        fl_slot *slot = &rig->slots[rig->keys[attachment->key].slot];
        slot->deform_size = fl_maxi(slot->deform_size, 2 * attachment->vertices.influence_count);
        rig->most_vertices = fl_maxi(rig->most_vertices, fl_maxi(attachment->vertices.count, 4));
    }
    for (int s = 0; s < rig->slot_count; s++) {
        rig->slots[s].deform_at = rig->deform_size;
        rig->deform_size += rig->slots[s].deform_size;
    }
}

bool fl_read_skins(const fl_json *root, fl_rig *rig) {
    const fl_json skins = fl_get(root, "skins");
    for (fl_json skin = first_skin(&skins); skin.value; fl_json_step(&skin))
        add_skin(&skin, rig);
    root->loader->sprite_count = 0;
    each_attachment(&skins, rig, add_attachment);
    each_attachment(&skins, rig, link_attachment);
    if (!fl_json_ok(root))
        return false;
    size_buffers(rig);
    return true;
}
