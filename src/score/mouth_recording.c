// Mouth shapes for a recording: from its cues, or else from its loudness and pauses.
#include "core/search.h"
#include "score/mouthing.h"
#include "score/stress.h"

#include <stdlib.h>

// Milliseconds: loudness is taken this often, over a window long enough to hide a low voice's beat.
enum { HOP = 10, WINDOW = 40 };

static const double dip = 2.5;          // dB by which loudness falls between two syllables
static const double least_pause = 0.12; // seconds; a briefer silence is a consonant

struct syllable {
    double start, end; // of its vowel
    double level;      // dB against the line's loud parts
    int phrase;        // how many pauses come before it
    bool accented;
};

struct contour {
    double *levels; // dB against the line's loud parts, at each hop
    int count;
    double quiet; // the level of a pause
    struct syllable *syllables;
    int syllable_count;
};

static double time_of(int hop) {
    return hop * HOP / 1000.0;
}

static bool trace(struct contour *contour, const fl_recording *recording, fl_arena *arena,
                  fl_error *err) {
    const int first = (int)lround(recording->audible.start * 1000);
    const int count = contour->count = (int)ceil(recording->audible.length * 1000 / HOP);
    double *levels = contour->levels = FL_NEW(arena, double, count, err);
    double *sorted = FL_NEW(arena, double, count, err);
    if (!levels || !sorted)
        return false;
    for (int i = 0; i < count; i++) {
        const int from = first + i * HOP + (HOP - WINDOW) / 2;
        double sum = 0;
        for (int ms = fl_maxi(from, 0); ms < fl_mini(from + WINDOW, recording->loudness.count);
             ms++)
            sum += recording->loudness.powers[ms];
        levels[i] = sorted[i] = fl_decibels(sum / WINDOW);
    }
    qsort(sorted, (size_t)count, sizeof *sorted, fl_by_number);
    // A noisy room's pauses are not silent: they are a little above the quietest that it gets.
    const double loud = fmax(sorted[count * 95 / 100], sorted[count - 1] - 12);
    contour->quiet = fl_clamp(sorted[count / 20] + 5 - loud, -30, -14);
    for (int i = 0; i < count; i++)
        levels[i] -= loud;
    return true;
}

// The hop at which a pause that has begun by `hop` ends; or `hop`, if this is no pause.
static int pause_end(const struct contour *contour, int hop) {
    int end = hop;
    while (end < contour->count && contour->levels[end] < contour->quiet)
        end++;
    return time_of(end - hop) >= least_pause || hop == 0 || end == contour->count ? end : hop;
}

// A syllable runs from `first` over a peak to the foot of the next rise, or to a pause.
static int syllable_end(const struct contour *contour, int first, int *peak) {
    const double *levels = contour->levels;
    int foot = *peak = first;
    for (int i = first + 1; i < contour->count; i++) {
        if (pause_end(contour, i) > i)
            return i;
        if (levels[foot] < levels[*peak] - dip && levels[i] > levels[foot] + dip)
            return foot;
        if (levels[i] > levels[*peak])
            *peak = foot = i;
        else if (levels[i] < levels[foot])
            foot = i;
    }
    return contour->count;
}

static bool find_syllables(struct contour *contour, fl_arena *arena, fl_error *err) {
    const double *levels = contour->levels;
    for (int first = 0, phrase = 0; first < contour->count;) {
        int peak, end = pause_end(contour, first);
        if (end > first) {
            phrase++;
            first = end;
            continue;
        }
        end = syllable_end(contour, first, &peak);
        // The vowel is its top, above half way to its higher foot.
        const double foot = fmax(levels[first], levels[fl_mini(end, contour->count - 1)]);
        const double top = levels[peak] - fl_clamp((levels[peak] - foot) / 2, dip / 2, 8);
        int from = first, to = end;
        while (levels[from] < top)
            from++;
        while (levels[to - 1] < top)
            to--;
        if (!FL_APPEND(arena, contour->syllables, contour->syllable_count, err))
            return false;
        contour->syllables[contour->syllable_count - 1] =
            (struct syllable){time_of(from), time_of(to), levels[peak], phrase, false};
        first = end;
    }
    return true;
}

// Nothing near it in its phrase is louder, and it is not a breath or a murmur.
static bool stands_out(const struct contour *contour, int index) {
    const struct syllable *all = contour->syllables, *it = &all[index];
    for (int way = -1; way <= 1; way += 2)
        for (int i = index + way; i >= 0 && i < contour->syllable_count; i += way) {
            if (fabs(all[i].start - it->start) > (all[i].phrase == it->phrase ? 0.9 : 0.4))
                break;
            if (all[i].level > it->level || (all[i].level == it->level && way < 0))
                return false;
        }
    return it->level > -9;
}

// A recording's words are only spread evenly over it, so a marked one takes the loudest syllable
// that is about where it should be.
static void accent_word(struct contour *contour, const fl_word *word) {
    struct syllable *best = NULL;
    double most = -INFINITY;
    for (int i = 0; i < contour->syllable_count; i++) {
        struct syllable *it = &contour->syllables[i];
        const double away = fmax(fmax(word->start - it->end, it->start - word->end), 0);
        if (it->level - 60 * away > most) {
            most = it->level - 60 * away;
            best = it;
        }
    }
    if (best)
        best->accented = true;
}

static bool add_accents(fl_mouthing *mouthing, struct contour *contour, fl_speech *speech) {
    const bool marked = fl_stress_is_marked(speech);
    for (int i = 0; i < speech->word_count; i++)
        if (speech->words[i].marked)
            accent_word(contour, &speech->words[i]);
    for (int i = 0; i < contour->syllable_count; i++) {
        struct syllable *it = &contour->syllables[i];
        it->accented = marked ? it->accented : stands_out(contour, i);
        if (it->accented && !fl_mouth_accent(mouthing, it->start))
            return false;
        for (int w = 0; it->accented && !marked && w < speech->word_count; w++)
            speech->words[w].stressed |=
                speech->words[w].start <= it->start && it->start < speech->words[w].end;
    }
    return true;
}

static bool follow_loudness(fl_mouthing *mouthing, const struct contour *contour, double length) {
    const struct syllable *next = contour->syllables, *last = next + contour->syllable_count;
    for (int hop = 0; hop < contour->count;) {
        const int resumes = pause_end(contour, hop);
        fl_mouth mouth = resumes > hop ? FL_MOUTH_X : FL_MOUTH_B;
        double jaw = fl_jaw_for(mouth, false), end = time_of(fl_maxi(resumes, hop + 1));
        if (next < last && next->start <= time_of(hop)) {
            if (next->level > -12)
                mouth = next->level > -1.5 || next->accented ? FL_MOUTH_D : FL_MOUTH_C;
            jaw = fl_jaw_for(mouth, next->accented) * fl_amplitude(fmin(next->level, 0) / 3);
            end = next++->end;
        }
        if (!fl_mouth_until(mouthing, fmin(end, length), mouth, jaw))
            return false;
        hop = (int)lround(end * 1000 / HOP);
    }
    fl_mouth_steady(mouthing);
    return true;
}

// They are kept as they were written, and the mouth rests wherever they leave a gap.
static bool follow_cues(fl_mouthing *mouthing, const struct contour *contour,
                        const fl_recording *recording) {
    const fl_audible *audible = &recording->audible;
    for (int i = 0; i < recording->cue_count; i++) {
        const fl_mouth_span *cue = &recording->cues[i];
        const double start = fl_clamp(cue->start - audible->start, 0, audible->length);
        const double end = fl_clamp(cue->end - audible->start, 0, audible->length);
        bool stressed = false;
        for (int s = 0; s < contour->syllable_count; s++) {
            const struct syllable *it = &contour->syllables[s];
            stressed = stressed || (it->accented && it->start < end && start < it->end);
        }
        if (end > start &&
            (!fl_mouth_until(mouthing, start, FL_MOUTH_X, 0) ||
             !fl_mouth_until(mouthing, end, cue->mouth, fl_jaw_for(cue->mouth, stressed))))
            return false;
    }
    return true;
}

bool fl_mouth_recording(fl_mouthing *mouthing, const fl_recording *recording, fl_speech *speech) {
    struct contour contour = {0};
    return trace(&contour, recording, mouthing->scratch, mouthing->err) &&
           find_syllables(&contour, mouthing->scratch, mouthing->err) &&
           add_accents(mouthing, &contour, speech) &&
           (recording->cues ? follow_cues(mouthing, &contour, recording)
                            : follow_loudness(mouthing, &contour, recording->audible.length));
}
