// The readers of Spine's JSON. Every version is normalised here into the one model.
#ifndef FL_LOAD_SPINE_H
#define FL_LOAD_SPINE_H

#include "clip/clip.h"
#include "load/json.h"

// Reads a skeleton and its own clips. Sprites are named, but bound to no art yet.
bool fl_read_skeleton(const fl_json *root, fl_rig *rig, fl_library *library);
// Adds a library's clips, replacing any of the same name. It may add events to the rig.
bool fl_read_library(const fl_json *root, fl_rig *rig, fl_library *library);
// Call once all clips are in: works out which bones each constraint moves and carries along.
bool fl_finish_rig(fl_loader *loader, fl_rig *rig, const fl_library *library);
// Whether a file has the shape of a skeleton.
bool fl_is_skeleton(const fl_json *root);

// The rest is shared among those readers.

bool fl_read_constraints(const fl_json *root, fl_rig *rig);
bool fl_read_skins(const fl_json *root, fl_rig *rig);

int fl_as_bone(fl_json at, const fl_rig *rig);
// One bone or a list.
fl_indices fl_as_bones(fl_json list, const fl_rig *rig);
// Spine's own keywords, whose letter case has varied between versions.
int fl_as_keyword(fl_json at, fl_names names, int fallback);
fl_inherit fl_as_inherit(fl_json at);
// Constraints of different kinds may share a name. Reports an unknown one at `at`.
int fl_find_constraint(fl_json at, const char *name, const fl_rig *rig, fl_constraint_kind kind);
// Reads the mixes of a transform or path constraint, or of one of its keys, in either spelling.
void fl_read_mixes(const fl_json *object, bool scale_y_follows_x, double mixes[FL_PROPERTY_COUNT]);
void fl_read_ik_values(const fl_json *object, double *values, int *held);
// The names of a physics constraint's channels.
extern const char *const fl_physics_channels[FL_GRAVITY + 1];

#endif
