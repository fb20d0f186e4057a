// Reads JSON that footlight prints or writes, above all the lines of `footlight pose`.
// Everything returned lasts until the test program ends, and whatever is missing fails the test.
#ifndef FL_TESTS_POSES_H
#define FL_TESTS_POSES_H

#include "core/vec.h"
#include "support/testing.h"

#include <jansson.h>

// `text` with each ' made a ", so that a test can spell JSON without backslashes.
const char *quoted(const char *text);
// Writes quoted(text) to a scratch file and returns its path.
const char *write_json(const char *name, const char *text);

const json_t *parse_json(const char *text);
const json_t *read_json(const char *path);
// Follows a path of keys and indices, such as "invariants.0.worst.frame".
const json_t *json_at(const json_t *root, const char *path);
double number_at(const json_t *root, const char *path);
const char *text_at(const json_t *root, const char *path);

// Runs `footlight pose` with these arguments, which must succeed. Gives an array of its lines.
#define run_pose(...) parse_poses(footlight("pose", __VA_ARGS__))
const json_t *parse_poses(run_result run);
int pose_count(const json_t *poses);
// One actor in one frame: its "bones", "slots" and "events". A NULL `who` means the first.
const json_t *posed_actor(const json_t *poses, int frame, const char *who);
fl_affine posed_bone(const json_t *actor, const char *bone);
// NULL if the slot shows nothing.
const json_t *posed_slot(const json_t *actor, const char *slot);

#endif
