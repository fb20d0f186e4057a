// Paths, whole-file reads, and outputs that appear whole or not at all.
#ifndef FL_CORE_FILE_H
#define FL_CORE_FILE_H

#include "core/arena.h"

#include <limits.h>
#include <stdio.h>

typedef struct fl_bytes {
    char *data; // followed by a NUL that `size` leaves out
    size_t size;
} fl_bytes;

// Reads a regular file of at most FL_MAX_FILE_BYTES. Any failure is bad input, and names the path.
bool fl_file_read(fl_arena *arena, const char *path, fl_bytes *out, fl_error *err);
bool fl_is_file(const char *path);
bool fl_is_folder(const char *path);
// Whether both exist and are one file, by any names.
bool fl_same_file(const char *a, const char *b);
// Makes a folder and any missing parents.
bool fl_make_folder(const char *path, fl_error *err);

typedef struct fl_listing {
    const char **names;
    int count;
} fl_listing;

// Appends a name without copying it. Fails on NULL, as from a failed allocation.
bool fl_listing_add(fl_arena *arena, fl_listing *list, const char *name, fl_error *err);
// The names in a folder in byte order, hidden ones left out. Empty if it cannot be read.
bool fl_folder_list(fl_arena *arena, const char *folder, fl_listing *out, fl_error *err);
// The paths of the files under a folder, at any depth, in byte order. Hidden names are left out,
// and a folder reached twice through links is read once.
bool fl_folder_walk(fl_arena *arena, const char *folder, fl_listing *out, fl_error *err);

// What follows the last slash.
const char *fl_path_name(const char *path);
// The name's last dot and what follows, or the empty string at its end.
const char *fl_path_extension(const char *path);
// What precedes the last slash, or ".".
char *fl_path_folder(fl_arena *arena, const char *path, fl_error *err);
// The way from a folder to a file or folder, such as "../art/hero.json", with links resolved.
char *fl_path_from(fl_arena *arena, const char *folder, const char *path, fl_error *err);
// Turns backslashes into slashes.
void fl_path_straighten(char *path);
// `name` as seen from the folder that holds `file`. Backslashes in `name` become slashes.
char *fl_path_beside(fl_arena *arena, const char *file, const char *name, fl_error *err);

// A file being written under a temporary name beside its real one. Zeroed, it is safe to discard.
// A path that exists and is not a regular file (a pipe, /dev/null) is written in place. It must
// not move while it is open.
typedef struct fl_output {
    FILE *file;
    char path[PATH_MAX];
    char temporary[PATH_MAX]; // the name to give a library that opens files itself
} fl_output;

// Fails as bad input if the two paths are one file.
bool fl_output_spares(const char *output, const char *input, fl_error *err);
// Failures here are the machine's, except a folder that does not exist, which is bad input.
bool fl_output_open(fl_output *output, const char *path, fl_error *err);
// Closes the file and gives it its real name. On failure it is discarded.
bool fl_output_commit(fl_output *output, fl_error *err);
// Removes the temporary file. Does nothing after a commit.
void fl_output_discard(fl_output *output);

#endif
