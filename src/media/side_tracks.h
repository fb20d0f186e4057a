// The sound and subtitles of a movie, kept in step with its frames.
#ifndef FL_MEDIA_SIDE_TRACKS_H
#define FL_MEDIA_SIDE_TRACKS_H

#include "media/mux.h"
#include "media/video.h"

// What a container holds them as.
typedef struct fl_side_codecs {
    const char *audio; // an encoder's name
    enum AVSampleFormat samples;
    int bit_rate; // 0 if it is lossless
    enum AVCodecID subtitles;
} fl_side_codecs;

// Starts zeroed, and must be closed even after a failure.
typedef struct fl_side_tracks {
    const fl_video_def *def;
    fl_mux *mux;
    fl_track audio;
    AVFrame *frame;
    int64_t samples_sent;
    AVStream *subtitles;
    int next_subtitle;
} fl_side_tracks;

// Adds the tracks that `def` has anything for, before the mux starts. Both must outlive them.
bool fl_side_tracks_open(fl_side_tracks *tracks, const fl_side_codecs *codecs,
                         const fl_video_def *def, fl_mux *mux, fl_error *err);
// Writes all that starts within the first `frames` frames. With the last frame, the tracks end.
bool fl_side_tracks_write(fl_side_tracks *tracks, int frames, fl_error *err);
void fl_side_tracks_close(fl_side_tracks *tracks);

#endif
