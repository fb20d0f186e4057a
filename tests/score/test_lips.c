// A line's mouths and stress, against its sound.
#include "core/random.h"
#include "support/audio.h"
#include "support/blocks.h"

#define SAY "'who': 'a', 'do': 'say', "

static const char *const voices[] = {"'slt'",
                                     "'rms'",
                                     "'awb'",
                                     "'kal'",
                                     "{'name': 'rms', 'pitch': 1.5, 'rate': 0.8}",
                                     "{'name': 'kal', 'pitch': 0.7, 'rate': 2}",
                                     "{'name': 'slt', 'pitch': 1.3, 'rate': 2}",
                                     "{'name': 'awb', 'pitch': 0.8, 'rate': 1.4}"};

static const char *fields_of(const char *voice, const char *line) {
    return format("'size': [16, 16], 'fps': 2, 'cast': {'a': {" BLOCK ", 'voice': %s}},"
                  "'beats': [{" SAY "%s}]",
                  voice, line);
}

static const fl_beat *said(const char *voice, const char *line) {
    return load_blocks(fields_of(voice, line))->beats;
}

static const fl_lip_cue *cue_at(const fl_lips *lips, double t) {
    const fl_lip_cue *cue = lips->cues;
    while (cue + 1 < lips->cues + lips->cue_count && cue[1].t <= t)
        cue++;
    return cue;
}

static const char *mouths_of(const fl_lips *lips) {
    const char *text = "";
    for (int i = 0; i < lips->cue_count; i++)
        text = format("%s%s", text, fl_mouth_names[lips->cues[i].mouth]);
    return text;
}

static void require_steady(const fl_lips *lips, double length) {
    assert_near(lips->cues[0].t, 0, 0);
    assert_int_equal(lips->cues[lips->cue_count - 1].mouth, FL_MOUTH_X);
    assert_true(lips->cues[lips->cue_count - 1].t < length + 0.1);
    for (const fl_lip_cue *cue = lips->cues; cue + 1 < lips->cues + lips->cue_count; cue++) {
        const bool closed = cue->mouth == FL_MOUTH_A;
        require(cue[1].t - cue->t >= (closed ? 1.0 / 12 : FL_LEAST_HOLD - 1e-6),
                "%s: cue %d lasts %g s", mouths_of(lips), (int)(cue - lips->cues),
                cue[1].t - cue->t);
        assert_true(cue[1].mouth != cue->mouth && cue->jaw >= 0 && cue->jaw <= (closed ? 0 : 1));
    }
}

// The middle of the quietest 10 ms between two times.
static double quietest(const decoded_sound *sound, double from, double to) {
    double best = from;
    for (int ms = 0; from + ms / 1000.0 < to; ms++) {
        const double t = from + ms / 1000.0;
        if (level_of(sound, t - 0.005, t + 0.005) < level_of(sound, best - 0.005, best + 0.005))
            best = t;
    }
    return best;
}

TEST(the_lips_are_closed_while_a_p_silences_the_film) {
    const char *line = "'text': 'A happy *papa* saw a puppy appear'";
    for (int v = 0; v < FL_COUNT(voices); v++) {
        const fl_beat *beat = said(voices[v], line);
        const decoded_sound sound =
            decode_sound(render_blocks("p.mov", fields_of(voices[v], line)));
        const fl_speech *speech = &beat->say.speech;
        int stops = 0;
        require_steady(&beat->say.lips, beat->length);
        for (const fl_phoneme *p = speech->phonemes; p < speech->phonemes + speech->phoneme_count;
             p++) {
            if (strcmp(p->name, "p") != 0)
                continue;
            const double t =
                quietest(&sound, (p[-1].start + p[-1].end) / 2, (p[1].start + p[1].end) / 2);
            require(t > p->start - 0.02 && t < p->end + 0.02 &&
                        cue_at(&beat->say.lips, t - 0.015)->mouth == FL_MOUTH_A,
                    "%s: silent at %g, for a p from %g to %g", voices[v], t, p->start, p->end);
            stops++;
        }
        assert_int_equal(stops, 6);
    }
}

TEST(any_run_of_phonemes_is_steady_and_keeps_its_closures) {
    const char *names[] = {"m", "b", "p", "f", "l", "uw", "aa", "ay", "t", "hh", "ax", "pau"};
    for (unsigned seed = 1; seed <= 3000; seed++) {
        fl_random random = {seed};
        fl_phoneme phonemes[16];
        const fl_speech speech = {.phonemes = phonemes, .phoneme_count = FL_COUNT(phonemes)};
        double t = 0;
        for (int i = 0; i < speech.phoneme_count; i++) {
            phonemes[i] = (fl_phoneme){.word = -1, .vowel = true, .start = t};
            phonemes[i].end = t += fmax(fl_random_range(&random, -0.02, 0.14), 0);
            stpcpy(phonemes[i].name, names[fl_random_bits(&random) % FL_COUNT(names)]);
        }
        fl_arena arena = {0};
        fl_error err = {0};
        fl_mouthing mouthing = {.arena = &arena, .scratch = &arena, .err = &err};
        assert_done(fl_mouth_phonemes(&mouthing, &speech) && fl_mouth_finish(&mouthing), err);
        require_steady(&mouthing.lips, t + 0.1);
        for (const fl_phoneme *p = phonemes; p < phonemes + speech.phoneme_count; p++)
            for (int k = 0; !p->name[1] && strchr("mbp", *p->name) && p->end > p->start && k < 9;
                 k++)
                require(
                    cue_at(&mouthing.lips, fl_lerp(p->start, p->end, 0.001 + k / 8.02))->mouth ==
                        FL_MOUTH_A,
                    "seed %u: open during the %s at %g", seed, p->name, p->start);
        fl_arena_free(&arena);
    }
}

TEST(stress_is_inferred_unless_it_is_marked) {
    const char *cases[][2] = {
        {"I brought the lantern for you.", "lantern"},
        {"I did not take it, Marta.", "not Marta."},
        {"Give ME the key, now", "ME now"},
        {"GIVE ME THE KEY", "KEY"},
        {"Mr. Smith is here today", "here"},
        {"There you are \u2014 at last!", "are last!"},
        {"The old road runs past the mill and down to the river", "mill river"},
        {"*I* brought the lantern, Marta.", "I"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const fl_say *say = &said("null", format("'text': '%s'", cases[i][0]))->say;
        const char *stressed = "";
        int count = 0;
        for (const fl_word *word = say->speech.words;
             word < say->speech.words + say->speech.word_count; word++) {
            if (!word->stressed)
                continue;
            stressed = format("%s%s%s", stressed, count ? " " : "", word->text);
            assert_true(count < say->lips.accent_count);
            assert_near(say->lips.accents[count], (word->start + word->end) / 2,
                        (word->end - word->start) / 2);
            count++;
        }
        assert_string_equal(stressed, cases[i][1]);
        assert_int_equal(say->lips.accent_count, count);
    }
}

// By autocorrelation over 40 ms, between 70 and 300 Hz. Of near equals the highest is taken.
static double pitch_at(const decoded_sound *sound, double t) {
    const fl_sample *x = sound->samples + fl_sample_at(t - 0.025);
    double most = 0, hertz = 0;
    for (int lag = FL_SAMPLE_RATE / 300; lag < FL_SAMPLE_RATE / 70; lag++) {
        double both = 0, there = 0;
        for (int i = 0; i < FL_SAMPLE_RATE / 25; i += 4) {
            both += x[i].left * x[i + lag].left;
            there += x[i + lag].left * x[i + lag].left;
        }
        const double fit = both / sqrt(there) * (1 - lag / 4000.0);
        hertz = fit > most ? (double)FL_SAMPLE_RATE / lag : hertz;
        most = fmax(most, fit);
    }
    return hertz;
}

struct prominence {
    double length, level, pitch, jaw;
};

// Of the vowel of the third word. Its level is against the first word's.
static struct prominence prominence_in(const char *voice, const char *text, bool accented) {
    const char *line = format("'text': '%s'", text);
    const fl_say *say = &said(voice, line)->say;
    const decoded_sound sound = decode_sound(render_blocks("s.mov", fields_of(voice, line)));
    const fl_phoneme *vowel = fl_speech_nucleus(&say->speech, 2);
    assert_string_equal(vowel->name, "aa");
    assert_int_equal(say->lips.accents[0] == vowel->start, accented);
    const double middle = (vowel->start + vowel->end) / 2;
    return (struct prominence){vowel->end - vowel->start,
                               level_of(&sound, vowel->start, vowel->end) -
                                   level_of(&sound, 0, say->speech.words[0].end),
                               pitch_at(&sound, middle), cue_at(&say->lips, middle)->jaw};
}

TEST(a_stressed_word_is_louder_and_higher_and_longer_if_it_is_marked) {
    for (int v = 0; v < FL_SPEAKER_COUNT; v++) {
        const struct prominence plain =
            prominence_in(voices[v], "We saw father by the river", false);
        const struct prominence found =
            prominence_in(voices[v], "We saw FATHER by the river", true);
        const struct prominence marked =
            prominence_in(voices[v], "We saw *father* by the river", true);
        assert_near(found.length, plain.length, 0);
        assert_near(marked.length / plain.length, 1.25, 0.1);
        assert_near(found.level - plain.level, 2, 1);
        assert_near(marked.level - plain.level, 4, 1);
        assert_near(found.pitch / plain.pitch, 1.13, 0.05);
        assert_near(marked.pitch / plain.pitch, 1.22, 0.06);
        assert_near(marked.jaw / plain.jaw, 1.25 / 0.85, 1e-9);
    }
}

TEST(a_mime_flaps_by_its_spelling) {
    const fl_beat *beat = said("null", "'text': 'Banana *up,* photo'");
    assert_near(beat->length, 0.9 + 3 * 0.34, 1e-9);
    require_steady(&beat->say.lips, beat->length);
    assert_string_equal(mouths_of(&beat->say.lips), "ADBDBFAXGEBEBX");
    const fl_beat *other =
        said("null", "'text': '\u3053\u3093\u306b\u3061\u306f 42 \u2014 \u043c\u0438\u0440'");
    require_steady(&other->say.lips, other->length);
    assert_true(other->say.lips.cue_count > 10 && other->say.lips.accent_count == 2);
}

TEST(a_recording_is_followed_by_its_loudness_and_pauses) {
    const char *line = "'t': 0.5, 'text': 'Pat got a *cab* to the top. Stop that *cat.*'";
    const fl_say *source = &said("'rms'", line)->say;
    render_blocks("take.mov", fields_of("'rms'", line));
    const fl_beat *beat = said("'slt'", "'audio': 'take.mov'");
    const fl_lips *lips = &beat->say.lips;
    require_steady(lips, beat->length);
    const fl_word *words = source->speech.words;
    const double cut = words[9].end - beat->length; // the first p is trimmed again
    assert_int_equal(cue_at(lips, (words[6].end + words[7].start) / 2 - cut)->mouth, FL_MOUTH_X);
    const int full[] = {0, 3, 6, 7, 9};
    for (int i = 0; i < FL_COUNT(full); i++) {
        const fl_phoneme *vowel = fl_speech_nucleus(&source->speech, full[i]);
        assert_true(cue_at(lips, (vowel->start + vowel->end) / 2 - cut)->jaw > 0.25);
        assert_true(cue_at(lips, vowel->end + 0.05 - cut)->jaw < 0.25);
    }
    assert_in_range(lips->accent_count, 2, 3);
    assert_near(lips->accents[0], source->lips.accents[0] - cut, 0.05);
    const fl_lips *marked =
        &said("'slt'", "'audio': 'take.mov', 'text': '*Uno* dos tres cuatro cinco seis siete ocho'")
             ->say.lips;
    assert_true(marked->accent_count == 1 && marked->accents[0] < words[1].end);
}

#define CUES                                                                                       \
    "[{'start': 0, 'end': 0.4, 'value': 'X'}, {'start': 0.4, 'end': 0.6, 'value': 'A'},"           \
    "{'start': 0.6, 'end': 0.63, 'value': 'F'}, {'start': 0.9, 'end': 1.5, 'value': 'D'}]"

TEST(cues_keep_their_place_in_a_trimmed_recording) {
    write_tone("tone.wav", 0.5, 1, 0.5);
    write_json("cues.json",
               "{'metadata': {'soundFile': 'tone.wav', 'duration': 1.5}, 'mouthCues': " CUES "}");
    const char *forms[] = {"'cues.json'", CUES, "{'mouthCues': " CUES "}"};
    const double times[] = {0, 0.1, 0.13, 0.4, 1};
    for (int i = 0; i < FL_COUNT(forms); i++) {
        const char *score = write_block_score(
            fields_of("null", format("'t': 2, 'audio': 'tone.wav', 'cues': %s", forms[i])));
        const run_result run = footlight("inspect", "--json", score);
        const json_t *beat = json_at(parse_json(run.out.data), "beats.0");
        assert_null(strstr(run.err, "cues"));
        for (int k = 0; k < FL_COUNT(times); k++) {
            assert_near(number_at(beat, format("cues.%d.start", k)), 2 + times[k], 0.002);
            assert_int_equal(*text_at(beat, format("cues.%d.value", k)), "AFXDX"[k]);
        }
        assert_near(number_at(beat, "accents.0"), 2, 0.05);
    }
    said("null", "'audio': 'tone.wav', 'cues': [{'start': 0, 'end': 9, 'value': 'C'}]");
    assert_contains(load_remarks(), "beats[0].cues: the cues end at 9.00 s");
}

TEST(bad_cues_are_named) {
    write_tone("tone.wav", 0.5, 1, 0.5);
    write_scratch("cues.tsv", "0.00\tX\n0.05\tD\n");
    const char *cases[][2] = {
        {"[{'start': 0, 'end': 1, 'value': 'Z'}]", "cues[0].value: unknown mouth \"Z\""},
        {"[{'start': 0, 'value': 'A'}]", "\"end\""},
        {"[{'start': 1, 'end': 0.5, 'value': 'A'}]", "cues[0].end: expected 1 or later"},
        {"[{'start': 0, 'end': 1, 'value': 'A'}, {'start': 0.5, 'end': 2, 'value': 'B'}]",
         "cues[1].start: expected 1 or later"},
        {"[]", "expected at least one cue"},
        {"[3]", "cues[0]"},
        {"{'cues': []}", "mouthCues"},
        {"{'mouthCues': 3}", "mouthCues"},
        {"7", "beats[0].cues: expected the name of a JSON file"},
        {"'absent.json'", "absent.json"},
        {"'cues.tsv'", "-f json"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const char *fields =
            fields_of("null", format("'audio': 'tone.wav', 'cues': %s", cases[i][0]));
        const char *message = load_error((fl_load_def){.path = write_block_score(fields)});
        assert_contains(message, cases[i][1]);
    }
    const char *message = load_error(
        (fl_load_def){.path = write_block_score(fields_of("null", "'text': 'Hi', 'cues': " CUES))});
    assert_contains(message, "needs \"audio\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lips_are_closed_while_a_p_silences_the_film),
        cmocka_unit_test(any_run_of_phonemes_is_steady_and_keeps_its_closures),
        cmocka_unit_test(stress_is_inferred_unless_it_is_marked),
        cmocka_unit_test(a_stressed_word_is_louder_and_higher_and_longer_if_it_is_marked),
        cmocka_unit_test(a_mime_flaps_by_its_spelling),
        cmocka_unit_test(a_recording_is_followed_by_its_loudness_and_pauses),
        cmocka_unit_test(cues_keep_their_place_in_a_trimmed_recording),
        cmocka_unit_test(bad_cues_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
