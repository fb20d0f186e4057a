// A score's beats: the table of verbs, and what each reads.
#include "load/acts.h"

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

// The role that a verb's skill works through.
enum need { NEEDS_NOTHING, NEEDS_LEGS, NEEDS_ARMS, NEEDS_HEAD, NEEDS_MOUTH };

static const struct verb {
    const char *name;
    // Fills in what is the verb's own. May be NULL.
    bool (*read)(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
    const char *fields[MOST_FIELDS];
    enum need need;
    bool inert; // it does not bring its actor to life
} verbs[FL_VERB_COUNT] = {
    [FL_VERB_SAY] = {"say", fl_read_say, {"text", "gain", "audio", "cues"}, NEEDS_MOUTH, false},
    [FL_VERB_PLAY] = {"play", read_play, {FL_PLAY_FIELDS}, .inert = true},
    [FL_VERB_SHOW] = {"show", fl_read_showing, {"fade"}, .inert = true},
    [FL_VERB_HIDE] = {"hide", fl_read_showing, {"fade"}, .inert = true},
    [FL_VERB_WALK_TO] = {"walk-to",
                         fl_read_walk_to,
                         {"target", "arrive", "speed"},
                         .need = NEEDS_LEGS},
    [FL_VERB_JUMP] = {"jump", fl_read_jump, .fields = {"height", "target"}},
    [FL_VERB_FACE] = {"face", fl_read_look, .fields = {"target"}},
    [FL_VERB_LOOK_AT] = {"look-at", fl_read_look, {"target"}, .need = NEEDS_HEAD},
    [FL_VERB_REACH] = {"reach",
                       fl_read_reach,
                       {"target", "hand", "arrive", "bend", "shape"},
                       .need = NEEDS_ARMS},
    [FL_VERB_GESTURE] = {"gesture",
                         fl_read_gesture,
                         {"kind", "hand", "target", "hold"},
                         .need = NEEDS_ARMS},
    [FL_VERB_EMOTE] = {"emote", fl_read_emote, .fields = {"state", "over"}},
    [FL_VERB_REACT] = {"react", fl_read_react, {"kind"}, .need = NEEDS_HEAD},
    [FL_VERB_REST] = {.name = "rest"},
    [FL_VERB_PICK_UP] = {"pick-up", fl_read_handling,
                         .fields = {"prop", "target", "hand", "arrive"}},
    [FL_VERB_GIVE] = {"give", fl_read_handling, .fields = {"prop", "target", "hand", "arrive"}},
    [FL_VERB_PUT_DOWN] = {"put-down", fl_read_handling,
                          .fields = {"prop", "target", "hand", "arrive", "hang"}},
};

// Says once, for each actor and role, what will be skipped.
static void warn_of_need(const fl_json *item, const fl_actor *actor, enum need need,
                         unsigned *told) {
    static const char *const lacks[][2] = {{"", ""},
                                           {"legs", "it travels without stepping"},
                                           {"arms", "its gestures and reaches are skipped"},
                                           {"head", "its looks and nods are skipped"},
                                           {"mouth", "its lips do not move"}};
    const fl_roles *roles = &actor->figure.roles;
    // A creature has its own legs and head, and a voice with no head is only a voice.
    const bool has[] = {true, roles->leg_count > 0 || actor->solid, roles->arm_count > 0,
                        roles->head >= 0 || actor->solid,
                        roles->face.mouth || roles->face.jaw.count || roles->head < 0 ||
                            actor->solid};
    if (has[need] || !actor->acts || *told >> need & 1)
        return;
    *told |= 1u << need;
    fl_json_warn(*item, "\"%s\" has no \"%s\" among its roles, so %s", actor->figure.name,
                 lacks[need][0], lacks[need][1]);
}

// An actor comes to life when it is directed, unless its "acts" says otherwise.
static void engage(fl_score_reader *reader, const fl_json *item, const fl_beat *beat) {
    fl_actor *actor = &reader->scene->actors[beat->actor];
    const fl_json acts = fl_casting_get(&reader->castings[beat->actor], "acts");
    if (verbs[beat->verb].inert)
        return;
    actor->acts = fl_as_bool(acts, true);
    if (!actor->acts && beat->verb >= FL_VERB_LOOK_AT)
        fl_json_error(*item, "\"%s\" has \"acts\": false, and so takes no such direction",
                      actor->figure.name);
}

static bool allow_fields(const fl_json *item, const struct verb *verb) {
    enum { COMMON = 5 };
    const char *keys[COMMON + MOST_FIELDS] = {"who", "do", "id", "t", "after"};
    int count = COMMON;
    for (int i = 0; i < MOST_FIELDS && verb->fields[i]; i++)
        keys[count++] = verb->fields[i];
    return fl_json_allow(item, FL_NAMES(keys, count));
}

static void read_ids(fl_score_reader *reader, const fl_json *list) {
    fl_scene *scene = reader->scene;
    FL_EACH (item, list) {
        const fl_json field = fl_get(&item, "id");
        const char *id = fl_as_text(field, "");
        scene->beats[scene->beat_count++].id = id;
        if (*id && !fl_name_index_add(&reader->beat_ids, scene->beat_count - 1))
            fl_json_error(field, "\"%s\" is used twice", id);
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
    const struct verb *verb = &verbs[beat->verb];
    beat->verb_name = verb->name;
    beat->actor = fl_as_name(fl_need(item, "who"), fl_actor_names(reader->scene), "actor", 0);
    beat->where = fl_json_where(*item);
    beat->when = read_when(reader, item);
    beat->cued = fl_given(fl_get(item, "arrive"));
    beat->arrive = fl_as_when(reader, fl_get(item, "arrive"));
    return allow_fields(item, verb) && (!verb->read || verb->read(reader, item, beat)) &&
           fl_json_ok(item);
}

bool fl_read_beats(fl_score_reader *reader, const fl_json *list, const fl_json *cuts) {
    fl_loader *loader = &reader->loader;
    fl_scene *scene = reader->scene;
    reader->speech_budget = 4 << 20; // about two minutes
    scene->beats = FL_LOAD(loader, fl_beat, fl_length_of(*list) + fl_length_of(*cuts));
    unsigned *told = FL_NEW(&loader->scratch, unsigned, scene->actor_count, loader->err);
    if (fl_length_of(*list) + fl_length_of(*cuts) > FL_MAX_BEATS)
        return fl_json_fail(*list, "more than the limit of %d beats", FL_MAX_BEATS);
    if (!fl_name_index_init(&reader->beat_ids,
                            FL_NAMES(scene->beats, fl_length_of(*list) + fl_length_of(*cuts)),
                            &loader->scratch, loader->err))
        return false;
    read_ids(reader, list);
    read_ids(reader, cuts);
    FL_EACH (item, list) {
        fl_beat *beat = &scene->beats[item.index];
        if (!read_beat(reader, &item, beat))
            break;
        engage(reader, &item, beat);
        warn_of_need(&item, &scene->actors[beat->actor], verbs[beat->verb].need,
                     &told[beat->actor]);
    }
    FL_EACH (item, cuts) {
        fl_read_cut(reader, &item, &scene->beats[fl_length_of(*list) + item.index]);
    }
    return fl_loader_ok(loader);
}
