// A file of sound alone: a movie's audio track with no picture, whose frames are its samples.
#include "media/audio.h"
#include "media/side_tracks.h"

#include <strings.h>

static const struct format {
    const char *extension, *container;
    fl_side_codecs codecs;
} formats[] = {
    {".ogg", "ogg", {"libopus", AV_SAMPLE_FMT_FLT, 48000, AV_CODEC_ID_NONE}},
    {".opus", "ogg", {"libopus", AV_SAMPLE_FMT_FLT, 48000, AV_CODEC_ID_NONE}},
    {".wav", "wav", {"pcm_s24le", AV_SAMPLE_FMT_S32, 0, AV_CODEC_ID_NONE}},
};

static bool take_next(void *context, fl_sample *out, int count, fl_error *err) {
    (void)err;
    const fl_sample **next = context;
    memcpy(out, *next, (size_t)count * sizeof *out);
    *next += count;
    return true;
}

bool fl_audio_save(const char *path, const fl_sample *samples, int count, fl_error *err) {
    const struct format *format = NULL;
    for (int i = 0; i < FL_COUNT(formats); i++)
        format =
            strcasecmp(fl_path_extension(path), formats[i].extension) == 0 ? &formats[i] : format;
    if (!format)
        return fl_fail(err, "%s: expected a name that ends in .ogg, .opus or .wav", path);
    const fl_video_def def = {.path = path,
                              .rate = {FL_SAMPLE_RATE, 1},
                              .count = count,
                              .sound = {take_next, (void *)&samples}};
    fl_output output = {0};
    fl_mux mux = {0};
    fl_side_tracks tracks = {0};
    const bool ok = fl_output_open(&output, path, err) &&
                    fl_mux_open(&mux, format->container, &output, err) &&
                    fl_side_tracks_open(&tracks, &format->codecs, &def, &mux, err) &&
                    fl_mux_start(&mux, err) && fl_side_tracks_write(&tracks, count, err) &&
                    fl_mux_finish(&mux, err) && fl_output_commit(&output, err);
    fl_side_tracks_close(&tracks);
    fl_mux_close(&mux);
    fl_output_discard(&output);
    return ok;
}
