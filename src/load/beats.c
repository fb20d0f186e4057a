// A score's beats: the table of verbs, and what each reads.
#include "load/score.h"

#include <string.h>

enum { MOST_FIELDS = 12 };

// It lasts one play of its clip, even if that loops; or, with no clip, as long as the fade.
static bool read_play(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    beat->play = fl_read_play(item, &reader->scene->actors[beat->actor]);
    const fl_entry *entry = &beat->play.entry;
    beat->length =
        entry->clip && entry->speed > 0 ? entry->clip->duration / entry->speed : entry->mix;
    return fl_json_ok(item);
}

static const struct verb {
    const char *name;
    // Fills in what is the verb's own, and the beat's length.
    bool (*read)(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
    const char *fields[MOST_FIELDS];
} verbs[FL_VERB_COUNT] = {
    [FL_VERB_SAY] = {"say", fl_read_say, {"text", "gain", "audio", "cues"}},
    [FL_VERB_PLAY] = {"play", read_play, {FL_PLAY_FIELDS}},
};

static bool allow_fields(const fl_json *item, const struct verb *verb) {
    enum { COMMON = 5 };
    const char *keys[COMMON + MOST_FIELDS] = {"who", "do", "id", "t", "after"};
    int count = COMMON;
    for (int i = 0; i < MOST_FIELDS && verb->fields[i]; i++)
        keys[count++] = verb->fields[i];
    return fl_json_allow(item, FL_NAMES(keys, count));
}

static void read_ids(const fl_json *list, fl_scene *scene) {
    FL_EACH (item, list) {
        const fl_json field = fl_get(&item, "id");
        const char *id = fl_as_text(field, "");
        if (*id && fl_names_find(fl_beat_ids(scene), id) >= 0)
            fl_json_error(field, "\"%s\" is used twice", id);
        scene->beats[scene->beat_count++].id = id;
    }
}

static fl_when read_when(const fl_score_reader *reader, const fl_json *item) {
    const fl_json t = fl_get(item, "t"), after = fl_get(item, "after");
    if (fl_given(t) && fl_given(after))
        fl_json_error(*item, "give \"t\" or \"after\", not both");
    if (fl_given(t))
        return fl_as_when(reader, t);
    return (fl_when){item->index - 1, true,
                     fl_as_within(after, 0, -FL_MAX_SECONDS, FL_MAX_SECONDS)};
}

static bool read_beat(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    beat->verb = (fl_verb)fl_as_name(fl_need(item, "do"), FL_TABLE(verbs), "verb", 0);
    beat->verb_name = verbs[beat->verb].name;
    beat->actor = fl_as_name(fl_need(item, "who"), fl_actor_names(reader->scene), "actor", 0);
    beat->where = fl_json_where(*item);
    beat->when = read_when(reader, item);
    return allow_fields(item, &verbs[beat->verb]) && verbs[beat->verb].read(reader, item, beat);
}

bool fl_read_beats(fl_score_reader *reader, const fl_json *list) {
    fl_loader *loader = &reader->loader;
    fl_scene *scene = reader->scene;
    reader->speech_budget = 4 << 20; // about two minutes
    scene->beats = FL_LOAD(loader, fl_beat, fl_length_of(*list));
    read_ids(list, scene);
    FL_EACH (item, list) {
        read_beat(reader, &item, &scene->beats[item.index]);
    }
    return fl_loader_ok(loader) &&
           fl_schedule(scene->beats, scene->beat_count, &loader->scratch, loader->err);
}
