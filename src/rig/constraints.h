// The constraint solvers, for pose.c. Each finds its bones and their parents already built.
#ifndef FL_RIG_CONSTRAINTS_H
#define FL_RIG_CONSTRAINTS_H

#include "rig/pose.h"

// `values` and `held` are the constraint's rows in the pose's state.
void fl_ik_apply(fl_pose *pose, const fl_constraint *ik, const double *values, const int *held);
void fl_transform_apply(fl_pose *pose, const fl_constraint *transform, const double *mixes);
void fl_mapping_apply(fl_pose *pose, const fl_constraint *transform, const double *mixes);
void fl_path_apply(fl_pose *pose, const fl_constraint *path, const double *values);
void fl_physics_apply(fl_pose *pose, int constraint, fl_dynamics *dynamics);

// One property of a bone as Spine 4.3 reads it. `offsets` has one number a property.
double fl_mapping_read(fl_pose *pose, int bone, int property, bool local, const double *offsets);
// Gives a vector the length lerp(its own, goal, mix), or multiplies it by lerp(1, goal, mix).
fl_vec2 fl_axis_scaled(fl_vec2 axis, double goal, double mix, bool multiply);
// The angle from a matrix's x axis to its y axis, unwrapped.
double fl_axes_span(fl_mat2 m);

// Returns a bone's working values to the animated ones, as Spine 3.8 does before most rebuilds.
void fl_pose_revert(fl_pose *pose, int bone);
fl_inherit fl_pose_inherit(const fl_pose *pose, int bone);
// A world matrix with the skeleton's own scale divided out.
fl_mat2 fl_pose_unplaced(const fl_pose *pose, fl_mat2 m);
// `parent` with its y axis replaced by `area` times one at right angles to its x axis.
fl_mat2 fl_pose_squared(const fl_pose *pose, fl_mat2 parent, double area);

#endif
