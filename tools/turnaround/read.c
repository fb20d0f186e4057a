// A sheet's joints, legs and parameters.
#include "read.h"

#include <string.h>

static turn_side first_side(const char *name) {
    return strchr(name, '*') ? TURN_LEFT : TURN_RIGHT;
}

const char *turn_sided(fl_json at, const char *name, turn_side side) {
    // Names are written out as they are, so they may hold nothing that JSON would escape.
    for (const char *c = name; *c; c++)
        if (*c == '"' || *c == '\\' || (unsigned char)*c < ' ')
            fl_json_error(at, "a name cannot hold quotes, backslashes or control characters");
    const char *star = strchr(name, '*');
    const char *copy =
        star ? fl_arena_printf(at.loader->arena, at.loader->err, "%.*s%s%s", (int)(star - name),
                               name, side == TURN_LEFT ? "left" : "right", star + 1)
             : fl_arena_text(at.loader->arena, name, at.loader->err);
    return copy ? copy : "";
}

const char *turn_new_name(const fl_json *item, turn_side side, fl_names taken) {
    const fl_json field = fl_need(item, "name");
    const char *name = turn_sided(field, fl_as_string(field, ""), side);
    if (fl_names_find(taken, name) >= 0)
        fl_json_error(field, "\"%s\" is already taken", name);
    return name;
}

int turn_joint_named(const turn_sheet *sheet, fl_json at, const char *name, turn_side side) {
    const fl_names joints = FL_NAMES(sheet->joints, sheet->joint_count);
    const char *sided = turn_sided(at, name, side);
    const int joint = fl_names_find(joints, sided);
    if (joint < 0)
        fl_json_error(at, "unknown joint \"%s\"%s", sided, fl_names_hint(joints, sided).text);
    return fl_maxi(joint, 0);
}

int turn_as_joint(const turn_sheet *sheet, fl_json at, turn_side side, int fallback) {
    return fl_given(at) ? turn_joint_named(sheet, at, fl_as_string(at, ""), side) : fallback;
}

static fl_names parameter_names(const turn_sheet *sheet) {
    return FL_NAMES(sheet->parameters, sheet->parameter_count);
}

int turn_key_as_parameter(const turn_sheet *sheet, fl_json field) {
    return fl_maxi(fl_key_as_name(field, parameter_names(sheet), "parameter"), 0);
}

static int add_parameter(turn_sheet *sheet, fl_json at, const char *name) {
    const int known = fl_names_find(parameter_names(sheet), name);
    if (known >= 0)
        return known;
    if (sheet->parameter_count == TURN_MAX_PARAMETERS) {
        fl_json_error(at, "more than the limit of %d parameters", TURN_MAX_PARAMETERS);
        return 0;
    }
    turn_parameter *added = FL_ADD(at.loader, sheet->parameters, sheet->parameter_count);
    if (added)
        added->name = turn_sided(at, name, TURN_RIGHT);
    return added ? sheet->parameter_count - 1 : 0;
}

static fl_vec3 read_point(fl_json at, turn_side side) {
    if (!fl_given(at))
        return (fl_vec3){0};
    if (fl_length_of(at) < 2 || fl_length_of(at) > 3)
        fl_json_error(at, "expected [x, y] or [x, y, z]");
    const double z = fl_as_number(fl_item(&at, 2), 0);
    return (fl_vec3){fl_as_number(fl_item(&at, 0), 0), fl_as_number(fl_item(&at, 1), 0),
                     side == TURN_LEFT ? -z : z};
}

turn_side turn_first_side_of(const fl_json *item) {
    return first_side(fl_as_string(fl_need(item, "name"), ""));
}

static void read_joint(const fl_json *item, turn_side side, turn_sheet *sheet) {
    const fl_json view = fl_get(item, "view");
    const turn_joint joint = {
        .name = turn_new_name(item, side, FL_NAMES(sheet->joints, sheet->joint_count)),
        .parent = turn_as_joint(
            sheet, sheet->joint_count ? fl_need(item, "parent") : fl_get(item, "parent"), side, -1),
        .aim = -1,
        .at = read_point(fl_get(item, "at"), side),
        .view = fl_given(view) ? add_parameter(sheet, view, fl_as_string(view, "")) : -1,
        .share = fl_as_within(fl_get(item, "share"), 1, 0, 1),
    };
    if (sheet->joint_count == TURN_MAX_JOINTS)
        fl_json_error(*item, "more than the limit of %d joints", TURN_MAX_JOINTS);
    else if (FL_ADD(item->loader, sheet->joints, sheet->joint_count))
        sheet->joints[sheet->joint_count - 1] = joint;
}

static void aim_joint(fl_json at, turn_sheet *sheet, int joint, int child) {
    if (!fl_json_ok(&at))
        return;
    turn_joint *from = &sheet->joints[joint];
    if (sheet->joints[child].parent != joint)
        fl_json_error(at, "\"%s\" is not a child of \"%s\"", sheet->joints[child].name, from->name);
    else if (fl_distance(fl_xy(from->at), fl_xy(sheet->joints[child].at)) < 1e-3)
        fl_json_error(at, "the limb \"%s\" has no length in view 0", from->name);
    from->aim = child;
}

static void read_joints(const fl_json *list, turn_sheet *sheet) {
    FL_EACH (item, list) {
        FL_ALLOW(&item, "name", "parent", "at", "aim", "view", "share");
        for (turn_side side = turn_first_side_of(&item); side <= TURN_RIGHT; side++)
            read_joint(&item, side, sheet);
    }
    if (sheet->joint_count == 0)
        fl_json_error(*list, "expected at least one joint");
    // A limb aims at a joint that is listed after it.
    FL_EACH (item, list) {
        const fl_json aim = fl_get(&item, "aim");
        for (turn_side side = turn_first_side_of(&item); fl_given(aim) && side <= TURN_RIGHT;
             side++)
            aim_joint(aim, sheet, turn_as_joint(sheet, fl_get(&item, "name"), side, 0),
                      turn_as_joint(sheet, aim, side, 0));
    }
}

static void read_leg(const fl_json *item, turn_side side, turn_sheet *sheet) {
    const fl_json list = fl_need(item, "joints");
    const int count = fl_length_of(list);
    if (count < 3 || count > 4) {
        fl_json_error(list, "expected hip, knee and foot, or hip, knee, hock and foot");
        return;
    }
    int chain[4] = {0};
    for (int i = 0; i < count; i++) {
        chain[i] = turn_as_joint(sheet, fl_item(&list, i), side, 0);
        if (i > 0)
            aim_joint(fl_item(&list, i), sheet, chain[i - 1], chain[i]);
    }
    const turn_leg leg = {turn_new_name(item, side, FL_NAMES(sheet->legs, sheet->leg_count)),
                          chain[0], chain[1], chain[2], chain[count - 1]};
    for (int i = 0; i < sheet->leg_count; i++)
        if (turn_descends(sheet, leg.upper, sheet->legs[i].upper) ||
            turn_descends(sheet, sheet->legs[i].upper, leg.upper))
            fl_json_error(list, "shares joints with the leg \"%s\"", sheet->legs[i].name);
    if (FL_ADD(item->loader, sheet->legs, sheet->leg_count))
        sheet->legs[sheet->leg_count - 1] = leg;
}

// A thigh inherits its parent's scale, and a limb's would shear it.
static void check_legs(fl_json list, const turn_sheet *sheet) {
    for (int i = 0; fl_json_ok(&list) && i < sheet->leg_count; i++) {
        const int parent = sheet->joints[sheet->legs[i].upper].parent;
        if (parent < 0 || sheet->joints[parent].aim >= 0)
            fl_json_error(list, "the leg \"%s\" must hang from a joint that has no \"aim\"",
                          sheet->legs[i].name);
    }
}

static void read_effect(const fl_json *field, int parameter, turn_side side, turn_sheet *sheet) {
    const double mirror = side == TURN_LEFT ? -1 : 1;
    FL_ALLOW(field, "move", "yaw", "pitch", "roll", "swell", "release");
    const turn_effect effect = {
        .parameter = parameter,
        .joint = turn_joint_named(sheet, *field, field->key, side),
        .move = read_point(fl_get(field, "move"), side),
        .yaw = mirror * fl_number(field, "yaw", 0),
        .pitch = fl_number(field, "pitch", 0),
        .roll = mirror * fl_number(field, "roll", 0),
        .swell = fl_number(field, "swell", 0),
        .release = fl_number(field, "release", 0),
    };
    if (FL_ADD(field->loader, sheet->effects, sheet->effect_count))
        sheet->effects[sheet->effect_count - 1] = effect;
}

static void read_parameter(const fl_json *field, turn_sheet *sheet) {
    const int parameter = add_parameter(sheet, *field, field->key);
    FL_EACH_FIELD (effect, field) {
        for (turn_side side = first_side(effect.key);
             !fl_is_remark(effect.key) && side <= TURN_RIGHT; side++)
            read_effect(&effect, parameter, side, sheet);
    }
}

static void read_sheet(const fl_json *root, turn_sheet *sheet) {
    if (!FL_ALLOW(root, "atlas", "fps", "tilt", "cell", "joints", "legs", "parameters", "slots",
                  "clips"))
        return;
    sheet->rate = fl_as_within(fl_get(root, "fps"), 24, 1, 240);
    sheet->tilt = fl_as_within(fl_get(root, "tilt"), 0, -1, 1);
    sheet->cell = fl_as_positive(fl_get(root, "cell"), 5);
    const fl_json joints = fl_need(root, "joints"), legs = fl_get(root, "legs");
    const fl_json parameters = fl_get(root, "parameters");
    read_joints(&joints, sheet);
    FL_EACH (item, &legs) {
        FL_ALLOW(&item, "name", "joints");
        for (turn_side side = turn_first_side_of(&item); side <= TURN_RIGHT; side++)
            read_leg(&item, side, sheet);
    }
    check_legs(legs, sheet);
    FL_EACH_FIELD (field, &parameters) {
        if (!fl_is_remark(field.key))
            read_parameter(&field, sheet);
    }
    turn_read_slots(root, sheet);
    turn_read_clips(root, sheet);
}

bool turn_sheet_read(fl_arena *arena, const char *path, turn_sheet *sheet, fl_error *err) {
    fl_loader loader = {.arena = arena, .err = err};
    fl_json root;
    *sheet = (turn_sheet){.file = path};
    if (fl_json_open(&loader, path, &root))
        read_sheet(&root, sheet);
    fl_loader_close(&loader);
    return err->status == FL_OK;
}
