// What a film sounds like, as plain data: a list of sounds, each with its time.
#ifndef FL_FRAME_SOUND_H
#define FL_FRAME_SOUND_H

#include "core/samples.h"

#include <stdbool.h>

typedef enum fl_bus {
    FL_BUS_VOICE,
    FL_BUS_EFFECTS,
    FL_BUS_AMBIENCE,
    FL_BUS_MUSIC,
    FL_BUS_COUNT,
    FL_BUS_MIX = FL_BUS_COUNT, // their sum, which can be measured but not played to
} fl_bus;

extern const char *const fl_bus_names[FL_BUS_COUNT + 1];

typedef enum fl_effect {
    FL_EFFECT_STEP,
    FL_EFFECT_PAW,
    FL_EFFECT_THUMP,
    FL_EFFECT_WHIMPER,
    FL_EFFECT_JINGLE,
    FL_EFFECT_SIGH,
    FL_EFFECT_CLICK,
    FL_EFFECT_CREAK,
    FL_EFFECT_CHIRP,
    FL_EFFECT_WIND,
    FL_EFFECT_CRICKETS,
    FL_EFFECT_ROOM,
    FL_EFFECT_COUNT,
} fl_effect;

typedef struct fl_effect_kind {
    const char *name;
    double length; // seconds at any pitch; infinite for an ambience
} fl_effect_kind;

extern const fl_effect_kind fl_effects[FL_EFFECT_COUNT];

// RMS dBFS at gain 0: of a line, of an ambience, and of an effect's loudest 50 ms.
#define FL_USUAL_LEVEL (-20.0)

// A file if there is one, else speech if there is any, else the effect.
typedef struct fl_source {
    const char *file;
    const struct fl_speech *speech;
    fl_effect effect;
    double pitch;  // a multiplier, which changes a file's pace too
    double length; // seconds, at that pitch
} fl_source;

typedef struct fl_sound {
    fl_source source;
    fl_bus bus;
    double t, to;  // seconds; it is cut off at `to`, which may be infinite
    double offset; // seconds into the source at `t`
    bool loop;
    double gain;              // dB
    double balance;           // -1 is left only, 1 right only
    double fade_in, fade_out; // seconds
    double cut_fade;          // seconds of fade out, at the least, if it is cut off
    double duck;              // dB by which it drops while the voice bus is in use
    uint64_t seed;            // varies an effect
} fl_sound;

// When a sound stops of itself or is cut off. Infinite for an open loop.
static inline double fl_sound_end(const fl_sound *sound) {
    return sound->loop ? sound->to
                       : fmin(sound->to, sound->t + fmax(sound->source.length - sound->offset, 0));
}

#endif
