// What --all-clips calls its films. Both return NULL when out of memory.
#ifndef FL_CLI_CLIP_NAMES_H
#define FL_CLI_CLIP_NAMES_H

#include "cli/cli.h"

// A clip's name as a file's, safe on any system and unlike the `taken` ones in any letter case.
const char *fl_safe_name(fl_run *run, const char *clip, fl_listing *taken);
// Puts a name in place of each {clip}.
const char *fl_fill_pattern(fl_run *run, const char *pattern, const char *name);

#endif
