// Mixes sounds onto the four buses and limits their sum. It streams: only the sounds that are
// playing are open. The samples are the same from whichever one it starts.
#ifndef FL_SOUND_MIX_H
#define FL_SOUND_MIX_H

#include "core/error.h"
#include "frame/sound.h"

// The limiter holds the mix's peaks to this many dBFS, which leaves room for a codec's overshoot.
#define FL_MIX_CEILING (-1.5)

// Every sound of a film, in order of `t`.
typedef struct fl_soundtrack {
    fl_sound *sounds;
    int count;
    double duration; // the film's, in seconds
} fl_soundtrack;

typedef struct fl_mixdown fl_mixdown;

// Starts at the sample `first`. The track's sounds must outlive it.
fl_mixdown *fl_mixdown_new(const fl_soundtrack *track, int64_t first, fl_error *err);
void fl_mixdown_free(fl_mixdown *mix); // NULL is allowed
// The next `count` samples of each bus whose buffer is not NULL, and last of the mix. The buses are
// as they are heard, after the limiter. Past the film's end is silence.
bool fl_mixdown_read(fl_mixdown *mix, fl_sample *const out[FL_BUS_COUNT + 1], int count,
                     fl_error *err);

#endif
