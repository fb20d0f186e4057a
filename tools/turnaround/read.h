// Reading a sheet. Each file that shares this header reads one part of it.
#ifndef TURN_READ_H
#define TURN_READ_H

#include "load/json.h"
#include "sheet.h"

// The sheet lives as long as `arena`.
bool turn_sheet_read(fl_arena *arena, const char *path, turn_sheet *sheet, fl_error *err);

// A name with a * in it stands for a pair. Its item is written for the right side, and is read once
// for each.
typedef enum turn_side { TURN_LEFT, TURN_RIGHT } turn_side;

// Where reading an item starts, by its "name".
turn_side turn_first_side_of(const fl_json *item);
// A lasting copy of `name`, with the side in place of its *. Errors are reported against `at`.
const char *turn_sided(fl_json at, const char *name, turn_side side);
// The same for an item's "name", which must not be among `taken`.
const char *turn_new_name(const fl_json *item, turn_side side, fl_names taken);
int turn_joint_named(const turn_sheet *sheet, fl_json at, const char *name, turn_side side);
int turn_as_joint(const turn_sheet *sheet, fl_json at, turn_side side, int fallback);
// The parameter that a field's key names, or 0 after an error.
int turn_key_as_parameter(const turn_sheet *sheet, fl_json field);

void turn_read_slots(const fl_json *root, turn_sheet *sheet);
void turn_read_clips(const fl_json *root, turn_sheet *sheet);

#endif
