// A sheet's slots, and the drawings that each shows from one view to the next.
#include "read.h"

#include <string.h>

static fl_json find_region(const fl_json *regions, const char *name) {
    FL_EACH (item, regions) {
        if (strcmp(fl_as_string(fl_need(&item, "name"), ""), name) == 0)
            return item;
    }
    return (fl_json){0};
}

// Takes a drawing's rectangle and pivot from the JSON that footlight-paint writes beside its atlas.
static void read_region(const fl_json *atlas, fl_json name, turn_drawing *drawing) {
    drawing->name = drawing->region = turn_sided(name, fl_as_string(name, ""), TURN_RIGHT);
    if (!fl_given(*atlas)) {
        fl_json_error(name, "a region needs the sheet to name an \"atlas\"");
        return;
    }
    const fl_json regions = fl_need(atlas, "regions");
    const fl_json region = find_region(&regions, drawing->region);
    if (!fl_given(region)) {
        fl_json_error(name, "%s has no region \"%s\"", atlas->file, drawing->region);
        return;
    }
    drawing->centre = fl_as_pair(fl_need(&region, "at"), (fl_vec2){0});
    drawing->pivot = fl_as_pair(fl_get(&region, "pivot"), (fl_vec2){0});
    drawing->size = (fl_vec2){fl_as_positive(fl_need(&region, "width"), 1),
                              fl_as_positive(fl_need(&region, "height"), 1)};
}

static void read_pins(const fl_json *pins, const turn_sheet *sheet, turn_side side,
                      turn_drawing *drawing) {
    FL_EACH_FIELD (field, pins) {
        const turn_pin pin = {turn_joint_named(sheet, field, field.key, side),
                              fl_as_pair(field, (fl_vec2){0})};
        if (drawing->pin_count &&
            fl_distance(drawing->pins[drawing->pin_count - 1].at, pin.at) < 1e-3)
            fl_json_error(field, "is at the same point as the pin before it");
        if (FL_ADD(pins->loader, drawing->pins, drawing->pin_count))
            drawing->pins[drawing->pin_count - 1] = pin;
    }
}

// A key that names both a parameter and a leg is the parameter.
static void read_condition(const fl_json *when, const turn_sheet *sheet, turn_side side,
                           turn_drawing *drawing) {
    const fl_names parameters = FL_NAMES(sheet->parameters, sheet->parameter_count);
    const fl_names legs = FL_NAMES(sheet->legs, sheet->leg_count);
    FL_EACH_FIELD (field, when) {
        if (drawing->when >= 0 || drawing->when_raised >= 0)
            fl_json_error(*when, "expected one parameter or leg, with its least value");
        const char *name = turn_sided(field, field.key, side);
        drawing->when = fl_names_find(parameters, field.key);
        drawing->when_raised = drawing->when < 0 ? fl_names_find(legs, name) : -1;
        drawing->least = fl_as_number(field, 0);
        if (drawing->when < 0 && drawing->when_raised < 0)
            fl_json_error(field, "unknown parameter or leg \"%s\"%s", name,
                          fl_names_hint(strchr(field.key, '*') ? legs : parameters, name).text);
    }
}

static turn_drawing read_drawing(const fl_json *item, const fl_json *atlas, const turn_sheet *sheet,
                                 turn_side side) {
    FL_ALLOW(item, "region", "view", "mirror", "when", "pose", "pins");
    turn_drawing drawing = {.view = fl_number(item, "view", 0), .when = -1, .when_raised = -1};
    const fl_json region = fl_get(item, "region"), when = fl_get(item, "when");
    const fl_json pose = fl_get(item, "pose"), pins = fl_get(item, "pins");
    if (fl_given(region))
        read_region(atlas, region, &drawing);
    read_condition(&when, sheet, side, &drawing);
    FL_EACH_FIELD (field, &pose) {
        drawing.pose.of[turn_key_as_parameter(sheet, field)] = fl_as_number(field, 0);
    }
    read_pins(&pins, sheet, side, &drawing);
    return drawing;
}

static void add_drawing(const fl_json *item, turn_slot *slot, const turn_drawing *drawing) {
    for (int i = 0; drawing->name && i < slot->drawing_count; i++)
        if (slot->drawings[i].name && strcmp(slot->drawings[i].name, drawing->name) == 0)
            fl_json_error(*item, "the slot already shows \"%s\"", drawing->name);
    if (FL_ADD(item->loader, slot->drawings, slot->drawing_count))
        slot->drawings[slot->drawing_count - 1] = *drawing;
}

static void read_drawings(const fl_json *list, const fl_json *atlas, const turn_sheet *sheet,
                          turn_side side, turn_slot *slot) {
    FL_EACH (item, list) {
        turn_drawing drawing = read_drawing(&item, atlas, sheet, side);
        add_drawing(&item, slot, &drawing);
        if (!fl_flag(&item, "mirror", false))
            continue;
        drawing.mirrored = true;
        drawing.view = 180 - drawing.view;
        if (drawing.name)
            drawing.name = fl_arena_printf(list->loader->arena, list->loader->err, "%s-mirrored",
                                           drawing.name);
        add_drawing(&item, slot, &drawing);
    }
}

static void read_slot(const fl_json *item, const fl_json *atlas, turn_side side,
                      turn_sheet *sheet) {
    const fl_json drawings = fl_need(item, "drawings"), far = fl_get(item, "far");
    turn_slot slot = {
        .name = turn_new_name(item, side, FL_NAMES(sheet->slots, sheet->slot_count)),
        .bias = fl_number(item, "bias", 0),
        .shaded = fl_given(far),
        .far = fl_as_color(far, (fl_color){1, 1, 1, 1}),
    };
    slot.joint = turn_as_joint(sheet, fl_get_either(item, "joint", "name"), side, 0);
    slot.depth_of = turn_as_joint(sheet, fl_get(item, "depth-of"), side, slot.joint);
    slot.depth_from = turn_as_joint(sheet, fl_get(item, "depth-from"), side, 0);
    read_drawings(&drawings, atlas, sheet, side, &slot);
    if (sheet->slot_count == TURN_MAX_SLOTS)
        fl_json_error(*item, "more than the limit of %d slots", TURN_MAX_SLOTS);
    else if (FL_ADD(item->loader, sheet->slots, sheet->slot_count))
        sheet->slots[sheet->slot_count - 1] = slot;
}

void turn_read_slots(const fl_json *root, turn_sheet *sheet) {
    const char *path = sheet->atlas = fl_as_path(fl_get(root, "atlas"));
    fl_json atlas = {0};
    if (!fl_json_ok(root) || (path && !fl_json_open(root->loader, path, &atlas)))
        return;
    const fl_json list = fl_get(root, "slots");
    FL_EACH (item, &list) {
        FL_ALLOW(&item, "name", "joint", "depth-of", "depth-from", "bias", "far", "drawings");
        for (turn_side side = turn_first_side_of(&item); side <= TURN_RIGHT; side++)
            read_slot(&item, &atlas, side, sheet);
    }
}
