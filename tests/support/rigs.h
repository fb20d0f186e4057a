// Small Spine rigs written by a test, then loaded and posed in process. JSON is spelt with ' for ".
#ifndef FL_TESTS_RIGS_H
#define FL_TESTS_RIGS_H

#include "load/load.h"
#include "support/poses.h"

// `body` is the fields of a skeleton file after its header.
const char *write_skeleton(const char *name, const char *version, const char *body);
// Writes the pixels exactly as they are, premultiplied or not.
const char *write_page(const char *name, const fl_image *image);

const fl_scene *load_scene(fl_load_def def);
// The message of a load that must fail as bad input.
const char *load_error(fl_load_def def);
// The notes and warnings of the latest load, a line each, which starts "note: " or "warning: ".
const char *load_remarks(void);

// Writes a score of one actor, ten seconds at 120 fps. `entry` is any further fields of its cast
// entry.
const char *write_solo(const char *version, const char *body, const char *entry);
const fl_scene *solo(const char *version, const char *body, const char *entry);

// The first actor in the frame nearest `t`. Good until the next of these calls.
const fl_actor_frame *actor_at(const fl_scene *scene, double t);
fl_affine bone_at(const fl_scene *scene, double t, const char *bone);
// Of a bone's x axis in the world, in degrees.
double angle_at(const fl_scene *scene, double t, const char *bone);
// The name of the picture that a slot shows, or "".
const char *shown_at(const fl_scene *scene, double t, const char *slot);
// The slots back to front, and the events fired, each joined by commas.
const char *order_at(const fl_scene *scene, double t);
const char *events_at(const fl_scene *scene, double t);
fl_vec2 vertex_at(const fl_scene *scene, double t, const char *slot, int vertex);

#define assert_point(got, want_x, want_y)                                                          \
    do {                                                                                           \
        const fl_vec2 found = (got), wanted = {want_x, want_y};                                    \
        require(fl_distance(found, wanted) <= 1e-3, "%s is (%g, %g), expected (%g, %g)", #got,     \
                found.x, found.y, wanted.x, wanted.y);                                             \
    } while (0)

#endif
