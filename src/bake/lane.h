// One frame in flight: its picture, a painter, and perhaps a thread to paint on.
#ifndef FL_BAKE_LANE_H
#define FL_BAKE_LANE_H

#include "core/arena.h"
#include "media/video.h"
#include "paint/painter.h"

#include <pthread.h>

typedef struct fl_lane {
    // The caller fills these in before each start, and leaves them alone until the wait is over.
    fl_arena arena;
    fl_picture picture;
    int index; // of the frame in the video

    fl_video *video;
    fl_painter *painter;
    fl_video_frame frame;
    fl_error err;
    bool threaded, busy, closing;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    double seconds; // of CPU spent painting
} fl_lane;

// The lane starts zeroed and must not move. It must be closed even if this fails.
bool fl_lane_open(fl_lane *lane, fl_video *video, int width, int height, fl_textures *textures,
                  bool threaded, fl_error *err);
// Starts painting the picture; without a thread, paints it at once.
void fl_lane_start(fl_lane *lane);
// Waits for the frame and sees it written. Lanes are finished in the order of their frames.
bool fl_lane_finish(fl_lane *lane, fl_error *err);
void fl_lane_close(fl_lane *lane);

#endif
