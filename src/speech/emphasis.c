// Makes stressed words louder and higher, leaving every time where it was. Flite's own pitch
// controls move a whole word by a step, and one of the voices ignores them, so the samples are
// changed instead, by pitch-synchronous overlap and add (Moulines and Charpentier, 1990).
#include "core/samples.h"
#include "core/vec.h"
#include "speech/speech.h"

#include <stdlib.h>

enum { FEWEST_PERIODS = 5, MOST_PERIODS = 255 };

struct emphasis {
    double gain; // dB
    double rise; // the mean share by which pitch goes up; its peak is half as much again
};

static struct emphasis emphasis_of(const fl_word *word) {
    return word->marked ? (struct emphasis){4, 0.16} : (struct emphasis){2, 0.09};
}

struct track {
    const int16_t *in;
    float *out;
    int count;
    double rate, lead;
};

static int sample_at(const struct track *track, double t) {
    return (int)fl_clamp((track->lead + t) * track->rate, 0, track->count - 1);
}

static double input(const struct track *track, int at) {
    return at >= 0 && at < track->count ? track->in[at] : 0;
}

// The signed lag, between two, at which the sound round `at` best repeats; 0 if it is not voiced.
static int period_at(const struct track *track, int at, int from, int to) {
    const int half = abs(from + to) / 3;
    int best = 0;
    double most = 0.55;
    for (int lag = fl_mini(from, to); lag <= fl_maxi(from, to); lag++) {
        double both = 0, here = 1, there = 1;
        for (int i = at - half; i <= at + half; i++) {
            const double a = input(track, i), b = input(track, i + lag);
            both += a * b;
            here += a * a;
            there += b * b;
        }
        if (both / sqrt(here * there) > most) {
            most = both / sqrt(here * there);
            best = lag;
        }
    }
    return best;
}

// Steps a period at a time from `at` toward `limit`, while the voice lasts. Returns how many.
static int walk(const struct track *track, int at, int period, int limit, int *marks, int way) {
    int count = 0;
    while (count < MOST_PERIODS / 2) {
        period = period_at(track, at, period * 17 / 20, period * 23 / 20);
        at += period;
        if (period == 0 || (limit - at) * way < 0)
            break;
        marks += way;
        *marks = at;
        count++;
    }
    return count;
}

// Fits more periods between the first mark and the last, most closely in the middle.
static void crowd_periods(struct track *track, const int *marks, int periods, double rise) {
    const int extra = fl_maxi((int)lround(rise * periods), 1);
    int source = marks[0], at = marks[0];
    double phase = 0;
    for (int j = 1; j <= periods + extra; j++) {
        while (phase < periods && phase + extra * fl_smooth(phase, 0, periods) < j)
            phase += 1.0 / 256;
        const int whole = fl_mini((int)phase, periods - 1), next_source = marks[lround(phase)];
        const int next = (int)lround(fl_lerp(marks[whole], marks[whole + 1], phase - whole));
        for (int i = at; i < next; i++)
            track->out[i] =
                (float)fl_lerp(input(track, source + i - at), input(track, next_source + i - next),
                               fl_smooth(i, at, next));
        source = next_source;
        at = next;
    }
}

// Raises the vowel and what is voiced round it, from sample `first` on. Returns where it stopped.
static int raise_pitch(struct track *track, const fl_voice *voice, const fl_phoneme *vowel,
                       double rise, int first) {
    static const double usual_hertz[FL_SPEAKER_COUNT] = {172, 98, 128, 95};
    const double reach = 0.07; // seconds on either side of the vowel
    const double usual = track->rate / (usual_hertz[voice->speaker] * voice->pitch);
    const int middle = fl_maxi(sample_at(track, (vowel->start + vowel->end) / 2), first);
    int pulse = middle;
    for (int i = middle; i < middle + usual; i++)
        pulse = fabs(input(track, i)) > fabs(input(track, pulse)) ? i : pulse;
    const int period = period_at(track, pulse, (int)(usual / 1.4), (int)(usual * 1.4));
    int marks[MOST_PERIODS], *centre = marks + MOST_PERIODS / 2;
    *centre = pulse;
    const int before = walk(track, pulse, -period,
                            fl_maxi(sample_at(track, vowel->start - reach), first), centre, -1);
    const int after = walk(track, pulse, period, sample_at(track, vowel->end + reach), centre, 1);
    if (before + after < FEWEST_PERIODS)
        return first;
    crowd_periods(track, centre - before, before + after, rise);
    return centre[after];
}

// Decibels at a time, eased over the edges of each stressed word.
static double gain_at(const fl_speech *speech, double t, int *first) {
    const double edge = 0.03;
    double gain = 0;
    while (*first < speech->word_count && speech->words[*first].end + edge < t)
        ++*first;
    for (int i = *first; i < speech->word_count && speech->words[i].start - edge < t; i++) {
        const fl_word *word = &speech->words[i];
        if (word->stressed)
            gain += emphasis_of(word).gain * (fl_smooth(t, word->start - edge, word->start + edge) -
                                              fl_smooth(t, word->end - edge, word->end + edge));
    }
    return gain;
}

bool fl_speech_emphasise(const fl_speech *speech, fl_wave *wave, double *change, fl_arena *arena,
                         fl_error *err) {
    struct track track = {wave->samples, FL_NEW(arena, float, wave->count, err), wave->count,
                          wave->rate, speech->lead};
    int16_t *samples = FL_NEW(arena, int16_t, wave->count, err);
    if (!track.out || !samples)
        return false;
    for (int i = 0; i < track.count; i++)
        track.out[i] = track.in[i];
    double most = 0;
    for (int i = 0, reached = 0; i < speech->word_count; i++) {
        const fl_phoneme *vowel = speech->words[i].stressed ? fl_speech_nucleus(speech, i) : NULL;
        if (!vowel)
            continue;
        const struct emphasis emphasis = emphasis_of(&speech->words[i]);
        reached = raise_pitch(&track, &speech->voice, vowel, emphasis.rise, reached);
        most = fmax(most, emphasis.gain);
    }
    // The rest is turned down, since the stressed words have no room to go up.
    double before = 0, after = 0;
    for (int i = 0, word = 0; i < track.count; i++) {
        const double gain = gain_at(speech, i / track.rate - track.lead, &word) - most;
        samples[i] = (int16_t)lround(track.out[i] * fl_amplitude(fmin(gain, 0)));
        before += (double)track.in[i] * track.in[i];
        after += (double)samples[i] * samples[i];
    }
    wave->samples = samples;
    *change = fl_decibels(after) - fl_decibels(before);
    return true;
}
