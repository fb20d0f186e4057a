// A `say` beat.
#include "core/limits.h"
#include "load/score.h"

#include <string.h>

enum { LONGEST_LINE = 2000 };

static void read_cue_list(const fl_json *list, fl_say_def *def) {
    fl_loader *loader = list->loader;
    fl_mouth_span *cues = FL_NEW(&loader->scratch, fl_mouth_span, fl_length_of(*list), loader->err);
    double reached = 0;
    FL_EACH (item, list) {
        const fl_json start = fl_need(&item, "start"), end = fl_need(&item, "end");
        fl_mouth_span *cue = &cues[def->cue_count++];
        cue->start = fl_as_within(start, 0, 0, FL_MAX_SECONDS);
        cue->end = fl_as_within(end, 0, 0, FL_MAX_SECONDS);
        cue->mouth =
            (fl_mouth)fl_as_name(fl_need(&item, "value"), FL_TABLE(fl_mouth_names), "mouth", 0);
        if (cue->start < reached - 1e-6)
            fl_json_error(start, "expected %g or later, where the cue before it ends", reached);
        if (cue->end < cue->start)
            fl_json_error(end, "expected %g or later, where this cue starts", cue->start);
        reached = cue->end;
    }
    def->cues = cues;
    if (def->cue_count == 0)
        fl_json_error(*list, "expected at least one cue");
}

// Rhubarb Lip Sync's JSON: the name of a file of it, the object itself, or only its list.
static void read_cues(fl_json field, fl_say_def *def) {
    fl_json root = field;
    if (!def->audio) {
        fl_json_error(field, "cues are timed to a recording, so this line needs \"audio\" too");
    } else if (json_is_array(field.value)) {
        read_cue_list(&field, def);
    } else if (!json_is_object(field.value) && !json_is_string(field.value)) {
        fl_json_error(field, "expected the name of a JSON file from Rhubarb Lip Sync, or its cues");
    } else if (json_is_string(field.value) &&
               (!fl_as_path(field) || !fl_json_open(field.loader, fl_as_path(field), &root))) {
        fl_error_prefix(field.loader->err, "%s (expected Rhubarb's \"-f json\")",
                        fl_json_where(field));
    } else {
        const fl_json list = json_is_array(root.value) ? root : fl_need(&root, "mouthCues");
        read_cue_list(&list, def);
    }
}

// Cues that stop well short of the sound, or run well past the file, were made for another.
static void check_cues(fl_json field, const fl_say_def *def, const fl_sound *sound) {
    const double slack = 0.5, last = def->cues[def->cue_count - 1].end;
    double whole;
    if (fl_audio_length(def->audio, &whole, field.loader->err) &&
        (last < sound->source.length - slack || last > whole + slack))
        fl_json_warn(field, "the cues end at %.2f s, but %s lasts %.2f s", last, def->audio, whole);
}

bool fl_read_say(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    fl_loader *loader = &reader->loader;
    const fl_json audio = fl_get(item, "audio"), cues = fl_get(item, "cues");
    const fl_json text = fl_given(audio) ? fl_get(item, "text") : fl_need(item, "text");
    fl_say_def def = {.text = fl_as_string(text, ""),
                      .audio = fl_as_path(audio),
                      .voice = reader->scene->actors[beat->actor].voice,
                      .gain = fl_as_gain(fl_get(item, "gain"))};
    if (fl_given(cues) && fl_loader_ok(loader))
        read_cues(cues, &def);
    if (strlen(def.text) > LONGEST_LINE)
        fl_json_error(text, "expected at most %d bytes; give a long speech several beats",
                      LONGEST_LINE);
    if (!fl_loader_ok(loader) || (def.audio && !fl_loader_mention(loader, def.audio)))
        return false;
    if (!fl_say_prepare(&def, &beat->say, &beat->length, &reader->speech_budget, loader->arena,
                        loader->err)) {
        fl_error_prefix(loader->err, "%s", beat->where);
        return false;
    }
    if (def.cues)
        check_cues(cues, &def, &beat->say.sound);
    if (!def.audio && !*beat->say.text)
        return fl_json_fail(text, "expected some words");
    if (!beat->say.heard && !def.voice.mute)
        fl_json_warn(text, "the voices speak only English, so this is mimed; \"audio\" gives a "
                           "line a recording");
    return fl_loader_ok(loader);
}
