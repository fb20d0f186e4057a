// The readers of our own formats: scores, actor files, timelines and rules.
#ifndef FL_LOAD_SCORE_H
#define FL_LOAD_SCORE_H

#include "load/load.h"
#include "load/spine.h"

// A skeleton with its clips and art, shared by every actor that names the same files.
typedef struct fl_kit {
    const char *key;
    fl_rig rig;
    fl_library library;
    fl_atlas *atlas;
} fl_kit;

typedef struct fl_score_reader {
    fl_loader loader;
    const fl_load_def *def;
    fl_scene *scene;
    fl_kit **kits;
    int kit_count;
} fl_score_reader;

// An actor's fields: those of its cast entry, over those of its actor file. Either may be absent.
typedef struct fl_casting {
    fl_json entry, file;
    fl_json skeleton; // open already when it is the input itself
} fl_casting;

fl_json fl_casting_get(const fl_casting *casting, const char *key);

bool fl_read_score(fl_score_reader *reader, const fl_json *root);
// Fills in an actor that has only its name.
bool fl_read_actor(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor);
const fl_kit *fl_read_kit(fl_score_reader *reader, const fl_casting *casting);
// `setup` is the actor's setup pose, unscaled.
bool fl_read_roles(const fl_json *roles, const fl_pose *setup, fl_roles *out);
// The timeline, the path, and how the feet go.
bool fl_read_motion(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor);

// Adds a list of invariants to the scene. They are for `actor`, or with -1 for whoever they name.
// `general` ones are meant for many inputs, so a name that matches nothing here is no error.
bool fl_read_invariants(fl_score_reader *reader, const fl_json *list, int actor, bool general);

// Checks the `footlight` key, if there is one.
bool fl_check_version(const fl_json *root);
double fl_as_time(const fl_score_reader *reader, fl_json at, double fallback);
// [x, y], {"x", "y", "z"} or a mark's name. With no y, it is on the ground.
fl_vec3 fl_as_point(const fl_score_reader *reader, fl_json at, fl_vec3 fallback);
// The time and ease of a key of a path or the camera.
fl_moment fl_read_moment(const fl_score_reader *reader, const fl_json *key);
// The indices of a list's items by rising "t", ties in file order; or NULL.
int *fl_time_order(fl_score_reader *reader, const fl_json *list);

#endif
