// Audio in: any file that libav decodes, or samples in memory, streamed as fl_samples. And out.
#ifndef FL_MEDIA_AUDIO_H
#define FL_MEDIA_AUDIO_H

#include "core/arena.h"
#include "core/samples.h"

typedef struct fl_audio fl_audio;

// Reads that one plain file and nothing that it refers to, so a playlist is bad input. `speed`
// multiplies pace and pitch together. `path` must outlive the result.
fl_audio *fl_audio_open(const char *path, double speed, fl_error *err);
// Mono samples, `rate` a second, which must outlive the result.
fl_audio *fl_audio_wrap(const int16_t *samples, int count, int rate, fl_error *err);
void fl_audio_close(fl_audio *audio); // NULL is allowed

// Returns how many samples it wrote, which is fewer than `count` only at the end; or -1.
int fl_audio_read(fl_audio *audio, fl_sample *out, int count, fl_error *err);

// A file's length in seconds, from its header if that can be trusted.
bool fl_audio_length(const char *path, double *out, fl_error *err);

// What lies between the silences at the two ends of a recording.
typedef struct fl_audible {
    double start, length; // seconds; the length is 0 if all is silent
    double level;         // RMS dBFS
} fl_audible;

typedef struct fl_loudness {
    float *powers; // the mean of each millisecond
    int count;
} fl_loudness;

// Reads to the end. `out` starts zeroed.
bool fl_audio_loudness(fl_audio *audio, fl_loudness *out, fl_arena *arena, fl_error *err);
fl_audible fl_find_audible(fl_loudness all);

// As Opus in .ogg or .opus, or as 24 bits in .wav. The file appears whole or not at all.
bool fl_audio_save(const char *path, const fl_sample *samples, int count, fl_error *err);

#endif
