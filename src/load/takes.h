// Puppetry takes, as `footlight record` writes them or as the older recorded log.
#ifndef FL_LOAD_TAKES_H
#define FL_LOAD_TAKES_H

#include "load/score.h"
#include "puppetry/message.h"

// Fills a zeroed capture, which lives in `arena`, and gives the time of its last message.
bool fl_read_capture(fl_loader *loader, const char *path, bool loop, fl_arena *arena,
                     fl_capture *capture, double *length);
// An actor's "take": one, or a list.
bool fl_read_takes(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor);

#endif
