// Plays one sound: its source, looped, faded and placed between the speakers.
#ifndef FL_SOUND_PLAYER_H
#define FL_SOUND_PLAYER_H

#include "core/error.h"
#include "frame/sound.h"

typedef struct fl_player fl_player;

// The samples of a film that a sound covers: from `first` up to but not including `end`.
typedef struct fl_extent {
    int64_t first, end;
} fl_extent;

// In a film of `duration` seconds, which cuts it off.
fl_extent fl_sound_extent(const fl_sound *sound, double duration);

// `sound` must outlive the player.
fl_player *fl_player_new(const fl_sound *sound, double duration, fl_error *err);
void fl_player_free(fl_player *player); // NULL is allowed
// Adds its part of the film's `count` samples from `first`, which must not fall from call to call.
bool fl_player_add(fl_player *player, int64_t first, fl_sample *out, int count, fl_error *err);

#endif
