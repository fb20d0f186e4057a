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
    fl_json roles; // those of a puppet, until the loader closes; otherwise absent
} fl_kit;

// An actor's fields: those of its cast entry, over those of its actor file. Either may be absent.
typedef struct fl_casting {
    fl_json entry, file;
    fl_json skeleton; // open already when it is the input itself
} fl_casting;

typedef struct fl_score_reader {
    fl_loader loader;
    const fl_load_def *def;
    fl_scene *scene;
    const fl_set *set;          // whose ground and marks points refer to
    const fl_casting *castings; // one for each actor of a score
    fl_name_index beat_ids;
    fl_kit **kits;
    int kit_count;
    size_t speech_budget; // bytes of voiced lines that may yet be kept
} fl_score_reader;

// By their shape.
bool fl_is_score(const fl_json *root);
bool fl_is_actor_file(const fl_json *root);

fl_json fl_casting_get(const fl_casting *casting, const char *key);

bool fl_read_score(fl_score_reader *reader, const fl_json *root);
// Fills in an actor that has only its name, but for its motion, which may wait on the beats.
bool fl_read_actor(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor);
const fl_kit *fl_read_kit(fl_score_reader *reader, const fl_casting *casting);
// `setup` is the actor's setup pose, unscaled.
bool fl_read_roles(const fl_json *roles, const fl_pose *setup, fl_names clips, fl_roles *out);
// A timeline entry's fields, but for its time.
#define FL_PLAY_FIELDS "clip", "track", "loop", "mix", "speed", "alpha", "feet", "airborne"
fl_play fl_read_play(const fl_json *item, const fl_actor *actor);
// Where it stands at first, and its gait.
bool fl_read_stance(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor);
// Its keyed path, if it has one. This may be read again once beats' times have changed.
bool fl_read_path(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor);
// The timeline with the actor's `play` beats, and how the feet go.
bool fl_read_motion(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor);

bool fl_read_sets(fl_score_reader *reader, const fl_json *root);
// The keys of marks that move, which may be read again once beats' times have changed.
bool fl_read_mark_paths(fl_score_reader *reader, const fl_json *root);
bool fl_read_camera(fl_score_reader *reader, const fl_json *list);
// Cuts are scheduled as beats are, and follow them in the scene's list.
bool fl_read_beats(fl_score_reader *reader, const fl_json *list, const fl_json *cuts);
// A name, a list of the seven values, or an object of them.
fl_mood fl_as_mood(const fl_json *at);
// Fills in a line and its beat's length.
bool fl_read_say(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_sounds(fl_score_reader *reader, const fl_json *list);
fl_voice fl_read_voice(const fl_json *field);
// The actor's map, then the audio of whichever of its rig's events that leaves out.
bool fl_read_foley(fl_score_reader *reader, const fl_json *map, fl_actor *actor);
bool fl_read_titles(fl_score_reader *reader, const fl_json *list);
bool fl_read_caption_style(const fl_json *object, fl_captions *captions);

// Adds a list of invariants to the scene. They are for `actor`, or with -1 for whoever they name.
// `general` ones are meant for many inputs, so a name that matches nothing here is no error.
bool fl_read_invariants(fl_score_reader *reader, const fl_json *list, int actor, bool general);

// What the readers of invariants share.
fl_limit fl_as_limit(fl_json at);
// One glob or a list. Unless `general`, each must match one of `names`.
fl_listing fl_as_globs(fl_json list, fl_names names, const char *what, bool general);
// The fields that narrow a rule, as they were written, to tell its row from others of its check.
const char *fl_describe_scope(const fl_json *item, fl_names keys);
fl_severity fl_as_severity(fl_json at);
// Adds an `overlap` or `onset` for one actor, or a `level`, which is for none.
void fl_add_output_rule(fl_score_reader *reader, const fl_json *item, fl_check check, int actor,
                        bool general);

// Checks the `footlight` key, if there is one.
bool fl_check_version(const fl_json *root);
// Without pixels, a picture's file need only exist. Returns whether it read any.
bool fl_read_image(fl_score_reader *reader, fl_json field, fl_filter filter, fl_image *image);
// Decibels; 0 if not given.
double fl_as_gain(fl_json at);
// Seconds, or text such as "greet.end+0.4". The beats need only have their ids.
fl_when fl_as_when(const fl_score_reader *reader, fl_json at);
// The same as seconds, once the beats are scheduled.
double fl_as_time(const fl_score_reader *reader, fl_json at, double fallback);
// [x, y], {"x", "y", "z"} or a mark's name. With no y, it is on the ground.
fl_vec3 fl_as_point(const fl_score_reader *reader, fl_json at, fl_vec3 fallback);
// The time and ease of a key of a path or the camera.
fl_moment fl_read_moment(const fl_score_reader *reader, const fl_json *key);
// The indices of a list's items by rising "t", ties in file order; or NULL.
int *fl_time_order(fl_score_reader *reader, const fl_json *list);

#endif
