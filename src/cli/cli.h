// The command line: one table of commands, one of options, and what the commands share.
#ifndef FL_CLI_CLI_H
#define FL_CLI_CLI_H

#include "load/load.h"

#define FL_VERSION "0.1.0"

typedef enum fl_command_bit {
    FL_RENDER = 1 << 0,
    FL_CHECK = 1 << 1,
    FL_STILL = 1 << 2,
    FL_SHEET = 1 << 3,
    FL_POSE = 1 << 4,
    FL_INSPECT = 1 << 5,
    FL_JOIN = 1 << 6,
    FL_RECORD = 1 << 7,
    FL_INIT = 1 << 8,
} fl_command_bit;

typedef struct fl_frame_range {
    int first, last; // inclusive; `last` is -1 for the film's end
    bool given;
} fl_frame_range;

typedef struct fl_shard_choice {
    int number, total; // from 1; both 0 if it was not given
} fl_shard_choice;

// What the arguments say. A number that was not given is negative, unless the loader takes 0.
typedef struct fl_args {
    fl_listing inputs;
    fl_load_def load;
    fl_color background;
    const char *output, *proof, *preset, *who;
    const char *junit, *html, *baseline;
    fl_frame_range frames;
    fl_shard_choice shard;
    int frame, every, threads;
    int camera, parts; // for a plug-in
    double time, crf, warm_up;
    bool no_proof, strict, quiet, overlay, all_clips, json, vertices, stats, help;
    const char *shaping; // the options that change what a frame shows, as shell words
} fl_args;

// One run of a command.
typedef struct fl_run {
    fl_args args;
    fl_log log;
    fl_arena arena;
    fl_error err;
} fl_run;

typedef struct fl_command {
    const char *name, *operands, *summary, *details;
    fl_command_bit bit;
    // Returns false with run->err set. A failed check has the status FL_FAILED_CHECK.
    bool (*run)(fl_run *run);
} fl_command;

extern const fl_command fl_render_command, fl_check_command, fl_still_command, fl_sheet_command,
    fl_pose_command, fl_inspect_command, fl_join_command, fl_record_command, fl_init_command;

bool fl_parse_args(fl_run *run, const fl_command *command, int count, char **words);
void fl_print_options(const fl_command *command);

// Loads the one input.
fl_scene *fl_run_load(fl_run *run, bool pixels, bool choose_clip);
// Fails if `path` is one of the scene's own inputs, or lacks `extension` (which may be NULL).
bool fl_run_check_output(fl_run *run, const fl_scene *scene, const char *path,
                         const char *extension);
// --frames against the scene's length; the whole film if it was not given.
bool fl_run_frames(fl_run *run, const fl_scene *scene, fl_frame_range *out);
// Fails as the machine's fault if stdout could not be written.
bool fl_run_flush(fl_run *run);

#endif
