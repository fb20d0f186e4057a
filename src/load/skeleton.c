// A skeleton's header, bones, slots and events.
#include "load/counts.h"
#include "load/spine.h"
#include "load/timelines.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool fl_is_skeleton(const fl_json *root) {
    return json_object_get(root->value, "bones") ||
           json_is_object(json_object_get(root->value, "skeleton"));
}

int fl_as_bone(fl_json at, const fl_rig *rig) {
    return fl_as_name(at, fl_bone_names(rig), "bone", -1);
}

fl_indices fl_as_bones(fl_json list, const fl_rig *rig) {
    fl_indices bones = {0};
    FL_EACH_OR_ONE (item, &list) {
        const int bone = fl_as_bone(item, rig);
        int *slot = bone < 0 ? NULL : FL_ADD(list.loader, bones.at, bones.count);
        if (slot)
            *slot = bone;
    }
    return bones;
}

int fl_as_keyword(fl_json at, fl_names names, int fallback) {
    const char *word = fl_as_string(at, NULL);
    for (int i = 0; word && i < names.count; i++)
        if (strcasecmp(word, fl_names_at(names, i)) == 0)
            return i;
    return fl_as_name(at, names, "value", fallback);
}

fl_inherit fl_as_inherit(fl_json at) {
    const char *modes[] = {"normal", "onlyTranslation", "noRotationOrReflection", "noScale",
                           "noScaleOrReflection"};
    return (fl_inherit)fl_as_keyword(at, FL_TABLE(modes), FL_INHERIT_NORMAL);
}

// The dialect that a file's header names, or `fallback` if it names none.
static fl_dialect read_dialect(const fl_json *root, fl_dialect fallback) {
    const fl_json header = fl_get(root, "skeleton"), field = fl_get(&header, "spine");
    const char *version = fl_as_string(field, "");
    if (!*version)
        return fallback;
    char *rest;
    const long major = strtol(version, &rest, 10);
    const long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    if (major == 4 && minor >= 0 && minor <= 3)
        return (fl_dialect)(FL_SPINE_40 + minor);
    if (major != 3)
        fl_json_error(field,
                      "this is from Spine %s; footlight reads 3.8 to 4.3, and most of 3.0 to 3.7",
                      version);
    else if (minor < 8)
        fl_json_warn(field,
                     "Spine %s is older than 3.8; it is read as far as its shape allows, and "
                     "posed by the rules of 3.8",
                     version);
    return FL_SPINE_38;
}

// Whether any timeline in `group` (bones or slots) of any clip is `name`, with `field` in a key.
static bool any_key_has(const fl_json *root, const char *group, const char *name,
                        const char *field) {
    const fl_json clips = fl_get(root, "animations");
    FL_EACH_FIELD (clip, &clips) {
        const fl_json owners = fl_get(&clip, group);
        FL_EACH_FIELD (owner, &owners) {
            const fl_json keys = fl_get(&owner, name);
            FL_EACH (key, &keys) {
                if (fl_given(fl_get(&key, field)))
                    return true;
            }
        }
    }
    return false;
}

static fl_dialect infer_dialect(const fl_json *root) {
    fl_dialect dialect = FL_SPINE_42;
    if (fl_given(fl_get(root, "constraints")))
        dialect = FL_SPINE_43;
    else if (json_is_object(fl_get(root, "skins").value) ||
             any_key_has(root, "bones", "rotate", "angle") ||
             any_key_has(root, "slots", "color", "color"))
        dialect = FL_SPINE_38;
    fl_json_warn(*root, "names no Spine version; from its shape it is read as %d.%d",
                 (int)dialect / 10, (int)dialect % 10);
    return dialect;
}

static void read_header(const fl_json *root, fl_rig *rig) {
    const fl_json header = fl_get(root, "skeleton");
    rig->path = root->file;
    rig->version = fl_as_text(fl_get(&header, "spine"), NULL);
    rig->images = fl_as_text(fl_get(&header, "images"), NULL);
    rig->audio = fl_as_text(fl_get(&header, "audio"), NULL);
    rig->reference_scale = fl_as_positive(fl_get(&header, "referenceScale"), 100);
    if (rig->version && !*rig->version)
        rig->version = NULL;
    rig->dialect = rig->version ? read_dialect(root, FL_SPINE_42) : infer_dialect(root);
}

// Reads a name that no earlier item has.
static const char *read_new_name(const fl_json *item, fl_names earlier) {
    const fl_json field = fl_need(item, "name");
    const char *name = fl_as_text(field, "");
    if (fl_names_find(earlier, name) >= 0)
        fl_json_error(field, "\"%s\" is used twice", name);
    return name;
}

// Up to 3.4 a bone had two flags in place of a mode.
static fl_inherit read_inherit(const fl_json *item) {
    const bool scale = fl_flag(item, "inheritScale", true);
    if (!fl_flag(item, "inheritRotation", true))
        return scale ? FL_INHERIT_NO_ROTATION : FL_INHERIT_ONLY_TRANSLATION;
    return scale ? fl_as_inherit(fl_get_either(item, "inherit", "transform"))
                 : FL_INHERIT_NO_SCALE_OR_REFLECTION;
}

// A parent comes before its children, so there can be no cycle.
static int read_parent(const fl_json *item, const fl_rig *rig) {
    const fl_json field = fl_get(item, "parent");
    const bool known = fl_names_find(fl_bone_names(rig), fl_as_string(field, "")) >= 0;
    for (int i = item->index; !known && fl_given(field) && i < fl_length_of(*item->parent); i++)
        if (json_equal(json_object_get(fl_item(item->parent, i).value, "name"), field.value))
            fl_json_error(field, "\"%s\" is not among the bones before this; a parent comes first",
                          fl_as_string(field, ""));
    return fl_as_bone(field, rig);
}

static fl_bone read_bone(const fl_json *item, const fl_rig *rig) {
    return (fl_bone){
        .name = read_new_name(item, fl_bone_names(rig)),
        .parent = read_parent(item, rig),
        .length = fl_number(item, "length", 0),
        .needs_skin = fl_flag(item, "skin", false),
        .inherit = read_inherit(item),
        .setup = {[FL_ROTATION] = fl_number(item, "rotation", 0),
                  [FL_X] = fl_number(item, "x", 0),
                  [FL_Y] = fl_number(item, "y", 0),
                  [FL_SCALE_X] = fl_number(item, "scaleX", 1),
                  [FL_SCALE_Y] = fl_number(item, "scaleY", 1),
                  [FL_SHEAR_X] = fl_number(item, "shearX", 0),
                  [FL_SHEAR_Y] = fl_number(item, "shearY", 0)},
    };
}

static fl_slot read_slot(const fl_json *item, const fl_rig *rig) {
    const char *blends[] = {"normal", "additive", "multiply", "screen"};
    const fl_color light = fl_as_color(fl_get(item, "color"), (fl_color){1, 1, 1, 1});
    const fl_color dark = fl_as_color(fl_get(item, "dark"), (fl_color){0});
    return (fl_slot){
        .name = read_new_name(item, fl_slot_names(rig)),
        .bone = fl_as_bone(fl_need(item, "bone"), rig),
        .setup_key = fl_as_text(fl_get(item, "attachment"), NULL),
        .setup = {light.r, light.g, light.b, light.a, dark.r, dark.g, dark.b},
        .has_dark = fl_given(fl_get(item, "dark")),
        .blend = (fl_blend)fl_as_keyword(fl_get(item, "blend"), FL_TABLE(blends), FL_BLEND_NORMAL),
    };
}

static bool read_bones_and_slots(const fl_json *root, fl_rig *rig) {
    const fl_json bones = fl_get(root, "bones"), slots = fl_get(root, "slots");
    rig->bones = FL_LOAD(root->loader, fl_bone, fl_length_of(bones));
    rig->slots = FL_LOAD(root->loader, fl_slot, fl_length_of(slots));
    if (!rig->bones || !rig->slots)
        return false;
    FL_EACH (item, &bones) {
        rig->bones[item.index] = read_bone(&item, rig);
        rig->bone_count++;
    }
    FL_EACH (item, &slots) {
        rig->slots[item.index] = read_slot(&item, rig);
        rig->slot_count++;
    }
    return fl_json_ok(root);
}

static bool read_events(const fl_json *root, fl_rig *rig) {
    const fl_json events = fl_get(root, "events");
    FL_EACH_FIELD (field, &events) {
        const int index = fl_event_named(root->loader, rig, field.key);
        if (index < 0)
            return false;
        fl_event *event = &rig->events[index];
        event->audio = fl_as_text(fl_get(&field, "audio"), NULL);
        event->volume = fl_number(&field, "volume", 1);
        event->balance = fl_number(&field, "balance", 0);
    }
    return fl_json_ok(root);
}

// Sliders name clips, which in turn name constraints, so this comes last.
static bool link_sliders(const fl_json *root, fl_rig *rig, const fl_library *library) {
    const fl_json constraints = fl_get(root, "constraints");
    FL_EACH (item, &constraints) {
        fl_constraint *constraint = &rig->constraints[item.index];
        if (constraint->kind == FL_SLIDER)
            constraint->slider.clip =
                fl_as_name(fl_need(&item, "animation"), fl_clip_names(library), "clip", -1);
    }
    return fl_json_ok(root);
}

bool fl_read_skeleton(const fl_json *root, fl_rig *rig, fl_library *library) {
    if (json_object_get(root->value, "armature"))
        return fl_json_fail(*root,
                            "this is DragonBones' own format; export it with the type Spine");
    if (!fl_is_skeleton(root))
        return fl_json_fail(*root, "expected a Spine skeleton, but it has no \"bones\"");
    read_header(root, rig);
    const fl_json clips = fl_get(root, "animations");
    const fl_clip_format format = {.dialect = rig->dialect};
    return fl_rig_fits(root) && read_bones_and_slots(root, rig) && fl_read_constraints(root, rig) &&
           fl_read_skins(root, rig) && read_events(root, rig) &&
           fl_read_clips(&clips, format, rig, library) && link_sliders(root, rig, library);
}

bool fl_read_library(const fl_json *root, fl_rig *rig, fl_library *library) {
    const char *conventions[] = {"relative", "absolute"};
    const fl_json wrapped = fl_get(root, "animations");
    const fl_clip_format format = {
        .dialect = read_dialect(root, rig->dialect),
        .absolute = fl_as_name(fl_get(root, "values"), FL_TABLE(conventions), "value", 0) == 1,
        .is_library = true,
    };
    if (!fl_given(wrapped))
        return fl_read_clips(root, format, rig, library);
    return FL_ALLOW(root, "footlight", "skeleton", "values", "events", "animations") &&
           read_events(root, rig) && fl_read_clips(&wrapped, format, rig, library);
}
