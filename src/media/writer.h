// What media/video.c asks of each format.
#ifndef FL_MEDIA_WRITER_H
#define FL_MEDIA_WRITER_H

#include "core/file.h"
#include "media/video.h"

// A film being written.
typedef struct fl_sink {
    const struct fl_writer *writer;
    fl_video_def def; // checked; `transparent` only if the format keeps alpha
    int effort;       // the preset's rank, from 0 for ultrafast to 9 for placebo
    fl_output output; // open, unless the format writes many files
    void *state;      // the writer's own: zeroed, of its `state_size`
} fl_sink;

// Only `write` is required. `close` is called even if `open` failed.
typedef struct fl_writer {
    const char *name;
    bool keeps_alpha;
    bool takes_yuv;                 // when there is no alpha to keep
    bool many_files;                // one a frame, in any order
    bool light;                     // painting, not encoding, is most of the work
    const struct fl_recipe *recipe; // for those that libavcodec encodes
    size_t state_size;
    bool (*check)(const struct fl_writer *writer, const fl_video_def *def, fl_error *err);
    bool (*open)(fl_sink *sink, fl_error *err);
    bool (*write)(fl_sink *sink, int index, const fl_video_frame *frame, fl_error *err);
    bool (*finish)(fl_sink *sink, fl_error *err);
    void (*close)(fl_sink *sink);
} fl_writer;

extern const fl_writer fl_mp4_writer, fl_webm_writer, fl_mov_writer, fl_gif_writer, fl_y4m_writer,
    fl_png_writer;

// Fails, with errno as the cause, if any write to the sink's file has.
bool fl_sink_check(const fl_sink *sink, fl_error *err);

#endif
