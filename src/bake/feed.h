// Mixes a film's sound once, for the encoder, for proof and for a shard's parcel alike.
#ifndef FL_BAKE_FEED_H
#define FL_BAKE_FEED_H

#include "bake/film.h"

// Starts zeroed but for `def`.
typedef struct fl_feed {
    const fl_film_def *def;
    fl_mixdown *mix;  // started when it is first asked for, since not every format asks
    int64_t position; // of its next sample
    double seconds;   // of CPU
} fl_feed;

// The `read` of an fl_sound_feed.
bool fl_feed_read(void *feed, fl_sample *out, int count, fl_error *err);
// Plays the listener what is left of the film.
bool fl_feed_finish(fl_feed *feed, fl_error *err);
void fl_feed_close(fl_feed *feed);

#endif
