// Files to a Scene.
#ifndef FL_LOAD_LOAD_H
#define FL_LOAD_LOAD_H

#include "load/art.h"
#include "score/scene.h"

// Zeroed fields leave the file's own values alone.
typedef struct fl_load_def {
    const char *path; // a score, or a bare skeleton or actor file
    bool pixels;      // load pictures, and insist on them; otherwise only geometry is needed
    bool sound;       // it will be heard, so warn of event audio that is missing
    bool draft;       // lower the size and frame rate, unless they are given here
    bool skip_missing;
    fl_alpha alpha;
    int width, height;
    fl_rate rate;
    const fl_color *background;
    const char *rules;    // a file of further invariants
    fl_playback playback; // its duration applies to scores too
    // For a bare input.
    const char *clip, *atlas;
    fl_listing skins;
    bool choose_clip; // with no clip named, play one rather than show the setup pose
    fl_log *log;
} fl_load_def;

// The scene lives as long as `arena`, which also owns a failed load's remains.
fl_scene *fl_scene_load(const fl_load_def *def, fl_arena *arena, fl_error *err);

// Reads "30", "29.97" or "30000/1001".
bool fl_rate_parse(const char *text, fl_rate *out);

// Lists what `check` takes a folder to mean: its scores, its actor files, and the skeletons that
// no actor file names, recursively and in order. A JSON file that cannot be read is listed too.
bool fl_list_checkable(const char *folder, fl_listing *out, fl_arena *arena, fl_error *err);

// Reads the rows of an earlier invariants.json.
bool fl_read_precedents(const char *path, fl_precedents *out, fl_arena *arena, fl_error *err);

#endif
