// Writes and decodes sound and subtitles, to check what was muxed. Results live in the test arena.
#ifndef FL_TESTS_AUDIO_H
#define FL_TESTS_AUDIO_H

#include "core/samples.h"
#include "media/subtitle.h"
#include "support/testing.h"

typedef struct decoded_sound {
    const char *codec;  // libav's name, or NULL if the film has no sound
    fl_sample *samples; // placed by their timestamps, from the film's time 0
    int count;
    fl_subtitle *subtitles;
    int subtitle_count;
} decoded_sound;

decoded_sound decode_sound(const char *path);
// RMS dBFS between two times.
double level_of(const decoded_sound *sound, double from, double to);
// The greatest magnitude.
double peak_of(const decoded_sound *sound);
// When the sound first passes `amplitude` from `from` on, or NAN.
double first_sound(const decoded_sound *sound, double from, double amplitude);

// Writes a mono WAV at 44.1 kHz: `lead` seconds of silence, then a 1 kHz cosine.
const char *write_tone(const char *name, double lead, double seconds, double amplitude);

#endif
