// The two files that a sheet is baked to.
#ifndef TURN_BAKE_H
#define TURN_BAKE_H

#include "core/arena.h"
#include "flat.h"
#include "writer.h"

// Spine 4.2 JSON, whose setup pose is view 0 with every parameter at 0.
bool turn_write_skeleton(turn_writer *w, const turn_sheet *sheet, fl_arena *arena, fl_error *err);
// One slot's drawings, as the attachments of a skin.
void turn_write_drawings(turn_writer *w, const turn_sheet *sheet, const turn_slot *slot);
// A clip library of absolute values. Fails if a clip puts a foot out of its leg's reach.
bool turn_write_clips(turn_writer *w, const turn_sheet *sheet, fl_error *err);

// The bone that a leg's IK reaches for; NULL if memory fails.
static inline const char *turn_target_name(const turn_leg *leg, fl_arena *arena, fl_error *err) {
    return fl_arena_printf(arena, err, "%s-target", leg->name);
}

#endif
