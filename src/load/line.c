// A `say` beat.
#include "load/score.h"

#include <string.h>

enum { LONGEST_LINE = 2000 };

bool fl_read_say(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    fl_loader *loader = &reader->loader;
    const fl_json audio = fl_get(item, "audio");
    const fl_json text = fl_given(audio) ? fl_get(item, "text") : fl_need(item, "text");
    const fl_say_def def = {fl_as_string(text, ""), fl_as_path(audio),
                            reader->scene->actors[beat->actor].voice,
                            fl_as_gain(fl_get(item, "gain"))};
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
    if (!def.audio && !*beat->say.text)
        return fl_json_fail(text, "expected some words");
    if (!beat->say.heard && !def.voice.mute)
        fl_json_warn(text, "the voices speak only English, so this is mimed; \"audio\" gives a "
                           "line a recording");
    return true;
}
