// Writes frames to a film in the format that its name asks for. docs/outputs.md lists them.
#ifndef FL_MEDIA_VIDEO_H
#define FL_MEDIA_VIDEO_H

#include "core/error.h"
#include "core/image.h"
#include "core/rate.h"
#include "core/samples.h"
#include "media/subtitle.h"

#include <limits.h>
#include <stdio.h>

// Gives the next samples of a film's sound, from its first frame on. A silent film has no `read`.
typedef struct fl_sound_feed {
    bool (*read)(void *context, fl_sample *out, int count, fl_error *err);
    void *context;
} fl_sound_feed;

typedef struct fl_video_def {
    const char *path; // "-" is Y4M to stdout
    int width, height;
    fl_rate rate;
    int first, count; // `first` numbers PNGs and places subtitles; the clock starts at 0
    bool transparent; // keep alpha if the format can, else say so
    const char *preset;
    double crf;
    int threads;         // of the encoder; 0 suits the machine
    fl_sound_feed sound; // these two are for the formats that have tracks
    const fl_subtitle *subtitles;
    int subtitle_count;
    // Optional, for those formats too. At the finish, all that has been written to it is copied to
    // the very end of the file, where players ignore it.
    FILE *parcel;
    fl_log *log;
} fl_video_def;

// What a video asks of whoever paints its frames.
typedef struct fl_video_needs {
    bool yuv;       // frames come as planes, not as an image
    bool alpha;     // otherwise they must be opaque
    bool any_order; // several threads may write at once; otherwise one writes, in order
    int painters;   // how many threads of painting suit the format on this machine
} fl_video_needs;

// Only the form that the video needs is read.
typedef struct fl_video_frame {
    fl_yuv yuv;
    fl_image image;
} fl_video_frame;

typedef struct fl_video fl_video;

// Whether the format that a name asks for holds sound, subtitles and a parcel.
bool fl_video_has_tracks(const char *path);
// Writes nothing and makes no remarks.
bool fl_video_check(const fl_video_def *def, fl_error *err);
// Checks first. What `def` points to must outlive the video.
fl_video *fl_video_open(const fl_video_def *def, fl_error *err);
fl_video_needs fl_video_needs_of(const fl_video *video);
// Takes each index from 0 to count - 1 once. Keeps no pointer into the frame.
bool fl_video_write(fl_video *video, int index, const fl_video_frame *frame, fl_error *err);
// Completes the film and gives it its name.
bool fl_video_finish(fl_video *video, fl_error *err);
// Removes all trace of a film that was not finished. NULL is allowed.
void fl_video_free(fl_video *video);

typedef struct fl_frame_path {
    char text[2 * PATH_MAX];
} fl_frame_path;

// The file of one frame of numbered PNGs. The pattern's name must have a #.
fl_frame_path fl_numbered_path(const char *pattern, int frame);

#endif
