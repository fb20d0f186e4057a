// A shard is a film of some of the frames, followed by a parcel that players skip. The parcel has
// its sound as it was mixed, and a docket, so that a shard is one file and joining needs no score.
#ifndef FL_BAKE_SHARD_H
#define FL_BAKE_SHARD_H

#include "bake/film.h"
#include "proof/reports.h"

typedef struct fl_docket {
    int number, total;    // from 1
    const char *inputs;   // a digest of every file that the film was made from
    const char *settings; // all else that its frames depend on, in words
    const char *format;   // as an extension
    // The rest is of the whole film.
    fl_rate rate;
    int frame_count;
    int heard; // 1 if it has sound
    fl_subtitle *subtitles;
    int subtitle_count;
    fl_proof_texts proof; // all absent if the shard was not proved
    const char *verdict;  // a summary, and any problems
    int fails_strictly;   // 1 if --strict would fail it
} fl_docket;

// Shards differ in length by a frame at most. The first frame of `total + 1` is the film's end.
static inline int fl_shard_start(int frame_count, int number, int total) {
    return (int)((int64_t)frame_count * (number - 1) / total);
}

// Appends it to a parcel that has the sound.
bool fl_docket_write(fl_docket docket, FILE *parcel, fl_error *err);
// `sound_at` is where the sound begins in the file.
bool fl_docket_read(const char *path, fl_docket *out, int64_t *sound_at, fl_arena *arena,
                    fl_error *err);
// How many samples the shard's parcel has.
int64_t fl_docket_samples(const fl_docket *docket);

#endif
