// footlight-music: a notes file in, a recording out.
#include "core/file.h"
#include "core/random.h"
#include "core/tool.h"
#include "media/audio.h"
#include "piece.h"
#include "reverb.h"
#include "sound/mix.h"

struct request {
    const char *notes, *output;
};

struct recording {
    fl_sample *samples;
    int count;
};

static void print_help(void) {
    puts("usage: footlight-music NOTES -o OUT\n\n"
         "Plays a notes file into OUT, which ends in .ogg or .opus (Opus), or in .wav.\n\n"
         "  tempo N        beats a minute (90)\n"
         "  beats N        beats a bar (4)\n"
         "  reverb X       from 0 to 2 (0.35)\n"
         "  loop           end on the last bar line; what rings past it sounds at the start\n"
         "  part NAME INSTRUMENT [gain DB] [balance B]\n"
         "  NAME | C4 - Eb4+G4 . | ...\n"
         "                 more bars of a part; a bar's steps share it evenly, - holds and . "
         "rests\n\n"
         "Instruments:");
    for (int i = 0; i < MUSIC_INSTRUMENT_COUNT; i++)
        printf("  %-14s %s\n", music_instruments[i].name, music_instruments[i].summary);
}

// A player leans on the first beat of a bar, plays a chord no louder than a note, and is never
// quite even or on time.
static void play_note(const music_piece *piece, const music_note *note, fl_random *random,
                      struct recording out) {
    const music_part *part = &piece->parts[note->part];
    const double bar = music_bar_seconds(piece);
    const double late = note->rank * part->instrument->strum + fl_random_range(random, 0, 0.012);
    const double touch =
        (note->start == floor(note->start) ? 0 : -2.5) + fl_random_range(random, -1, 1);
    const int first = (int)fmin((double)fl_sample_at(note->start * bar + late), out.count);
    music_play(part->instrument,
               (music_tone){note->hertz, (note->end - note->start) * bar,
                            fl_amplitude(part->gain + touch) / sqrt(note->chord), part->balance},
               out.samples + first, out.count - first);
}

static void fold_tail(struct recording *it, int count) {
    for (int i = count; i < it->count; i++) {
        it->samples[i % count].left += it->samples[i].left;
        it->samples[i % count].right += it->samples[i].right;
    }
    it->count = count;
}

// To the level of a line of speech, or as near as its peaks allow.
static void level(struct recording it) {
    double energy = 0, peak = 0;
    for (int i = 0; i < it.count; i++) {
        energy += fl_sample_power(it.samples[i]);
        peak = fmax(peak, fl_sample_peak(it.samples[i]));
    }
    const float gain = (float)fl_amplitude(fmin(FL_USUAL_LEVEL - fl_decibels(energy / it.count),
                                                FL_MIX_CEILING - fl_decibels(peak * peak)));
    for (int i = 0; i < it.count; i++)
        it.samples[i] = (fl_sample){it.samples[i].left * gain, it.samples[i].right * gain};
}

static bool run(fl_arena *arena, const void *given, fl_error *err) {
    const struct request *request = given;
    music_piece piece;
    if (!request->notes || !request->output)
        return fl_fail(err, "expected NOTES and -o OUT; see --help");
    if (!fl_output_spares(request->output, request->notes, err) ||
        !music_piece_read(arena, request->notes, &piece, err))
        return false;
    const double seconds = piece.parts->bars * music_bar_seconds(&piece);
    double release = 0;
    for (int i = 0; i < piece.part_count; i++)
        release = fmax(release, piece.parts[i].instrument->release);
    struct recording it = {.count = (int)fl_sample_at(seconds + release + MUSIC_REVERB_SECONDS)};
    it.samples = FL_NEW(arena, fl_sample, it.count, err);
    if (!it.samples)
        return false;
    fl_random random = {0};
    for (int i = 0; i < piece.note_count; i++)
        play_note(&piece, &piece.notes[i], &random, it);
    if (!music_reverberate(it.samples, it.count, piece.reverb, arena, err))
        return false;
    if (piece.loops)
        fold_tail(&it, (int)fl_sample_at(seconds));
    level(it);
    return fl_audio_save(request->output, it.samples, it.count, err);
}

int main(int count, char **arguments) {
    struct request request = {0};
    const fl_tool_option options[] = {{"-o", &request.output, NULL}};
    return fl_tool_main(&(fl_tool){"footlight-music", "notes file", &request.notes, options,
                                   FL_COUNT(options), print_help, run, &request},
                        count, arguments);
}
