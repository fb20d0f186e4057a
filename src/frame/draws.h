// Turning poses into draws, and measuring what draws cover.
#ifndef FL_FRAME_DRAWS_H
#define FL_FRAME_DRAWS_H

#include "frame/frame.h"
#include "frame/picture.h"

// Appends a draw, in world space and nobody's, for the caller to fill in; or returns NULL.
fl_draw *fl_picture_add(fl_picture *picture, fl_draw_kind kind, fl_arena *arena, fl_error *err);
// Appends a shape, copying its points.
bool fl_picture_add_shape(fl_picture *picture, fl_shape shape, fl_arena *arena, fl_error *err);
// Appends an upright, untinted image, and returns its draw or NULL.
fl_draw *fl_picture_add_image(fl_picture *picture, const fl_image *image, fl_vec2 centre,
                              fl_vec2 size, fl_arena *arena, fl_error *err);
// Appends a mesh for each slot that shows, under any clipping. One whose art is missing or not
// loaded has no image, and must not be painted.
bool fl_picture_add_pose(fl_picture *picture, const fl_pose *pose, int actor, fl_arena *arena,
                         fl_error *err);

// Appends what shows of one of a frame's actors, flat or solid, with its z projected.
bool fl_picture_add_actor(fl_picture *picture, const fl_frame *frame, int actor, fl_arena *arena,
                          fl_error *err);

// As fl_pose_bounds, of the same.
bool fl_actor_bounds(const fl_frame *frame, int actor, fl_box *out, fl_arena *scratch,
                     fl_error *err);
// The world box around what shows of a pose: nothing transparent or clipped away. If nothing
// shows it is empty. `scratch` is reset.
bool fl_pose_bounds(const fl_pose *pose, fl_box *out, fl_arena *scratch, fl_error *err);
// The world box around a pose's active bones.
fl_box fl_bone_bounds(const fl_pose *pose);

#endif
