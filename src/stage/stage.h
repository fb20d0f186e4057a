// Steps a scene's cast through time and yields its frames. The same scene gives the same frames,
// whichever are asked for and in whatever order.
#ifndef FL_STAGE_STAGE_H
#define FL_STAGE_STAGE_H

#include "frame/picture.h"
#include "stage/animal.h"
#include "stage/dangling.h"

typedef struct fl_stage {
    const fl_scene *scene;
    const fl_scene *shot; // the stretch of it between two cuts that is staged now
    int shot_index;
    bool lingers;             // it stays in that shot past its end
    struct fl_stage *leaving; // the shot before, while that dissolves; or NULL
    bool ask;                 // give frames the asked-for lengths that proof needs
    bool frame_asks;          // as `ask` was for the latest frame
    fl_performer *performers;
    fl_memory *memories;
    fl_animal **animals; // for each actor that is a creature, else NULL
    fl_dangling *danglings;
    fl_frame frame;        // the latest; its index is -1 before the first
    int warm_frames;       // played before frame 0
    fl_box action;         // what an automatic camera frames; empty until it is surveyed or set
    fl_box *later_actions; // the same for each shot after the first, once surveyed
    fl_arena arena, shot_arena, frame_arena;
} fl_stage;

// Schedules and plans the whole film. The stage must not move afterwards. Close it even on failure.
bool fl_stage_open(fl_stage *stage, const fl_scene *scene, fl_error *err);
void fl_stage_close(fl_stage *stage);
// Stages a shot, if it is not staged already. fl_stage_frame does this as it needs to.
bool fl_stage_enter(fl_stage *stage, int shot, fl_error *err);
// The frame lasts until the next call. Rising order is cheapest, since physics must be replayed.
const fl_frame *fl_stage_frame(fl_stage *stage, int index, fl_error *err);

// Extends `action` to all that shows of the cast in any frame.
bool fl_stage_survey(fl_stage *stage, fl_error *err);
// Surveys if the camera leaves anything to the automatic framing and `action` is still empty.
bool fl_stage_prepare_camera(fl_stage *stage, fl_error *err);
// Of the shot that is staged.
fl_camera fl_stage_camera(const fl_stage *stage, double t);
// The sine of its pitch.
double fl_stage_rake(const fl_scene *scene, double t);
// The camera that shows a box with a small margin, in a frame `aspect` times as wide as high.
fl_camera fl_camera_around(fl_box box, double aspect);

// Lists what the latest frame shows, in `arena`.
bool fl_stage_picture(const fl_stage *stage, fl_camera camera, fl_picture *out, fl_arena *arena,
                      fl_error *err);
// The same with only the actors that show at least so far.
bool fl_stage_picture_of(const fl_stage *stage, fl_camera camera, double presence, fl_picture *out,
                         fl_arena *arena, fl_error *err);
// Mixes in whatever fades actors, or the shot before, in the latest frame.
bool fl_stage_dissolve(fl_stage *stage, fl_picture *picture, fl_arena *arena, fl_error *err);
// Adds the titles and any burnt-in caption of the latest frame.
bool fl_stage_add_titles(const fl_stage *stage, fl_picture *picture, fl_arena *arena,
                         fl_error *err);

#endif
