// A skeleton's constraints, gathered into one list in their order of evaluation.
#include "core/limits.h"
#include "load/spine.h"

#include <stdlib.h>
#include <string.h>

const char *const fl_physics_channels[] = {"mix",  "inertia", "strength", "damping",
                                           "mass", "wind",    "gravity"};
static const char *const properties[] = {"rotate", "x", "y", "scaleX", "scaleY", "shearY"};

int fl_find_constraint(fl_json at, const char *name, const fl_rig *rig, fl_constraint_kind kind) {
    for (int c = 0; c < rig->constraint_count; c++)
        if (rig->constraints[c].kind == kind && strcmp(rig->constraints[c].name, name) == 0)
            return c;
    fl_json_error(at, "unknown %s constraint \"%s\"%s", fl_constraint_kind_names[kind], name,
                  fl_names_hint(FL_NAMES(rig->constraints, rig->constraint_count), name).text);
    return -1;
}

void fl_read_mixes(const fl_json *object, bool scale_y_follows_x, double mixes[FL_PROPERTY_COUNT]) {
    const double old_scale = fl_number(object, "scaleMix", 1);
    mixes[FL_ROTATION] = fl_as_number(fl_get_either(object, "mixRotate", "rotateMix"), 1);
    mixes[FL_X] = fl_as_number(fl_get_either(object, "mixX", "translateMix"), 1);
    mixes[FL_Y] = fl_number(object, "mixY", mixes[FL_X]);
    mixes[FL_SCALE_X] = fl_number(object, "mixScaleX", old_scale);
    mixes[FL_SCALE_Y] = fl_number(object, "mixScaleY", scale_y_follows_x ? mixes[FL_SCALE_X] : 1);
    mixes[FL_SHEAR_Y] = fl_as_number(fl_get_either(object, "mixShearY", "shearMix"), 1);
}

void fl_read_ik_values(const fl_json *object, double *values, int *held) {
    values[FL_MIX] = fl_number(object, "mix", 1);
    values[FL_SOFTNESS] = fl_number(object, "softness", 0);
    held[FL_BEND_POSITIVE] = fl_flag(object, "bendPositive", true);
    held[FL_COMPRESS] = fl_flag(object, "compress", false);
    held[FL_STRETCH] = fl_flag(object, "stretch", false);
}

static fl_girth read_girth(const fl_json *item) {
    const char *girths[] = {"none", "uniform", "volume"};
    const fl_girth old = fl_flag(item, "uniform", false) ? FL_GIRTH_UNIFORM : FL_GIRTH_NONE;
    return (fl_girth)fl_as_keyword(fl_get(item, "scaleY"), FL_TABLE(girths), (int)old);
}

static void read_ik(const fl_json *item, const fl_rig *rig, fl_constraint *out) {
    const fl_json list = fl_need(item, "bones");
    const fl_indices bones = out->bones = fl_as_bones(list, rig);
    if (bones.count != 1 && (bones.count != 2 || rig->bones[bones.at[1]].parent != bones.at[0]))
        fl_json_error(list, "expected one bone, or a parent and its child");
    out->target = fl_as_bone(fl_need(item, "target"), rig);
    out->ik = (fl_ik){read_girth(item), fl_flag(item, "keepWorldRotation", false)};
    fl_read_ik_values(item, out->setup, out->setup_held);
}

static void read_mappings(const fl_json *item, fl_constraint *out) {
    fl_transform *transform = &out->transform;
    bool written[FL_PROPERTY_COUNT] = {0};
    const fl_json sources = fl_get(item, "properties");
    FL_EACH_FIELD (source, &sources) {
        const fl_json targets = fl_get(&source, "to");
        FL_EACH_FIELD (target, &targets) {
            const int from = fl_key_as_name(source, FL_TABLE(properties), "property");
            const int to = fl_key_as_name(target, FL_TABLE(properties), "property");
            fl_mapping *map = FL_ADD(item->loader, transform->mappings, transform->mapping_count);
            if (!map || to < 0)
                return;
            *map = (fl_mapping){from,
                                to,
                                fl_number(&source, "offset", 0),
                                fl_number(&target, "offset", 0),
                                fl_number(&target, "scale", 1),
                                fl_number(&target, "max", 1)};
            written[to] = true;
        }
    }
    double *mixes = out->setup;
    mixes[FL_Y] = fl_number(item, "mixY", written[FL_X] ? mixes[FL_X] : 0);
    mixes[FL_SCALE_Y] = fl_number(item, "mixScaleY", written[FL_SCALE_X] ? mixes[FL_SCALE_X] : 0);
    for (int p = 0; p < FL_PROPERTY_COUNT; p++)
        mixes[p] *= written[p];
}

static void read_transform(const fl_json *item, const fl_rig *rig, fl_constraint *out) {
    out->bones = fl_as_bones(fl_get_either(item, "bones", "bone"), rig);
    out->target = fl_as_bone(fl_need(item, rig->dialect >= FL_SPINE_43 ? "source" : "target"), rig);
    const bool local = fl_flag(item, "local", false);
    out->transform = (fl_transform){
        .local_source = fl_flag(item, "localSource", local),
        .local_target = fl_flag(item, "localTarget", local),
        .additive = fl_as_bool(fl_get_either(item, "additive", "relative"), false),
        .clamp = fl_flag(item, "clamp", false),
    };
    for (int p = 0; p < FL_PROPERTY_COUNT; p++)
        out->transform.offsets[p] =
            fl_number(item, p == FL_ROTATION ? "rotation" : properties[p], 0);
    fl_read_mixes(item, true, out->setup);
    if (rig->dialect >= FL_SPINE_43)
        read_mappings(item, out);
}

static void read_path(const fl_json *item, const fl_rig *rig, fl_constraint *out) {
    const char *positions[] = {"percent", "fixed"};
    const char *spacings[] = {"length", "fixed", "percent", "proportional"};
    const char *headings[] = {"tangent", "chain", "chainScale"};
    const fl_json slot = fl_need(item, rig->dialect >= FL_SPINE_43 ? "slot" : "target");
    out->bones = fl_as_bones(fl_get(item, "bones"), rig);
    out->path = (fl_path_follow){
        .slot = fl_as_name(slot, fl_slot_names(rig), "slot", -1),
        .fixed_position = fl_as_keyword(fl_get(item, "positionMode"), FL_TABLE(positions), 0) == 1,
        .spacing = (fl_spacing)fl_as_keyword(fl_get(item, "spacingMode"), FL_TABLE(spacings), 0),
        .heading = (fl_heading)fl_as_keyword(fl_get(item, "rotateMode"), FL_TABLE(headings), 0),
        .rotation = fl_number(item, "rotation", 0),
    };
    out->target = out->path.slot < 0 ? -1 : rig->slots[out->path.slot].bone;
    fl_read_mixes(item, true, out->setup);
    out->setup[FL_PATH_POSITION] = fl_number(item, "position", 0);
    out->setup[FL_PATH_SPACING] = fl_number(item, "spacing", 0);
}

static void read_physics(const fl_json *item, const fl_rig *rig, fl_constraint *out) {
    const bool newer = rig->dialect >= FL_SPINE_43;
    const double defaults[] = {1, newer ? 0.5 : 1, 100, newer ? 0.85 : 1, 1, 0, 0};
    out->target = fl_as_bone(fl_need(item, "bone"), rig);
    out->bones = fl_as_bones(fl_get(item, "bone"), rig);
    out->physics = (fl_physics){
        .x = fl_number(item, "x", 0),
        .y = fl_number(item, "y", 0),
        .rotate = fl_number(item, "rotate", 0),
        .shear_x = fl_number(item, "shearX", 0),
        .scale_x = fl_number(item, "scaleX", 0),
        .limit = fl_number(item, "limit", 5000),
        .step = 1 / fl_as_within(fl_get(item, "fps"), 60, 1, FL_MAX_FPS),
        .girth = newer ? read_girth(item) : FL_GIRTH_NONE,
    };
    for (int i = 0; i < FL_COUNT(defaults); i++) {
        char flag[32];
        snprintf(flag, sizeof flag, "%sGlobal", fl_physics_channels[i]);
        out->physics.global[i] = fl_flag(item, flag, false);
        out->setup[i] = fl_number(item, fl_physics_channels[i], defaults[i]);
    }
    fl_as_positive(fl_get(item, "mass"), 1);
}

static void read_slider(const fl_json *item, const fl_rig *rig, fl_constraint *out) {
    out->target = fl_as_bone(fl_get(item, "bone"), rig);
    out->slider = (fl_slider){
        .property = fl_as_keyword(fl_get(item, "property"), FL_TABLE(properties), FL_ROTATION),
        .additive = fl_flag(item, "additive", false),
        .loop = fl_flag(item, "loop", false),
        .local = fl_flag(item, "local", false),
        .from = fl_number(item, "from", 0),
        .to = fl_number(item, "to", 0),
        .scale = fl_number(item, "scale", 1),
    };
    out->setup[FL_MIX] = fl_number(item, "mix", 1);
    out->setup[FL_SLIDER_TIME] = fl_number(item, "time", 0);
}

// Inserts it after every constraint whose order is not greater.
static void add_constraint(const fl_json *item, fl_constraint_kind kind, double order,
                           double *orders, fl_rig *rig) {
    void (*const readers[])(const fl_json *, const fl_rig *, fl_constraint *) = {
        read_ik, read_transform, read_path, read_physics, read_slider};
    if (rig->constraint_count == FL_MAX_CONSTRAINTS) {
        fl_json_error(*item, "more than the limit of %d constraints", FL_MAX_CONSTRAINTS);
        return;
    }
    fl_constraint constraint = {
        .name = fl_as_text(fl_need(item, "name"), ""),
        .kind = kind,
        .needs_skin = fl_flag(item, "skin", false),
    };
    readers[kind](item, rig, &constraint);
    if (!FL_ADD(item->loader, rig->constraints, rig->constraint_count))
        return;
    int at = rig->constraint_count - 1;
    for (; at > 0 && orders[at - 1] > order; at--) {
        orders[at] = orders[at - 1];
        rig->constraints[at] = rig->constraints[at - 1];
    }
    orders[at] = order;
    rig->constraints[at] = constraint;
}

bool fl_read_constraints(const fl_json *root, fl_rig *rig) {
    double orders[FL_MAX_CONSTRAINTS] = {0};
    const fl_json all = fl_get(root, "constraints");
    FL_EACH (item, &all) {
        const int kind =
            fl_as_keyword(fl_need(&item, "type"), FL_TABLE(fl_constraint_kind_names), 0);
        add_constraint(&item, (fl_constraint_kind)kind, -INFINITY, orders, rig);
    }
    for (fl_constraint_kind kind = FL_IK; kind < FL_SLIDER; kind++) {
        const fl_json list = fl_get(root, fl_constraint_kind_names[kind]);
        FL_EACH (item, &list) {
            add_constraint(&item, kind, fl_number(&item, "order", 0), orders, rig);
        }
    }
    return fl_json_ok(root);
}

// A slider moves the bones that its clip keys.
static bool list_slid_bones(fl_loader *loader, const fl_rig *rig, const fl_clip *clip,
                            fl_indices *bones) {
    for (int i = 0; i < clip->number_count + clip->held_count; i++) {
        const int row = i < clip->number_count
                            ? clip->numbers[i].at / FL_ROW
                            : clip->held[i - clip->number_count].at / FL_HELD_ROW;
        if (row < rig->bone_count && !fl_indices_have(*bones, row) &&
            !fl_indices_add(loader->arena, bones, row, loader->err))
            return false;
    }
    return true;
}

static bool list_below(fl_loader *loader, const fl_rig *rig, fl_constraint *constraint) {
    bool moved[FL_MAX_BONES] = {0};
    for (int i = 0; i < constraint->bones.count; i++)
        moved[constraint->bones.at[i]] = true;
    for (int b = 0; b < rig->bone_count; b++) {
        const int parent = rig->bones[b].parent;
        if (moved[b] || parent < 0 || !moved[parent])
            continue;
        moved[b] = true;
        if (!fl_indices_add(loader->arena, &constraint->below, b, loader->err))
            return false;
    }
    return true;
}

bool fl_finish_rig(fl_loader *loader, fl_rig *rig, const fl_library *library) {
    for (int c = 0; c < rig->constraint_count; c++) {
        fl_constraint *constraint = &rig->constraints[c];
        if (constraint->kind == FL_SLIDER &&
            !list_slid_bones(loader, rig, &library->clips[constraint->slider.clip],
                             &constraint->bones))
            return false;
        if (!list_below(loader, rig, constraint))
            return false;
    }
    return true;
}
