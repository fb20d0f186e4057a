// Finds where a recording's sound begins and ends, and how loud it is between.
#include "media/audio.h"

enum { CELL = FL_SAMPLE_RATE / 1000 };

// Silence is whatever has less than this share of the loudest millisecond's power: 40 dB under.
static const double silence = 1e-4;

bool fl_audio_loudness(fl_audio *audio, fl_loudness *out, fl_arena *arena, fl_error *err) {
    fl_sample block[CELL];
    int count;
    while ((count = fl_audio_read(audio, block, CELL, err)) > 0) {
        double sum = 0;
        for (int i = 0; i < count; i++)
            sum += fl_sample_power(block[i]);
        if (!FL_APPEND(arena, out->powers, out->count, err))
            return false;
        out->powers[out->count - 1] = (float)(sum / CELL);
    }
    return count == 0;
}

fl_audible fl_find_audible(fl_loudness all) {
    double loudest = 0, sum = 0;
    for (int i = 0; i < all.count; i++)
        loudest = fmax(loudest, all.powers[i]);
    if (loudest < 1e-10)
        return (fl_audible){0, 0, fl_decibels(0)};
    int first = 0, last = all.count - 1;
    while (first < last && all.powers[first] < silence * loudest)
        first++;
    while (last > first && all.powers[last] < silence * loudest)
        last--;
    for (int i = first; i <= last; i++)
        sum += all.powers[i];
    const int count = last - first + 1;
    return (fl_audible){first / 1000.0, count / 1000.0, fl_decibels(sum / count)};
}
