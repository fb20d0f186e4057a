// footlight's C API: open a score, step it, read a pose, paint a frame, render, check.
// What is declared here keeps working in every later release.
#ifndef FOOTLIGHT_FOOTLIGHT_H
#define FOOTLIGHT_FOOTLIGHT_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The command line's exit codes.
typedef enum footlight_status {
    FOOTLIGHT_OK = 0,
    FOOTLIGHT_CHECK_FAILED = 1,
    FOOTLIGHT_BAD_INPUT = 2,
    FOOTLIGHT_MACHINE_FAILED = 3,
} footlight_status;

// An open score. It is for one thread at a time; separate ones may be used at once.
typedef struct footlight_film footlight_film;

// Opens a score; or a bare skeleton, actor file or "stock:NAME" playing `clip` (which may be NULL).
// Unless memory runs out, *film is set even on failure, so that its message can be read. Close it
// either way.
footlight_status footlight_open(const char *path, const char *clip, footlight_film **film);
// NULL is allowed.
void footlight_close(footlight_film *film);
// Why the latest call failed, or "". Good until the next call.
const char *footlight_message(const footlight_film *film);

// These are 0 for a film that failed to open.
int footlight_width(const footlight_film *film);
int footlight_height(const footlight_film *film);
int footlight_frame_count(const footlight_film *film);
double footlight_fps(const footlight_film *film);

// Goes to a frame, counted from 0. A film opens at frame 0. Rising order is quickest.
footlight_status footlight_seek(footlight_film *film, int frame);
// A bone in that frame, as a, b, c, d, x, y: its point (u, v) is at (a u + b v + x, c u + d v + y).
// A bare rig's actor is named after its file: hero.json is "hero".
footlight_status footlight_bone(footlight_film *film, const char *actor, const char *bone,
                                double world[6]);
// Paints that frame into width * height pixels, top row first, each premultiplied 0xAARRGGBB.
footlight_status footlight_paint(footlight_film *film, uint32_t *pixels);

// Bakes the whole film in the format of the path's extension, at the default quality.
footlight_status footlight_render(footlight_film *film, const char *path);
// Measures its invariants, and writes proof to `folder` unless that is NULL.
footlight_status footlight_check(footlight_film *film, const char *folder);

#ifdef __cplusplus
}
#endif

#endif
