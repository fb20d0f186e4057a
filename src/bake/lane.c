#include "bake/lane.h"

#include "bake/stats.h"

#include <string.h>

static fl_color over_black(fl_color color) {
    return (fl_color){color.r * color.a, color.g * color.a, color.b * color.a, 1};
}

static void paint(fl_lane *lane) {
    const fl_video_needs needs = fl_video_needs_of(lane->video);
    const double began = fl_thread_seconds();
    fl_picture picture = lane->picture;
    if (!needs.alpha)
        picture.background = over_black(picture.background);
    const bool ok =
        needs.yuv ? fl_painter_paint_yuv(lane->painter, &picture, &lane->frame.yuv, &lane->err)
                  : fl_painter_paint(lane->painter, &picture, &lane->frame.image, &lane->err);
    lane->seconds += fl_thread_seconds() - began;
    if (ok && needs.any_order)
        fl_video_write(lane->video, lane->index, &lane->frame, &lane->err);
}

static void set_flag(fl_lane *lane, bool *flag, bool value) {
    pthread_mutex_lock(&lane->lock);
    *flag = value;
    pthread_mutex_unlock(&lane->lock);
    pthread_cond_broadcast(&lane->changed);
}

// False if the lane closes first.
static bool wait_until(fl_lane *lane, bool busy) {
    pthread_mutex_lock(&lane->lock);
    while (lane->busy != busy && !lane->closing)
        pthread_cond_wait(&lane->changed, &lane->lock);
    const bool open = !lane->closing;
    pthread_mutex_unlock(&lane->lock);
    return open;
}

static void *work(void *argument) {
    fl_lane *lane = argument;
    while (wait_until(lane, true)) {
        paint(lane);
        set_flag(lane, &lane->busy, false);
    }
    return NULL;
}

bool fl_lane_open(fl_lane *lane, fl_video *video, int width, int height, fl_textures *textures,
                  bool threaded, fl_error *err) {
    *lane = (fl_lane){.video = video,
                      .painter = fl_painter_new(width, height, textures, err),
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .changed = PTHREAD_COND_INITIALIZER};
    if (!lane->painter || !threaded)
        return lane->painter != NULL;
    const int cause = pthread_create(&lane->thread, NULL, work, lane);
    lane->threaded = cause == 0;
    return lane->threaded || fl_fail_machine(err, "cannot start a thread: %s", strerror(cause));
}

void fl_lane_start(fl_lane *lane) {
    if (lane->threaded)
        set_flag(lane, &lane->busy, true);
    else
        paint(lane);
}

bool fl_lane_finish(fl_lane *lane, fl_error *err) {
    if (lane->threaded)
        wait_until(lane, false);
    if (lane->err.status != FL_OK) {
        fl_error_set(err, lane->err.status, "%s", lane->err.message);
        return false;
    }
    return fl_video_needs_of(lane->video).any_order ||
           fl_video_write(lane->video, lane->index, &lane->frame, err);
}

void fl_lane_close(fl_lane *lane) {
    if (lane->threaded) {
        set_flag(lane, &lane->closing, true);
        pthread_join(lane->thread, NULL);
    }
    fl_painter_free(lane->painter);
    fl_arena_free(&lane->arena);
}
