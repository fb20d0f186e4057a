// Joins movies that were encoded alike, without encoding their pictures again.
#ifndef FL_MEDIA_SPLICE_H
#define FL_MEDIA_SPLICE_H

#include "media/video.h"

#include <signal.h>

typedef struct fl_splice_part {
    const char *path;
    int frame_count; // which it must have
} fl_splice_part;

// Of `film` it reads the path, rate, count, sound and subtitles. The parts' own sound and subtitles
// are left out. It stops once `cancel` is not 0, and a failure leaves nothing new.
bool fl_splice(const fl_video_def *film, const fl_splice_part *parts, int count,
               const volatile sig_atomic_t *cancel, fl_error *err);

#endif
